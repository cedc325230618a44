"""The HTTP server.

Waitress reads whole requests and writes answers from one event loop, so a phone that stalls in a
tunnel holds a socket but never a thread.
"""

import logging
import resource
import signal
import socket
import sys
from threading import Thread
from typing import Any

import waitress
from flask import Flask
from waitress.task import ThreadedTaskDispatcher

from scotland_yard_sms.wiring import Services
from webhooks.app import LARGEST_REQUEST, create_app
from webhooks.long_polls import LongPolls
from webhooks.play import NEWS_PATH

WEBHOOK_PATHS = ("/sms", "/status/", "/voice")
WEBHOOK_THREADS = 4  # more only fight over the interpreter
PAGE_THREADS = 3
MOST_CONNECTIONS = 2000
IDLE_SECONDS = 100  # Heroku's router reuses a connection for 90, and would lose a POST on it

log = logging.getLogger(__name__)


class Lanes:
    """Twilio and browsers have threads of their own, so that no page delays a clue."""

    def __init__(self, services: Services | None) -> None:
        self.webhooks, self.pages = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self.webhooks.set_thread_count(WEBHOOK_THREADS)
        self.pages.set_thread_count(PAGE_THREADS)
        self.polls = LongPolls(services, self.pages.add_task) if services else None
        if self.polls:
            Thread(target=self.polls.watch, name="Long polls", daemon=True).start()

    def add_task(self, channel: Any) -> None:
        path = getattr(channel.requests[0], "path", "")  # unset if malformed
        if path.startswith(WEBHOOK_PATHS):
            self.webhooks.add_task(channel)
        elif not (path == NEWS_PATH and self.polls and self.polls.hold(channel)):
            self.pages.add_task(channel)

    def shutdown(self) -> None:
        self.webhooks.shutdown()
        self.pages.shutdown()


def run(services: Services, listener: socket.socket) -> None:
    log.info("Listening on port %d", listener.getsockname()[1])
    services.inbox.open()
    serve(create_app(services), listener, services)


def serve(app: Flask, listener: socket.socket, services: Services | None = None) -> None:
    """Until SIGTERM or Ctrl-C. Requests that have begun are finished first."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every short wait
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    waitress.serve(
        app,
        sockets=[listener],
        _dispatcher=Lanes(services),
        _quiet=True,
        ident="",
        asyncore_use_poll=True,
        connection_limit=_connection_limit(),
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=IDLE_SECONDS // 4,
        max_request_header_size=LARGEST_REQUEST,
        max_request_body_size=LARGEST_REQUEST,
    )


def _connection_limit() -> int:
    """Asks for enough file descriptors, since macOS starts with 256, and uses half of them."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_CONNECTIONS
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return wanted // 2
