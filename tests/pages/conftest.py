import socket
from contextlib import ExitStack
from functools import cache
from threading import Thread
from urllib.parse import urljoin

import pytest
from werkzeug.serving import make_server

from tests.browser import LAPTOP, browser, no_errors_in, page
from tests.pages.tapping import skip_settling

__all__ = ["browser", "page"]


@pytest.fixture
def serve():
    """Serves a game's pages on loopback, and gives their origin."""
    with ExitStack() as exits:

        def start(chase):
            server = make_server("127.0.0.1", 0, chase.app, threaded=True)
            Thread(target=server.serve_forever, args=[0.02]).start()
            exits.callback(server.shutdown)
            return f"http://127.0.0.1:{server.port}"

        yield start


@pytest.fixture
def shared_page(browser, serve):
    """A page of laptop size that tests use in turn, at half the cost of a new `page`.

    It is only for tests that tap and look. A route, a clock or a permission would outlast the test.
    """
    page, devtools = _shared_page(browser)
    page.set_viewport_size(LAPTOP)
    with no_errors_in(page.context):
        yield page
        origin = urljoin(page.url, "/")
        page.goto("about:blank")  # before its server stops, which is why this needs `serve`
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})


@cache
def _shared_page(browser):
    page = browser.new_context(reduced_motion="reduce").new_page()
    skip_settling(page)
    return page, page.context.new_cdp_session(page)


@pytest.fixture
def dead_connection():
    """A route's handler that sends a request where it is neither answered nor refused."""
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        yield lambda route: route.continue_(url=f"http://127.0.0.1:{deaf.getsockname()[1]}/")
