"""What pages send, as inputs. A tap is a text by another road, and is read as one."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import cast

from msgspec import Struct, json
from redis import Redis
from redis.client import Pipeline

from scotland_yard_sms.channels.web.conversations import Conversations
from scotland_yard_sms.channels.web.downtime import Downtime
from scotland_yard_sms.games.backlog import WAITING_TAPS
from scotland_yard_sms.games.horizon import Horizon, TooSoon
from scotland_yard_sms.games.messages import Channel, Input, Key
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.limits import DAY, HOUR, MINUTE
from scotland_yard_sms.rules.state import Contact
from scotland_yard_sms.rules.views import View

TAPS_A_MINUTE = 60  # from a seat
ENTRIES_AN_HOUR = 120  # by one link, since each could come from a new contact


class TooMany(Exception):
    pass


class Tap(Struct, frozen=True):
    id: str
    sender: Contact
    sent_at: float
    words: str = ""
    entrance: cmd.Entrance | None = None


class Taps:
    def __init__(
        self,
        redis: Redis,
        referee: Referee,
        conversations: Conversations,
        downtime: Downtime,
        horizon: Callable[[], Horizon],
    ) -> None:
        self._redis = redis
        self._referee = referee
        self._conversations = conversations
        self._downtime = downtime
        self._horizon = horizon

    def send(self, sender: Contact, game: str, token: str, words: str, age: float = 0) -> None:
        """The same words under the same token count once. Raises `TooMany`."""
        self._count(sender, TAPS_A_MINUTE, MINUTE)
        id, horizon = _id(sender, token, words), self._horizon()
        mark = f"web:echoed:{id}"

        def echo(pipeline: Pipeline) -> None:
            if not pipeline.exists(mark):
                pipeline.multi()
                pipeline.set(mark, 1, ex=DAY)
                self._conversations.echo(pipeline, sender, game, words)

        self._redis.transaction(echo, mark)
        self._give(Tap(id, sender, self._date(sender, horizon.now, age), words), horizon)

    def enter(self, sender: Contact, game: str, token: str, entrance: cmd.Entrance) -> None:
        """For a browser that has shown the link that `entrance` needs. Raises `TooMany`."""
        self._count(f"entries:{game}", ENTRIES_AN_HOUR, HOUR)
        id, horizon = _id(sender, token, repr(entrance)), self._horizon()
        self._give(Tap(id, sender, horizon.now, entrance=entrance), horizon)

    def waiting(self) -> dict[str, Input | None]:
        stored = cast(list[bytes], self._redis.hvals(WAITING_TAPS))
        return {tap.id: _input(tap) for tap in (json.decode(each, type=Tap) for each in stored)}

    def has_waiting(self, sender: Contact) -> bool:
        return any(input and input.sender == sender for input in self.waiting().values())

    def forget(self, id: str) -> None:
        self._redis.hdel(WAITING_TAPS, id)

    def _give(self, tap: Tap, horizon: Horizon) -> None:
        try:
            self._referee.take(_input(tap), horizon)
        except TooSoon:
            self._redis.hsetnx(WAITING_TAPS, tap.id, json.encode(tap))

    def _date(self, sender: Contact, now: float, age: float) -> float:
        """Backdated taps stay in the order in which they came, whatever their ages say."""
        if not (credit := self._downtime.credit(age)):
            return now
        key = f"web:dated:{sender}"
        last = float(cast(bytes | None, self._redis.get(key)) or 0)
        sent_at = min(now, max(now - credit, last + 0.001))
        self._redis.set(key, sent_at, ex=MINUTE)
        return sent_at

    def _count(self, whose: str, most: int, seconds: int) -> None:
        key, pipeline = f"web:rate:{whose}", self._redis.pipeline()
        pipeline.set(key, 0, ex=seconds, nx=True)
        pipeline.incr(key)
        if pipeline.execute()[-1] > most:
            raise TooMany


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
    commands = read(tap.words, view)
    # No carrier is listening, so STOP is shouted at a partner and must not cut off the clues.
    return (cmd.Say(tap.words),) if any(map(_is_about_opting_out, commands)) else tuple(commands)


def _is_about_opting_out(command: cmd.Command) -> bool:
    return isinstance(command, cmd.OptOut) or command == cmd.Unclear(cmd.Doubt.HOW_TO_OPT_OUT)
