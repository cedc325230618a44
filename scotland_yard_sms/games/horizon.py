"""Whether a game may move on to some moment, or an earlier text may still turn up."""

from collections.abc import Callable
from math import inf

from msgspec import Struct

from scotland_yard_sms.rules.state import IN_PLAY, Alarm
from scotland_yard_sms.storage.snapshots import Record

# These name a result, so they wait for texts even when nothing is known to have gone wrong.
DEADLINES = (Alarm.GRACE, Alarm.VERDICT, Alarm.IDLE)
LOBBY_SECONDS = 10  # outside a chase little hangs on the order, so the wait is short


class Horizon(Struct, frozen=True):
    """The time, and how much of the past has been heard."""

    now: float
    heard_until: float = inf  # no text from before this is still to come
    gap_end: float = 0  # until this, texts may have passed us by
    looked_at: float = inf  # when they were last looked for
    is_queued: Callable[[str], bool] = lambda _: False  # a text of that game is waiting

    def reaches(self, record: Record | None, moment: float) -> bool:
        if self.is_queued(record.game.id if record else ""):
            return False
        if not record:
            return True
        if record.game.phase not in IN_PLAY:
            return self.looked_at >= self.gap_end or self.now > self.gap_end + LOBBY_SECONDS
        deadlines = (t.due for t in record.game.ticking if t.alarm in DEADLINES and t.due <= moment)
        needed = max([min(moment, self.gap_end), *deadlines])
        return max(self.heard_until, record.settled_at) >= needed


class TooSoon(Exception):
    """An input must wait its turn, and be given again."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
