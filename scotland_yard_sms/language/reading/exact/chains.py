"""Cuts a text into exact forms: one, a chain such as `AT 22 ANYWAY, BLACK 14`, or the start of it.

Texts are cut as they were typed and not as words, since a message such as `ALL lunch!` may end one.
"""

import re
from collections.abc import Iterator
from itertools import islice

from scotland_yard_sms.language.reading.exact.forms import KEYWORDS, read_form
from scotland_yard_sms.language.reading.exact.keywords import read_message
from scotland_yard_sms.language.reading.exact.organizer import ORGANIZERS_FORMS
from scotland_yard_sms.language.reading.noise import LINK
from scotland_yard_sms.language.reading.offers import Commands, is_sure
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands.base import Who
from scotland_yard_sms.rules.seen.views import View

_MOST_PARTS = 8
_LONGEST_LEAD = 100  # characters

_KEYWORD = "|".join(sorted(KEYWORDS - {"stop"}))
_ORGANIZERS_KEYWORD = "|".join(ORGANIZERS_FORMS)
# Where one form ends and the next begins. Other commas part stops or modes.
_NEXT_ORDER = re.compile(rf"[\n,;.]\s*(?=(?:(?i:{_ORGANIZERS_KEYWORD})|ALL|TELL|RENAME|BEGIN)\b)")
_NEXT_FORM = re.compile(rf"[\n,;]\s*(?=(?i:{_KEYWORD})\b)|{_NEXT_ORDER.pattern}")
_MANNERS = re.compile(
    r"^\s*(please|pl[sz])\b\W*|[\s,]+(please|pl[sz]|thanks|thx)\W*$", re.IGNORECASE
)
_BREAK = re.compile(rf"[\n,;!(\[\"“„«–—]|\.(?!\d)|\s-|-\s|{LINK.pattern}", re.IGNORECASE)


def read_exact(text: str, view: View) -> Commands:
    """The commands of a text that is all exact forms.

    A Guess or an Unclear from here is a last resort, since the text may make sense as free typing.
    """
    whole = _read_politely(text, view)
    if is_sure(whole):
        return whole
    parts = list(islice(_parts(text, view), _MOST_PARTS + 1))
    if not 1 < len(parts) <= _MOST_PARTS:
        return whole
    readings = [_read_part(part, view) for part in parts]
    chain = sum(readings, ())
    if not all(readings) or not _is_a_chain(chain, text, view):
        return ()
    return tuple(each for each in chain if isinstance(each, cmd.Unclear | cmd.Guess))[:1] or chain


def openings(text: str) -> Iterator[tuple[str, str]]:
    """Each start of a text that ends at punctuation or a link, longest first, and its rest."""
    breaks = islice(_BREAK.finditer(text[:_LONGEST_LEAD]), _MOST_PARTS)
    for cut in reversed([each.start() for each in breaks]):
        yield text[:cut], text[cut:]


def is_organizing(command: cmd.Command, view: View) -> bool:
    """Whether it is one of the organizer's orders, and the organizer sent it."""
    return view.organizing and command.usage.who is Who.ORGANIZER


def _parts(text: str, view: View) -> Iterator[str]:
    """The text of each form. A message runs to the end, and SET MEET to the next order."""
    while not isinstance(message := read_message(text, view), cmd.Talk | cmd.Sos):
        if not (cut := (_NEXT_ORDER if message else _NEXT_FORM).search(text)):
            break
        yield text[: cut.start()]
        text = text[cut.end() :]
    yield text


def _is_a_chain(commands: Commands, text: str, view: View) -> bool:
    """Whether the forms were all meant, as "at 47, leave" and "ROCK, PAPER, SCISSORS" are not."""
    others = (each for each in commands if not isinstance(each, cmd.Pause | cmd.Resume))
    if view.organizing and all(is_organizing(each, view) for each in others):
        return True
    # After a move, "ALL GOOD" is for a partner, and may say where he is going.
    if isinstance(commands[0], cmd.Throw) or isinstance(commands[-1], cmd.Talk):
        return False
    if all(is_organizing(each, view) for each in commands[1:]):
        return True
    return all(isinstance(each, cmd.Move) for each in commands) or text[:2].isupper()


def _read_part(part: str, view: View) -> Commands:
    message = read_message(part, view)
    return (message,) if message else _read_politely(part, view)


def _read_politely(text: str, view: View) -> Commands:
    """Reads one form. With a please or a thanks, any but an organizer's order is only offered."""
    command = read_form(text, view)
    order = read_form(_MANNERS.sub("", text), view) if _MANNERS.search(text) else None
    if order and is_organizing(order, view):
        return (order,)
    if isinstance(command, cmd.Unclear) and isinstance(order, cmd.Order):
        return (cmd.Guess((order,)),)
    return (command,) if command else ()
