"""A board, and the moves that it allows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.board.plane import km_from


class Mode(StrEnum):
    SUBWAY = "subway"
    STREETCAR = "streetcar"
    BUS = "bus"

    @property
    def stride(self) -> int:
        """How many stops along a line one move goes: the subway skips a station."""
        return 2 if self is Mode.SUBWAY else 1


MOVES_A_TURN = 3
Plan = tuple[Mode, Mode, Mode]

# Estimates for a line that has no timetable: minutes between vehicles, and straight-line speed.
USUAL_EVERY = {Mode.SUBWAY: 6, Mode.STREETCAR: 10, Mode.BUS: 14}
USUAL_KM_AN_HOUR = {Mode.SUBWAY: 30, Mode.STREETCAR: 12, Mode.BUS: 14}
# With more minutes than this between vehicles, riders stop turning up without a timetable.
FREQUENT = 15


class Stop(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: int
    name: str
    lat: float
    lon: float
    aliases: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.id} {self.name}"


# Defaults are omitted so that a board which uses no newer field keeps its version.
class Line(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Stops in order, ridden both ways. The branches of a route are lines that share a name."""

    name: str
    mode: Mode
    stops: tuple[int, ...]
    every: float | None = None  # minutes between vehicles
    every_by_link: tuple[float, ...] = ()  # where some vehicles turn back or branch off
    minutes: tuple[float, ...] = ()  # to ride each link
    colour: str = ""  # of a subway line, as in "#ffc72c"
    vehicle: str = ""  # if not its mode's usual one: "trolleybus", say
    signs: tuple[str, ...] = ()  # where it is signed towards: in the order of `stops`, and back

    @property
    def number(self) -> str:
        """What the front of the vehicle says: "501 Queen" is 501, and "Red Line" is Red.

        Trolleybus 3 among buses is T3, since there may be a bus 3.
        """
        words = self.name.split()[:2]
        bare = re.sub(" (Line|Streetcar)$", "", self.name)
        numbers = (word for word in words if any(map(str.isdigit, word)))
        number = words[0] if len(words[0]) == 1 else next(numbers, bare)
        return self.vehicle[:1].upper() + number

    def sign(self, forwards: bool) -> str:
        """The place after "towards", riding in the order of `stops` or against it, if known."""
        return self.signs[0 if forwards else 1] if self.signs else ""

    def every_on(self, link: int) -> float:
        """Minutes between vehicles on a link, counting links from 0."""
        if self.every_by_link:
            return self.every_by_link[link]
        return self.every or USUAL_EVERY[self.mode]


class FairRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules that come nearest to even odds for one size of group, in simulated games."""

    detectives: int
    turns: int
    black_tickets: int
    reveal_every: int  # turns
    head_start: int  # minutes
    escapes: float  # the share of games that a careful Mr. X escapes
    minutes: int  # a game's typical length, if he lasts


class Timing(NamedTuple):
    """A move's minutes: between the vehicles that make it, and aboard."""

    every: float
    ride: float

    @classmethod
    def of_any(cls, timings: Iterable["Timing"]) -> "Timing":
        """The timing for a rider who takes whichever comes first."""
        rates, rides = zip(*((1 / each.every, each.ride) for each in timings), strict=True)
        return cls(round(1 / sum(rates), 2), round(fmean(rides, rates), 2))

    @property
    def wait(self) -> float:
        """The mean wait, for a rider who turns up at any moment."""
        return self.every / 2

    @property
    def total(self) -> float:
        return self.wait + self.ride


class Closures(Struct, frozen=True, omit_defaults=True):
    """The stops where no move may end, and the lines that none may ride."""

    stops: frozenset[int] = frozenset()
    lines: frozenset[str] = frozenset()


ALL_OPEN = Closures()


class Board(Struct, frozen=True, dict=True, forbid_unknown_fields=True, omit_defaults=True):
    """A city's numbered stops and the lines that join them."""

    name: str
    timezone: str
    hq: int
    stops: tuple[Stop, ...]
    lines: tuple[Line, ...]
    credit: str = ""
    mode_names: dict[Mode, str] = msgspec.field(default_factory=dict)
    fair_rules: tuple[FairRules, ...] = ()

    def stop(self, number: int) -> Stop:
        return self.numbered[number]

    def rules_for(self, detectives: int) -> FairRules | None:
        """The fair rules for the nearest size of group, the smaller if two are as near."""
        return min(
            self.fair_rules,
            key=lambda rules: (abs(rules.detectives - detectives), rules.detectives),
            default=None,
        )

    def mode_name(self, mode: Mode) -> str:
        """What this city calls a mode: "tram" for the streetcar, say."""
        return self.mode_names.get(mode, mode.value)

    def plan_name(self, modes: Iterable[Mode]) -> str:
        """Modes as a list in the city's own words: "tram, bus, bus"."""
        return ", ".join(map(self.mode_name, modes))

    def moves(self, start: int, mode: Mode, closed: Closures = ALL_OPEN) -> set[int]:
        """The stops that one move by `mode` can end at."""
        return {
            end
            for end, line in self._rides.get((start, mode), ())
            if end not in closed.stops and line not in closed.lines
        }

    def any_moves(self, start: int, closed: Closures = ALL_OPEN) -> set[int]:
        return {end for mode in Mode for end in self.moves(start, mode, closed)}

    def reach(self, start: int, modes: Iterable[Mode], closed: Closures = ALL_OPEN) -> set[int]:
        """Where riding `modes` in order can end; empty if they cannot be ridden in full."""
        stops = {start}
        for mode in modes:
            stops = {end for stop in stops for end in self.moves(stop, mode, closed)}
        return stops

    def timings(
        self, start: int, end: int, mode: Mode, closed: Closures = ALL_OPEN
    ) -> dict[str, Timing]:
        """The open lines that make a move, by name."""
        lines = self._timings.get((start, end, mode), {})
        return {name: timing for name, timing in lines.items() if name not in closed.lines}

    def timing(self, start: int, end: int, mode: Mode, closed: Closures = ALL_OPEN) -> Timing:
        """The wait and the ride of one of `moves`, on whichever open line comes first."""
        return Timing.of_any(self.timings(start, end, mode, closed).values())

    def link_minutes(self, line: Line) -> tuple[float, ...]:
        """The ride on each of a line's links."""
        return line.minutes or tuple(
            60 * self.km(*link) / USUAL_KM_AN_HOUR[line.mode] for link in pairwise(line.stops)
        )

    def km(self, start: int, end: int) -> float:
        """The distance between two stops, in a straight line."""
        one, other = self.stop(start), self.stop(end)
        return abs(km_from((one.lat, one.lon), other.lat, other.lon))

    @cached_property
    def timed(self) -> bool:
        """Whether every wait and ride is from a timetable, and none is an estimate."""
        return all(line.every and line.minutes for line in self.lines)

    @cached_property
    def numbered(self) -> Mapping[int, Stop]:
        return {stop.id: stop for stop in self.stops}

    @cached_property
    def modes(self) -> tuple[Mode, ...]:
        """The modes that this city has."""
        return tuple(mode for mode in Mode if any(line.mode is mode for line in self.lines))

    @cached_property
    def version(self) -> str:
        """A digest of all but the fair rules, so a printed map can be matched to its board."""
        city = replace(self, fair_rules=())
        return sha256(msgspec.json.encode(city, order="deterministic")).hexdigest()[:8]

    @cached_property
    def _rides(self) -> Mapping[tuple[int, Mode], list[tuple[int, str]]]:
        """For each stop and mode, where one move ends and the name of its line."""
        rides = defaultdict(list)
        for line in self.lines:
            for one, other in zip(line.stops, line.stops[line.mode.stride :], strict=False):
                if one != other:
                    rides[one, line.mode].append((other, line.name))
                    rides[other, line.mode].append((one, line.name))
        return dict(rides)

    @cached_property
    def _timings(self) -> Mapping[tuple[int, int, Mode], dict[str, Timing]]:
        timings: dict[tuple[int, int, Mode], dict[str, Timing]] = defaultdict(dict)
        for line in self.lines:
            minutes, stride = self.link_minutes(line), line.mode.stride
            for first, ends in enumerate(zip(line.stops, line.stops[stride:], strict=False)):
                links = range(first, first + stride)
                timing = Timing(max(map(line.every_on, links)), sum(minutes[n] for n in links))
                for start, end in (ends, ends[::-1]):
                    # Branches that overlap are the same vehicles, so they count once.
                    known = timings[start, end, line.mode]
                    known[line.name] = min(timing, known.get(line.name, timing))
        return dict(timings)

    def __hash__(self) -> int:
        return hash(self.version)
