"""The HTTP server, around an application that can be made to stall."""

import resource
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
import requests

from webhooks.app import LARGEST_REQUEST
from webhooks.server import MOST_CONNECTIONS, THREADS

MANY = 5 * sum(THREADS.values())
APPLICATION = """
import socket, time
from flask import Flask
from webhooks.server import serve

app = Flask("stalling")
app.add_url_rule("/sms", "sms", lambda: "heard", methods=["POST"])
app.add_url_rule("/play", "play", lambda: "tapped", methods=["POST"])
app.add_url_rule("/k/kit.pdf", "kit", lambda: time.sleep(60))
app.add_url_rule("/slow", "slow", lambda: time.sleep(60))
app.add_url_rule("/late", "late", lambda: print(flush=True) or time.sleep(0.3) or "done")
app.add_url_rule("/big", "big", lambda: "x" * 400_000)
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
serve(app, listener)
"""


@pytest.fixture
def server():
    with subprocess.Popen([sys.executable, "-c", APPLICATION], stdout=subprocess.PIPE) as server:
        server.address = ("127.0.0.1", int(server.stdout.readline()))
        yield server
        server.kill()


def test_neither_stalled_clients_nor_slow_pages_hold_up_a_webhook(server):
    stalls = [
        b"",
        b"POST /sms HTTP/1.1\r\nHost: ga",
        b"POST /sms HTTP/1.0\r\nContent-Length: 100\r\n\r\nBody=",
        b"GET /big HTTP/1.0\r\n\r\n",
        b"GET /slow HTTP/1.0\r\n\r\n",
    ]
    with ExitStack() as clients:
        for opening in stalls:
            for _ in range(MANY // 2):
                clients.enter_context(socket.create_connection(server.address)).sendall(opening)
        answer = requests.post("http://{}:{}/sms".format(*server.address), timeout=10)
    assert answer.text == "heard"


@pytest.mark.parametrize(
    ("opening", "count"), [(b"", MOST_CONNECTIONS + 5), (b"GET /k/kit.pdf HTTP/1.0\r\n\r\n", MANY)]
)
def test_neither_idle_connections_nor_the_kit_hold_up_a_tap(server, opening, count):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * MOST_CONNECTIONS), hard))
    with ExitStack() as clients:
        for _ in range(count):
            clients.enter_context(socket.create_connection(server.address)).sendall(opening)
        answer = requests.post("http://{}:{}/play".format(*server.address), timeout=10)
    assert answer.text == "tapped"


def test_an_oversized_or_malformed_request_is_refused_without_waiting(server):
    for request, status in [
        (b"POST /sms HTTP/1.0\r\nContent-Length: %d\r\n\r\n" % (LARGEST_REQUEST + 1), b"413"),
        (b"GET / HTTP/1.0\r\nX: %s\r\n\r\n" % (b"x" * LARGEST_REQUEST), b"431"),
        (b"\x16\x03\x01 no HTTP at all\r\n\r\n", b"400"),
    ]:
        with socket.create_connection(server.address, timeout=10) as client:
            client.sendall(request)
            assert client.recv(100).split()[1] == status


def test_a_request_that_has_begun_is_answered_before_the_server_stops(server):
    with socket.create_connection(server.address, timeout=10) as client:
        client.sendall(b"GET /late HTTP/1.0\r\n\r\n")
        server.stdout.readline()
        server.terminate()
        assert client.makefile("rb").read().endswith(b"done")
    assert server.wait(10) == 0
