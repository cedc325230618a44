"""Hands the referee whatever the webhook missed."""

import logging
import time
from collections.abc import Callable
from typing import Any

from redis import Redis, RedisError
from requests import RequestException

from scotland_yard_sms.channels.sms.inbound import IncomingText
from scotland_yard_sms.channels.sms.missed import MissedTexts, date_of

# Nothing here can see a dead tunnel, so one worker or another looks this often regardless.
POLL_SECONDS = 3
STALE_SECONDS = 8
TURN = "post:polling"
REFUSED = "post:refused"

log = logging.getLogger(__name__)


class CatchUp:
    def __init__(
        self, redis: Redis, missed: MissedTexts, receive: Callable[[IncomingText], None]
    ) -> None:
        self._redis = redis
        self._missed = missed
        self._receive = receive
        self._handed_over: set[str] = set()  # polls overlap, and the referee has enough to do
        self._tried_at = 0.0
        self._outage_at = time.time()

    def note_outage(self) -> None:
        self._outage_at = time.time()

    def is_behind(self) -> bool:
        """Whether nobody has looked lately, or since this worker started or last lost Redis."""
        return self._missed.fetched_at() <= max(self._outage_at, time.time() - STALE_SECONDS)

    def is_refused(self) -> bool:
        """Whether Twilio, though within reach, has lately answered with something not a list."""
        return bool(self._redis.exists(REFUSED))

    def poll(self) -> None:
        now = time.time()
        is_urgent = self._tried_at <= self._outage_at
        if self._redis.set(TURN, 1, ex=POLL_SECONDS, nx=not is_urgent):
            self._tried_at = now
            try:
                self._fetch()
            except (RedisError, RequestException):
                raise
            except Exception:
                self._redis.set(REFUSED, 1, ex=3 * POLL_SECONDS)
                raise

    def _fetch(self) -> None:
        listed = set()
        for message in self._missed.fetch():
            listed.add(message.sid)
            if message.sid not in self._handed_over:
                self._hand_over(message)
        self._handed_over = listed

    def _hand_over(self, message: Any) -> None:
        text = IncomingText(
            message.sid,
            message.from_,
            message.to,
            message.body or "",
            has_attachment=int(message.num_media or 0) > 0,
            # Dates are in whole seconds. Rounded up, it never passes for older than it is.
            sent_at=date_of(message).timestamp() + 1,
        )
        try:
            self._receive(text)
        except RedisError:
            raise
        except Exception:  # one text must not hold up all those behind it
            log.exception("Text %s failed", message.sid)
