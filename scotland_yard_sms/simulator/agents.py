"""Mr. X and the detectives on the street: what each does next, and how long it takes.

A bot reports a stop on getting there. A person's one report both chooses a ride and ends it, so
they are asked for it before they ride.
"""

from __future__ import annotations

from collections.abc import Generator
from itertools import pairwise
from math import inf
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.chase.pace import DECLARE_MINUTES
from scotland_yard_sms.rules.limits import MINUTE, STALE_SECONDS
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Options
from scotland_yard_sms.simulator.bots import hunters, mr_x
from scotland_yard_sms.simulator.bots.cue import Move
from scotland_yard_sms.simulator.bots.evasion import Style
from scotland_yard_sms.simulator.bots.positions import detectives_in_play
from scotland_yard_sms.simulator.bots.routes import Aboard, rides_to
from scotland_yard_sms.simulator.street import Agent

if TYPE_CHECKING:
    from scotland_yard_sms.simulator.chase import Chase

REPORT_SECONDS = STALE_SECONDS - 3 * MINUTE  # so that a bot reports before it would be asked to


class MrX:
    """Mr. X on the street, whether a bot or a person plays him."""

    def __init__(self, chase: Chase, name: str, style: Style, random: Random) -> None:
        self._chase, self._name, self._style, self._random = chase, name, style, random
        self._came: Aboard | None = None  # the vehicle of his last move in this turn

    def flee(self) -> Agent:
        chase, name = self._chase, self._name
        while (view := chase.server.view(name)) and not view.result:
            cue = mr_x.flee(view, self._style, self._random)
            minutes = yield from self._wait_for(cue.choice, view)
            if name in chase.people:
                yield from chase.ask(view, cue)
                yield from self._ride(self._minutes_reported(since=view))
            else:
                yield from self._ride(minutes)
                yield from chase.ask(view, cue)
            yield from self._between_turns(since=view)
        yield inf

    def _wait_for(self, move: Move, view: View) -> Generator[float, None, float]:
        """Wait for the vehicle that a move needs, if any. Returns the minutes of its ride."""
        his, came, self._came = view.his, self._came, None
        match move:
            case [cmd.At([end])] if his.stop and his.plan:
                rides = rides_to(view.board, his.closed, his.stop, end, his.modes_left[0])
            case [cmd.Black(int(end))] if his.stop:
                rides = rides_to(view.board, his.closed, his.stop, end, None)
            case _:
                return 0
        if not rides:
            return 0
        may_stay = view.options.stay_aboard and came and came.ride.end == his.stop
        onward = (each for each in rides if may_stay and came and came.goes_on(each))
        ride = next(onward, None) or (yield from self._chase.street.wait_for(rides, his.stop))
        self._came = Aboard(his.stop, ride)
        return ride.timing.ride

    def _ride(self, minutes: float) -> Agent:
        if minutes:
            yield from self._chase.street.travel(self._name, minutes)

    def _minutes_reported(self, since: View) -> float:
        """How long the rides take that a person has reported since an earlier view."""
        view, minutes = self._chase.server.view(self._name) or since, 0.0
        for start, end in pairwise(view.his.route[max(len(since.his.route) - 1, 0) :]):
            rides = rides_to(view.board, since.his.closed, start.stop, end.stop, end.mode)
            by_any_way = city_of(view.board).minutes[start.stop][end.stop]
            minutes += rides[0].timing.ride if rides else by_any_way
        return minutes

    def _between_turns(self, since: View) -> Agent:
        """If a turn has just ended, he stands to plan the next, and hears from his dispatcher."""
        chase = self._chase
        view = chase.server.view(self._name) or since
        if view.his.stop and since.his.plan and not (view.his.plan or view.his.finished):
            yield from chase.street.stand(self._name, view.his.stop, DECLARE_MINUTES)
            if desk := view.me.dispatcher and chase.server.view(view.me.dispatcher):
                yield from chase.ask(desk, mr_x.keep_watch(desk))


class Detective:
    """A detective on the street, with the turns of their dispatcher."""

    def __init__(self, chase: Chase, name: str) -> None:
        self._chase, self._name = chase, name
        self._clues_heard = 0  # by their dispatcher
        self._waited_out: object = None  # the moment at which a person last chose to wait

    def hunt(self, options: Options) -> Agent:
        chase, name, has_moved = self._chase, self._name, False
        yield options.headstart
        while view := chase.server.view(name):
            start = chase.street.stops[name]
            if view.me.out and start == options.hq:
                yield from chase.ask(view, hunters.report_back(view))
                continue
            if not (view.me.out or view.sees_clues):
                yield from self._take_orders(view, has_moved)
                view = chase.server.view(name) or view
            if name in chase.people and not view.me.out:
                goal = yield from self._choose(view, start)
            else:
                goal = hunters.goal_of(self._as_heard(view), start)
            yield from chase.street.head_for(name, goal)
            here = chase.street.stops[name]
            has_moved, view = here != start, chase.server.view(name)
            if not view or view.me.out:
                continue
            if name not in chase.people:
                self._report(view, here)
            if has_moved:  # even from a window, they look for him
                yield from chase.street.stand(name, here, 0)
        yield from chase.street.travel(name, inf)  # they have left the game

    def _take_orders(self, view: View, has_moved: bool) -> Agent:
        """Give their dispatcher a turn, if a clue has come or they have just arrived."""
        chase, name = self._chase, self._name
        if not (desk := chase.server.view(view.me.dispatcher or "")):
            return
        desk = self._as_heard(desk)
        news, self._clues_heard = desk.clues[self._clues_heard :], len(desk.clues)
        if not (news or (has_moved and name not in desk.destinations)):
            return
        cue = hunters.dispatch(desk, name, has_news=bool(news))
        if news and desk.me.name not in chase.people:
            chase.make(desk.me.name, hunters.pass_on(desk, name, news, has_orders=bool(cue.moves)))
        yield from chase.ask(desk, cue)

    def _choose(self, view: View, here: int) -> Generator[float, None, int]:
        """Where a person is going, which is the stop that they last reported.

        One who chooses to wait is not asked again until Mr. X's next turn, or a new order.
        """
        while (goal := detectives_in_play(view).get(self._name, here)) == here:
            moment = here, view.turn, view.destinations.get(self._name)
            if moment == self._waited_out or view.me.out:
                return here
            self._waited_out = moment
            yield from self._chase.ask(view, hunters.set_out(view, here))
            view = self._chase.server.view(self._name) or view
        self._waited_out = None
        return goal

    def _report(self, view: View, here: int) -> None:
        """Have a bot report its stop, if that is new or its last report is getting old."""
        times = (each.at for each in view.positions if each.detective == self._name)
        if view.stop_of(self._name) != here or view.now - next(times, view.now) > REPORT_SECONDS:
            self._chase.make(self._name, (cmd.At((here,)),))

    def _as_heard(self, view: View) -> View:
        """The view, less the clues that this squad is still slow to act on."""
        sent_by = view.now - self._chase.squad.minutes_to_hear * MINUTE
        return replace(view, clues=tuple(clue for clue in view.clues if clue.at <= sent_by))
