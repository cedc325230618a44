"""Mends key words that are too short to be corrected on sight: "ar 52", "subway bud streetcar"."""

import re

from rapidfuzz.distance import OSA

from scotland_yard_sms.language.reading.free.matching import find
from scotland_yard_sms.language.reading.free.merging import Found, combine
from scotland_yard_sms.language.reading.free.modes import rides_in
from scotland_yard_sms.language.reading.grammar import BREAKS, CORRECTABLE, KEY_WORDS, KNOWN
from scotland_yard_sms.language.reading.stops.gazetteer import is_short_for
from scotland_yard_sms.language.reading.terms.analysis import analyse
from scotland_yard_sms.language.reading.terms.term import Terms, is_unknown
from scotland_yard_sms.language.reading.words import Words
from scotland_yard_sms.rules.commands import Command, Guess
from scotland_yard_sms.rules.seen.views import View

_LONGEST_MENDED = 12  # terms: in a longer text, no one word's place is telling
_CONSONANTS = re.compile(r"[^aeiou]{3,}")


def offer_mended(terms: Terms, view: View) -> tuple[Command, ...]:
    """An offer of what the text would order without its typos, or nothing."""
    if not (words := _mended(terms)):
        return ()
    found = find(analyse(words, view), view).found
    commands = combine([Found(each.command, sure=False) for each in found], view)
    return commands if any(isinstance(each, Guess) for each in commands) else ()


def _mended(terms: Terms) -> Words:
    """The text with each strange word taken for a key word, or nothing if one cannot be."""
    if len(terms) > _LONGEST_MENDED:
        return ()
    strange = {term.symbol: _key_word(term.symbol, slips=1) for term in terms if is_unknown(term)}
    items = [term for term in terms if term.symbol not in BREAKS]
    if len(items) == 3 and len(rides_in(items)) == 2:  # a phone makes "but" or "boss" of "bus"
        odd = (term.symbol for term in items if term.symbol.islower())
        strange = {word: _key_word(word, slips=1) or _key_word(word, slips=2) for word in odd}
    if not strange or not all(strange.values()):
        return ()
    return tuple(word for term in terms for word in strange.get(term.symbol, term.words))


def _key_word(word: str, slips: int) -> Words:
    """A key word with a letter wrong, with its vowels left out, or with no space after it."""
    for key in KEY_WORDS:
        if word[0] in key[:2] and OSA.distance(word, key, score_cutoff=slips) == slips:
            return (key,)
    for key in (*KEY_WORDS, *CORRECTABLE):
        clipped = (
            word[0] == key[0] and 2 * len(word) + 1 >= len(key) and _CONSONANTS.fullmatch(word)
        )
        if clipped and is_short_for(word, key):
            return (key,)
        if word.startswith(key) and word.removeprefix(key) in KNOWN:
            return (key, word.removeprefix(key))
    return ()
