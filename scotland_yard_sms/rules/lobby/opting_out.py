"""Phones that cannot be texted, by their owners' choice or not, and their return."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.state import IN_PLAY, Alarm, Phase, Player

PASSING = (cmd.Trouble.NO_SIGNAL, cmd.Trouble.FILTERED, cmd.Trouble.HELD_BACK)


def opt_out(context: Context, sender: Player, command: cmd.OptOut) -> None:
    if not sender.opted_out:
        _lose(context, sender, None)
        sender.opted_out = True
        if command.in_doubt:
            context.tell(ev.OptedOut(sender.contact))


def opt_in(context: Context, sender: Player, command: cmd.OptIn) -> None:
    if sender.opted_out:
        sender.opted_out = False
        _regain(context, sender)
    else:
        context.tell(ev.Answered(cmd.Topic.STATUS))


def bounce(context: Context, player: Player, command: cmd.Bounce) -> None:
    """Act on a text that failed: resend a few times, and then stop counting on the phone."""
    may_pass = command.trouble in PASSING
    if may_pass and command.had_link:  # which says nothing of texts without one
        context.tell(ev.LinkLost((player.name,)))
    elif not player.reachable or context.game.phase is Phase.OVER:
        return
    elif may_pass and player.resends < limits.MAX_RESENDS:
        context.start_timer(Alarm.RESEND, limits.RESEND_SECONDS * 2**player.resends, player.name)
    elif command.trouble is not cmd.Trouble.HELD_BACK:
        _lose(context, player, command.trouble)
        player.trouble = command.trouble


def resend(context: Context, player: Player) -> None:
    player.resends += 1
    _fill_in(context, player)


def hear_from(context: Context, player: Player, command: cmd.Command) -> None:
    """Count a troubled phone as reachable again, since a text from it is our best sign of that."""
    # The organizer hears of the return, and must not learn from that when Mr. X moved.
    may_be_a_move = not isinstance(command, cmd.Ask | cmd.Talk | cmd.OptIn)
    if isinstance(command, cmd.OptOut) or (player.on_x_side and may_be_a_move):
        return
    player.resends = 0
    if player.trouble:
        player.trouble = None
        if not player.opted_out:
            _regain(
                context, player, asks_anyway=command in (cmd.Ask(cmd.Topic.STATUS), cmd.OptIn())
            )


def _hand_desk_to_agents(context: Context, dispatcher: Player) -> None:
    """Brief a lost dispatcher's agents, who get that desk's texts from now on."""
    game = context.game
    agents = [agent for agent in game.players if agent.dispatcher == dispatcher.name]
    if game.phase is Phase.CHASE and dispatcher.reachable:
        context.tell(ev.Briefed(names(agent for agent in agents if not agent.out)))


def _concerned(context: Context, player: Player) -> tuple[str, ...]:
    game = context.game
    if game.phase is Phase.OVER:
        return ()
    return tuple(sorted({*names(game.partners_of(player)), game.organizer} - {player.name}))


def _lose(context: Context, player: Player, trouble: cmd.Trouble | None) -> None:
    context.tell(ev.WentQuiet(_concerned(context, player), player.name, trouble))
    _hand_desk_to_agents(context, player)


def _regain(context: Context, player: Player, *, asks_anyway: bool = False) -> None:
    _fill_in(context, player, with_status=not asks_anyway)
    context.tell(ev.CameBack(_concerned(context, player), player.name))


def _fill_in(context: Context, player: Player, *, with_status: bool = True) -> None:
    """Tell a phone that has missed texts the state of play, and its role if that may be one."""
    if player.may_lack_role and context.game.phase in IN_PLAY:
        context.tell_roles([player])
    if with_status:
        context.tell(ev.Briefed((player.name,)))
