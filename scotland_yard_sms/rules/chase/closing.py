"""Closing stops and lines. No reply shows whether Mr. X is affected."""

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.chase.clues import Declaration, TicketUsed
from scotland_yard_sms.rules.chase.transit import (
    closed_after,
    in_both,
)
from scotland_yard_sms.rules.context import Context
from scotland_yard_sms.rules.state import Player


def change(context: Context, sender: Player, command: cmd.Close | cmd.Open) -> None:
    what, closing = command.what, isinstance(command, cmd.Close)
    context.game.closed = closed_after(context.board, context.game.closed, what, closing=closing)
    if not closing:
        free_his_turn(context)
    context.tell(ev.ClosureChanged(what, closing))


def free_his_turn(context: Context) -> None:
    """Apply any opening to the turn under way, and to the clue that declared it."""
    game, board = context.game, context.board
    game.trail = replace(game.trail, closed=in_both(board, game.trail.closed, game.closed))
    # A turn whose ticket has been announced is over, and a closure may be what ended it.
    of_turns = [
        (at, c) for at, c in enumerate(game.clues) if isinstance(c, Declaration | TicketUsed)
    ]
    match of_turns[-1:]:
        case [(at, Declaration() as clue)]:
            if (still_closed := in_both(board, clue.in_force, game.closed)) != clue.in_force:
                game.clues[at] = replace(clue, still_closed=still_closed)
