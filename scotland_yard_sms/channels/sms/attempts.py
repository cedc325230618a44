"""Attempts: each try at one text, from when it is chosen until Twilio's last word on it.

outbox:attempt:<id>   an attempt, without its words, until its final status or a day after its end
outbox:open           the ids of those that have not ended. A phone has one, unless that gives way
outbox:paces          each number's `Pace`
outbox:tries:<phone>  how many attempts in a row Twilio has not taken, for an hour
outbox:sids:<phone>   the latest texts to it that an attempt accounts for, for a day

All times are by Redis's clock, which every worker shares.
"""

from enum import Enum, auto
from typing import cast
from zlib import crc32

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis
from redis.client import Pipeline

from scotland_yard_sms.channels.sms.outbox import CHANGES, Envelope
from scotland_yard_sms.channels.sms.schedule import Pace, Wait
from scotland_yard_sms.games.messages import Urgency
from scotland_yard_sms.rules.limits import DAY

OPEN, PACES = "outbox:open", "outbox:paces"
GIVE_WAY_SECONDS = 10


class Stage(Enum):
    """What an attempt waits for. After the wait a rest ends, and any other gets a new job."""

    QUEUED = auto()  # for a worker to take its job
    CALLING = auto()  # for Twilio's answer
    IN_DOUBT = auto()  # for the next look at Twilio's list
    RESTING = auto()  # Twilio did not take it, and its phone is left alone for a moment


class Attempt(Struct, frozen=True):
    id: str
    envelope: Envelope
    rows: list[int]
    stage: Stage
    wait: Wait
    # These two are stored before the call, so that no second job can make it again.
    sent_at: float = 0
    checksum: int = 0  # of its words
    doubted_for: float = 0  # seconds

    @property
    def gives_way(self) -> bool:
        """Whether it has been in doubt for so long that a safety text may go past it."""
        return self.doubted_for > GIVE_WAY_SECONDS and self.envelope.urgency is not Urgency.SAFETY


class Attempts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def get(self, id: str) -> Attempt | None:
        stored = self._redis.get(attempt_key(id))
        return json.decode(stored, type=Attempt) if stored else None

    def open(self) -> list[Attempt]:
        ids = cast(set[bytes], self._redis.smembers(OPEN))
        stored = self._redis.mget([attempt_key(id.decode()) for id in ids]) if ids else []
        return [json.decode(each, type=Attempt) for each in stored if each]

    def start(self, transaction: Pipeline, attempt: Attempt) -> None:
        transaction.set(attempt_key(attempt.id), json.encode(attempt))
        transaction.sadd(OPEN, attempt.id)

    def advance(
        self, old: Attempt, stage: Stage, seconds: float, **changes: float
    ) -> Attempt | None:
        """Moves it to a stage with a wait of `seconds`. None if another process moved it first."""
        key, new = (
            attempt_key(old.id),
            replace(old, stage=stage, wait=Wait(clock(self._redis), seconds)),
        )
        new = replace(new, **changes)

        def swap(transaction: Pipeline) -> None:
            if Attempts(transaction).get(old.id) == old:
                transaction.multi()
                transaction.set(key, json.encode(new), keepttl=True)

        return new if self._redis.transaction(swap, key) else None

    def end(self, transaction: Pipeline, attempt: Attempt) -> None:
        """Frees its phone for the next text."""
        transaction.srem(OPEN, attempt.id)
        transaction.expire(attempt_key(attempt.id), DAY)
        transaction.publish(CHANGES, "")

    def paces(self) -> dict[str, Pace]:
        stored = cast(dict[bytes, bytes], self._redis.hgetall(PACES))
        return {number.decode(): json.decode(pace, type=Pace) for number, pace in stored.items()}

    def slow_down(self, number: str, seconds: float) -> None:
        def rest(transaction: Pipeline) -> None:
            stored = transaction.hget(PACES, number)
            pace = json.decode(stored, type=Pace) if stored else Pace()
            now = clock(transaction)
            wait = Wait(now, max(seconds, pace.wait.left(now)))
            transaction.multi()
            transaction.hset(PACES, number, json.encode(replace(pace, wait=wait)))

        self._redis.transaction(rest, PACES)


def clock(redis: Redis) -> float:
    seconds, microseconds = redis.time()
    return seconds + microseconds / 1e6


def attempt_key(id: str) -> str:
    return f"outbox:attempt:{id}"


def tries_key(phone: str) -> str:
    return f"outbox:tries:{phone}"


def sids_key(phone: str) -> str:
    return f"outbox:sids:{phone}"


def checksum(body: str) -> int:
    return crc32(body.encode())
