"""Twilio's incoming messages as inputs, however we came to hear of them."""

from collections.abc import Collection
from functools import partial

from msgspec import Struct
from redis import Redis

from config.phones import normalise
from scotland_yard_sms.channels.sms import reactions
from scotland_yard_sms.games.messages import Channel, Input
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.limits import MAX_TEXT
from scotland_yard_sms.rules.views import View


class IncomingText(Struct, frozen=True):
    sid: str
    sender: str
    to: str
    body: str
    has_attachment: bool = False
    keyword: str = ""  # STOP, START or HELP, if Twilio has taken it for one, in whatever language
    sent_at: float | None = None  # known only for one that the webhook missed


class Inbox:
    def __init__(self, redis: Redis, referee: Referee, numbers: Collection[str]) -> None:
        self._redis = redis
        self._referee = referee
        self._numbers = numbers

    def receive(self, text: IncomingText) -> None:
        """Passes over a sender who cannot be texted back, and what Twilio has itself answered."""
        phone, number = normalise(text.sender), normalise(text.to) or ""
        ours = self._numbers
        if phone and phone not in ours and number in ours and text.keyword != "HELP":
            body, commands = text.body[:MAX_TEXT], partial(self._commands, text, phone)
            self._referee.take(
                Input(text.sid, phone, Channel.TEXT, commands, number, body, text.sent_at)
            )

    def _commands(
        self, text: IncomingText, phone: str, view: View | None
    ) -> tuple[cmd.Command, ...]:
        if text.keyword == "STOP":
            return (cmd.OptOut(),)
        # Twilio marks every "yes" as START, even from someone who never stopped.
        if text.keyword == "START" and (view is None or view.me.opted_out):
            return (cmd.OptIn(),)
        lost = (cmd.Unclear(cmd.Doubt.ATTACHMENT),) if text.has_attachment else ()
        if not text.body.strip():
            return lost or (cmd.Say(""),)
        is_ours = partial(reactions.was_sent, self._redis, phone)
        commands = read(text.body[:MAX_TEXT], view, is_ours=is_ours)
        return (*commands, *lost) if commands else ()
