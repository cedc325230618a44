"""When the server was last down. Pages keep their taps meanwhile, and get time to hand them in."""

import time
from math import inf
from typing import cast

from redis import Redis

from scotland_yard_sms.games.backlog import WAITING_TAPS
from scotland_yard_sms.games.horizon import Horizon

STATE = "web:downtime"
AWAY_SECONDS = 5  # between beats, which come every second
HAND_IN_SECONDS = 7  # a page with a tap to send tries every 2


class Downtime:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def beat(self) -> None:
        now = time.time()
        began, ended = self._latest(now)
        self._redis.hset(STATE, mapping={"alive": now, "began": began, "ended": ended})

    def horizon(self) -> Horizon:
        """For a server with no Twilio, where only taps can be missing."""
        now = time.time()
        began, ended = self._latest(now)
        heard_until = began if ended <= now < ended + HAND_IN_SECONDS else inf
        queued = bool(self._redis.exists(WAITING_TAPS))
        return Horizon(now, heard_until, min(ended, now), is_queued=lambda _: queued)

    def credit(self, age: float) -> float:
        """How much of a tap's age counts. A page could say anything, so only our downtime does."""
        now = time.time()
        began, ended = self._latest(now)
        return max(0, min(age, now - began)) if now < ended + HAND_IN_SECONDS else 0

    def _latest(self, now: float) -> tuple[float, float]:
        stored = cast(list[bytes | None], self._redis.hmget(STATE, ["alive", "began", "ended"]))
        alive, began, ended = (float(each or 0) for each in stored)
        return (alive, now) if alive and now > alive + AWAY_SECONDS else (began, ended)
