"""Pocket cards, four to a sheet: one for each role, and the orange one."""

from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, KeepInFrame, Spacer, Table

from scotland_yard_sms.kit import roles
from scotland_yard_sms.kit.occasion import Occasion
from scotland_yard_sms.kit.roles import Card
from scotland_yard_sms.kit.typesetting import (
    BOLD,
    CENTRED,
    GREY,
    RULE,
    SMALL,
    TITLE,
    padding,
    plain,
    prose,
)

ORANGE = HexColor("#ff7a00")
PADDING = 11
LINE = ParagraphStyle("line", SMALL, fontSize=7.8, leading=9.1)
SHOUT = ParagraphStyle("shout", CENTRED, fontName=BOLD, fontSize=56, leading=60)


def card_sheets(occasion: Occasion, width: float, height: float) -> list[Table]:
    inside = width / 2 - 2 * PADDING, height / 2 - 2 * PADDING

    def card(role: Card) -> Flowable:
        return KeepInFrame(*inside, _card(role, occasion))

    his, theirs = roles.cards_by_side(occasion)
    cards: list[Flowable | str] = [*map(card, his), _shoot_out(*inside), card(roles.ORGANIZER)]
    cards += map(card, theirs * occasion.detectives)
    cards += [""] * (-len(cards) % 4)
    sheets = [[cards[at : at + 2], cards[at + 2 : at + 4]] for at in range(0, len(cards), 4)]
    cutting: list[Any] = [
        ("GRID", (0, 0), (-1, -1), 0.5, GREY, None, (3, 3)),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        *padding(PADDING, PADDING),
    ]
    return [Table(sheet, width / 2, height / 2, style=cutting) for sheet in sheets]


def _card(role: Card, occasion: Occasion) -> list[Flowable]:
    lines = roles.texts(role.who, occasion)
    texts = Table(
        [[prose(f"`{text}`", LINE), plain(use, LINE)] for text, use in lines.items()],
        colWidths=["44%", "56%"],
        style=[
            *(("SPAN", (0, row), (1, row)) for row, use in enumerate(lines.values()) if not use),
            ("LINEBELOW", (0, 0), (-1, -1), 0.3, RULE),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            *padding(0, 0.6),
        ],
    )
    card = [
        _band(role),
        Spacer(0, 3),
        prose(role.aim if role is roles.ORGANIZER else f"{role.aim} {occasion.rules}", LINE),
        Spacer(0, 3),
        prose(f"Text `{occasion.printed_number}`" if occasion.by_phone else "Tap, or type:"),
        texts,
    ]
    if role is not roles.ORGANIZER and not occasion.by_phone:
        lost = "`Dead phone?` On another, open the invitation and give your name and PIN."
        card += [Spacer(0, 3), prose(lost, LINE)]
    elif role is not roles.ORGANIZER:
        rejoin = f"`REJOIN {occasion.code or '<code>'} <name> <PIN>`"
        lost_pin = "With no PIN, your partner texts `APPROVE <name>`." * occasion.options.desks
        card += [
            Spacer(0, 3),
            prose(f"`Or call.` {roles.calls(role.who, occasion)}", LINE),
            Spacer(0, 3),
            prose(f"`Dead phone?` From another, text {rejoin}. {lost_pin}", LINE),
        ]
    return card


def _band(role: Card) -> Table:
    """The card's title, and a box for its holder's PIN."""
    look = ParagraphStyle("role", TITLE, fontSize=13, leading=16, textColor=HexColor(role.ink))
    return Table(
        [[plain(role.title, look), plain("My PIN", LINE)]],
        colWidths=["68%", "32%"],
        style=[
            ("BACKGROUND", (0, 0), (0, 0), HexColor(role.colour)),
            ("BOX", (0, 0), (-1, -1), 0.8, HexColor(role.colour)),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            *padding(4, 2.5),
        ],
    )


def _shoot_out(width: float, height: float) -> Table:
    words = [
        plain("SHOOT OUT", SHOUT),
        Spacer(0, 10),
        prose("`Rock, paper, scissors. Throw again on a tie.`", CENTRED),
        plain("Mr. X shows this card before he is tagged.", CENTRED),
    ]
    return Table(
        [[words]],
        width,
        height,
        style=[("BACKGROUND", (0, 0), (-1, -1), ORANGE), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")],
    )
