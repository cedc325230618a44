"""The organizer's word on a claim or a result. It is given in public, and knows no secret."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import hunt, limits, turns
from scotland_yard_sms.rules.endings import WINNERS, end, start_grace
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.showdowns import CONCEDED
from scotland_yard_sms.rules.state import Claim, Phase, Player, Role
from scotland_yard_sms.rules.table import Table


def adjudicate(table: Table, sender: Player, command: cmd.Adjudicate) -> None:
    game = table.game
    meant = [each for each in game.contests if command.claimant in (None, each.detective)]
    if len(meant) != 1:
        raise Refusal(Why.WHICH_CLAIM if meant else Why.NOTHING_TO_RULE_ON)
    showdown = meant[0]
    game.showdowns.remove(showdown)
    table.tell(ev.Ruled(showdown.detective, command.upheld))
    if command.upheld:
        end(table, CONCEDED[showdown.claim or Claim.WIN], showdown.detective)


def overturn(table: Table, sender: Player, command: cmd.Overturn) -> None:
    game = table.game
    assert game.result
    if table.world.elsewhere or not (game.cast(Role.MR_X) and game.cast(Role.DETECTIVE)):
        raise Refusal(Why.PLAYERS_GONE)
    for winner in game.cast(*WINNERS.get(game.result.ending, ())):
        winner.wins -= 1
    game.result, game.phase = None, Phase.CHASE if game.clues else Phase.ROBBERY
    table.put_off_expiry()
    if game.trail.finished:
        start_grace(table, at_least=limits.DISPUTE_SECONDS)
    else:
        turns.expect_move(table)
    table.tell(ev.Overturned())
    if game.clues:
        # The result gave everyone the way to his route. Those who did not look must not lose by it.
        turns.reveal_again(table)
        for detective in game.cast(Role.DETECTIVE):
            hunt.expect_report(table, detective)
