"""Numbers the places and makes the board itself."""

import re
from collections import Counter
from collections.abc import Mapping

import networkx as nx
from anyascii import anyascii
from msgspec.structs import replace

from scotland_yard_sms.board.faults import MAX_NAME, name_key, some, stop_graph
from scotland_yard_sms.board.model import Board, Line, Mode, Stop
from scotland_yard_sms.board.upright import reading_order
from scotland_yard_sms.gtfs.lines import RoughLine
from scotland_yard_sms.gtfs.names import local_aliases, name_places
from scotland_yard_sms.gtfs.poles import Pole
from scotland_yard_sms.gtfs.routes import local_names
from scotland_yard_sms.gtfs.signs import shorten
from scotland_yard_sms.gtfs.timing import LineTimes

LINE_ROOM = 32


def assemble(
    rough_lines: Mapping[RoughLine, LineTimes],
    poles: Mapping[str, Pole | None],
    name: str,
    mode_names: Mapping[Mode, str],
) -> Board:
    names = name_places(list(rough_lines), poles)
    aliases = local_aliases(names)
    numbers = {place: number for number, place in enumerate(names, 1)}
    agencies = [agency for agency, _ in Counter(d.route.agency for d in rough_lines).most_common()]
    chosen = set(map(name_key, mode_names.values()))
    local = local_names({rough.route for rough in rough_lines})
    words = {mode: word for mode, word in local.items() if word not in chosen} | dict(mode_names)
    board = Board(
        name=name or _plain(agencies[0].name, MAX_NAME) or "Our city",
        timezone=agencies[0].timezone,
        hq=1,
        stops=tuple(Stop(n, names[p], *p.position, aliases.get(p, ())) for p, n in numbers.items()),
        lines=tuple(
            Line(
                _line_name(rough),
                rough.mode,
                tuple(numbers[place] for place in rough.places),
                *times,
            )
            for rough, times in rough_lines.items()
        ),
        credit=f"Routes and stops: {some((agency.name for agency in agencies), ', ')}.",
        mode_names={mode: words[mode] for mode in Mode if words.get(mode, mode) != mode},
    )
    return _with_central_hq(_in_reading_order(board))


def _plain(name: str, room: int) -> str:
    return shorten(" ".join(anyascii(name).split()), room)


def _line_name(rough: RoughLine) -> str:
    name = _plain(rough.route.name, MAX_NAME)
    # Half of "Airport - Old Town" would mislead, so a long description goes altogether.
    return (name if len(name) <= LINE_ROOM else _plain(rough.route.number, LINE_ROOM)) or rough.mode


def _in_reading_order(board: Board) -> Board:
    numbers = {old: new for new, old in enumerate(reading_order(board), 1)}
    lines = []
    for line in board.lines:
        ahead = replace(line, stops=tuple(numbers[old] for old in line.stops))
        lines.append(min(ahead, _reversed(ahead), key=lambda line: line.stops))
    return replace(
        board,
        stops=tuple(replace(board.stop(old), id=new) for old, new in numbers.items()),
        lines=tuple(sorted(lines, key=_listing_order)),
    )


def _reversed(line: Line) -> Line:
    return replace(
        line,
        stops=line.stops[::-1],
        every_by_link=line.every_by_link[::-1],
        minutes=line.minutes[::-1],
    )


def _listing_order(line: Line) -> tuple[int, str, tuple[int, ...]]:
    naturally = re.sub(r"\d+", lambda digits: digits[0].zfill(8), line.name)
    return list(Mode).index(line.mode), naturally, line.stops


def _with_central_hq(board: Board) -> Board:
    return replace(board, hq=min(nx.barycenter(stop_graph(board))))
