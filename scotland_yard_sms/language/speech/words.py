"""How a call says numbers and stops, and how it says the facts that `wording/` has worded."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from anyascii import anyascii
from msgspec.structs import replace

from scotland_yard_sms.board.model import Board, Stop
from scotland_yard_sms.language.speech.places import place
from scotland_yard_sms.language.wording.parts import Words, on_page
from scotland_yard_sms.rules.seen.views import View

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELLED_OUT = {
    r"\bMr\.? X\b": "Mister X",
    r"\bHQ\b": "H Q",
    r"\bSOS\b": "S O S",
    r"\bPIN(?=s?\b)": "pin",
    r"\b1 min\b": "1 minute",
    r"(?<=\d) min\b": " minutes",
    r" \((?=\d\d:)": ", as of ",  # or a time would sound like two more stops
    r" \(": ", ",
    r"\)(?= )": ",",
    r"\)": "",
}
_MOST_NAMED = 4  # stops in a list


class _SpokenStop(Stop, frozen=True):
    def __str__(self) -> str:
        return f"stop {number(self.id)}, {self.name}"


@lru_cache(maxsize=8)
def _spoken(board: Board) -> Board:
    stops = (_SpokenStop(each.id, place(each.name), each.lat, each.lon) for each in board.stops)
    return replace(board, stops=tuple(stops))


def aloud(view: View) -> View:
    """The view to give to `wording/`, so that it writes each stop as a call says it."""
    return replace(view, board=_spoken(view.board))


def facts(words: Words) -> str:
    """A message without its links, or its advice on what to text."""
    return sentences(*(part for part in on_page(words) if isinstance(part, str)))


def number(value: int) -> str:
    """A number in words. It may be up to 999, which is the highest stop on any board."""
    if value < 20:
        return _SMALL[value]
    if value < 100:
        return _TENS[value // 10 - 2] + (f"-{_SMALL[value % 10]}" if value % 10 else "")
    return f"{_SMALL[value // 100]} hundred" + (f" {number(value % 100)}" if value % 100 else "")


def modes(count: int) -> str:
    return f"{number(count)} mode{'s' * (count > 1)}"


def stop(board: Board, stop_id: int) -> str:
    """A stop by number and name: "stop forty-seven, King and Spadina"."""
    return str(_spoken(board).stop(stop_id))


def is_few(stop_ids: Collection[int]) -> bool:
    """Whether a list of stops is short enough to name. Numbers alone are quicker to hear."""
    return len(stop_ids) <= _MOST_NAMED


def stops(board: Board, stop_ids: Iterable[int]) -> str:
    return ", then ".join(stop(board, each) for each in stop_ids)


def hint(phrase: str) -> str:
    """A phrase for the recognizer to expect. It has no commas, since those part the hints."""
    return speakable(phrase).replace(",", "")


def sentences(*parts: str) -> str:
    return " ".join(part[0].upper() + part[1:] for part in parts if part)


def speakable(text: str) -> str:
    """The text in plain letters, with what a voice would misread spelled out.

    That also drops control characters, which XML cannot carry and the SDK lets by.
    """
    for written, said in _SPELLED_OUT.items():
        text = re.sub(written, said, text)
    return " ".join(re.sub(r"[^A-Za-z0-9'.,:;?!-]", " ", anyascii(text)).split()).replace(",.", ".")
