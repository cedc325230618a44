"""A web process's checks that pages can reach it: at its own port, and by its public address."""

import time
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from threading import Thread

from redis import RedisError
from requests import RequestException, Session

from scotland_yard_sms.games.outages import ADDRESS, OTHER_SILENCE, Reach
from scotland_yard_sms.wiring import Services

PATH = "/ping"
OWN_PAUSE, PUBLIC_PAUSE = 0.5, 2


class SelfCheck:
    def __init__(self, services: Services) -> None:
        self._services, self._outages = services, services.outages
        self._name = ""
        self._own, self._public = Session(), Session()
        self._own.trust_env = False

    def start(self) -> None:
        for check, pause in ((self.own_port, OWN_PAUSE), (self.public_address, PUBLIC_PAUSE)):
            Thread(target=_repeat, args=(check, pause), daemon=True).start()

    def own_port(self) -> None:
        """Checks that this process answers on its own port. The first call only notes its start."""
        if not self._name:
            self._outages.change(Reach.start, self._services.settings.public_url)
            self._name = f"web {token_hex(4)}"
            self._outages.change(Reach.note_pass, self._name)
        elif _answers(self._own, self._services.settings.own_url):
            self._outages.change(Reach.note_pass, self._name)

    def public_address(self) -> None:
        """Checks that the public address answers.

        It asks only while a page's game may depend on it, since some tunnels count requests.
        """
        services, is_proven = self._services, ADDRESS in self._outages.read().passed
        is_needed = services.seats.are_in_use() and (
            not is_proven or services.store.has_game_in_play()
        )
        if _answers(self._public, services.settings.public_url) if is_needed else is_proven:
            self._outages.change(Reach.note_pass, ADDRESS)


def _answers(session: Session, origin: str) -> bool:
    """Whether our server answers at this origin. A tunnel that is down never gives a 204."""
    answer = session.get(origin + PATH, timeout=OTHER_SILENCE, allow_redirects=False)
    return answer.status_code == 204


def _repeat(check: Callable[[], None], pause: float) -> None:
    while True:
        with suppress(RequestException, RedisError):  # its silence is the report
            check()
        time.sleep(pause)
