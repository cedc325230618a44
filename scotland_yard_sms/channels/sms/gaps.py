"""When texts may have passed us by, and how far Twilio's list of them has been read.

The list can lag. It is taken to fill in order, so a message in it vouches for all before it, and
how late the newest one showed up says how far behind it is. docs/delivery.md has the whole method.
"""

import time
from math import inf

from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from scotland_yard_sms.games.backlog import WAITING_TAPS, WAITING_TEXTS
from scotland_yard_sms.games.horizon import Horizon
from scotland_yard_sms.rules.limits import MINUTE

STATE = "post:gaps"
FORMAT_1_LOOKED_AT = "post:fetched"

AWAY_SECONDS = 5  # between beats, which come every second
LONG_GAP = MINUTE
LONGEST_LAG = 10 * MINUTE
SLACK = 2  # Twilio's dates are in whole seconds


class Hearing(Struct, frozen=True):
    # By our own clock, so that they are put right along with `ahead`
    alive_at: float = 0
    gap_end: float = 0
    last_text: float = 0  # that came by webhook
    back_at: float = 0  # from a long gap, after which the lag must be measured afresh
    asked_at: float = 0
    in_doubt: float = 0  # 1 until a webhook shows that the gap is over
    # By Twilio's
    ahead: float = 0  # of ours
    looked_at: float = 0
    newest: float = 0
    lag: float = 0
    heard_until: float = 0

    def was_away(self, now: float) -> bool:
        """A clock that jumps counts too, since nothing can be dated until it is put right."""
        return bool(self.alive_at) and abs(now - self.alive_at) > AWAY_SECONDS

    def is_vouched_for(self, newest: float) -> bool:
        """Whether a list that ends there holds all that we know to have been sent."""
        known = (each for each in (self.last_text, self.back_at) if each <= time.time())
        return newest + SLACK >= max(known, default=0) + self.ahead


class Gaps:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def read(self) -> Hearing:
        return self._read()[0]

    def now(self) -> float:
        """By Twilio's clock, which is the games'."""
        return time.time() + self.read().ahead

    def horizon(self) -> Horizon:
        return _horizon(*self._read())

    def at_webhook(self, deaf_until: float) -> Horizon:
        """`deaf_until` is when this process last could not have taken a text."""
        now = time.time()
        hearing, queued = self._read(text_at=now)
        gap_end = now if hearing.in_doubt or hearing.was_away(now) else deaf_until
        if gap_end > hearing.gap_end or hearing.in_doubt:
            self.write(gap_end=gap_end, in_doubt=0)
            hearing = replace(hearing, gap_end=gap_end)
        return _horizon(hearing, queued)

    def note_gap(self) -> None:
        self.write(gap_end=time.time(), in_doubt=1)

    def note_look(self, before: Hearing, began: float, newest: float) -> None:
        """`began` is when the list was asked for. Its missed texts must be queued by now."""
        lag = before.lag
        if newest > before.newest:
            came_late = before.looked_at > newest + SLACK
            lag = max(0, began - newest if came_late else min(lag, began - newest))
        newest = max(newest, before.newest)
        lagging = lag if before.is_vouched_for(newest) else LONGEST_LAG
        vouched = max(min(newest, began), began - min(lagging, LONGEST_LAG))
        heard_until = max(before.heard_until, vouched)
        self.write(looked_at=began, newest=newest, lag=lag, heard_until=heard_until)

    def write(self, **fields: float) -> None:
        self._redis.hset(STATE, mapping=dict(fields.items()))

    def _read(self, text_at: float = 0) -> tuple[Hearing, bool]:
        pipeline = self._redis.pipeline()
        pipeline.hgetall(STATE)
        pipeline.exists(WAITING_TEXTS, WAITING_TAPS)
        pipeline.get(FORMAT_1_LOOKED_AT)
        if text_at:
            pipeline.hset(STATE, "last_text", str(text_at))
        stored, queued, fetched, *_ = pipeline.execute()
        fields = dict.fromkeys(("alive_at", "heard_until"), float(fetched or 0))
        fields |= {name.decode(): float(value) for name, value in stored.items()}
        return Hearing(**fields), bool(queued)


def _horizon(hearing: Hearing, queued: bool) -> Horizon:
    now = time.time()
    gap_end = now if hearing.was_away(now) else min(now, hearing.gap_end)
    # Until some worker has run there is no list to wait for.
    heard, looked = (hearing.heard_until, hearing.looked_at) if hearing.alive_at else (inf, inf)
    return Horizon(now + hearing.ahead, heard, gap_end + hearing.ahead, looked, lambda _: queued)
