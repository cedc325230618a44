"""What Twilio says became of a text, by answer, callback or list.

The first final status stands, so statuses may be repeated and come in any order. What a game must
hear of one is left in the list `outbox:reports`, because job workers do not load the games.
"""

import logging

from msgspec import Struct, json
from redis import Redis
from redis.client import Pipeline

from scotland_yard_sms.channels.sms.attempts import OPEN, Attempts, attempt_key, sids_key, tries_key
from scotland_yard_sms.channels.sms.outbox import REPORTS, ROWS, Envelope
from scotland_yard_sms.rules.limits import DAY

FAILED = frozenset({"failed", "undelivered", "canceled"})
FINAL = FAILED | {"delivered", "read"}

# Too fast, too many or too long in the queue: the sender's trouble, and not the phone's.
SLOW_DOWN = frozenset({14107, 21611, 30001, 30022, 30023, 30036, 63038})
SLOW_DOWN_SECONDS = 10
SIDS_KEPT = 30

log = logging.getLogger(__name__)


class Status(Struct, frozen=True):
    sid: str  # empty if Twilio refused to take the text at all
    state: str
    code: int | None = None


class Report(Struct, frozen=True, tag=True):
    """Something that a game must be told about one of its texts."""

    envelope: Envelope


class Failed(Report, frozen=True):
    attempt: str
    row: int
    status: Status


class Stale(Report, frozen=True):
    """A player's words waited too long, and were never sent."""


class HeldBack(Report, frozen=True):
    code: int


class Backlog(Report, frozen=True):
    """Its number is far behind."""


def report(redis: Redis | Pipeline, what: Report) -> None:
    redis.lpush(REPORTS, json.encode(what))


class Receipts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._attempts = Attempts(redis)

    def file(self, attempt_id: str, status: Status) -> None:
        """Record Twilio's word on an attempt, whose rows then leave the outbox."""
        if not (attempt := self._attempts.get(attempt_id)):
            return
        phone, transaction = attempt.envelope.phone, self._redis.pipeline()
        transaction.hdel(ROWS, *map(str, attempt.rows))
        if self._redis.sismember(OPEN, attempt_id):
            self._attempts.end(transaction, attempt)
            transaction.delete(tries_key(phone))
        if status.sid:
            transaction.lrem(sids_key(phone), 0, status.sid)
            transaction.lpush(sids_key(phone), status.sid)
            transaction.ltrim(sids_key(phone), 0, SIDS_KEPT - 1)
            transaction.expire(sids_key(phone), DAY)
        if status.state in FAILED:
            log.warning("Text %s failed with Twilio's error %s", attempt_id, status.code)
            report(transaction, Failed(attempt.envelope, attempt_id, attempt.rows[0], status))
            if status.code in SLOW_DOWN:
                self.slow_down(attempt.envelope, status.code)
        if status.state in FINAL:
            transaction.delete(attempt_key(attempt_id))
        transaction.execute()

    def slow_down(self, envelope: Envelope, code: int) -> None:
        self._attempts.slow_down(envelope.number, SLOW_DOWN_SECONDS)
        report(self._redis, HeldBack(envelope, code))
