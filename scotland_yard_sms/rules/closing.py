"""Closing stops and lines. It reads nothing of Mr. X's, so no reply shows if he is affected."""

from msgspec.structs import replace

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import Player
from scotland_yard_sms.rules.table import Table
from scotland_yard_sms.rules.transit import Closed, Hop, Stretch, hops_along, hops_of


def change(table: Table, sender: Player, command: cmd.Close | cmd.Open) -> None:
    board, before = table.board, table.game.closed
    what, closing = command.what, isinstance(command, cmd.Close)
    if isinstance(what, tuple):
        after = replace(before, stops=before.stops | {*what} if closing else before.stops - {*what})
    else:
        shut, named = hops_of(board, *before.lines) | before.hops, _hops(board, what)
        shut = shut | named if closing else shut - named
        lines = frozenset(line for line, *_ in shut if hops_of(board, line) <= shut)
        after = Closed(before.stops, lines, frozenset(shut - hops_of(board, *lines)))
    if after == before:
        raise Refusal(Why.ALREADY_CLOSED if closing else Why.NOT_CLOSED)
    table.game.closed = after
    table.tell(ev.ClosureChanged(what, closing))


def _hops(board: Board, what: str | Stretch) -> set[Hop]:
    if hops := hops_of(board, what) if isinstance(what, str) else hops_along(board, what):
        return hops
    raise Refusal(Why.NO_SUCH_LINE if isinstance(what, str) else Why.NO_SUCH_STRETCH)
