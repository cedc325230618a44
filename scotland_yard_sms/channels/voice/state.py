"""Where a call has got to. It is kept in Redis, so that no URL has to carry a secret."""

from msgspec import Struct

from scotland_yard_sms.rules.commands import Command, Order, catalogue
from scotland_yard_sms.rules.commands.base import Arg
from scotland_yard_sms.rules.seen.directions import Route
from scotland_yard_sms.rules.seen.views import View


class _Step(Struct, frozen=True, tag=True):
    pass


class AskPin(_Step, frozen=True):
    pass


class Menu(_Step, frozen=True):
    showdown: bool = False
    in_full: bool = False  # every key is read out, and not just those for the next step


class Enter(_Step, frozen=True):
    """Asking for an order's stop or modes."""

    keyword: str

    @property
    def kind(self) -> type[Command]:
        return next(kind for kind, form in catalogue() if form.keyword == self.keyword)

    @property
    def asks(self) -> Arg | None:
        return self.kind.usage.forms[0].asks


class WhichDetective(_Step, frozen=True):
    order: Order
    origin: Menu | Enter


class WhichRoute(_Step, frozen=True):
    """Asking which way Mr. X came, after he skipped some reports."""

    routes: tuple[Route, ...]
    then: tuple[Order, ...] = ()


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


Step = AskPin | Menu | Enter | WhichDetective | WhichRoute | Confirm | WhichPartner | Ringing | Over


class Exchange(Struct, frozen=True):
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


class CallState(Struct, frozen=True):
    """All that is kept of a call between two webhooks."""

    seat: str  # whose call it is: every step past the PIN is good for this seat alone
    step: Step = AskPin()
    prompt: str = ""  # names the one that is open, in its URL and in whatever it commits
    twiml: str = ""
    news: str = ""
    exchanges: int = 0
    misses: int = 0
    keypad_only: bool = False
    headline: str = ""  # as it stood at the last prompt


def seat_of(view: View) -> str:
    """A name for the caller's seat, which changes if it moves to another phone or role."""
    return f"{view.game}/{view.round}/{view.me.role}/{view.key}"
