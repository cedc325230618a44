"""How a command is declared: who may give it and when, its forms, and its check against a view."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from scotland_yard_sms.board.model import Mode, Plan
from scotland_yard_sms.rules.limits import MAX_CHAT
from scotland_yard_sms.rules.refusals import Caution, Refusal, Why
from scotland_yard_sms.rules.state import IN_PLAY

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import View

# The keys that no command has. A showdown's commands are in a menu under the first.
SHOWDOWN_KEY, PARTNER_KEY = "4", "0"
MODE_KEYS = {"1": Mode.SUBWAY, "2": Mode.STREETCAR, "3": Mode.BUS}


class Who(Enum):
    ANYONE = auto()  # an organizer who is not playing, too
    PLAYERS = auto()
    X_SIDE = auto()
    HUNTERS = auto()
    ORGANIZER = auto()


class When(Enum):
    ALWAYS = auto()
    LIVE = auto()
    LOBBY = auto()
    BEGUN = auto()
    RELEASED = auto()  # the detectives are out
    RUNNING = auto()  # the same, and not paused
    OVER = auto()


class Arg(Enum):
    """What an argument is, and so how each channel asks for it."""

    NAME = auto()  # a player's
    STOP = auto()
    MODES = auto()
    TYPED = auto()  # a number, a closure or free text


class Form(Struct, frozen=True):
    """One way to give a command."""

    typed: str  # its keyword in capitals, then what follows in <brackets>
    help: str  # it must read well after "To"
    key: str = ""  # on a call, from the main menu
    note: str = ""  # for the printed card, which has room for more
    given: dict[str, Any] = {}  # the fields that the keyword itself fills in
    args: dict[str, Arg] = {}  # those that follow it

    @property
    def keyword(self) -> str:
        return self.typed.partition("<")[0].strip()

    @property
    def label(self) -> str:
        return self.help[0].upper() + self.help[1:]

    @property
    def asks(self) -> Arg | None:
        """What kind its arguments are, if it has any."""
        return next(iter(self.args.values()), None)

    @property
    def is_listable(self) -> bool:
        """Whether it needs nothing typed or located, so that every choice can be a button."""
        return self.asks in (None, Arg.NAME)


class Usage:
    """Who may give a command, when, and in what forms. One with no forms is never typed."""

    def __init__(
        self, who: Who, when: When, *forms: Form, final: bool = False, sequel: bool = False
    ) -> None:
        self.who, self.when, self.forms = who, when, forms
        self.final = final  # it ends or concedes something, or tells everyone what cannot be untold
        self.sequel = sequel  # its meaning hangs on the text before it, as UNDO's does


class Action(Struct, frozen=True):
    """A kind of command that is worth giving now, and what it could name."""

    detectives: tuple[str, ...] = ()
    stops: frozenset[int] = frozenset()  # those that it could name, if the rules limit that
    plans: tuple[Plan, ...] = ()


class Base(Struct, frozen=True, tag=True, omit_defaults=True):
    """A command. Its checks see only the sender's view, so no refusal can give a secret away.

    A field `anyway` goes ahead with an order that would otherwise draw a caution.
    """

    usage: ClassVar[Usage] = Usage(Who.ANYONE, When.ALWAYS)

    @classmethod
    def check_kind(cls, view: View) -> None:
        """Refuse every command of this kind for now, whatever it names."""

    def check(self, view: View) -> None:
        """Refuse what this one names."""

    def checked(self, view: View) -> Self:
        """The command as the rules will get it. Raises `Refusal`."""
        if not self.is_repeat(view):
            self.check_kind(view)
            for stop in self.stops_named:
                need_stop(view, stop)
            self.check(view)
        return self

    def is_repeat(self, view: View) -> bool:
        """Whether it only says again what is so already. It is then taken, but not offered."""
        return False

    def caution(self, view: View) -> Caution | None:
        """Why it deserves a second look, though the rules would take it."""
        return None

    def is_sequel(self, view: View) -> bool:
        """Whether it would mean something else if the text before it were missing."""
        return self.usage.sequel

    @classmethod
    def worth_trying(cls, view: View) -> Iterator[Self]:
        """The commands of this kind that need nothing more, or only names."""
        names = [seat.name for seat in view.seats if seat.playing]
        for form in cls.usage.forms:
            for chosen in product(names, repeat=len(form.args)) if form.is_listable else ():
                yield cls(**form.given, **dict(zip(form.args, chosen, strict=True)))

    @classmethod
    def choices(cls, view: View) -> Iterator[Self]:
        """The commands worth trying that would be taken, and would do something."""
        for command in cls.worth_trying(view):
            try:
                command.checked(view)
            except Refusal:
                continue
            if not command.is_repeat(view):
                yield command

    @classmethod
    def action(cls, view: View) -> Action | None:
        """What could be named, if any command of this kind is worth giving now."""
        is_open = not all(form.is_listable for form in cls.usage.forms)
        return Action() if is_open or next(cls.choices(view), None) is not None else None

    @property
    def form(self) -> Form:
        """The form that gives this command."""
        fields = asdict(self)
        forms = [form for form in self.usage.forms if form.given.items() <= fields.items()]
        return max(
            forms or self.usage.forms,
            key=lambda form: (bool(form.given), any(fields[arg] is not None for arg in form.args)),
        )

    @property
    def stops_named(self) -> tuple[int, ...]:
        """The stops among its arguments."""
        fields = (arg for form in self.usage.forms if form.asks is Arg.STOP for arg in form.args)
        given = (getattr(self, field) for field in fields)
        return tuple(stop for stop in given if stop is not None)

    def confirmed(self, view: View) -> Self:
        """The command as it is offered: with ANYWAY, if the offer itself says that it is final."""
        is_said = self.caution(view) in (Caution.FINAL, Caution.NO_CLAIM)
        return replace(self, anyway=True) if is_said else self


def final_in_play(view: View, *, anyway: bool) -> Caution | None:
    """The caution for an order that would upset a game in play, unless it is given anyway."""
    return Caution.FINAL if view.phase in IN_PLAY and not anyway else None


def need_sayable(text: str) -> None:
    need(text.strip(), Why.EMPTY)
    need(len(text) <= MAX_CHAT, Why.TOO_LONG)


def need_listening(view: View, name: str) -> None:
    need(name != view.me.name, Why.TO_ONESELF)
    need(not view.seat(name).opted_out, Why.PARTNER_AWAY, name)


def need_stop(view: View, stop: int) -> None:
    if stop not in view.board.numbered:
        raise Refusal(Why.NO_SUCH_STOP, stop=stop)


def need(condition: object, why: Why, name: str = "") -> None:
    if not condition:
        raise Refusal(why, name=name)
