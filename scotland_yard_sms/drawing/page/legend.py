"""The strip under the map: its title, key, north arrow and small print."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.drawing.geometry import Box, Point
from scotland_yard_sms.drawing.layout import Layout
from scotland_yard_sms.drawing.lines.network import stations
from scotland_yard_sms.drawing.page import style
from scotland_yard_sms.drawing.page.lettering import capitalised, width, wrapped
from scotland_yard_sms.drawing.page.shapes import Shape, Stroke, Text, Tile
from scotland_yard_sms.drawing.page.style import GREY, INK

SIZE = 8.5
SMALL = 7
ROW = 30
COMPASS = 30

Drawer = Callable[[Point], list[Shape]]  # given the middle of its left edge


class Entry(NamedTuple):
    """One item of the legend, which is drawn once its place is known."""

    width: float
    draw: Drawer


def legend(layout: Layout, room: Box) -> tuple[list[Shape], float]:
    """The legend across `room` from its top, and the y at which it ends."""
    board = layout.board
    shapes: list[Shape] = [
        Stroke((Point(room.left, room.top), Point(room.right, room.top)), INK, 1),
        *_compass(Point(room.right - COMPASS / 2, room.top + 25), layout.north),
    ]
    x, y = room.left, room.top + 21
    title = _title(board, room.width - 2 * COMPASS)
    for entry in (
        title,
        *_key(board),
        *_vehicles(board),
        *_long_waits(board, layout),
        _headquarters(board, layout.hq),
    ):
        if x + entry.width > room.right - COMPASS:
            x, y = room.left, y + ROW
        shapes += entry.draw(Point(x, y))
        x += entry.width + 14
    y += 15
    for row in wrapped(board.credit, SMALL, room.width, most=8) if board.credit else []:
        y += SMALL + 2
        shapes.append(Text(Point(room.left, y), row, SMALL, GREY))
    return shapes, y


def _title(board: Board, room: float) -> Entry:
    # Wrapped a size up, since bold runs wider.
    name = wrapped(board.name, 16.5, room, most=1)[0]
    edition = f"Board {board.version}"
    return Entry(
        max(width(name, 15, bold=True), width(edition, SIZE)),
        lambda at: [Text(at - 3j, name, 15, INK, bold=True), Text(at + 8j, edition, SIZE, GREY)],
    )


def _key(board: Board) -> Iterator[Entry]:
    for mode in board.modes:
        name = capitalised(board.mode_name(mode))
        if mode is Mode.SUBWAY:
            colour = next(c for s, c in style.colours(board).items() if s.mode is mode)
            yield _captioned(Entry(66, partial(_skip, colour)), name, "A move skips one station")
            yield from _subway_lines(board)
        else:
            sample = Entry(26, partial(_sample, mode, style.SURFACE_COLOURS[mode], False))
            yield _captioned(sample, name, "To the next stop")


def _vehicles(board: Board) -> Iterator[Entry]:
    for vehicle in sorted({line.vehicle for line in board.lines} - {""}):
        note = f"Numbers with {vehicle[0].upper()}"
        yield _captioned(Entry(-7, lambda _: []), capitalised(vehicle), note)


def _long_waits(board: Board, layout: Layout) -> Iterator[Entry]:
    if rare := [track for track in layout.tracks if track.rare]:
        mode = rare[0].service.mode
        colour = style.colours(board)[rare[0].service]
        least, most = min(track.every for track in rare), max(track.every for track in rare)
        minutes = f"{least} to {most}" if least < most else least
        sample = Entry(26, partial(_sample, mode, colour, True))
        yield _captioned(sample, "Long wait", f"Every {minutes} min")


def _headquarters(board: Board, hq: int) -> Entry:
    mark = Entry(26, lambda at: style.hq_mark(at + 13, str(hq), hq in stations(board)))
    return _captioned(mark, "Headquarters", board.stop(hq).name)


def _captioned(sample: Entry, heading: str, note: str) -> Entry:
    heading, note, indent = _clipped(heading), _clipped(note), sample.width + 7
    return Entry(
        indent + max(width(heading, SIZE, bold=True), width(note, SIZE)),
        lambda at: [
            *sample.draw(at),
            Text(at + indent - 2j, heading, SIZE, INK, bold=True),
            Text(at + indent + 8j, note, SIZE, GREY),
        ],
    )


def _subway_lines(board: Board) -> Iterator[Entry]:
    """The subway lines' colours, two to an entry, one above the other."""
    lines = [
        (_clipped(service.name), colour)
        for service, colour in style.colours(board).items()
        if service.mode is Mode.SUBWAY
    ]
    for first in range(0, len(lines), 2):
        pair = lines[first : first + 2]
        yield Entry(21 + max(width(name, SIZE) for name, _ in pair), partial(_swatches, pair))


def _swatches(lines: list[tuple[str, str]], at: Point) -> list[Shape]:
    shapes: list[Shape] = []
    for (name, colour), row in zip(lines, (at - 2j, at + 8j), strict=False):
        shapes.append(Stroke((row + 3 - 3j, row + 13 - 3j), colour, style.WIDTHS[Mode.SUBWAY]))
        shapes.append(Text(row + 21, name, SIZE, INK))
    return shapes


def _clipped(text: str) -> str:
    return wrapped(text, SIZE, 150, most=1)[0]


def _sample(mode: Mode, colour: str, rare: bool, at: Point) -> list[Shape]:
    return style.strokes((at + 1, at + 25), mode, colour, style.WIDTHS[mode], rare)


def _skip(colour: str, at: Point) -> list[Shape]:
    """Three stations, and an arrow that hops over the middle one."""
    first, last = at + 6 + 5j, at + 60 + 5j
    tip = last - 3 - 8j
    hop = [first + 3 - 8j + 48 * n / 12 - 32j * n / 12 * (1 - n / 12) for n in range(13)]
    stops = (first, (first + last) / 2, last)
    return [
        Stroke((first, last), colour, style.WIDTHS[Mode.SUBWAY]),
        *(Tile(Box.around([stop]).grown(5), 5, INK, INK, 1) for stop in stops),
        Stroke(hop, INK, 1),
        Stroke((tip - 4.6 - 0.3j, tip, tip - 1.8 - 4.2j), INK, 1),
    ]


def _compass(at: Point, north: Point) -> list[Shape]:
    up = north * 1j
    tip = at + north * 6
    return [
        Stroke((at - north * 13, tip), INK, 1.4),
        Stroke((tip + up * (-4 + 7j), tip, tip + up * (4 + 7j)), INK, 1.4),
        Text(at + north * 13 + 3.4j, "N", 9.5, INK, bold=True, anchor="middle"),
    ]
