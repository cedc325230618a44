"""Gives each place a short name that no other place has, and its other names as aliases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from scotland_yard_sms.board.faults import MAX_ALIASES, MAX_NAME, name_key
from scotland_yard_sms.gtfs.feed.translations import is_latin
from scotland_yard_sms.gtfs.naming.namesakes import told_apart
from scotland_yard_sms.gtfs.naming.signs import (
    ROOM,
    Boilerplate,
    corner_key,
    has_letters,
    shorten,
    spoken,
    station_name,
)
from scotland_yard_sms.gtfs.network.lines import DraftLine
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.poles import Pole


def name_places(lines: Sequence[DraftLine], boilerplate: Boilerplate) -> dict[Place, str]:
    routes: dict[Place, set[str]] = defaultdict(set)
    for line in lines:
        for place in line.places:
            routes[place].add(line.route.number)
    names = {}
    for place in sorted(routes, key=lambda place: place.key):
        name = shorten(_without_route(_name(place, boilerplate), routes[place]), ROOM)
        names[place] = name if has_letters(name) else f"Place {name}".strip()[:ROOM]
    others = {place: [_said(pole, boilerplate) for pole in sorted(place.poles)] for place in names}
    return told_apart(names, others, lines)


def aliases_of(
    names: Mapping[Place, str], boilerplate: Boilerplate
) -> dict[Place, tuple[str, ...]]:
    """What each place's poles are called, but for names that could mean another place too."""
    offers = {
        place: {corner_key(alias): alias for alias in _other_names(place, boilerplate)}
        for place in names
    }
    taken = set(map(corner_key, names.values()))
    claims = Counter(key for offer in offers.values() for key in offer)
    return {
        place: tuple(
            alias for key, alias in offer.items() if claims[key] == 1 and key not in taken
        )[:MAX_ALIASES]
        for place, offer in offers.items()
    }


def _name(place: Place, boilerplate: Boilerplate) -> str:
    """The name of the place's station, or else of the sign where most vehicles call."""
    signs = Counter(station(pole, boilerplate) for pole in place.platforms)
    stations = [name for pole in place.poles if (name := station_name(_sign(pole, boilerplate)))]
    called_station = any(station_name(_sign(pole, boilerplate)) for pole in place.on_rails)
    no_two_alike = len(signs) == len(place.platforms) > 1
    if len(signs) == 2 and (both := _both(*sorted(signs))):
        return both
    if signs and not (called_station and no_two_alike):
        return min(signs, key=lambda name: (not name, -signs[name], len(name), name))
    if called_station:
        # Of "Univ St" and "University Street", the longer is the name and the other a shortening.
        return max(
            stations, key=lambda name: (len(name) <= ROOM, stations.count(name), len(name), name)
        )
    calls: dict[str, float] = defaultdict(float)
    for pole in [pole for pole in place.poles if pole.parent_name] or place.poles:
        calls[_said(pole, boilerplate)] += place.hourly[pole]
    return min(calls, key=lambda name: (not name, -round(calls[name], 6), len(name), name))


def _both(one: str, other: str) -> str:
    """One name for two stations, if it fits: "Bloor/Yonge", or "Farragut North/West"."""
    pairs = enumerate(zip(one.split(), other.split(), strict=False))
    at, (first, second) = next((each for each in pairs if len(set(each[1])) > 1), (0, ("", "")))
    both = f"{one}/{' '.join(other.split()[at:])}"
    # Words with one initial may be a name and its short form.
    distinct = first[:1] != second[:1] and (first + second).isalpha() and "&" not in both
    return both if distinct and len(both) <= ROOM else ""


def _without_route(name: str, routes: set[str]) -> str:
    """Drops a line's name from the end of a sign, as in "Airport Skytrain" on the Skytrain."""
    first, _, last = name.rpartition(" ")
    return first if " " in first and last.isalpha() and len(last) > 2 and last in routes else name


def _sign(pole: Pole, boilerplate: Boilerplate) -> str:
    """A pole's name, or its station's unless that only adds words: "Moncloa Interchange"."""
    own, parent = (set(name_key(name).split()) for name in (pole.name, pole.parent_name))
    within = own < parent and sum(map(str.isalpha, pole.name)) > 2
    return boilerplate.without(pole.name if within else pole.parent_name or pole.name)


def station(pole: Pole, boilerplate: Boilerplate) -> str:
    """What riders call the station that a platform is in."""
    sign = _sign(pole, boilerplate)
    whole = sign.endswith(" Station") and not boilerplate.says_station
    return sign if whole else spoken(sign, station=True)


def _said(pole: Pole, boilerplate: Boilerplate) -> str:
    return spoken(_sign(pole, boilerplate))


def _other_names(place: Place, boilerplate: Boilerplate) -> Iterator[str]:
    for pole in sorted(place.poles, key=lambda pole: (-place.hourly[pole], pole)):
        own, parent = boilerplate.without(pole.name), boilerplate.without(pole.parent_name)
        platform = pole in place.platforms
        names = [spoken(parent or own, platform), spoken(own, platform)]
        if platform or (pole in place.on_rails and station_name(own)):
            names = [station_name(own) or names[1], names[0] * platform]
        # The sign itself counts only where our spelling has changed its letters.
        if not is_latin(pole.local_name):
            names.append(pole.local_name)
        for name in names:
            if has_letters(name) and len(name) <= MAX_NAME and name.isprintable():
                yield name
