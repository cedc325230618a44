"""What Mr. X may ride from where he stands: all that is legal, and nothing of what is wise."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING

from msgspec import Struct

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.rules.chase.trail import PLANS, Trail, binding
from scotland_yard_sms.rules.chase.transit import Closed, Ride, transit

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import View

Modes = tuple[Mode, ...]
Route = tuple[int, ...]


class Directions(Struct, frozen=True):
    rides: tuple[Ride, ...] = ()  # by his next mode, and leaving the rest of the turn rideable
    dead_ends: tuple[Ride, ...] = ()  # by his next mode, but he could not finish the turn
    black: tuple[Ride, ...] = ()  # on the ticket
    # What he could declare for the moves that are left, and where each plan can end.
    ends: dict[Modes, frozenset[int]] = {}
    openings: tuple[Ride, ...] = ()  # before he declares, the rides that a turn could start with
    exempt: bool = False  # closures leave him no way out, so these rides may be closed ones

    @property
    def plans(self) -> tuple[Modes, ...]:
        return tuple(self.ends)


def directions_of(view: View) -> Directions:
    trail, board = view.secrets, view.board
    if not trail or trail.stop is None or trail.finished or view.result:
        return Directions()
    stop = trail.stop
    if not trail.plan:
        openings = (ride for mode in Mode for ride in transit(board, view.closed).rides(stop, mode))
        closed = binding(board, stop, view.closed)
        ends = _ends(board, closed, stop, PLANS)
        return Directions(ends=ends, openings=tuple(openings), exempt=closed != view.closed)
    # A closure since he declared does not bind him, as he may be aboard. But nobody is sent to it.
    running = transit(board, trail.closed | view.closed)
    if plans := detours(board, trail, view.closed):
        return Directions(ends=_ends(board, view.closed, stop, plans))
    if cut_off := not running.reach(stop, trail.modes_left):
        running = transit(board, trail.closed)
    mode, *later = trail.modes_left
    rides = running.rides(stop, mode)
    # After the ticket, a mode that cannot be ridden only ends the turn.
    safe = [r for r in rides if trail.tickets_this_turn or running.reach(r.end, later)]
    black = (ride for mode in Mode for ride in running.rides(stop, mode) if trail.has_ticket)
    exempt = cut_off and bool(running.reach(stop, trail.modes_left))
    dead_ends = tuple(ride for ride in rides if ride not in safe)
    return Directions(tuple(safe), dead_ends, tuple(black), exempt=exempt)


def _ends(
    board: Board, closed: Closed, stop: int, plans: Iterable[Modes]
) -> dict[Modes, frozenset[int]]:
    running = transit(board, closed)
    return {plan: frozenset(ends) for plan in plans if (ends := running.reach(stop, plan))}


def detours(board: Board, trail: Trail, closed: Closed) -> tuple[Modes, ...]:
    """What he may declare for the rest of his turn, if a closure has broken his plan."""
    stop, left = trail.stop, trail.modes_left
    if stop is None or not left or not transit(board, trail.closed).reach(stop, left):
        return ()
    if transit(board, trail.closed | closed).reach(stop, left):
        return ()
    running = transit(board, closed)
    return tuple(modes for modes in product(Mode, repeat=len(left)) if running.reach(stop, modes))


def routes_through(board: Board, trail: Trail, stops: Route) -> tuple[Route, ...]:
    """The ways that he could have ridden, if he reported only `stops` and is at one of them."""
    if trail.stop is None:
        return ()
    running, found = transit(board, trail.closed), []
    routes: list[Route] = [(trail.stop,)]
    for mode in trail.modes_left:
        routes = [(*way, end) for way in routes for end in sorted(running.moves(way[-1], mode))]
        found += [way[1:] for way in routes if way[-1] in stops and {*stops} <= {*way[1:]}]
    return tuple(found)


def routes_before_ticket(view: View, stop: int | None) -> tuple[Route, ...]:
    """The rides that he may have left unreported, if the ticket then took him to `stop`."""
    trail, board = view.his, view.board
    running = transit(board, trail.closed)
    starts = (each for each in board.numbered if stop in running.any_moves(each))
    routes = (route for start in starts for route in routes_through(board, trail, (start,)))
    return tuple(sorted((each for each in routes if len(each) < len(trail.modes_left)), key=len))
