"""A dispatcher's sheet for following the chase in pencil."""

from typing import Any

from reportlab.platypus import Flowable, Spacer, Table

from scotland_yard_sms.kit.occasion import Occasion
from scotland_yard_sms.kit.typesetting import (
    BOLD,
    GREY,
    HEADING,
    INK,
    LEAD,
    RULE,
    TINT,
    TITLE,
    plain,
)

CLUES_HEIGHT = 240
CLUES = {
    "Turn": 0.06,
    "Time": 0.09,
    "Revealed at": 0.16,
    "Move 1": 0.11,
    "Move 2": 0.11,
    "Move 3": 0.11,
    "Black tickets": 0.13,
    "He could be at": 0.23,
}
COLUMNS, MOST_COLUMNS = 5, 12
REPORTS = 12


def log_sheet(occasion: Occasion, width: float) -> list[Flowable]:
    ruled: list[Any] = [
        ("FONT", (0, 0), (-1, -1), BOLD, 9),
        ("TEXTCOLOR", (0, 0), (-1, -1), INK),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("INNERGRID", (0, 0), (-1, -1), 0.5, RULE),
        ("BOX", (0, 0), (-1, -1), 0.8, GREY),
        ("LINEBELOW", (0, 0), (-1, 0), 0.8, GREY),
    ]
    turns, columns = (
        range(1, occasion.options.turns + 1),
        min(max(COLUMNS, occasion.detectives), MOST_COLUMNS),
    )
    hidden = (turn for turn in turns if turn not in occasion.options.reveals)
    unrevealed = [("BACKGROUND", (2, turn), (2, turn), TINT) for turn in hidden]
    shares = dict(CLUES)
    if not occasion.options.black_tickets:
        shares["He could be at"] += shares.pop("Black tickets")
    clues = [list(shares), *([str(turn)] + [""] * (len(shares) - 1) for turn in turns)]
    positions = [["Time"] + ["Name:"] * columns, *[[""] * (columns + 1)] * REPORTS]
    return [
        plain("Dispatcher's log" if occasion.options.desks else "Detective's log", TITLE),
        plain(f"{occasion.board.name}. Game {occasion.code or '_' * 10}, kept by {'_' * 24}", LEAD),
        plain("Mr. X", HEADING),
        plain(occasion.rules),
        Table(
            clues,
            colWidths=[share * width for share in shares.values()],
            rowHeights=[20] + [min(44, CLUES_HEIGHT / len(turns))] * len(turns),
            style=[*ruled, *unrevealed],
        ),
        Spacer(0, 6),
        plain("Where the detectives are", HEADING),
        Table(
            positions,
            colWidths=[width * 0.1] + [width * 0.9 / columns] * columns,
            rowHeights=24,
            style=ruled,
        ),
    ]
