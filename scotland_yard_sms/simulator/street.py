"""The simulated street: its clock, how long waits and rides take, and who meets whom at a stop.

Practice, the demo and the rating all play on it, and docs/fairness.md lists its assumptions.
Each agent is a generator that yields the minutes for which it is busy.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules.chase.city import CHANGE_MINUTES, City, city_of
from scotland_yard_sms.rules.chase.transit import Ride
from scotland_yard_sms.rules.state import Role

RETHINK_MINUTES = 2  # for a detective who is already where they want to be

Agent = Iterator[float]

_departure = lru_cache(maxsize=8192)(City.departure)


@dataclass(frozen=True)
class Squad:
    """How good the detectives are."""

    minutes_to_hear: float  # from a clue to acting on it
    spots: float  # the chance of finding him, each time that they share a stop
    outdrawn: float = 0.5  # the chance that he then shows the orange card in time

    def first_to_act(self, random: Random) -> Role | None:
        """Who starts a showdown when a detective and Mr. X share a stop, if either does."""
        if random.random() >= self.spots:
            return None
        return Role.DETECTIVE if random.random() >= self.outdrawn else Role.MR_X


KEEN = Squad(minutes_to_hear=1, spots=0.9)
SLOW = Squad(minutes_to_hear=4, spots=0.6)
SQUADS = {"keen": KEEN, "slow": SLOW}


class Street:
    """Runs Mr. X and the detectives in order of time. Mr. X comes first in `agents`.

    `on_meeting` is given a detective's name each time that they and Mr. X come to share a stop.
    """

    def __init__(
        self,
        board: Board,
        hq: int,
        agents: dict[str, Agent],
        random: Random,
        on_meeting: Callable[[str], None],
    ) -> None:
        self._mr_x, *detectives = agents
        self.stops = dict.fromkeys(detectives, hq)  # the last that each detective reached
        self._city, self._agents = city_of(board), agents
        self._random, self._on_meeting = random, on_meeting
        self._free_at = dict.fromkeys(agents, 0.0)
        self._in_view: dict[str, int] = {}  # the stop of each agent who is standing at one
        self._calls: dict[str, Sequence[tuple[int, float]]] = {}  # the stops ahead of each vehicle

    @property
    def minute(self) -> float:
        return min(self._free_at.values())

    def tick(self) -> None:
        """Let whoever is free first do their next thing."""
        name = min(self._free_at, key=self._free_at.__getitem__)
        self._free_at[name] += next(self._agents[name])

    def with_mr_x(self) -> list[str]:
        """The detectives who are standing at the same stop as he is."""
        stop = self._in_view.get(self._mr_x, 0)
        return [name for name in self.stops if self._in_view.get(name) == stop]

    def stand(self, name: str, stop: int, minutes: float) -> Agent:
        """Stand in view at a stop. Whoever comes into view meets those already there, once."""
        if self._in_view.get(name) != stop:
            self._in_view[name] = stop
            for detective in self.with_mr_x():
                if name in (self._mr_x, detective):
                    self._on_meeting(detective)
        yield minutes

    def travel(self, name: str, minutes: float) -> Agent:
        """Ride or walk between stops, where nobody can be met."""
        self._in_view.pop(name, None)
        yield minutes

    def wait_for(self, rides: Sequence[Ride], stop: int) -> Generator[float, None, Ride]:
        """Have Mr. X wait for whichever of these rides comes first, and return it."""
        waits = {ride: self._random.uniform(0, ride.timing.every) for ride in rides}
        first = min(waits, key=waits.__getitem__)
        yield from self.stand(self._mr_x, stop, CHANGE_MINUTES + waits[first])
        return first

    def head_for(self, name: str, goal: int) -> Agent:
        """Take a detective one stop along the quickest way to `goal`, or have them wait there."""
        here, calls = self.stops[name], self._calls.pop(name, ())
        if goal == here:
            yield from self.stand(name, here, RETHINK_MINUTES)
            return
        if not self._city.is_worth_staying(here, calls, goal):
            every, calls = _departure(self._city, here, goal)
            wait = every and CHANGE_MINUTES + self._random.uniform(0, every)
            yield from self.stand(name, here, wait)
        (stop, minutes), *self._calls[name] = calls
        yield from self.travel(name, minutes)
        self.stops[name] = stop
