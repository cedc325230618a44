"""Closing stops and lines. No reply shows whether Mr. X is affected."""

from msgspec.structs import replace

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.clues import Declaration
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import Player
from scotland_yard_sms.rules.table import Table
from scotland_yard_sms.rules.transit import (
    Hop,
    Stretch,
    closed_of,
    hops_along,
    hops_of,
    hops_shut,
    in_both,
)


def change(table: Table, sender: Player, command: cmd.Close | cmd.Open) -> None:
    board, before = table.board, table.game.closed
    what, closing = command.what, isinstance(command, cmd.Close)
    if isinstance(what, tuple):
        after = replace(before, stops=before.stops | {*what} if closing else before.stops - {*what})
    else:
        shut, named = hops_shut(board, before), _hops(board, what)
        after = closed_of(board, before.stops, shut | named if closing else shut - named)
    if after == before:
        raise Refusal(Why.ALREADY_CLOSED if closing else Why.NOT_CLOSED)
    table.game.closed = after
    if not closing:
        _free_his_turn(table)
    table.tell(ev.ClosureChanged(what, closing))


def _free_his_turn(table: Table) -> None:
    """An opening counts at once. His last declaration says so, for whoever reasons from it."""
    game, board = table.game, table.board
    game.trail = replace(game.trail, closed=in_both(board, game.trail.closed, game.closed))
    declarations = [(at, c) for at, c in enumerate(game.clues) if isinstance(c, Declaration)]
    for at, clue in declarations[-1:]:
        game.clues[at] = replace(clue, still_closed=in_both(board, clue.in_force, game.closed))


def _hops(board: Board, what: str | Stretch) -> set[Hop]:
    if hops := hops_of(board, what) if isinstance(what, str) else hops_along(board, what):
        return hops
    raise Refusal(Why.NO_SUCH_LINE if isinstance(what, str) else Why.NO_SUCH_STRETCH)
