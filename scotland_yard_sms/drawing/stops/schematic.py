"""Bends geography into a diagram: crowds spread, gaps close, and links swing to eight bearings."""

import cmath
import math
from collections.abc import Collection
from heapq import nsmallest
from itertools import combinations

from scotland_yard_sms.drawing.geometry import STEPS, Box, Places, Point, nearest_on, unit
from scotland_yard_sms.drawing.lines.network import Link, Network, has_subway
from scotland_yard_sms.drawing.stops.spacing import ACROSS, evened, spacing, squeezed

CLEARANCE = 3.0  # cells between a stop and a line that passes it
ROUNDS = 12
# In each phase: how hard a stop is drawn back to its true place, and the share of tension applied.
PHASES = (
    (0.06, 1),
    (0.05, 1),
    (0.04, 1),
    (0.03, 1),
    (0.02, 1),
    (0.01, 0.7),
    (0, 0.3),
    (0, 0),
    (0, 0),
)
SQUEEZE_BEFORE = (2, 4)  # the phases that begin by taking out empty room
# The cells that fit a page, lying and standing, for a board of up to so many stops.
PAGES, STOPS_A_PAGE = (Point(68, 42), Point(46, 60)), 80
TIGHTEST = 0.85  # of the usual spacing
PRESSURE = 0.97  # the most that one round shrinks a map which is larger than its page


def schematic(ground: Places, network: Network, shape: float, tension: float) -> Places:
    """Places for the stops in the diagram, given those on the `ground`.

    `shape` is the width over the height to aim for, and `tension` is how hard long links pull.
    """
    home = evened(ground, shape)
    places = dict(home)
    ties = [*network, *(pair for pair in near_pairs(ground) if pair not in network)]
    page = PAGES[shape < 1] * math.sqrt(max(1, len(ground) / STOPS_A_PAGE))
    # A line that is pressed into less room than its stops need would crumple.
    page = Point(
        max(page.real, _needed(ground, network, 1)), max(page.imag, _needed(ground, network, 1j))
    )
    for phase, (pull, share) in enumerate(PHASES):
        if phase in SQUEEZE_BEFORE:
            home = squeezed(squeezed(places, network, 1), network, 1j)
            places = dict(home)
        straight = bearings(ground, places, network)
        crowded = [(a, b) for a, b in combinations(places, 2) if abs(places[a] - places[b]) < 8]
        passed = _passed(places, straight)
        for _ in range(ROUNDS):
            for stop, place in places.items():
                places[stop] += (home[stop] - place) * pull
            if phase >= SQUEEZE_BEFORE[0]:
                _press(places, page)
            _tighten(places, ties, tension * share)
            _part(places, crowded)
            _clear(places, passed)
            _align(places, straight)
    return places


def near_pairs(ground: Places) -> list[Link]:
    """Each stop with its two nearest. Detectives walk, so these should stay neighbours."""

    def nearest(stop: int) -> list[int]:
        return nsmallest(
            2, ground.keys() - {stop}, key=lambda other: abs(ground[other] - ground[stop])
        )

    return sorted({(min(one, other), max(one, other)) for one in ground for other in nearest(one)})


def bearings(ground: Places, places: Places, network: Network) -> dict[Link, Point]:
    """The links that can run straight, and which way. Subways, then short links, pick first."""

    def priority(link: Link) -> tuple[bool, float]:
        return not has_subway(network, link), abs(places[link[0]] - places[link[1]])

    taken: set[tuple[int, Point]] = set()
    straight = {}
    for one, other in sorted(network, key=priority):
        way = unit(ground[other] - ground[one]) + unit(places[other] - places[one]) * 0.9
        # Level and plumb are favoured: they leave the corners free for names.
        step = min(STEPS, key=lambda step: abs(cmath.phase(way / step)) * abs(step))
        exits = {(one, step), (other, -step)}
        if not exits & taken:
            taken |= exits
            straight[one, other] = unit(step)
    return straight


def _passed(places: Places, links: Collection[Link]) -> list[tuple[int, int, int]]:
    """Each stop that lies near a link that is not its own, with that link's ends."""
    found = []
    for one, other in links:
        start, end = places[one], places[other]
        middle, reach = (start + end) / 2, abs(end - start) / 2 + 2
        found += [
            (stop, one, other)
            for stop, place in places.items()
            if abs(place - middle) < reach and stop != one and stop != other
        ]
    return found


def _needed(ground: Places, links: Collection[Link], axis: Point) -> float:
    """The cells taken by the longest chain of links that run along an axis."""
    along = {stop: place / axis for stop, place in ground.items()}
    steps = (sorted(link, key=lambda stop: along[stop].real) for link in links)
    chain = dict.fromkeys(ground, 0)
    for start, end in sorted(steps, key=lambda step: along[step[0]].real):
        way = along[end] - along[start]
        if way.real > abs(way.imag):
            chain[end] = max(chain[end], chain[start] + 1)
    return max(chain.values()) * spacing(axis) * TIGHTEST


def _press(places: Places, page: Point) -> None:
    """Shrinks the map towards its page. Close stops are parted again, so only the slack goes."""
    extent = Box.around(places.values())
    across = max(PRESSURE, page.real / max(extent.width, page.real))
    down = max(PRESSURE, page.imag / max(extent.height, page.imag))
    for stop, place in places.items():
        off = place - extent.middle
        places[stop] = extent.middle + Point(off.real * across, off.imag * down)


def _tighten(places: Places, links: Collection[Link], tension: float) -> None:
    """Pulls the ends of long links together."""
    for one, other in links:
        gap = places[other] - places[one]
        if abs(gap) > ACROSS:
            pull = unit(gap) * min(abs(gap) - ACROSS, ACROSS) * tension
            places[one] += pull
            places[other] -= pull


def _part(places: Places, pairs: list[Link]) -> None:
    """Pushes apart stops that are too close."""
    for one, other in pairs:
        gap = places[other] - places[one]
        if abs(gap) < ACROSS:
            push = unit(gap) * max(0, spacing(unit(gap)) - abs(gap)) / 2
            places[one] -= push
            places[other] += push


def _clear(places: Places, passed: list[tuple[int, int, int]]) -> None:
    """Pushes stops away from the links that pass them."""
    for stop, one, other in passed:
        gap = places[stop] - nearest_on(places[one], places[other], places[stop])
        if abs(gap) < CLEARANCE:
            push = unit(gap) * (CLEARANCE - abs(gap)) / 4
            places[stop] += push
            places[one] -= push / 2
            places[other] -= push / 2


def _align(places: Places, straight: dict[Link, Point]) -> None:
    """Swings each straight link to its bearing."""
    for (one, other), bearing in straight.items():
        gap = places[other] - places[one]
        error = (gap - bearing * max((gap / bearing).real, spacing(bearing))) / 2
        places[one] += error
        places[other] -= error
