"""Everything that can be asked of the referee. Each command is declared once, in this folder.

COMMANDS, the cards, the keypad, the buttons and the plain exact forms all come from the catalogue.
Stops are numbers on the board and names are spelled as on the roster: the reader sees to both.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from scotland_yard_sms.rules.commands.anyone import (
    Approve,
    Ask,
    Decline,
    Join,
    Leave,
    NewGame,
    Pause,
    Prefer,
    Rejoin,
    Resume,
    Say,
    Sos,
    Team,
    ToOrganizer,
    Topic,
    Unlock,
    hearers_among,
)
from scotland_yard_sms.rules.commands.base import Base, Form, need_stop
from scotland_yard_sms.rules.commands.chase import At, Black, Declare, Go, Rides, Stuck, Undo
from scotland_yard_sms.rules.commands.organizer import (
    Adjudicate,
    Announce,
    Begin,
    CastMrX,
    Close,
    Finish,
    Hints,
    Host,
    Open,
    Overturn,
    Pair,
    Rematch,
    Remove,
    Rename,
    Set,
    Settle,
    Tell,
)
from scotland_yard_sms.rules.commands.showdown import (
    AboutDetective,
    Appeal,
    Caught,
    Dispute,
    Hq,
    Lost,
    Shootout,
    Tag,
    Throw,
    Withdraw,
    Won,
)
from scotland_yard_sms.rules.state import Hand, Post, Trouble

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import View

Move = At | Declare | Black | Stuck | Undo
Talk = Say | Team | Announce | Tell | ToOrganizer
Entrance = NewGame | Join | Rejoin  # for someone with no seat
# What can be offered, or read back on a call.
Order = (
    Move
    | (Go | Tag | Withdraw | Caught | Dispute | Appeal | Shootout | Won | Lost | Hq | Throw)
    | (Pause | Resume | Sos | Prefer | Leave | Approve | Decline)
    | (CastMrX | Pair | Set | Hints | Begin | Close | Open | Remove | Host | Finish)
    | (Adjudicate | Overturn)
)
Choice = Order | Ask | Rides | Unlock | Rename | Settle | Rematch  # what a button can send


# The reader's


class Doubt(StrEnum):
    """What a text left unclear."""

    WHICH_STOP = auto()
    NO_SUCH_STOP = auto()
    WHERE_TO = auto()
    WHERE_STUCK = auto()
    OFF_THE_MAP = auto()
    WHICH_MODES = auto()
    WHICH_PLAYER = auto()
    WHO_IS_WAITING = auto()
    HOW_TO_PAIR = auto()
    HOW_TO_RENAME = auto()
    WHICH_CLOSURE = auto()
    WHICH_HAND = auto()
    WHO_WON = auto()
    HOW_TO_JOIN = auto()
    HOW_TO_REJOIN = auto()
    HOW_TO_SET = auto()
    HOW_TO_RULE = auto()
    NO_MESSAGE = auto()
    NEEDS_A_COLON = auto()
    HOW_TO_OPT_OUT = auto()
    ATTACHMENT = auto()


class Guess(Base, frozen=True):
    """What a text may have meant. It changes nothing, and the sender is offered the exact words."""

    orders: tuple[Order, ...]
    or_else: Order | None = None  # another reading, as likely as the first

    def check(self, view: "View") -> None:
        for stop in (
            stop for order in (*self.orders, self.or_else) if order for stop in order.stops_named
        ):
            need_stop(view, stop)


class Unclear(Base, frozen=True):
    doubt: Doubt
    candidates: tuple[str, ...] = ()


class OptOut(Base, frozen=True):
    """A phone's STOP. If `in_doubt`, it may have been meant for a partner, and unseen by Twilio."""

    in_doubt: bool = False


class OptIn(Base, frozen=True):
    pass


# The server's own


class GivePin(Base, frozen=True):
    pin: str


class Bounce(Base, frozen=True):
    trouble: Trouble
    had_link: bool = False


class MissedCall(Base, frozen=True):
    """The sender rang a partner, who did not answer."""

    partner: str

    def check(self, view: "View") -> None:
        hearers_among(view, tuple(name for name in view.partners if name == self.partner))


# In the order of the catalogue.
Command = (
    (At | Go | Declare | Black | Stuck | Rides | Undo)
    | (Tag | Withdraw | Caught | Dispute | Appeal | Shootout | Won | Lost | Hq | Throw)
    | (Prefer | Ask | Team | ToOrganizer | Pause | Resume | Sos)
    | (Approve | Decline | Unlock | Leave)
    | (CastMrX | Pair | Set | Hints | Begin | Announce | Tell | Close | Open)
    | (Rename | Remove | Host | Finish)
    | (Adjudicate | Settle | Overturn | Rematch)
    | Entrance
    | (Say | Guess | Unclear | OptOut | OptIn | GivePin | Bounce | MissedCall)
)


def catalogue() -> Iterator[tuple[type[Command], Form]]:
    """Every form that can be typed."""
    return ((kind, form) for kind in get_args(Command) for form in kind.usage.forms)


@cache
def typed_kinds() -> tuple[type[Command], ...]:
    """The kinds of command that someone with a seat can type."""
    return tuple(dict.fromkeys(kind for kind, _ in catalogue() if not issubclass(kind, Entrance)))


def given_by(kind: type[Command], form: Form, **fields: Any) -> Command:
    """The command that a form gives, with any fields that follow its keyword."""
    return kind(**form.given, **fields)


def naming(kind: type[Command], form: Form, stop: int, **fields: Any) -> Order:
    """The command that a form gives, when it asks for a stop and gets this one."""
    [field] = form.args
    order = given_by(kind, form, **{field: (stop,) if kind is At else stop}, **fields)
    assert isinstance(order, Order)
    return order
