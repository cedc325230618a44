"""Where the detectives are. They move freely, so their reports are taken on trust."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase import patience
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.seen.replay import Deed
from scotland_yard_sms.rules.state import Alarm, Game, Player, Position, Role


def report(context: Context, sender: Player, command: cmd.At) -> None:
    """Place a detective and tell their pair, or bring one who is out back into play."""
    detective = context.detective(command)
    if detective.out:
        _revive(context, detective)
        return
    before, goal = detective.position, detective.heading_for
    for stop in command.stops:
        position = _place(context, detective, stop)
    arrived = position.stop == goal
    context.tell(ev.Placed(position, arrived))
    if detective.position != before:
        context.tell(ev.Shared(_other_half(detective, sender), position, arrived=arrived))


def send(context: Context, sender: Player, command: cmd.Go) -> None:
    detective = context.detective(command)
    is_there = context.view(sender).stop_of(detective.name) == command.stop
    detective.destination = None if is_there else command.stop
    context.tell(ev.Routed(detective.name, command.stop))
    context.tell(ev.Sent(_other_half(detective, sender), detective.name, command.stop))


def report_at_hq(context: Context, sender: Player, command: cmd.Hq) -> None:
    report(context, sender, cmd.At((context.game.options.hq,), command.detective))


def undo(context: Context, sender: Player) -> None:
    """Take back a pair's last report, and correct it for whoever has heard it."""
    game = context.game
    last = game.last_report(sender, context.now)
    assert last
    for agent in game.agents_of(sender):
        agent.can_undo = False
    detective = game.player(last.detective)
    detective.position = detective.position_before
    context.record(detective, Deed.TOOK_BACK)
    context.tell(ev.Unplaced(last))
    context.tell(ev.Shared(_other_half(detective, sender), last, undone=True))
    if game.unsent.get(detective.name):
        game.unsent[detective.name] -= 1
    else:
        context.tell(ev.Shared(_x_desk(game), last, undone=True))


def give_headstart(context: Context) -> None:
    """Hold the detectives for his head start. Even with none, a pause holds them."""
    minutes = context.game.options.headstart
    if minutes or context.game.paused_at is not None:
        context.start_timer(Alarm.RELEASE, minutes * limits.MINUTE)
    else:
        release(context)


def release(context: Context) -> None:
    detectives = context.game.cast(Role.DETECTIVE)
    for detective in detectives:
        expect_report(context, detective)
    game = context.game
    desks = (*names(game.cast(Role.DISPATCHER)), *_x_desk(game))
    # With no head start, the robbery itself has just told the desks.
    context.tell(ev.Released((*names(detectives), *(desks if game.options.headstart else ()))))


def expect_report(context: Context, detective: Player) -> None:
    if not context.game.is_running(Alarm.RELEASE):
        seconds = patience.with_detective(context.board, context.game.options, detective.position)
        context.start_timer(Alarm.STALE, seconds, detective.name)


def send_positions(context: Context) -> None:
    game = context.game
    moved = [game.player(name).position for name, count in game.unsent.items() if count]
    game.unsent = {}
    if positions := tuple(filter(None, moved)):
        context.tell(ev.Spotted(_x_desk(game), positions))


def nudge(context: Context, detective: Player) -> None:
    is_hunting = context.game.clues and not context.game.is_running(Alarm.RELEASE)
    if is_hunting and not detective.out and detective.nudges < limits.MAX_NUDGES:
        detective.nudges += 1
        pair = names((detective, context.game.desk_of(detective)))
        context.tell(ev.GoneStale((*pair, *_x_desk(context.game)), detective.name))


def _x_desk(game: Game) -> tuple[str, ...]:
    return names(game.desk_of(mr_x) for mr_x in game.cast(Role.MR_X))


def _other_half(detective: Player, sender: Player) -> tuple[str, ...]:
    """Whichever of the pair did not send the report."""
    pair = (detective.name, detective.dispatcher)
    return tuple(name for name in pair if name and name != sender.name)


def _place(context: Context, detective: Player, stop: int) -> Position:
    last = detective.position
    # Soon after, the same stop is a resend or the partner's copy. Later it is news: still here.
    if last and last.stop == stop and context.now <= last.at + limits.UNDO_SECONDS:
        return last
    position = Position(detective.name, stop, context.now)
    context.record(detective, Deed.REPORTED, stop)
    if last and last.at > position.at:
        return position  # a newer report overtook it
    detective.destination = detective.heading_for
    detective.position_before, detective.position, detective.can_undo = last, position, True
    expect_report(context, detective)
    unsent = context.game.unsent
    if not unsent:
        context.start_timer(Alarm.POSITIONS, limits.GATHER_SECONDS)
    unsent[detective.name] = unsent.get(detective.name, 0) + 1
    return position


def _revive(context: Context, detective: Player) -> None:
    game = context.game
    _place(context, detective, game.options.hq)
    detective.out, detective.can_undo = None, False
    context.record(detective, Deed.RETURNED, game.options.hq)
    context.tell(ev.Returned(detective.name))
    catch_up(context, detective)


def catch_up(context: Context, detective: Player) -> None:
    """Brief a detective who is back in play and has no dispatcher to ask."""
    if context.game.sees_clues(detective):
        context.tell(ev.Briefed((detective.name,)))
