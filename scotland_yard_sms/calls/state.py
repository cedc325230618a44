"""Where a call has got to. It is kept in Redis, so that no URL has to carry a secret."""

from enum import StrEnum, auto

from msgspec import Struct

from scotland_yard_sms.rules.commands import Order
from scotland_yard_sms.rules.views import View


class Report(StrEnum):
    """An order that needs more keys than the one that chose it."""

    STOP = auto()
    MODES = auto()
    BLACK = auto()
    STUCK = auto()


class _Step(Struct, frozen=True, tag=True):
    pass


class AskPin(_Step, frozen=True):
    pass


class Menu(_Step, frozen=True):
    showdown: bool = False


class Enter(_Step, frozen=True):
    report: Report


class WhichDetective(_Step, frozen=True):
    order: Order
    origin: Menu | Enter


class Confirm(_Step, frozen=True):
    orders: tuple[Order, ...]
    words: str
    origin: Menu | Enter  # where starting over leads


class WhichPartner(_Step, frozen=True):
    pass


class Ringing(_Step, frozen=True):
    partner: str
    phone: str


class Over(_Step, frozen=True):
    pass


Step = AskPin | Menu | Enter | WhichDetective | Confirm | WhichPartner | Ringing | Over


class Turn(Struct, frozen=True):
    """The game's side of one exchange: what it says, and the step whose prompt follows."""

    step: Step
    news: str = ""
    warning: str = ""  # no key cuts it short, so keys pressed ahead do not run on past it
    missed: bool = False  # the caller has got no further
    keypad_only: bool = False
    again: bool = False  # the caller asked to hear the last news once more


class Heard(Struct, frozen=True):
    """The caller's side of one exchange. With none of these, it was silence."""

    keys: str = ""
    speech: str = ""
    dial_status: str = ""
    vouched_for: bool = False  # the carrier says that the call is from the number shown


class Call(Struct, frozen=True):
    seat: str  # whose call it is: every step past the PIN is good for this seat alone
    step: Step = AskPin()
    prompt: str = ""  # names the one that is open, in its URL and in whatever it commits
    twiml: str = ""
    news: str = ""
    exchanges: int = 0
    misses: int = 0
    keypad_only: bool = False


def seat_of(view: View) -> str:
    """Changes when the seat moves to another phone, or is dealt another role."""
    return f"{view.game}/{view.round}/{view.me.role}/{view.link}"
