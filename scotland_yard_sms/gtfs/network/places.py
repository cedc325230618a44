"""Merges poles and platforms into the places that a player would call one stop."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import chain, groupby, pairwise, product
from statistics import fmean
from typing import NamedTuple

from anyascii import anyascii
from networkx.utils import UnionFind

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.naming.signs import Boilerplate, main_words, station_name
from scotland_yard_sms.gtfs.network.headings import opposite_poles, pole_headings
from scotland_yard_sms.gtfs.options import LatLon
from scotland_yard_sms.gtfs.timetable.poles import Pole, Transfers
from scotland_yard_sms.gtfs.timetable.routes import Route
from scotland_yard_sms.gtfs.timetable.trips import Pattern, Timetable


class _Limits(NamedTuple):
    rank: int
    apart: float  # the most kilometres between the two poles
    widest: float  # the most kilometres across the place that they then make


class Reason(_Limits, Enum):
    """A reason for two poles to be one place. The strongest come first."""

    PARENT = 0, 0.5, 0.7
    ONE_STATION = 1, 0.4, 0.6
    RECOMMENDED_CHANGE = 2, 0.5, 0.6
    OPPOSITE_PLATFORMS = 3, 0.2, 0.6
    INTERCHANGE = 4, 0.15, 0.5
    NAMED_FOR_STATION = 5, 0.25, 0.7
    STREET_NAME = 6, 0.2, 0.3
    AT_STATION = 7, 0.11, 0.6
    OPPOSITE_ON_RAILS = 8, 0.15, 0.3
    OPPOSITE = 9, 0.15, 0.3
    NEARBY = 10, 0.14, 0.18
    OPPOSITE_NAMESAKES = 11, 0.35, 0.5  # one-way streets can put a stop's two sides a block apart
    TERMINUS = 12, 0.25, 0.4  # a tram line that ends near a station ends there for the change
    SKIP = 13, 0.25, 0.6  # two stations a short walk apart, which no moves would otherwise join


REACH = max(reason.apart for reason in Reason)

# A reason to join two poles, and the kilometres between them.
_Join = tuple[Reason, float, Pole, Pole]
_Words = dict[str, frozenset[str]]  # by pole id


@dataclass(eq=False)
class Place:
    """One or more poles that a player would call one stop."""

    # The routes that call at each of its poles, and their trips an hour.
    calls: dict[Pole, dict[Route, float]]

    @cached_property
    def poles(self) -> list[Pole]:
        return sorted(self.calls)

    @cached_property
    def platforms(self) -> list[Pole]:
        """The subway's poles."""
        return self._served_by(Mode.SUBWAY)

    @cached_property
    def on_rails(self) -> list[Pole]:
        return self._served_by(Mode.SUBWAY, Mode.STREETCAR)

    @cached_property
    def hourly(self) -> dict[Pole, float]:
        return {pole: round(sum(routes.values()), 6) for pole, routes in self.calls.items()}

    @cached_property
    def signs(self) -> set[str]:
        return {s for p in self.poles for s in (p.name, p.local_name, p.parent_name) if s}

    def shared_by(self, one: Route, other: Route) -> bool:
        """Whether two routes call at the very same pole."""
        return any(one in routes and other in routes for routes in self.calls.values())

    def has_station_for(self, route: Route) -> bool:
        return any(pole.parent and route in routes for pole, routes in self.calls.items())

    def _served_by(self, *modes: Mode) -> list[Pole]:
        return [pole for pole in self.poles if any(r.mode in modes for r in self.calls[pole])]

    @property
    def main_poles(self) -> list[Pole]:
        """The poles that give the place its position and name."""
        return self.platforms or self.poles

    @cached_property
    def spot(self) -> complex:
        return sum(pole.spot for pole in self.main_poles) / len(self.main_poles)

    @cached_property
    def position(self) -> LatLon:
        """The middle of its stations. Each counts once, however many poles it has."""
        sizes = Counter(pole.parent or pole.id for pole in self.main_poles)
        weights = [1 / sizes[pole.parent or pole.id] for pole in self.main_poles]
        axes = zip(*(pole.position for pole in self.main_poles), strict=True)
        return LatLon(*(round(fmean(axis, weights), 5) for axis in axes))

    @cached_property
    def key(self) -> str:
        """An id for breaking ties, so that the order of a feed's rows never matters."""
        return min(pole.id for pole in self.poles)


def merge_poles(
    timetable: Timetable, transfers: Transfers, boilerplate: Boilerplate
) -> dict[Pole, Place]:
    """Each pole's place. Poles join by the strongest reason first, and then the nearest first."""
    calls: dict[Pole, dict[Route, float]] = defaultdict(lambda: defaultdict(float))
    trains: dict[Pole, set[Pattern]] = defaultdict(set)
    for route, patterns in timetable.items():
        for pattern, runs in patterns.items():
            for pole in filter(None, pattern):
                calls[pole][route] += runs.hourly
                if route.mode is Mode.SUBWAY:
                    trains[pole].add(pattern)
    places = {pole: Place({pole: routes}) for pole, routes in calls.items()}
    # A light rail stop that is called a station draws in the poles around it, as the subway's do.
    stations = {
        pole
        for pole, place in places.items()
        if place.platforms or (place.on_rails and station_name(pole.name))
    }
    words = {pole.id: main_words(boilerplate.without(pole.name)) for pole in places}
    joins = [
        *_nearby_joins(places, stations, transfers, words),
        *_opposite_joins(timetable, stations, words),
        *_terminus_joins(timetable, places, stations),
    ]
    for reason, _, one, other in chain(sorted(joins), _skip_joins(timetable, places)):
        here, there = places[one], places[other]
        if here is not there and _may_join(here, there, reason, trains):
            joined = Place(here.calls | there.calls)
            places.update(dict.fromkeys(joined.calls, joined))
    return places


def _may_join(here: Place, there: Place, reason: Reason, trains: dict[Pole, set[Pattern]]) -> bool:
    if (
        here.platforms
        and there.platforms
        and reason not in (Reason.PARENT, Reason.OPPOSITE_PLATFORMS)
    ):
        # A bus stop between two stations does not make them one, nor does being close on a line.
        pairs = product(here.platforms, there.platforms)
        weak = Reason.INTERCHANGE < reason < Reason.SKIP
        if weak or any(trains[one] & trains[other] for one, other in pairs):
            return False
    return all(abs(a.spot - b.spot) <= reason.widest for a, b in product(here.poles, there.poles))


def _opposite_joins(timetable: Timetable, stations: set[Pole], words: _Words) -> Iterator[_Join]:
    """Pairs the two sides of each stop, or a line would lose a stop that it makes both ways."""
    for route, patterns in timetable.items():
        ways = pole_headings(patterns)
        namesakes: dict[frozenset[str], dict[Pole, set[complex]]] = defaultdict(dict)
        for pole, way in ways.items():
            namesakes[words[pole.id]][pole] = way
        for group in namesakes.values():
            for one, other in map(sorted, opposite_poles(group, Reason.OPPOSITE_NAMESAKES.apart)):
                yield Reason.OPPOSITE_NAMESAKES, abs(one.spot - other.spot), one, other
        for one, other in map(sorted, opposite_poles(ways, Reason.OPPOSITE_PLATFORMS.apart)):
            reason = Reason.OPPOSITE if route.mode is Mode.BUS else Reason.OPPOSITE_ON_RAILS
            reason = Reason.OPPOSITE_PLATFORMS if {one, other} <= stations else reason
            if (apart := abs(one.spot - other.spot)) <= reason.apart:
                yield reason, apart, one, other


def _terminus_joins(
    timetable: Timetable, places: dict[Pole, Place], stations: set[Pole]
) -> Iterator[_Join]:
    for route in (route for route in timetable if route.mode is Mode.STREETCAR):
        ends = {pole for pattern in timetable[route] for pole in (pattern[0], pattern[-1]) if pole}
        for end, station in product(ends, stations):
            apart = abs(end.spot - station.spot)
            if apart <= Reason.TERMINUS.apart and route not in places[station].calls[station]:
                yield Reason.TERMINUS, apart, end, station


def _skip_joins(timetable: Timetable, places: dict[Pole, Place]) -> Iterator[_Join]:
    """Pairs close stations that no series of moves joins. It must run after every other join.

    A subway move skips a station, so with only subways and no ring of odd length, moves reach just
    every second one.
    """
    parts: UnionFind[str] = UnionFind()
    for route, patterns in timetable.items():
        for pattern in patterns:
            calls = [pole for pole, _ in groupby(pole and places[pole].key for pole in pattern)]
            for ends in zip(calls, calls[route.mode.stride if route.mode else 1 :], strict=False):
                parts.union(*filter(None, ends))
    keys = {pole: place.key for pole, place in places.items() if pole in place.platforms}
    for one, other, apart in sorted(_close_pairs(list(keys)), key=lambda pair: pair[2]):
        if apart <= Reason.SKIP.apart and parts[keys[one]] != parts[keys[other]]:
            yield Reason.SKIP, apart, one, other
            if places[one] is places[other]:
                parts.union(keys[one], keys[other])


def _nearby_joins(
    places: dict[Pole, Place], stations: set[Pole], transfers: Transfers, words: _Words
) -> Iterator[_Join]:
    """The strongest reason, if there is one, to join each pair of poles that are close."""
    platforms = {pole.id for pole in stations}
    for one, other, apart in _close_pairs(list(places)):
        if other.id in platforms and one.id not in platforms:
            one, other = other, one
        alike = words[one.id] == words[other.id]
        if other.id in platforms:
            reasons = {Reason.ONE_STATION: _one_station(one, other, transfers)}
            reasons[Reason.INTERCHANGE] = True
        elif one.id in platforms:
            named = alike or _named_for(other.name, words[one.id])
            reasons = {Reason.NAMED_FOR_STATION: named, Reason.AT_STATION: True}
        else:
            reasons = {Reason.STREET_NAME: alike, Reason.NEARBY: True}
        reasons[Reason.PARENT] = bool(one.parent) and one.parent == other.parent
        # Some feeds list every footpath between poles, so only a change between stations counts.
        reasons[Reason.RECOMMENDED_CHANGE] = transfers.get(
            frozenset((one.parent, other.parent)), False
        )
        if met := [reason for reason, holds in reasons.items() if holds and apart <= reason.apart]:
            yield min(met), apart, one, other


def _one_station(one: Pole, other: Pole, transfers: Transfers) -> bool:
    """Whether a transfer or a shared name makes two platforms one station.

    A name is not enough where one feed has them as two stations with no change between them.
    """
    ids = product((one.id, one.parent), (other.id, other.parent))
    if not transfers.keys().isdisjoint(map(frozenset, ids)):
        return True
    # A sponsor or a district may follow the name, as in "Central - Acme".
    alike = any(
        main_words(a.name) in (main_words(b.name), main_words(b.name.partition(" - ")[0]))
        for a, b in ((one, other), (other, one))
    )
    return alike and not (transfers and one.parent and other.parent and one.feed == other.feed)


def _named_for(sign: str, station: frozenset[str]) -> bool:
    """Whether a sign names a station, as "Yonge St at King St - King Station" does."""
    words = re.findall(r"\w+", anyascii(sign).casefold())
    return any(
        before in station and word in ("station", "sta", "stn") for before, word in pairwise(words)
    )


def _close_pairs(poles: list[Pole]) -> Iterator[tuple[Pole, Pole, float]]:
    """The pairs of poles within `REACH`, and how far apart. A grid avoids comparing them all."""
    cells: dict[tuple[float, float], list[Pole]] = defaultdict(list)
    for pole in sorted(poles):
        x, y = pole.spot.real // REACH, pole.spot.imag // REACH
        for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            for other in cells.get(cell, ()):
                if (apart := abs(pole.spot - other.spot)) <= REACH:
                    yield other, pole, apart
        cells[x, y].append(pole)
