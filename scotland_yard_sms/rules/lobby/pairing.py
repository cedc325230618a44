"""Who dispatches for whom, in the lobby and during play."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.chase import hunt, turns
from scotland_yard_sms.rules.chase.trail import Trail
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.lobby import pins, seating
from scotland_yard_sms.rules.state import X_SIDE, Alarm, Game, Held, Phase, Player, Role


def pair(context: Context, sender: Player, command: cmd.Pair) -> None:
    """Pair two players. During play, Mr. X is first asked whether he will have his."""
    game = context.game
    agent, dispatcher = game.player(command.agent), game.player(command.dispatcher)
    if game.phase is Phase.LOBBY:
        dispatcher.role = None
        _link(game, agent, dispatcher)
        context.tell(ev.SeatsChanged(agent.name))
    elif agent.dispatcher == dispatcher.name:
        context.tell(ev.Paired((sender.name,), agent.name, dispatcher.name))
    elif agent.role is Role.MR_X:
        # Or an organizer could hand his secrets to a friend.
        game.nominee = dispatcher.name
        context.tell(ev.Nominated((sender.name, agent.name), dispatcher.name))
    else:
        reseat(context, agent, dispatcher)


def reseat(context: Context, agent: Player, dispatcher: Player) -> None:
    """Make a pair during play, and tell everyone whose seat or clues change by it."""
    game = context.game
    roles = {player.name: player.role for player in game.players}
    informed = names(filter(game.sees_clues, game.players))
    deserted = [each for each in game.players if each.dispatcher == agent.name]
    if agent.role is Role.MR_X:
        deserted += game.agents_of(dispatcher) if dispatcher.role is Role.DISPATCHER else []
        game.nominee, dispatcher.role = None, Role.X_DISPATCHER
        game.insiders.add(dispatcher.contact)
        pins.change_locks(context, dispatcher)  # their page may be open on the hunters' table
    else:
        agent.role, dispatcher.role = Role.DETECTIVE, Role.DISPATCHER
    _link(game, agent, dispatcher)
    _leave_the_hunt(context, dispatcher)
    context.tell(ev.Paired(names(game.players), agent.name, dispatcher.name))
    find_desks(context, [each for each in deserted if each is not dispatcher])
    moved = [each for each in game.players if each.role is not roles[each.name]]
    context.tell_roles(moved)
    if game.phase is Phase.CHASE:
        if agent in moved:
            hunt.expect_report(context, agent)
        seeing = filter(game.sees_clues, game.players)
        context.tell(ev.Briefed(names(e for e in seeing if e in moved or e.name not in informed)))


def replace_mr_x(context: Context, mr_x: Player) -> None:
    """Have a new Mr. X trade seats with the old one, and start the robbery afresh."""
    game = context.game
    [former] = game.cast(Role.MR_X)
    mr_x.role, former.role = former.role, mr_x.role
    mr_x.dispatcher, former.dispatcher = former.dispatcher, mr_x.dispatcher
    for player in game.players:
        if player.dispatcher == mr_x.name:
            player.dispatcher = former.name
    mr_x.last_round_as_x = game.round
    game.trail, game.held, game.checkpoint, game.nominee = Trail(), Held(), None, None
    game.insiders = {player.contact for player in game.cast(*X_SIDE)}
    _leave_the_hunt(context, mr_x)
    for player in (mr_x, former):
        pins.change_locks(context, player)
    turns.expect_move(context)
    context.tell(ev.Recast(former.name))
    context.tell_roles([mr_x, former])


def find_desks(context: Context, agents: list[Player]) -> None:
    """Give each detective who has lost a dispatcher another, while any has room."""
    for agent in agents:
        if agent.role is Role.DETECTIVE:
            seating.enlist(context.game, agent)
            if desk := agent.dispatcher:
                context.tell(
                    ev.Paired((agent.name, desk, context.game.organizer), agent.name, desk)
                )
            else:
                context.tell(ev.Unpaired((agent.name,)))


def _leave_the_hunt(context: Context, player: Player) -> None:
    game = context.game
    player.position, player.destination, player.can_undo = None, None, False
    game.unsent.pop(player.name, None)
    game.showdowns = [each for each in game.showdowns if each.detective != player.name]
    context.stop_timer(Alarm.STALE, player.name)


def _link(game: Game, agent: Player, dispatcher: Player) -> None:
    dispatcher.dispatcher = None
    seating.leave_desk(game, agent)
    agent.dispatcher = dispatcher.name
    if agent.role is Role.MR_X:
        seating.keep_desk_to_himself(game, agent)
