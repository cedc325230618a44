"""Setting a game up, starting it, and starting the next."""

from msgspec.structs import replace

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase import turns
from scotland_yard_sms.rules.context import Context, GameKeys, names
from scotland_yard_sms.rules.lobby import pairing, pins, seating
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import (
    AGENTS,
    HANDICAPS,
    Alarm,
    Contact,
    Game,
    LastRound,
    Phase,
    Player,
    Role,
    usual_options,
)

# What an organizer is called until they join.
ORGANIZER = "Organizer"


def empty_game(new_keys: GameKeys, board: Board) -> Game:
    return Game(
        id=new_keys.id,
        code=new_keys.code,
        seed=new_keys.seed,
        board=board.version,
        organizer=ORGANIZER,
        options=usual_options(board),
        unset=HANDICAPS,
    )


def open_lobby(context: Context, contact: Contact, command: cmd.NewGame) -> None:
    if context.game.players:
        raise Refusal(Why.ALREADY_IN)
    pins.admit(context, ORGANIZER, contact).playing = False
    context.put_off_expiry()
    context.tell(ev.Invited((ORGANIZER,)))
    context.tell(ev.Hosting((ORGANIZER,)))


def prefer(context: Context, sender: Player, command: cmd.Prefer) -> None:
    sender.wish = command.post
    context.tell(ev.SeatsChanged(sender.name))


def cast_mr_x(context: Context, sender: Player, command: cmd.CastMrX) -> None:
    mr_x = context.game.player(command.name)
    if context.game.phase is not Phase.LOBBY:
        pairing.replace_mr_x(context, mr_x)
        return
    seating.leave_desk(context.game, mr_x)
    for player in context.game.players:
        player.role = Role.MR_X if player is mr_x else None
    seating.keep_desk_to_himself(context.game, mr_x)
    context.tell(ev.SeatsChanged(mr_x.name))


def set_options(context: Context, sender: Player, command: cmd.Set) -> None:
    game, before = context.game, context.game.options
    game.options = options = command.applied_to(before)
    game.unset = game.unset.difference(command.changes)
    for player in () if options.desks else game.players:
        player.dispatcher = None
    context.tell(ev.OptionsChanged(command))
    if (options.meet, options.hq) != (before.meet, before.hq):
        context.tell(ev.Invited((sender.name,)))
        context.tell(ev.MeetingChanged(names(each for each in game.roster if each is not sender)))


def switch_hints(context: Context, sender: Player, command: cmd.Hints) -> None:
    options = context.game.options
    context.game.options = replace(options, hints=command.on)
    told = [sender] if options.hints == command.on else context.game.players
    context.tell(ev.HintsSwitched(names(told), command.on))


def begin(context: Context, sender: Player, command: cmd.Begin) -> None:
    """Deal the roles, settle the rules for that many detectives, and wait for the robbery."""
    game = context.game
    seating.deal(game)
    _fit_rules(context, len(game.cast(Role.DETECTIVE)))
    for player in game.players:
        pins.ready_for_play(context, player)
    game.phase, game.last_round = Phase.ROBBERY, None
    context.put_off_expiry()
    turns.expect_move(context)
    context.tell_roles(game.players)


def follow_the_roster(context: Context) -> None:
    """Keep a lobby's rules as they would be if it began now, or as soon as it is worth playing."""
    if context.game.phase is Phase.LOBBY and context.board.fair_rules:
        detectives = sum(each.role is Role.DETECTIVE for each in seating.proposal(context.game))
        _fit_rules(context, max(detectives, seating.FEWEST_DETECTIVES))


def _fit_rules(context: Context, detectives: int) -> None:
    game, usual = context.game, usual_options(context.board, detectives)
    game.options = replace(game.options, **{name: getattr(usual, name) for name in game.unset})


def warn_of_expiry(context: Context) -> None:
    context.start_timer(Alarm.IDLE, limits.LOBBY_WARNING_SECONDS)
    context.tell(ev.Expiring((context.game.organizer,)))


def rematch(context: Context, sender: Player, command: cmd.Rematch) -> None:
    """Open the next round as a game of its own, so that the last one's replay stays as it was."""
    last, new_keys = context.game, context.world.new_keys
    assert new_keys
    context.game = replace(
        empty_game(new_keys, context.board),
        organizer=last.organizer,
        options=replace(last.options, meet=""),
        unset=last.unset,
        closed=last.closed,
        removed=last.removed,
        round=last.round + 1,
        first_round=last.series,
        last_round=LastRound(last.id, last.replay_key, last.trail.route) if last.clues else None,
    )
    staying = [player for player in last.players if player.contact not in context.world.elsewhere]
    for before in staying:
        player = pins.admit(context, before.name, before.contact)
        player.playing, player.opted_out = before.playing, before.opted_out
        player.pin, player.guesses = before.pin, before.guesses
        player.wins, player.last_round_as_x = before.wins, before.last_round_as_x
        player.rode_last_round, player.last_dispatcher = before.role in AGENTS, before.dispatcher
    context.put_off_expiry()
    context.tell(ev.RoundOpened())
