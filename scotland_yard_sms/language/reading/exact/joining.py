"""Reads the texts that need no seat: NEW GAME, JOIN and REJOIN.

The code and the name may come in either order, or in a sentence: "hi its Lin, joining MAPLEOTTER".
With a code and no sure name, the sender is asked for one, and the name alone then joins. A REJOIN
that lacks either is told what it needs, and costs no try at a code.
"""

import re

from scotland_yard_sms.language import codes
from scotland_yard_sms.language.reading.grammar import KNOWN
from scotland_yard_sms.language.reading.invisible import visible
from scotland_yard_sms.language.reading.words import bare, plain_name, words_of
from scotland_yard_sms.rules.commands import Command, Doubt, Join, NewGame, Rejoin, Unclear
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Phase

_NEW_GAME = re.compile(
    r"((start|make|create) )?(a )?new ?game( (in|on))?(?P<board>( \w+){0,4}?)( please)?"
)
_JOIN = re.compile(
    r"\b(?P<again>re-? ?)?(join|jion)(?P<ending>ing|ed|s)?\b\W*((the )?(game|code)\b\W*)*"
    rf"(?P<code>{codes.PATTERN.pattern}|\w*)(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_CODE = re.compile(rf"\b{codes.PATTERN.pattern}", re.IGNORECASE)
_NAME = r"(?P<name>[^\W\d][\w'-]*( [^\W\d][\w'-]*){0,2}?)"
_SELF_INTRODUCTIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(my name is|name'?s|this is|it'?s|it is|i'?m|i am) {_NAME}"
        r"( ?[,.!;:\n-]| (here|and|i|(re-?)?join\w*)\b|\s*$)",
        rf"^((hi|hey|hello)\W+)?{_NAME}( here\b|,? (is )?(re-?)?joining\b)",
    )
]
# The invitation's own words, which people forward whole, and then perhaps add a name to.
_INVITATION = re.compile(
    r"\W*((and )?your ?name\b|name>)(\W*to [-+()\d ]{7,30})?(\W*or join at \S+)?"
    r"\W*(reply stop to opt out\W*)?",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(r"^((and|as|my name is|name:|this is|it'?s|i'?m|i am) )+", re.IGNORECASE)
_TRAILER = re.compile(r" to [-+()\d ]{7,}.*|[ ,.!]+(please|pls|thanks|thx)$", re.IGNORECASE)
_PIN = re.compile(r"((?P<name>.+?)[ ,]+)??(pin\W*)?(?P<pin>\d{4})", re.IGNORECASE)
_PIN_BELOW = re.compile(r"\n(?=(pin:? ?)?\d{4}$)", re.IGNORECASE)
_NO_CODES = frozenset({"ME", "US", "HIM", "HER", "THEM", "YOU", "IN", "UP", "THE", "A", "AS", "MY"})
_NO_NAMES = frozenset(
    {"ok", "okay", "k", "yes", "no", "hi", "hello", "hey", "thanks", "sorry", "huh"}
    | {"what", "why", "how", "who", "where", "which", "wait", "hang", "hold"}
)
_LONGEST_NAME = 100  # far past what the rules will take


def read_joining(text: str, view: View | None) -> Command | None:
    if new := _NEW_GAME.fullmatch(" ".join(bare(words_of(text))).strip(' "')):
        # From a player, "new game next week" is talk.
        may_name = not view or "NEW GAME" in text or (view.result and view.organizing)
        if not new["board"] or may_name:
            return NewGame(new["board"].strip())
    verb = _JOIN.search(text)
    # "Joining" is an everyday word to anyone, so it counts only beside a code.
    if verb and not verb["ending"] and (_CODE.fullmatch(verb["code"]) or not _whole_code(text)):
        return _by_keyword(verb, view)
    return _by_code(text, verb, view)


def read_name(text: str) -> str | None:
    """The answer to "Add your name", unless it is plainly something else."""
    name = _name(visible(text))
    words = name.lower().split()
    return name if 0 < len(words) <= 3 and "?" not in text and words[0] not in _NO_NAMES else None


def _by_keyword(verb: re.Match[str], view: View | None) -> Command | None:
    """JOIN or REJOIN, with the word after it taken for the code."""
    before, code = verb.string[: verb.start()], _code(verb["code"])
    # From a player, "join" is an everyday word unless it leads the text and has a code after it.
    seated = view is not None and view.phase is not Phase.OVER
    leads, is_a_code = not any(map(str.isalnum, before)), bool(_CODE.fullmatch(code))
    if view and code != view.code and (code in _NO_CODES or (seated and not leads)):
        return None
    if view and view.me.playing and seated and not (leads and (is_a_code or "JOIN" in verb.string)):
        return None
    if verb["again"]:
        # Half a code is one misspelt. Anything else is the name, with the code left out.
        may_be_a_code = any(word in code for word in codes.WORDS)
        return _rejoin(code if may_be_a_code else "", verb["rest"], before)
    # Whoever forwards the invitation may introduce themselves, and is not the one who joins.
    introduced = None if _INVITATION.match(verb["rest"]) else _introduced(before)
    name = _name(verb["rest"])
    if introduced and not ("JOIN" in verb.string and _is_a_name(name)):
        name = introduced
    if name and code and code not in _NO_CODES:
        return Join(code, name)
    return Unclear(Doubt.HOW_TO_JOIN, (code,) if is_a_code else ())


def _by_code(text: str, verb: re.Match[str] | None, view: View | None) -> Command | None:
    """A join known by its code, which counts at the start, after "joining" or from a stranger."""
    seated = view is not None and view.phase is not Phase.OVER
    found = _CODE.match(text, len(text) - len(text.lstrip(' "“”')))
    if verb and not found and not (seated and verb.start()):
        found = _CODE.match(text, verb.start("code")) or _whole_code(text)
    if not found and not view:
        found = _whole_code(text)
    if not found or (view and seated and view.me.playing):
        return None
    code, before, after = _code(found[0]), text[: found.start()], text[found.end() :]
    if view and code in codes.WORDS and code != view.code:
        return None
    if verb and verb.start() == 0 and not verb["ending"]:  # "JOIN Lin <code>"
        between = text[verb.start("code") : found.start()]
        after = f"{between} {after.strip()}" if _is_a_name(between) else after
    if verb and verb["again"]:
        return _rejoin(code, after, before)
    name = read_name(after)
    if before.strip(' "“”') or verb:  # in a sentence, what follows the code may be more of it
        name = _introduced(before) or (name if name and _is_a_name(name) else None)
    return Join(code, name) if name else Unclear(Doubt.HOW_TO_JOIN, (code,))


def _rejoin(code: str, after: str, before: str) -> Command:
    """A REJOIN, from the words on each side of its code."""
    name, pin = _name(_PIN_BELOW.sub(" ", after)), None
    if found := _PIN.fullmatch(name):
        name, pin = found["name"] or "", found["pin"]
    if not _is_a_name(name):
        name = _introduced(before) or name
    return Rejoin(code, name, pin) if code and name else Unclear(Doubt.HOW_TO_REJOIN)


def _whole_code(text: str) -> re.Match[str] | None:
    """The first code of two words or more, since one alone may be a name or a snack."""
    return next((each for each in _CODE.finditer(text) if _code(each[0]) not in codes.WORDS), None)


def _introduced(text: str) -> str | None:
    """The name in "hi its Lin," or "Lin here"."""
    found = (pattern.search(text.replace("’", "'")) for pattern in _SELF_INTRODUCTIONS)
    return next(
        (plain_name(each["name"]) for each in found if each and _is_a_name(each["name"])), None
    )


def _is_a_name(name: str) -> bool:
    """Whether this is sure to be a name, having no everyday word in it."""
    words = words_of(name)
    return bool(words) and not any(
        word in KNOWN or word in _NO_NAMES or _JOIN.match(word) for word in words if word[1:]
    )


def _code(typed: str) -> str:
    return re.sub("[ -]", "", plain_name(typed)).upper()


def _name(rest: str) -> str:
    if invitation := _INVITATION.match(rest):
        rest = rest[invitation.end() :]
    lines = filter(None, map(plain_name, rest.splitlines()))
    name = next(lines, "")[:_LONGEST_NAME]
    return plain_name(_TRAILER.sub("", _INTRODUCTION.sub("", name)))
