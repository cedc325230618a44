"""The pages behind a game's links. They only read, so any site that has a key may frame them.

The key is all that guards a page, so every wrong, dead or early link gets the same 404, and the
headers keep it from caches, referrers and search engines. A screen holds no version or time of last
change, its ETag is a hash of its own bytes, and it polls at a fixed beat: no secret move shows.
"""

import gzip
from collections.abc import Mapping
from functools import lru_cache, partial

from flask import Blueprint, Response, abort, request

from scotland_yard_sms.channels.web import html, seat_pages
from scotland_yard_sms.channels.web.seat_pages import PageState
from scotland_yard_sms.games.queries import Poster
from scotland_yard_sms.language.wording.terms import map_path
from scotland_yard_sms.rules.seen.replay import Replay
from scotland_yard_sms.wiring import Services

WORTH_COMPRESSING = 1000  # bytes
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": html.CONTENT_POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}


def blueprint(services: Services) -> Blueprint:
    pages = Blueprint("pages", __name__)

    def screen_at(game: str, key: str) -> PageState:
        view = services.queries.view_by_link(game, key) or abort(404)
        has_rematch = services.queries.has_rematch(view)
        return seat_pages.screen_of(view, map_path(view), has_rematch=has_rematch)

    @pages.get("/m/<game>/<key>")
    def screen(game: str, key: str) -> str:
        return seat_pages.seat_page(screen_at(game, key))

    @pages.get("/m/<game>/<key>/news")
    def news(game: str, key: str) -> Response:
        had = request.headers.get("If-None-Match", "")
        return seat_pages.news_response(screen_at(game, key), had)

    @pages.get("/m/<game>/<key>/map.svg")
    def map(game: str, key: str) -> Response:
        return seat_pages.map_response(screen_at(game, key).view)

    @pages.get("/offline")
    def offline() -> str:
        """The page that the service worker shows in place of one that cannot be reached."""
        why = "Nothing is lost. Try again when you have a signal."
        return html.render("trouble.html", title="No signal", why=why)

    @pages.get("/k/<game>/<key>/kit.pdf")
    @pages.get("/k/<game>/<key>")
    @pages.get("/m/<game>/<key>/kit.pdf")
    def kit(game: str, key: str) -> Response:
        poster = services.queries.poster(game, key) or abort(404)
        return Response(_kit(poster), mimetype="application/pdf")

    @pages.get("/r/<game>/<key>")
    def replay(game: str, key: str) -> Response:
        return replay_response(services.queries.replay(game, key) or abort(404))

    pages.after_request(partial(with_headers, headers=HEADERS))
    return pages


def replay_response(played: Replay, back: str = "") -> Response:
    saved = "save" in request.args
    response = Response(html.replay_page(played, saved=saved, back="" if saved else back))
    if saved:
        response.headers.set("Content-Disposition", "attachment", filename="replay.html")
    return response


def dead_link(_: Exception) -> Response:
    return Response(html.render("dead_link.html"), 404, HEADERS)


def with_headers(response: Response, headers: Mapping[str, str]) -> Response:
    """Gives a response any of these headers that it lacks."""
    for name, value in headers.items():
        response.headers.setdefault(name, value)
    return response


def compressed(response: Response) -> Response:
    """Gzips a text response, if the browser accepts that and it is long enough to gain."""
    is_text = (response.mimetype or "").startswith(("text/", "image/svg"))
    if is_text and (response.content_length or 0) > WORTH_COMPRESSING:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.data = gzip.compress(response.data, compresslevel=6, mtime=0)
            response.content_encoding = "gzip"
    return response


@lru_cache(maxsize=8)
def _kit(poster: Poster) -> bytes:
    # ReportLab is slow to load, and most web processes never need it.
    from scotland_yard_sms.kit.pdf import kit_pdf

    options, detectives = poster.options, poster.detectives
    return kit_pdf(
        poster.board,
        poster.number or None,
        code=poster.code,
        options=options,
        detectives=detectives,
        by_phone=bool(poster.number),
    )
