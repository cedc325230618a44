"""Undoes crossings that the city does not have, which came of pushing stops about."""

from collections import defaultdict
from collections.abc import Collection

from scotland_yard_sms.board.plane import cross
from scotland_yard_sms.drawing.geometry import STEPS, Box, Places, Point, nearest_on
from scotland_yard_sms.drawing.lines.network import Link
from scotland_yard_sms.drawing.stops.snapping import crowding, kink

FURTHEST = 5  # cells
SHIFTS = [step * cells for cells in range(1, FURTHEST + 1) for step in STEPS]
CROSSING = 4
GRAZING = 2  # a link that must swerve round a stop often crosses that stop's own


def undo_crossings(cells: Places, ground: Places, links: Collection[Link]) -> Places:
    """Moves each stop whose links cross more on the map than they do on the `ground`."""
    cells = dict(cells)
    neighbours = defaultdict(list)
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    for stop in cells:
        drawn = _crossings(stop, neighbours[stop], cells, links)
        if drawn and drawn > _crossings(stop, neighbours[stop], ground, links):
            cells[stop] = _best_cell(stop, neighbours[stop], cells, links)
    return cells


def _crossings(stop: int, neighbours: list[int], at: Places, links: Collection[Link]) -> int:
    return sum(
        cross(at[stop], at[end], at[a], at[b])
        for end in neighbours
        for a, b in links
        if a not in (stop, end) and b not in (stop, end)
    )


def _best_cell(stop: int, neighbours: list[int], cells: Places, links: Collection[Link]) -> Point:
    home, ends = cells[stop], [cells[other] for other in neighbours]
    reach = Box.around([home, *ends]).grown(FURTHEST + 4)
    stops = [cell for other, cell in cells.items() if other != stop and reach.holds(cell)]
    legs = [(cells[a], cells[b]) for a, b in links if stop not in (a, b)]
    legs = [leg for leg in legs if reach.overlaps(Box.around(leg).grown(1))]

    def crossings(cell: Point) -> int:
        return sum(cross(cell, end, *leg) for end in ends for leg in legs)

    def cost(cell: Point) -> float:
        passes = [(leg, cell) for leg in legs]
        passes += [((cell, end), other) for end in ends for other in stops if other != end]
        grazes = sum(abs(nearest_on(*leg, point) - point) < 1.5 for leg, point in passes)
        shape = sum(kink(cell - end) for end in ends) + sum(crowding(cell - s) for s in stops)
        return CROSSING * crossings(cell) + GRAZING * grazes + shape + abs(cell - home) / 4

    now = crossings(home)
    return min([home, *(home + s for s in SHIFTS if crossings(home + s) < now)], key=cost)
