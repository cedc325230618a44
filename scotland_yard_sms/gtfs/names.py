"""Gives each place a short name that no other place has."""

import cmath
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from scotland_yard_sms.board.faults import MAX_NAME, name_key
from scotland_yard_sms.gtfs.lines import RoughLine
from scotland_yard_sms.gtfs.places import Place
from scotland_yard_sms.gtfs.poles import Pole
from scotland_yard_sms.gtfs.signs import ROOM, Habits, shorten, spoken, tidy

COMPASS = ("East", "North", "West", "South")


def name_places(lines: Sequence[RoughLine], poles: Mapping[str, Pole | None]) -> dict[Place, str]:
    """Places that would share a name are told apart, unless just one of them is a station."""
    habits = Habits([pole.name for pole in poles.values() if pole])
    routes: dict[Place, set[str]] = defaultdict(set)
    for line in lines:
        for place in line.places:
            routes[place].add(shorten(tidy(line.route.number), 8))
    names = {place: _name(place, poles, habits) for place in sorted(routes, key=lambda p: p.key)}
    namesakes = defaultdict(list)
    for place, name in names.items():
        namesakes[_unordered(name)].append(place)
    taken = set(namesakes)
    for group in (group for group in namesakes.values() if len(group) > 1):
        centre = sum(place.spot for place in group) / len(group)
        if sum(bool(place.platforms) for place in group) == 1:
            centre = next(place.spot for place in group if place.platforms)
            group = [place for place in group if not place.platforms]
        for attempt in _alternatives(group, names[group[0]], centre, routes):
            keys = set(map(_unordered, attempt))
            if len(keys) == len(group) and taken.isdisjoint(keys) and all(map(_usable, attempt)):
                names.update(zip(group, attempt, strict=True))
                taken |= keys
                break
    return names


def local_aliases(names: Mapping[Place, str]) -> dict[Place, tuple[str, ...]]:
    """The name on the sign, where our spelling has changed its letters."""
    signs = {place: _commonest([pole.local_name for pole in place.landmarks]) for place in names}
    uses = Counter(map(name_key, [*signs.values(), *names.values()]))
    return {
        place: (sign,)
        for place, sign in signs.items()
        if any(letter.isalpha() and not letter.isascii() for letter in sign)
        if len(sign) <= MAX_NAME and sign.isprintable() and uses[name_key(sign)] == 1
    }


def _name(place: Place, poles: Mapping[str, Pole | None], habits: Habits) -> str:
    signs = [(poles.get(pole.parent) or pole).name or pole.name for pole in place.landmarks]
    names = [spoken(habits.without(sign), station=bool(place.platforms)) for sign in signs]
    name = shorten(_commonest(names), ROOM)
    return name if _usable(name) else f"Place {name}".strip()[:ROOM]


def _commonest(names: list[str]) -> str:
    counts = Counter(names)
    return min(counts, key=lambda name: (not name, -counts[name], len(name), name))


def _alternatives(
    group: list[Place], name: str, centre: complex, routes: Mapping[Place, set[str]]
) -> Iterator[list[str]]:
    def marked(mark: str) -> str:
        return f"{shorten(name, ROOM - len(mark) - 1)} {mark}"

    signs = [_commonest([tidy(pole.name) for pole in place.landmarks]) for place in group]
    if all(len(sign) <= ROOM and not re.search(r"\d$", sign) for sign in signs):
        yield signs
    if all(houses := [re.search(r", (\d{1,5})$", sign) for sign in signs]):
        yield [marked(house[1]) for house in houses if house]
    bearings = [cmath.phase(place.spot - centre) for place in group]
    yield [marked(COMPASS[round(bearing / (math.pi / 2)) % 4]) for bearing in bearings]
    yield [marked(f"on the {min(routes[place])}") for place in group]
    eastwards = sorted(group, key=lambda place: (place.spot.real, place.key))
    for first in count(1):
        yield [marked(f"No {first + eastwards.index(place)}") for place in group]


def _usable(name: str) -> bool:
    return any(map(str.isalpha, name))


def _unordered(name: str) -> frozenset[str]:
    """Players give a corner's streets in either order."""
    return frozenset(name_key(name).split(" and "))
