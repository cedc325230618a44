"""The hunters' picture of a turn: many imagined flights of Mr. X, each of which fits the clues.

One flight is as likely as another, so the share that wait at a stop is the chance that he does.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, product
from operator import or_
from random import Random
from typing import NamedTuple

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.chase.trail import PLANS
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Closed
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.whereabouts import Whereabouts
from scotland_yard_sms.rules.state import Options
from scotland_yard_sms.simulator.bots.routes import NEXT_TURN_MINUTES, Itinerary, Stand, routes

FLIGHTS = 200
LATE_MINUTES = 5  # how far from the usual time he tends to leave a stop, either way
NEARBY_MINUTES = 10  # on average, for which he stays close to the end of a turn
MOST_ON_TICKETS = 0.5  # of the flights, however many tickets he has to spare

FlightSet = int  # with a bit for each flight, as a game takes the unions of many thousands
Stops = tuple[int, ...]  # each as often as it is likely


class _Turn(NamedTuple):
    """All that the hunters know of a turn, except where it starts."""

    closed: Closed
    stay_aboard: bool
    modes: Modes | None = None  # until he declares
    on_tickets: float = 0  # the chance that he uses one
    is_last: bool = False


class Flights:
    """Where and until when each flight waits in plain view, and where it ends."""

    def __init__(
        self, planned: list[Itinerary], on_tickets: list[Itinerary], *, last_turn: bool = False
    ) -> None:
        self.ends = tuple(sorted(way.stands[-1].stop for way in planned))
        self.ends_by_ticket = tuple(sorted(way.stands[-1].stop for way in on_tickets))
        leaving: dict[int, dict[int, FlightSet]] = defaultdict(lambda: defaultdict(int))
        for way, (flight, delay, nearby) in zip(planned + on_tickets, _LUCK, strict=False):
            *on_the_way, end = way.stands
            for stop, _, until in on_the_way:
                leaving[stop][round(until + delay)] |= flight
            if not last_turn:  # or he has won by then
                leaving[end.stop][round(end.until + delay + nearby)] |= flight
        # For each stop, the minutes at which flights leave it, and those that are there till then.
        self._waits: list[tuple[int, list[int], list[FlightSet]]] = []
        for stop, flights in leaving.items():
            minutes = sorted(flights)
            last_first = (flights[minute] for minute in reversed(minutes))
            staying = [*accumulate(last_first, or_, initial=0)][::-1]
            self._waits.append((stop, minutes, staying))

    def met(self, minutes_to: dict[int, float], late: float) -> list[tuple[int, FlightSet]]:
        """Each stop where he may wait, with the flights met there by setting out `late`."""
        return [
            (stop, staying[bisect_left(minutes, late + minutes_to[stop])])
            for stop, minutes, staying in self._waits
        ]


def _luck(random: Random) -> list[tuple[FlightSet, float, float]]:
    """For each flight: its bit, how far it is behind the timetable, and how long it stays near."""
    return [
        (1 << n, random.gauss(0, LATE_MINUTES), random.expovariate(1 / NEARBY_MINUTES))
        for n in range(FLIGHTS)
    ]


_LUCK = _luck(Random(0))


@lru_cache(maxsize=16)
def flights_after(board: Board, options: Options, clues: tuple[Clue, ...]) -> Flights:
    """What he may do next, in minutes from the last clue."""
    match clues[-1]:
        case Declaration(amended=False) as plan:
            tickets = options.black_tickets - sum(c.count for c in clues if type(c) is TicketUsed)
            turns_left = options.turns - plan.turn + 1
            on_tickets = min(tickets / turns_left, MOST_ON_TICKETS)
            turn = _Turn(plan.closed, options.stay_aboard, plan.modes, on_tickets, turns_left == 1)
            flights = _imagine(board, _starts(board, options, clues[:-1]), turn)
        case Declaration():
            flights = None  # he may have been anywhere in his turn when he changed it
        case _:
            turn = _Turn(NOTHING_CLOSED, options.stay_aboard)
            flights = _imagine(board, _starts(board, options, clues), turn)
    return flights or _waiting_at(Whereabouts(board, options, clues).stops or board.numbered)


def _starts(board: Board, options: Options, clues: tuple[Clue, ...]) -> Stops:
    """Where he may be when he next declares."""
    match clues[-1] if clues else None:
        case Reveal(stop=stop) | OffPlan(stop=stop):
            return (stop,)
        case Declaration():
            return flights_after(board, options, clues).ends
        case TicketUsed(count=1):
            if ends := flights_after(board, options, clues[:-1]).ends_by_ticket:
                return ends
    # With nothing imagined to go by, any stop that the rules allow is as likely as another.
    return tuple(sorted(Whereabouts(board, options, clues).stops))


@lru_cache(maxsize=128)
def _imagine(board: Board, starts: Stops, turn: _Turn) -> Flights | None:
    """Flights drawn at random for a turn, or None if it can be ridden from none of the starts."""
    ways = {start: _planned(board, start, turn) for start in set(starts)}
    if not (starts := tuple(filter(ways.get, starts))):
        return None
    random = Random(0)  # so that every dispatcher who has the same clues has the same picture
    drawn = random.choices(starts, k=FLIGHTS)
    black = round(FLIGHTS * turn.on_tickets)
    others = {start: _with_ticket(board, start, turn) for start in set(drawn[:black])}
    return Flights(
        [_draw(ways[start], random) for start in drawn[black:]],
        [_draw(others[start], random) for start in drawn[:black]],
        last_turn=turn.is_last,
    )


def _draw(ways: list[Itinerary], random: Random) -> Itinerary:
    """The quicker of two ways taken at random, since a fugitive shuns long waits."""
    one, other = random.choices(ways, k=2)
    return one if one.stands[-1].until <= other.stands[-1].until else other


def _planned(board: Board, start: int, turn: _Turn) -> list[Itinerary]:
    plans = [turn.modes] if turn.modes else PLANS
    return [
        way for plan in plans for way in routes(board, turn.closed, turn.stay_aboard, start, plan)
    ]


def _with_ticket(board: Board, start: int, turn: _Turn) -> list[Itinerary]:
    """The ways to ride a turn with any mode in place of one that he declared."""
    modes, ways = turn.modes or (), []
    for move, mode in product(range(len(modes)), Mode):
        swapped = (*modes[:move], mode, *modes[move + 1 :])
        ridden = routes(board, turn.closed, turn.stay_aboard, start, swapped, after_ticket=True)
        ways += [way for way in ridden if len(way.stops) > move]
    return ways


def _waiting_at(stops: Iterable[int]) -> Flights:
    ways = [Itinerary((), (Stand(stop, 0, NEXT_TURN_MINUTES),)) for stop in sorted(stops)]
    return Flights(Random(0).choices(ways, k=FLIGHTS), [])
