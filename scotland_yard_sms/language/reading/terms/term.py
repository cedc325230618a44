"""A term, and the small operations on lists of terms that every stage uses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.language.reading.grammar import BREAKS, FILLER, KNOWN, LOADED
from scotland_yard_sms.language.reading.stops.gazetteer import NamedStops
from scotland_yard_sms.language.reading.words import Words, is_emoji
from scotland_yard_sms.rules.commands import Hand


class Term(Struct, frozen=True):
    """A symbol of the grammar, the words that were typed for it, and what they name."""

    symbol: str
    words: Words = ()
    sure: bool = True
    place: NamedStops | None = None
    mode: Mode | None = None
    hand: Hand | None = None
    name: str | None = None


Terms = Sequence[Term]


def spell(terms: Iterable[Term]) -> str:
    """The terms as the grammar's patterns match them: each symbol, and a space."""
    return "".join(f"{term.symbol} " for term in terms)


def spans(pattern: re.Pattern[str], spelled: str) -> Iterator[tuple[int, int]]:
    """Where each match starts and ends, counted in terms."""
    for found in pattern.finditer(spelled):
        start = spelled.count(" ", 0, found.start())
        yield start, start + found[0].count(" ")


def tail_of(after: Iterable[Term]) -> Terms:
    """The part of the clause that comes after a phrase."""
    return list(takewhile(lambda term: term.symbol not in BREAKS, after))


def lead_of(before: Terms) -> Terms:
    """The part of the clause that comes before a phrase."""
    return tail_of(reversed(before))[::-1]


def is_filler(terms: Terms) -> bool:
    """Whether the terms change no command's meaning, as "ok", "now" and most emoji do not."""
    return all(
        term.symbol in FILLER
        or term.symbol in ("COMMA", "DOT")
        or (term.symbol not in LOADED and any(map(is_emoji, term.words)))
        for term in terms
    )


def is_unknown(term: Term) -> bool:
    return term.symbol.islower() and term.symbol not in KNOWN
