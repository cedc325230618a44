"""The pages that act: a seat's own, and the three kinds of link that lead to one.

A cookie holds the seat. Opening a link changes nothing, so a chat app's preview is harmless.
"""

import re
import secrets

from flask import Blueprint, Response, abort, g, redirect, request
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as AnyResponse

from scotland_yard_sms.channels.web import assets, html, push, seat_pages, words
from scotland_yard_sms.channels.web.conversations import SHOW_SECONDS
from scotland_yard_sms.channels.web.seat_pages import SEAT_PATH, PageState
from scotland_yard_sms.channels.web.seats import contact_of
from scotland_yard_sms.channels.web.taps import field, sent_by
from scotland_yard_sms.language.reading.exact.joining import read_name
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.limits import DAY
from scotland_yard_sms.rules.state import Phase
from scotland_yard_sms.wiring import Services
from webhooks.guards import is_from_our_page
from webhooks.pages import HEADERS, with_headers

COOKIE = "scotland_yard"
COOKIE_SECONDS = 365 * DAY
NEWS_PATH = "/play/news"
GAMES_LISTED = 20
ACTING_HEADERS = HEADERS | {
    "Content-Security-Policy": f"{html.ACTING_POLICY}; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # with none at all, a form's Origin is "null"
    "X-Frame-Options": "DENY",
}


def blueprint(services: Services) -> Blueprint:
    routes, public_url = Blueprint("play", __name__), services.settings.public_url

    @routes.before_request
    def identify() -> None:
        if request.method == "POST" and not is_from_our_page(request, public_url):
            abort(403, "This can be done only from the game's own page.")
        g.given = cookie_in(request.headers.get("Cookie"))
        g.cookie = g.given or secrets.token_urlsafe(24)
        g.browser = contact_of(g.cookie)

    @routes.after_request
    def protect(response: Response) -> Response:
        if response.status_code != 304:  # an idle page gets nothing else, so it is kept small
            with_headers(response, ACTING_HEADERS)
        # Each link renews the cookie, so that it never runs out during a game.
        if "cookie" in g and (request.view_args or not g.given):
            secure = public_url == f"https://{request.host}"
            response.set_cookie(
                COOKIE, g.cookie, COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    @routes.errorhandler(400)
    @routes.errorhandler(403)
    @routes.errorhandler(413)
    @routes.errorhandler(429)
    def refuse(error: HTTPException) -> Response:
        page = html.render("trouble.html", title="That was not taken", why=error.description)
        return Response(page, error.code, error.get_headers())

    _add_seat(routes, services)
    _add_push(routes, services)
    _add_invitation(routes, services)
    _add_other_links(routes, services)
    return routes


def cookie_in(header: str | None) -> str | None:
    """Our cookie's value in a Cookie header. One that we could not have set counts as none."""
    found = re.search(rf"(?:^|;)\s*{COOKIE}=([\w-]{{1,64}})\s*(?:;|$)", header or "", re.ASCII)
    return found[1] if found else None


def _add_seat(routes: Blueprint, services: Services) -> None:
    seats, conversations = services.seats, services.conversations

    def state_now() -> PageState:
        seat = seats.held_by(g.browser)
        seats.note_visit(g.browser, seat)
        conversation = conversations.of(seat.contact)
        return PageState(
            seat, conversation, services.queries.invitation, services.settings.public_url
        )

    @routes.get("/")
    @routes.get(SEAT_PATH)
    def page() -> str:
        state = state_now()
        if not state.seat.view:
            return seat_pages.seat_page(state, is_waiting=services.taps.has_waiting(g.browser))
        conversations.note_shown(state.seat.contact, state.conversation.count)
        return seat_pages.seat_page(state)

    @routes.get(NEWS_PATH)
    def news() -> Response:
        return seat_pages.news_response(state_now(), request.headers.get("If-None-Match", ""))

    @routes.get("/play/map.svg")
    def map() -> Response:
        return seat_pages.map_response(seats.held_by(g.browser).view or abort(404))

    @routes.post(SEAT_PATH)
    def tap() -> AnyResponse:
        seat, sent = seats.held_by(g.browser), sent_by(request.form)
        # A page that was left open must not act in the next game.
        if sent and seat.view and request.form.get("game", seat.view.game) == seat.view.game:
            services.taps.send(seat.contact, seat.view, _token(), sent)
        return Response(status=204) if "quiet" in request.form else redirect(SEAT_PATH, 303)

    @routes.post("/play/shown")
    def shown() -> Response:
        seat = seats.held_by(g.browser)
        if seat.view and request.form.get("game") == seat.view.game:
            conversations.note_shown(seat.contact, request.form.get("count", 0, type=int))
        return Response(status=204)


def _add_push(routes: Blueprint, services: Services) -> None:
    @routes.get("/play/app.json")
    def manifest() -> dict[str, object]:
        """The Home Screen's app. It starts at the invitation, since an iPhone's has new cookies."""
        view = services.seats.held_by(g.browser).view
        invitation = services.queries.invitation(view.game) if view else None
        start = invitation.path if invitation else SEAT_PATH
        icons = [
            {"src": assets.url(f"icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png"}
            for side in (192, 512)
        ]
        colours = {"theme_color": "#141b29", "background_color": "#141b29"}
        where = {"id": SEAT_PATH, "scope": "/", "start_url": start}
        return {
            "name": "Scotland Yard",
            "display": "standalone",
            "icons": icons,
            **colours,
            **where,
        }

    @routes.get("/play/push")
    def push_key() -> Response:
        return Response(push.public_key(services.redis) or b"", mimetype="text/plain")

    @routes.post("/play/push")
    def subscribe() -> Response:
        if not (subscription := push.read_subscription(request.form.get("subscription", ""))):
            abort(400, "That is no subscription to a known push service.")
        if not services.queries.view(g.browser):
            abort(403, "Only a browser with a seat of its own is sent alerts.")
        if push.has_ended(services.redis, subscription):
            abort(410, "That subscription has ended. Make another.")
        services.conversations.subscribe(g.browser, subscription)
        return Response(status=204)


def _add_invitation(routes: Blueprint, services: Services) -> None:
    @routes.route("/j/<game>/<key>", methods=["GET", "POST"])
    def join(game: str, key: str) -> AnyResponse | str:
        invitation = services.queries.invitation_at(game, request.path) or abort(404)
        seat = services.seats.held_by(g.browser)
        is_in = seat.view is not None and seat.view.game == invitation.game
        is_live = invitation.phase is not Phase.OVER
        if request.method == "POST" and is_live:
            if not is_in:
                services.seats.give_back(g.browser)
            sender = seat.contact if is_in else g.browser
            services.taps.enter(sender, _token(), _entrance(invitation.code))
            return redirect(SEAT_PATH if is_in else f"{invitation.path}?asked", 303)
        if is_in and is_live and seat.view and seat.view.me.playing:
            return redirect(SEAT_PATH, 303)
        asked = services.conversations.of(g.browser) if "asked" in request.args else None
        is_waiting = services.queries.is_asking_in(invitation.game, g.browser) or (
            services.taps.has_waiting(g.browser)
        )
        return html.render(
            "join.html",
            invitation=invitation,
            url=services.settings.public_url,
            length=words.length(invitation.board, invitation.options),
            has_seat=is_in,
            reply=asked and asked.to_a_stranger,
            is_waiting=bool(asked and is_waiting),
            digits=g.browser[-4:],
        )


def _add_other_links(routes: Blueprint, services: Services) -> None:
    seats, queries = services.seats, services.queries

    @routes.route("/w/<game>/<key>", methods=["GET", "POST"])
    def borrow(game: str, key: str) -> AnyResponse | str:
        if request.method == "POST":
            return redirect(SEAT_PATH, 303) if seats.borrow(game, key, g.browser) else abort(404)
        if not seats.on_offer(game, key, g.browser):
            abort(404)
        return html.render("borrow.html", seconds=SHOW_SECONDS)

    @routes.route("/o/<key>", methods=["GET", "POST"])
    def organize(key: str) -> AnyResponse | str:
        if not seats.is_organizer_key(key):
            abort(404)
        if request.method == "POST":
            game = _field("game")
            entrance = queries.organizer_rejoin(game) if game else cmd.NewGame(_field("board"))
            seats.give_back(g.browser)
            services.taps.enter(g.browser, _token(), entrance or abort(404))
            return redirect(SEAT_PATH, 303)
        return html.render(
            "organize.html",
            token=secrets.token_hex(8),
            view=seats.held_by(g.browser).view,
            boards=services.boards,
            invitations=queries.invitations(GAMES_LISTED),
            url=services.settings.public_url,
            path=request.path,
        )


def _entrance(code: str) -> cmd.Entrance:
    typed, pin = _field("name"), _field("pin")
    name = read_name(typed) or typed
    return cmd.Rejoin(code, name, pin or None) if "pin" in request.form else cmd.Join(code, name)


def _field(name: str) -> str:
    return field(request.form, name)


def _token() -> str:
    return _field("token") or secrets.token_hex()
