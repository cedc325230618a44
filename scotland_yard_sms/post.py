"""What comes in, and what goes out: the words that the referee and the delivery side share."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import Protocol

from msgspec import Struct
from redis.client import Pipeline

from scotland_yard_sms.rules.state import Address


class Text(Struct, frozen=True):
    """One text from a phone, under Twilio's MessageSid."""

    sid: str
    sender: Address
    body: str
    sent_at: float | None = None  # known only for one that the webhook missed
    has_attachment: bool = False
    keyword: str = ""  # STOP or START, if Twilio has taken it for one, in whatever language


class Urgency(IntEnum):
    """The order in which waiting letters are sent. A reply waits with notices, but may be cut."""

    SAFETY = 0
    CLUE = 1
    NOTICE = 2
    REPLY = 3
    CHAT = 4


class Letter(Struct, frozen=True):
    """One text for a phone. It replaces any letter on the same `topic` that is still waiting."""

    to: Address
    body: str
    urgency: Urgency
    game: str = ""
    topic: str = ""


class PostOffice(Protocol):
    def queue(
        self, transaction: Pipeline, letters: Sequence[Letter], cut_off: Collection[Address] = ()
    ) -> None:
        """Drop what waits for `cut_off`, then queue `letters`, when `transaction` commits."""
