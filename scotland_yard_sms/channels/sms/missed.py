"""Texts that reached Twilio and not us. It retries a webhook for 15 s, and then never again."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from redis import Redis
from twilio.rest import Client

from scotland_yard_sms.channels.twilio import TWILIO_ERRORS

BEGAN = "post:began"
FETCHED = "post:fetched"

OVERLAP = 30  # seconds: a text can be slow to appear in the list, and clocks differ
FURTHEST_BACK = 24 * 3600  # well within the life of the marks that make a repeat harmless
PAGE_SIZE = 100
MOST_PAGES = 100
TRIES_A_PAGE = 4

log = logging.getLogger(__name__)


class MissedTexts:
    def __init__(self, redis: Redis, client: Client, numbers: Sequence[str]) -> None:
        self._redis = redis
        self._client = client
        self.numbers = numbers

    def fetch(self) -> Iterator[Any]:
        """Twilio's messages since the last fetch. They come again unless every one is taken."""
        now = time.time()
        starts = {number: self._start(number, now) for number in self.numbers}
        messages = [each for number in starts for each in self._list(number, starts[number])]
        messages.reverse()  # dates are in whole seconds, so within one the list's order decides
        # Sorted together, because the players of one game may text different numbers.
        for message in sorted(messages, key=date_of):
            # Twilio lists, as failed, the texts that it kept from the webhook on purpose.
            if message.status == "received":
                yield message
        self._redis.set(FETCHED, now)

    def fetched_at(self) -> float:
        return float(self._redis.get(FETCHED) or 0)

    def _start(self, number: str, now: float) -> datetime:
        # Whatever a number was sent before our first look at it was meant for another server.
        self._redis.hsetnx(BEGAN, number, now)
        began = float(self._redis.hget(BEGAN, number) or now)
        start = max(began, self.fetched_at() - OVERLAP, now - FURTHEST_BACK)
        return datetime.fromtimestamp(start, UTC)

    def _list(self, number: str, since: datetime) -> Iterator[Any]:
        turn_page: Callable[[], Any] = partial(
            self._client.messages.page, to=number, date_sent_after=since, page_size=PAGE_SIZE
        )
        for _ in range(MOST_PAGES):
            if (page := _persist(turn_page)) is None:
                return
            for message in page:
                if date_of(message) < since:  # the filter is only promised to the day
                    return
                yield message
            turn_page = page.next_page
        log.error("Over %d texts were missed. Older ones are lost.", MOST_PAGES * PAGE_SIZE)


def date_of(message: Any) -> datetime:
    date: datetime = message.date_sent or message.date_created
    return date


def _persist(turn_page: Callable[[], Any]) -> Any:
    """One bad page must not cost all those before it."""
    for tries in range(1, TRIES_A_PAGE):
        try:
            return turn_page()
        except TWILIO_ERRORS:
            time.sleep(0.1 * tries)
    return turn_page()
