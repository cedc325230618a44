"""The page that is read aloud at HQ: how to join, how to play and how to stay safe."""

import segno
from reportlab.graphics.shapes import Drawing, Path
from reportlab.lib.colors import black
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, KeepInFrame, Spacer, Table

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.kit.occasion import Occasion
from scotland_yard_sms.kit.typesetting import (
    HEADING,
    INK,
    LEAD,
    SMALL,
    TINT,
    TITLE,
    padding,
    plain,
    prose,
)
from scotland_yard_sms.language.wording.terms import release, reveals, stepping_off

QR_SIDE = 104
NUMBER = ParagraphStyle("number", TITLE, fontSize=20, leading=25)

SAFETY = (
    "`Traffic and trains come before the chase.` Never run on a platform, on stairs or into a "
    "road. Leave closing doors alone, and stand still to use your phone.",
    "`A tag is a light touch.` No grabbing or blocking. Give way to other riders, and do as "
    "transit staff ask.",
    "`If anyone is hurt, call the emergency number first.` Then text `SOS`, which tells every "
    "player and stops the clocks. For anything less, anyone may text `PAUSE`.",
)
HONOUR = (
    "Mr. X wears a yellow shirt marked X and detectives a red one marked D, uncovered all game. "
    "Everyone in the field carries a valid transit pass and a charged phone.",
    "Between rides Mr. X waits in plain view, inside the stop: the station, or the area marked out "
    "by a crossing's shelters and entrances. Once spotted he may dodge and hide within it.",
    "Once he is aboard he is away: a detective may not get on after him, but can walk or take the "
    "next one.",
)
CREDIT = (
    "Adapted from street-game rules published in Toronto around 2005 (culturehole.com) under a "
    "Creative Commons licence that allows non-commercial use with credit. Not connected with the "
    "board game's publisher or with any transit agency."
)


def briefing(occasion: Occasion, width: float, height: float) -> Flowable:
    meet = f" Meet: {occasion.options.meet}." if occasion.options.meet else ""
    lead = (
        f"{occasion.board.name}. HQ is at {occasion.hq}.{meet} Read this aloud before you set out."
    )
    page = [
        plain("Scotland Yard: the briefing", TITLE),
        plain(lead, LEAD),
        _joining(occasion, width),
        Spacer(0, 4),
        plain("The chase", HEADING),
        *map(prose, _chase(occasion)),
        plain("On your honour", HEADING),
        *map(prose, HONOUR),
        Spacer(0, 8),
        _safety(width),
        Spacer(0, 8),
        plain(CREDIT, SMALL),
    ]
    return KeepInFrame(width, height, page)


def join_qr(number: str, code: str | None) -> segno.QRCode:
    """A code that opens a JOIN text, lacking only the name, and the game's code if unknown."""
    return segno.make_qr(f"SMSTO:{number}:JOIN {code + ' ' if code else ''}", error="m")


def _chase(occasion: Occasion) -> list[str]:
    board = occasion.board
    move = "A move is a ride to the next numbered stop on a line."
    if Mode.SUBWAY in board.modes:
        subway = board.mode_name(Mode.SUBWAY)
        skip = f"By {subway}, a move skips one station: two along, on one line, in one direction."
        move = f"{move} {skip}" if len(board.modes) > 1 else skip
    options = occasion.options
    sides = "Each agent in the field has a dispatcher at HQ. One agent is Mr. X"
    hearers, watchers = "The detectives' dispatchers hear, and pass on,", "Mr. X's side"
    if not options.desks:
        sides, hearers, watchers = "Everyone rides. One is Mr. X", "Detectives hear", "Mr. X"
    late = f"A late claim has {options.grace} seconds more." if options.grace else ""
    return [
        f"`Sides.` {sides}, and the rest are detectives. The server referees: it keeps his "
        "secrets, sends the clues and tells him what he can ride.",
        "`The robbery.` Mr. X goes to any stop, reports it and declares three modes of transit in "
        f"order. {release(options)}",
        f"`Turns.` He rides those three moves, reporting each stop in private, and declares again. "
        f"{move} Doubling back is allowed. {stepping_off(options)}",
        f"`Clues.` {hearers} each declaration. He is {reveals(options)}. Detectives travel as they "
        f"like and report their stops, which {watchers} always sees.",
        "`Stuck.` If he cannot ride what he declared, he texts `STUCK` and his stop. The hunters "
        "learn where, and he declares that turn again. A closure costs him nothing.",
        _black_tickets(options.black_tickets),
        "`Shoot-outs.` Between turns, or if he sees a detective first, he may show the orange card "
        "and play rock, paper, scissors. If he loses, he is caught. A detective who loses is out, "
        "and off the phone, until back at HQ.",
        "`Tags.` The detective texts `TAG`, and it counts once Mr. X texts `CAUGHT`. If he texts "
        "`DISPUTE`, throws or the organizer's ruling settle it.",
        f"`Winning.` The detectives win by a tag. He wins by finishing turn {options.turns} "
        f"untagged. {late}",
    ]


def _black_tickets(number: int) -> str:
    if not number:
        return "`No black ticket.` In this game he must ride just what he declares."
    if number == 1:
        return (
            "`The black ticket.` Once a game he may swap a move for one by any mode. The hunters "
            "learn that he used it, and nothing else, when the turn ends."
        )
    return (
        f"`Black tickets.` He has {number}. Each lets him swap a move for one by any mode. The "
        "hunters learn how many he used in a turn, and nothing else, when it ends."
    )


def _joining(occasion: Occasion, width: float) -> Table:
    words = [
        prose(f"To play, text `{occasion.join}` to"),
        plain(occasion.printed_number, NUMBER),
        prose("Any phone will do. Once you have joined, you can also play by calling."),
    ]
    if not occasion.by_phone:
        words = [
            prose("To play, `open the organizer's invitation` in your phone's browser."),
            prose("Wherever this kit says to text, tap your page's button or type under `Chat`."),
        ]
    qr = _drawn(join_qr(occasion.number, occasion.code)) if occasion.number else ""
    return Table(
        [[words, qr]],
        colWidths=[width - QR_SIDE, QR_SIDE],
        style=[
            ("BACKGROUND", (0, 0), (0 if qr else 1, 0), TINT),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            *padding(0, 0),
            *padding(12, 10, cells=((0, 0), (0, 0))),
        ],
    )


def _safety(width: float) -> Table:
    return Table(
        [[[plain("Safety", HEADING), *map(prose, SAFETY)]]],
        colWidths=[width],
        style=[("BOX", (0, 0), (-1, -1), 1.6, INK), *padding(10, 9)],
    )


def _drawn(qr: segno.QRCode) -> Drawing:
    rows = [list(row) for row in qr.matrix_iter()]
    side = QR_SIDE / len(rows)
    # One path for all the squares, so that no viewer shows seams between them.
    squares = Path(fillColor=black, strokeColor=None)
    for down, row in enumerate(rows):
        for across in (across for across, dark in enumerate(row) if dark):
            x, y = across * side, QR_SIDE - down * side
            squares.moveTo(x, y)
            for corner in ((x + side, y), (x + side, y - side), (x, y - side)):
                squares.lineTo(*corner)
            squares.closePath()
    return Drawing(QR_SIDE, QR_SIDE, squares)
