"""What each role's pocket card says. Its commands and keys come from the catalogue."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from scotland_yard_sms.kit.occasion import Occasion
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands.base import PARTNER_KEY, SHOWDOWN_KEY, Form, When, Who


class Card(NamedTuple):
    """A role's card. `ink` is the colour of its title, and `who` picks its commands."""

    title: str
    colour: str
    ink: str
    aim: str
    who: Who


MR_X = Card(
    "Mr. X",
    "#ffd429",
    "#1b2230",
    "Declare three modes, ride them, and report every stop. Other texts go to your dispatcher.",
    Who.X_SIDE,
)
X_DISPATCHER = Card(
    "Mr. X's dispatcher",
    "#fff0ad",
    "#1b2230",
    "Steer Mr. X clear of the detectives. Either of you may report. Other texts go to him.",
    Who.X_SIDE,
)
DETECTIVE = Card(
    "Detective",
    "#c81f29",
    "#ffffff",
    "Travel as you like, say where you are, and tag Mr. X. Other texts go to your dispatcher.",
    Who.HUNTERS,
)
DISPATCHER = Card(
    "Detective's dispatcher",
    "#fbd5d5",
    "#1b2230",
    "The clues come to you: pass them on. `WHERE` helps you to trace him. "
    "Other texts go to your detective. If you run two, put the name first.",
    Who.HUNTERS,
)
ORGANIZER = Card(
    "Organizer",
    "#1b2230",
    "#ffffff",
    "You run the game, but see no more than your own seat does.",
    Who.ORGANIZER,
)

# The commands that a card lists with no word of what they do.
SELF_EXPLANATORY = (
    cmd.Join,
    cmd.Open,
    cmd.Ask,
    cmd.Won,
    cmd.Lost,
    cmd.Pause,
    cmd.Resume,
    cmd.Approve,
    cmd.Decline,
    cmd.Rename,
    cmd.Remove,
    cmd.Rematch,
    cmd.Leave,
)


def cards_by_side(occasion: Occasion) -> tuple[list[Card], list[Card]]:
    """The cards for Mr. X's side, and those for each detective."""
    if occasion.options.desks:
        return [MR_X, X_DISPATCHER], [DETECTIVE, DISPATCHER]
    hunt = (
        "The clues come to you, and `WHERE` helps you to trace him. "
        "Say where you are, and tag Mr. X. Other texts go to your side."
    )
    flee = "Declare three modes, ride them, and report every stop."
    return [MR_X._replace(aim=flee)], [DETECTIVE._replace(aim=hunt)]


def texts(who: Who, occasion: Occasion) -> dict[str, str]:
    """What to type, and what it is for. Commands that need no more saying share the last line."""
    examples = {
        cmd.Declare: f"as in {occasion.declaration}",
        cmd.Hq: str(occasion.hq),
        cmd.Close: f"as in {occasion.closure}",
    }
    lines, unexplained = {}, []
    for kind in _kinds(who):
        forms = kind.usage.forms
        if kind is cmd.Black and not occasion.options.black_tickets:
            continue
        if kind in SELF_EXPLANATORY:
            unexplained += [form.typed for form in forms]
        elif len(forms) > 1 and all(form.typed.isalpha() for form in forms):
            lines[", ".join(form.typed for form in forms)] = forms[0].note
        else:
            for form, *opposites in _with_opposites(forms):
                others = (f"or {each.typed.split()[-1]}" for each in opposites)
                notes = form.help, examples.get(kind, form.note), *others
                lines[form.typed] = ", ".join(filter(None, notes))
    return lines | {", ".join(unexplained): ""}


def _with_opposites(forms: Iterable[Form]) -> Iterator[list[Form]]:
    """Each form on its own, but for the two settings of a switch, such as ON and OFF."""

    def switch(form: Form) -> str:
        is_switch = form.keyword.startswith("SET ") and not form.args
        return form.typed.rpartition(" ")[0] if is_switch else form.typed

    return (list(alike) for _, alike in groupby(forms, switch))


def calls(who: Who, occasion: Occasion) -> str:
    """How to play by calling: the menu's keys, and how to give modes and a stop."""
    keys = {SHOWDOWN_KEY: "tag or shoot-out"}
    if occasion.options.desks:
        keys[PARTNER_KEY] = "partner"
    for form in (form for kind in _kinds(who) for form in kind.usage.forms if len(form.key) == 1):
        keys.setdefault(form.key, form.keyword)
    if not occasion.options.black_tickets:
        keys = {key: word for key, word in keys.items() if word != "BLACK"}
    menu = ", ".join(f"`{key}` {keys[key]}" for key in "1234567890" if key in keys)
    modes = f"Modes are three digits in a row: {occasion.mode_keys}. " if who is Who.X_SIDE else ""
    return (
        f"Key your PIN{'' if who is Who.X_SIDE else ' if asked'}, then {menu}. {modes}"
        "A stop is its number and `#`. After a read-back, `1` confirms and `2` starts over."
    )


def _kinds(who: Who) -> list[type[cmd.Command]]:
    """The commands on a card: a player's are for the chase, and the organizer's for the day."""
    kinds = cmd.typed_kinds()
    if who is Who.ORGANIZER:
        return [
            cmd.NewGame,
            cmd.Join,
            *(k for k in kinds if k.usage.who is who),
            cmd.Approve,
            cmd.Decline,
        ]
    theirs = (who, Who.PLAYERS, Who.ANYONE)
    return [
        kind for kind in kinds if kind.usage.who in theirs and kind.usage.when is not When.LOBBY
    ]
