"""The outbox: a row for each message, from the move's own transaction until Twilio has it.

outbox:rows         each waiting message, by an id that counts up
outbox:count        the last id given out
outbox:cut:<phone>  an id from when the phone last opted out or lost its seat, for a day

The rows are the truth, and a job reads them again just before it sends. A cut-off deletes all of a
phone's rows, so only a call to Twilio that has begun can still arrive.
"""

import secrets
import time
from collections.abc import Collection, Mapping, Sequence
from importlib.resources import files
from typing import cast

from msgspec import Struct, json
from redis import Redis
from redis.client import Pipeline

from scotland_yard_sms.games.messages import Message, Urgency
from scotland_yard_sms.rules.limits import HOUR

ROWS, COUNT = "outbox:rows", "outbox:count"
REPORTS = "outbox:reports"  # see receipts.py
CHANGES = "outbox:changes"  # the channel that wakes the dispatchers
# Sent whole each time: a restarted Redis would have forgotten its hash, and fail inside EXEC.
_QUEUE = (files(__package__) / "queue.lua").read_text()

# How long a message is worth sending. What the game depends on outlasts any afternoon's outage.
SHELF_LIFE = {
    Urgency.SAFETY: 24 * HOUR,
    Urgency.CLUE: 24 * HOUR,
    Urgency.NOTICE: 24 * HOUR,
    Urgency.REPLY: HOUR,
    Urgency.CHAT: HOUR,
    Urgency.TEAM: HOUR,
}


class Envelope(Struct, frozen=True):
    """What may be kept of a message after it is sent: all but its words."""

    phone: str
    number: str
    urgency: Urgency
    game: str = ""
    author: str = ""
    has_link: bool = False


class Row(Struct, frozen=True):
    envelope: Envelope
    body: str
    expires: float
    topic: str = ""
    move: str = ""  # the same for all that one transaction queued


class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def queue(
        self, transaction: Pipeline, messages: Sequence[Message], cut_off: Collection[str] = ()
    ) -> None:
        """Drop what waits for `cut_off`, then queue `messages`, if `transaction` commits."""
        if messages or cut_off:
            move = secrets.token_hex(4)
            rows = (json.encode(_row(message, move)) for message in messages)
            transaction.eval(_QUEUE, 0, json.encode(list(cut_off)), *rows)
            transaction.publish(CHANGES, "")

    def is_empty(self) -> bool:
        """Whether Twilio has every message, and the games have been told of every failure."""
        return not self._redis.exists(ROWS, REPORTS)

    def rows(self, known: Mapping[int, Row]) -> dict[int, Row]:
        """Every row, oldest first. A row never changes, so those `known` are not fetched."""
        ids = sorted(map(int, cast(list[bytes], self._redis.hkeys(ROWS))))
        found = {**known, **self.fetch([id for id in ids if id not in known])}
        return {id: found[id] for id in ids if id in found}

    def fetch(self, ids: Sequence[int]) -> dict[int, Row]:
        """The rows with these ids that still wait."""
        stored = self._redis.hmget(ROWS, list(map(str, ids))) if ids else []
        return {id: json.decode(row, type=Row) for id, row in zip(ids, stored, strict=True) if row}

    def was_cut_off(self, phone: str, since_row: int) -> bool:
        cut = self._redis.get(cut_key(phone))
        return cut is not None and int(cut) > since_row


def cut_key(phone: str) -> str:
    return f"outbox:cut:{phone}"


def _row(message: Message, move: str) -> Row:
    # A reply waits with notices, so that no old prompt comes last.
    urgency = Urgency.NOTICE if message.urgency is Urgency.REPLY else message.urgency
    to, has_link = message.to, "://" in message.body
    envelope = Envelope(to.phone, to.number, urgency, message.game, message.author, has_link)
    expires = time.time() + SHELF_LIFE[message.urgency]
    return Row(envelope, message.body, expires, message.topic, move)
