"""Turns what pages send into inputs. A button sends commands, and typing is read as a text."""

from functools import partial
from hashlib import sha256
from typing import Annotated, NoReturn, cast

from flask import abort
from msgspec import DecodeError, Meta, Struct, json
from redis import Redis
from redis.client import Pipeline
from werkzeug.datastructures import MultiDict

from scotland_yard_sms.channels.web.conversations import Conversations
from scotland_yard_sms.channels.web.words import label
from scotland_yard_sms.games.messages import Channel, Input, Key
from scotland_yard_sms.games.outages import Outages
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.games.timekeeper import TooSoon
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.wording.offers import exact
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.legal import refusal_of
from scotland_yard_sms.rules.limits import DAY, HOUR, MAX_TEXT, MINUTE
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Contact

WAITING_TAPS = "web:waiting"
TAPS_A_MINUTE = 60  # from a seat. Past that it may still send as many of SOS
MOST_AT_ONCE, MOST_STOPS = 8, 60  # commands from one button, and the stops that they name
ENTRIES_AN_HOUR = 120  # from a browser


Chosen = Annotated[tuple[cmd.Choice, ...], Meta(max_length=MOST_AT_ONCE)]


class Tap(Struct, frozen=True):
    """What a page has sent: typed words, a button's commands or a request for a seat."""

    id: str
    sender: Contact
    sent_at: float
    words: str = ""
    entrance: cmd.Entrance | None = None
    chosen: Chosen = ()  # by a button, in which case the words only say the same


class Taps:
    def __init__(self, redis: Redis, referee: Referee, conversations: Conversations) -> None:
        self._redis = redis
        self._referee = referee
        self._conversations = conversations
        self._outages = Outages(redis)

    def send(self, sender: Contact, view: View, token: str, sent: str | Chosen) -> None:
        """Takes a seat's words or commands, once for each token. Aborts if there are too many."""
        words, chosen = (sent, ()) if isinstance(sent, str) else (echo_of(view, sent), sent)
        if self._count(f"{sender}:taps", MINUTE) > TAPS_A_MINUTE:
            is_sos = any(isinstance(command, cmd.Sos) for command in chosen or read(words, view))
            if not is_sos or self._count(f"{sender}:alarms", MINUTE) > TAPS_A_MINUTE:
                _slow_down()
        id = _id(sender, token, repr(sent))
        mark = f"web:echoed:{id}"

        def echo(pipeline: Pipeline) -> None:
            if not pipeline.exists(mark):
                pipeline.multi()
                pipeline.set(mark, 1, ex=DAY)
                self._conversations.echo(pipeline, sender, view.game, words)

        self._redis.transaction(echo, mark)
        self._give(Tap(id, sender, self._outages.read().now, words, chosen=chosen))

    def enter(self, sender: Contact, token: str, entrance: cmd.Entrance) -> None:
        """Takes a request for a seat, from a browser that has shown the link that it needs."""
        has_pin = isinstance(entrance, cmd.Rejoin) and entrance.pin  # PINs have their own limit
        if not has_pin and self._count(f"{sender}:entries", HOUR) > ENTRIES_AN_HOUR:
            _slow_down()
        id = _id(sender, token, repr(entrance))
        self._give(Tap(id, sender, self._outages.read().now, entrance=entrance))

    def waiting(self) -> list[Input]:
        """The taps that came too soon to be judged, as after an outage."""
        stored = cast(list[bytes], self._redis.hvals(WAITING_TAPS))
        return [_input(json.decode(each, type=Tap)) for each in stored]

    def has_waiting(self, sender: Contact) -> bool:
        return any(input.sender == sender for input in self.waiting())

    def forget(self, id: str) -> None:
        self._redis.hdel(WAITING_TAPS, id)

    def _give(self, tap: Tap) -> None:
        """Hands a tap to the referee, or keeps it for later if it must wait its turn."""
        try:
            self._referee.take(_input(tap))
        except TooSoon:
            self._redis.hsetnx(WAITING_TAPS, tap.id, json.encode(tap))

    def _count(self, what: str, seconds: int) -> int:
        """Adds one to a count that starts afresh after so many seconds, and returns it."""
        key, pipeline = f"web:rate:{what}", self._redis.pipeline()
        pipeline.set(key, 0, ex=seconds, nx=True)
        pipeline.incr(key)
        return int(pipeline.execute()[-1])


def _slow_down() -> NoReturn:
    abort(429, "That is too many at once. Wait a little, go back and try again.", retry_after=10)


def sent_by(form: MultiDict[str, str]) -> str | Chosen:
    """What a page posted: a button's commands, or else words. Aborts if it is neither."""
    if pressed := field(form, "command"):
        return read_button(pressed) or abort(400, "That is not one of this page's buttons.")
    return field(form, "part", "text")


def field(form: MultiDict[str, str], *names: str) -> str:
    """All that was posted under these names, joined. Aborts if it is too long."""
    words = " ".join(value for name in names for value in form.getlist(name)).strip()
    if len(words) > MAX_TEXT:
        abort(413, f"At most {MAX_TEXT} characters can be sent at once.")
    return words


def echo_of(view: View, chosen: Chosen) -> str:
    """A button's commands as the conversation shows them: by label, or as typed if refused."""
    return ", ".join(
        exact(view, each) if refusal_of(view, each) else label(view, each) for each in chosen
    )


def read_button(value: str) -> Chosen:
    """The commands that a button sent. It is empty if no button could have sent this."""
    try:
        chosen = json.decode(value, type=Chosen)
    except (DecodeError, RecursionError):
        return ()
    # A button may name no more stops than one text could.
    return chosen if sum(len(each.stops_named) for each in chosen) <= MOST_STOPS else ()


def _id(*parts: str) -> str:
    return f"tap:{sha256(json.encode(parts)).hexdigest()[:32]}"


def _input(tap: Tap) -> Input:
    key = Key.ORGANIZER if isinstance(tap.entrance, cmd.NewGame) else Key.INVITATION
    return Input(
        tap.id,
        tap.sender,
        Channel.TAP,
        partial(_commands, tap),
        words=tap.words or tap.id,
        sent_at=tap.sent_at,
        key=key if tap.entrance else None,
    )


def _commands(tap: Tap, view: View | None) -> tuple[cmd.Command, ...]:
    if tap.entrance:
        return (tap.entrance,)
    commands = tap.chosen or read(tap.words, view)
    # No carrier is listening, so STOP is shouted at a partner and must not cut off the clues.
    return (cmd.Say(tap.words),) if any(map(_is_about_opting_out, commands)) else tuple(commands)


def _is_about_opting_out(command: cmd.Command) -> bool:
    return isinstance(command, cmd.OptOut) or command == cmd.Unclear(cmd.Doubt.HOW_TO_OPT_OUT)
