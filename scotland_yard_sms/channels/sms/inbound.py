"""Twilio's incoming messages as inputs, in the order in which they were sent."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import cast

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis, RedisError

from config.phones import normalise
from scotland_yard_sms.channels.sms import reactions
from scotland_yard_sms.channels.sms.list_progress import note
from scotland_yard_sms.games.messages import Channel, Input
from scotland_yard_sms.games.outages import NOTICEABLE_SECONDS, Outages, Reach
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.games.timekeeper import Timekeeper, TooSoon
from scotland_yard_sms.language.reading.invisible import visible
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.limits import MAX_TEXT
from scotland_yard_sms.rules.seen.views import View

WAITING_TEXTS = "post:waiting"  # those that came too soon, or were fetched from the list


class IncomingText(Struct, frozen=True):
    sid: str
    sender: str
    to: str
    body: str
    has_attachment: bool = False
    keyword: str = ""  # STOP, START or HELP, if Twilio has taken it for one, in whatever language
    sent_at: float | None = None  # a webhook does not say


class Inbox:
    def __init__(self, redis: Redis, referee: Referee, numbers: Collection[str]) -> None:
        self._redis = redis
        self._referee = referee
        self._numbers = numbers
        self._outages = Outages(redis)
        self._has_failed = False

    def receive(self, text: IncomingText) -> None:
        """Judge a text from the webhook. If that cannot be done yet, it waits for a worker."""
        if not (input := self._input(text)):
            return
        try:
            timekeeper = self._note_webhook()
            try:
                self._referee.take(input, timekeeper)
            except TooSoon:
                self.queue([replace(text, sent_at=timekeeper.now)], dated=False)
        except RedisError:
            self._has_failed = True
            raise

    def is_for_us(self, text: IncomingText) -> bool:
        return self._input(text) is not None

    def is_waiting(self, text: IncomingText) -> bool:
        return bool(self._redis.hexists(WAITING_TEXTS, text.sid))

    def queue(self, texts: Iterable[IncomingText], *, dated: bool) -> None:
        """Make texts wait. If `dated` by Twilio, that date stands, as a webhook may be late."""
        pipeline = self._redis.pipeline()
        for text in texts:
            (pipeline.hset if dated else pipeline.hsetnx)(
                WAITING_TEXTS, text.sid, json.encode(text)
            )
        pipeline.execute()

    def waiting(self) -> list[Input]:
        stored = cast(list[bytes], self._redis.hvals(WAITING_TEXTS))
        texts = (json.decode(each, type=IncomingText) for each in stored)
        return list(filter(None, map(self._input, texts)))

    def forget(self, id: str) -> None:
        self._redis.hdel(WAITING_TEXTS, id)

    def _note_webhook(self) -> Timekeeper:
        """Record that a webhook came, which is the only sign that they are no longer being lost."""
        timekeeper = self._referee.timekeeper()
        reach, now = timekeeper.reach, timekeeper.now
        note(self._redis, last_text=now)
        lost_at = max(reach.missed_at, reach.back_at(NOTICEABLE_SECONDS))
        if not self._has_failed and lost_at <= timekeeper.last_webhook:
            return timekeeper
        self._outages.change(Reach.note_missed, now)
        self._has_failed = False
        return self._referee.timekeeper()

    def _input(self, text: IncomingText) -> Input | None:
        """A text as an input. None if its sender cannot be texted, or Twilio has answered it."""
        phone, number = normalise(text.sender), normalise(text.to) or ""
        ours = self._numbers
        if not phone or phone in ours or number not in ours or text.keyword == "HELP":
            return None
        body, commands = text.body[:MAX_TEXT], partial(self._commands, text, phone)
        return Input(text.sid, phone, Channel.TEXT, commands, number, body, text.sent_at)

    def _commands(
        self, text: IncomingText, phone: str, view: View | None
    ) -> tuple[cmd.Command, ...]:
        if text.keyword == "STOP":
            return (cmd.OptOut(),)
        # Twilio marks every "yes" as START, even from someone who never stopped.
        if text.keyword == "START" and (view is None or view.me.opted_out):
            return (cmd.OptIn(),)
        lost = (cmd.Unclear(cmd.Doubt.ATTACHMENT),) if text.has_attachment else ()
        if not visible(text.body):
            return lost or (cmd.Say(""),)
        is_ours = partial(reactions.was_sent, self._redis, phone)
        commands = read(text.body[:MAX_TEXT], view, is_ours=is_ours)
        return (*commands, *lost) if commands else ()
