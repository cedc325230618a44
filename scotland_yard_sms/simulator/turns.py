"""The demo's turns: the street says who moves next, and their texts say where they go.

One text both chooses a move and reports it, so the referee hears of each move as it begins.
The street's clock stands still while it waits for a text.
"""

from collections.abc import Collection
from random import Random

from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Role
from scotland_yard_sms.simulator.bots.city import detectives_in_play
from scotland_yard_sms.simulator.bots.routes import last_ride
from scotland_yard_sms.simulator.bots.situation import Senses
from scotland_yard_sms.simulator.street import KEEN, Agent, Street


class Turns:
    """Follows one chase through Mr. X's view, and tells each seat only what is before its eyes."""

    def __init__(self, view: View, seed: int) -> None:
        self.view = view
        self.people: Collection[str] = ()  # a detective played by a person never misses him
        self.stops_made = 1  # by Mr. X. UNDO does not lower it, so it gives nobody a move
        self._mr_x, self._random = view.me.name, Random(seed)
        self._up: str | None = None
        self._sightings: dict[str, Role] = {}  # by detective: who saw the other first
        hunters = {seat.name: self._hunt(seat.name) for seat in view.cast(Role.DETECTIVE)}
        agents = {self._mr_x: self._flee(), **hunters}
        self._street = Street(view.board, view.options.hq, agents, self._random, self._meet)

    def advance(self) -> bool:
        """Run the street until someone must move or is seen. False if it must stand still."""
        view = self.view
        if view.paused or view.standoffs or view.his.finished or self._may_move(self._mr_x):
            return False
        self._up, self._sightings = None, {}
        while not (self._up or self._sightings):
            self._street.tick()
        return True

    def senses(self, name: str) -> Senses:
        may_move, together = self._may_move(name), self._street.with_mr_x()
        if name == self._mr_x:
            seen = tuple(each for each, first in self._sightings.items() if first is Role.MR_X)
            return Senses(may_move=may_move, here=tuple(together), spotted=seen)
        spotted = (self._mr_x,) if self._sightings.get(name) is Role.DETECTIVE else ()
        return Senses(self._street.stops.get(name, 0), may_move, spotted=spotted)

    def _flee(self) -> Agent:
        while True:
            ways = self.view.directions
            if rides := (*ways.rides, *ways.dead_ends) or ways.black:
                yield from self._street.wait_for(rides, self.view.his.route[-1].stop)
            self._up = self._mr_x
            yield 0
            self.stops_made = max(self.stops_made, len(self.view.his.route))
            came = last_ride(self.view)
            yield from self._street.travel(self._mr_x, came.ride.timing.ride if came else 0)

    def _hunt(self, name: str) -> Agent:
        street, hq = self._street, self.view.options.hq
        chosen, stayed_at = hq, 0

        def goal() -> int:
            return chosen if name in detectives_in_play(self.view) else hq

        while True:
            # One who stays is not asked again until Mr. X has moved.
            if (here := street.stops[name]) == goal() and stayed_at < self.stops_made:
                self._up = name
                yield 0
                chosen = self._reported_move(name) or here
                stayed_at = self.stops_made if chosen == here else 0
            yield from street.head_for(name, goal())
            yield from street.stand(name, street.stops[name], 0)

    def _may_move(self, name: str) -> bool:
        if name == self._mr_x:
            return self._up == name and len(self.view.his.route) <= self.stops_made
        return self._up == name and not self._reported_move(name)

    def _reported_move(self, name: str) -> int | None:
        """The stop that a detective has reported, if it is one move away from where they are."""
        stop = detectives_in_play(self.view).get(name)
        near = city_of(self.view.board).neighbours[self._street.stops[name]]
        return stop if stop in near else None

    def _meet(self, detective: str) -> None:
        first = Role.DETECTIVE if detective in self.people else KEEN.first_to_act(self._random)
        if first and detective in detectives_in_play(self.view):
            self._sightings[detective] = first
