"""A feed's routes, and which of the game's three modes each one is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from scotland_yard_sms.board.faults import is_timezone
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.feed.files import BadFeed, Feed
from scotland_yard_sms.gtfs.feed.translations import Translations, has_kanji
from scotland_yard_sms.gtfs.naming.capitals import recased
from scotland_yard_sms.gtfs.naming.cities import in_us_or_canada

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
_COLOURS = {
    *("red", "orange", "yellow", "gold", "green", "blue", "purple", "pink", "brown", "silver"),
    *("azul", "amarela", "amarilla", "verde", "vermelha", "roja"),
}
_NUMBER = re.compile(r"\D{0,6}?([A-Za-z]*[0-9]+[A-Za-z]*)")


class Agency(NamedTuple):
    name: str
    timezone: str
    language: str


class Route(NamedTuple):
    """A route as riders know it. Feeds may split one over several ids, which all get this."""

    name: str  # its number, and then any description
    number: str
    route_type: int
    mode: Mode | None  # none for a ferry, say, which plays only on request
    vehicle: str
    agency: Agency
    colour: str
    sign: str  # its number as the feed writes it

    @property
    def can_be_spelled(self) -> bool:
        return not has_kanji(self.number, self.agency.language)


def read_routes(
    feed: Feed, translations: Translations, overrides: Mapping[int, Mode | None]
) -> dict[str, Route]:
    """The routes by their ids. `overrides` gives a route type another mode, or none."""
    agencies = _read_agencies(feed, translations)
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
            short = translations.of("route_short_name", route_id, short)
            long = translations.of("route_long_name", route_id, long)
            sign, number, name = _names(short or long or route_id, short and long, agency.language)
            route = Route(name, number, int(kind), mode, vehicle, agency, _colour(colour), sign)
            # Routes are told apart as the feed writes them, since "都01" and "渋01" are both 01.
            routes[route_id] = (agency, sign, mode, vehicle), route
    public: dict[object, Route] = {}
    return {route_id: public.setdefault(*routes[route_id]) for route_id in sorted(routes)}


def _names(sign: str, description: str, language: str) -> tuple[str, str, str]:
    """A route's sign, number and name. Of kanji, only a number among them can be spelled."""
    # With its space, "S 1" would be read as route S.
    number = re.sub(r"^([A-Z]{1,3}) (?=\d+\w?$)", r"\1", sign)
    if has_kanji(sign, language) and (found := _NUMBER.match(unicodedata.normalize("NFKC", sign))):
        # What follows the number is where one of the route's variants goes.
        sign, number = found[0], found[1]
    if _is_short_for(sign, description):
        number, description = description, ""
    number = number if re.search(r"\d", number) else recased(number, number.lower() in _COLOURS)
    # A route with a word for a name, such as Blue, goes by that alone.
    worded = not re.search(r"\d", number) and len(number) > 2 and not number.isupper()
    repeats = description in sign or description.split()[1:] == [sign]
    if worded or repeats or has_kanji(description, language):
        description = ""
    return sign, number, f"{number} {recased(description.removeprefix(f'{sign} '))}".strip()


def _is_short_for(sign: str, description: str) -> bool:
    """Whether a sign only shortens a name of one word, as "R" does "Red" and "Brn" "Brown Line"."""
    word = description.lower().removesuffix(" line")
    letters = iter(word)
    within = sign[:1].lower() == word[:1] and all(letter in letters for letter in sign.lower())
    # One letter is more often the name itself, as with San Francisco's "T Third".
    return word.isalpha() and within and (len(sign) > 2 or word in _COLOURS)


def _colour(text: str) -> str:
    """A route's colour, if any. White counts as none: it is GTFS's default, and would not print."""
    digits = text.removeprefix("#").lower()
    return f"#{digits}" if re.fullmatch("[0-9a-f]{6}", digits) and digits != "ffffff" else ""


def _read_agencies(feed: Feed, translations: Translations) -> dict[str, Agency]:
    agencies = {}
    optional = "agency_name agency_lang agency_id agency_url"
    with feed.table("agency.txt", "agency_timezone", optional) as rows:
        for zone, name, language, key, url in rows:
            if not is_timezone(zone):
                raise ValueError(f"agency_timezone {zone!r} is not a name such as America/Toronto")
            name = translations.of("agency_name", key, name)
            if has_kanji(name, language):
                # Its site is a name that can be printed, and still gives it credit.
                name = urlsplit(url).netloc.removeprefix("www.")
            agencies[key] = Agency(name, zone, language)
    if not agencies:
        raise BadFeed("agency.txt lists no agency, so the feed has no timezone.")
    return agencies


def main_vehicle(routes: Collection[Route], mode: Mode) -> str:
    """A mode's commonest vehicle, except that a trolleybus is a kind of bus."""
    vehicles = Counter(sorted(route.vehicle for route in routes if route.mode is mode))
    return mode.value if mode in vehicles else max(vehicles, key=vehicles.__getitem__, default="")


def local_names(routes: Collection[Route]) -> dict[Mode, str]:
    """Names each mode for its commonest vehicle, unless the game's word is the local one."""
    agency = min(route.agency for route in routes)
    north_american = in_us_or_canada(agency.timezone) and agency.language.lower()[:2] in ("en", "")
    names: dict[Mode, str] = {}
    for mode in Mode:
        word = main_vehicle(routes, mode)
        taken = ("", *Mode, *names.values(), *(("metro", "tram") if north_american else ()))
        if word not in taken:
            names[mode] = word
    return names
