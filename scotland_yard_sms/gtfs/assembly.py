"""Numbers the places and makes the board itself."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise, starmap
from typing import NamedTuple

import networkx as nx
from msgspec.structs import replace

from scotland_yard_sms.board.faults import MAX_NAME, name_key, some, validate
from scotland_yard_sms.board.model import Board, Line, Mode, Stop
from scotland_yard_sms.board.upright import reading_order
from scotland_yard_sms.gtfs.naming.headsigns import signs_of
from scotland_yard_sms.gtfs.naming.lines import name_lines, plain_name
from scotland_yard_sms.gtfs.naming.signs import Boilerplate
from scotland_yard_sms.gtfs.naming.stops import aliases_of, name_places
from scotland_yard_sms.gtfs.network.lines import DraftLine
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.network.timing import LineTimes
from scotland_yard_sms.gtfs.options import BuildOptions
from scotland_yard_sms.gtfs.timetable.routes import Route, local_names, main_vehicle


class Assembled(NamedTuple):
    """A board, with the lines, places and routes that it was made from."""

    board: Board
    lines: list[DraftLine]
    names: dict[Place, str]
    routes: dict[str, Route]  # by line name


def assemble(
    drafts: Mapping[DraftLine, LineTimes],
    boilerplate: Boilerplate,
    mark: Callable[[Route], str],
    hq: Place | None,
    options: BuildOptions,
) -> Assembled:
    """Makes a valid board. `mark` gives what tells a route from others with its number."""
    names = name_places(list(drafts), boilerplate)
    aliases = aliases_of(names, boilerplate)
    numbers = {place: number for number, place in enumerate(names, 1)}
    routes = {draft.route for draft in drafts}
    agencies = [agency for agency, _ in Counter(d.route.agency for d in drafts).most_common()]
    credited = some(dict.fromkeys(agency.name for agency in agencies if agency.name), ", ")
    chosen = set(map(name_key, options.mode_names.values()))
    words = {m: word for m, word in local_names(routes).items() if word not in chosen}
    words.update(options.mode_names)
    line_names = name_lines(drafts, names, mark)

    def line(draft: DraftLine, times: LineTimes) -> Line:
        route, underground = draft.route, draft.mode is Mode.SUBWAY
        unusual = not underground and route.vehicle != main_vehicle(routes, draft.mode)
        return Line(
            line_names[route],
            draft.mode,
            tuple(numbers[place] for place in draft.places),
            times.every,
            times.every_by_link,
            times.minutes,
            colour=route.colour if underground else "",
            vehicle=route.vehicle if unusual else "",
            signs=signs_of(draft, times.headsigns, names),
        )

    board = Board(
        name=options.name or plain_name(agencies[0].name, MAX_NAME) or "Our city",
        timezone=agencies[0].timezone,
        hq=numbers[hq] if hq else 1,
        stops=tuple(Stop(n, names[p], *p.position, aliases[p]) for p, n in numbers.items()),
        lines=tuple(starmap(line, drafts.items())),
        credit=f"Routes and stops: {credited.removesuffix('.')}." if credited else "",
        mode_names={mode: words[mode] for mode in Mode if words.get(mode, mode) != mode},
    )
    board = _in_reading_order(board)
    if not hq:
        links: nx.Graph[int] = nx.Graph(
            pair for line in board.lines for pair in pairwise(line.stops)
        )
        board = replace(board, hq=min(nx.barycenter(links)))
    validate(board)
    return Assembled(board, list(drafts), names, {n: route for route, n in line_names.items()})


def _in_reading_order(board: Board) -> Board:
    """Renumbers the stops as they are read on the map, and starts each line at its lower end."""
    numbers = {old: new for new, old in enumerate(reading_order(board), 1)}
    lines = []
    for line in board.lines:
        ahead = replace(line, stops=tuple(numbers[old] for old in line.stops))
        lines.append(min(ahead, _reversed(ahead), key=lambda line: line.stops))
    return replace(
        board,
        hq=numbers[board.hq],
        stops=tuple(replace(board.stop(old), id=new) for old, new in numbers.items()),
        lines=tuple(sorted(lines, key=_listing_order)),
    )


def _reversed(line: Line) -> Line:
    return replace(
        line,
        stops=line.stops[::-1],
        every_by_link=line.every_by_link[::-1],
        minutes=line.minutes[::-1],
        signs=line.signs[::-1],
    )


def _listing_order(line: Line) -> tuple[int, str, tuple[int, ...]]:
    naturally = re.sub(r"\d+", lambda digits: digits[0].zfill(8), line.name)
    return list(Mode).index(line.mode), naturally, line.stops
