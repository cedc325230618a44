"""Writes the build's notes on where a finished board differs from the feed."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations, pairwise

from scotland_yard_sms.gtfs.assembly import Assembled
from scotland_yard_sms.gtfs.feed.translations import has_kanji
from scotland_yard_sms.gtfs.naming.signs import Boilerplate, spoken
from scotland_yard_sms.gtfs.naming.stops import station
from scotland_yard_sms.gtfs.network.headings import headings, opposed
from scotland_yard_sms.gtfs.network.paths import Path, Paths
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.shortlist import Shortlist
from scotland_yard_sms.gtfs.timetable.routes import Route

LONG_WALK_KM = 0.25


def differences(built: Assembled, paths: Paths, shortlist: Shortlist) -> Iterator[str]:
    """Where a line stops that its vehicles do not serve both ways, or the reverse."""
    lines, names = built.lines, built.names
    shown: dict[Route, set[Place]] = defaultdict(set)
    for line in lines:
        ways = [path for route in line.run_by for path in paths[route]]
        for one, other in pairwise(line.places):
            if not (_rides(ways, one, other) and _rides(ways, other, one)):
                link = f"{names[one]} and {names[other]}"
                yield f"No trips of {shortlist.listed(line.run_by)} run both ways between {link}."
        for route in line.run_by:
            shown[route].update(line.places)
    for route in sorted({line.route for line in lines} & paths.keys()):
        served = {place for place, ways in headings(paths[route]).items() if opposed(ways, ways)}
        if missed := sorted(names[place] for place in served & names.keys() - shown[route]):
            yield (
                f"Route {shortlist.listed([route])} also calls both ways at {', '.join(missed)}, "
                "but has no move from there on the board."
            )


def mergers(built: Assembled, boilerplate: Boilerplate, shortlist: Shortlist) -> Iterator[str]:
    """Where two routes became one line, or unlike or distant poles became one stop."""
    lines, names = built.lines, built.names
    for route, pair in {line.route: line.run_by for line in lines if len(line.run_by) > 1}.items():
        if "/" in route.number:
            yield f"Line {route.number} goes out and back as two routes: {shortlist.listed(pair)}."
    said = ({spoken(boilerplate.without(pole.name)) for pole in place.poles} for place in names)
    if merged := sum(len(signs) > 1 for signs in said):
        yield f"Stops that merge poles of different names, kept as aliases: {merged}."
    stations = {n: {station(p, boilerplate) for p in place.platforms} for place, n in names.items()}
    if joined := sorted(" and ".join(sorted(own)) for own in stations.values() if len(own) > 1):
        yield f"Stations that play as one stop: {'; '.join(joined)}."
    wide = {name: km for place, name in names.items() if (km := _width(place)) > LONG_WALK_KM}
    if wide:
        listed = "; ".join(f"{name} ({wide[name] * 1000:.0f} m)" for name in sorted(wide))
        yield f"Stops whose poles are a long walk apart: {listed}."


def misspellings(built: Assembled) -> Iterator[str]:
    """Where the feed has a name only in kanji, which cannot be spelled in Latin letters."""
    routes = built.routes.items()
    if renamed := [f"{name} is {r.number}" for name, r in routes if not r.can_be_spelled]:
        yield (
            "Lines with no number or translation in the feed are named for their outermost stop: "
            f"{'; '.join(renamed)}."
        )
    kanji = {
        place
        for line in built.lines
        for place in line.places
        if any(has_kanji(pole.name, line.route.agency.language) for pole in place.main_poles)
    }
    if kanji:
        yield f"Stops with no translation in the feed, and so spelled as Chinese: {len(kanji)}."


def stops_left_out(built: Assembled, places: set[Place], asked: int) -> Iterator[str]:
    kept = built.names
    if lost := [place for place in places.difference(kept) if place.platforms]:
        stations = sorted(spoken(min(place.platforms).name, station=True) for place in lost)
        yield f"Stations that no line of the board reaches: {'; '.join(stations)}."
    if len(kept) < len(places):
        yield f"Kept {len(kept)} of the area's {len(places)} stops."
    if len(kept) > asked:
        yield (
            f"That is more than {asked} stops, to keep every station and join them all up. "
            "A smaller --radius gives fewer."
        )


def _rides(paths: Collection[Path], start: Place, end: Place) -> bool:
    return any(start in path and end in path[path.index(start) :] for path in paths)


def _width(place: Place) -> float:
    return max((abs(a.spot - b.spot) for a, b in combinations(place.poles, 2)), default=0)
