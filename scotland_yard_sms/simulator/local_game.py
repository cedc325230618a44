"""A game in memory, on the street's clock. Commands go straight to the rules.

Each player's contact is their name.
"""

from collections.abc import Callable, Sequence

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import engine
from scotland_yard_sms.rules.context import GameKeys, World
from scotland_yard_sms.rules.lobby.setup import empty_game
from scotland_yard_sms.rules.seen.replay import Entry, Replay, replay_of
from scotland_yard_sms.rules.seen.views import View, view_of
from scotland_yard_sms.rules.state import Game, Options

CODE = "LOCAL"
HOST = "Host"  # who organizes, and does not play

Pairs = Sequence[tuple[str, str | None]]  # each agent with any dispatcher, and Mr. X first
Listener = Callable[[engine.Ruling, World, str | None], None]  # with the sender, if any


def full_lobby(board: Board, options: Options, pairs: Pairs, seed: str, now: float = 0) -> Game:
    """A game in which everyone is seated, and which only has to begin."""
    game, world = empty_game(GameKeys(seed, CODE, seed), board), World(board, now)
    game.options, game.unset = options, frozenset()  # or the board's fair rules would replace them
    game = engine.play(game, HOST, [cmd.NewGame()], world).game
    agents, desks = zip(*pairs, strict=True)
    for name in filter(None, agents + desks):
        game = engine.play(game, name, [cmd.Join(CODE, name)], world).game
    pairings = [cmd.Pair(agent, desk) for agent, desk in pairs if desk]
    return engine.play(game, HOST, [cmd.CastMrX(agents[0]), *pairings], world).game


class LocalGame:
    """A chase's `Server`. It begins the lobby's game, and tells `on_ruling` all that happens."""

    def __init__(
        self, board: Board, lobby: Game, began: float = 0, on_ruling: Listener = lambda *_: None
    ) -> None:
        self._game, self._on_ruling = lobby, on_ruling
        self._began, self._world = began, World(board, began)
        self._log: list[Entry] = []
        self.send(HOST, [cmd.Begin(anyway=True)])

    def view(self, name: str) -> View | None:
        if not (player := self._game.named(name)):
            return None
        return view_of(self._game, self._world.board, player, self._world.now)

    def send(self, name: str, commands: Sequence[cmd.Command]) -> None:
        self._note(engine.play(self._game, name, commands, self._world), name)

    def run_clock_to(self, seconds: float) -> None:
        board, now = self._world.board, self._began + seconds
        if now <= self._world.now:
            return
        while (timer := self._game.next_timer) and timer.due <= now:
            self._world = World(board, timer.due)
            self._note(engine.tick(self._game, self._world), None)
        self._world = World(board, now)

    def replay(self) -> Replay | None:
        return replay_of(self._game, self._world.board, self._log)

    def _note(self, ruling: engine.Ruling, sender: str | None) -> None:
        self._game = ruling.game
        self._log += ruling.log
        self._on_ruling(ruling, self._world, sender)
