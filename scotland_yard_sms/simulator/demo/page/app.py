"""The demo's own little web server. It changes the game only by texts and calls."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from logging import WARNING, getLogger
from threading import Thread

from flask import Flask, abort, render_template, request
from werkzeug import Response
from werkzeug.serving import make_server

from scotland_yard_sms.drawing.svg import map_svg
from scotland_yard_sms.rules.limits import MAX_TEXT
from scotland_yard_sms.rules.state import usual_options
from scotland_yard_sms.simulator.cast import CAST, ORGANIZER, TITLES
from scotland_yard_sms.simulator.demo.page.controls import controls
from scotland_yard_sms.simulator.demo.page.phones import display_of
from scotland_yard_sms.simulator.demo.page.room import Room
from scotland_yard_sms.simulator.demo.page.seat_page import seat_page

LARGEST_REQUEST = 32_000


def create_app(room: Room) -> Flask:
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=LARGEST_REQUEST)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.register_blueprint(controls(room))
    app.register_blueprint(seat_page(room))
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; frame-src 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    )

    @app.before_request
    def refuse_other_sites() -> None:
        if request.method == "POST" and request.origin not in (None, request.host_url.rstrip("/")):
            abort(403)

    @app.after_request
    def add_policy(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.get("/")
    def page() -> str:
        with room.lock:
            if not room.party:
                return render_template(
                    "welcome.html",
                    board=room.board,
                    options=usual_options(room.board),
                    cast=CAST,
                    titles=TITLES,
                    organizer=ORGANIZER,
                )
            peek, page_of = "peek" in request.args, request.args.get("page")
            scene = display_of(room, room.party, peek=peek, page_of=page_of)
            return render_template(
                "game.html", board=room.board, scene=scene, peek=peek, longest=MAX_TEXT
            )

    @app.get("/map.svg")
    def plain_map() -> Response:
        return Response(map_svg(room.board), mimetype="image/svg+xml")

    return app


@contextmanager
def serving(room: Room, listener: socket.socket) -> Iterator[str]:
    """Serve the page for as long as the block lasts, and give its URL."""
    getLogger("werkzeug").setLevel(WARNING)  # or it prints a line for every poll
    host, port = listener.getsockname()
    server = make_server(host, port, create_app(room), threaded=True, fd=listener.fileno())
    Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    try:
        yield f"http://{host}:{port}/"
    finally:
        server.shutdown()
        server.server_close()
