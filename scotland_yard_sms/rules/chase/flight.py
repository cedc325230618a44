"""Carries out what X's side reports. `moves` says what each report means."""

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase import bursts, moves, turns
from scotland_yard_sms.rules.chase.moves import Arrival
from scotland_yard_sms.rules.context import Context
from scotland_yard_sms.rules.refusals import Caution
from scotland_yard_sms.rules.state import Held, Player, Role


def report(context: Context, sender: Player, command: cmd.At) -> None:
    """Take each stop that he reports in turn, until one needs a second look."""
    stops = moves.fresh_stops(context.board, context.game.trail, command.stops)
    if not stops:
        context.tell(ev.AlreadyHad(command.stops[-1]))
    for index, stop in enumerate(stops):
        view = context.view(sender)
        arrival = moves.arrival(view, stop) if index else moves.first_arrival(view, command.stops)
        rode = arrival in (Arrival.PLANNED, Arrival.BLACK)
        if rode and moves.partner_gave(view, stop) and not command.anyway:
            context.tell(ev.Cautioned(cmd.At(stops[index:], anyway=True), Caution.PARTNER_GAVE))
            return
        _arrive(context, sender, stop, arrival)
    bursts.catch_up(context, sender)


def hold_as_moves(context: Context, stops: tuple[int, ...]) -> None:
    """Keep stops that may be early moves, in case their declaration is still on its way."""
    for stop in stops[: limits.MAX_HELD_STOPS - len(context.game.held.stops)]:
        bursts.hold_stop(context, stop)


def declare(context: Context, sender: Player, command: cmd.Declare) -> None:
    """Take three modes as a detour, a repeat, the next turn come early, or this turn's plan."""
    game, plan = context.game, command.modes
    if context.view(sender).his.diverted:
        turns.divert(context, plan)
    elif plan == game.trail.plan:
        context.tell(ev.AlreadyHad(modes=plan))
    elif game.trail.plan and game.trail.stop:
        bursts.hold_plan(context, plan)
    else:
        game.held = Held(game.held.stops)
        turns.declare(context, plan)
    bursts.catch_up(context, sender)


def use_ticket(context: Context, sender: Player, command: cmd.Black) -> None:
    if command.stop is None:
        context.game.trail = replace(context.game.trail, boarding_black=True)
        context.tell(ev.BoardingBlack())
    elif command.is_repeat(context.view(sender)):
        context.tell(ev.AlreadyHad(command.stop))
    else:
        turns.move(context, sender, command.stop, black=True)
        bursts.catch_up(context, sender)


def get_stuck(context: Context, sender: Player, command: cmd.Stuck) -> None:
    if command.is_repeat(context.view(sender)):
        context.tell(ev.AlreadyHad(command.stop))
    else:
        bursts.forget(context)
        turns.go_off_plan(context, sender, command.stop)


def undo(context: Context, sender: Player) -> None:
    """Take back the latest of what is held, his boarding on a ticket, and his last step."""
    game = context.game
    if game.held != Held():
        bursts.drop(context)
    elif game.trail.boarding_black:
        game.trail = replace(game.trail, boarding_black=False)
        context.tell(ev.KeptTicket())
    elif game.checkpoint:
        turns.take_back(context, game.checkpoint)


def nudge(context: Context) -> None:
    for mr_x in context.game.cast(Role.MR_X):
        if mr_x.nudges < limits.MAX_NUDGES:
            mr_x.nudges += 1
            context.tell(ev.Nudged())


def _arrive(context: Context, sender: Player, stop: int, arrival: Arrival) -> None:
    was_boarding_black = context.game.trail.boarding_black
    match arrival:
        case Arrival.ROBBERY:
            bursts.forget(context)
            turns.rob(context, sender, stop)
        case Arrival.PLANNED:
            turns.move(context, sender, stop)
            if was_boarding_black:
                context.tell(ev.KeptTicket())
        case Arrival.BLACK:
            turns.move(context, sender, stop, black=True)
        case Arrival.REPEAT:
            context.tell(ev.AlreadyHad(stop))
        case Arrival.EARLY:
            bursts.hold_stop(context, stop)
