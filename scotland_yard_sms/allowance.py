"""What a phone or a game may spend on chat and replies. Clues, notices and SOS are never cut."""

import re
from itertools import takewhile
from zlib import crc32

from scotland_yard_sms.language.sms import segments
from scotland_yard_sms.language.wording.notices import ECHOING, OVER_THE_LIMIT
from scotland_yard_sms.post import Letter, Urgency
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.state import Game, Player

OPTIONAL = (Urgency.REPLY, Urgency.CHAT)
CLOCK_TIME = re.compile(r"\d+(:\d\d)+(\.\d+)?")
SENTENCE = 12  # characters


def hush_echoes(sender: Player, body: str, letters: list[Letter], now: float) -> list[Letter]:
    """A phone that keeps saying the same thing is answering by itself, and is not answered."""
    meter, checksum = sender.meter, crc32(CLOCK_TIME.sub("", body).encode(errors="replace"))
    earlier = meter.last_texts if now <= meter.last_at + limits.REPEAT_SECONDS else ()
    meter.last_texts, meter.last_at = (checksum, *earlier)[: limits.TEXTS_REMEMBERED], now
    # People repeat commands and short words all day, so those count only when back to back.
    is_sentence = len(body) >= SENTENCE and any(each.urgency is Urgency.CHAT for each in letters)
    repeats = earlier if is_sentence else tuple(takewhile(checksum.__eq__, earlier))
    # A short word for a partner draws no reply, so it cannot feed a loop: "ok", "ok", "ok".
    is_a_nod = len(body) < SENTENCE and all(each.urgency is Urgency.CHAT for each in letters)
    if is_a_nod or repeats.count(checksum) < limits.MAX_REPEATS:
        meter.hushed = False  # so that the next run of repeats is not dropped in silence
        return letters
    kept = [letter for letter in letters if letter.urgency not in OPTIONAL]
    if letters and not kept and not meter.hushed and not sender.opted_out:
        meter.hushed = True
        return [Letter(sender.address, ECHOING, Urgency.REPLY, letters[0].game)]
    return kept


def ration(game: Game, sender: Player, letters: list[Letter], now: float) -> list[Letter]:
    meter = sender.meter
    if now >= meter.since + limits.HOUR:
        meter.since, meter.replies, meter.chat = now, 0, 0
        meter.warned = meter.hushed = False
    spent = game.x_segments if sender.on_x_side else game.other_segments
    allowed = {
        Urgency.REPLY: meter.replies < limits.REPLY_SEGMENTS_AN_HOUR,
        Urgency.CHAT: meter.chat < limits.CHAT_SEGMENTS_AN_HOUR,
    }
    kept = [
        letter
        for letter in letters
        if letter.urgency not in OPTIONAL
        or (allowed[letter.urgency] and spent < limits.SEGMENTS_A_SIDE)
    ]
    meter.replies += sum(segments(each.body) for each in kept if each.urgency is Urgency.REPLY)
    meter.chat += sum(segments(each.body) for each in kept if each.urgency is Urgency.CHAT)
    if len(kept) < len(letters) and not meter.warned and not sender.opted_out:
        meter.warned = True
        kept.append(Letter(sender.address, OVER_THE_LIMIT, Urgency.NOTICE, game.id))
    return kept


def charge(game: Game, letters: list[Letter]) -> None:
    for letter in letters:
        recipient = game.by_phone(letter.to.phone)
        if recipient and recipient.on_x_side:
            game.x_segments += segments(letter.body)
        else:
            game.other_segments += segments(letter.body)
