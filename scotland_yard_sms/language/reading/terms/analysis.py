"""Turns words into terms, and tells a stop's number from a route, a count or a time."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.language.reading.grammar import BREAKS, KNOWN, LABELS, UNITS
from scotland_yard_sms.language.reading.stops.gazetteer import gazetteer
from scotland_yard_sms.language.reading.terms.lookup import terms_of
from scotland_yard_sms.language.reading.terms.term import Term, Terms
from scotland_yard_sms.language.reading.words import Words
from scotland_yard_sms.rules.seen.views import View

# Past this many words and marks a text is chat, which bounds the work, unless it is a message or a
# JOIN, or starts with an exact form in capitals.
LONGEST_COMMAND = 80

_NOTHING = Term("DOT")
_ANCHORS = frozenset({"at", "stop", "number", "arrived", "to"})
_STEPS = frozenset({"turn", "t", "move", "round", "leg"})
_ROUTES = frozenset({"the", "a", "line", "route"})
_SOUNDS_LIKE = {"won": "1", "to": "2", "for": "4", "ate": "8"}
_AS_WORDS = {"2": "to", "4": "for"}
_BEFORE_A_STOP = frozenset({"arrived", "to", "black", "stuck", "mean", "not", "TURN", "COLON"})
_IN_A_LIST = BREAKS | {"NUMBER", "STOP", "STAR", "then", "and", "now"}
_COUNTS = {"1": "1", "2": "2", "3": "3", "one": "1"}
# An initial that could be either of two modes stands for neither.
_INITIALS = {"b": Mode.BUS, "t": Mode.STREETCAR, "c": Mode.STREETCAR, "s": None, "st": None}


def analyse(words: Words, view: View) -> list[Term]:
    """The terms of a text, as this seat would mean them."""
    return _with_numbers(terms_of(_without_quotation(words[:LONGEST_COMMAND]), view), view)


def _without_quotation(words: Words) -> Words:
    """The words with one mark in place of a quotation, since that is someone else's."""
    marks = [index for index, word in enumerate(words) if word == '"']
    if not marks:
        return words
    return words[: marks[0]] + (words[marks[-1] :] if marks[1:] else ('"',))


def _with_numbers(terms: Terms, view: View) -> list[Term]:
    """Settles each number, and each lone letter, since "x" and "t" depend on a number nearby."""
    terms = [_NOTHING, _NOTHING, *_without_numbering(terms), _NOTHING]
    settled = terms[:2]
    for term, after in pairwise(terms[2:]):
        *_, earlier, before = settled
        word = term.symbol
        if word in _SOUNDS_LIKE and after.symbol in BREAKS and _wants_a_digit(before):
            tens = settled.pop().words[0][:-1] if before.place else ""
            place = gazetteer(view.board).numbered(tens + _SOUNDS_LIKE[word])
            settled.append(Term("NUMBER", place.words, sure=False, place=place))
        elif not (word[0].isdigit() or word[0] == "$" or word == "one"):
            settled.append(_letter(term, before, after, view))
        elif before.symbol in _STEPS and (word.isdigit() or word == "one"):
            settled[-1] = Term("TURN")
        else:
            settled.append(_number(term, earlier, before, after, view.board))
    return list(_without_units(settled[2:]))


def _wants_a_digit(term: Term) -> bool:
    """Whether a digit may follow. Dictation writes "stop for", and "forty to" for 42, not 40."""
    return term.words == ("stop",) or (term.symbol == "NUMBER" and term.words[0].endswith("0"))


def _route_mode(number: str, board: Board) -> Mode | None:
    """The mode of the routes with this number, or None if a tram and a bus, say, share it."""
    modes = {line.mode for line in board.lines if line.name.split()[0] == number}
    return modes.pop() if len(modes) == 1 else None


def _number(term: Term, earlier: Term, before: Term, after: Term, board: Board) -> Term:
    """What a number is, by the two terms before it and the one after."""
    word = term.symbol
    if not word.isdigit() and word != "one":
        return Term("ORDINAL" if word[-1].isalpha() else "TIME", (word,))
    if UNITS.intersection(after.words[:1]) or LABELS.intersection(before.words):
        return Term("QUANTITY", (word,))
    anchored = before.symbol in _ANCHORS or (earlier.symbol, before.symbol) == ("at", "the")
    if not anchored:
        if _is_count(word, before, after):
            return Term("COUNT", (_COUNTS[word],))
        if word != "one" and before.symbol in _ROUTES:
            return Term("ROUTE", (word,), mode=_route_mode(word, board))
        if after.symbol.islower() and after.symbol not in KNOWN:
            return Term("QUANTITY", (word,))
    if word in _AS_WORDS and _is_a_word(before, after):
        return Term(_AS_WORDS[word], (word,), sure=False)
    if word == "one" and not (anchored and after.symbol in ("DOT", "COMMA", "now")):
        return Term("ONE", (word,))
    place = gazetteer(board).numbered(_COUNTS.get(word, word))
    if not place.stops and (mode := _route_mode(word, board)):
        return Term("ROUTE", (word,), mode=mode)
    return Term("NUMBER", (word,), place=place)


def _is_a_word(before: Term, after: Term) -> bool:
    """Whether a digit stands for a word, as in "me 2" and "4 sure"."""
    ends = after.symbol in _IN_A_LIST or after.symbol.isdigit()
    if before.symbol == "arrived" and after.symbol not in BREAKS:  # "made it 2 Union"
        return True
    if before.symbol in ("at", "stop", "number"):
        return before.symbol == "stop" and not ends
    return not (ends and before.symbol in _IN_A_LIST | _BEFORE_A_STOP)


def _is_count(word: str, before: Term, after: Term) -> bool:
    return word in _COUNTS and not {before.symbol, after.symbol}.isdisjoint({"x", "times", "MODE"})


def _letter(term: Term, before: Term, after: Term, view: View) -> Term:
    if term.symbol == "STAR" and before.symbol == "MODE" and after.symbol in _COUNTS:
        return Term("x")
    if term.symbol == "x" and before.symbol != "COUNT" and not _multiplies(before, after):
        return Term("US" if view.me.on_x_side else "THEM", term.words)
    if term.symbol in _INITIALS and not after.symbol.isdigit():
        return replace(term, symbol="LETTER", sure=False, mode=_INITIALS[term.symbol])
    return term


def _multiplies(before: Term, after: Term) -> bool:
    return after.symbol in _COUNTS or (before.symbol == "MODE" and after.symbol.isdigit())


def _without_numbering(terms: Terms) -> list[Term]:
    """Makes labels of the numbers in "1. bus 2. bus 3. subway", which only give the order."""
    labels = [
        index
        for index, term in enumerate(terms)
        if term.symbol in _COUNTS and _next_word(terms[index + 1 : index + 4]) == "MODE"
    ][-3:]
    if [terms[index].symbol for index in labels] != ["1", "2", "3"]:
        return list(terms)
    return [
        Term("TURN") if index in labels and terms[index - 1].symbol not in _STEPS else term
        for index, term in enumerate(terms)
    ]


def _next_word(terms: Terms) -> str | None:
    return next((t.symbol for t in terms if t.symbol not in ("DOT", "COMMA", "COLON")), None)


def _without_units(terms: Terms) -> Iterator[Term]:
    for before, term in zip([_NOTHING, *terms], terms, strict=False):
        if not (before.symbol == "QUANTITY" and UNITS.intersection(term.words[:1])):
            yield term
