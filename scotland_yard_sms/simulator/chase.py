"""One chase on the street, played by bots and people: the loop of practice, demo and rating.

The street says whose turn it is, and a bot's function says what that seat could do. A bot does it
at once. For a person the street stands still, until they act or let the moment pass.
"""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.limits import DISPUTE_SECONDS, MINUTE
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Role
from scotland_yard_sms.simulator.agents import Detective, MrX
from scotland_yard_sms.simulator.bots import showdowns, talk
from scotland_yard_sms.simulator.bots.cue import Cue, Move
from scotland_yard_sms.simulator.bots.evasion import Style
from scotland_yard_sms.simulator.street import Agent, Squad, Street


class Server(Protocol):
    """The game, as its players reach it. Times in its views are the street's."""

    def view(self, name: str) -> View | None: ...

    def send(self, name: str, commands: Sequence[cmd.Command]) -> None: ...

    def run_clock_to(self, seconds: float) -> None:
        """Let time pass, until so long after the robbery. It never goes back."""


class Turn(NamedTuple):
    """A seat's chance to act."""

    name: str
    cue: Cue
    progress: object = None  # the seat's, when its turn came. Any change in it ends the turn
    meeting: str = ""  # the detective's name, if this is a chance to start a showdown


class Chase:
    """The street and the turns of one game.

    One seed gives one game, as long as any `people` make the same moves. With `tosses_coins`, a
    coin settles each shoot-out on the spot, and no hands are thrown.
    """

    def __init__(
        self,
        server: Server,
        his_view: View,
        seed: str,
        style: Style,
        squad: Squad,
        people: Collection[str] = (),
        *,
        tosses_coins: bool = False,
    ) -> None:
        self.server, self.people, self.squad = server, people, squad
        self.waiting_for: Turn | None = None  # a person's
        self.moves_made = 0  # by bots
        self._seed, self._random = seed, Random(seed)
        self._tosses_coins = tosses_coins
        self._mr_x, self._options = his_view.me.name, his_view.options
        self._turns: list[Turn] = []
        self._answers_given = 0  # by bots, to what people have said to them
        agents = {self._mr_x: MrX(self, self._mr_x, style, self._random).flee()}
        for seat in his_view.cast(Role.DETECTIVE):
            agents[seat.name] = Detective(self, seat.name).hunt(self._options)
        self.street = Street(his_view.board, self._options.hq, agents, self._random, self._meet)

    def step(self) -> bool:
        """Let one thing happen. Returns False if nothing can until a person acts, or ever."""
        self.waiting_for = None
        view = self.server.view(self._mr_x)
        if not view or view.result or view.paused:
            return False
        if turn := self._next_turn(view):
            if turn.name in self.people:
                self.waiting_for = turn
                return False
            self._end(turn)
            self.make(turn.name, turn.cue.choice)
            return True
        seconds = self.street.minute * MINUTE
        if view.his.finished:  # all that is left is the time for a last claim
            self.server.run_clock_to(seconds + max(self._options.grace, DISPUTE_SECONDS) + 1)
            return False
        self.server.run_clock_to(seconds)
        self.street.tick()
        return True

    def let_pass(self, name: str) -> None:
        """Have a person do nothing with their turn, if they may."""
        if (turn := self.waiting_for) and turn.name == name and turn.cue.or_else:
            self._end(turn)

    def overhear(self, name: str, commands: Sequence[cmd.Command]) -> None:
        """Note what a person has just given the server. A bot that is their partner answers."""
        if (turn := self.waiting_for) and turn.name == name and tuple(commands) in turn.cue.moves:
            self._end(turn)
        view = self.server.view(name)
        if not view or view.me.out or view.result:
            return
        for partner in view.partners:
            theirs = self.server.view(partner)
            if theirs and not theirs.me.out and partner not in self.people:
                here = self.street.stops.get(partner, self._options.hq)
                if move := talk.answer(theirs, commands, here, self._answers_given):
                    self._answers_given += 1
                    self.make(partner, move)

    def ask(self, view: View, cue: Cue) -> Agent:
        """Give a seat its turn, which is over by the time that the street goes on."""
        self._turns.append(Turn(view.me.name, cue, _progress(view)))
        yield 0

    def make(self, name: str, move: Move) -> None:
        """Send a bot's move. A bot means what it reports, so it adds ANYWAY where that is asked."""
        if move and (view := self.server.view(name)):
            self.moves_made += 1
            meant = [replace(each, anyway=True) if each.caution(view) else each for each in move]
            self.server.send(name, meant)

    def _next_turn(self, his_view: View) -> Turn | None:
        """The turn to take now. A showdown holds up all others, and bots go before people."""
        if his_view.standoffs:
            self._turns = [each for each in self._turns if not his_view.standoff_with(each.meeting)]
            turns = list(self._in_showdown(his_view))
        else:
            turns = self._turns = list(filter(self._is_open, self._turns))
        return min(turns, key=lambda turn: turn.name in self.people) if turns else None

    def _in_showdown(self, his_view: View) -> Iterator[Turn]:
        for name in (self._mr_x, *(standoff.detective for standoff in his_view.standoffs)):
            # The street's own luck must not depend on how often a person was waited for.
            random = Random(f"{self._seed} {name} {self.moves_made}")
            with_mr_x = self.street.with_mr_x() if name == self._mr_x else ()
            view = self.server.view(name)
            if cue := view and showdowns.respond(view, with_mr_x, random):
                yield Turn(name, cue)

    def _meet(self, detective: str) -> None:
        """Mr. X and a detective now share a stop. Whoever sees the other first gets a turn."""
        view = self.server.view(detective)
        if not view or view.me.out or view.result:
            return
        first = self.squad.first_to_act(self._random)
        if first is Role.MR_X and self._tosses_coins:
            loser = self._random.choice((self._mr_x, detective))
            self.make(loser, (cmd.Lost(detective),))
        elif first and (view := self.server.view(self._mr_x) if first is Role.MR_X else view):
            cue = showdowns.start(view, detective)
            self._turns.append(Turn(view.me.name, cue, _progress(view), meeting=detective))

    def _is_open(self, turn: Turn) -> bool:
        view = self.server.view(turn.name)
        return view is not None and turn.progress == _progress(view)

    def _end(self, turn: Turn) -> None:
        if turn in self._turns:  # a turn in a showdown is never queued
            self._turns.remove(turn)


def _progress(view: View) -> object:
    """All that a seat's own reports and orders can change."""
    his, agents = view.secrets, view.agents
    return (
        his and (his.route, his.plan),
        [position.stop for position in view.positions if position.detective in agents],
        [view.destinations.get(agent) for agent in agents],
        [view.seat(agent).out for agent in agents],
    )
