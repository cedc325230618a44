"""What one seat may cause in an hour. Past that, it alone goes without: no limit is shared."""

import re
from collections.abc import Sequence
from itertools import takewhile
from zlib import crc32

from msgspec.structs import replace

from scotland_yard_sms.games.addressing import address_of
from scotland_yard_sms.games.messages import Medium, Message, Urgency, is_browser
from scotland_yard_sms.language.wording.service import ECHOING, NO_MORE_REPLIES
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.limits import HOUR, MINUTE
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.state import Game, Player
from scotland_yard_sms.storage.snapshots import Meter, Record

REPLIES_AN_HOUR = 300  # segments
CHAT_AN_HOUR = 300  # segments to a partner
TEAM_AN_HOUR = 60  # segments as typed, however many hear them
NOTICES_AN_HOUR = 600  # messages to others; their length could tell a hunter of Mr. X's prompts
ALARMS_AN_HOUR = 3
MOST_A_GAME = 5000  # of all these together, counting every copy
# A phone that sends one text over and over is answering by itself.
MAX_REPEATS = 3
TEXTS_REMEMBERED = 9
REPEAT_SECONDS = 2 * MINUTE

TALK = (Urgency.CHAT, Urgency.TEAM)
OPTIONAL = (Urgency.REPLY, *TALK)
CLOCK_TIME = re.compile(r"\d+(:\d\d)+(\.\d+)?")
SENTENCE = 12  # characters

# These tell nobody else, or can be done only once.
_FREE = (cmd.Ask | cmd.Guess | cmd.Unclear | cmd.GivePin | cmd.OptOut | cmd.Bounce) | (
    cmd.Caught | cmd.Leave | cmd.Finish | cmd.Settle
)


def renew(meter: Meter, now: float) -> None:
    if now >= meter.since + HOUR:
        meter.since, meter.warned, meter.hushed = now, False, False
        meter.replies = meter.chat = meter.team = meter.notices = meter.alarms = 0


def excess(meter: Meter, command: cmd.Command, game: Game) -> Why | None:
    """Why a command is past its sender's quota. If it is not, all that it causes is sent."""
    spent = meter.total >= MOST_A_GAME
    match command:
        case cmd.Sos() if game.is_under_way:
            return None  # any earlier one has been dealt with, and play must stop again
        case cmd.Sos():
            return Why.TOO_MANY_ALARMS if meter.alarms >= (1 if spent else ALARMS_AN_HOUR) else None
        case cmd.Say() | cmd.Tell() | cmd.ToOrganizer() | cmd.MissedCall():
            return Why.TOO_MUCH_CHAT if spent or meter.chat >= CHAT_AN_HOUR else None
        case cmd.Team() | cmd.Announce():
            return Why.TOO_MUCH_TEAM_CHAT if spent or meter.team >= TEAM_AN_HOUR else None
    over = spent or meter.notices >= NOTICES_AN_HOUR
    return Why.TOO_MANY_ORDERS if over and not isinstance(command, _FREE) else None


def count(
    meter: Meter, commands: Sequence[cmd.Command], to_others: Sequence[Message], medium: Medium
) -> None:
    """Charge a sender's meter for what their commands sent to others."""
    talk = [each for each in to_others if each.urgency in TALK]
    costs = [medium.cost(each.body) for each in talk]
    if any(isinstance(each, cmd.Team | cmd.Announce) for each in commands):
        meter.team += sum(costs) // len({each.to for each in talk}) if talk else 0
    elif alarms := sum(isinstance(each, cmd.Sos) for each in commands):
        meter.alarms += alarms
    else:
        meter.chat += sum(costs)
    # A report tells Mr. X's desk later, by a timer.
    notices = max(len(to_others) - len(talk), any(isinstance(each, cmd.At) for each in commands))
    meter.notices += notices
    meter.total += notices + sum(costs)


def hush_echoes(
    record: Record, sender: Player, body: str, messages: list[Message], now: float
) -> list[Message]:
    """Drop the replies and relays of a phone that keeps saying the same, as an auto-reply does."""
    meter = record.meter(sender.contact)
    checksum = crc32(CLOCK_TIME.sub("", body).encode(errors="replace"))
    earlier = meter.last_texts if now <= meter.last_at + REPEAT_SECONDS else ()
    meter.last_texts, meter.last_at = (checksum, *earlier)[:TEXTS_REMEMBERED], now
    # People repeat commands and short words all day, so those count only when back to back.
    is_sentence = len(body) >= SENTENCE and any(each.urgency in TALK for each in messages)
    repeats = earlier if is_sentence else tuple(takewhile(checksum.__eq__, earlier))
    # A short word for a partner draws no reply, so it cannot feed a loop: "ok", "ok", "ok".
    is_a_nod = len(body) < SENTENCE and all(each.urgency in TALK for each in messages)
    if is_a_nod or repeats.count(checksum) < MAX_REPEATS:
        meter.hushed = False  # so that the next run of repeats is not dropped in silence
        return messages
    kept = [message for message in messages if message.urgency not in OPTIONAL]
    if messages and not kept and not meter.hushed and not sender.opted_out:
        meter.hushed = True
        return [Message(address_of(record, sender.contact), ECHOING, Urgency.REPLY, record.game.id)]
    return kept


def ration_replies(
    record: Record, sender: Player, messages: list[Message], medium: Medium
) -> list[Message]:
    """Charge for the replies among `messages`, or drop them with one warning past the quota."""
    meter = record.meter(sender.contact)
    replies = [each for each in messages if each.urgency is Urgency.REPLY]
    if meter.replies < REPLIES_AN_HOUR and meter.total < MOST_A_GAME + REPLIES_AN_HOUR:
        cost = sum(medium.cost(each.body) for each in replies)
        meter.replies, meter.total = meter.replies + cost, meter.total + cost
        return messages
    kept = [each for each in messages if each not in replies]
    if replies and not meter.warned:
        meter.warned = True
        kept.append(Message(replies[0].to, NO_MORE_REPLIES, Urgency.NOTICE, record.game.id))
    return kept


def charge(record: Record, messages: Sequence[Message], medium: Medium) -> None:
    cost = sum(
        medium.cost(message.body) for message in messages if not is_browser(message.to.phone)
    )
    record.traffic = replace(record.traffic, sent=record.traffic.sent + cost)
