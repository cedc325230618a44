"""Mr. X's secrets, and the geometry of his turn."""

from enum import StrEnum, auto
from itertools import product, takewhile

from msgspec import Struct

from scotland_yard_sms.board.model import Board, Mode, Plan
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Closed, transit

PLANS: tuple[Plan, ...] = tuple(product(Mode, Mode, Mode))


class How(StrEnum):
    """How he came to a stop."""

    ROBBERY = auto()
    PLANNED = auto()
    BLACK = auto()
    STUCK = auto()


class Step(Struct, frozen=True, array_like=True, gc=False):
    """One stop of his route. Every text loads them all, so the collector is spared them."""

    turn: int
    stop: int
    how: How
    at: float
    reporter: str
    mode: Mode | None = None  # known only for a planned move


class Trail(Struct, frozen=True, omit_defaults=True):
    """Where he has been and what he has declared."""

    route: tuple[Step, ...] = ()
    turn: int = 1
    ticket_turns: tuple[int, ...] = ()  # the turn in which he used each black ticket
    plan: Plan | None = None
    moves_made: int = 0
    closed: Closed = NOTHING_CLOSED
    boarding_black: bool = False
    finished: bool = False
    is_lost: bool = False  # his route has been hidden, so he must say where he is

    @property
    def stop(self) -> int | None:
        return self.route[-1].stop if self.route else None

    @property
    def modes_left(self) -> tuple[Mode, ...]:
        return self.plan[self.moves_made :] if self.plan else ()

    @property
    def modes_ridden(self) -> tuple[Mode, ...]:
        return self.plan[: self.moves_made] if self.plan else ()

    @property
    def tickets_this_turn(self) -> int:
        return self.ticket_turns.count(self.turn)

    def steps_in(self, turn: int) -> list[Step]:
        """The steps of `turn`, latest first, if the route ends in that turn."""
        return list(takewhile(lambda step: step.turn == turn, reversed(self.route)))

    def undeclared(self, turn: int) -> "Trail":
        return Trail(self.route, turn, self.ticket_turns)

    def planned_ends(self, board: Board) -> set[int]:
        """Where the next declared move can end."""
        if self.stop is None or not self.plan:
            return set()
        return transit(board, self.closed).moves(self.stop, self.modes_left[0])


def can_declare(board: Board, stop: int, closed: Closed) -> bool:
    return any(transit(board, closed).reach(stop, plan) for plan in PLANS)


def binding(board: Board, stop: int, closed: Closed) -> Closed:
    """The closures that bind a declaration from `stop`: none, if they would strand him."""
    return (
        closed if closed == NOTHING_CLOSED or can_declare(board, stop, closed) else NOTHING_CLOSED
    )


def is_rideable(board: Board, stop: int, plan: Plan, closed: Closed) -> bool:
    return bool(transit(board, binding(board, stop, closed)).reach(stop, plan))
