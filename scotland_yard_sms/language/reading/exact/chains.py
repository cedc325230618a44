"""Reads a text that is all exact forms: one, or a chain such as `AT 22 ANYWAY, BLACK 14`."""

import re
from itertools import dropwhile, pairwise, product

from scotland_yard_sms.language.reading.exact.forms import KEYWORDS, SHOWDOWNS, read_form
from scotland_yard_sms.language.reading.exact.keywords import read_message
from scotland_yard_sms.language.reading.exact.organizer import ORGANIZERS_FORMS
from scotland_yard_sms.language.reading.grammar import SYMBOLS
from scotland_yard_sms.language.reading.offers import Commands, is_sure
from scotland_yard_sms.language.reading.terms.analysis import LONGEST_COMMAND
from scotland_yard_sms.language.reading.words import Words, bare, is_emoji, words_of
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands import Doubt, Guess, Unclear
from scotland_yard_sms.rules.commands.base import Who
from scotland_yard_sms.rules.seen.views import View

_LONGEST_CHAIN = 8  # forms
# Where one form ends and the next begins. Other commas part stops or modes.
_LINKS = frozenset(product(",;\n", KEYWORDS - {"stop"}))

_ORGANIZERS = "|".join(ORGANIZERS_FORMS)
_NEXT_ORDER = re.compile(rf"[\n,;.]\s*(?=(?:(?i:{_ORGANIZERS})|ALL|TELL|RENAME|BEGIN)\b)")
_PLEASE = re.compile(r"^\s*(please|pl[sz])\b\W*", re.IGNORECASE)
_THANKS = re.compile(r"[\s,]+(please|pl[sz]|thanks|thx)\W*$", re.IGNORECASE)
_REASON = re.compile(r"[\n,;(]|\.\s|\s-\s")
_SETTING = re.compile(r"set\b", re.IGNORECASE)
_CLOSURE = re.compile(
    r"(close|(re)?open) (\d+(?! ?(m|min)\b)|lines?|routes?|stops?|all)\b", re.IGNORECASE
)


def read_exact(text: str, words: Words, view: View) -> Commands:
    """Reads anyone's forms, which chain if they are all moves, or if the text starts in capitals.

    A Guess or an Unclear from here is a last resort, since the text may make sense as free typing.
    """
    pictured = any(is_emoji(word) and (word,) in SYMBOLS for word in words)
    if len(words) > LONGEST_COMMAND or "?" in words:
        return ()
    if pictured and bare(words) not in SHOWDOWNS:
        return ()  # a picture that stands for a word is no mere decoration
    words = _closed_up(words, view)
    whole = read_form(text, words, view)
    cuts = [i + 1 for i, pair in enumerate(pairwise(words)) if pair in _LINKS]
    if is_sure(whole) or not 0 < len(cuts) < _LONGEST_CHAIN:
        return whole
    forms = [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]
    chain = _joined([read_form(text, form, view) for form in forms])
    # Neither "at 47, leave" nor "ROCK, PAPER, SCISSORS" is a chain.
    deliberate = all(isinstance(each, cmd.Move) for each in chain) or text.lstrip()[:2].isupper()
    if not chain or not deliberate or isinstance(chain[0], cmd.Throw):
        return ()
    return tuple(each for each in chain if isinstance(each, Unclear | Guess))[:1] or chain


def read_organizers_orders(text: str, view: View) -> Commands:
    """Reads a chain with an organizer's order in it, which may be in any case and have a please.

    It is cut as text and not as words, since a message such as `ALL lunch!` may end it.
    """
    parts = _NEXT_ORDER.split(_PLEASE.sub("", text))
    if (parts == [text] and not _THANKS.search(text)) or len(parts) > _LONGEST_CHAIN:
        return ()
    chain = _joined([_read_part(part, view) for part in parts])
    # What follows ALL, TEAM or SOS is the message, whatever it says.
    cuts_a_message = any(isinstance(c, cmd.Talk | cmd.Sos) for c in chain[:-1])
    organizes = any(each.usage.who is Who.ORGANIZER for each in chain)
    return chain if is_sure(chain) and organizes and not cuts_a_message else ()


def attempted_order(text: str, view: View) -> Guess | Unclear | None:
    """The reply to an organizer's chat that starts like an order, and so might pass for one.

    An order with a reason after it is offered. A CLOSE, OPEN or SET that cannot be read gets help.
    """
    text = _PLEASE.sub("", text)
    if not re.match(rf"({_ORGANIZERS})\b", text, re.IGNORECASE):
        return None
    match _read_part(_REASON.split(text)[0], view):
        case [order] if isinstance(order, cmd.Order):
            return Guess((order,))
    if _SETTING.match(text) and (not view.listeners or text.startswith("SET")):
        return Unclear(Doubt.HOW_TO_SET)
    return Unclear(Doubt.WHICH_CLOSURE) if _CLOSURE.match(text) else None


def _joined(readings: list[Commands]) -> Commands:
    """All of the parts' commands, or none if any part could not be read."""
    return sum(readings, ()) if all(readings) else ()


def _read_part(part: str, view: View) -> Commands:
    message, form = read_message(part, view), _THANKS.sub("", part)  # a message keeps every word
    return (message,) if message else read_exact(form, words_of(form), view)


def _closed_up(words: Words, view: View) -> Words:
    """The words from the first real one on, with "shoot out" and "mr x" as single keywords."""
    joined = " ".join(dropwhile(lambda word: not bare([word]), words))
    if view.organizing and words[:2] == ("mr", "x"):
        joined = joined.replace("mr x", "mrx", 1)
    return tuple(joined.replace("shoot out", "shootout").split(" "))
