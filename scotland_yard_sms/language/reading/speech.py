"""Reads a caller's answer that should be a stop or three modes. None means: use the keypad."""

import re
from collections import defaultdict
from functools import lru_cache

from scotland_yard_sms.board.model import Board, Plan
from scotland_yard_sms.language.reading.free.modes import plan_in, rides_in
from scotland_yard_sms.language.reading.stops.choosing import Stops, choose_stops
from scotland_yard_sms.language.reading.stops.gazetteer import Likeness, NamedStops, gazetteer
from scotland_yard_sms.language.reading.stops.variants import is_numbers
from scotland_yard_sms.language.reading.terms.analysis import analyse
from scotland_yard_sms.language.reading.terms.term import is_filler
from scotland_yard_sms.language.reading.words import Words, bare, words_of
from scotland_yard_sms.language.speech import words as spoken
from scotland_yard_sms.language.speech.places import place as aloud
from scotland_yard_sms.rules.commands import Declare
from scotland_yard_sms.rules.seen.views import View

_DIGIT_BY_DIGIT = re.compile(r"(?<=\b\d)0? (?=\d\b)|\boh (?=\d\b)")
_BEFORE_AN_ORDINAL = re.compile(r"(?<=\w) the (?=(first|second|third|\d+(st|nd|rd|th))\b)")
_AROUND_A_STOP = frozenset({"at", "stop", "number", "the", "it", "arrived", "to", "QUERY"})


def join_digits(phrase: str) -> str:
    """Mends numbers, since recognizers write forty-seven as "4 7" or "40 7", and five as "oh 5"."""
    return _DIGIT_BY_DIGIT.sub("", phrase)


def hear_name(speech: str, view: View) -> int | None:
    """The stop whose whole name this is, whatever else its words may mean: "Bus", "7 Avenue"."""
    words = bare(words_of(speech))
    if stops := _as_spoken(view.board).get(words):
        return _the_one([NamedStops(words, tuple(stops))], view)
    words = tuple(_BEFORE_AN_ORDINAL.sub(" ", " ".join(words)).split())  # Pedro the Second
    place = gazetteer(view.board).spelled(words)
    return _the_one([place], view) if place and place.words == words else None


def hear_stop(speech: str, view: View) -> int | None:
    """The one stop that was said, by its number or loosely by name: "um, stop 12"."""
    words = bare(words_of(speech))
    if words in _as_spoken(view.board):
        return hear_name(speech, view)
    terms = analyse(("at", *join_digits(" ".join(words)).split()), view)
    places = [term.place for term in terms if term.place]
    others = [term for term in terms if not term.place and term.symbol not in _AROUND_A_STOP]
    if not is_filler(others) or any(place.likeness is Likeness.FAINT for place in places):
        return None
    return _the_one(places, view)


def hear_modes(speech: str, view: View) -> Plan | None:
    """The plan that was said, unless any of it was denied or left open."""
    terms = analyse(words_of(speech), view)
    if not rides_in(terms) or any(term.symbol in ("not", "no", "or") for term in terms):
        return None
    declared = plan_in(terms, view)
    return declared.modes if isinstance(declared, Declare) else None


def _the_one(places: list[NamedStops], view: View) -> int | None:
    stops = choose_stops(places, view, spoken=True)
    return stops.numbers[0] if isinstance(stops, Stops) and len(stops.numbers) == 1 else None


@lru_cache(maxsize=8)
def _as_spoken(board: Board) -> dict[Words, set[int]]:
    """The stops by each phrase that a call says or hints for them."""
    stops: dict[Words, set[int]] = defaultdict(set)
    for stop in board.stops:
        for phrase in (spoken.stop(board, stop.id), *map(aloud, (stop.name, *stop.aliases))):
            for form in {spoken.speakable(phrase), spoken.hint(phrase)}:
                if not is_numbers(words := bare(words_of(form))):
                    stops[words].add(stop.id)
    return stops
