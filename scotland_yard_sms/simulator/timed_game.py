"""One game for the rating: bots on the street, who give their commands straight to the rules."""

from collections.abc import Generator
from dataclasses import dataclass
from math import inf
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import engine
from scotland_yard_sms.rules.chase.pace import DECLARE_MINUTES
from scotland_yard_sms.rules.context import GameKeys, World
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.limits import MAX_TURNS, MINUTE
from scotland_yard_sms.rules.lobby.setup import empty_game
from scotland_yard_sms.rules.seen.views import View, view_of
from scotland_yard_sms.rules.state import Ending, Game, Options, Position, Role
from scotland_yard_sms.simulator.bots.deduction import posts
from scotland_yard_sms.simulator.bots.evasion import Style
from scotland_yard_sms.simulator.bots.routes import Aboard, rides_to
from scotland_yard_sms.simulator.street import Agent, Squad, Street

MR_X = "Gus"
ORGANIZER = "Olga"  # who does not play, as an organizer's view is the slowest to make


@dataclass(frozen=True)
class Match:
    board: Board
    options: Options
    detectives: int
    mr_x: Style
    squad: Squad
    until_turn: int = MAX_TURNS  # play stops there, and counts as an escape if he has lasted


class Played(NamedTuple):
    escaped: bool
    turn: int
    minutes: float  # from the first declaration


class TimedGame:
    """The rules judge each of Mr. X's moves, each showdown and each return to HQ.

    They take a detective's whereabouts on trust and only pass them on, so those reports, which
    are most of a game's commands, go straight into the views. That plays the same game sooner.
    """

    def __init__(self, match: Match, seed: str) -> None:
        self._match, self._board, self._random = match, match.board, Random(seed)
        detectives = (f"Dee {number}" for number in range(match.detectives))
        agents = {MR_X: self._flee(), **{name: self._hunt(name) for name in detectives}}
        self._street = Street(match.board, match.options.hq, agents, self._random, self._meet)
        self._positions: dict[str, Position] = {}
        self._hunters_view: View | None = None  # until the game next changes
        self._game = empty_game(GameKeys(seed, "CODE", seed), match.board)
        # The time that a detective takes to hear stands in for the dispatchers.
        self._game.options = replace(match.options, desks=False, grace=0)
        self._game.unset = frozenset()  # or the board's fair rules would replace the match's
        self._say(ORGANIZER, cmd.NewGame())
        for name in agents:
            self._say(name, cmd.Join("CODE", name))
        self._say(ORGANIZER, cmd.CastMrX(MR_X), cmd.Begin(anyway=True))

    def play(self) -> Played:
        minute = 0.0
        while not self._game.result:
            if self._game.trail.turn > self._match.until_turn:
                return Played(True, self._match.until_turn, minute)
            minute = self._street.minute
            if self._next_alarm <= minute * MINUTE:
                self._go_on_with(engine.tick(self._game, self._world).game)
            self._street.tick()
        escaped = self._game.result.ending is Ending.ESCAPED
        return Played(escaped, self._game.trail.turn, minute)

    def _flee(self) -> Agent:
        came: Aboard | None = None
        while True:
            view = replace(self._view(MR_X), positions=tuple(self._positions.values()))
            his, choice = view.his, self._match.mr_x(view, self._random)[0]
            match choice:
                case cmd.At([end]) if his.stop:
                    came = yield from self._ride(his.stop, end, his.modes_left[0], came)
                    choice = replace(choice, anyway=True)
                case cmd.Black(int(end)) if his.stop:
                    came = yield from self._ride(his.stop, end, None, came)
                case _:
                    came = None
            self._say(MR_X, choice)
            trail = self._game.trail
            if trail.finished:
                yield 0
            elif trail.stop and not trail.plan and self._game.clues:
                yield from self._street.stand(MR_X, trail.stop, DECLARE_MINUTES)

    def _ride(
        self, stop: int, end: int, mode: Mode | None, came: Aboard | None
    ) -> Generator[float, None, Aboard]:
        rides = rides_to(self._board, self._game.trail.closed, stop, end, mode)
        onward = (each for each in rides if came and came.goes_on(each))
        ride = next(onward, None) if self._match.options.stay_aboard else None
        ride = ride or (yield from self._street.wait_for(rides, stop))
        yield from self._street.travel(MR_X, ride.timing.ride)
        return Aboard(stop, ride)

    def _hunt(self, name: str) -> Agent:
        street, hq = self._street, self._match.options.hq
        yield self._match.options.headstart
        while True:
            if (start := street.stops[name]) == hq and name in self._out:
                self._say(name, cmd.Hq())
                self._report(name, hq)
            goal = hq if name in self._out else posts(self._as_heard(name))[name]
            yield from street.head_for(name, goal)
            if (here := street.stops[name]) != start and name not in self._out:
                self._report(name, here)
                yield from street.stand(name, here, 0)  # even from a window, they look for him

    def _report(self, name: str, stop: int) -> None:
        self._positions[name] = Position(name, stop, self._street.minute * MINUTE)

    def _as_heard(self, name: str) -> View:
        """The view that every detective in play has, less the clues that are still on the way."""
        view = self._hunters_view = self._hunters_view or self._view(name)
        now = self._street.minute * MINUTE
        sent_by = now - self._match.squad.minutes_to_hear * MINUTE
        clues = tuple(clue for clue in view.clues if clue.at <= sent_by)
        return replace(view, now=now, clues=clues, positions=tuple(self._positions.values()))

    def _meet(self, detective: str) -> None:
        if self._game.result or detective in self._out:
            return
        match self._match.squad.first_to_act(self._random):
            case Role.DETECTIVE:
                self._say(detective, cmd.Tag())
                self._say(MR_X, cmd.Caught())
            case Role.MR_X:
                self._say(self._random.choice((MR_X, detective)), cmd.Lost(detective))

    @property
    def _world(self) -> World:
        return World(self._board, self._street.minute * MINUTE)

    def _view(self, name: str) -> View:
        return view_of(self._game, self._board, self._game.player(name), self._world.now)

    def _say(self, name: str, *commands: cmd.Command) -> None:
        ruling = engine.play(self._game, name, commands, self._world)
        if refusals := [event for event in ruling.events if isinstance(event, Refused)]:
            raise RuntimeError(f"The rules refused a bot's {commands}: {refusals}")
        self._go_on_with(ruling.game)

    def _go_on_with(self, game: Game) -> None:
        self._game, self._hunters_view = game, None
        self._out = {player.name for player in game.players if player.out}
        self._next_alarm = timer.due if (timer := game.next_timer) else inf
