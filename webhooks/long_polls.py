"""Holds a page's request for news until it has some, without holding a thread.

A request is let go when its seat's own view or conversation has changed, or at a time fixed when
it came. So a secret move has it looked at again, and changes nothing that a hunter can see.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from werkzeug.http import parse_cookie

from scotland_yard_sms.channels.web.seats import contact_of
from scotland_yard_sms.rules.state import Contact
from scotland_yard_sms.wiring import Services
from webhooks.play import COOKIE

HOLD_SECONDS = 25  # Heroku's router gives up at 30
BEAT = 0.2
MOST_HELD = 1000

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Poll:
    channel: Any  # Waitress's
    browser: Contact
    has: str  # the version that the page shows
    until: float
    game: str = ""
    revision: int | None = None


class LongPolls:
    def __init__(self, services: Services, answer: Callable[[Any], None]) -> None:
        self._services = services
        self._answer = answer
        self._held: list[Poll] = []

    def hold(self, channel: Any) -> bool:
        """False if it should be answered now."""
        headers = channel.requests[0].headers
        cookie, has = parse_cookie(headers.get("COOKIE")).get(COOKIE), headers.get("IF_NONE_MATCH")
        if not cookie or not has or len(self._held) >= MOST_HELD:
            return False
        self._held.append(Poll(channel, contact_of(cookie), has, time.monotonic() + HOLD_SECONDS))
        return True

    def watch(self) -> None:
        while True:
            time.sleep(BEAT - time.monotonic() % BEAT)
            try:
                self.look(time.monotonic())
            except Exception as error:  # each request then meets the fault, and reports it
                log.warning("Could not look for news: %s", error)
                for poll in list(self._held):
                    self._let_go(poll)

    def look(self, now: float) -> None:
        polls = list(self._held)
        revisions = self._services.queries.revisions([poll.game for poll in polls])
        for poll, revision in zip(polls, revisions, strict=True):
            if now > poll.until or (revision != poll.revision and self._has_news(poll, revision)):
                self._let_go(poll)

    def _has_news(self, poll: Poll, revision: int) -> bool:
        seat = self._services.seats.held_by(poll.browser)
        if seat.view:
            poll.revision = revision if poll.game == seat.view.game else None
            poll.game = seat.view.game
        return seat.version(self._services.conversations.count(seat.contact)) not in poll.has

    def _let_go(self, poll: Poll) -> None:
        self._held.remove(poll)
        self._answer(poll.channel)
