"""What a page has to press. A button is made only for commands that the rules would take."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from scotland_yard_sms.channels.web.words import consequence, label
from scotland_yard_sms.games.messages import Message
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import legal
from scotland_yard_sms.rules.seen.views import View


class Control(Struct, frozen=True, kw_only=True):
    """Something to press. A plain one is greyed out, and keeps the place of one that works."""

    label: str
    detail: str = ""  # in smaller letters
    is_main: bool = False


class Button(Control, frozen=True, kw_only=True):
    """A control that sends commands."""

    orders: tuple[cmd.Choice, ...]
    says: str  # what it does, as the page lists it while it waits to be sent
    is_chosen: bool = False


class Menu(Control, frozen=True, kw_only=True):
    """A control that opens a question, whose answers take a second tap."""

    question: str
    note: str = ""
    answers: tuple[Button, ...]


class Link(Control, frozen=True, kw_only=True):
    """A control that opens another page, or a part of this one."""

    href: str
    hint: str = ""  # what to do there


def button(
    view: View, order: cmd.Choice, words: str = "", *, detail: str = "", is_main: bool = False
) -> Button:
    """A button for an order that is known to be legal.

    If a text would need ANYWAY, the button has it, and the caller must ask first.
    """
    says = label(view, order)
    orders = (order.confirmed(view),)
    return Button(label=words or says, detail=detail, is_main=is_main, orders=orders, says=says)


def ask_first(view: View, pressed: Button, question: str = "", note: str = "") -> Menu:
    """The same button, behind a question."""
    answer = Button(label="Yes", orders=pressed.orders, says=pressed.says)
    return Menu(
        label=pressed.label,
        detail=pressed.detail,
        is_main=pressed.is_main,
        question=question or f"{pressed.says}?",
        note=note or consequence(view, pressed.orders[0]),
        answers=(answer,),
    )


def ask_if_final(view: View, pressed: Button) -> Button | Menu:
    """The button, behind a question if it cannot be taken back."""
    is_final = any(each.usage.final or getattr(each, "anyway", False) for each in pressed.orders)
    return ask_first(view, pressed) if is_final else pressed


def buttons(view: View, *kinds: type[cmd.Choice]) -> tuple[Button, ...]:
    """One for each command of these kinds that is worth giving now and needs nothing typed."""
    return tuple(button(view, each) for kind in kinds for each in legal.choices(view, kind))


def controls(view: View, *kinds: type[cmd.Choice]) -> list[Control]:
    """The same as `buttons`, but each that cannot be taken back asks first."""
    return [ask_if_final(view, each) for each in buttons(view, *kinds)]


def if_legal(view: View, *orders: cmd.Choice, words: str = "") -> list[Control]:
    """A control for each of these orders that the rules would take now."""
    return [
        ask_if_final(view, button(view, each, words)) for each in orders if is_legal(view, each)
    ]


def menu(words: str, question: str, answers: Iterable[Button], note: str = "") -> Control:
    """A menu with these answers. With none, it is greyed out."""
    if not (answers := tuple(answers)):
        return Control(label=words)
    return Menu(label=words, question=question, note=note, answers=answers)


def is_legal(view: View, order: cmd.Choice) -> bool:
    return legal.refusal_of(view, order) is None


def offered(view: View, message: Message) -> Iterator[Control]:
    """A button for each thing that a message offers, for as long as the rules would take it."""
    for run in message.offers:
        if is_legal(view, run[0]) and not run[0].is_repeat(view):
            says, orders = label(view, *run), tuple(each.confirmed(view) for each in run)
            yield ask_if_final(view, Button(label=says, orders=orders, says=says))
