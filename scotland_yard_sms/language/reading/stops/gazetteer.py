"""Finds stops by name: with cross streets in either order, cut short, or misspelt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.language.reading.grammar import KNOWN
from scotland_yard_sms.language.reading.stops.variants import WholeNames, standard_form
from scotland_yard_sms.language.reading.words import Words, bare, words_of

# Words that people put into a name, or leave out of it, without meaning another place.
_CROSSINGS = frozenset({"&", "and", "n", "at", "x", "-", "with", "corner", "on"})
_TITLES = frozenset({"st", "saint"})
_SUFFIXES = frozenset({"station", "stn", "sta", "street", "ave", "avenue", "rd", "road", "blvd"})
_OPTIONAL = _CROSSINGS | _TITLES | _SUFFIXES - {"avenue"}

_SIDES = frozenset({"west", "east", "north", "south", "w", "e", "s"})

_ALIKE = 80  # out of 100: "young" is 80 like "yonge"
_HOURS = 12
_LONGEST_NAME = 12
_DISTINCTIVE = 6  # letters: a shorter word is often one slip from an everyday one


class Likeness(IntEnum):
    """How closely some words match a stop's name, from least to most."""

    FAINT = auto()
    PART = auto()
    MISSPELT = auto()
    EXACT = auto()


class NamedStops(Struct, frozen=True):
    """The stops that some words may mean, best first."""

    words: Words
    stops: tuple[int, ...]
    likeness: Likeness = Likeness.EXACT

    @property
    def is_number(self) -> bool:
        return len(self.words) == 1 and self.words[0].isdigit()

    @property
    def may_be_an_hour(self) -> bool:
        return self.is_number and any(stop <= _HOURS for stop in self.stops)


class Gazetteer:
    """An index of a board's names. It knows of no game, so it cannot give Mr. X away."""

    def __init__(self, board: Board) -> None:
        self._numbers = {str(stop.id): stop.id for stop in board.stops}
        self._whole = WholeNames(board)
        self._names: list[tuple[int, Words]] = []
        self._stations: set[int] = set()  # the names that end in "station"
        self._using: dict[str, set[int]] = defaultdict(set)
        for stop in board.stops:
            for name in (stop.name, *stop.aliases):
                self._add(stop.id, words_of(name))
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in filter(str.isalpha, self._using):
            self._by_initial[word[0]].append(word)

    def numbered(self, digits: str) -> NamedStops:
        """The stop with this number, or none. Numbers are never matched loosely."""
        stop = self._numbers.get(digits.lstrip("0"))
        return NamedStops((digits,), (stop,) if stop else ())

    def named(self, words: Words) -> NamedStops | None:
        """The longest name that `words` start with."""
        found = filter(None, (self.spelled(words), self._loosely(words[:_LONGEST_NAME])))
        return max(found, key=lambda place: len(place.words), default=None)

    def along(self, street: Words) -> tuple[int, ...]:
        """Every stop with these words in its name."""
        names = set.intersection(*(self._using.get(word, set()) for word in _core(street)))
        return _each_once(self._names[name][0] for name in sorted(names))

    def _add(self, stop: int, name: Words) -> None:
        for spelling in _spellings(bare(name)):
            for word in spelling:
                self._using[word].add(len(self._names))
            if name[-1:] == ("station",):
                self._stations.add(len(self._names))
            self._names.append((stop, spelling))

    def spelled(self, words: Words) -> NamedStops | None:
        """The longest name that `words` start with, as the board has it or as it is said."""
        spelling, stops = self._whole.starting(words)
        return NamedStops(spelling, _each_once(stops)) if stops else None

    def _loosely(self, words: Words) -> NamedStops | None:
        names: set[int] = set()
        heard: list[str] = []
        end = 0
        for index, word in enumerate(chain(words[:1], map(self._as_written, words[1:]))):
            fitting = self._names_with(word, index > 0)
            if heard:
                fitting = {name for name in names & fitting if self._has_room(name, heard, word)}
            if fitting:
                names, end = fitting, index + 1
                heard.append(word)
            elif heard and index == end and self._is_suffix(words[index:]):
                end += 1
            elif word not in (_OPTIONAL | _SIDES if heard else _TITLES):
                break
        if all(word.isdigit() for word in heard):
            return None
        return self._likeliest(words[:end], heard, names)

    def _likeliest(self, words: Words, heard: list[str], names: set[int]) -> NamedStops | None:
        spellings = [self._names[name] for name in sorted(names)]
        part = [stop for stop, name in spellings if set(heard) < set(name)]
        exact = [name for name in sorted(names) if sorted(self._names[name][1]) == sorted(heard)]
        # "Queens Quay" is a street with several stops, though "Queens Quay Station" is one.
        unsaid = part and self._stations.issuperset(exact) and words[-1] not in _SUFFIXES
        if exact and not unsaid:
            return NamedStops(words, _each_once(self._names[name][0] for name in exact))
        # "queens" may be Queen misspelt or Queen's Park cut short, but "spadna" is just Spadina.
        whole = [stop for stop, name in spellings if len(name) == len(heard)]
        if part:
            return NamedStops(words, _each_once(whole + part), Likeness.PART)
        if not whole and _CROSSINGS.intersection(words) and self._using.keys() >= set(heard):
            return None  # real streets, at a corner that is not on the board
        if len("".join(heard)) < _DISTINCTIVE:
            likeness = Likeness.FAINT
        else:
            likeness = Likeness.MISSPELT if whole else Likeness.PART
        return NamedStops(words, _each_once(whole or (stop for stop, _ in spellings)), likeness)

    def _as_written(self, word: str) -> str:
        """The board's own form of a word: "quay" for "key"."""
        kept = word in self._using or word in _OPTIONAL or word in _SIDES or word in KNOWN
        return word if kept or standard_form(word) not in self._using else standard_form(word)

    def _is_suffix(self, words: Words) -> bool:
        """Whether the first word ends a name, as "st" does in "king st" but not "st george"."""
        if words[0] in _SIDES:  # the "w" of "dundas w", but not of "dundas w marco"
            return not bare(words[1:2])
        return words[0] in _SUFFIXES or (words[0] == "st" and not self.spelled(words))

    def _has_room(self, name: int, heard: list[str], word: str) -> bool:
        spelling = self._names[name][1]
        if word in spelling:
            return len(spelling) > len(heard) and spelling.count(word) > heard.count(word)
        return len(spelling) > len(heard) and all(fuzz.ratio(word, each) < _ALIKE for each in heard)

    def _names_with(self, word: str, within_a_name: bool) -> set[int]:
        spellings = [word]
        others = self._by_initial.get(word[0], [])
        if within_a_name and len(word) > 1 and word not in KNOWN and word not in _OPTIONAL:
            spellings += [each for each in others if is_short_for(word.removesuffix("s"), each)]
        if len(word) > 3 and word not in KNOWN:
            alike = process.extract(word, others, scorer=fuzz.ratio, score_cutoff=_ALIKE)
            spellings += [each for each, _, _ in alike]
            if word not in self._using:
                spellings += [each for each in others if each.startswith(word)]
        return set().union(*(self._using.get(each, ()) for each in spellings))


@lru_cache(maxsize=16)
def gazetteer(board: Board) -> Gazetteer:
    return Gazetteer(board)


def _core(words: Words) -> Words:
    return tuple(word for word in words if word not in _OPTIONAL) or words


def _spellings(name: Words) -> Iterator[Words]:
    """A name as it is, and with each space in turn left out: "lakeshore", "stgeorge"."""
    yield _core(name)
    for index in range(len(name) - 1):
        if name[index].isalpha() and name[index + 1] not in _OPTIONAL:
            yield _core((*name[:index], name[index] + name[index + 1], *name[index + 2 :]))


def is_short_for(short: str, word: str) -> bool:
    """Whether one word abbreviates another, as "pk" does "park"."""
    return len(short) > 1 and LCSseq.similarity(short, word) == len(short)


def _each_once(stops: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(stops))
