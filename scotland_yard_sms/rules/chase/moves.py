"""What a report means, from its sender's view: a move, a repeat, an early text or a mistake."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from itertools import permutations
from typing import TYPE_CHECKING

from scotland_yard_sms.board.model import MOVES_A_TURN, Board
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase.trail import How, Trail
from scotland_yard_sms.rules.chase.transit import transit
from scotland_yard_sms.rules.refusals import Caution, Refusal, Why

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import Secrets, View


class Arrival(Enum):
    """What a stop from Mr. X's side is taken for."""

    ROBBERY = auto()
    PLANNED = auto()
    BLACK = auto()
    REPEAT = auto()
    EARLY = auto()


def black_ends(view: View) -> frozenset[int]:
    """Where the black ticket could take him from where he is."""
    return frozenset(transit(view.board, view.his.closed).any_moves(view.his.stop or 0))


def need_black_move(view: View, stop: int) -> None:
    if stop not in black_ends(view):
        raise Refusal(Why.NOT_A_BLACK_MOVE, stop=stop, origin=view.his.stop)


def fresh_stops(board: Board, trail: Trail, stops: tuple[int, ...]) -> tuple[int, ...]:
    """Drop stops that only repeat the end of the route, unless he could have ridden them again."""
    if follow_plan(board, trail, stops):
        return stops
    route = tuple(step.stop for step in trail.route[-len(stops) :])
    repeated = max((n for n in range(1, len(stops) + 1) if route[-n:] == stops[:n]), default=0)
    return stops[repeated:]


def follow_plan(board: Board, trail: Trail, stops: Sequence[int]) -> bool:
    """Whether `stops` could be the trail's next moves, in this order."""
    if trail.stop is None or len(stops) > len(trail.modes_left):
        return False
    rides = zip((trail.stop, *stops), stops, trail.modes_left, strict=False)
    return all(end in transit(board, trail.closed).moves(start, mode) for start, end, mode in rides)


def first_arrival(view: View, stops: tuple[int, ...]) -> Arrival:
    """What the first new stop of a report is taken for. Raises `Refusal` if nothing fits."""
    fresh = fresh_stops(view.board, view.his, stops)
    if view.clues or fresh != stops:
        return arrival(view, fresh[0]) if fresh else Arrival.REPEAT
    if not view.board.any_moves(stops[0]):
        raise Refusal(Why.NO_WAY_OUT, stop=stops[0])
    return Arrival.ROBBERY  # until he declares, he may choose again


def arrival(view: View, stop: int) -> Arrival:
    """What a stop is taken for after the robbery. Raises `Refusal` if nothing fits."""
    secrets = view.his
    if stop in secrets.next_stops:
        return Arrival.PLANNED
    if secrets.boarding_black and stop != secrets.stop:
        need_black_move(view, stop)
        return Arrival.BLACK
    if stop == secrets.stop or partner_gave(view, stop):
        return Arrival.REPEAT
    if _fits_later(view.board, secrets, stop):
        return Arrival.EARLY
    if secrets.finished:
        raise Refusal(Why.NO_MOVES_LEFT)
    why = Why.NOT_A_MOVE if secrets.plan else Why.NOT_DECLARED
    raise Refusal(why, stop=stop, modes=secrets.modes_left[:1], origin=secrets.stop)


def partner_gave(view: View, stop: int) -> bool:
    """Whether the other half of his pair has already reported this stop in this turn."""
    trail = view.his
    # Until he declares again, a partner's late report is still about the turn that just ended.
    steps = trail.steps_in(trail.turn if trail.plan else trail.route[-1].turn)
    return any(step.stop == stop and step.reporter != view.me.name for step in steps)


def doubt_about(view: View, stops: tuple[int, ...]) -> Caution | None:
    """Why a report that fits may still not be what it seems."""
    secrets = view.his
    stop = fresh_stops(view.board, secrets, stops)[0]
    match first_arrival(view, stops):
        case Arrival.ROBBERY if secrets.stop and stop in view.board.any_moves(secrets.stop):
            return Caution.MOVES_ROBBERY  # a stop next door may be an early first move
        case Arrival.PLANNED if _may_be_swapped(view, secrets, stop):
            return Caution.MAY_BE_SWAPPED
        case Arrival.PLANNED | Arrival.BLACK if partner_gave(view, stop):
            return Caution.PARTNER_GAVE
    return None


def _may_be_swapped(view: View, secrets: Secrets, stop: int) -> bool:
    """Whether `stop` came on the heels of the last move, and the two fit either way round."""
    before = secrets.checkpoint
    if not before or not secrets.moves_made or view.now > before.at + limits.BURST_SECONDS:
        return False
    last = secrets.route[-1]
    return last.how is How.PLANNED and all(
        follow_plan(view.board, before.trail, way) for way in permutations((last.stop, stop))
    )


def _fits_later(board: Board, secrets: Secrets, stop: int) -> bool:
    start, held = secrets.stop, secrets.held
    if start is None or secrets.finished or len(held.stops) >= limits.MAX_HELD_STOPS:
        return False
    if modes := (*secrets.modes_left, *(held.plan or ())):
        counts = range(2, len(modes) + 1)
        return any(stop in transit(board, secrets.closed).reach(start, modes[:n]) for n in counts)
    near = {start}
    for _ in range(MOVES_A_TURN):
        near |= {end for each in near for end in board.any_moves(each)}
    return stop in near
