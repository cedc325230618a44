"""The HTTP server: Tornado in front, and the Flask application on a few threads behind it.

Tornado reads whole requests and writes answers from one event loop. So a phone that stalls in a
tunnel, or a page that waits for news, holds a socket but never a thread.
"""

import asyncio
import logging
import resource
import signal
import socket
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import unquote

from flask import Flask, Response
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.iostream import IOStream
from tornado.web import Application, HTTPError, RequestHandler, stream_request_body
from tornado.wsgi import WSGIContainer

from scotland_yard_sms.wiring import Services
from webhooks.app import LARGEST_REQUEST, create_app
from webhooks.entry_pace import EntryPace
from webhooks.links import tidied
from webhooks.long_polls import LongPolls
from webhooks.self_check import SelfCheck

# Each kind of request has threads of its own, so that no page delays a clue and no kit a tap.
# More would only fight over the interpreter.
THREADS = {"webhooks": 3, "pages": 2, "kit": 1, "practice": 1}
MOST_CONNECTIONS = 2000
IDLE_SECONDS = 100  # Heroku's router reuses a connection for 90, and would lose a POST on it

Wait = Callable[[HTTPServerRequest], Awaitable[None]]  # it holds a request until its turn comes

log = logging.getLogger(__name__)


def run(services: Services, listener: socket.socket) -> None:
    log.info("Listening on port %d", listener.getsockname()[1])
    app, polls = create_app(services), LongPolls(services)
    polls.start()
    SelfCheck(services).start()
    serve(app, listener, polls.wait, EntryPace().wait)


def serve(app: Flask, listener: socket.socket, *waits: Wait) -> None:
    """Serves until SIGTERM or Ctrl-C, and then finishes the requests that have reached Flask."""
    logging.getLogger("tornado.access").disabled = True
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it warns of every bad request
    asyncio.run(_serve(app, listener, waits))


async def _serve(app: Flask, listener: socket.socket, waits: tuple[Wait, ...]) -> None:
    lanes = {name: ThreadPoolExecutor(count, name) for name, count in THREADS.items()}
    given = {"app": app, "lanes": lanes, "waits": waits}
    server = Server(
        Application([(".*", Gateway, given)]),
        max_header_size=2 * LARGEST_REQUEST,
        max_body_size=LARGEST_REQUEST,
        idle_connection_timeout=IDLE_SECONDS,
        body_timeout=IDLE_SECONDS,
    )
    listener.setblocking(False)
    listener.listen(MOST_CONNECTIONS)
    server.add_socket(listener)
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    await stopping.wait()
    server.stop()
    for lane in lanes.values():
        await asyncio.to_thread(lane.shutdown)
    await server.close_all_connections()


class Server(HTTPServer):
    """An HTTP server that closes its oldest connection when full, so idle ones keep nobody out."""

    def initialize(self, *args: Any, **kwargs: Any) -> None:
        super().initialize(*args, **kwargs)
        self._most, self._streams = _connection_limit(), list[IOStream]()

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        self._streams = [*(each for each in self._streams if not each.closed()), stream]
        if len(self._streams) > self._most:
            self._streams[0].close()
        super().handle_stream(stream, address)


@stream_request_body  # so that a request can be refused for its size before it has all come
class Gateway(RequestHandler):
    """Hands one request to Flask, after any wait and on the threads for its kind."""

    def initialize(
        self, app: Flask, lanes: dict[str, ThreadPoolExecutor], waits: tuple[Wait, ...]
    ) -> None:
        self._app, self._lanes, self._waits = app, lanes, waits

    def prepare(self) -> None:
        headers = self.request.headers
        if len(str(headers)) > LARGEST_REQUEST:
            raise HTTPError(431)
        if (length := headers.get("Content-Length", "")).isdecimal() and (
            float(length) > LARGEST_REQUEST
        ):
            raise HTTPError(413)

    def data_received(self, chunk: bytes) -> None:
        self.request.body += chunk

    async def get(self) -> None:
        for wait in self._waits:
            await wait(self.request)
        environ = WSGIContainer(self._app).environ(self.request) | {"wsgi.input_terminated": True}
        response = await asyncio.get_running_loop().run_in_executor(
            self._lanes[_lane(tidied(unquote(self.request.path)))],
            Response.from_app,
            self._app,
            environ,
            True,
        )
        self.set_status(response.status_code)
        for name in ("Server", "Content-Type"):
            self.clear_header(name)
        for name, value in response.headers:
            self.add_header(name, value)
        self.finish(response.data or None)

    head = post = get

    def compute_etag(self) -> None:
        """Turns off Tornado's ETag, since the application makes its own."""


def _lane(path: str) -> str:
    """Which of the THREADS serve this path."""
    if path.startswith(("/sms", "/status/", "/voice")):
        return "webhooks"
    if path.startswith("/practice/"):
        return "practice"
    return "kit" if path.startswith("/k/") or path.endswith(".pdf") else "pages"


def _connection_limit() -> int:
    """The most connections to keep: half of the file descriptors, once it has asked for more.

    macOS starts a process with only 256.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_CONNECTIONS
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return wanted // 2
