"""A game in memory, on the street's clock. Commands go straight to the rules."""

from collections.abc import Callable, Mapping, Sequence

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import engine
from scotland_yard_sms.rules.context import GameKeys, World
from scotland_yard_sms.rules.lobby.setup import empty_game
from scotland_yard_sms.rules.seen.replay import Entry, Replay, replay_of
from scotland_yard_sms.rules.seen.views import View, view_of
from scotland_yard_sms.rules.state import Options

CODE = "LOCAL"
HOST = "Host"  # who organizes, and does not play

Listener = Callable[[engine.Ruling, World, str | None], None]  # with the sender, if any


class LocalGame:
    """It has begun as soon as it is made. A player's contact is their name.

    `desks` gives each agent's dispatcher, if any, with Mr. X first. `on_ruling` is told all that
    happens from BEGIN on.
    """

    def __init__(
        self,
        board: Board,
        options: Options,
        desks: Mapping[str, str | None],
        seed: str,
        began: float = 0,
        on_ruling: Listener = lambda *_: None,
    ) -> None:
        self._began, self._world = began, World(board, began)
        self._on_ruling: Listener = lambda *_: None
        self._log: list[Entry] = []
        self._game = empty_game(GameKeys(seed, CODE, seed), board)
        self.send(HOST, [cmd.NewGame()])
        for name in filter(None, (*desks, *desks.values())):
            self.send(name, [cmd.Join(CODE, name)])
        self._game.options, self._game.unset = options, frozenset()
        pairs = [cmd.Pair(agent, desk) for agent, desk in desks.items() if desk]
        self.send(HOST, [cmd.CastMrX(next(iter(desks))), *pairs])
        self._on_ruling = on_ruling
        self.send(HOST, [cmd.Begin(anyway=True)])

    def view(self, name: str) -> View | None:
        if not (player := self._game.named(name)):
            return None
        return view_of(self._game, self._world.board, player, self._world.now)

    def send(self, name: str, commands: Sequence[cmd.Command]) -> None:
        self._note(engine.play(self._game, name, commands, self._world), name)

    def run_clock_to(self, seconds: float) -> None:
        board, now = self._world.board, self._began + seconds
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
