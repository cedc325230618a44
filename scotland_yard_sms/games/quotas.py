"""What a phone or a game may spend on chat and replies. Clues, notices and SOS are never cut."""

import re
from itertools import takewhile
from zlib import crc32

from scotland_yard_sms.games.addressing import address_of
from scotland_yard_sms.games.messages import Medium, Message, Urgency
from scotland_yard_sms.language.wording.notices import ECHOING, OVER_THE_LIMIT
from scotland_yard_sms.rules.limits import HOUR, MINUTE
from scotland_yard_sms.rules.state import Player
from scotland_yard_sms.storage.snapshots import Record

# In segments, each of which costs money. A busy player causes about a fifth of these.
REPLIES_AN_HOUR = 300
CHAT_AN_HOUR = 200
MOST_A_SIDE = 4000
# A phone that sends one text over and over is answering by itself.
MAX_REPEATS = 3
TEXTS_REMEMBERED = 9
REPEAT_SECONDS = 2 * MINUTE

OPTIONAL = (Urgency.REPLY, Urgency.CHAT)
CLOCK_TIME = re.compile(r"\d+(:\d\d)+(\.\d+)?")
SENTENCE = 12  # characters


def hush_echoes(
    record: Record, sender: Player, body: str, messages: list[Message], now: float
) -> list[Message]:
    """A phone that keeps saying the same thing is answering by itself, and is not answered."""
    meter, checksum = (
        record.meter(sender.contact),
        crc32(CLOCK_TIME.sub("", body).encode(errors="replace")),
    )
    earlier = meter.last_texts if now <= meter.last_at + REPEAT_SECONDS else ()
    meter.last_texts, meter.last_at = (checksum, *earlier)[:TEXTS_REMEMBERED], now
    # People repeat commands and short words all day, so those count only when back to back.
    is_sentence = len(body) >= SENTENCE and any(each.urgency is Urgency.CHAT for each in messages)
    repeats = earlier if is_sentence else tuple(takewhile(checksum.__eq__, earlier))
    # A short word for a partner draws no reply, so it cannot feed a loop: "ok", "ok", "ok".
    is_a_nod = len(body) < SENTENCE and all(each.urgency is Urgency.CHAT for each in messages)
    if is_a_nod or repeats.count(checksum) < MAX_REPEATS:
        meter.hushed = False  # so that the next run of repeats is not dropped in silence
        return messages
    kept = [message for message in messages if message.urgency not in OPTIONAL]
    if messages and not kept and not meter.hushed and not sender.opted_out:
        meter.hushed = True
        return [
            Message(address_of(record, sender.contact), ECHOING, Urgency.REPLY, messages[0].game)
        ]
    return kept


def ration(
    record: Record, sender: Player, messages: list[Message], now: float, medium: Medium
) -> list[Message]:
    meter = record.meter(sender.contact)
    if now >= meter.since + HOUR:
        meter.since, meter.replies, meter.chat = now, 0, 0
        meter.warned = meter.hushed = False
    spent = record.x_cost if sender.on_x_side else record.other_cost
    allowed = {
        Urgency.REPLY: meter.replies < REPLIES_AN_HOUR,
        Urgency.CHAT: meter.chat < CHAT_AN_HOUR,
    }
    kept = [
        message
        for message in messages
        if message.urgency not in OPTIONAL or (allowed[message.urgency] and spent < MOST_A_SIDE)
    ]
    meter.replies += sum(medium.cost(each.body) for each in kept if each.urgency is Urgency.REPLY)
    meter.chat += sum(medium.cost(each.body) for each in kept if each.urgency is Urgency.CHAT)
    if len(kept) < len(messages) and not meter.warned and not sender.opted_out:
        meter.warned = True
        kept.append(
            Message(
                address_of(record, sender.contact), OVER_THE_LIMIT, Urgency.NOTICE, record.game.id
            )
        )
    return kept


def charge(record: Record, messages: list[Message], medium: Medium) -> None:
    for message in messages:
        recipient = record.game.by_contact(message.to.phone)
        if recipient and recipient.on_x_side:
            record.x_cost += medium.cost(message.body)
        else:
            record.other_cost += medium.cost(message.body)
