"""How to get about: the quickest way between stops, on foot and by the timetable."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import accumulate, combinations, pairwise, product
from math import inf
from typing import NamedTuple

from msgspec import Struct

from scotland_yard_sms.board.model import Board, Line
from scotland_yard_sms.board.plane import km_from
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Closed, heading, hop, hops_shut

CHANGE_MINUTES = 1  # to cross the road or the station, before any boarding
WALK_MINUTES_A_KM = 1.27 * 60 / 4.8  # as the crow flies: a street grid adds 4/π on average
LONGEST_WALK_KM = 1.2  # at a stretch. A longer walk goes by way of other stops


class Departure(NamedTuple):
    """A detective's way out of a stop: a vehicle to the end of its line, or a walk."""

    every: float  # minutes between vehicles, or 0 on foot
    calls: tuple[tuple[int, float], ...]  # each stop, and the minutes to it from the one before


class Leg(Struct, frozen=True):
    """Part of a detective's way: one ride with no change, or a walk."""

    line: Line | None
    sign: str  # where the vehicle is signed towards, if the board says
    heading: str  # the compass point in which it sets out
    stops: tuple[int, ...]  # from the first to the last
    minutes: float  # with the usual wait


class _Link(NamedTuple):
    """A way from one stop to another with no change."""

    start: int
    end: int
    minutes: float
    departure: Departure
    line: Line | None = None
    sign: str = ""


class City:
    """A board as a detective gets about it, less what is closed."""

    def __init__(self, board: Board, closed: Closed) -> None:
        self._board = board
        self._links: dict[int, dict[int, _Link]] = {stop: {} for stop in board.numbered}
        self.minutes_from = cache(self._search)
        for link in (*_walks(board), *_rides(board, closed)):
            known = self._links[link.start].get(link.end)
            if not known or link.minutes < known.minutes:
                self._links[link.start][link.end] = link

    def way(self, start: int, goal: int) -> tuple[Leg, ...]:
        """The quickest way to `goal`. It is empty if there is none, or no need of one."""
        to_goal, legs = self.minutes_from(goal), list[Leg]()
        while start != goal and start in to_goal:
            leg = self._leg(self._first_link(start, to_goal))
            is_walking_on = legs and not (leg.line or legs[-1].line)
            legs.append(_one_walk(self._board, legs.pop(), leg) if is_walking_on else leg)
            start = leg.stops[-1]
        return tuple(legs)

    def _search(self, start: int) -> dict[int, float]:
        """The minutes to each stop that can be reached, which are also the minutes back.

        This is Dijkstra's search. networkx has it, but would add 12 MB to every worker.
        """
        minutes: dict[int, float] = {}
        queue = [(0.0, start)]
        while queue:
            so_far, stop = heappop(queue)
            if stop not in minutes:
                minutes[stop] = so_far
                for link in self._links[stop].values():
                    heappush(queue, (so_far + link.minutes, link.end))
        return minutes

    @cached_property
    def minutes(self) -> dict[int, dict[int, float]]:
        """The minutes between any two stops."""
        return {stop: self.minutes_from(stop) for stop in self._board.numbered}

    @cached_property
    def neighbours(self) -> dict[int, list[int]]:
        """For each stop, those that are next on a line or one move away."""
        near = {stop: self._board.any_moves(stop) for stop in self._board.numbered}
        for one, other in (pair for line in self._board.lines for pair in pairwise(line.stops)):
            near[one].add(other)
            near[other].add(one)
        return {stop: sorted(others) for stop, others in near.items()}

    def departure(self, start: int, goal: int) -> Departure:
        """The first ride or walk of the quickest way."""
        return self._first_link(start, self.minutes[goal]).departure

    def is_worth_staying(self, here: int, calls: Sequence[tuple[int, float]], goal: int) -> bool:
        """Whether a vehicle with these `calls` to come is the quickest way on."""
        rides, to_goal = accumulate(minutes for _, minutes in calls), self.minutes[goal]
        ways = (ride + to_goal[stop] for (stop, _), ride in zip(calls, rides, strict=True))
        return min(ways, default=inf) < to_goal[here]

    def _first_link(self, start: int, to_goal: Mapping[int, float]) -> _Link:
        return min(self._links[start].values(), key=lambda link: link.minutes + to_goal[link.end])

    def _leg(self, link: _Link) -> Leg:
        calls = [stop for stop, _ in link.departure.calls]
        stops = (link.start, *calls[: calls.index(link.end) + 1])
        return Leg(link.line, link.sign, heading(self._board, *stops[:2]), stops, link.minutes)


@lru_cache(maxsize=4)
def city_of(board: Board, closed: Closed = NOTHING_CLOSED) -> City:
    return City(board, closed)


def _one_walk(board: Board, first: Leg, second: Leg) -> Leg:
    stops = (*first.stops, *second.stops[1:])
    return Leg(None, "", heading(board, stops[0], stops[-1]), stops, first.minutes + second.minutes)


def _walks(board: Board) -> Iterator[_Link]:
    hq = board.stop(board.hq)
    spots = {stop.id: km_from((hq.lat, hq.lon), stop.lat, stop.lon) for stop in board.stops}
    for one, other in combinations(spots, 2):
        if (km := abs(spots[one] - spots[other])) <= LONGEST_WALK_KM:
            minutes = max(km * WALK_MINUTES_A_KM, CHANGE_MINUTES)
            for start, end in ((one, other), (other, one)):
                yield _Link(start, end, minutes, Departure(0, ((end, minutes),)))


def _rides(board: Board, closed: Closed) -> Iterator[_Link]:
    """Every ride with no change. Vehicles pass a closed stop, but nobody gets on or off there."""
    shut = hops_shut(board, closed)
    for line, step in product(board.lines, (1, -1)):
        stops, rides = line.stops[::step], board.link_minutes(line)[::step]
        headways = [line.every_on(link) for link in range(len(rides))][::step]
        for first, start in enumerate(stops):
            calls = tuple(zip(stops[first + 1 :], rides[first:], strict=True))
            every = aboard = 0.0
            for link, (end, ride) in enumerate(calls, first):
                if hop(line.name, stops[link], end) in shut:
                    break
                every, aboard = max(every, headways[link]), aboard + ride
                if start != end and closed.stops.isdisjoint((start, end)):
                    minutes, sign = CHANGE_MINUTES + every / 2 + aboard, line.sign(step == 1)
                    yield _Link(start, end, minutes, Departure(every, calls), line, sign)
