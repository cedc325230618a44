"""How a game ends. Every ending goes through `end`, which leaves nothing running."""

from msgspec.structs import replace

from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import Finish, Hand
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.state import (
    HUNTERS,
    WINNERS,
    Alarm,
    Ending,
    Held,
    LooseEnds,
    Phase,
    Player,
    Result,
    Showdown,
)


def end(
    context: Context,
    ending: Ending,
    detective: str | None = None,
    hands: tuple[Hand, Hand] | None = None,
) -> None:
    """Record the result, stop everything that was running, and count the wins."""
    game = context.game
    game.loose_ends = LooseEnds(
        {player.name: player.out for player in game.players if player.out},
        tuple(each for each in game.contests if each.detective != detective),
        game.headstart_left(context.now),
    )
    game.trail, game.hidden_route = replace(game.trail, route=game.route, is_lost=False), ()
    if game.phase is Phase.LOBBY:  # its Mr. X was only proposed
        for player in game.players:
            player.role = None
    game.phase = Phase.OVER
    game.result = Result(ending, context.now, detective)
    game.timers, game.showdowns, game.unsent, game.seat_requests = [], [], {}, ()
    game.held, game.checkpoint, game.paused_at = Held(), None, None
    game.nominee, game.alarm_from = None, ""
    for player in game.players:
        player.out = None
    for winner in game.cast(*WINNERS.get(ending, ())):
        winner.wins += 1
    context.tell(ev.Ended(game.result, hands))


def finish(context: Context, sender: Player, command: Finish) -> None:
    end(context, Ending.FINISHED)


def start_grace(context: Context, at_least: int = 0) -> None:
    if seconds := max(context.game.options.grace, at_least):
        context.start_timer(Alarm.GRACE, seconds)


def lapse(context: Context, but_for: Showdown | None = None) -> None:
    """Call off any shoot-out that the detective never took up."""
    for showdown in list(context.game.showdowns):
        if not showdown.contested and showdown is not but_for:
            context.game.showdowns.remove(showdown)
            context.tell(ev.Lapsed(showdown.detective))


def settle(context: Context) -> None:
    """Give Mr. X his win, once his moves, the grace period and every claim are behind him."""
    game = context.game
    if game.phase is not Phase.CHASE or not game.trail.finished:
        return
    if game.paused_at is not None or game.is_running(Alarm.GRACE):
        return
    if not game.contests and not game.just_shot:
        end(context, Ending.ESCAPED)
        return
    lapse(context)
    if not game.contests:
        context.stop_timer(Alarm.VERDICT)
    elif not game.is_running(Alarm.VERDICT):
        context.start_timer(Alarm.VERDICT, limits.VERDICT_SECONDS)
        others = {*names(game.cast(*HUNTERS))}
        for showdown in game.contests:
            context.tell(ev.ResultHeld(showdown.detective))
            refer(context, showdown, holds_the_result=True)
            others -= {showdown.detective, game.player(showdown.detective).dispatcher}
        context.tell(ev.TimeUp(tuple(sorted(others))))


def refer(context: Context, showdown: Showdown, *, holds_the_result: bool = False) -> None:
    """Tell the organizer of a showdown that they may rule on."""
    state = showdown.claim, showdown.sealed, showdown.appealed
    context.tell(
        ev.Referred((context.game.organizer,), showdown.detective, *state, holds_the_result)
    )
