"""Finds which way vehicles head as they call, and so which poles are two sides of one stop."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, product
from typing import Protocol, TypeVar

from scotland_yard_sms.gtfs.timetable.poles import Pole
from scotland_yard_sms.gtfs.timetable.trips import Pattern


class _Located(Protocol):
    @property
    def spot(self) -> complex: ...


Call = TypeVar("Call", bound=_Located)


def headings(paths: Iterable[Sequence[Call]]) -> dict[Call, set[complex]]:
    """The directions in which the paths pass each of their poles or places."""
    found: dict[Call, set[complex]] = defaultdict(set)
    for path in paths:
        for before, call, after in zip([path[0], *path], path, [*path[1:], path[-1]], strict=False):
            found[call].add(after.spot - before.spot)
    return found


def opposed(ones: Iterable[complex], others: Iterable[complex]) -> bool:
    """Whether any of `ones` points more than a right angle away from any of `others`."""
    return any((one * other.conjugate()).real < 0 for one, other in product(ones, others))


def pole_headings(patterns: Iterable[Pattern]) -> dict[Pole, set[complex]]:
    spells = (list(filter(None, spell)) for p in patterns for _, spell in groupby(p, key=bool))
    return headings(filter(None, spells))


def opposite_poles(ways: Mapping[Pole, set[complex]], reach: float) -> Iterator[frozenset[Pole]]:
    """Pairs of one route's poles, each the other's nearest for the way back."""
    across = {}
    for pole, way in ways.items():
        near = ((abs(other.spot - pole.spot), other) for other in ways)
        if back := [(km, other) for km, other in near if km <= reach and opposed(way, ways[other])]:
            across[pole] = min(back)[1]
    for pole, other in across.items():
        if pole < other and across[other] == pole:
            yield frozenset((pole, other))
