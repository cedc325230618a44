"""Words the question that each step of a call asks."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from scotland_yard_sms.channels.voice import hearing, state
from scotland_yard_sms.channels.voice.menu import labels, names_in
from scotland_yard_sms.language.speech import script
from scotland_yard_sms.language.speech.words import modes, sentences, stops
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands.base import MODE_KEYS, Arg
from scotland_yard_sms.rules.limits import PIN_DIGITS
from scotland_yard_sms.rules.seen.views import View

MENU_WORDS = 30

_WHICH_STOP: dict[type, str] = {
    cmd.At: "Which stop?",
    cmd.Go: "Go to which stop?",
    cmd.Black: "Black ticket to which stop?",
    cmd.Stuck: "Stuck at which stop?",
}


class Prompt(Struct, frozen=True):
    """A question, and what to listen for in answer."""

    words: str
    keys: int | None  # how many to wait for; with None, as many as come before a #
    hints: Sequence[str] = ()  # with none, speech is not listened for


def prompt_for(step: state.Step, view: View, keypad_only: bool, news: str) -> Prompt:
    """A step's prompt. The main menu is cut short to leave room for `news`, which comes first."""
    board, names = view.board, names_in(step, view)
    match step:
        case state.Menu():
            prompt = Prompt(_menu(step, view, news), 1, hearing.menu_hints(board))
        case state.Enter(asks=Arg.MODES):
            prompt = Prompt(_ask_modes(view), view.modes_to_declare, hearing.mode_hints(board))
        case state.Enter():
            how = "Enter its number" if keypad_only else "Say it, or enter its number"
            words = f"{_WHICH_STOP[step.kind]} {how}, then pound. {script.GO_BACK_FROM_ENTRY}"
            prompt = Prompt(words, None, hearing.stop_hints(board))
        case state.WhichDetective(order):
            action = view.actions.get(type(order))
            prompt = _ask_which("Which detective?", names, action.detectives if action else names)
        case state.WhichRoute(routes):
            ways = [stops(board, route) for route in routes]
            asked = _ask_which("Did you skip a report?", ways, ways)
            prompt = Prompt(f"{asked.words} {script.GO_BACK}", asked.keys, hearing.KEY_HINTS)
        case state.WhichPartner():
            prompt = _ask_which("Call whom?", names, names)
        case state.Confirm():
            prompt = Prompt(f"{step.words} {script.CONFIRM}", 1, hearing.CONFIRM_HINTS)
        case _:  # keys only: a PIN is not a thing to say on a platform
            prompt = Prompt(script.ASK_PIN, PIN_DIGITS)
    return Prompt(prompt.words, prompt.keys) if keypad_only else prompt


def _menu(menu: state.Menu, view: View, news: str) -> str:
    keys = [*labels(menu, view).items()]
    if menu.showdown:
        return sentences(_to_press(keys) or script.NO_SHOWDOWN, script.GO_BACK)
    if menu.in_full:
        return _to_press(keys)
    while keys[1:] and len(f"{news} {_to_press(keys)}".split()) > MENU_WORDS:
        keys.pop()
    return sentences(_to_press(keys), script.MORE)


def _to_press(keys: Iterable[tuple[str, str]]) -> str:
    return " ".join(f"{label}, press {key}." for key, label in keys)


def _ask_modes(view: View) -> str:
    board = view.board
    keys = [f"{key} for {board.mode_name(m)}" for key, m in MODE_KEYS.items() if m in board.modes]
    count = view.modes_to_declare
    ask = f"Your {modes(count)}{', in order' if count > 1 else ''}. Press {', '.join(keys)}."
    return sentences(ask, script.GO_BACK_FROM_ENTRY)


def _ask_which(question: str, names: Sequence[str], offered: Sequence[str]) -> Prompt:
    """Offers some of `names`, each by its place among them all. Past nine, each takes two keys."""
    width = len(str(len(names)))
    keys = [(" ".join(f"{names.index(name) + 1:0{width}}"), f"For {name}") for name in offered]
    return Prompt(f"{question} {_to_press(keys)}", width, offered)
