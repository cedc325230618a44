"""Practice games: the page that starts one, and each one's own. They are among the pages that act.

A real game is only ever read here: for its board and rules, and for news to pass on.
"""

import secrets
import time

from flask import Blueprint, Response, abort, g, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.channels.web import html, seat_pages
from scotland_yard_sms.channels.web.seat_pages import SEAT_PATH, Kind, PageState
from scotland_yard_sms.channels.web.seats import Holder
from scotland_yard_sms.channels.web.taps import field, sent_by
from scotland_yard_sms.practice.banner import WAIT, banner_of
from scotland_yard_sms.practice.game import TURNS, Snapshot, Start, Tap
from scotland_yard_sms.practice.store import NoRoom, Practices
from scotland_yard_sms.rules.state import Options, Role, usual_options
from scotland_yard_sms.wiring import Services
from webhooks import pages

ROLES = {"mrx": Role.MR_X, "detective": Role.DETECTIVE, "dispatcher": Role.DISPATCHER}
NEWS_SECONDS = 3  # between a page's requests, which only news of the real game can answer


def blueprint(services: Services) -> Blueprint:
    routes = Blueprint("practice", __name__)
    practices = Practices(services.redis, services.store.board, services.settings.public_url)

    @routes.errorhandler(NoRoom)
    def refuse(no_room: NoRoom) -> Response:
        page = html.render("trouble.html", title="No practice just now", why=str(no_room))
        return Response(page, 429, {"Retry-After": "60"})

    _add_ways_in(routes, services, practices)
    _add_pages(routes, services, practices)
    _add_taps(routes, practices)
    return routes


def _add_ways_in(routes: Blueprint, services: Services, practices: Practices) -> None:
    def offer(board: Board, options: Options) -> AnyResponse | str:
        back = request.path.removesuffix("/practice")
        if request.method != "POST":
            return html.render("practice.html", board=board, turns=TURNS, back=back)
        role = ROLES.get(field(request.form, "role"))
        if not role:
            abort(400, "Choose Mr. X, detective or dispatcher.")
        start = Start(secrets.token_hex(12), role, board.version, options, time.time(), back)
        practices.begin(g.browser, start)
        return redirect(start.path, 303)

    @routes.route("/j/<game>/<key>/practice", methods=["GET", "POST"])
    def from_invitation(game: str, key: str) -> AnyResponse | str:
        invitation = services.queries.invitation_at(game, f"/j/{game}/{key}") or abort(404)
        return offer(invitation.board, invitation.options)

    @routes.route(f"{SEAT_PATH}/practice", methods=["GET", "POST"])
    def from_seat() -> AnyResponse | str:
        view = services.seats.held_by(g.browser).view or abort(404)
        return offer(view.board, view.options)

    @routes.route("/o/<key>/practice", methods=["GET", "POST"])
    def from_organizers_link(key: str) -> AnyResponse | str:
        if not services.seats.is_organizer_key(key):
            abort(404)
        if view := services.seats.held_by(g.browser).view:
            return offer(view.board, view.options)
        board = next(iter(services.boards.values()))
        return offer(board, usual_options(board))


def _add_pages(routes: Blueprint, services: Services, practices: Practices) -> None:
    def state_of(snapshot: Snapshot) -> PageState:
        real_seat = services.seats.held_by(g.browser)
        return PageState(
            Holder("", snapshot.view),
            snapshot.conversation,
            lambda _: None,
            services.settings.public_url,
            snapshot.start.path,
            Kind.PRACTICE,
            banner_of(snapshot, services.conversations.of(real_seat.contact)),
            snapshot.tip,
        )

    @routes.get("/practice/<id>")
    def page(id: str) -> Response:
        if not (snapshot := practices.snapshot(g.browser, id)):
            return Response(html.render("practice_gone.html"), 404)
        return Response(seat_pages.seat_page(state_of(snapshot)))

    @routes.get("/practice/<id>/news")
    def news(id: str) -> Response:
        if not (snapshot := practices.snapshot(g.browser, id)):
            return Response(status=205)
        had = request.headers.get("If-None-Match", "")
        response = seat_pages.news_response(state_of(snapshot), had)
        response.headers["Retry-After"] = str(NEWS_SECONDS)
        return response

    @routes.get("/practice/<id>/map.svg")
    def map(id: str) -> Response:
        return seat_pages.map_response((practices.snapshot(g.browser, id) or abort(404)).view)

    @routes.get("/practice/<id>/replay")
    def replay(id: str) -> Response:
        played = (practices.snapshot(g.browser, id) or abort(404)).replay or abort(404)
        return pages.replay_response(played, back=f"/practice/{id}")


def _add_taps(routes: Blueprint, practices: Practices) -> None:
    @routes.post("/practice/<id>")
    def tap(id: str) -> AnyResponse:
        token = field(request.form, "token") or secrets.token_hex(8)
        if field(request.form, "command") == WAIT:
            practices.tap(g.browser, id, Tap(token))
        elif sent := sent_by(request.form):
            words, chosen = (sent, ()) if isinstance(sent, str) else ("", sent)
            practices.tap(g.browser, id, Tap(token, words, chosen))
        return Response(status=204) if "quiet" in request.form else redirect(request.path, 303)
