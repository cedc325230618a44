"""Tells apart places with one name: by house number, street, line, neighbour or compass point."""

import cmath
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise

from scotland_yard_sms.gtfs.naming.signs import ROOM, corner_key, has_letters, shorten, tidy
from scotland_yard_sms.gtfs.network.lines import DraftLine
from scotland_yard_sms.gtfs.network.places import Place

COMPASS = ("East", "North", "West", "South")
MARK_ROOM = 10

# What each place of a group might be called, by one way of telling them apart.
Offers = dict[Place, list[str]]


def told_apart(
    names: Mapping[Place, str], others: Mapping[Place, list[str]], lines: Sequence[DraftLine]
) -> dict[Place, str]:
    """Makes the names unique. `others` has what each place's poles are called.

    Where only one of the namesakes is a station, it keeps the plain name.
    """
    groups = defaultdict(list)
    for place, name in names.items():
        groups[corner_key(name)].append(place)
    result, taken = dict(names), set(groups)
    for group in (group for group in groups.values() if len(group) > 1):
        stations = [place for place in group if place.platforms]
        waiting = [place for place in group if [place] != stations]
        for offers in _offers(group, names, others, lines):
            claims = Counter(key for place in group for key in set(map(corner_key, offers[place])))
            for place in list(waiting):
                for name in filter(has_letters, offers[place]):
                    if claims[key := corner_key(name)] == 1 and key not in taken:
                        result[place] = name
                        taken.add(key)
                        waiting.remove(place)
                        break
            if not waiting:
                break
    return result


def _offers(
    group: list[Place],
    names: Mapping[Place, str],
    others: Mapping[Place, list[str]],
    lines: Sequence[DraftLine],
) -> Iterator[Offers]:
    """Names for a group of namesakes, by each way of telling them apart, the best way first."""
    name = names[group[0]]

    def marked(mark: str) -> str:
        return f"{shorten(name, ROOM - len(mark) - 1)} {mark}"

    def on_lines(place: Place) -> Iterator[str]:
        """The name with each line, unless that cuts it to one word, which no one would know."""
        for number in _routes(place, lines):
            offer = marked(mark := f"on the {number}")
            if offer.split()[:2] == f"{name} {mark}".split()[:2]:
                yield offer

    def beside(joiner: str, landmarks: Iterable[str]) -> list[str]:
        """The name with each landmark, less the words that they share, such as "Street"."""
        rests = (" ".join(w for w in mark.split() if w not in name.split()) for mark in landmarks)
        wholes = (f"{name} {joiner} {rest}" for rest in rests if rest)
        return [whole for whole in wholes if len(whole) <= ROOM]

    signs = {place: sorted({tidy(pole.name) for pole in place.main_poles}) for place in group}
    yield {place: list(map(marked, _house_numbers(signs[place]))) for place in group}
    yield {place: _with_brackets(name, signs[place]) for place in group}
    yield {place: beside("&", _cross_streets(name, others[place])) for place in group}
    yield {place: list(on_lines(place)) for place in group}
    neighbours = {p: beside("by", (names[near] for near in _neighbours(p, lines))) for p in group}
    if any(place.platforms for place in group):
        yield neighbours
    centre = sum(place.spot for place in group) / len(group)
    yield {place: [marked(_compass(place.spot - centre))] for place in group}
    yield neighbours
    eastwards = sorted(group, key=lambda place: (place.spot.real, place.key))
    for first in count(1):
        yield {place: [marked(f"No {first + eastwards.index(place)}")] for place in group}


def _house_numbers(signs: list[str]) -> list[str]:
    return [house[1] for sign in signs if (house := re.search(r", (\d{1,5})$", sign))]


def _compass(way: complex) -> str:
    return COMPASS[round(cmath.phase(way) / (math.pi / 2)) % 4]


def _with_brackets(name: str, signs: list[str]) -> list[str]:
    """The name with each aside that its signs have in brackets, as in "Canal St (Broadway)"."""
    wholes = (f"{name} {aside}" for sign in signs for aside in re.findall(r"\(.+?\)", sign))
    return [whole for whole in wholes if len(whole) <= ROOM]


def _cross_streets(name: str, signs: list[str]) -> list[str]:
    """The streets on the signs that the name does not give. A corner needs no third."""
    known = name.casefold().split()
    streets = (street for sign in signs for street in re.split(" [&-] ", sign) if street)
    return [] if "&" in known else [s for s in streets if s.casefold().split()[0] not in known]


def _routes(place: Place, lines: Sequence[DraftLine]) -> list[str]:
    """The numbers of the routes at a place: rail first, and then the most frequent."""
    calling = [line for line in lines if place in line.places]
    calling.sort(key=lambda line: (-line.mode.stride, -line.hourly, line.route))
    numbers = (
        shorten(tidy(line.route.number), MARK_ROOM) for line in calling if line.route.can_be_spelled
    )
    return [number for number in numbers if number]


def _neighbours(place: Place, lines: Sequence[DraftLine]) -> list[Place]:
    near = {p for line in lines for link in pairwise(line.places) if place in link for p in link}
    return sorted(near - {place}, key=lambda other: (abs(other.spot - place.spot), other.key))
