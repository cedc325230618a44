"""A seat's page, made from its view and its conversation alone, and the pages that lead to it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

from markupsafe import Markup

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.channels.web import controls, html
from scotland_yard_sms.channels.web.conversations import SHOW_SECONDS, Bubble, Conversation
from scotland_yard_sms.channels.web.scene import scene_of
from scotland_yard_sms.channels.web.seats import Holder
from scotland_yard_sms.games.messages import is_browser
from scotland_yard_sms.games.queries import Invitation
from scotland_yard_sms.games.quotas import TALK
from scotland_yard_sms.language.wording.roles import roster
from scotland_yard_sms.rules.clues import Declaration
from scotland_yard_sms.rules.limits import MAX_NAME, MAX_TEXT
from scotland_yard_sms.rules.state import Contact, Phase
from scotland_yard_sms.rules.views import View


def seat_page(
    seat: Holder, conversation: Conversation, invitation: Invitation | None, url: str
) -> str:
    assert seat.view
    return html.acting_page(
        "seat.html",
        view=seat.view,
        news=Markup(seat_news(seat, conversation, invitation, url)),
        version=seat.version(conversation.count),
        stops=_stops(seat.view.board),
        has_no_phone=is_browser(seat.contact),
        longest_text=MAX_TEXT,
        script=html.SEAT_SCRIPT,
    )


def seat_news(
    seat: Holder, conversation: Conversation, invitation: Invitation | None, url: str
) -> str:
    """All of the page that can change."""
    view = seat.view
    assert view
    needs_room = view.secrets or view.phase is Phase.LOBBY  # for his rides, or for the options
    latest = _latest(conversation.entries, 1 if needs_room else 2)
    ours = (each.message for each in latest if each.message and each.message.urgency not in TALK)
    offers = [button for message in ours for button in controls.offered_in(message.body)]
    # An approval is offered only while somebody waits.
    offers = [each for each in offers if view.waiting or not each.text.startswith("APPROVE")]
    at_hand = {button.text: button for button in (*offers, *controls.at_hand(view))}
    rides = [(view.his.stop, ride.end) for ride in view.directions.rides]
    return html.render(
        "seat_news.html",
        view=view,
        version=seat.version(conversation.count),
        conversation=conversation,
        latest=latest,
        scene=scene_of(view),
        rides=[rides],
        declared=_declared(view),
        at_hand=at_hand.values(),
        controls=controls,
        roster=roster(view),
        invitation=invitation,
        url=url,
        qr_code=_qr_code,
        longest_name=MAX_NAME,
    )


def join_page(
    invitation: Invitation, browser: Contact, asked: Conversation | None, *, is_waiting: bool
) -> str:
    return html.acting_page(
        "join.html",
        invitation=invitation,
        reply=_reply(asked),
        digits=browser[-4:],
        is_waiting=is_waiting,
        longest_name=MAX_NAME,
    )


def no_seat_page(conversation: Conversation, *, is_waiting: bool) -> str:
    return html.acting_page("no_seat.html", reply=_reply(conversation), is_waiting=is_waiting)


def borrow_page() -> str:
    return html.acting_page("borrow.html", show_seconds=SHOW_SECONDS)


def organize_page(
    view: View | None, boards: Mapping[str, Board], invitations: Sequence[Invitation], url: str
) -> str:
    return html.acting_page(
        "organize.html", view=view, boards=boards, invitations=invitations, url=url
    )


def _reply(conversation: Conversation | None) -> Bubble | None:
    """The last thing said to a browser with no seat. What was said to its old seat stays shut."""
    last = conversation.entries[-1] if conversation and conversation.entries else None
    return last if last and last.message and not last.message.game else None


def _latest(entries: Sequence[Bubble], most: int) -> list[Bubble]:
    """What has come since the seat last spoke, to show beside the map."""
    return [*takewhile(lambda entry: entry.message, reversed(entries[-most:]))][::-1]


def _declared(view: View) -> Sequence[Mode]:
    """For a hunter to trace."""
    declarations = (clue for clue in reversed(view.clues) if isinstance(clue, Declaration))
    latest = None if view.secrets or view.result else next(declarations, None)
    return latest.modes if latest else ()


@lru_cache(maxsize=8)
def _stops(board: Board) -> list[dict[str, object]]:
    return [
        {
            "id": stop.id,
            "name": stop.name,
            "aliases": stop.aliases,
            "lat": stop.lat,
            "lon": stop.lon,
            "moves": {mode: sorted(board.moves(stop.id, mode)) for mode in board.modes},
        }
        for stop in board.stops
    ]


@lru_cache(maxsize=32)
def _qr_code(url: str) -> Markup:
    import segno  # only a lobby needs it

    return Markup(segno.make(url).svg_inline(light="#fff", omitsize=True, title="QR code"))
