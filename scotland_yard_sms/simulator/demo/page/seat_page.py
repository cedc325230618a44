"""A seat's own page, beside the phones. It has a page's wording, and sends taps as texts.

The server's own page will not do: it may not be framed, and whatever it shows is not texted.
"""

from flask import Blueprint, redirect, request
from werkzeug import Response

from scotland_yard_sms.channels.web import assets, html, seat_pages
from scotland_yard_sms.channels.web.seat_pages import Kind, PageState
from scotland_yard_sms.channels.web.seats import Holder
from scotland_yard_sms.simulator.demo.page.controls import seat_in
from scotland_yard_sms.simulator.demo.page.room import Room

POLICY = {"Content-Security-Policy": f"{html.ACTING_POLICY}; frame-ancestors 'self'"}


def seat_page(room: Room) -> Blueprint:
    routes = Blueprint("seat", __name__)
    routes.register_blueprint(assets.blueprint())

    def state_of(name: str) -> PageState:
        with seat_in(room, name) as (_, player):
            seat = Holder(player.phone, room.stack.queries.view(player.phone))
            texts = room.stack.services.conversations.of(player.phone)
        return PageState(seat, texts, lambda _: None, room.stack.url, f"/{name}/play", Kind.DEMO)

    @routes.get("/<name>/play")
    def page(name: str) -> tuple[str, dict[str, str]]:
        return seat_pages.seat_page(state_of(name)), POLICY

    @routes.get("/<name>/play/news")
    def news(name: str) -> Response:
        return seat_pages.news_response(state_of(name), request.headers.get("If-None-Match", ""))

    @routes.get("/<name>/play/map.svg")
    def map(name: str) -> Response:
        return seat_pages.map_response(state_of(name).view)

    @routes.get("/r/<path:keys>")
    def replay(keys: str) -> Response:
        return redirect(f"{room.stack.url}/r/{keys}")

    return routes
