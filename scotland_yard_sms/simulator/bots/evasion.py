"""Two styles of playing Mr. X. Each lists what he might do next, his own choice first."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import inf, sqrt, tanh
from random import Random

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import CHANGE_MINUTES, city_of
from scotland_yard_sms.rules.chase.transit import Ride
from scotland_yard_sms.rules.legal import bar_to
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.simulator.bots.positions import detectives_in_play
from scotland_yard_sms.simulator.bots.routes import (
    NEXT_TURN_MINUTES,
    Aboard,
    Itinerary,
    last_ride,
    routes,
)

Choice = cmd.At | cmd.Declare | cmd.Black | cmd.Stuck
Style = Callable[[View, Random], list[Choice]]

DOUBT_MINUTES = 3  # how far out a guess at a detective's arrival tends to be

# These are risks, on the scale where a detective who is sure to be at his stop counts 1.
WHIM = 0.1  # so that he cannot be predicted
TICKET = 0.3  # what his last black ticket must save him, with every turn still to come
DEAD_END = 10
UNEXPECTED = 0.5  # what is left of a risk when a ticket takes him where his plan could not


def careless(view: View, random: Random) -> list[Choice]:
    """Whatever the referee's directions offer, in random order, without a black ticket."""
    directions = view.directions
    stops = sorted({ride.end for ride in directions.rides}) or _reportable(view)
    choices: list[Choice] = [cmd.At((stop,)) for stop in stops]
    choices += (cmd.Declare(plan) for plan in map(view.declaration, directions.plans) if plan)
    return random.sample(choices, len(choices))


def careful(view: View, random: Random) -> list[Choice]:
    """His choices, safest first: where detectives can least be in time, with most endings."""
    risks: dict[Choice, float] = {}
    for choice, risk in _risks(view):
        risks[choice] = min(risk, risks.get(choice, risk))
    return sorted(risks, key=lambda choice: risks[choice] + WHIM * random.random())


def _risks(view: View) -> Iterator[tuple[Choice, float]]:
    """Each thing that he could do now, with its risk."""
    his, danger = view.his, _Danger(view)
    if his.stop is None:
        for stop, exits in _exits(view.board).items():
            yield cmd.At((stop,)), danger.at(stop, 3 * NEXT_TURN_MINUTES) + 1 / (1 + exits)
    elif view.next_move in (Task.DECLARE, Task.DIVERT):
        for modes in view.directions.plans:
            if plan := view.declaration(modes):
                yield cmd.Declare(plan), danger.declaring(his.stop, modes)
    else:
        directions = view.directions
        for ride in (*directions.rides, *directions.dead_ends):
            yield cmd.At((ride.end,)), danger.riding(his.stop, ride)
        price = _ticket_price(view)
        for ride in directions.black:
            yield cmd.Black(ride.end), danger.riding(his.stop, ride, black=True) + price
        if not his.next_stops:
            nearest = city_of(view.board).neighbours[his.stop][0]
            yield cmd.Stuck(nearest if his.stranded else his.stop), 2 * DEAD_END


def _reportable(view: View) -> list[int]:
    """The stops that AT may name. Asking for all of `view.actions` would take far longer."""
    action = None if bar_to(view, cmd.At) else cmd.At.action(view)
    return sorted(action.stops) if action else []


@lru_cache(maxsize=4)
def _exits(board: Board) -> dict[int, int]:
    """Each stop that he may rob, with the number of stops that are one move from it."""
    return {stop: len(ends) for stop in sorted(board.numbered) if (ends := board.any_moves(stop))}


def _ticket_price(view: View) -> float:
    """What a ticket must save him: more for each later turn that it would leave without one."""
    his, turns = view.his, view.options.turns
    turns_without = max(turns - his.turn - (his.tickets_left - 1), 0)
    return WHIM + TICKET * turns_without / turns


def _in_time(minutes_to_spare: float) -> float:
    """The chance that a detective gets there before he leaves, by a guess at both their times."""
    return (1 + tanh(minutes_to_spare / (2 * DOUBT_MINUTES))) / 2  # the logistic curve


class _Danger:
    """The risk that Mr. X runs by waiting at a stop, by a ride, or by a declaration."""

    def __init__(self, view: View) -> None:
        self._view, self._his = view, view.his
        minutes = city_of(view.board).minutes
        self._from_detectives = [minutes[stop] for stop in detectives_in_play(view).values()]
        left = (view.headstart_left or 0) / MINUTE if view.turn else view.options.headstart
        self._headstart = left // 1
        self._came = last_ride(view) if view.options.stay_aboard and view.his.moves_made else None
        self._known: dict[tuple[int, float], float] = {}

    def at(self, stop: int, until: float) -> float:
        """How many detectives can be expected at a stop, if he waits there `until` then."""
        if (risk := self._known.get((stop, until))) is None:
            spare = until - self._headstart
            risk = sum([_in_time(spare - minutes[stop]) for minutes in self._from_detectives])
            self._known[stop, until] = risk
        return risk

    def declaring(self, stop: int, modes: Modes) -> float:
        view = self._view
        return self._least(routes(view.board, view.closed, view.options.stay_aboard, stop, modes))

    def riding(self, stop: int, ride: Ride, *, black: bool = False) -> float:
        board, stay_aboard, his = self._view.board, self._view.options.stay_aboard, self._his
        stays = self._came and self._came.goes_on(ride)
        wait = 0 if stays else CHANGE_MINUTES + ride.timing.wait
        came = Aboard(stop, ride) if stay_aboard else None
        later, after_ticket = his.modes_left[1:], black or his.tickets_this_turn > 0
        ways = routes(board, his.closed, stay_aboard, ride.end, later, came, after_ticket)
        onward = self._least(ways, late=wait + ride.timing.ride)
        if black and ride.end not in his.next_stops:
            onward *= UNEXPECTED
        return onward + (0 if stays else self.at(stop, wait))

    def _least(self, ways: Sequence[Itinerary], late: float = 0) -> float:
        """The risk of the safest way. A stop is safer for each other that they must watch."""
        watched = defaultdict(set)
        for way in ways:
            for stop, moves_made, _ in way.stands:
                watched[moves_made].add(stop)
        # At the end of the last turn he has won.
        exposed = slice(-1 if self._his.turn == self._view.options.turns else None)
        least = inf if ways else DEAD_END
        for way in ways:
            risk = 0.0
            for stop, moves_made, until in way.stands[exposed]:
                risk += self.at(stop, late + until) / sqrt(len(watched[moves_made]))
                if risk >= least:
                    break
            else:
                least = risk
        return least
