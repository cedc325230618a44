"""Every way on from where Mr. X stands to the end of his turn, so that he needs no signal."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from scotland_yard_sms.board.model import FREQUENT, Board, Mode
from scotland_yard_sms.channels.web.words import subject
from scotland_yard_sms.drawing.lines.network import Service
from scotland_yard_sms.drawing.page.style import colours
from scotland_yard_sms.language.wording.directions import exemption, vehicle
from scotland_yard_sms.rules.chase.trail import binding
from scotland_yard_sms.rules.chase.transit import Closed, Ride, transit
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View


class Move(Struct, frozen=True, array_like=True):
    """The rides that lead from one stop to another."""

    end: int
    vehicles: str
    colour: str
    wait: str  # if they come rarely


class Flight(Struct, frozen=True, rename="camel"):
    """Mr. X's position and every way on from it, as static/flight.js is given them."""

    who: str
    stop: int
    ridden: Modes  # of this turn
    left: Modes  # empty until he declares
    plans: tuple[Modes, ...]  # what he could declare, for the moves that are left
    is_black: bool
    note: str
    moves: dict[str, list[Move]]  # by a stop and the modes left there, as in "65 bus subway"
    names: dict[int, str]
    mode_names: dict[Mode, str]


def flight_of(view: View) -> Flight | None:
    """His choices to the end of the turn, or None unless he is choosing a plan or a ride."""
    directions, task, board = view.directions, view.next_move, view.board
    rides = {Task.RIDE: directions.rides, Task.RIDE_BLACK: directions.black}.get(task, ())
    plans = directions.plans if task in (Task.DECLARE, Task.DIVERT) else ()
    if not (rides or plans) or not (stop := view.his.stop):
        return None
    left = () if plans else view.his.modes_left
    running, moves = transit(board, _closed_ahead(view, stop)), dict[str, list[Move]]()

    def explore(start: int, modes: Modes, rides: Iterable[Ride] = ()) -> None:
        key = " ".join((str(start), *modes))
        if modes and key not in moves:
            rides = rides or [
                ride
                for ride in running.rides(start, modes[0])
                if running.reach(ride.end, modes[1:])
            ]
            moves[key] = _moves(board, tuple(rides))
            for move in moves[key]:
                explore(move.end, modes[1:])

    for modes in plans or (left,):
        explore(stop, modes, rides)
    ends = {stop, *(move.end for each in moves.values() for move in each)}
    return Flight(
        who=subject(view, "I"),
        stop=stop,
        ridden=view.his.modes_ridden,
        left=left,
        plans=plans,
        is_black=task is Task.RIDE_BLACK,
        note="A closure breaks the plan, at no cost." if task is Task.DIVERT else exemption(view),
        moves=moves,
        names={end: board.stop(end).name for end in sorted(ends)},
        mode_names={mode: board.mode_name(mode) for mode in board.modes},
    )


def _closed_ahead(view: View, stop: int) -> Closed:
    """The closures that his directions will keep him from."""
    his = view.his
    if not his.plan:
        return binding(view.board, stop, view.closed)
    if his.diverted:
        return view.closed
    return his.closed if view.directions.exempt else his.closed | view.closed


@lru_cache(maxsize=1024)
def _moves(board: Board, rides: tuple[Ride, ...]) -> list[Move]:
    by_end = defaultdict[int, list[Ride]](list)
    for ride in rides:
        by_end[ride.end].append(ride)
    return [
        Move(
            end,
            " or ".join(dict.fromkeys(vehicle(board, ride) for ride in alike)),
            colours(board)[Service.of(alike[0].line)],
            _wait(min(ride.timing.every for ride in alike)),
        )
        for end, alike in by_end.items()
    ]


def _wait(every: float) -> str:
    return f"every {every:.0f} min" if every > FREQUENT else ""
