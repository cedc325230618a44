"""Two ways to be Mr. X. Each gives what he might do next, his own choice first."""

from collections.abc import Callable, Iterator
from math import sqrt
from random import Random

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import CHANGE_MINUTES, city_of
from scotland_yard_sms.rules.chase.transit import Ride
from scotland_yard_sms.rules.commands.base import Action
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.simulator.bots.city import detectives_in_play, in_time
from scotland_yard_sms.simulator.bots.routes import (
    NEXT_TURN_MINUTES,
    Aboard,
    Stand,
    last_ride,
    routes,
)

Choice = cmd.At | cmd.Declare | cmd.Black | cmd.Stuck
Style = Callable[[View, Random], list[Choice]]

# All are risks, on the scale where a detective who is sure to be at his stop counts 1.
WHIM = 0.1  # so that he cannot be predicted
TICKET = 0.3  # what the black ticket must save him, with every turn still to come
DEAD_END = 10


def careless(view: View, random: Random) -> list[Choice]:
    """Whatever the referee's directions offer, in random order, without the black ticket."""
    directions = view.directions
    stops = {ride.end for ride in directions.rides} or view.actions.get(cmd.At, Action()).stops
    choices: list[Choice] = [cmd.At((stop,)) for stop in sorted(stops)]
    choices += (cmd.Declare(plan) for plan in map(view.declaration, directions.plans) if plan)
    return random.sample(choices, len(choices))


def careful(view: View, random: Random) -> list[Choice]:
    """His choices, safest first: where detectives can least be in time, with most endings."""
    risks: dict[Choice, float] = {}
    for choice, risk in _risks(view):
        risks[choice] = min(risk, risks.get(choice, risk))
    return sorted(risks, key=lambda choice: risks[choice] + WHIM * random.random())


def _risks(view: View) -> Iterator[tuple[Choice, float]]:
    his, danger = view.his, _Danger(view)
    if his.stop is None:
        for stop in sorted(view.actions[cmd.At].stops):
            exits = len(view.board.any_moves(stop))
            yield cmd.At((stop,)), danger.at(stop, 3 * NEXT_TURN_MINUTES) + 1 / (1 + exits)
    elif view.next_move in (Task.DECLARE, Task.DIVERT):
        for modes in view.directions.plans:
            if plan := view.declaration(modes):
                yield cmd.Declare(plan), danger.onward(his.stop, modes)
    else:
        directions, turns = view.directions, view.options.turns
        for ride in (*directions.rides, *directions.dead_ends):
            yield cmd.At((ride.end,)), danger.riding(his.stop, ride)
        for ride in directions.black:
            price = WHIM + TICKET * (turns - his.turn) / turns
            yield cmd.Black(ride.end), danger.riding(his.stop, ride) + price
        if not his.next_stops:
            nearest = city_of(view.board).neighbours[his.stop][0]
            yield cmd.Stuck(nearest if his.stranded else his.stop), 2 * DEAD_END


class _Danger:
    def __init__(self, view: View) -> None:
        self._view = view
        minutes = city_of(view.board).minutes
        self._from_detectives = [minutes[stop] for stop in detectives_in_play(view).values()]
        left = (view.headstart_left or 0) / MINUTE if view.turn else view.options.headstart
        self._headstart = left // 1

    def at(self, stop: int, until: float) -> float:
        return sum(in_time(until - self._headstart - each[stop]) for each in self._from_detectives)

    def riding(self, stop: int, ride: Ride) -> float:
        view = self._view
        came = last_ride(view) if view.his.moves_made else None
        stays = view.options.stay_aboard and came and came.goes_on(ride)
        wait = 0 if stays else CHANGE_MINUTES + ride.timing.wait
        later = view.his.modes_left[1:]
        onward = self.onward(ride.end, later, Aboard(stop, ride), wait + ride.timing.ride)
        return onward + (0 if stays else self.at(stop, wait))

    def onward(self, stop: int, modes: Modes, came: Aboard | None = None, late: float = 0) -> float:
        """The risk of the safest route. A stop is safer for each other that they must watch."""
        view = self._view
        closed = view.his.closed if came else view.closed
        ways = routes(view.board, closed, view.options.stay_aboard, stop, modes, came)
        decoys = [1, *(len({way.stops[move] for way in ways}) for move in range(len(modes)))]
        safe_at_last = view.his.turn == view.options.turns

        def risk(stand: Stand) -> float:
            if safe_at_last and stand.moves_made == len(modes):
                return 0
            return self.at(stand.stop, late + stand.until) / sqrt(decoys[stand.moves_made])

        return min((sum(map(risk, way.stands)) for way in ways), default=DEAD_END)
