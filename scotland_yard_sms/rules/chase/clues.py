"""What Mr. X owes the detectives. Everything that they learn of him is one of these."""

from msgspec import Struct

from scotland_yard_sms.board.model import Mode, Plan
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Closed


class _Clue(Struct, frozen=True, tag=True, omit_defaults=True, gc=False):
    turn: int
    at: float


class Reveal(_Clue, frozen=True):
    """Where he stands at the start of the turn, or as a game is reopened."""

    stop: int
    modes_left: tuple[Mode, ...] | None = None  # only in a reopened game


class Declaration(_Clue, frozen=True):
    """A turn's three modes, with what was closed at the time, whether or not that binds him."""

    modes: Plan
    closed: Closed = NOTHING_CLOSED
    amended: bool = False  # for a closure. It gives all three, so as not to say how many he rode
    still_closed: Closed | None = None  # once any of that has been opened again

    @property
    def in_force(self) -> Closed:
        return self.still_closed or self.closed


class TicketUsed(_Clue, frozen=True):
    """The turn has ended, and somewhere in it he used so many black tickets."""

    count: int = 1


class OffPlan(_Clue, frozen=True):
    """He is stuck at `stop`, and will declare the same turn afresh."""

    stop: int
    times: int


Clue = Reveal | Declaration | TicketUsed | OffPlan
