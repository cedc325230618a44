"""The reports of the chase: where a player is, and what Mr. X will ride."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Self

from msgspec import Meta

from scotland_yard_sms.board.model import Plan
from scotland_yard_sms.rules.chase import moves
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.chase.trail import PLANS, How, is_rideable
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED
from scotland_yard_sms.rules.commands.base import (
    Action,
    Arg,
    Base,
    Form,
    Usage,
    When,
    Who,
    need,
    need_stop,
)
from scotland_yard_sms.rules.commands.showdown import AboutDetective
from scotland_yard_sms.rules.limits import UNDO_SECONDS
from scotland_yard_sms.rules.refusals import Caution, Refusal, Why

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import Seat, View

_STOP = {"stop": Arg.STOP}


class At(AboutDetective, frozen=True):
    """Reports stops: a detective's, or Mr. X's, of which only the first is checked beforehand."""

    usage = Usage(
        Who.PLAYERS,
        When.BEGUN,
        Form("AT <stop>", "report a stop", "1", "by number or name", args={"stops": Arg.STOP}),
    )
    stops: Annotated[tuple[int, ...], Meta(min_length=1)]
    detective: str | None = None
    anyway: bool = False

    @property
    def stops_named(self) -> tuple[int, ...]:
        return self.stops

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        return not detective.out

    @classmethod
    def check_kind(cls, view: View) -> None:
        if not view.secrets:
            super().check_kind(view)
        elif view.secrets.is_lost:
            _need_moves(view)

    def checked(self, view: View) -> Self:
        if view.secrets:
            return Base.checked(self, view)
        command = super().checked(view)
        for stop in self.stops:
            need_stop(view, stop)
        seat = view.seat(command.detective or "")
        if seat.out and self.stops[-1] != view.options.hq:
            raise Refusal(Why.IS_OUT, name=seat.name, stop=self.stops[-1])
        return command

    def check(self, view: View) -> None:
        need(self.detective in (None, *view.agents), Why.NOT_YOUR_DETECTIVE)
        moves.first_arrival(view, self.stops)

    def is_repeat(self, view: View) -> bool:
        return bool(view.secrets and not moves.fresh_stops(view.board, view.secrets, self.stops))

    def caution(self, view: View) -> Caution | None:
        is_his_news = view.secrets and not self.anyway and not self.is_repeat(view)
        return moves.doubt_about(view, self.stops) if is_his_news else None

    @classmethod
    def action(cls, view: View) -> Action | None:
        if not (his := view.secrets):
            return super().action(view)
        if his.stop is None:
            return Action(stops=frozenset(filter(view.board.any_moves, view.board.numbered)))
        stops = moves.black_ends(view) if his.boarding_black else his.next_stops
        return Action(stops=stops) if stops else None


class Go(AboutDetective, frozen=True):
    """Gives a detective a destination, and the way there from their last stop."""

    usage = Usage(
        Who.HUNTERS,
        When.BEGUN,
        Form("GO <stop>", "get the way to a stop", "2", args=_STOP),
    )
    stop: int
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        need(not detective.out, Why.IS_OUT, detective.name)
        return True

    @staticmethod
    def reach(view: View, detective: str) -> frozenset[int]:
        """The stops that closures leave them a way to."""
        return frozenset(city_of(view.board, view.closed).minutes_from(view.stop_of(detective)))

    @classmethod
    def action(cls, view: View) -> Action | None:
        if not (action := super().action(view)) or view.closed == NOTHING_CLOSED:
            return action
        each_reaches = (cls.reach(view, name) for name in action.detectives)
        return Action(action.detectives, frozenset.intersection(*each_reaches))

    def checked(self, view: View) -> Self:
        need_stop(view, self.stop)
        command = super().checked(view)
        if self.stop not in self.reach(view, command.detective or ""):
            raise Refusal(Why.NO_WAY_THERE, stop=self.stop)
        return command


class Declare(Base, frozen=True):
    usage = Usage(
        Who.X_SIDE,
        When.BEGUN,
        Form("DECLARE <3 modes>", "declare", "2", "each turn", args={"modes": Arg.MODES}),
    )
    modes: Plan

    @classmethod
    def check_kind(cls, view: View) -> None:
        _need_moves(view)

    def check(self, view: View) -> None:
        his = view.his
        if his.diverted and self.modes not in _plans_from_here(view):
            raise Refusal(Why.NOT_A_DETOUR, stop=his.stop)
        if his.stop and his.plan and not his.diverted:
            need(his.turn < view.options.turns, Why.PLAN_IS_SET)
        if (
            his.stop
            and not his.plan
            and not is_rideable(view.board, his.stop, self.modes, view.closed)
        ):
            raise Refusal(Why.UNRIDEABLE, stop=his.stop, modes=self.modes)

    def is_repeat(self, view: View) -> bool:
        return bool(view.secrets and self.modes == view.his.plan and not view.his.diverted)

    def is_sequel(self, view: View) -> bool:
        return bool(
            view.secrets and view.his.plan not in (None, self.modes) and not view.his.diverted
        )

    @classmethod
    def action(cls, view: View) -> Action | None:
        is_due = view.his.diverted or not (view.his.plan or view.his.stranded)
        return Action(plans=_plans_from_here(view)) if is_due else None


class Black(Base, frozen=True):
    """Uses a black ticket. With no stop he is boarding, and his next report says where it led."""

    usage = Usage(
        Who.X_SIDE,
        When.BEGUN,
        Form("BLACK <stop>", "use the black ticket", "3", args=_STOP),
        final=True,
        sequel=True,
    )
    stop: int | None = None

    @classmethod
    def check_kind(cls, view: View) -> None:
        _need_moves(view)
        need(view.his.has_ticket, Why.TICKET_SPENT)
        need(view.his.stop and view.his.plan, Why.NOT_DECLARED)

    def check(self, view: View) -> None:
        if self.stop is not None:
            moves.need_black_move(view, self.stop)

    def is_repeat(self, view: View) -> bool:
        return _last_step(view) == (self.stop, How.BLACK)

    @classmethod
    def action(cls, view: View) -> Action | None:
        return Action(stops=stops) if (stops := moves.black_ends(view)) else None


class Stuck(Base, frozen=True):
    usage = Usage(
        Who.X_SIDE,
        When.BEGUN,
        Form("STUCK <stop>", "say you are stuck", "6", "they learn where", args=_STOP),
        final=True,
        sequel=True,
    )
    stop: int
    anyway: bool = False

    @classmethod
    def check_kind(cls, view: View) -> None:
        need(not view.his.finished, Why.NO_MOVES_LEFT)
        need(view.clues, Why.NOT_DECLARED)

    def is_repeat(self, view: View) -> bool:
        return _last_step(view) == (self.stop, How.STUCK) and not view.his.plan

    def caution(self, view: View) -> Caution | None:
        """Ask again at a stop where he was stuck this turn, since a late copy is likelier."""
        steps = [(step.stop, step.how) for step in view.his.steps_in(view.his.turn)]
        is_again = (self.stop, How.STUCK) in steps and not self.is_repeat(view)
        return Caution.STUCK_AGAIN if is_again and not self.anyway else None


class Rides(Base, frozen=True):
    """Asks what he can ride or, with `modes`, where that plan would lead."""

    usage = Usage(
        Who.X_SIDE,
        When.BEGUN,
        Form("RIDES", "see what you can ride", note="add 3 modes to see where they lead"),
    )
    modes: Plan | None = None

    def check(self, view: View) -> None:
        if self.modes and view.directions.plans and self.modes not in _plans_from_here(view):
            raise Refusal(Why.UNRIDEABLE, stop=view.his.stop, modes=self.modes)


class Undo(Base, frozen=True):
    usage = Usage(
        Who.PLAYERS,
        When.BEGUN,
        Form("UNDO", "undo", "7", f"within {UNDO_SECONDS // 60} minutes"),
        sequel=True,
    )
    anyway: bool = False

    @classmethod
    def check_kind(cls, view: View) -> None:
        need(view.undo is not None, Why.NOTHING_TO_UNDO)

    def caution(self, view: View) -> Caution | None:
        return Caution.NOT_A_REPORT if view.has_moved_on and not self.anyway else None


def _need_moves(view: View) -> None:
    need(not view.his.finished, Why.NO_MOVES_LEFT)
    need(not view.his.is_lost, Why.TRAIL_LOST)


def _last_step(view: View) -> tuple[int, How] | None:
    route = view.secrets.route if view.secrets else ()
    return (route[-1].stop, route[-1].how) if route else None


def _plans_from_here(view: View) -> tuple[Plan, ...]:
    plans = {(*view.his.modes_ridden, *rest) for rest in view.directions.plans}
    return tuple(plan for plan in PLANS if plan in plans or view.his.stop is None)
