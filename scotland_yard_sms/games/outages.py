"""When the server was out of reach, and what time it is. Both are kept in Redis, under `reach`.

Each way in has a check that says "I work" every second or two. An outage is a time in which any of
them was silent, whether for sleep, a dead process, a dead tunnel or a jump of the clock. A check
that has never passed is not listened for, since its silence would prove nothing.
"""

import time
from collections.abc import Callable
from math import inf
from typing import NamedTuple, Self, TypeVar

from msgspec import Struct, json
from redis import Redis
from redis.client import Pipeline

T = TypeVar("T")

KEY = "reach"
ADDRESS, TUNNEL = "address", "tunnel"  # every other check is one web process's own
WEB_SILENCE, OTHER_SILENCE = 2, 6  # the seconds after which a check has failed
PEER_SECONDS = 30  # after which a silent web process is taken to have left its work to the others
HAND_IN_SECONDS = 13  # a page gives a try up after 10, and makes the next 2 later
NOTICEABLE_SECONDS = 5
OUTAGES_KEPT = 20


class Outage(NamedTuple):
    began: float
    ended: float
    moved: bool = False  # the server came back at another address

    @property
    def seconds(self) -> float:
        return self.ended - self.began


class Reach(Struct):
    """The server's checks and outages. Times are by Twilio's clock, if there is a Twilio."""

    ahead: float = 0  # seconds by which Twilio's clock leads ours
    address: str = ""
    passed: dict[str, float] = {}  # when each check last did
    outages: list[Outage] = []
    missed_at: float = 0  # the last sign of a lost webhook

    @classmethod
    def load(cls, stored: object) -> Self:
        """The stored record as it stands now, with any outage that is still going on."""
        reach = json.decode(stored, type=cls) if isinstance(stored, bytes) else cls()
        if failing := reach.failing:
            reach._note_outage(min(reach.passed[check] for check in failing))
        return reach

    @property
    def now(self) -> float:
        return time.time() + self.ahead

    @property
    def heard_until(self) -> float:
        return min(self.passed.values(), default=inf)

    @property
    def failing(self) -> list[str]:
        return [
            check
            for check, at in self.passed.items()
            if abs(self.now - at) > (OTHER_SILENCE if check in (ADDRESS, TUNNEL) else WEB_SILENCE)
        ]

    def back_at(self, longer_than: float = -inf) -> float:
        """The end of the last outage of that length."""
        return max((each.ended for each in self.outages if each.seconds > longer_than), default=0)

    # Changes, for `Outages.change`

    def start(self, address: str) -> None:
        """Note that a web process has started. However quickly, something may have been missed."""
        moved = self.address not in ("", address)
        self._note_outage(self.heard_until, moved=moved)
        self._forget_webs(silent_since=inf)  # those that are alive soon pass again
        self.address = address
        if moved:
            self.forget(ADDRESS)

    def note_pass(self, check: str) -> None:
        self.passed[check] = self.now
        if check not in (ADDRESS, TUNNEL):
            self._forget_webs(silent_since=self.now - PEER_SECONDS)

    def note_missed(self, at: float) -> None:
        self.missed_at = at

    def forget(self, check: str) -> None:
        """Stop listening for a check until it passes again."""
        self.passed.pop(check, None)

    def set_clock(self, ahead: float) -> None:
        """Follow Twilio's clock. A jump that this puts right was no outage."""
        self.ahead = ahead
        self.passed = dict.fromkeys(self.passed, self.now)
        self.missed_at = min(self.missed_at, self.now)
        if self.back_at() > self.now:
            self._note_outage(self.now)

    def _note_outage(self, since: float, *, moved: bool = False) -> None:
        """Record an outage that lasts until now. One that follows hard on the last joins it."""
        now = self.now
        outage = Outage(min(since, now), now, moved)
        while self.outages and self.outages[-1].ended + HAND_IN_SECONDS > outage.began:
            last = self.outages.pop()
            outage = Outage(min(last.began, outage.began), now, last.moved or outage.moved)
        self.outages = [*self.outages[1 - OUTAGES_KEPT :], outage]

    def _forget_webs(self, silent_since: float) -> None:
        self.passed = {
            check: at
            for check, at in self.passed.items()
            if check in (ADDRESS, TUNNEL) or at > silent_since
        }


class Outages:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def read(self) -> Reach:
        return Reach.load(self._redis.get(KEY))

    def change(self, how: Callable[[Reach, T], None], value: T) -> None:
        def write(pipeline: Pipeline) -> None:
            reach = Reach.load(pipeline.get(KEY))
            how(reach, value)
            pipeline.multi()
            pipeline.set(KEY, json.encode(reach))

        self._redis.transaction(write, KEY)
