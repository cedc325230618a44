"""Every stop from A to Z, with its number and where one move from it can end."""

from collections import Counter, defaultdict
from copy import copy
from html import escape

from anyascii import anyascii
from reportlab.platypus import BalancedColumns, Flowable, Paragraph, Spacer, Table

from scotland_yard_sms.board.model import FREQUENT, Board, Mode, Stop
from scotland_yard_sms.drawing.lines.network import route_numbers
from scotland_yard_sms.drawing.page.lettering import capitalised, printable
from scotland_yard_sms.kit.typesetting import (
    FIGURE,
    INK,
    LEAD,
    RULE,
    SMALL,
    SMALL_BOLD,
    TINT,
    TITLE,
    padding,
    plain,
)

GUTTER = 10
NUMBER_WIDTH = 18
MOVES_WIDTH = 48  # four numbers
PAD_ACROSS, PAD_DOWN = 2, 2.2


class _SharedCells(Table):
    """A table whose copies share its cells, since `BalancedColumns` copies it for every try."""

    def __deepcopy__(self, memo: object) -> Table:
        return copy(self)


def index(board: Board, width: float) -> list[Flowable]:
    return [
        plain("Stop index", TITLE),
        plain("Each stop's number, and the stops where one move from it can end.", LEAD),
        *_timetable(board),
        BalancedColumns(
            [_table(board, (width - GUTTER) / 2)],
            innerPadding=GUTTER,
            leftPadding=0,
            rightPadding=0,
        ),
    ]


def _timetable(board: Board) -> list[Flowable]:
    """Each route with its minutes between vehicles: a range, if its parts differ."""
    numbers = _distinct_numbers(board)
    routes: dict[str, list[float]] = defaultdict(list)
    for line in board.lines:
        if line.every:
            routes[numbers[line.name]] += line.every_by_link or [line.every]
    if not routes:
        return []
    entries = []
    for route, minutes in routes.items():
        span = "–".join(f"{every:g}" for every in sorted({min(minutes), max(minutes)}))
        entries.append(f"<b>{escape(printable(route))}</b> every {span}".replace(" ", "&nbsp;"))
    note = f"A star marks a move with over {FREQUENT} minutes between vehicles."
    return [Paragraph(f"Routes, in minutes: {', '.join(entries)}. {note}", SMALL), Spacer(0, 6)]


def _distinct_numbers(board: Board) -> dict[str, str]:
    """Each line's number as on the map, with its mode if another mode has that number too."""
    numbers = route_numbers(board)
    uses = Counter(number for number, _ in {(numbers[ln.name], ln.mode) for ln in board.lines})
    return numbers | {
        line.name: f"{board.mode_name(line.mode)} {numbers[line.name]}"
        for line in board.lines
        if uses[numbers[line.name]] > 1
    }


def _moves(board: Board, start: int, mode: Mode) -> str:
    return " ".join(
        f"{end}*" if round(board.timing(start, end, mode).every) > FREQUENT else str(end)
        for end in sorted(board.moves(start, mode))
    )


def _table(board: Board, width: float) -> Table:
    def row(stop: Stop) -> list[Paragraph]:
        return [
            plain(str(stop.id), FIGURE),
            plain(stop.name, SMALL),
            *(plain(_moves(board, stop.id, mode), SMALL) for mode in board.modes),
        ]

    def height(cells: list[Paragraph]) -> float:
        """A row's height, which the table would otherwise measure again for every try."""
        sizes = (cell.wrap(w - 2 * PAD_ACROSS, 0) for cell, w in zip(cells, widths, strict=True))
        return max(tall for _, tall in sizes) + 2 * PAD_DOWN

    headings = ["", "Stop", *(capitalised(board.mode_name(mode)) for mode in board.modes)]
    stops = sorted(board.stops, key=lambda stop: anyascii(stop.name).casefold())
    rows = [[plain(heading, SMALL_BOLD) for heading in headings], *map(row, stops)]
    name_width = width - NUMBER_WIDTH - MOVES_WIDTH * len(board.modes)
    widths = [NUMBER_WIDTH, name_width, *[MOVES_WIDTH] * len(board.modes)]
    return _SharedCells(
        rows,
        colWidths=widths,
        rowHeights=list(map(height, rows)),
        repeatRows=1,
        style=[
            ("LINEBELOW", (0, 0), (-1, 0), 0.8, INK),
            ("ROWBACKGROUNDS", (0, 1), (-1, -1), [None, TINT]),
            ("LINEBEFORE", (2, 0), (-1, -1), 0.3, RULE),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            *padding(PAD_ACROSS, PAD_DOWN),
        ],
    )
