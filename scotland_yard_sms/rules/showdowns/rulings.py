"""The organizer's word on a claim or a result. It is given in public, and knows no secret."""

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase import hunt, turns
from scotland_yard_sms.rules.context import Context
from scotland_yard_sms.rules.showdowns.claims import CONCEDED, shoot
from scotland_yard_sms.rules.showdowns.endings import end, start_grace
from scotland_yard_sms.rules.state import WINNERS, Alarm, Claim, LooseEnds, Out, Phase, Player, Role


def adjudicate(context: Context, sender: Player, command: cmd.Adjudicate) -> None:
    """End the game on a claim, or throw the claim out."""
    game = context.game
    showdown = next(each for each in game.contests if command.claimant in (None, each.detective))
    game.showdowns.remove(showdown)
    context.tell(ev.Ruled(showdown.detective, command.upheld))
    if command.upheld:
        end(context, CONCEDED[showdown.claim or Claim.WIN], showdown.detective)
    elif showdown.sealed and not showdown.claim:  # the win was his, and the dispute is what fails
        shoot(context, game.player(showdown.detective), Out.BEYOND_DOUBT)


def overturn(context: Context, sender: Player, command: cmd.Overturn) -> None:
    """Take back a result, and play on from where the game stopped."""
    game = context.game
    assert game.result
    for winner in game.cast(*WINNERS.get(game.result.ending, ())):
        winner.wins -= 1
    game.result, game.phase = None, Phase.CHASE if game.clues else Phase.ROBBERY
    context.put_off_expiry()
    grace = max(game.options.grace, limits.DISPUTE_SECONDS) if game.trail.finished else 0
    if grace:
        start_grace(context, at_least=grace)
    else:
        turns.expect_move(context)
    context.tell(ev.Overturned(grace))
    _pick_up(context, game.loose_ends or LooseEnds())
    if game.clues:
        # The result gave everyone the way to his route. Those who did not look must not lose by it.
        turns.reveal_again(context)
        for detective in game.cast(Role.DETECTIVE):
            hunt.expect_report(context, detective)


def _pick_up(context: Context, loose_ends: LooseEnds) -> None:
    game = context.game
    game.loose_ends = None
    if loose_ends.headstart_left is not None:
        context.start_timer(Alarm.RELEASE, loose_ends.headstart_left)
    for detective in game.cast(Role.DETECTIVE):
        detective.out = loose_ends.out.get(detective.name)
    for showdown in loose_ends.contests:
        if game.named(showdown.detective):
            game.showdowns.append(replace(showdown))
