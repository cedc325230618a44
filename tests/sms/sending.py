"""The delivery side with no game behind it, driven one step at a time."""

from functools import partial
from threading import Event
from unittest.mock import Mock

import pytest

from scotland_yard_sms.channels.sms import delivery
from scotland_yard_sms.channels.sms.api import TwilioApi
from scotland_yard_sms.channels.sms.leases import Leases
from scotland_yard_sms.channels.sms.outbox import Outbox
from scotland_yard_sms.channels.sms.receipts import Receipts
from scotland_yard_sms.channels.twilio import make_client
from scotland_yard_sms.games.messages import Address, Message, Urgency
from scotland_yard_sms.simulator.twilio.stand_in import StandIn

NUMBER, OTHER_NUMBER = "+14165550100", "+14165550199"
ANN, BOB = (Address(f"+1416555011{digit}", NUMBER) for digit in "12")


def phone(index, number=NUMBER):
    return Address(f"+1647555{index:04}", number)


def message(urgency, to, body, game="g", topic=""):
    return Message(to, body, urgency, game, topic)


safety, clue, notice, reply, chat, team = (partial(message, urgency) for urgency in Urgency)


def long(words):
    """Too long to share a text with its like."""
    return words.ljust(100, ".")


class GameSpy:
    """Takes the place of the games, and writes down what they are told."""

    def __init__(self):
        self.news = []
        self.notices = Mock()
        self._seen = set()

    def take(self, input):
        if input.id in self._seen:
            return
        self._seen.add(input.id)
        self.news += [(input.sender, command) for command in input.read(None)]


class Sending:
    def __init__(self, redis, twilio, referee=None, rate=0):
        self.redis = redis
        self.leases = Leases(redis)
        self.games = referee or GameSpy()
        self.receipts = Receipts(self.leases, self.games)
        self.connect = lambda: make_client(
            twilio.account.sid, twilio.account.auth_token, twilio.url
        )
        self.api = TwilioApi(self.connect, "https://game.example")
        self.delivery = delivery.Delivery(self.leases, self.api, self.receipts, Event(), rate)

    def queue(self, *messages, cut_off=()):
        with self.redis.pipeline() as transaction:
            transaction.multi()
            Outbox(self.redis).queue(transaction, messages, cut_off)
            transaction.execute()

    def claim(self, room=100, rate=0):
        return self.leases.claim(room, rate)[0]

    def accept(self, attempt):
        self.leases.mark_sent(attempt.id, f"SM{attempt.id}")
        self.leases.release(attempt)

    def in_order(self):
        """Every waiting text, as they would leave one at a time."""
        bodies = []
        while attempts := self.claim(room=1):
            bodies.append(attempts[0].body.rstrip("."))
            self.accept(attempts[0])
        return bodies

    def let_leases_lapse(self):
        for held in self.redis.zrange("post:leases", 0, -1):
            self.redis.zadd("post:leases", {held: 0})

    def deliver(self):
        """Everything, through the stand-in, skipping the rests between tries."""
        for _ in range(20):
            self.let_leases_lapse()
            if not (attempts := self.claim()):
                return
            for attempt in attempts:
                self.delivery.deliver(attempt)


@pytest.fixture
def twilio():
    with StandIn((NUMBER, OTHER_NUMBER)) as stand_in:
        yield stand_in


@pytest.fixture
def sending(redis, twilio, monkeypatch):
    monkeypatch.setattr(delivery, "DOUBT_SECONDS", 0.1)
    monkeypatch.setattr(delivery, "LOOK_EVERY", 0.02)
    return Sending(redis, twilio)
