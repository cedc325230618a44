"""Mr. X's turn, one step at a time, and the clues that each step owes."""

from msgspec.structs import replace

from scotland_yard_sms.board.model import Plan
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.chase import closing, hunt, patience
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.chase.trail import (
    How,
    Step,
    Trail,
    binding,
    is_rideable,
)
from scotland_yard_sms.rules.context import Context
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.showdowns.endings import start_grace
from scotland_yard_sms.rules.state import Alarm, Checkpoint, Held, Phase, Player


def rob(context: Context, sender: Player, stop: int) -> None:
    """Start his route, and set out at once if he has already declared."""
    plan = context.game.trail.plan
    _advance(context, Trail(route=(Step(1, stop, How.ROBBERY, context.now, sender.name),)))
    context.tell(ev.Robbing(stop))
    if plan and is_rideable(context.board, stop, plan, context.game.closed):
        _set_out(context, stop, plan)
    elif plan:
        # He is at the stop whatever he meant to ride from it, so it is the modes that give way.
        context.tell(Refused(Why.UNRIDEABLE, stop=stop, modes=plan))


def declare(context: Context, plan: Plan) -> None:
    trail = context.game.trail
    if trail.stop is None:
        _advance(context, Trail(plan=plan))
        context.tell(ev.Declared(1, plan))
    else:
        _advance(context, trail)
        _set_out(context, trail.stop, plan)


def divert(context: Context, plan: Plan) -> None:
    game = context.game
    _advance(context, replace(game.trail, plan=plan, closed=game.closed, boarding_black=False))
    context.tell(ev.Declared(game.trail.turn, plan))
    _publish(context, Declaration(game.trail.turn, context.now, plan, game.closed, amended=True))


def reveal_again(context: Context) -> None:
    trail = context.game.trail
    _publish(context, Reveal(trail.turn, context.now, trail.route[-1].stop, trail.modes_left))


def move(context: Context, sender: Player, stop: int, *, black: bool = False) -> None:
    """Add a move to his route, and end the turn if it has no more that he can ride."""
    trail = context.game.trail
    how, mode = (How.BLACK, None) if black else (How.PLANNED, trail.modes_left[0])
    step = Step(trail.turn, stop, how, context.now, sender.name, mode)
    trail = replace(
        trail,
        route=(*trail.route, step),
        moves_made=trail.moves_made + 1,
        ticket_turns=(*trail.ticket_turns, trail.turn) if black else trail.ticket_turns,
        boarding_black=False,
    )
    _advance(context, trail)
    held = context.game.held  # a copy that came early must not become a second move
    context.game.held = replace(held, stops=tuple(each for each in held.stops if each != stop))
    context.tell(ev.Moved(stop, black))
    if not trail.modes_left or (trail.tickets_this_turn and not trail.planned_ends(context.board)):
        _end_turn(context, stop)


def go_off_plan(context: Context, sender: Player, stop: int) -> None:
    trail = context.game.trail
    route = (*trail.route, Step(trail.turn, stop, How.STUCK, context.now, sender.name))
    _advance(context, replace(trail.undeclared(trail.turn), route=route))
    context.tell(ev.WentOffPlan(stop))
    times = sum(step.how is How.STUCK for step in context.game.route)
    _publish(context, OffPlan(trail.turn, context.now, stop, times))


def take_back(context: Context, checkpoint: Checkpoint) -> None:
    """Go back to a checkpoint, and withdraw any clue that has been given since."""
    game = context.game
    undone, withdrawn = game.trail, tuple(game.clues[checkpoint.clue_count :])
    route = undone.route[: checkpoint.earlier_steps] + checkpoint.trail.route
    _advance(context, replace(checkpoint.trail, route=route, boarding_black=False))
    game.checkpoint = None
    del game.clues[checkpoint.clue_count :]
    closing.free_his_turn(context)  # of whatever has been opened since the checkpoint
    context.stop_timer(Alarm.GRACE)
    if undone.route == route:
        context.tell(ev.TookBack(None, undone.plan or (), bool(withdrawn)))
    else:
        context.tell(ev.TookBack(undone.stop, (), bool(withdrawn)))
    if withdrawn:
        context.tell(ev.Corrected(withdrawn))


def hide_trail(context: Context, seat: Player, approvers: tuple[str, ...]) -> None:
    """Leave his side knowing no more than the detectives. He goes on as if he were stuck."""
    game, trail = context.game, context.game.trail
    announced = (clue for clue in game.clues if isinstance(clue, TicketUsed))
    spent = tuple(clue.turn for clue in announced for _ in range(clue.count))
    game.hidden_route = game.route if game.clues else ()
    game.trail = Trail((), trail.turn, spent, finished=trail.finished, is_lost=bool(game.clues))
    game.held, game.checkpoint = Held(), None
    context.stop_timer(Alarm.HELD)
    context.tell(ev.TrailHidden(seat.name, approvers))


def expect_move(context: Context) -> None:
    game = context.game
    context.start_timer(Alarm.STALL, patience.with_mr_x(context.board, game.options, game.trail))


def _advance(context: Context, trail: Trail) -> None:
    game = context.game
    earlier, last = game.trail.route[:-1], game.trail.route[-1:]
    game.checkpoint = Checkpoint(
        replace(game.trail, route=last), len(earlier), len(game.clues), context.now
    )
    game.trail = trail
    expect_move(context)


def _set_out(context: Context, stop: int, plan: Plan) -> None:
    game = context.game
    trail = game.trail = replace(
        game.trail, plan=plan, closed=binding(context.board, stop, game.closed)
    )
    expect_move(context)
    context.tell(ev.Declared(trail.turn, plan))
    declaration = Declaration(trail.turn, context.now, plan, game.closed)
    if game.clues or game.options.robbery_hidden:
        _publish(context, declaration)
    else:
        _publish(context, Reveal(1, context.now, stop), declaration)
    if game.phase is Phase.ROBBERY:
        game.phase = Phase.CHASE
        hunt.give_headstart(context)


def _end_turn(context: Context, stop: int) -> None:
    game = context.game
    turn, tickets = game.trail.turn, game.trail.tickets_this_turn
    clues: list[Clue] = [TicketUsed(turn, context.now, tickets)] if tickets else []
    if turn == game.options.turns:
        game.trail = replace(game.trail.undeclared(turn), finished=True)
        context.stop_timer(Alarm.STALL)
        start_grace(context)
    else:
        game.trail = game.trail.undeclared(turn + 1)
        if turn + 1 in game.options.reveals:
            clues.append(Reveal(turn + 1, context.now, stop))
    if clues:
        _publish(context, *clues)


def _publish(context: Context, *clues: Clue) -> None:
    context.game.clues.extend(clues)
    context.put_off_expiry()
    context.tell(ev.Published(clues))
    context.count_roles_as_heard()  # by now, one that failed would have been reported
