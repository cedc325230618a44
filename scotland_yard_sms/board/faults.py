"""Finds what would make a board unplayable, in words that name the stop or line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median_low
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from scotland_yard_sms.board.model import Board, Line, Stop
from scotland_yard_sms.board.parts import connected_parts
from scotland_yard_sms.board.plane import km_from

MAX_STOP_NUMBER = 999
MAX_LINES = 1000
MAX_LINE_STOPS = 200
MAX_NAME = 60
MAX_ALIASES = 20
MAX_KM = 300
MAX_MINUTES = 24 * 60
FAIR_RANGES = {
    "detectives": (1, 23),
    "turns": (1, 12),
    "black_tickets": (0, 5),
    "reveal_every": (1, 5),
    "head_start": (0, 30),
    "escapes": (0, 1),
    "minutes": (0, 100 * MAX_MINUTES),
}
SHOWN = 12


class BadBoard(Exception):
    """A board that cannot be played. The message says why."""


def validate(board: Board) -> None:
    """Raises `BadBoard` if the board cannot be played."""
    # Each stage relies on the ones before it.
    for stage in (_size_faults, _entry_faults, _stray_stops, _network_faults):
        if faults := list(stage(board)):
            raise BadBoard(some(faults, "\n"))


def is_timezone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    return True


def name_key(name: str) -> str:
    """A key that two names share if they are the same to someone who types or says them."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    folded = unaccented.casefold().replace("&", " and ")
    return " ".join(re.sub(r"[.,'’()/-]", " ", folded).split())


def _size_faults(board: Board) -> Iterator[str]:
    if not 2 <= len(board.stops) <= MAX_STOP_NUMBER:
        yield f"a board has 2 to {MAX_STOP_NUMBER} stops, and this has {len(board.stops)}."
    if not 1 <= len(board.lines) <= MAX_LINES:
        yield f"a board has 1 to {MAX_LINES} lines, and this has {len(board.lines)}."


def _entry_faults(board: Board) -> Iterator[str]:
    yield from _name_faults("the board", board.name)
    if not is_timezone(board.timezone):
        yield f"timezone {board.timezone!r} is unknown. Use a name such as America/Toronto."
    if board.hq not in board.numbered:
        yield f"hq is {board.hq}, but there is no stop {board.hq}."
    yield from _mode_name_faults(board)
    yield from _fair_rules_faults(board)
    for stop in board.stops:
        yield from _stop_faults(stop)
    yield from _duplicates(board.stops)
    for line in board.lines:
        yield from _line_faults(line, board)
        yield from _marking_faults(line)
        yield from _timetable_faults(line)


def _name_faults(owner: str, name: str) -> Iterator[str]:
    if not name_key(name):
        yield f"{owner} has an empty name."
    elif len(name) > MAX_NAME:
        yield f"{owner} has a name of {len(name)} characters. The limit is {MAX_NAME}."
    elif any(unicodedata.category(letter) == "Cc" for letter in name):
        yield f"{owner} has a line break or another control character in the name {name!r}."


def _mode_name_faults(board: Board) -> Iterator[str]:
    for mode, name in board.mode_names.items():
        yield from _name_faults(f"{mode} in mode_names", name)
        for other in board.modes:
            if other is not mode and name_key(name) in (other, name_key(board.mode_name(other))):
                yield f"mode_names calls the {mode} {name!r}, which also means the {other}."


def _fair_rules_faults(board: Board) -> Iterator[str]:
    for rules in board.fair_rules:
        for key, (least, most) in FAIR_RANGES.items():
            if not least <= getattr(rules, key) <= most:
                yield (
                    f"fair_rules with detectives = {rules.detectives}: "
                    f"{key} must be from {least} to {most}."
                )
    for detectives, count in Counter(rules.detectives for rules in board.fair_rules).items():
        if count > 1:
            yield f"{count} fair_rules have detectives = {detectives}. Keep one."


def _stop_faults(stop: Stop) -> Iterator[str]:
    if not 1 <= stop.id <= MAX_STOP_NUMBER:
        yield f"stop {stop}: its id must be from 1 to {MAX_STOP_NUMBER}."
    if not (-90 <= stop.lat <= 90 and -180 <= stop.lon <= 180):
        yield f"stop {stop}: lat must be from -90 to 90, and lon from -180 to 180."
    if len(stop.aliases) > MAX_ALIASES:
        yield f"stop {stop} has more than {MAX_ALIASES} aliases."
    for name in (stop.name, *stop.aliases):
        yield from _name_faults(f"stop {stop.id}", name)
        if name.strip().isdecimal():
            yield f"stop {stop.id}: the name {name!r} would be read as a stop's number."


def _duplicates(stops: tuple[Stop, ...]) -> Iterator[str]:
    for number, count in Counter(stop.id for stop in stops).items():
        if count > 1:
            names = some((stop.name for stop in stops if stop.id == number), " and ")
            yield f"duplicate stop id {number}: it is given to {names}."
    owners: dict[str, Stop] = {}
    for stop in stops:
        for name in (stop.name, *stop.aliases):
            if (owner := owners.setdefault(name_key(name), stop)).id != stop.id:
                yield f"duplicate name {name!r}: it could mean stop {owner} or stop {stop}."


def _line_faults(line: Line, board: Board) -> Iterator[str]:
    yield from _name_faults(f"the {line.mode} line through {list(line.stops[:3])}", line.name)
    for number in dict.fromkeys(line.stops):
        if number not in board.numbered:
            yield f"line {line.name!r} lists unknown stop {number}."
    for one, other in pairwise(line.stops):
        if one == other:
            yield f"line {line.name!r} lists stop {one} twice in a row."
    if len(set(line.stops)) <= line.mode.stride:
        yield (
            f"line {line.name!r} is too short: "
            f"a {line.mode} move needs {line.mode.stride + 1} different stops."
        )
    if len(line.stops) > MAX_LINE_STOPS:
        yield f"line {line.name!r} has more than {MAX_LINE_STOPS} stops."


def _marking_faults(line: Line) -> Iterator[str]:
    if not re.fullmatch("(#[0-9a-fA-F]{6})?", line.colour):
        yield f"line {line.name!r}: colour must be six hex digits after a #, such as #ffc72c."
    if line.vehicle:
        yield from _name_faults(f"the vehicle of line {line.name!r}", line.vehicle)
    if len(line.signs) not in (0, 2):
        yield f'line {line.name!r} needs two signs, one for each way. Give "" for an unknown one.'
    for sign in filter(None, line.signs):
        yield from _name_faults(f"a sign of line {line.name!r}", sign)


def _timetable_faults(line: Line) -> Iterator[str]:
    links = len(line.stops) - 1
    by_link = {"every_by_link": line.every_by_link, "minutes": line.minutes}
    for key, numbers in by_link.items():
        if numbers and len(numbers) != links:
            yield (
                f"line {line.name!r} has {links} links between its stops, but {len(numbers)} "
                f"numbers in {key}. Give one for each link, or delete {key}."
            )
    for key, numbers in {"every": () if line.every is None else (line.every,), **by_link}.items():
        if not all(0 < number <= MAX_MINUTES for number in numbers):
            yield f"line {line.name!r}: {key} must be above 0, and at most {MAX_MINUTES} minutes."
    if line.every_by_link and line.every is None:
        yield f"line {line.name!r} has every_by_link, so it needs every too."


def _stray_stops(board: Board) -> Iterator[str]:
    """Finds stops far from the rest, as a lost minus gives. They would make the map a dot."""
    centre = median_low(s.lat for s in board.stops), median_low(s.lon for s in board.stops)
    for stop in board.stops:
        if (km := abs(km_from(centre, stop.lat, stop.lon))) > MAX_KM:
            yield f"stop {stop} is {km:,.0f} km from the rest. Check its lat and lon."


def _network_faults(board: Board) -> Iterator[str]:
    parts = connected_parts(link for line in board.lines for link in pairwise(line.stops))
    for stop in board.stops:
        if not any(stop.id in part for part in parts):
            yield f"stop {stop} is on no line. Add it to one, or delete it."
    for part in sorted(parts, key=len, reverse=True)[1:]:
        stops = some((str(board.stop(number)) for number in sorted(part)), ", ")
        yield f"no line joins these stops to the rest of the board: {stops}."


def some(items: Iterable[str], joiner: str) -> str:
    """Joins the first few items for a message, and counts the rest."""
    listed = list(items)
    more = [f"{len(listed) - SHOWN} more"] if len(listed) > SHOWN else []
    return joiner.join(listed[:SHOWN] + more)
