"""How long a silence may last before it is nudged: nobody is hurried for a bus that is not due."""

from collections.abc import Iterable
from math import ceil

from scotland_yard_sms.board.model import Board, Mode, Timing
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase.pace import robbery_seconds
from scotland_yard_sms.rules.chase.trail import Trail
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Closed, transit
from scotland_yard_sms.rules.state import Options, Position


def with_mr_x(board: Board, options: Options, trail: Trail) -> int:
    """The seconds that he has for his next report. Only his side may learn of them."""
    if trail.stop is None and not trail.is_lost:  # he has to travel to the robbery first
        minutes = (robbery_seconds(board, options.hq) + limits.STALL_SECONDS) / limits.MINUTE
        return _seconds([minutes], at_least=0)
    # If he stays aboard underground, his next report may be for the rest of the turn.
    moves = len(trail.modes_left) if options.stay_aboard else 1
    timings = _timetabled(board, trail.closed, trail.stop, trail.modes_left[:1])
    due = (each.every + moves * each.ride + limits.LATE_MINUTES for each in timings)
    return _seconds(due, at_least=limits.STALL_SECONDS)


def with_detective(board: Board, options: Options, position: Position | None) -> int:
    """The seconds that a detective has for the next report: a usual wait, as they can walk."""
    timings = _timetabled(board, NOTHING_CLOSED, position.stop if position else options.hq, Mode)
    return _seconds((each.total for each in timings), at_least=limits.STALE_SECONDS)


def _timetabled(
    board: Board, closed: Closed, stop: int | None, modes: Iterable[Mode]
) -> list[Timing]:
    rides = (ride for mode in modes if stop for ride in transit(board, closed).rides(stop, mode))
    return [ride.timing for ride in rides if ride.line.every]


def _seconds(minutes: Iterable[float], at_least: int) -> int:
    return max(ceil(max(minutes, default=0)) * limits.MINUTE, at_least)
