"""What is closed, and the rides that are left."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.board.model import Board, Closures, Line, Mode, Timing
from scotland_yard_sms.board.plane import km_from

Hop = tuple[str, int, int]  # a line's name, and two stops next to each other on it, the lower first


class Stretch(Struct, frozen=True):
    """Part of a line."""

    line: str
    start: int
    end: int


Closable = tuple[int, ...] | str | Stretch  # stops, a line by its name, or part of one
EVERYTHING: Closable = ()  # for opening


class Closed(Closures, frozen=True):
    hops: frozenset[Hop] = frozenset()  # of lines that are partly open

    def __or__(self, other: "Closed") -> "Closed":
        return Closed(self.stops | other.stops, self.lines | other.lines, self.hops | other.hops)


NOTHING_CLOSED = Closed()


class Ride(Struct, frozen=True):
    """One move, as it looks from the platform."""

    line: Line
    sign: str  # where the vehicle is signed towards, if the board says
    heading: str  # the compass point in which its end lies
    end: int
    timing: Timing


class Transit:
    """A board, less what is closed."""

    def __init__(self, board: Board, closed: Closed) -> None:
        self._closed = closed
        self._timings = board.timings  # a part of a line has the timetable of the whole
        self._rides: dict[tuple[int, Mode], tuple[Ride, ...]] = {}
        self._board = replace(board, lines=tuple(_parts(board, closed.hops, shut=False)))

    def moves(self, start: int, mode: Mode) -> set[int]:
        return self._board.moves(start, mode, self._closed)

    def any_moves(self, start: int) -> set[int]:
        return self._board.any_moves(start, self._closed)

    def reach(self, start: int, modes: Iterable[Mode]) -> set[int]:
        return self._board.reach(start, modes, self._closed)

    def rides(self, start: int, mode: Mode) -> tuple[Ride, ...]:
        if (start, mode) not in self._rides:
            self._rides[start, mode] = self._find_rides(start, mode)
        return self._rides[start, mode]

    def _find_rides(self, start: int, mode: Mode) -> tuple[Ride, ...]:
        ends = self.moves(start, mode)
        # Branches of a route may share a ride.
        rides = {
            (line.name, end): self._ride(line, forwards, start, end)
            for line in self._board.lines
            if line.mode is mode and line.name not in self._closed.lines
            for forwards, stops in ((True, line.stops), (False, line.stops[::-1]))
            for stop, end in zip(stops, stops[mode.stride :], strict=False)
            if stop == start and end in ends
        }
        return tuple(rides.values())

    def _ride(self, line: Line, forwards: bool, start: int, end: int) -> Ride:
        timing = self._timings(start, end, line.mode)[line.name]
        return Ride(line, line.sign(forwards), heading(self._board, start, end), end, timing)


@lru_cache(maxsize=64)
def transit(board: Board, closed: Closed) -> Transit:
    return Transit(board, closed)


def is_on_a_line(board: Board, what: str | Stretch) -> bool:
    return bool(_hops_in(board, what))


def closed_after(board: Board, before: Closed, what: Closable, *, closing: bool) -> Closed:
    if what == EVERYTHING and not closing:
        return NOTHING_CLOSED
    if isinstance(what, tuple):
        return replace(before, stops=before.stops | {*what} if closing else before.stops - {*what})
    shut, named = hops_shut(board, before), _hops_in(board, what)
    return closed_of(board, before.stops, shut | named if closing else shut - named)


def hops_of(board: Board, *names: str) -> set[Hop]:
    lines = (line for line in board.lines if line.name in names)
    return {hop(line.name, *pair) for line in lines for pair in pairwise(line.stops)}


def hops_shut(board: Board, closed: Closed) -> set[Hop]:
    return hops_of(board, *closed.lines) | closed.hops


def in_both(board: Board, one: Closed, other: Closed) -> Closed:
    hops = hops_shut(board, one) & hops_shut(board, other)
    return closed_of(board, one.stops & other.stops, hops)


def closed_of(board: Board, stops: frozenset[int], hops: set[Hop]) -> Closed:
    """These stops and hops as closures, in which a line with every hop closed goes by its name."""
    lines = frozenset(line for line, *_ in hops if hops_of(board, line) <= hops)
    return Closed(stops, lines, frozenset(hops - hops_of(board, *lines)))


def hops_along(board: Board, stretch: Stretch) -> set[Hop]:
    """The hops of the shortest way along a stretch, or none if its line does not join the ends."""
    hops = sorted(hops_of(board, stretch.line))
    ways: dict[int, set[Hop]] = {stretch.start: set()}
    for stop in (reached := [stretch.start]):
        for hop in hops:
            for one, other in (hop[1:], hop[:0:-1]):
                if one == stop and other not in ways:
                    ways[other] = ways[stop] | {hop}
                    reached.append(other)
    return ways.get(stretch.end, set())


def listed(board: Board, closed: Closed) -> list[Closable]:
    """Each closure on its own, with hops joined up into stretches."""
    parts = _parts(board, closed.hops, shut=True)
    stretches = dict.fromkeys(Stretch(each.name, each.stops[0], each.stops[-1]) for each in parts)
    return [*((stop,) for stop in sorted(closed.stops)), *sorted(closed.lines), *stretches]


def _hops_in(board: Board, what: str | Stretch) -> set[Hop]:
    return hops_of(board, what) if isinstance(what, str) else hops_along(board, what)


def _parts(board: Board, hops: frozenset[Hop], *, shut: bool) -> Iterator[Line]:
    """The unbroken parts of lines that are within `hops`, or else outside them."""
    for line in board.lines:
        along = [(hop(line.name, *pair) in hops, pair) for pair in pairwise(line.stops)]
        for is_shut, run in groupby(along, key=lambda each: each[0]):
            if is_shut == shut:
                pairs = [pair for _, pair in run]
                yield replace(line, stops=(pairs[0][0], *(end for _, end in pairs)))


def hop(line: str, one: int, other: int) -> Hop:
    return line, min(one, other), max(one, other)


def heading(board: Board, start: int, end: int) -> str:
    """The compass point in which one stop lies from another."""
    here, there = board.stop(start), board.stop(end)
    step = km_from((here.lat, here.lon), there.lat, there.lon)
    if abs(step.imag) > abs(step.real):
        return "north" if step.imag > 0 else "south"
    return "east" if step.real > 0 else "west"
