"""Twilio's list of texts. It retries a webhook for 15 s, and after that they are only here."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import groupby
from typing import Any
from urllib.parse import urldefrag

from redis import Redis
from twilio.rest import Client

from scotland_yard_sms.channels.sms.inbound import IncomingText
from scotland_yard_sms.channels.twilio import TWILIO_ERRORS, clock_ahead, our_number

BEGAN = "post:began"  # when a worker first ran on this Redis: no older text is ours to judge
OUR_URLS = "post:urls"  # the addresses that this server has had

PAGE_SIZE = 100
MOST_PAGES = 100
TRIES_A_PAGE = 4
HELP_WORDS = ("HELP", "INFO")  # Twilio answers and lists these, and calls no webhook

log = logging.getLogger(__name__)


class TextList:
    def __init__(
        self, redis: Redis, client: Client, numbers: Sequence[str], public_url: str
    ) -> None:
        self._redis = redis
        self._client = client
        self._numbers = numbers
        self._url = f"{public_url}/sms"

    @property
    def clock_ahead(self) -> float | None:
        return clock_ahead(self._client)

    def received(self, since: float) -> list[IncomingText]:
        """The texts that came `since`, oldest first. Within a second, the list's order decides."""
        asked_at, texts = time.time(), []
        self._redis.sadd(OUR_URLS, self._url)
        for number in self._numbers:
            began = self._redis.hget(BEGAN, number)
            # Twilio lists, as failed, the texts that it kept from the webhook on purpose.
            listed = self._list(number, max(since, float(began or asked_at)))
            messages = [each for each in listed if each.status == "received"]
            if not began:  # what it was sent before our first look was meant for another server
                self._begin(number, asked_at)
                continue
            messages.reverse()
            for date, together in groupby(sorted(messages, key=_came_at), _came_at):
                texts += [_text(each, date + n / 1000) for n, each in enumerate(together)]
        return sorted(texts, key=lambda text: text.sent_at or 0)

    def newest_sent(self) -> float:
        pages = (partial(self._client.messages.page, from_=n, page_size=5) for n in self._numbers)
        dates = (_came_at(each) for page in pages for each in _persist(page))
        return max(dates, default=0)

    def is_ours(self, number: str) -> bool:
        """Whether a number points at this server, by any address that the server has had."""
        found = _persist(partial(our_number, self._client, number))
        url = urldefrag(found.sms_url or "").url if found else ""
        if not url or self._redis.sismember(OUR_URLS, url):
            return True
        self._begin(number, time.time())
        return False

    def _begin(self, number: str, at: float) -> None:
        self._redis.hset(BEGAN, number, str(int(at + (self.clock_ahead or 0))))

    def _list(self, number: str, since: float) -> Iterator[Any]:
        after = datetime.fromtimestamp(since, UTC)
        turn_page: Callable[[], Any] = partial(
            self._client.messages.page, to=number, date_sent_after=after, page_size=PAGE_SIZE
        )
        for _ in range(MOST_PAGES):
            if (page := _persist(turn_page)) is None:
                return
            for message in page:
                # The list is in the order of this date. Its filter is only promised to the day.
                if message.date_sent and message.date_sent.timestamp() < since:
                    return
                yield message
            turn_page = page.next_page
        log.error("Over %d texts were missed. Older ones are lost.", MOST_PAGES * PAGE_SIZE)


def _text(message: Any, sent_at: float) -> IncomingText:
    body, attached = message.body or "", int(message.num_media or 0) > 0
    keyword = "HELP" if body.strip().upper() in HELP_WORDS else ""
    return IncomingText(message.sid, message.from_, message.to, body, attached, keyword, sent_at)


def _came_at(message: Any) -> float:
    """When Twilio got it. Its `date_sent` is when Twilio passed it on, which may be later."""
    date: datetime = message.date_created
    return date.timestamp()


def _persist(turn_page: Callable[[], Any]) -> Any:
    """Fetch a page, with a few tries, so that one bad page does not cost all those before it."""
    for tries in range(1, TRIES_A_PAGE):
        try:
            return turn_page()
        except TWILIO_ERRORS:
            time.sleep(0.1 * tries)
    return turn_page()
