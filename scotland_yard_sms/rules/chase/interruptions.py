"""What the day throws at a game: pauses and emergencies."""

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.state import IN_PLAY, X_SIDE, Player, Position, Role


def pause(context: Context, sender: Player, command: cmd.Pause) -> None:
    context.game.paused_at = context.now
    context.tell(ev.Paused(sender.name))


def resume(context: Context, sender: Player, command: cmd.Resume) -> None:
    game = context.game
    lost = context.now - (game.paused_at or context.now)
    game.timers = [replace(t, due=t.due + lost) if t.alarm.freezes else t for t in game.timers]
    game.paused_at, game.alarm_from = None, ""
    context.tell(ev.Resumed(sender.name))


def sos(context: Context, sender: Player, command: cmd.Sos) -> None:
    """Pause the game, alert everyone, and give the organizer the sender's last position."""
    game = context.game
    if game.is_under_way:
        game.paused_at = context.now
    if game.phase in IN_PLAY:
        game.alarm_from = sender.name
    context.tell(ev.Alarmed(sender.name))
    if command.text:
        others = names(player for player in game.players if player is not sender)
        context.tell(ev.Said(others, sender.name, command.text[: limits.MAX_CHAT], ev.Circle.ALL))
    position, organizer = sender.position, game.player(game.organizer)
    # Never from a hidden route, since the phone that now has his seat may be a hunter's.
    if sender.role is Role.MR_X and game.trail.route:
        step = game.trail.route[-1]
        position = Position(sender.name, step.stop, step.at)
        if not organizer.on_x_side and not game.result:
            game.insiders.add(organizer.contact)
            context.tell(ev.Exposed(names(game.cast(*X_SIDE))))
    if sender is not organizer:
        context.tell(ev.Located((game.organizer,), sender.name, position))
