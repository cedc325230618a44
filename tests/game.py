"""The tests' one driver and cast: phones around the real services and a real Redis.

Olga organizes. Sam is Mr. X with Priya; Dee has Ana, Marco has Ben, and Kim has Lee.
"""

import re
import time
from contextlib import nullcontext
from functools import cached_property
from html import unescape
from random import Random
from unittest.mock import patch
from urllib.parse import urldefrag
from uuid import uuid4

import msgspec
from redis import Redis

from scotland_yard_sms.channels.sms import reactions
from scotland_yard_sms.channels.sms.inbound import IncomingText
from scotland_yard_sms.channels.sms.segments import SMS
from scotland_yard_sms.channels.web.seats import contact_of
from scotland_yard_sms.games.judging import judge
from scotland_yard_sms.games.links import invitation_path
from scotland_yard_sms.games.messages import Channel, Input, Message, Setup, giving
from scotland_yard_sms.rules.context import GameKeys, World
from scotland_yard_sms.rules.seen.views import view_of
from scotland_yard_sms.simulator.calls import Call
from scotland_yard_sms.storage import snapshots
from scotland_yard_sms.wiring import Services
from tests.settings import NUMBER, settings_for
from tests.town import TOWN
from tests.webhooks.signing import signature
from webhooks.app import create_app
from webhooks.play import COOKIE

ORGANIZERS = ("Olga", "Omar")
PAIRS = (("Sam", "Priya"), ("Dee", "Ana"), ("Marco", "Ben"), ("Kim", "Lee"))
PLAYERS = tuple(name for pair in PAIRS for name in pair)
HUNTERS = PLAYERS[2:]
NOON = 1_780_761_600  # Saturday 6 June 2026, in Toronto


class KeptOutbox:
    """Keeps its messages in the same transaction, to hand them back."""

    def __init__(self, redis):
        self._redis, self.cut_off, self._may_hold_some = redis, [], False

    def queue(self, transaction, messages, cut_off=()):
        self.cut_off += cut_off
        if messages:
            self._may_hold_some = True
            transaction.rpush("messages", *map(msgspec.json.encode, messages))

    def take(self):
        if not self._may_hold_some:
            return []
        self._may_hold_some = False
        stored, _ = self._redis.pipeline().lrange("messages", 0, -1).delete("messages").execute()
        messages = [msgspec.json.decode(each, type=Message) for each in stored]
        reactions.remember(self._redis, ((each.to.phone, each.body) for each in messages))
        return messages

    def is_empty(self):
        return True


class Tab:
    def __init__(self, game):
        self._game, self._client = game, game.app.test_client()

    @property
    def cookie(self):
        return self._client.get_cookie(COOKIE).value

    @property
    def contact(self):
        return contact_of(self.cookie)

    def get(self, path="/play", **options):
        with self._game.clock():
            return self._client.get(path, follow_redirects=True, **options)

    def post(self, path, headers=None, **fields):
        with self._game.clock():
            return self._client.post(path, data=fields, headers=headers, follow_redirects=True)

    def tap(self, *texts, **fields):
        """As the page's script does, so that nothing counts as shown."""
        for text in texts:
            assert self.post("/play", text=text, **{"quiet": 1} | fields).status_code == 204

    def lines(self):
        conversation = re.search(r'(?s)<ol id="lines".*?</ol>', self.get("/play/news").text)[0]
        return [unescape(line) for line in re.findall(r"<li [^>]*><p>(.*?)</p>", conversation)]


class Game:
    """Any name has a phone of its own. Given `now`, the clock moves only when the test moves it.

    Given an `outbox`, messages go there and are not handed back. `changes` are to the settings.
    """

    def __init__(
        self,
        redis,
        board=TOWN,
        *,
        now=None,
        phones=(),
        organizers=ORGANIZERS,
        outbox=None,
        more_boards=(),
        **changes,
    ):
        self.redis, self.board, self.now, self.phones = redis, board, now, dict(phones)
        self.outbox, self.sent, self.twilio = KeptOutbox(redis), [], None
        self._chance, self._ids, self._read = Random(1), [], 0
        settings = settings_for(None, organizers=frozenset(map(self.phone, organizers)), **changes)
        boards = {"town": board, **dict(more_boards)}
        self.services = Services(settings, redis, outbox or self.outbox, boards, self._chance)

    @classmethod
    def on(cls, stack, phones):
        """Played through a stack's processes. What is sent is then on its Twilio's phones."""
        game = cls(stack.redis, phones=phones, organizers=())
        game.services, game.twilio = stack.services, stack.twilio
        return game

    def copy(self, db=1):
        """The same game in another Redis database, whose contents it replaces."""
        path = self.redis.get_connection_kwargs()["path"]
        other = Game(Redis(unix_socket_path=path, db=db), self.board, phones=self.phones)
        other.catch_up_with(self)
        return other

    def catch_up_with(self, other):
        self.redis.flushdb()
        db, copying = self.redis.get_connection_kwargs()["db"], other.redis.pipeline()
        for key in other.redis.keys():  # noqa: SIM118 - not a dict
            if not key.startswith(b"seen:"):
                copying.copy(key, key, db)
        copying.execute()
        self.now, self.phones = other.now, dict(other.phones)
        self.sent, self._ids = list(other.sent), list(other._ids)
        self._chance.setstate(other._chance.getstate())

    def phone(self, name):
        return self.phones.setdefault(name, f"+1416555{1001 + len(self.phones)}")

    # Setting up

    def invite(self, *names, organizer="Olga"):
        self.text(organizer, "NEW GAME")
        code = self.view(organizer).code
        for name in names:
            self.text(name, f"JOIN {code} {name}")
        return self

    def gather(self, pairs=PAIRS, organizer="Olga"):
        self.invite(*dict.fromkeys(name for pair in pairs for name in pair), organizer=organizer)
        self.text(organizer, "MRX Sam", *(f"PAIR {agent} {desk}" for agent, desk in pairs))
        self.unread()
        return self

    def begin(self, *settings, organizer="Olga"):
        """With no head start, unless `settings` give one."""
        self.text(organizer, "SET HEADSTART 0", *settings, "BEGIN")
        self.unread()
        return self

    def rob(self, stop, modes):
        self.text("Sam", f"AT {stop}", f"DECLARE {modes}")
        self.unread()
        return self

    # Playing

    def text(self, name, *bodies, sid=None, to=NUMBER, sent_at=None):
        """Returns what the texts caused, as (name, body)."""
        phone = self.phone(name)
        for body in bodies:
            if self.twilio:
                assert self.twilio.text(phone, body).webhook_statuses[0] == 200
                continue
            with self.clock():
                text = IncomingText(sid or _sid(), phone, to, body, sent_at=sent_at)
                self.services.inbox.receive(text)
        return self._named(self._collect())

    def send(self, name, *commands):
        """One text that reads as these commands. Returns the messages that it caused."""
        self.take(self._text_of(name, commands))
        return self._collect()

    def do(self, name, *commands, after=0):
        """Each command in turn, `after` so many seconds. None may be refused."""
        for command in commands:
            self.now = self.now + after if after else self.now
            answer = self.take(giving(_sid(), self.phone(name), Channel.CALL, command))
            assert answer.refusal is None if answer else not self.view(name)
        self._collect()

    def receipt(self, name, command):
        self.take(giving(_sid(), self.phone(name), Channel.RECEIPT, command))

    def take(self, input):
        with self.clock():
            return self.services.referee.take(input)

    def wait(self, seconds):
        """Returns the messages that the timers caused."""
        self.now += seconds
        with self.clock():
            self.services.referee.ring_timers()
            self.services.conversations.text_unshown()
        return self._collect()

    def would(self, name, *commands):
        """The outcome of `send`, worked out in memory and then forgotten."""
        record, setup = self.record, Setup({}, frozenset(), (NUMBER,), self.url, SMS)
        before = snapshots.dump(record)
        world = World(self.board, self.now, new_keys=GameKeys("next", "NEXT", "seed"))
        outcome = judge(record, self._text_of(name, commands), commands, world, setup)
        assert snapshots.dump(record) == before, "judging changed the game that it was given"
        return outcome

    # Through the web application

    @cached_property
    def app(self):
        return create_app(self.services)

    @property
    def url(self):
        return self.services.settings.public_url

    def get(self, path, **options):
        with self.clock():
            return self.app.test_client(use_cookies=False).get(path, **options)

    def webhook(self, url, form):
        url = urldefrag(url).url
        client, path = self.app.test_client(), url.removeprefix(self.url)
        with self.clock():
            response = client.post(path, data=form, headers=signature(url, form))
        assert (response.status_code, response.mimetype) == (200, "text/xml")
        return response.text

    def sms(self, name, **fields):
        form = {"MessageSid": _sid(), "From": self.phone(name), "To": NUMBER}
        self.webhook(f"{self.url}/sms", form | fields)

    def tab(self):
        """A browser of its own, which runs no script."""
        return Tab(self)

    def tab_of(self, name):
        """The page of a seat that has a phone."""
        [(_, reply)] = self.text(name, "WEB")
        tab = self.tab()
        assert tab.post(reply.rpartition(self.url)[2]).request.path == "/play"
        return tab

    def guest(self, name, **fields):
        """A browser that answers the invitation. From then on it is `name`'s contact."""
        tab = self.tab()
        tab.post(invitation_path(self.state), name=name, **fields)
        self.phones[name] = tab.contact
        return tab

    def ring(self, who, stir_verstat=None):
        """From a known name's phone, or else with `who` as the caller ID."""
        phone = self.phones.get(who, who)
        return Call(self.webhook, f"{self.url}/voice", phone, NUMBER, stir_verstat)

    def call(self, name, keys=""):
        """Ring, give the PIN, and press `keys`."""
        call = self.ring(name)
        call.press(self.view(name).pin + keys)
        return call

    # Looking

    def view(self, name):
        with self.clock():
            return self.services.queries.view(self.phone(name))

    def replay(self, name="Olga"):
        view = self.view(name)
        return self.services.queries.replay(view.game, view.replay)

    @property
    def route(self):
        return [step.stop for step in self.view("Sam").secrets.route]

    @property
    def record(self):
        """The newest game as it is stored, secrets and all."""
        return snapshots.load(self.redis.get(f"game:{self._ids[-1]}"))

    @property
    def state(self):
        return self.record.game

    @property
    def states(self):
        """Every game that is still stored, oldest first."""
        stored = self.redis.mget(f"game:{id}" for id in self._ids) if self._ids else []
        return [snapshots.load(each).game for each in stored if each]

    def hunters_views(self):
        state = self.state
        others = (player for player in state.players if not player.on_x_side)
        return [view_of(state, self.board, player, self.now) for player in others]

    def off_x_side(self, messages):
        x_side = {player.contact for player in self.state.players if player.on_x_side}
        return [message for message in messages if message.to.phone not in x_side]

    def unread(self):
        """Every message since the last look, as (name, body)."""
        self._collect()
        start, self._read = self._read, len(self.sent)
        return self._named(self.sent[start:])

    def messages(self):
        """The same, as each name's bodies."""
        bodies = {}
        for name, body in self.unread():
            bodies.setdefault(name, []).append(body)
        return bodies

    def _collect(self):
        messages = self.outbox.take()
        self.sent += messages
        self._ids += {each.game for each in messages} - {"", *self._ids}
        return messages

    def _named(self, messages):
        names = {phone: name for name, phone in self.phones.items()}
        return [(names.get(each.to.phone), each.body) for each in messages]

    def _text_of(self, name, commands):
        phone = self.phone(name)
        return Input(_sid(), phone, Channel.TEXT, lambda _: commands, NUMBER, repr(commands))

    def clock(self):
        """Sets the time to this game's. A test with threads holds it around them all.

        freezegun is too slow to start for every command, and two games may keep two times.
        """
        return nullcontext() if self.now is None else patch.object(time, "time", lambda: self.now)


def _sid():
    return f"SM{uuid4().hex}"
