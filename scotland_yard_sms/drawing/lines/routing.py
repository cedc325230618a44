"""Finds each link a path over the grid: few bends, and well clear of the stops that it passes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count, pairwise

from scotland_yard_sms.drawing.geometry import STEPS, Box, Places, Point
from scotland_yard_sms.drawing.lines.network import Link, Network, has_subway
from scotland_yard_sms.drawing.stops.snapping import kink

# Costs, in cells of detour that are worth making to avoid each thing.
BEND = {0: 0.0, 1: 2.0, 2: 4.5}  # by eighths of a turn
CROSSING = 3.0
BEND_AT_CROSSING = 8.0  # nobody could tell which line goes where
BEND_AT_STOP = 1.5
BRUSHING = 0.4  # for each cell beside another line, or two cells from a stop
SHARING = 14.0  # for each step on top of another line
MARGIN = 6

ONWARD = {
    step: [(STEPS[(n + turn) % 8], BEND[abs(turn)]) for turn in (0, -1, 1, -2, 2)]
    for n, step in enumerate(STEPS)
}
SETTING_OUT = [(step, 0.0) for step in STEPS]

Heading = tuple[Point, Point]  # a cell, and the step that led to it


class NoPath(Exception):
    """A stop cannot be reached. Stops three cells apart can wall it in, but not four apart."""


def route_links(cells: Places, network: Network) -> dict[Link, list[Point]]:
    """Every cell of each link's path. Straight links go first, and among them the subway's."""

    def priority(link: Link) -> tuple[bool, bool, float]:
        way = cells[link[0]] - cells[link[1]]
        return kink(way) > 0, not has_subway(network, link), abs(way)

    grid = _Grid(cells)
    return {
        link: grid.lay(cells[link[0]], cells[link[1]]) for link in sorted(network, key=priority)
    }


class _Grid:
    """The stops, and the paths that have been laid so far."""

    def __init__(self, cells: Places) -> None:
        # Only a stop's own lines may enter the cells around it, and only to go straight in or out.
        self.approaches = {cell + step: cell for cell in cells.values() for step in (0, *STEPS)}
        self.bounds = Box.around(cells.values()).grown(MARGIN)
        self.penalties: dict[Point, float] = defaultdict(float)
        self.lines: set[Point] = set()
        self.corners: set[Point] = set()
        self.steps: set[tuple[Point, Point]] = set()
        for cell in cells.values():
            for step in STEPS[::2]:
                self.penalties[cell + 2 * step] += BRUSHING

    def lay(self, start: Point, end: Point) -> list[Point]:
        path = self._search(start, end)
        self.steps.update(pairwise(path), pairwise(reversed(path)))
        self.lines.update(path[1:-1])
        self.corners.update(corners(path)[1:-1])
        for cell in path[2:-2]:
            for step in STEPS[::2]:
                self.penalties[cell + step] += BRUSHING / 2
        return path

    def _search(self, start: Point, end: Point) -> list[Point]:
        """Finds a cheap path by A*, over cells and headings."""
        # Overestimating what is left finds a path nearly as good in a fraction of the time.
        weight = min(1 + abs(end - start) / 25, 2.5)
        order = count()
        came_from: dict[Heading, Heading] = {}
        here: Heading = (start, 0)
        queue = [(0.0, next(order), 0.0, here, here)]
        while here[0] != end:
            if not queue:
                raise NoPath
            _, _, spent, here, before = heappop(queue)
            if here in came_from or not self.bounds.holds(here[0]):
                continue
            came_from[here] = before
            for there, cost in self._onward(here, start, end):
                if there not in came_from:
                    estimate = spent + cost + weight * _estimate(end - there[0], there[1])
                    heappush(queue, (estimate, next(order), spent + cost, there, here))
        path = [end]
        while here[0] != start:
            here = came_from[here]
            path.append(here[0])
        return path[::-1]

    def _onward(self, here: Heading, start: Point, end: Point) -> Iterator[tuple[Heading, float]]:
        cell, heading = here
        for step, bend in ONWARD.get(heading, SETTING_OUT):
            there = cell + step
            if self._enters_other_stop(cell, there, start, end):
                continue
            cost = abs(step) + bend + self.penalties.get(there, 0)
            if bend:
                cost += BEND_AT_CROSSING * (cell in self.lines)
                cost += BEND_AT_STOP * (cell in self.approaches)
            if (cell, there) in self.steps:
                cost += SHARING
            elif there in self.lines:
                cost += BEND_AT_CROSSING if there in self.corners else CROSSING
            elif (cell + step.real, there - step.real) in self.steps:
                cost += CROSSING
            yield (there, step), cost

    def _enters_other_stop(self, cell: Point, there: Point, start: Point, end: Point) -> bool:
        owner = self.approaches.get(there)
        if owner == end:
            return there != end and self.approaches.get(cell) == end
        return owner is not None and cell != start


def corners(path: list[Point]) -> list[Point]:
    """The path's two ends and the cells where it bends."""
    turns = zip(path, path[1:], path[2:], strict=False)
    return [path[0], *(b for a, b, c in turns if b - a != c - b), path[-1]]


def crossings(paths: Mapping[Link, list[Point]]) -> dict[Point, list[Link]]:
    """Where paths meet between stops, on a cell or halfway along a step, and whose they are."""
    visits = defaultdict(list)
    for link, path in paths.items():
        for spot in (*path[1:-1], *((one + other) / 2 for one, other in pairwise(path))):
            visits[spot].append(link)
    return {spot: links for spot, links in visits.items() if len(links) > 1}


def _estimate(way: Point, heading: Point) -> float:
    across, down = abs(way.real), abs(way.imag)
    distance = across + 0.42 * down if across > down else down + 0.42 * across
    ahead = way * heading.conjugate()
    return distance + (BEND[1] if ahead.imag or ahead.real < 0 else 0)
