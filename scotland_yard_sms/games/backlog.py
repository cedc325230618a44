"""Texts and taps that came too soon are judged together, in the order in which they were sent."""

import logging
from collections.abc import Callable

from msgspec.structs import replace
from redis import RedisError

from scotland_yard_sms.games.messages import Input
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.games.timekeeper import Timekeeper, TooSoon
from scotland_yard_sms.language.wording import service

SILENT_SECONDS = 8  # after which the sender of a waiting input is told that it has come

log = logging.getLogger(__name__)


def work_through(
    referee: Referee, timekeeper: Timekeeper, forget: Callable[[str], None]
) -> Timekeeper:
    """Judge whatever has waited long enough. The result lists only what still waits."""
    still_waiting: list[Input] = []
    for input in timekeeper.waiting:
        try:
            referee.take(input, replace(timekeeper, waiting=still_waiting))
        except TooSoon as too_soon:
            still_waiting.append(input)
            since = max(input.sent_at or 0, timekeeper.reach.back_at())
            if timekeeper.now > since + SILENT_SECONDS:
                tell = referee.notices.to_player
                tell(too_soon.game_id, input.sender, "waiting", service.WAITING)
            continue
        except RedisError:
            raise
        except Exception:  # one input must not hold up all those behind it
            log.exception("Input %s failed", input.id)
        forget(input.id)
    return replace(timekeeper, waiting=still_waiting)
