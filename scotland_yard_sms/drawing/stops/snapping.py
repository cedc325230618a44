"""Puts each stop on a cell of the grid, keeping as many links straight as it can."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from statistics import fmean

from scotland_yard_sms.board.parts import connected_parts
from scotland_yard_sms.drawing.geometry import STEPS, Places, Point
from scotland_yard_sms.drawing.lines.network import Link

# Stops this many cells apart leave room for a line to get out between them.
LEAST_GAP = 3
NUDGES = 2
SLIDES = (1, -1, 2, -2)


def snap_to_grid(places: Places, straight: dict[Link, Point]) -> Places:
    """A cell for each stop. Whole streets are rounded and moved together, to stay straight."""
    columns, rows = _streets(places, straight, across=1), _streets(places, straight, across=1j)
    xs = {stop: fmean(places[n].real for n in column) for column in columns for stop in column}
    ys = {stop: fmean(places[n].imag for n in row) for row in rows for stop in row}
    cells: Places = {}
    for stop in places:
        spiral = _outwards(Point(round(xs[stop]), round(ys[stop])))
        cells[stop] = next(cell for cell in spiral if _has_room(cell, cells.values()))
    for _ in range(NUDGES):
        for column in columns:
            _nudge(column, SLIDES, cells, straight)
        for row in rows:
            _nudge(row, [slide * 1j for slide in SLIDES], cells, straight)
        for stop in cells:
            _nudge({stop}, STEPS, cells, straight)
    return cells


def _streets(places: Places, straight: dict[Link, Point], across: Point) -> list[set[int]]:
    """The groups of stops that straight links join in a column, or in a row."""
    along = (
        (one, other)
        for (one, other), bearing in straight.items()
        if (bearing / across).real == 0 and abs(((places[one] - places[other]) / across).real) < 1
    )
    return connected_parts([*((stop, stop) for stop in places), *along])


def _outwards(cell: Point) -> Iterator[Point]:
    return (cell + step * distance for distance in count() for step in STEPS)


def _has_room(cell: Point, others: Iterable[Point]) -> bool:
    return not any(_is_cramped(cell - other) for other in others)


def _is_cramped(gap: Point) -> bool:
    return abs(gap.real) < LEAST_GAP and abs(gap.imag) < LEAST_GAP


def _nudge(
    group: set[int], shifts: Iterable[Point], cells: Places, straight: Collection[Link]
) -> None:
    """Moves the group by whichever shift does most good, if any does."""
    outside = [cell for stop, cell in cells.items() if stop not in group]
    gaps = [gap for stop in group for cell in outside if abs(gap := cells[stop] - cell) < 7]
    ways = [
        cells[one] - cells[other] if one in group else cells[other] - cells[one]
        for one, other in straight
        if (one in group) != (other in group)
    ]

    def cost(shift: Point) -> float:
        crowded = sum(crowding(gap + shift) for gap in gaps)
        return sum(kink(way + shift) for way in ways) + crowded + abs(shift) / 10

    shift = min((0, *shifts), key=cost)
    for stop in group:
        cells[stop] += shift


def crowding(gap: Point) -> float:
    """The cost of two stops being this far apart."""
    if _is_cramped(gap):
        return float("inf")
    return max(0, 4 - abs(Point(gap.real * 0.8, gap.imag))) * 0.7


def kink(way: Point) -> float:
    """The cost of a crooked link. A near miss looks like a mistake, so it is worse than a bend."""
    short, long = sorted((abs(way.real), abs(way.imag)))
    miss = min(short, long - short)
    return 0 if miss == 0 else 1.5 if miss == 1 else 1
