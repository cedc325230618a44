from contextlib import ExitStack
from threading import Thread

import pytest
from werkzeug.serving import make_server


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
