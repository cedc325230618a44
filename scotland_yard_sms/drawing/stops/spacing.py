"""Evens out a city, one axis at a time, which keeps its streets straight and its stops in order.

Distances are in cells of the grid that the lines will be drawn on.
"""

import cmath
import math
from collections.abc import Collection
from itertools import pairwise
from statistics import median

from scotland_yard_sms.drawing.geometry import Box, Places, Point
from scotland_yard_sms.drawing.lines.network import Link

ACROSS, DOWN = 5.4, 4.0  # between stops: names need more width than height
STRETCH = 1.5  # the most that a city is pulled out of shape to fill the page
SQUEEZE = 0.4  # the share of an empty band that is left


def spacing(bearing: Point) -> float:
    """The usual distance between two stops that lie in this direction from each other."""
    return 1 / math.hypot(bearing.real / ACROSS, bearing.imag / DOWN)


def evened(ground: Places, shape: float) -> Places:
    """The stops, spread where they are dense, and stretched towards a width over height."""
    # The nudge parts stops that share their coordinates.
    points = [place + cmath.rect(1e-6, n) for n, place in enumerate(ground.values())]
    blur = _usual_gap(points)
    xs = _spread([point.real for point in points], blur)
    ys = _spread([point.imag for point in points], blur)
    extent = Box.around(map(Point, xs, ys)).grown(blur / 2)
    stretch = min(max(shape * extent.height / extent.width, 1 / STRETCH), STRETCH)
    points = [Point(x * stretch, y) for x, y in zip(xs, ys, strict=True)]
    scale = DOWN * 1.1 / _usual_gap(points)
    return {stop: point * scale for stop, point in zip(ground, points, strict=True)}


def _usual_gap(points: list[Point]) -> float:
    return median(min(abs(one - other) for other in points if other != one) for one in points)


def _spread(values: list[float], blur: float) -> list[float]:
    """Each value's rank, blurred so that near neighbours stay near, on the scale of the bulk."""
    ordered = sorted(values)
    tail = len(values) // 10
    bulk = ordered[-1 - tail] - ordered[tail] + 2 * blur
    return [
        bulk / len(values) * sum(math.tanh((value - other) / blur) for other in values) / 2
        for value in values
    ]


def squeezed(places: Places, links: Collection[Link], axis: Point) -> Places:
    """Takes the empty room out along one axis, so that the rest prints larger. Order is kept."""
    turned = {stop: place / axis for stop, place in places.items()}
    order = sorted(turned, key=lambda stop: turned[stop].real)
    along = {order[0]: 0.0}
    ahead, beside = spacing(axis), spacing(axis * 1j)
    for previous, stop in pairwise(order):
        least = along[previous] + (turned[stop] - turned[previous]).real * SQUEEZE
        for other, position in along.items():
            gap = turned[stop] - turned[other]
            if abs(gap.imag) < beside or (stop, other) in links or (other, stop) in links:
                least = max(least, position + min(gap.real, ahead))
        along[stop] = least
    return {stop: Point(along[stop], turned[stop].imag) * axis for stop in places}
