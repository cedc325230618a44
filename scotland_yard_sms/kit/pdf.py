"""Puts the kit's pages together."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
)

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.drawing.page.lettering import font, printable
from scotland_yard_sms.drawing.picture import picture_of
from scotland_yard_sms.kit.briefing import briefing
from scotland_yard_sms.kit.cards import card_sheets
from scotland_yard_sms.kit.index import index
from scotland_yard_sms.kit.log_sheet import log_sheet
from scotland_yard_sms.kit.map_page import MapPage
from scotland_yard_sms.kit.occasion import Occasion
from scotland_yard_sms.kit.typesetting import GREY
from scotland_yard_sms.rules.state import Options, usual_options

PAPERS = {"letter": LETTER, "a4": A4}
MARGIN = 40
MAP_MARGIN = 12  # the picture brings the rest with it


def kit_pdf(
    board: Board,
    number: str | None = None,
    code: str | None = None,
    paper: str = "letter",
    options: Options | None = None,
    detectives: int = 2,
    by_phone: bool = True,
) -> bytes:
    """The whole kit. Without a `number` in E.164, or a `code`, it leaves room to write them in."""
    options = options or usual_options(board, detectives)
    occasion = Occasion(board, options, number, code, detectives, by_phone)
    picture = picture_of(board, options.hq)
    size = PAPERS[paper]
    width, height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN
    map_size = landscape(size) if picture.frame.width > picture.frame.height else size
    pages: list[Sequence[Flowable]] = [
        index(board, width),
        [briefing(occasion, width, height)],
        *([sheet] for sheet in card_sheets(occasion, width, height)),
        log_sheet(occasion, width),
    ]
    story = [MapPage(picture), NextPageTemplate("page")]
    for page in pages:
        story += [PageBreak(), *page]
    pdf, footer = BytesIO(), partial(_footer, board)
    BaseDocTemplate(
        pdf,
        pagesize=size,
        pageTemplates=[
            PageTemplate("map", [_frame(map_size, MAP_MARGIN)], pagesize=map_size),
            PageTemplate("page", [_frame(size, MARGIN)], onPageEnd=footer, pagesize=size),
        ],
        title=f"Scotland Yard: {board.name}",
        author="Scotland Yard SMS",
        invariant=True,
    ).build(story)
    return pdf.getvalue()


def _frame(size: tuple[float, float], margin: float) -> Frame:
    return Frame(margin, margin, size[0] - 2 * margin, size[1] - 2 * margin, 0, 0, 0, 0, id="body")


def _footer(board: Board, canvas: Canvas, document: BaseDocTemplate) -> None:
    canvas.setFont(font(bold=False), 7.5)
    canvas.setFillColor(GREY)
    edition = printable(f"Scotland Yard · {board.name} · board {board.version}")
    canvas.drawString(MARGIN, MARGIN - 15, edition)
    canvas.drawRightString(document.pagesize[0] - MARGIN, MARGIN - 15, str(canvas.getPageNumber()))
