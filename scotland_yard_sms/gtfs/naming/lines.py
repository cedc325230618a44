"""Gives each route the name that its lines have on the board."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import chain, count

from scotland_yard_sms.board.faults import MAX_NAME, name_key
from scotland_yard_sms.gtfs.naming.signs import latin, shorten
from scotland_yard_sms.gtfs.network.lines import DraftLine, places_on
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.routes import Route

LINE_ROOM = 32


def plain_name(name: str, room: int) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in latin(name))
    short = shorten(" ".join(printable.split()), room)
    return short if name_key(short) else ""


def name_lines(
    lines: Collection[DraftLine], stops: Mapping[Place, str], mark: Callable[[Route], str]
) -> dict[Route, str]:
    """A different name for each route, since lines with one name are one route to the game."""
    names: dict[Route, str] = {}
    for route in sorted({line.route for line in lines}):
        number = f"{route.number} {mark(route)}"
        full = plain_name(f"{number} {route.name.removeprefix(route.number)}", MAX_NAME)
        # Half of "Airport - Old Town" would mislead, so a long description goes altogether.
        name = (full if len(full) <= LINE_ROOM else plain_name(number, LINE_ROOM)) or "Line"
        if not route.can_be_spelled:
            places = places_on(line for line in lines if line.route == route)
            outermost = max(places, key=lambda place: (abs(place.spot), place.key))
            # A word with a digit would be taken for the route's number.
            name = " ".join(re.sub(r"\S*\d\S*", "", stops[outermost]).split()) or "Line"
        spares = (f"{name} ({n})" for n in count(2))
        names[route] = next(n for n in chain([name], spares) if n not in names.values())
    return names
