"""A seat's page, made from its view and its conversation alone."""

from collections.abc import Callable
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from hashlib import sha256

from flask import Response
from markupsafe import Markup
from msgspec import Struct, json

from scotland_yard_sms.channels.web import assets, html
from scotland_yard_sms.channels.web.conversations import Conversation
from scotland_yard_sms.channels.web.page import controls, organizing, scene, stop_sheet
from scotland_yard_sms.channels.web.page.dock import dock_of, read_only_dock
from scotland_yard_sms.channels.web.page.flight import flight_of
from scotland_yard_sms.channels.web.page.headline import headline_of
from scotland_yard_sms.channels.web.seats import Holder
from scotland_yard_sms.drawing.page.style import colours
from scotland_yard_sms.games.messages import is_browser
from scotland_yard_sms.games.queries import Invitation
from scotland_yard_sms.language.wording.directions import steps
from scotland_yard_sms.language.wording.prompts import outlook
from scotland_yard_sms.language.wording.terms import replay_path
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View

SEAT_PATH = "/play"


class Kind(StrEnum):
    """What a seat's page is being used for."""

    SEAT = auto()
    DEMO = auto()  # with no invitation or alerts
    PRACTICE = auto()  # with no organizer's tools or PIN either
    SCREEN = auto()  # from MAP. It only reads, and has no conversation


class Banner(Struct, frozen=True):
    """A thin bar across the top of the page."""

    words: str
    links: tuple[tuple[str, str], ...] = ()  # each one's label and address
    is_urgent: bool = False
    buttons: tuple[tuple[str, str], ...] = ()  # each one's label, and the `command` that it posts


class PageState(Struct, frozen=True, dict=True):
    """All that a seat's page is made from."""

    seat: Holder
    conversation: Conversation
    invitation_to: Callable[[str], Invitation | None]  # it reads Redis, so only a render calls it
    url: str  # the server's
    path: str = SEAT_PATH  # the page's own, under which it posts and asks for news
    kind: Kind = Kind.SEAT
    banner: Banner | None = None
    tip: str = ""  # it is shown until it is dismissed, and each tip only once

    @property
    def view(self) -> View:
        assert self.seat.view
        return self.seat.view

    @cached_property
    def version(self) -> str:
        """A hash that changes whenever the page does.

        A screen's is made from its own HTML, since a PIN could be guessed from a hash of the view.
        """
        if self.kind is Kind.SCREEN:
            return _digest(_render("seat_news.html", self, version=""))
        version = self.seat.version(self.conversation.count)
        return _digest([version, self.banner, self.tip]) if self.banner or self.tip else version


def screen_of(view: View, path: str, *, has_rematch: bool) -> PageState:
    """The state of the read-only page that MAP links to."""
    banner = Banner("A rematch is on. It has a new map link.") if has_rematch else None
    return PageState(
        Holder("", view), Conversation([], 0), lambda _: None, "", path, Kind.SCREEN, banner
    )


def seat_page(state: PageState, *, is_waiting: bool = False) -> str:
    """The whole page. A browser with no seat may be waiting for its request to be judged."""
    if not state.seat.view:
        reply = state.conversation.to_a_stranger
        return html.render("no_seat.html", reply=reply, is_waiting=is_waiting)
    return _render("seat.html", state, state.version)


def news_response(state: PageState, had: str) -> Response:
    """The parts of the page that can change, or a 304 if the browser `had` this version.

    Either answer has the game's time, since no browser's clock is believed. A 205 says that the
    seat has gone.
    """
    if not state.seat.view:
        return Response(status=205)
    headers = {"X-Now": f"{state.view.now:.0f}"}
    if state.version in had:
        return Response(status=304, headers=headers)
    headers["ETag"] = f'"{state.version}"'
    return Response(_render("seat_news.html", state, state.version), headers=headers)


def map_response(view: View) -> Response:
    """The map as SVG. Browsers may keep it, since its address changes whenever it does."""
    drawn = html.map_of(view.board, view.options.hq)
    headers = {"Cache-Control": f"private, {assets.FOREVER}"}
    return Response(drawn.svg, headers=headers, mimetype="image/svg+xml")


def _render(template: str, state: PageState, version: str) -> str:
    view, acts = state.view, state.kind is not Kind.SCREEN
    replay = replay_path(view)
    if replay and state.kind is Kind.PRACTICE:
        replay = f"{state.path}/replay"
    return html.render(
        template,
        state=state,
        view=view,
        board=view.board,
        path=state.path,
        version=version,
        acts=acts,
        organizes=view.organizing and state.kind in (Kind.SEAT, Kind.DEMO),
        has_alerts=state.kind is Kind.SEAT and is_browser(state.seat.contact),
        invitation=state.invitation_to(view.game) if state.kind is Kind.SEAT else None,
        map_url=f"{state.path}/map.svg?{html.map_of(view.board, view.options.hq).version}",
        headline=headline_of(view),
        dock=dock_of(view, replay) if acts else read_only_dock(view, replay),
        scene=scene.scene_of(view),
        flight=flight_of(view),
        turns=scene.turns_since_seen(view),
        minutes=scene.journey_minutes(view),
        controls=controls,
        organizing=organizing,
        stop_sheet=stop_sheet,
        steps=steps,
        outlook=outlook,
        colours=colours,
        qr_code=_qr_code,
        assets_version=assets.VERSION,
        cmd=cmd,
        Task=Task,
    )


def _digest(value: object) -> str:
    return sha256(json.encode(value)).hexdigest()[:20]


@lru_cache(maxsize=32)
def _qr_code(url: str) -> Markup:
    import segno  # only an invitation needs it

    return Markup(segno.make(url).svg_inline(light="#fff", omitsize=True, title="QR code"))
