"""When pages last could not reach us. They keep their taps, and get time to hand them in."""

import time
from math import inf
from typing import NamedTuple, cast

from redis import Redis

from scotland_yard_sms.games.backlog import WAITING_TAPS
from scotland_yard_sms.games.horizon import Horizon

STATE = "web:downtime"
AWAY_SECONDS = 5  # between beats, which come every second
HAND_IN_SECONDS = 13  # a page gives a try up after 10, and makes the next 2 later


class Outage(NamedTuple):
    began: float
    ended: float

    def is_fresh(self, now: float) -> bool:
        """Whether pages may still hold taps from it."""
        return self.ended <= now < self.ended + HAND_IN_SECONDS

    def followed_by(self, began: float, ended: float) -> "Outage":
        """A laptop that wakes has no network at first, and that is still the same outage."""
        is_same = began < self.ended + HAND_IN_SECONDS
        return Outage(min(self.began, began) if is_same else began, ended)


class Downtime:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def beat(self) -> None:
        now = time.time()
        outage = self._latest(now)
        noticed = outage._asdict() if outage.ended == now else {}
        self._write(alive=now, **noticed)

    def note_cut_off(self, seconds: float) -> None:
        """The server is up, but has been out of reach for at least so long."""
        now = time.time()
        outage = self._latest(now).followed_by(now - seconds, now)
        self._write(**outage._asdict())

    def horizon(self) -> Horizon:
        """For a server with no Twilio, where only taps can be missing."""
        now = time.time()
        outage = self._latest(now)
        heard_until = outage.began if outage.is_fresh(now) else inf
        queued = bool(self._redis.exists(WAITING_TAPS))
        return Horizon(now, heard_until, min(outage.ended, now), is_queued=lambda _: queued)

    def credit(self, age: float) -> float:
        """How much of a tap's age counts. A page could say anything, so only our downtime does."""
        now = time.time()
        outage = self._latest(now)
        return max(0, min(age, now - outage.began)) if outage.is_fresh(now) else 0

    def _latest(self, now: float) -> Outage:
        stored = cast(list[bytes | None], self._redis.hmget(STATE, ["alive", *Outage._fields]))
        alive, began, ended = (float(each or 0) for each in stored)
        outage = Outage(began, ended)
        return outage.followed_by(alive, now) if alive and now > alive + AWAY_SECONDS else outage

    def _write(self, **fields: float) -> None:
        self._redis.hset(STATE, mapping=dict(fields.items()))
