"""Where the detectives are. They move freely, so their reports are taken on trust."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits, patience
from scotland_yard_sms.rules.replay import Deed
from scotland_yard_sms.rules.state import Alarm, Game, Player, Position, Role
from scotland_yard_sms.rules.table import Table, names


def report(table: Table, sender: Player, command: cmd.At) -> None:
    detective = table.detective(command)
    if detective.out:
        _revive(table, detective)
        return
    before = detective.position
    for stop in command.stops:
        position = _place(table, detective, stop)
    table.tell(ev.Placed(position))
    if detective.position != before:
        table.tell(ev.Shared(_other_half(detective, sender), position))


def report_at_hq(table: Table, sender: Player, command: cmd.Hq) -> None:
    report(table, sender, cmd.At((table.game.options.hq,), command.detective))


def undo(table: Table, sender: Player) -> None:
    game = table.game
    last = game.last_report(sender, table.now)
    assert last
    for agent in game.agents_of(sender):
        agent.can_undo = False
    detective = game.player(last.detective)
    detective.position = detective.position_before
    table.record(detective, Deed.TOOK_BACK)
    table.tell(ev.Unplaced(last))
    table.tell(ev.Shared(_other_half(detective, sender), last, undone=True))
    if game.unsent.get(detective.name):
        game.unsent[detective.name] -= 1
    else:
        table.tell(ev.Unspotted(_x_desk(game), last))


def give_headstart(table: Table) -> None:
    if minutes := table.game.options.headstart:
        table.start_timer(Alarm.RELEASE, minutes * limits.MINUTE)
    else:
        release(table)


def release(table: Table) -> None:
    detectives = table.game.cast(Role.DETECTIVE)
    for detective in detectives:
        expect_report(table, detective)
    table.tell(ev.Released(names(detectives)))


def expect_report(table: Table, detective: Player) -> None:
    if not table.game.is_running(Alarm.RELEASE):
        seconds = patience.with_detective(table.board, table.game.options, detective.position)
        table.start_timer(Alarm.STALE, seconds, detective.name)


def send_positions(table: Table) -> None:
    game = table.game
    moved = [game.player(name).position for name, count in game.unsent.items() if count]
    game.unsent = {}
    if positions := tuple(filter(None, moved)):
        table.tell(ev.Spotted(_x_desk(game), positions))


def nudge(table: Table, detective: Player) -> None:
    if not detective.out and detective.nudges < limits.MAX_NUDGES and table.game.clues:
        detective.nudges += 1
        table.tell(ev.GoneStale((table.game.desk_of(detective).name,), detective.name))


def _x_desk(game: Game) -> tuple[str, ...]:
    return names(game.desk_of(mr_x) for mr_x in game.cast(Role.MR_X))


def _other_half(detective: Player, sender: Player) -> tuple[str, ...]:
    """Whichever of the pair did not send the report."""
    pair = (detective.name, detective.dispatcher)
    return tuple(name for name in pair if name and name != sender.name)


def _place(table: Table, detective: Player, stop: int) -> Position:
    last = detective.position
    # Soon after, the same stop is a resend or the partner's copy. Later it is news: still here.
    if last and last.stop == stop and table.now <= last.at + limits.UNDO_SECONDS:
        return last
    position = Position(detective.name, stop, table.now)
    table.record(detective, Deed.REPORTED, stop)
    if last and last.at > position.at:
        return position  # a newer report overtook it
    detective.position_before, detective.position, detective.can_undo = last, position, True
    expect_report(table, detective)
    unsent = table.game.unsent
    if not unsent:
        table.start_timer(Alarm.POSITIONS, limits.GATHER_SECONDS)
    unsent[detective.name] = unsent.get(detective.name, 0) + 1
    return position


def _revive(table: Table, detective: Player) -> None:
    game = table.game
    _place(table, detective, game.options.hq)
    detective.out, detective.can_undo = None, False
    table.record(detective, Deed.RETURNED, game.options.hq)
    table.tell(ev.Returned(detective.name))
    catch_up(table, detective)


def catch_up(table: Table, detective: Player) -> None:
    """Back in play with no dispatcher, a detective has nobody else to ask what was missed."""
    if table.game.sees_clues(detective):
        table.tell(ev.Briefed((detective.name,)))
