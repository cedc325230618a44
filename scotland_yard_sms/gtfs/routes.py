"""A feed's routes, and which of the game's three modes each one is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from scotland_yard_sms.board.faults import is_timezone
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.feed import BadFeed, Feed
from scotland_yard_sms.gtfs.translations import Translations, has_kanji

# What riders call each route_type, basic and extended. Ferries, cable cars, coaches, intercity
# trains and express, night, school, replacement and on-demand buses are left out.
VEHICLES = {
    "metro": (Mode.SUBWAY, {1, *range(400, 405), 500, 600}),
    "monorail": (Mode.SUBWAY, {12, 405}),
    "train": (Mode.SUBWAY, {2, 100, 106, 108, 109, 116, 300}),
    "tram": (Mode.STREETCAR, {0, 5, *range(900, 907)}),
    "funicular": (Mode.STREETCAR, {7, 1400}),
    "bus": (Mode.BUS, {3, 700, 701, 703, 704, 711, 716}),
    "trolleybus": (Mode.BUS, {11, 800}),
}
_BY_TYPE = {kind: (word, mode) for word, (mode, kinds) in VEHICLES.items() for kind in kinds}
_ON_REQUEST = {4: "ferry", 1000: "ferry", 1200: "ferry", 6: "gondola", 1300: "gondola"}


class Agency(NamedTuple):
    name: str
    timezone: str
    language: str


class Route(NamedTuple):
    """Feeds split one public route over several ids; those ids all get the same `Route`."""

    name: str
    number: str
    route_type: int
    mode: Mode | None
    vehicle: str
    agency: Agency
    colour: str
    sign: str  # its number as the feed writes it


def read_routes(
    feed: Feed, english: Translations, overrides: Mapping[int, Mode | None]
) -> dict[str, Route]:
    agencies = _read_agencies(feed, english)
    routes = {}
    optional = "agency_id route_short_name route_long_name route_color"
    with feed.table("routes.txt", "route_id route_type", optional) as rows:
        for route_id, kind, agency_id, short, long, colour in rows:
            if not kind.isdecimal():
                raise ValueError(f"route_type must be a whole number, not {kind!r}")
            unlisted = _ON_REQUEST.get(int(kind), ""), None
            vehicle, mode = _BY_TYPE.get(int(kind), unlisted)
            mode = overrides.get(int(kind), mode)
            agency = agencies.get(agency_id) or next(iter(agencies.values()))
            short = english.of("route_short_name", route_id, short)
            long = english.of("route_long_name", route_id, long)
            # Routes are told apart as the feed writes them, since "都01" and "渋01" are both 01.
            key = agency, short or long or route_id, mode, vehicle
            short, long = _sayable(short, long, agency.language)
            name = _public_name(short, long) or route_id
            route = Route(
                name, short or name, int(kind), mode, vehicle, agency, _colour(colour), key[1]
            )
            routes[route_id] = key, route
    public: dict[object, Route] = {}
    return {route_id: public.setdefault(*routes[route_id]) for route_id in sorted(routes)}


def _sayable(short: str, long: str, language: str) -> tuple[str, str]:
    """Of a name in kanji, only the number can be spelled."""
    if has_kanji(long, language):
        short, long = short or long, ""
    if has_kanji(short, language):
        short = "".join(re.findall(r"[A-Za-z0-9]+", unicodedata.normalize("NFKC", short)))
    return short, long


def _colour(text: str) -> str:
    """White is what GTFS takes a missing colour for, and would not show on paper."""
    digits = text.removeprefix("#").lower()
    return f"#{digits}" if re.fullmatch("[0-9a-f]{6}", digits) and digits != "ffffff" else ""


def _public_name(short: str, long: str) -> str:
    if long in short:
        return short
    return long if long.startswith(f"{short} ") else f"{short} {long}".strip()


def _read_agencies(feed: Feed, english: Translations) -> dict[str, Agency]:
    agencies = {}
    optional = "agency_name agency_lang agency_id agency_url"
    with feed.table("agency.txt", "agency_timezone", optional) as rows:
        for zone, name, language, key, url in rows:
            if not is_timezone(zone):
                raise ValueError(f"agency_timezone {zone!r} is not a name such as America/Toronto")
            name = english.of("agency_name", key, name)
            if has_kanji(name, language):
                # Its site is a name that can be printed, and still gives it credit.
                name = urlsplit(url).netloc.removeprefix("www.")
            agencies[key] = Agency(name, zone, language)
    if not agencies:
        raise BadFeed("agency.txt lists no agency, so the feed has no timezone.")
    return agencies


def main_vehicle(routes: Collection[Route], mode: Mode) -> str:
    """The commonest, except that a trolleybus is a kind of bus."""
    vehicles = Counter(sorted(route.vehicle for route in routes if route.mode is mode))
    return mode.value if mode in vehicles else max(vehicles, key=vehicles.__getitem__, default="")


def local_names(routes: Collection[Route]) -> dict[Mode, str]:
    """Each mode is named for its commonest vehicle, unless the game's word is the local one."""
    agency = min(route.agency for route in routes)
    north_american = agency.timezone.startswith(
        ("America/", "US/", "Canada/")
    ) and agency.language.lower()[:2] in ("en", "")
    names: dict[Mode, str] = {}
    for mode in Mode:
        word = main_vehicle(routes, mode)
        taken = ("", *Mode, *names.values(), *(("metro", "tram") if north_american else ()))
        if word not in taken:
            names[mode] = word
    return names
