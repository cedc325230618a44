"""Turns a caller's speech into the keys that it stands for, or the orders that it gives."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.channels.voice import state
from scotland_yard_sms.channels.voice.menu import BACK, choices, names_in
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.reading.speech import hear_modes, hear_name, hear_stop, join_digits
from scotland_yard_sms.language.reading.stops.choosing import without_positions
from scotland_yard_sms.language.reading.words import bare, words_of
from scotland_yard_sms.language.speech.places import place
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands.base import MODE_KEYS, PARTNER_KEY, SHOWDOWN_KEY, Arg
from scotland_yard_sms.rules.seen.views import View

CONFIRM_HINTS = ("confirm", "yes", "no", "start over")
KEY_HINTS = ("one", "two", "three", "four", "back")

_SPELLED = re.compile(r"(?<=\b[a-z]) (?=[a-z]\b)")  # recognizers write HQ as "H Q"

_ANYWHERE = dict.fromkeys(("back", "go back", "menu", "main menu", "star", "help", "more"), BACK)
# With no sentence around it, a digit is often written as a word that sounds the same.
_HOMOPHONES = {"won": "1", "to": "2", "too": "2", "free": "3", "for": "4", "fore": "4", "ate": "8"}
_DIGITS = {"one": "1", "zero": "0"} | {digit: digit for digit in "0123456789"} | _HOMOPHONES
# What a caller may say for a choice, besides its label.
_SHORT_FOR = {
    "report": "AT",
    "stop": "AT",
    "black ticket": "BLACK",
    "stuck": "STUCK",
    "im stuck": "STUCK",
    "i am stuck": "STUCK",
    "go": "GO",
    "directions": "GO",
    "where": "WHERE",
    "where is he": "WHERE",
    "where can he be": "WHERE",
    "where could he be": "WHERE",
    "ruling": "APPEAL",
    "status": "STATUS",
    "rides": "STATUS",
    "which way": "STATUS",
    "what can i ride": "STATUS",
    "agree": "CAUGHT",
    "i agree": "CAUGHT",
    "won": "SHOOTOUT WON",
    "i won": "SHOOTOUT WON",
    "lost": "SHOOTOUT LOST",
    "i lost": "SHOOTOUT LOST",
}
_SUBMENUS = {"shootout": SHOWDOWN_KEY, "call my partner": PARTNER_KEY, "partner": PARTNER_KEY}
_YES = (
    "yes|yeah?|yah?|y[eu]p|aye|sure|ok|okay|o k|confirm(ed)?|correct|right|alright|affirmative"
    "|absolutely|definitely|certainly|exactly|indeed|of course|good|great|fine|perfect|roger"
    "|go ahead|go for it|do it|please do|thats it|it is$|uh huh|mm? ?hmm?|no problem"
)
_NO = (
    "no|nope|nah|naw|not|isnt|dont|wrong|incorrect|negative|cancel|never ?mind|no way|uh uh"
    "|start (over|again)|try again|redo|mistake"
)
_POLITE = "please|thanks|thank you|sorry|um|uh|oh|well|wait|thats?|its?|is|a|all|sounds|quite|i|do"
# No "no" is ever outweighed, since the worst that it does is to ask again.
_ANSWER = re.compile(rf"(?:(?>(?P<yes>{_YES})\b|(?P<no>{_NO})\b|(?:{_POLITE})\b) ?)+")
_FIGURE = re.compile(
    r"\d[:.,/⁄]\d|[$£€¥¼-¾⅐-⅞]|\d ?([%°¢]|([ap]\.?m|o.?clock|cents?|dollars?|percent|point)\b)",
    re.IGNORECASE,
)
# Seats and settings have no key, and are left to texts.
_BY_CALL = {kind for kind, form in cmd.catalogue() if form.key}
_KEYWORDS = tuple(form.keyword.lower() for _, form in cmd.catalogue() if form.key)


class Aside(Enum):
    """What may be said at any prompt. The first phrase of each is hinted."""

    REPEAT = ("repeat", "repeat that", "again", "say again", "say that again", "pardon", "what")
    GOODBYE = ("goodbye", "good bye", "bye", "bye bye", "hang up", "thats all")
    EMERGENCY = ("emergency", "sos")


def keys_for(speech: str, step: state.Step, view: View) -> str | None:
    """The keys that would give the same answer at this step, if there are any."""
    phrase = _phrase(speech)
    view = without_positions(view) if step == state.Enter("GO") else view
    if _asks_for_a_stop(step) and (stop := hear_name(speech, view)):
        return str(stop)
    if aside_in(speech) or is_a_figure(speech):
        return None
    if phrase in _ANYWHERE:
        return _ANYWHERE[phrase]
    match step:
        case state.Enter(asks=Arg.MODES):
            keys = {mode: key for key, mode in MODE_KEYS.items()}
            return "".join(keys[mode] for mode in hear_modes(speech, view) or ()) or None
        case state.Enter():
            stop = view.options.hq if phrase in ("hq", "headquarters") else hear_stop(phrase, view)
            return str(stop) if stop else _DIGITS.get(phrase)
        case state.Menu(showdown=True):
            known = _choices_said(step, view)
        case state.Menu() if phrase == "won" and view.standoffs:
            return None  # an order, and not the digit
        case state.Menu():
            known = _SUBMENUS | {f"call {_phrase(name)}": PARTNER_KEY for name in view.partners}
            known |= _choices_said(step, view)
        case state.Confirm():
            return answer_in(speech) or _DIGITS.get(phrase)
        case _:
            names = names_in(step, view)
            known = {_phrase(name): str(key) for key, name in enumerate(names, 1)}
    return (_DIGITS | known).get(phrase)


def aside_in(speech: str) -> Aside | None:
    return next((aside for aside in Aside if _phrase(speech) in aside.value), None)


def answer_in(speech: str) -> str | None:
    """The key for yes or for no, if the speech says that and no more."""
    found = _ANSWER.fullmatch(" ".join(bare(words_of(speech))).strip(" ?"))
    return found and ("2" if found["no"] else "1" if found["yes"] else None)


def is_a_figure(speech: str) -> bool:
    """Whether a recognizer made a time, a decimal, a fraction or money of a stop's number."""
    return bool(_FIGURE.search(speech))


def orders_in(speech: str, view: View) -> tuple[cmd.Order, ...]:
    """The orders in what was said at a menu. Guesses count too, since every order is read back."""
    phrase = _phrase(speech)
    for choice in choices(state.Menu(showdown=True), view).values():
        if phrase == _phrase(choice.form.help) and isinstance(choice.command, cmd.Order):
            return (choice.command,)
    if phrase not in _KEYWORDS and (stop := hear_name(speech, view)):
        return (cmd.At((stop,)),)
    if is_a_figure(speech):
        return ()
    # With nobody else on the line, a detective's "go to Union" can only ask the way.
    written = re.sub("^go to ", "go ", join_digits(phrase))
    return _read(written, view) or _read(re.sub("head ?quarters?", "hq", written), view)


def _read(written: str, view: View) -> tuple[cmd.Order, ...]:
    commands: list[cmd.Command] = []
    for command in read(written, view):
        if not isinstance(command, cmd.Say):  # a text's remarks go to the partner; a call's do not
            commands += command.orders if isinstance(command, cmd.Guess) else [command]
    orders = tuple(c for c in commands if isinstance(c, cmd.Order) and type(c) in _BY_CALL)
    return orders if len(orders) == len(commands) else ()


def menu_hints(board: Board) -> Sequence[str]:
    asides = (aside.value[0] for aside in Aside)
    labels = (form.help for _, form in cmd.catalogue() if form.key)
    return (*labels, *_KEYWORDS, *_SUBMENUS, *asides, *mode_hints(board), *stop_hints(board))


def mode_hints(board: Board) -> Sequence[str]:
    return [board.mode_name(mode) for mode in board.modes]


@lru_cache(maxsize=8)
def stop_hints(board: Board) -> Sequence[str]:
    """Every name on the board. Given only the legal stops, a recognizer would hear one in noise."""
    names = [stop.name for stop in board.stops]
    return [place(name) for name in names + [a for stop in board.stops for a in stop.aliases]]


def _asks_for_a_stop(step: state.Step) -> bool:
    return isinstance(step, state.Enter) and step.asks is Arg.STOP


def _choices_said(menu: state.Menu, view: View) -> dict[str, str]:
    """The key for each choice, as a caller says it back."""
    forms = {key: choice.form for key, choice in choices(menu, view).items()}
    keys = {form.keyword: key for key, form in forms.items()}
    short = {phrase: keys[keyword] for phrase, keyword in _SHORT_FOR.items() if keyword in keys}
    return short | {_phrase(form.help): key for key, form in forms.items()}


def _phrase(speech: str) -> str:
    phrase = " ".join(bare(words_of(speech))).replace("shoot out", "shootout").strip(" ?")
    return _SPELLED.sub("", phrase.removeprefix("please ").removesuffix(" please"))
