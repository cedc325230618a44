"""Holds a page's request for news until it has some, without holding a thread.

A request is let go when its seat's own view or conversation has changed, or at a time fixed when
it came. So a secret move has it looked at again, and changes nothing that a hunter can see.
"""

import asyncio
import logging
import time
from collections import Counter
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Thread

from tornado.httputil import HTTPServerRequest

from scotland_yard_sms.channels.web.seats import contact_of
from scotland_yard_sms.rules.state import Contact
from scotland_yard_sms.wiring import Services
from webhooks.play import NEWS_PATH, cookie_in

HOLD_SECONDS = 25  # Heroku's router gives up at 30
LOOK_SECONDS = 0.2
MOST_HELD = 1000
HELD_FOR_A_SEAT = 4  # with hundreds, the work of looking at them would time a secret move

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Poll:
    """One held request."""

    browser: Contact
    has: str  # the version that the page shows
    until: float
    let_go: Future[None] = field(default_factory=Future)
    seat: Contact = ""
    game: str = ""
    revision: int | None = None


class LongPolls:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._held: list[Poll] = []

    def start(self) -> None:
        Thread(target=self._watch, name="Long polls", daemon=True).start()

    async def wait(self, request: HTTPServerRequest) -> None:
        cookie = cookie_in(request.headers.get("Cookie"))
        has = request.headers.get("If-None-Match")
        # A page that cannot wait adds a query.
        if request.uri == NEWS_PATH and cookie and has and len(self._held) < MOST_HELD:
            await asyncio.shield(asyncio.wrap_future(self.hold(contact_of(cookie), has)))

    def hold(self, browser: Contact, has: str) -> Future[None]:
        """Holds a browser's request. The future is done when it should be answered."""
        self._held.append(poll := Poll(browser, has, time.monotonic() + HOLD_SECONDS))
        return poll.let_go

    def look(self, now: float) -> None:
        """Lets go of each request that has news, has waited long enough or is one too many."""
        polls, held_for = self._held[::-1], Counter[Contact]()  # a seat keeps its newest
        revisions = self._services.queries.revisions([poll.game for poll in polls])
        for poll, revision in zip(polls, revisions, strict=True):
            held_for[poll.seat or poll.browser] += 1
            is_spare = held_for[poll.seat or poll.browser] > HELD_FOR_A_SEAT
            if is_spare or now > poll.until or self._has_news(poll, revision):
                self._let_go(poll)

    def _watch(self) -> None:
        while True:
            time.sleep(LOOK_SECONDS - time.monotonic() % LOOK_SECONDS)
            try:
                self.look(time.monotonic())
            except Exception as error:  # each request then meets the fault, and reports it
                log.warning("Could not look for news: %s", error)
                for poll in list(self._held):
                    self._let_go(poll)

    def _has_news(self, poll: Poll, revision: int) -> bool:
        if revision == poll.revision:
            return False
        seat = self._services.seats.held_by(poll.browser)
        if not seat.view:
            return True
        poll.revision = revision if poll.game == seat.view.game else None
        poll.seat, poll.game = seat.contact, seat.view.game
        return seat.version(self._services.conversations.count(seat.contact)) not in poll.has

    def _let_go(self, poll: Poll) -> None:
        self._held.remove(poll)
        poll.let_go.set_result(None)
