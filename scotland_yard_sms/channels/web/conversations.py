"""What each seat with a page has said and been told. All other messages go straight to be texted.

web:lines:<contact>  the latest lines, of one game
web:page:<contact>   that `game`, the `count` of lines so far, and how many are `settled` by being
                     shown, texted or pushed. Also whether a phone's page is `away`, or a
                     browser's `push` subscription
web:unshown          the phones that may have lines to settle
web:unpushed         the browsers that may
"""

import time
from collections.abc import Collection, Sequence
from functools import partial
from importlib.resources import files
from itertools import takewhile
from typing import cast

from msgspec import Struct, json
from redis import Redis
from redis.client import Pipeline

from scotland_yard_sms.games.messages import Message, Sink, is_browser
from scotland_yard_sms.rules.limits import KEEP_SECONDS
from scotland_yard_sms.rules.state import Contact

UNSHOWN = "web:unshown"
UNPUSHED = "web:unpushed"
LINES_KEPT = 100
SHOW_SECONDS = 10
# The script is sent whole each time, since a restarted Redis would not know it by its hash.
_APPEND = (files(__package__) / "append.lua").read_text()


class Bubble(Struct, frozen=True, omit_defaults=True):
    """One line of a conversation: a message to the seat, or else what the seat `typed`."""

    at: float
    message: Message | None = None
    typed: str = ""


class Conversation(Struct, frozen=True):
    entries: list[Bubble]
    count: int  # of every line so far, including those that are no longer kept

    @property
    def unanswered(self) -> list[Bubble]:
        """What has come since the seat last spoke."""
        return [*takewhile(lambda entry: entry.message, reversed(self.entries))][::-1]

    @property
    def to_a_stranger(self) -> Bubble | None:
        """The last thing said to a browser with no seat, and never what its old seat was told."""
        last = self.entries[-1] if self.entries else None
        return last if last and last.message and not last.message.game else None


class Unpushed(Struct, frozen=True):
    """A line that a browser has yet to show, and where to push it."""

    number: int
    line: Bubble
    subscription: bytes


class Conversations:
    def __init__(self, redis: Redis, texts: Sink) -> None:
        self._redis = redis
        self._texts = texts

    def queue(
        self, transaction: Pipeline, messages: Sequence[Message], cut_off: Collection[Contact] = ()
    ) -> None:
        """Sends each message to its reader's page, or as a text if they have none."""
        for contact in cut_off:
            transaction.delete(*_keys(contact))
        games, texts = self.games_on_pages({each.to.phone for each in messages}), []
        for message in messages:
            to = message.to.phone
            if is_browser(to) or (games[to] == message.game and to not in cut_off):
                _append(transaction, to, message.game, Bubble(time.time(), message))
            else:
                texts.append(message)
        self._texts.queue(transaction, texts, [each for each in cut_off if not is_browser(each)])

    def echo(self, transaction: Pipeline, contact: Contact, game: str, typed: str) -> None:
        """Adds what a seat has sent to its own conversation."""
        _append(transaction, contact, game, Bubble(time.time(), typed=typed))

    def open(self, phone: Contact, game: str, *, away: bool = False) -> None:
        """From now on, this game's messages to the phone go to its page first, unless `away`."""
        if self.games_on_pages([phone])[phone] != game:
            page, lines = _keys(phone)
            pipeline = self._redis.pipeline()
            pipeline.delete(page, lines)
            pipeline.hset(page, mapping={"game": game, "away": int(away)})
            pipeline.expire(page, KEEP_SECONDS)
            pipeline.execute()

    def of(self, contact: Contact) -> Conversation:
        page, lines = _keys(contact)
        pipeline = self._redis.pipeline()
        pipeline.lrange(lines, -LINES_KEPT, -1)
        pipeline.hget(page, "count")
        stored, count = pipeline.execute()
        return Conversation([json.decode(each, type=Bubble) for each in stored], int(count or 0))

    def count(self, contact: Contact) -> int:
        return int(cast(bytes | None, self._redis.hget(_keys(contact)[0], "count")) or 0)

    def note_shown(self, contact: Contact, shown: int) -> None:
        """Records that a page has shown so many lines, which then need no text or push."""
        page, _ = _keys(contact)

        def settle(pipeline: Pipeline) -> None:
            count, settled, _ = _progress(pipeline, page)
            if pipeline.exists(page):
                pipeline.multi()
                pipeline.hset(page, mapping={"settled": max(settled, min(shown, count)), "away": 0})

        self._redis.transaction(settle, page)

    def subscribe(self, browser: Contact, subscription: bytes, instead_of: bytes = b"") -> None:
        """Sets where unshown lines are pushed, for as long as the seat lasts. Empty is nowhere.

        Given `instead_of`, it replaces only that one.
        """
        page, _ = _keys(browser)

        def note(pipeline: Pipeline) -> None:
            if pipeline.exists(page) and instead_of in (b"", pipeline.hget(page, "push")):
                pipeline.multi()
                pipeline.hset(page, "push", subscription)
                pipeline.sadd(UNPUSHED, browser)

        self._redis.transaction(note, page)

    def unpushed(self) -> list[Contact]:
        return [each.decode() for each in cast(set[bytes], self._redis.smembers(UNPUSHED))]

    def next_to_push(self, browser: Contact) -> Unpushed | None:
        """The browser's oldest unshown line, if it has one and a subscription."""
        page, lines = _keys(browser)

        found: list[Unpushed] = []

        def look(pipeline: Pipeline) -> None:
            count, settled, _ = _progress(pipeline, page)
            subscription = cast(bytes | None, pipeline.hget(page, "push"))
            stored = _last(pipeline, lines, count - settled)
            pipeline.multi()
            found.clear()
            if subscription and stored:
                found.append(Unpushed(count - len(stored) + 1, stored[0], subscription))
            else:
                pipeline.srem(UNPUSHED, browser)

        self._redis.transaction(look, page)
        return next(iter(found), None)

    def text_unshown(self) -> None:
        """Texts to each phone whatever its page has not shown in time."""
        for phone in map(bytes.decode, cast(set[bytes], self._redis.smembers(UNSHOWN))):
            self._redis.transaction(partial(self._text_if_overdue, phone), *_keys(phone))

    def _text_if_overdue(self, phone: Contact, pipeline: Pipeline) -> None:
        """Texts a phone's overdue lines. Its page is then `away`, so later lines do not wait."""
        page, lines = _keys(phone)
        count, settled, away = _progress(pipeline, page)
        entries = _last(pipeline, lines, count - settled)
        unshown = [(entry.at, entry.message) for entry in entries if entry.message]
        if unshown and not away and abs(time.time() - unshown[0][0]) < SHOW_SECONDS:
            return
        pipeline.multi()
        pipeline.srem(UNSHOWN, phone)
        if unshown:
            pipeline.hset(page, mapping={"settled": count, "away": 1})
            self._texts.queue(pipeline, [message for _, message in unshown])

    def games_on_pages(self, contacts: Collection[Contact]) -> dict[Contact, str | None]:
        """For each contact, the game whose messages go to its page, if any."""
        pipeline = self._redis.pipeline(transaction=False)
        for contact in contacts:
            pipeline.hget(_keys(contact)[0], "game")
        games = (game.decode() if game else None for game in pipeline.execute())
        return dict(zip(contacts, games, strict=True))


def _keys(contact: Contact) -> tuple[str, str]:
    return f"web:page:{contact}", f"web:lines:{contact}"


def _progress(pipeline: Pipeline, page: str) -> list[int]:
    stored = cast(list[bytes | None], pipeline.hmget(page, ["count", "settled", "away"]))
    return [int(each or 0) for each in stored]


def _last(pipeline: Pipeline, lines: str, how_many: int) -> list[Bubble]:
    stored = cast(list[bytes], pipeline.lrange(lines, -how_many, -1)) if how_many > 0 else []
    return [json.decode(each, type=Bubble) for each in stored]


def _append(transaction: Pipeline, contact: Contact, game: str, entry: Bubble) -> None:
    keys = (*_keys(contact), UNSHOWN, UNPUSHED)
    is_phone = int(not is_browser(contact))
    values = (json.encode(entry), game, contact, LINES_KEPT, is_phone)
    transaction.eval(_APPEND, len(keys), *keys, *values)
