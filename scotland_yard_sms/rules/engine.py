"""The way into the rules: `play` takes a game and commands, and gives a new game and events."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import legal, talk, timers
from scotland_yard_sms.rules.chase import closing, flight, hunt, interruptions
from scotland_yard_sms.rules.commands.base import When
from scotland_yard_sms.rules.context import Context, World
from scotland_yard_sms.rules.events import Cautioned, Event, Refused
from scotland_yard_sms.rules.lobby import joining, leaving, naming, opting_out, pairing, pins, setup
from scotland_yard_sms.rules.refusals import Caution, Refusal, Why
from scotland_yard_sms.rules.seen.replay import Entry
from scotland_yard_sms.rules.showdowns import claims, endings, rulings
from scotland_yard_sms.rules.state import Contact, Game, Phase, Player


class Ruling(Struct, frozen=True):
    game: Game
    events: list[Event]
    log: list[Entry]


def play(game: Game, sender: Contact, commands: Sequence[cmd.Command], world: World) -> Ruling:
    """Carry out commands. Each counts whole or not at all, and after a refusal only chat goes."""
    context, refused = Context(game.copy(), world), False
    if commands and (player := context.game.by_contact(sender)):
        _listen(context, player, commands[0])
    for command in commands:
        if refused and not isinstance(command, cmd.Say | cmd.Unclear):
            continue
        trial = Context(context.game.copy(), world, list(context.events), list(context.log))
        try:
            _carry_out(trial, sender, command)
            context = trial
        except Refusal as refusal:
            context.tell(Refused.of(refusal))
            refused = True
    return Ruling(context.game, context.events, context.log)


def tick(game: Game, world: World) -> Ruling:
    """Ring every timer that is due."""
    context = Context(game.copy(), world)
    timers.ring_due(context)
    return Ruling(context.game, context.events, context.log)


def stand_still(game: Game, seconds: float) -> Game:
    """The game as if that time had not passed for anything that runs out."""
    game, ticking = game.copy(), game.ticking
    game.timers = [replace(t, due=t.due + seconds) if t in ticking else t for t in game.timers]
    game.seat_requests = tuple(
        replace(request, until=request.until + seconds) for request in game.seat_requests
    )
    if game.checkpoint:
        game.checkpoint = replace(game.checkpoint, at=game.checkpoint.at + seconds)
    return game


def _listen(context: Context, player: Player, command: cmd.Command) -> None:
    """Apply what follows from hearing a player at all, even if what they said is refused."""
    if isinstance(command, cmd.Bounce | cmd.GivePin):  # neither need come from the player
        return
    # Or the hour at which the game expires would tell of a secret move.
    if not player.on_x_side or context.game.phase is Phase.LOBBY:
        context.put_off_expiry()
    if context.world.in_touch:
        opting_out.hear_from(context, player, command)


def _carry_out(context: Context, sender: Contact, command: cmd.Command) -> None:
    if isinstance(command, cmd.Entrance):
        DOORS[type(command)](context, sender, command)
    elif player := context.game.by_contact(sender):
        _obey(context, player, command)
    else:
        raise Refusal(Why.STRANGER)
    setup.follow_the_roster(context)
    endings.settle(context)


def _obey(context: Context, player: Player, command: cmd.Command) -> None:
    view = context.view(player)
    command = legal.checked(view, command)
    if (caution := command.caution(view)) and isinstance(command, cmd.Order):
        if isinstance(command, cmd.At) and caution is Caution.MOVES_ROBBERY:
            flight.hold_as_moves(context, command.stops)
        context.tell(Cautioned(replace(command, anyway=True), caution))
    else:
        RULES[type(command)](context, player, command)
        if isinstance(command, cmd.Order) and command.usage.when not in (When.LOBBY, When.LIVE):
            player.has_moved_on = not isinstance(command, cmd.Move | cmd.Hq | cmd.Resume)


def _report(context: Context, sender: Player, command: cmd.At) -> None:
    sender.spoken_to_at = 0  # the talk has moved on
    (flight.report if sender.on_x_side else hunt.report)(context, sender, command)


def _undo(context: Context, sender: Player, command: cmd.Undo) -> None:
    (flight.undo if sender.on_x_side else hunt.undo)(context, sender)


DOORS: dict[type, Callable[[Context, Contact, Any], None]] = {
    cmd.NewGame: setup.open_lobby,
    cmd.Join: joining.join,
    cmd.Rejoin: joining.rejoin,
}

RULES: dict[type, Callable[[Context, Player, Any], None]] = {
    cmd.Prefer: setup.prefer,
    cmd.CastMrX: setup.cast_mr_x,
    cmd.Pair: pairing.pair,
    cmd.Set: setup.set_options,
    cmd.Hints: setup.switch_hints,
    cmd.Begin: setup.begin,
    cmd.Rematch: setup.rematch,
    cmd.Approve: joining.approve,
    cmd.Decline: joining.decline,
    cmd.Rename: naming.mend,
    cmd.GivePin: pins.give_pin,
    cmd.Unlock: pins.unlock,
    cmd.Leave: leaving.leave,
    cmd.Remove: leaving.remove,
    cmd.Host: leaving.host,
    cmd.Finish: endings.finish,
    cmd.Adjudicate: rulings.adjudicate,
    cmd.Overturn: rulings.overturn,
    cmd.At: _report,
    cmd.Undo: _undo,
    cmd.Declare: flight.declare,
    cmd.Black: flight.use_ticket,
    cmd.Stuck: flight.get_stuck,
    cmd.Go: hunt.send,
    cmd.Hq: hunt.report_at_hq,
    cmd.Tag: claims.tag,
    cmd.Withdraw: claims.withdraw,
    cmd.Caught: claims.concede,
    cmd.Dispute: claims.dispute,
    cmd.Appeal: claims.appeal,
    cmd.Shootout: claims.draw,
    cmd.Won: claims.report_win,
    cmd.Lost: claims.report_loss,
    cmd.Throw: claims.throw,
    cmd.Pause: interruptions.pause,
    cmd.Resume: interruptions.resume,
    cmd.Sos: interruptions.sos,
    cmd.Close: closing.change,
    cmd.Open: closing.change,
    cmd.OptOut: opting_out.opt_out,
    cmd.OptIn: opting_out.opt_in,
    cmd.Bounce: opting_out.bounce,
    cmd.Ask: talk.answer,
    cmd.Settle: talk.acknowledge,
    cmd.Rides: talk.direct,
    cmd.Unclear: talk.puzzle,
    cmd.Guess: talk.offer,
    cmd.Say: talk.say,
    cmd.Team: talk.say_to_team,
    cmd.Announce: talk.announce,
    cmd.Tell: talk.tell_player,
    cmd.ToOrganizer: talk.tell_organizer,
    cmd.MissedCall: talk.leave_word,
}
