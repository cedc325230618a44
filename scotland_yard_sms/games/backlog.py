"""Texts and taps that came too soon are judged together, in the order in which they were sent."""

import logging
from typing import Protocol

from msgspec.structs import replace
from redis import RedisError

from scotland_yard_sms.games.horizon import Horizon, TooSoon
from scotland_yard_sms.games.messages import Input
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.language.wording import service

WAITING_TEXTS = "post:waiting"
WAITING_TAPS = "web:waiting"
SILENT_SECONDS = 8  # after which the sender of a waiting input is told that it has come

log = logging.getLogger(__name__)


class Source(Protocol):
    def waiting(self) -> dict[str, Input | None]:
        """By id. None is one that is no longer for us."""

    def forget(self, id: str) -> None: ...


def work_through(referee: Referee, horizon: Horizon, *sources: Source) -> Horizon:
    """Judge whatever has waited long enough. The result knows which games are still behind."""
    behind: set[str] = set()
    horizon = replace(horizon, is_queued=behind.__contains__)
    waiting = [(input, id, each) for each in sources for id, input in each.waiting().items()]
    for input, id, source in sorted(waiting, key=lambda each: _sent_at(each[0])):
        try:
            if input:
                referee.take(input, horizon)
        except TooSoon as too_soon:
            behind.add(too_soon.game_id)
            if input and horizon.now > max(_sent_at(input), horizon.gap_end) + SILENT_SECONDS:
                tell = referee.notices.to_player
                tell(too_soon.game_id, input.sender, "waiting", service.WAITING)
            continue
        except RedisError:
            raise
        except Exception:  # one input must not hold up all those behind it
            log.exception("Input %s failed", id)
        source.forget(id)
    return horizon


def _sent_at(input: Input | None) -> float:
    return (input and input.sent_at) or 0
