"""Phones around a clerk and a real Redis, with a post office that hands the letters back."""

from random import Random
from uuid import uuid4

from scotland_yard_sms.clerk import Clerk, House
from scotland_yard_sms.post import Text
from scotland_yard_sms.rules.state import Address
from tests.post import Pigeonholes
from tests.town import TOWN

NUMBER = "+14165550100"
URL = "https://game.example"
ORGANIZERS = ("Olga", "Omar")


class Party:
    """Each name has a phone of its own."""

    def __init__(self, redis, board=TOWN, numbers=(NUMBER,)):
        self.redis = redis
        self.phones, self.post, self.sent = {}, Pigeonholes(redis), []
        house = House(board, frozenset(map(self.phone, ORGANIZERS)), numbers, URL)
        self.clerk = Clerk(redis, self.post, house, Random(1))

    def phone(self, name):
        return self.phones.setdefault(name, f"+1416555{1001 + len(self.phones)}")

    def view(self, name):
        return self.clerk.view(self.phone(name))

    def text(self, name, body, *, sid=None, number=NUMBER):
        sender = Address(self.phone(name), number)
        self.clerk.receive(Text(sid or f"SM{uuid4().hex}", sender, body))
        return self.collect()

    def collect(self):
        """Every letter since the last look, as (name, body)."""
        owners = {phone: name for name, phone in self.phones.items()}
        letters = self.post.take()
        self.sent += letters
        return [(owners[letter.to.phone], letter.body) for letter in letters]

    def gather(self, *names, organizer="Olga"):
        self.text(organizer, "NEW GAME")
        for name in names:
            self.text(name, f"JOIN {self.view(organizer).code} {name}")

    def begin(self):
        """Sam is Mr. X with Priya; Dee has Ana, and Marco has Ben."""
        self.gather("Sam", "Priya", "Dee", "Ana", "Marco", "Ben")
        for order in ("MRX Sam", "PAIR Sam Priya", "PAIR Dee Ana", "PAIR Marco Ben", "BEGIN"):
            self.text("Olga", order)

    def start_chase(self):
        self.begin()
        self.text("Sam", "AT 1")
        self.text("Sam", "DECLARE subway streetcar bus")
