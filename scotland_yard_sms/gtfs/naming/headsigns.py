"""Reduces the headsigns of a line's trips to the place that follows "towards"."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from scotland_yard_sms.board.faults import name_key
from scotland_yard_sms.gtfs.feed.translations import has_kanji
from scotland_yard_sms.gtfs.naming.signs import ROOM, has_letters, shorten, spoken
from scotland_yard_sms.gtfs.network.lines import DraftLine
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.routes import Route

LONGEST = 200
SHORT = 18  # letters, past which a sign keeps only its first part, since one text may give several

_BEFORE = re.compile(
    r"^.*?(\b(towards?|to|vers|direction|direzione|richtung|richting|sentido|arah)\b:?\s|[>→])",
    re.IGNORECASE,
)
_VIA = re.compile(r"\W+(via|über|przez)\s.*", re.IGNORECASE)
_NO_PLACE = re.compile(
    r"((north|south|east|west|in|out)(bound)?|[nsew]b|anti|counter|(clockwise|inner|outer)( loop)?"
    r"|circular|line|route|train|bus|express|local|limited|shuttle|not in service|short turn| )*"
)
_SEAM = re.compile(r"(?<=\w{3})(/|,| [-&]) ?")


def signs_of(
    line: DraftLine, headsigns: Sequence[Sequence[Counter[str]]], names: Mapping[Place, str]
) -> tuple[str, ...]:
    """Where a line is signed towards, out and back, or nothing if the two cannot be told apart.

    `headsigns` counts the trips that show each headsign on each link, out and then back.
    """
    ways = line.places, line.places[::-1]
    usual = _ends(*(_usual(headsigns[n], line.route, names[ways[n][-1]]) for n in (0, 1)))
    spelled = {name_key(name): name for name in names.values()}
    for n, way in enumerate(ways):
        sign = spelled.get(name_key(usual[n]), usual[n])
        # Beyond a stop, a sign that names it would point the wrong way.
        passed = sign in map(names.get, way[:-1])
        repeats = "-" in sign and _is_its_name(sign, line.route)
        usual[n] = "" if passed or repeats or not has_letters(sign) else sign
    briefly = [_SEAM.split(sign)[0] if len(sign) > SHORT else sign for sign in usual]
    for signs in (tuple(shorten(sign, ROOM) for sign in each) for each in (briefly, usual)):
        if name_key(signs[0]) != name_key(signs[1]):
            return signs
    return ()


def _ends(out: str, back: str) -> list[str]:
    """Leaves the start off two signs that give both ends, as "Zoo - Mill" and "Mill - Zoo" do."""
    for between in (" [-/] ", "[-/]"):
        there, home = re.split(between, out), re.split(between, back)
        if there[0] == home[-1] or home[0] == there[-1]:
            return [there[-1], home[-1]]
    return [out, back]


def _usual(links: Sequence[Counter[str]], route: Route, last_stop: str) -> str:
    """The commonest destination along a line, of those that reach its end and are no short turn."""
    shown = sum(links, Counter[str]())
    places = {headsign: _destination(headsign, route, last_stop) for headsign in shown}
    trips = Counter[str]()
    for headsign, place in places.items():
        trips[place] += shown[headsign]
    return max(sorted(map(places.__getitem__, links[-1])), key=trips.__getitem__, default="")


def _destination(headsign: str, route: Route, last_stop: str) -> str:
    """The place on a headsign, if any: "Finch" for "Line 1 (Yonge) towards Finch Station"."""
    number = re.escape(route.number)
    # The route's number or a branch's letter, as in "504A King" or "A Union", but not "K St".
    label = rf"^((?i:line|route) )?((?=\S*\d){number}[A-Z]?|[A-Z])(?! (?i:st|street|ave?|&) ?\b) "
    parts = re.split(r" [-–—] |: ", _BEFORE.sub("", _VIA.sub("", headsign[:LONGEST])))
    said = " - ".join(
        part
        for part in (re.sub(label, "", part.strip()) for part in parts)
        if (part == last_stop or "-" in part or not _is_its_name(part, route))
        and not _NO_PLACE.fullmatch(name_key(re.sub(rf"(?i)\b{number}\b", "", part)))
    )
    if has_kanji(said, route.agency.language):
        return ""
    place = spoken(said, station=True)
    # "North Station" is a place, though "North" is not.
    return spoken(said) if _NO_PLACE.fullmatch(name_key(place)) else place


def _is_its_name(text: str, route: Route) -> bool:
    return name_key(text) in map(name_key, (route.name, route.name.removeprefix(route.number)))
