"""What fits in a text, and what it costs. One character outside GSM-7 more than halves the room."""

import unicodedata
from math import ceil

from anyascii import anyascii

from scotland_yard_sms.channels.sms.writing import write
from scotland_yard_sms.games.messages import Medium
from scotland_yard_sms.language.wording.terms import BRIEF, SEGMENT
from scotland_yard_sms.rules.limits import MAX_TEXT

# In US dollars. A segment out is at Twilio's price in Canada, with the carriers' fees.
PRICE_OUT = 0.016
PRICE_IN = 0.0083
PRICE_A_CALL_INPUT = 0.05  # a guess at the minutes and speech recognition behind a PIN or an order

_SINGLE = frozenset(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?¡"
    "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
_DOUBLE = frozenset("^{}\\[~]|€\f")
_GSM = _SINGLE | _DOUBLE


def is_gsm(text: str) -> bool:
    return _GSM.issuperset(text)


def length(text: str) -> int:
    """A text's length in its encoding, where some GSM-7 signs take two, as do emoji in UCS-2."""
    if is_gsm(text):
        return len(text) + sum(map(text.count, _DOUBLE))
    return len(text.encode("utf-16-le")) // 2


def segments(text: str) -> int:
    single, part = (SEGMENT, 153) if is_gsm(text) else (70, 67)
    units = length(text)
    return 1 if units <= single else ceil(units / part)


def is_routine(text: str) -> bool:
    return is_gsm(text) and length(text) <= BRIEF


def fit(words: str) -> str:
    """Our own words, in their nearest spelling in GSM-7."""
    letters = unicodedata.normalize("NFC", words)
    folded = "".join(each if each in _GSM else anyascii(each).replace("`", "'") for each in letters)
    # Only the STATUS of a full game on a board of long names nears this. Twilio would refuse it.
    return folded[:MAX_TEXT]


def bill(sent: int, received: int, call_inputs: int) -> str:
    dollars = sent * PRICE_OUT + received * PRICE_IN + call_inputs * PRICE_A_CALL_INPUT
    calls = " and calls" if call_inputs else ""
    return f"This game cost about ${dollars:.2f}, for {sent} segments out, {received} in{calls}."


SMS = Medium(lambda words: fit(write(words)), segments, bill)
