"""Web Push, against a stand-in on loopback that decrypts as a browser would."""

import json
import os
from base64 import urlsafe_b64encode
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from flask import Flask, request
from requests import Session
from requests.adapters import HTTPAdapter

from scotland_yard_sms.channels.web.push import Pusher
from tests.game import NOON, Game

http_ece = pytest.importorskip("http_ece")
ec = pytest.importorskip("cryptography.hazmat.primitives.asymmetric.ec")
serialization = pytest.importorskip("cryptography.hazmat.primitives.serialization")

ENDPOINT = "https://fcm.googleapis.com/wp/zed"


class ToLoopback(HTTPAdapter):
    def __init__(self, origin):
        super().__init__()
        self._origin = origin

    def send(self, request, **options):
        request.url = self._origin + urlsplit(request.url).path
        return super().send(request, **options | {"proxies": {}})


class PushService:
    def __init__(self):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.app, self.status, self.pushes = Flask("push"), 201, []
        self.app.add_url_rule("/wp/zed", view_func=self._take, methods=["POST"])

    def subscription(self, endpoint=ENDPOINT):
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": point, "auth": self._auth}
        keys = {name: urlsafe_b64encode(key).decode().rstrip("=") for name, key in keys.items()}
        return json.dumps({"endpoint": endpoint, "expirationTime": None, "keys": keys})

    def _take(self):
        words = http_ece.decrypt(request.data, private_key=self._key, auth_secret=self._auth)
        self.pushes.append(words.decode())
        self.headers = dict(request.headers)
        return "", self.status, {"Location": "/wp/zed"}


@pytest.fixture
def day(redis, serve):
    """Zed dispatches for Dee, from a browser with alerts on."""
    game, service, session = Game(redis, now=NOON).gather(), PushService(), Session()
    zed = game.guest("Zed")
    game.begin("PAIR Dee Zed").text("Sam", "AT 1")
    zed.post("/play/push", subscription=service.subscription())
    zed.get()
    adapter = ToLoopback(serve(service))
    for scheme in ("http://", "https://"):
        session.mount(scheme, adapter)
    pusher = Pusher(redis, game.services.conversations, game.url, session)
    pusher.make_keys()

    def pushed():
        game.now += 2
        for key in redis.keys("web:pushing:*"):  # leases run out by Redis's clock
            redis.delete(key)
        with game.clock():
            while browsers := list(pusher.lease()):
                pusher.push_next(*browsers)
        taken, service.pushes = service.pushes, []
        return taken

    return SimpleNamespace(game=game, zed=zed, service=service, pushed=pushed)


def test_a_closed_page_is_pushed_what_a_phone_is_texted(day):
    texts = day.game.text("Sam", "DECLARE subway streetcar bus")
    assert day.pushed() == [body for name, body in texts if name == "Ben"]
    assert day.service.headers["Ttl"] == "3600"
    assert day.zed.get("/play/push").text in day.service.headers["Authorization"]
    day.game.text("Dee", "which way now", "TAG", "SOS")
    pushed = " ".join(day.pushed())
    assert all(words in pushed for words in ("which way now", "tagged", "SOS from Dee"))


def test_no_secret_move_team_chat_or_line_already_shown_is_pushed(day):
    day.game.text("Sam", "DECLARE subway streetcar bus")
    day.zed.get()
    day.game.text("Sam", "AT 3", "UNDO", "BLACK 12", "they are slow today")
    day.game.text("Kim", "TEAM any sign of him")
    assert day.pushed() == []


@pytest.mark.parametrize(("status", "again"), [(503, 1), (429, 1), (307, 1), (410, 0)])
def test_a_push_is_tried_again_unless_the_subscription_has_ended(day, status, again):
    day.service.status = status
    day.game.text("Dee", "which way now")
    assert len(day.pushed()) == 1
    day.service.status = 201
    assert day.pushed() == ["Dee says: which way now"] * again


def test_a_browser_that_loses_its_seat_is_pushed_no_more(day):
    day.game.text("Dee", "which way now")
    day.game.guest("Zed", pin=day.game.view("Zed").pin)
    assert day.pushed() == []


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://127.0.0.1:1/",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com.other.example/x",
        "https://fcm.googleapis.com@other.example/x",
        "https://other.example/.push.apple.com/x",
    ],
)
def test_only_a_known_push_service_is_accepted(day, endpoint):
    response = day.zed.post("/play/push", subscription=day.service.subscription(endpoint))
    assert response.status_code == 400
