"""One game for the rating: a chase by bots alone, in memory, played as quickly as it can be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.engine import Ruling
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.limits import MAX_TURNS, MINUTE
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Ending, Game, Options, Position
from scotland_yard_sms.simulator.bots.evasion import Style
from scotland_yard_sms.simulator.chase import Chase
from scotland_yard_sms.simulator.local_game import LocalGame, full_lobby
from scotland_yard_sms.simulator.street import Squad

MR_X = "Gus"


@dataclass(frozen=True)
class Match:
    """Who plays on which board, and by what rules. With a seed, it gives one game."""

    board: Board
    options: Options
    detectives: int
    mr_x: Style
    squad: Squad
    until_turn: int = MAX_TURNS  # play stops there, and counts as an escape if he has lasted


class Played(NamedTuple):
    """How a game ended."""

    escaped: bool
    turn: int
    minutes: float  # from the first declaration


def play_match(match: Match, seed: str) -> Played:
    game = QuickGame(match.board, _lobby(match.board, match.options, match.detectives))
    chase = Chase(game, game.view(MR_X), seed, match.mr_x, match.squad, tosses_coins=True)
    while chase.step() and game.turn <= match.until_turn:
        pass
    view = game.view(MR_X)
    escaped = not view.result or view.result.ending is Ending.ESCAPED
    return Played(escaped, min(game.turn, match.until_turn), view.now / MINUTE)


@lru_cache(maxsize=4)
def _lobby(board: Board, options: Options, detectives: int) -> Game:
    """A lobby with no dispatchers. The time that a squad takes to hear stands in for them."""
    agents = (MR_X, *(f"Dee {number}" for number in range(detectives)))
    pairs = [(agent, None) for agent in agents]
    return full_lobby(board, replace(options, desks=False, grace=0), pairs, seed="rating")


class QuickGame(LocalGame):
    """A game whose detectives' reports go straight into the views, and not through the rules.

    They are most of its commands, and the rules would only pass them on. So the game seldom
    changes, and a view can be kept until it does.
    """

    def __init__(self, board: Board, lobby: Game) -> None:
        self._views: dict[str, View] = {}
        self._positions: dict[str, Position] = {}
        super().__init__(board, lobby)

    @property
    def turn(self) -> int:
        return self._game.trail.turn

    def view(self, name: str) -> View:
        view = self._views[name] = self._views.get(name) or self._fresh_view(name)
        now, positions = self._world.now, tuple(self._positions.values())
        left = view.headstart_left and self._game.headstart_left(now)
        return replace(view, now=now, headstart_left=left, positions=positions)

    def send(self, name: str, commands: Sequence[cmd.Command]) -> None:
        match commands:
            case [cmd.At([stop])] if name != MR_X:
                self._positions[name] = Position(name, stop, self._world.now)
                return
            case [cmd.Hq()]:
                self._positions[name] = Position(name, self._game.options.hq, self._world.now)
        super().send(name, commands)

    def _fresh_view(self, name: str) -> View:
        """A seat's view, made from another's if it can be. Detectives in play all see the same."""
        for other in self._views.values():
            seat = other.seat(name)
            if (seat.role, seat.out) == (other.me.role, other.me.out):
                return replace(other, me=seat, agents=(name,))
        view = super().view(name)
        assert view
        return view

    def _note(self, ruling: Ruling, sender: str | None) -> None:
        if refusals := [event for event in ruling.events if isinstance(event, Refused)]:
            raise RuntimeError(f"The rules refused a bot's command: {refusals}")
        self._views.clear()
        super()._note(ruling, sender)
