"""What is physically so: who stands where, who spots whom, and how fast anyone can travel.

Time passes in beats, one for each of Mr. X's stops, and a detective makes one move a beat.
The street knows where he is, as a street does, but tells each agent only what is before their eyes.
"""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from scotland_yard_sms.rules.state import Phase, Role
from scotland_yard_sms.rules.views import Seat, View
from scotland_yard_sms.simulator.bots.city import city_of

BEATS_BACK_TO_HQ = 3


@dataclass(frozen=True)
class Senses:
    stop: int = 0  # where a detective stands, whatever they have reported
    may_move: bool = False
    here: tuple[str, ...] = ()  # agents of the other side at the same stop
    spotted: tuple[str, ...] = ()  # those of them whom this agent saw first


@dataclass
class Walker:
    stop: int
    free_at: int = 1  # the beat of their next move
    returning: bool = False  # to HQ, after a lost shoot-out


class Street:
    """Of one game. The referee takes a detective's word for a stop, but the street does not."""

    def __init__(self, seed: int) -> None:
        self.beat = 0
        self._seed = seed
        self._mr_x = ""
        self._walkers: dict[str, Walker] = {}
        self._first_to_look: dict[str, Role | None] = {}

    def follow(self, mr_x: View, sharp_eyed: Collection[str]) -> None:
        """Catch up with the reports. A `sharp_eyed` detective never misses Mr. X."""
        self._mr_x, self._first_to_look = mr_x.me.name, {}
        if mr_x.phase is not Phase.CHASE:
            return
        self.beat = max(self.beat, len(mr_x.his.route))  # UNDO does not turn the clock back
        reported = {position.detective: position.stop for position in mr_x.positions}
        for seat in mr_x.cast(Role.DETECTIVE):
            walker = self._walkers.setdefault(seat.name, Walker(mr_x.options.hq))
            self._walk(walker, seat, reported.get(seat.name, mr_x.options.hq), mr_x)
            if not walker.returning and walker.stop == mr_x.his.stop:
                # A stop is a crowded place, and the two may pass each other unseen.
                luck = Random(f"{self._seed} {self.beat} {seat.name}")
                first = luck.choice((Role.DETECTIVE, Role.MR_X, None))
                sharp = seat.name in sharp_eyed
                self._first_to_look[seat.name] = Role.DETECTIVE if sharp else first

    def senses(self, seat: Seat) -> Senses:
        looks = self._first_to_look
        if seat.role is Role.MR_X:
            spotted = tuple(name for name in looks if looks[name] is Role.MR_X)
            return Senses(here=tuple(looks), spotted=spotted)
        if not (walker := self._walkers.get(seat.name)):
            return Senses()
        return Senses(
            stop=walker.stop,
            may_move=self.beat >= walker.free_at,
            here=(self._mr_x,) if seat.name in looks else (),
            spotted=(self._mr_x,) if looks.get(seat.name) is Role.DETECTIVE else (),
        )

    def _walk(self, walker: Walker, seat: Seat, reported: int, mr_x: View) -> None:
        if seat.out:
            if not walker.returning:
                walker.returning, walker.free_at = True, self.beat + BEATS_BACK_TO_HQ
        elif walker.returning and reported != mr_x.options.hq:  # the shoot-out was disputed
            walker.returning, walker.free_at = False, self.beat + 1
        elif self.beat >= walker.free_at and (
            walker.returning or reported in city_of(mr_x.board).neighbours[walker.stop]
        ):
            walker.stop, walker.free_at, walker.returning = reported, self.beat + 1, False
