"""How far Twilio's list of texts has been read. It is kept in Redis, under `post:gaps`.

The list can lag by minutes. It is taken to fill in order, so a message in it vouches for all before
it, and how late the newest one showed up says how far behind it is. After a long outage, or while a
text that we know of is not listed, the lag is taken to be the longest that it could be, until a
message that is newer than the outage, or was seen to show up since it began, says otherwise.
"""

from typing import Self, cast

from msgspec import Struct, convert
from msgspec.structs import replace
from redis import Redis

from scotland_yard_sms.games.outages import Reach
from scotland_yard_sms.rules.limits import MINUTE

KEY = "post:gaps"
LONG_OUTAGE = MINUTE
LONGEST_LAG = 10 * MINUTE
CLOSE_LOOKS = 5  # seconds apart, as they are during play
SLACK = 2  # Twilio's dates are in whole seconds


class ListProgress(Struct, frozen=True):
    last_text: float = 0  # that came by webhook
    asked_at: float = 0
    looked_at: float = 0  # when the list was last asked for and came
    newest: float = 0
    timed: float = 0  # the newest that showed up between two close looks, and so measured the lag
    lag: float = 0
    heard_until: float = 0

    @classmethod
    def load(cls, redis: Redis) -> Self:
        stored = cast(dict[bytes, bytes], redis.hgetall(KEY))
        return convert({name.decode(): float(value) for name, value in stored.items()}, cls)

    def is_vouched_for(self, newest: float, reach: Reach) -> bool:
        """Whether a list that ends at `newest` holds all that we know to have been sent."""
        long_outages = (each for each in reach.outages if each.seconds > LONG_OUTAGE)
        known = (self.last_text, *(each.ended for each in long_outages if each.began > self.timed))
        return newest + SLACK >= max((at for at in known if at <= reach.now), default=0)

    def after_look(self, began: float, newest: float, reach: Reach) -> dict[str, float]:
        """What changes once the list, asked for when `began`, has had its missed texts queued."""
        since_last_look, lag = began - self.looked_at, self.lag
        timed = self.timed if since_last_look < LONG_OUTAGE else 0
        if newest > self.newest:
            timed = newest if since_last_look < CLOSE_LOOKS else timed
            came_late = self.looked_at > newest + SLACK
            lag = max(0, began - newest if came_late else min(lag, began - newest))
        newest = max(newest, self.newest)
        is_vouched_for = replace(self, timed=timed).is_vouched_for(newest, reach)
        lagging = min(lag, LONGEST_LAG) if is_vouched_for else LONGEST_LAG
        heard_until = max(self.heard_until, min(newest, began), began - lagging)
        measured = {"newest": newest, "timed": timed, "lag": lag}
        return {"looked_at": began, "heard_until": heard_until, **measured}


def note(redis: Redis, **fields: float) -> None:
    redis.hset(KEY, mapping=dict(fields.items()))
