"""Where Mr. X could be, the slow way: play every game there is, and keep those that give these
clues. It reads the board's lines for itself, and shares no code with the rules."""

from itertools import product

from scotland_yard_sms.board.model import ALL_OPEN, Mode
from scotland_yard_sms.rules.chase.clues import Declaration, OffPlan, Reveal, TicketUsed


def rides(board, stop, mode, closed):
    return [
        end
        for line in board.lines
        if line.mode is mode and line.name not in closed.lines
        for (here, start), (there, end) in product(enumerate(line.stops), repeat=2)
        if start == stop and end not in closed.stops
        if abs(here - there) == (2 if mode is Mode.SUBWAY else 1)
    ]


def rideable(board, stop, modes, closed):
    return not modes or any(
        rideable(board, end, modes[1:], closed) for end in rides(board, stop, modes[0], closed)
    )


def by_speaking(board, stop, turn, modes, closed, tickets, unheard):
    clue, rest = unheard[0], unheard[1:]
    if isinstance(clue, OffPlan) and clue.turn == turn:
        yield clue.stop, turn, (), ALL_OPEN, tickets, rest
    if isinstance(clue, Declaration) and clue.turn == turn and not modes:
        free = any(rideable(board, stop, plan, clue.closed) for plan in product(Mode, repeat=3))
        binds = clue.closed if free else ALL_OPEN
        if rideable(board, stop, clue.modes, binds):
            yield stop, turn, clue.modes, binds, tickets, rest


def by_moving(board, options, stop, turn, modes, closed, tickets, unheard):
    moves = [(end, tickets) for end in rides(board, stop, modes[0], closed)]
    if len(tickets) < options.black_tickets:
        moves += [(e, (*tickets, turn)) for mode in Mode for e in rides(board, stop, mode, closed)]
    for end, used in moves:
        if len(modes) > 1 and (turn not in used or rides(board, end, modes[1], closed)):
            yield end, turn, modes[1:], closed, used, unheard
            continue
        owed = (TicketUsed(turn, 0, used.count(turn)),) if turn in used else ()
        if turn % options.reveal_every == 0 and turn < options.turns:
            owed += (Reveal(turn + 1, 0, end),)
        if unheard[: len(owed)] == owed:
            yield end, turn + 1, (), ALL_OPEN, used, unheard[len(owed) :]


def brute_force(board, options, clues):
    """The clues must all have been given at time 0."""
    hidden = options.robbery_hidden
    starts, unheard = (board.numbered, clues) if hidden else ([clues[0].stop], clues[1:])
    waiting = {(stop, 1, (), ALL_OPEN, (), tuple(unheard)) for stop in starts}
    played = set()
    while waiting:
        played.add(game := waiting.pop())
        _, _, modes, _, _, unheard = game
        waiting |= set(by_speaking(board, *game) if unheard else ()) - played
        waiting |= set(by_moving(board, options, *game) if modes else ()) - played
    return {stop for stop, *_, unheard in played if not unheard}
