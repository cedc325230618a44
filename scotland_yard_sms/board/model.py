"""A board, and the moves that it allows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from hashlib import sha256

import msgspec
from msgspec import Struct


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


class Stop(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: int
    name: str
    lat: float
    lon: float
    aliases: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.id} {self.name}"


class Line(Struct, frozen=True, forbid_unknown_fields=True):
    """Stops in order, ridden both ways. The branches of a route are lines that share a name."""

    name: str
    mode: Mode
    stops: tuple[int, ...]


class Closures(Struct, frozen=True, omit_defaults=True):
    """No move ends at a closed stop or rides a closed line."""

    stops: frozenset[int] = frozenset()
    lines: frozenset[str] = frozenset()


ALL_OPEN = Closures()


class Board(Struct, frozen=True, dict=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    timezone: str
    hq: int
    stops: tuple[Stop, ...]
    lines: tuple[Line, ...]
    credit: str = ""
    mode_names: dict[Mode, str] = msgspec.field(default_factory=dict)

    def stop(self, number: int) -> Stop:
        return self.numbered[number]

    def mode_name(self, mode: Mode) -> str:
        """What this city calls a mode: "tram" for the streetcar, say."""
        return self.mode_names.get(mode, mode.value)

    def plan_name(self, modes: Iterable[Mode]) -> str:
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

    @cached_property
    def numbered(self) -> Mapping[int, Stop]:
        return {stop.id: stop for stop in self.stops}

    @cached_property
    def modes(self) -> tuple[Mode, ...]:
        """The modes that this city has."""
        return tuple(mode for mode in Mode if any(line.mode is mode for line in self.lines))

    @cached_property
    def version(self) -> str:
        """Changes with any edit, so a printed map can be matched to the game's board."""
        return sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()[:8]

    @cached_property
    def _rides(self) -> Mapping[tuple[int, Mode], list[tuple[int, str]]]:
        rides = defaultdict(list)
        for line in self.lines:
            for one, other in zip(line.stops, line.stops[line.mode.stride :], strict=False):
                if one != other:
                    rides[one, line.mode].append((other, line.name))
                    rides[other, line.mode].append((one, line.name))
        return dict(rides)

    def __hash__(self) -> int:
        return hash(self.version)
