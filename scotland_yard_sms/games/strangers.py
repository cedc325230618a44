"""Phones with no seat. Anyone can text the number, and every reply is paid for."""

from collections.abc import Sequence

from msgspec import json

from scotland_yard_sms.games.addressing import to_stranger
from scotland_yard_sms.games.messages import (
    Address,
    Channel,
    Input,
    Key,
    Message,
    Setup,
    Urgency,
    is_browser,
)
from scotland_yard_sms.language.reading.exact.joining import read_name
from scotland_yard_sms.language.wording.service import NEEDS_INVITATION
from scotland_yard_sms.language.wording.terms import listing
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.events import Event, KeptWaiting, Puzzled, Refused
from scotland_yard_sms.rules.limits import DAY, HOUR, MINUTE, REQUEST_SECONDS
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.storage.games import Transaction

REPLIES_AN_HOUR = 5
ALL_REPLIES_AN_HOUR = 200  # to those who know no code
ENTRIES_A_DAY = 10  # since each is announced
# So a day's guessing finds a given game once in 1,550. Past it even the right code is refused.
WRONG_CODES_A_DAY = 15
NAME_SECONDS = 30 * MINUTE
_NAME_FAULTS = (Why.BAD_NAME, Why.NAME_TAKEN, Why.NAME_IS_COMMAND)


class Stranger:
    """The sender of a text who is not playing in a live game. It reads when made, then writes."""

    def __init__(self, transaction: Transaction, input: Input, setup: Setup, now: float) -> None:
        phone, hour = input.sender, f"stranger:{int(now // HOUR)}"
        self._pipeline, self._setup, self._now = transaction.pipeline, setup, now
        self._address = Address(phone, input.number)
        self._reply_keys = (f"{hour}:{phone}:replies", f"{hour}:replies")
        self._codes_key, self._naming_key = f"stranger:{phone}:codes", f"stranger:{phone}:naming"
        self._entries_key = f"stranger:{phone}:entries"
        self._request_key = f"stranger:{phone}:knock"
        *counts, wrong, code, request = transaction.read(
            *self._reply_keys,
            self._entries_key,
            self._codes_key,
            self._naming_key,
            self._request_key,
        )
        self._kept_waiting = json.decode(request, type=KeptWaiting) if request else None
        self._replies, self._all_replies, entries = (int(count or 0) for count in counts)
        self._may_enter = entries < ENTRIES_A_DAY
        # The times of its wrong codes. A count that began afresh would let a day hold two lots.
        self._wrong = [at for at in map(int, (wrong or b"").split()) if at > now - DAY]
        self._owes_name_for = code.decode() if code else None
        self._is_uninvited = input.channel is Channel.TAP and input.key is not Key.INVITATION
        has_tries = len(self._wrong) < WRONG_CODES_A_DAY and not self._is_uninvited
        self.may_try_a_code = self._may_enter and has_tries
        self.may_organize = phone in setup.organizers or input.key is Key.ORGANIZER

    def means(self, commands: Sequence[cmd.Command]) -> Sequence[cmd.Command]:
        """The commands as meant: from a phone that has been asked for a name, a name joins."""
        match commands:
            case [cmd.Say(words), *_] if self._owes_name_for and (name := read_name(words)):
                return (cmd.Join(self._owes_name_for, name),)
        return commands

    def note_name_owed(self, command: cmd.Command, refusal: Refused | None) -> None:
        match command:
            case cmd.Unclear(cmd.Doubt.HOW_TO_JOIN, [code]):
                self._pipeline.set(self._naming_key, code, ex=NAME_SECONDS)
            case cmd.Join(code) if refusal and refusal.why in _NAME_FAULTS:
                self._pipeline.set(self._naming_key, code, ex=NAME_SECONDS)
            case cmd.Join() if self._owes_name_for:
                self._pipeline.delete(self._naming_key)

    def note_request(self, events: Sequence[Event]) -> None:
        """Remember that it waits to be let in, since its next text belongs to no game yet."""
        for event in events:
            if isinstance(event, KeptWaiting):
                self._pipeline.set(self._request_key, json.encode(event), ex=REQUEST_SECONDS)

    def turn_away(self, command: cmd.Command) -> list[Message]:
        """The reply to a text that belongs to no game."""
        reply: Event
        match command:
            case cmd.OptOut():
                return []
            case cmd.Unclear(
                cmd.Doubt.HOW_TO_JOIN | cmd.Doubt.HOW_TO_REJOIN | cmd.Doubt.HOW_TO_OPT_OUT
            ):
                reply = Puzzled(command)
            case cmd.NewGame() if self.may_organize:
                reply = Refused(Why.WHICH_BOARD, name=listing(self._setup.boards, "or"))
            case cmd.NewGame():
                reply = Refused(Why.NOT_AN_ORGANIZER)
            case cmd.Join() | cmd.Rejoin() if self.may_try_a_code:
                times = " ".join(map(str, [*self._wrong, int(self._now) + 1]))
                self._pipeline.set(self._codes_key, times, ex=DAY + 1)
                reply = Refused(Why.NO_SUCH_GAME)
            case cmd.Join() | cmd.Rejoin() if self._is_uninvited:
                return [Message(self._address, NEEDS_INVITATION, Urgency.REPLY)]
            case cmd.Join() | cmd.Rejoin():
                reply = Refused(Why.TOO_MANY_CODES if self._may_enter else Why.TOO_MANY_ENTRIES)
            case _ if self._kept_waiting:
                reply = self._kept_waiting
            case _:
                reply = Refused(Why.NO_GAME_YET if self.may_organize else Why.STRANGER)
        if self._all_replies >= ALL_REPLIES_AN_HOUR and not self.may_organize:
            return []
        return self._ration([to_stranger(self._address, reply, self._setup)], self._reply_keys)

    def let_in(self, messages: list[Message]) -> list[Message]:
        """Ration the replies of a phone that has found its game, by its own share alone."""
        if not self.may_organize and any(each.urgency is not Urgency.REPLY for each in messages):
            self._pipeline.set(self._entries_key, 0, ex=DAY, nx=True)
            self._pipeline.incr(self._entries_key)
        return self._ration(messages, self._reply_keys[:1])

    def _ration(self, messages: list[Message], keys: Sequence[str]) -> list[Message]:
        """Count the replies, or drop them. A welcome is a notice, and always goes."""
        if is_browser(self._address.phone):  # they are free, and must not use up the phones' share
            return messages
        notices = [message for message in messages if message.urgency is not Urgency.REPLY]
        if notices == messages or self._replies >= REPLIES_AN_HOUR:
            return notices
        for key in keys:
            self._pipeline.incr(key)
            self._pipeline.expire(key, HOUR)
        return messages
