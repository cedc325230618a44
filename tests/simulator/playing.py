"""The demo's bots, with no processes around the game, so that they can play many quickly."""

from collections import defaultdict

from scotland_yard_sms.simulator.cast import CAST, ORGANIZER
from scotland_yard_sms.simulator.demo.party import Party, is_over
from scotland_yard_sms.simulator.demo.phones import as_text
from scotland_yard_sms.simulator.twilio.account import Account, TwilioMessage
from tests.game import Game
from tests.settings import NUMBER

GUS, HANA, BEN, CLEO, *_ = CAST


class NoStack:
    """A `Game`, as the stack and the Twilio that the bots expect."""

    url = "https://game.example"

    def __init__(self, redis, board, turns=None):
        redis.flushall()
        phones = {each.phone: each.phone for each in CAST}
        self.game = Game(redis, board, phones=phones, organizers=[ORGANIZER.phone])
        self.services, self.queries = self.game.services, self.game.services.queries
        self.twilio, self.account, self.redis = self, Account({}), redis
        self.screens, self.said, self.turns = defaultdict(list), [], turns

    def check(self):
        """There is no process that could have ended."""

    def screen(self, phone):
        return self.screens[phone]

    def text(self, phone, body):
        message = TwilioMessage(phone, NUMBER, body, "inbound")
        self.screens[phone].append(message)
        self.said.append((phone, body))
        for to, reply in self.game.text(phone, body):
            self.screens[to].append(TwilioMessage(NUMBER, to, reply))
        if self.turns and body.upper() == "NEW GAME":
            self.text(phone, f"SET TURNS {self.turns}")
        return message


def party_on(redis, board, seed=1, people=(), turns=None):
    return Party(NoStack(redis, board, turns), seed, people=people)


def play_on(party, until=None):
    """Let the bots play until they must wait for a person, or the game is over."""
    for _ in range(1000):
        if (until and until(party.views())) or not party.step():
            return party.views()
    raise AssertionError("The bots are going round in circles.")


def say(party, player, text):
    party.text(player, text)
    return play_on(party)


def suggestion(party, player):
    """The text that a bot would send, which is empty if it would let its turn pass."""
    return "".join(as_text(party.views().get(player), each) for each in party.cues[player].choice)


def follow_hints(party, until=lambda views: False):
    views = play_on(party)
    while not (is_over(views) or until(views)):
        player = next(iter(party.cues))
        views = say(party, player, suggestion(party, player))
    return views
