"""Matches whole names in any of their variants: "St" or "Street", "7" or "Seventh"."""

from collections import defaultdict

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.language.reading.words import Words, bare, words_of
from scotland_yard_sms.language.speech.places import ABBREVIATIONS, COMPASS, NUMERALS, TITLES, place

_LONG_FORMS = (ABBREVIATIONS | COMPASS | NUMERALS).items()
_STANDARD_FORMS = (
    {short.lower(): long.lower() for short, long in _LONG_FORMS}
    | {title.lower(): ABBREVIATIONS[short].lower() for short, title in TITLES.items()}
    | {"&": "and", "one": "1", "first": "1", "second": "2", "third": "3"}
    | {"key": "quay", "keys": "quays", "center": "centre", "harbor": "harbour"}
)


class WholeNames:
    """A board's names, as written and in any variant. The written name wins a tie."""

    def __init__(self, board: Board) -> None:
        self._written: dict[Words, list[int]] = defaultdict(list)
        self._variants: dict[Words, list[int]] = defaultdict(list)
        for stop in board.stops:
            for name in (stop.name, *stop.aliases):
                self._add(stop.id, name)
        names = [*self._written, *self._variants]
        self._longest = max(map(len, names), default=0)
        self._first_words = {standard_form(name[0]) for name in names}

    def starting(self, words: Words) -> tuple[Words, list[int]]:
        """The longest name that `words` start with, and the stops that have it."""
        if words and standard_form(words[0]) in self._first_words:
            variant = tuple(map(standard_form, words[: self._longest]))
            for end in range(len(variant), 0, -1):
                if stops := self._written.get(words[:end]) or self._variants.get(variant[:end]):
                    return words[:end], stops
        return (), []

    def _add(self, stop: int, name: str) -> None:
        written = words_of(name)
        for words in (written, bare(written)):
            if not is_numbers(words):
                self._written[words].append(stop)
        for words in (bare(written), bare(words_of(place(name)))):
            if not is_numbers(variant := tuple(map(standard_form, words))):
                self._variants[variant].append(stop)


def standard_form(word: str) -> str:
    """The one form that stands for all of a word's variants."""
    return word.rstrip("stndrh") if word[0].isdigit() else _STANDARD_FORMS.get(word, word)


def is_numbers(words: Words) -> bool:
    """Whether the words only give stops by number, whatever a stop may be called."""
    return all(word.isdigit() or word in ("and", "one") for word in words)
