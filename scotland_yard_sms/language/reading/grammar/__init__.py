"""Loads the reader's vocabulary and grammar from the TOML files beside this one.

parts.toml describes the notation, and the files in acts/ hold the rules.
"""

import re
import tomllib
from collections.abc import Iterator
from enum import StrEnum, auto
from importlib.resources import files
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct

from scotland_yard_sms.language.reading.words import Words


class Fit(StrEnum):
    """How much else may stand beside a phrase that is to count, from least to most."""

    ALONE = auto()  # nothing in the text but filler
    CLAUSE = auto()  # nothing in its clause but filler
    ASKING = auto()  # the same, and it may be a question
    START = auto()  # anything may follow it
    ANYWHERE = auto()  # anything that does not mark it as talk: see marks.toml
    ALWAYS = auto()  # anything, since the phrase is itself a question or a denial
    # A hint is the least that an act can be made of. It is a last resort, and is never sure.
    HINT = auto()  # the same as ANYWHERE, but for the marks under `despite`
    ASKED_HINT = auto()  # anything that marks it as a question or a request

    @property
    def is_hint(self) -> bool:
        return self in (Fit.HINT, Fit.ASKED_HINT)


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """The ways of saying one act that have the same fit."""

    act: str  # what it does: see free/acts.py
    fit: Fit
    says: tuple[str, ...]
    needs: frozenset[str] = frozenset()  # what must be true: see `_facts_about` in free/matching.py
    sure: bool = False  # it may act at once; otherwise it is only offered
    notice: bool = False  # if it turns out to be chat, the sender hears that nothing was recorded
    relay: bool = False  # it may be meant for the partner, who gets the text as well
    despite: frozenset[str] = frozenset()  # the marks that do not make talk of its hint


Phrases = list[tuple[Rule, re.Pattern[str]]]


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


def _listed(text: str) -> frozenset[str]:
    return frozenset(" ".join(entry.split()) for entry in text.split(","))


def _rules(topic: str) -> Iterator[Rule]:
    for act, tables in _load(f"acts/{topic}").items():
        for table in tables:
            for fit, says in table["says"].items():
                yield msgspec.convert(table | {"act": act, "fit": fit, "says": says}, Rule)


def _pattern(*phrases: str) -> re.Pattern[str]:
    """Compiles the grammar's notation, to match symbols that are each followed by a space."""
    return re.compile(f"(?<![^ ])(?:{'|'.join(map(_expand, phrases)) or '(?!)'})")


def _expand(phrase: str) -> str:
    return re.sub(r"\w+|[(\s]", lambda found: _piece(found[0].strip()), phrase)


def _piece(piece: str) -> str:
    if piece == "_":
        return f"(?:(?!(?:{'|'.join(sorted(_NOT_HARMLESS))}) )[^ ]+ )"
    if piece in _PARTS:  # atomic, so that no list of stops or modes can be tried in many ways
        return f"(?>{_expand(_PARTS[piece])})"
    return {"(": "(?:", "": ""}.get(piece, f"(?:{piece} )")


_lexicon = _load("lexicon")
SYMBOLS: dict[Words, Words] = {(",",): ("COMMA",), ("\n",): ("DOT",)} | {
    tuple(phrase.split()): tuple(symbols.split())
    for symbols, phrases in _lexicon["symbols"].items()
    for phrase in _listed(phrases)
}
CORRECTABLE = sorted(_listed(_lexicon["correctable"]))
KEY_WORDS = sorted(_listed(_lexicon["key_words"]))
UNITS, LABELS, ALARMS, DISTRESS = (
    _listed(_lexicon[name]) for name in ("units", "labels", "alarms", "distress")
)
REACTIONS = _listed(_lexicon["reactions"])
GLUE, _ASIDES, LOADED, _COMMON = (
    _listed(_lexicon["classes"][name]) for name in ("glue", "asides", "loaded", "common")
)
FILLER = GLUE | _ASIDES
BREAKS = frozenset({"COMMA", "DOT", "QUERY"})
_NOT_HARMLESS = BREAKS | LOADED | {"is", "NUMBER", "STOP", "ROUTE", "MODE", "retract"}

_PARTS: dict[str, str] = _load("parts")
_context, _marks = _load("context"), _load("marks")
CONTEXT = {name: _pattern(*phrases) for name, phrases in _context.items()}
MARKS = {
    kind: (_pattern(*sides.get("before", ())), _pattern(*sides.get("after", ())))
    for kind, sides in _marks.items()
}

# Tags come before reports, so that "take it back" withdraws an open claim rather than a stop.
_TOPICS = ("sayings", "tags", "reports", "plans", "shootouts", "questions", "day")
RULES = [rule for topic in _TOPICS for rule in _rules(topic)]
# Phrases compete, so each is matched alone. Of one rule's hints, the first that fits will do.
PHRASES = [(rule, _pattern(each)) for rule in RULES if not rule.fit.is_hint for each in rule.says]
HINTS = [(rule, _pattern(*rule.says)) for rule in RULES if rule.fit.is_hint]
SAYINGS = _pattern(*(phrase for rule in RULES if rule.act == "chat" for phrase in rule.says))

_written = chain(
    _PARTS.values(),
    *_context.values(),
    *(rule.says for rule in RULES),
    *(phrases for sides in _marks.values() for phrases in sides.values()),
)
GRAMMAR_WORDS = frozenset(re.findall(r"\w+", " ".join(_written))) | FILLER | LOADED
KNOWN = GRAMMAR_WORDS.union(
    _COMMON | UNITS | _listed(_lexicon["everyday"]),
    CORRECTABLE,
    *SYMBOLS.values(),
    (phrase[0] for phrase in SYMBOLS if len(phrase) == 1),
)
