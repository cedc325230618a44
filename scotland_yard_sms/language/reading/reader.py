"""Reads one text: as a keyword, an exact form or free typing, and failing those as chat."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from scotland_yard_sms.language.reading.exact.chains import is_organizing, openings, read_exact
from scotland_yard_sms.language.reading.exact.forms import KEYWORD_IN_CAPITALS
from scotland_yard_sms.language.reading.exact.joining import read_joining
from scotland_yard_sms.language.reading.exact.keywords import read_keyword, read_message
from scotland_yard_sms.language.reading.exact.organizer import failed_order
from scotland_yard_sms.language.reading.free.context import Verdict, judge_rest
from scotland_yard_sms.language.reading.free.guesses import completed, last_resort
from scotland_yard_sms.language.reading.free.matching import find
from scotland_yard_sms.language.reading.free.merging import combine
from scotland_yard_sms.language.reading.free.typos import offer_mended
from scotland_yard_sms.language.reading.grammar import ALARMS, CONTEXT
from scotland_yard_sms.language.reading.invisible import visible
from scotland_yard_sms.language.reading.noise import (
    LINK,
    Quotation,
    as_typed,
    is_automatic,
    reacts_to_an_attachment,
)
from scotland_yard_sms.language.reading.offers import Commands, is_sure, offer_instead
from scotland_yard_sms.language.reading.terms.analysis import LONGEST_COMMAND, analyse
from scotland_yard_sms.language.reading.terms.people import addressee
from scotland_yard_sms.language.reading.terms.term import Terms, is_unknown, spell
from scotland_yard_sms.language.reading.words import Words, mentions, words_of
from scotland_yard_sms.rules.commands import (
    At,
    Black,
    Declare,
    Dispute,
    Doubt,
    Go,
    Guess,
    Move,
    Order,
    Pause,
    Say,
    Stuck,
    Tag,
    Unclear,
    Undo,
)
from scotland_yard_sms.rules.seen.views import View

_CAPITALS = re.compile(r"[^\w\"“]*[A-Z]{2,}\b")
_SET_APART = re.compile(rf"[\n(\[\"“„«]|{LINK.pattern}", re.IGNORECASE)
_HURRIED = Tag | Dispute | Pause  # these cannot wait for an offer, and decide nothing
_LONGEST_ATTEMPT = 6  # words


def read(
    body: str, view: View | None, is_ours: Callable[[str], bool] = lambda _: False
) -> Commands:
    """The commands in a text: those that act, then a Guess, then the Say.

    No commands at all means: do nothing, and do not reply. `view` is None for a stranger. `is_ours`
    says whether a quotation starts a text that we lately sent to this phone.
    """
    seen = visible(body)
    text = as_typed(seen)
    if not text or reacts_to_an_attachment(text):
        return ()
    words = _words_in(text)
    chat = Say(seen, urgent=view is not None and mentions(words, ALARMS))
    # Twilio goes by the body as it came, so "STOP" with a hidden mark is ours to answer.
    if keyword := read_keyword(body, words, view):
        commands = _with_chat((keyword,), chat, view) if type(keyword) is Unclear else (keyword,)
    else:
        commands = _read(text, chat, view, is_ours)
    if view and (guess := offer_instead(commands, words, view, capitals=_has_capitals(text))):
        commands = _with_chat((guess,), chat, view)
    match commands:
        case [Say()] | [Guess([At()]), *_] if view and (doubt := failed_order(text, view)):
            commands = _with_chat((doubt,), chat, view)
    # What may be urgent goes to every listener, whomever it names.
    if view and not chat.urgent and (name := addressee(words, view)):
        commands = tuple(replace(c, to=name) if isinstance(c, Say) else c for c in commands)
    only_talk = all(isinstance(each, Say | Guess | Unclear) for each in commands)
    return () if only_talk and is_automatic(text) else commands


def _read(text: str, chat: Say, view: View | None, is_ours: Callable[[str], bool]) -> Commands:
    """Tries each way of reading a text, from the surest to the loosest."""
    exact = read_exact(text, view) if view else ()
    if is_sure(exact):
        return exact
    if view and (message := read_message(text, view)):
        return (message,)
    if view and (led := _before_a_remark(text, view)):
        return _with_chat(led, chat, view)
    if (quoting := _read_quotation(Quotation.all_within(text), chat, view, is_ours)) is not None:
        return quoting
    if joining := read_joining(text, view):
        return (joining,)
    is_shared = "\n" in text and LINK.search(text)  # a map's card has a place's name above its link
    if not view or is_shared:
        return (chat,)
    commands = _read_freely(text, exact, chat, view)
    is_unclear = isinstance(commands[0], Unclear) and _has_capitals(text)
    if is_unclear and (offer := _instead_of_a_doubt(text, view)):
        return _with_chat(offer, chat, view)
    return commands


def _with_chat(commands: Commands, chat: Say, view: View | None) -> Commands:
    """The commands, and then the chat if anyone would get it or it is urgent."""
    if Pause() in commands:  # which is all that an urgent text's sender would be told to do
        chat = Say(chat.text)
    return commands if view and not view.listeners and not chat.urgent else (*commands, chat)


def _words_in(text: str) -> Words:
    """A text's words, with one word on a new line for each link."""
    return words_of(LINK.sub("\nhyperlink ", text))


def _before_a_remark(text: str, view: View) -> Commands:
    """The exact forms that a text starts with, if its remark lets them stand: "TAG (second try)".

    In capitals they act before a link, a new line or an aside. After a mere comma the rest may turn
    them round, so only TAG, DISPUTE and PAUSE do. An organizer's order with a reason is offered.
    """
    stands_out = _has_capitals(text) and not text.isupper()
    commands, rest = _opening(text, view) if stands_out or view.organizing else ((), "")
    apart = _SET_APART.match(rest) or all(isinstance(each, _HURRIED) for each in commands)
    if commands and stands_out and apart:
        remark = analyse(_words_in(rest), view)
        may_go_on = isinstance(commands[-1], Move | Go) and not LINK.search(rest)
        if judge_rest(remark) is Verdict.PLAIN and not (may_go_on and _goes_on(remark, view)):
            return commands
    return _offered(commands) if all(is_organizing(each, view) for each in commands) else ()


def _opening(text: str, view: View) -> tuple[Commands, str]:
    """The longest start of a text that is all exact forms, if any is, and the rest."""
    readings = ((read_exact(start, view), rest) for start, rest in openings(text))
    return next((each for each in readings if is_sure(each[0])), ((), text))


def _instead_of_a_doubt(text: str, view: View) -> Commands:
    """An offer of the start of a text, if only a remark made it unclear: "AT 66, heading north"."""
    commands, rest = _opening(text, view)
    remark = analyse(_words_in(rest), view)
    is_aside = judge_rest(remark) is Verdict.PLAIN and not any(map(str.isdigit, rest))
    return _offered(commands) if is_aside else ()


def _offered(commands: Commands) -> Commands:
    """A guess at these commands, if they are all orders."""
    orders = tuple(each for each in commands if isinstance(each, Order))
    return (Guess(orders),) if orders and orders == commands else ()


def _goes_on(remark: Terms, view: View) -> bool:
    """Whether what follows a move adds to it or puts it right."""
    return bool(CONTEXT["continued"].match(spell(remark)) or find(remark, view).found)


def _read_quotation(
    quotations: list[Quotation], chat: Say, view: View | None, is_ours: Callable[[str], bool]
) -> Commands | None:
    """What a text with a quotation means, or None to leave the words around it to be read.

    An exact form in capitals acts if it is quoted whole, and no other quotation ever does. One of
    ours is a reaction, or else a forwarded clue and so chat. A quoted move with a label beside it,
    as when a phone reports an edit, is offered as a correction.
    """
    if not quotations:
        return None
    quotation = quotations[0]
    text = quotation.text
    quoted: Commands = ()
    if view and (quotation.is_whole or quotation.has_a_label) and not LINK.search(text):
        exact = read_exact(text, view)
        if quotation.is_whole and _CAPITALS.match(text) and is_sure(exact):
            return exact  # an offer, copied with its quotation marks
        quoted = exact if is_sure(exact) else _read_freely(text, exact, chat, view)
    if ours := next((each for each in quotations if is_ours(each.text)), None):
        return () if ours.is_a_reaction and not chat.urgent else (chat,)
    match quoted:
        case (order,) if isinstance(order, Order) and quotation.is_whole:
            return _with_chat((Guess((order,)),), chat, view)
        case (At() | Declare() | Black() | Stuck() as order,):
            edited = not mentions(words_of(quotation.around), ("at", "declare"))
            return _with_chat((Guess((Undo(), order) if edited else (order,)),), chat, view)
    return None


def _read_freely(text: str, exact: Commands, chat: Say, view: View) -> Commands:
    """Reads free typing. `exact` is what it came to as an exact form gone wrong, if anything.

    A long text, or one with a link, is chat. If it starts like a command, its sender hears that
    nothing was recorded.
    """
    words = _words_in(text)
    if len(words) > LONGEST_COMMAND or LINK.search(text):
        opening = find(analyse(words[:_LONGEST_ATTEMPT], view), view)
        return (Say(chat.text, bool(opening.found), chat.urgent),)
    if signed := _above_a_signature(text, chat, view):
        return _with_chat(signed, chat, view)
    terms = analyse(words, view)
    findings = find(terms, view)
    commands = combine(completed(findings, terms, view), view)
    if not commands or isinstance(commands[0], Unclear):
        commands = offer_mended(terms, view) or commands
    # An exact form gone wrong is asked about, unless free typing makes better sense of it.
    names_nobody = any(each == Unclear(Doubt.WHICH_PLAYER) or type(each) is Guess for each in exact)
    shouted = _is_shouted(text)
    garbled = _is_garbled(terms, may_organize=shouted or view.organizing)
    if exact and garbled and (names_nobody or commands in ((), exact)):
        return exact if shouted and not chat.urgent else _with_chat(exact, chat, view)
    if is_sure(commands) and not findings.has_remark:
        return commands
    if commands := commands or last_resort(terms, view) or (exact if shouted else ()):
        return _with_chat(commands, chat, view)
    return (Say(chat.text, findings.resembles, chat.urgent),)


def _above_a_signature(text: str, chat: Say, view: View) -> Commands:
    """A move on the first line, over lines that have nothing of the game in them."""
    line, _, rest = text.partition("\n")
    below = analyse(words_of(rest), view)
    is_signature = any(is_unknown(term) or term.name or term.symbol == "NUMBER" for term in below)
    if not is_signature or CONTEXT["afterthought"].search(spell(below)) or find(below, view).found:
        return ()
    exact = read_exact(line, view)
    commands = exact if is_sure(exact) else _read_freely(line, (), chat, view)
    return commands if all(isinstance(each, Move) for each in commands) else ()


def _has_capitals(text: str) -> bool:
    """Whether a text's keyword, which may follow a detective's name, is in capitals."""
    return bool(_CAPITALS.match(text) or KEYWORD_IN_CAPITALS.match(text))


def _is_shouted(text: str) -> bool:
    """Whether a text is short and its keyword stands out in capitals, so it is for the referee."""
    rest = text.split()[1:]
    stands_out = not text.isupper() or not any(map(str.isalpha, rest))
    return _has_capitals(text) and stands_out and len(rest) < _LONGEST_ATTEMPT


def _is_garbled(terms: Terms, may_organize: bool) -> bool:
    """Whether a text is an exact form gone wrong, as "at narnia" is and "at the door" is not."""
    known = spell([*terms[:1], *(term for term in terms[1:] if not is_unknown(term))])
    organizing = may_organize and CONTEXT["organizing"].fullmatch(known)
    short = len(terms) <= _LONGEST_ATTEMPT
    return short and bool(organizing or CONTEXT["attempt"].fullmatch(known))
