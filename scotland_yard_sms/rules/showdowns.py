"""Tags and shoot-outs. The server saw neither, so it records what the two sides agree on."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import hunt, limits
from scotland_yard_sms.rules.endings import end, start_grace
from scotland_yard_sms.rules.replay import Deed
from scotland_yard_sms.rules.state import Alarm, Claim, Ending, Out, Player, Showdown
from scotland_yard_sms.rules.table import Table

CONCEDED = {Claim.TAG: Ending.TAGGED, Claim.WIN: Ending.OUTDRAWN}


def tag(table: Table, sender: Player, command: cmd.Tag) -> None:
    _claim(table, table.detective(command), Claim.TAG)


def withdraw(table: Table, sender: Player, command: cmd.Withdraw) -> None:
    detective = table.detective(command)
    table.game.showdowns.remove(_showdown(table, detective))
    table.tell(ev.Withdrew(detective.name))


def concede(table: Table, sender: Player, command: cmd.Caught) -> None:
    for showdown in table.game.showdowns:
        if showdown.claim:
            end(table, CONCEDED[showdown.claim], showdown.detective)
            return
    end(table, Ending.TAGGED)


def dispute(table: Table, sender: Player, command: cmd.Dispute) -> None:
    if not sender.on_x_side:
        _reopen(table, table.detective(command))
        return
    for each in table.game.showdowns:
        if each.claim and not each.throwing and command.detective in (None, each.detective):
            each.throwing, each.sealed = True, each.claim is Claim.WIN
            table.tell(ev.Disputed(each.detective))


def draw(table: Table, sender: Player, command: cmd.Shootout) -> None:
    detective = table.detective(command)
    showdown = _showdown(table, detective)
    if showdown.throwing:
        table.tell(ev.StillOpen(detective.name))
        return
    # A card shown to someone else, and never followed up, must not catch this shoot-out's throws.
    game = table.game
    game.showdowns = [each for each in game.showdowns if each.contested or each is showdown]
    showdown.throwing = True
    table.start_timer(Alarm.SHOOTOUT, limits.SHOOTOUT_SECONDS)
    table.tell(ev.Drew(detective.name))


def lapse(table: Table) -> None:
    """Stop prompting for a shoot-out that the detective never took up."""
    table.game.showdowns = table.game.contests


def report_win(table: Table, sender: Player, command: cmd.Won) -> None:
    detective = table.detective(command)
    if not sender.on_x_side:
        _claim(table, detective, Claim.WIN)
        return
    shoot(table, detective, Out.BY_HIS_WORD)
    if table.game.trail.finished:
        # Or his word alone would end the game before it could be disputed.
        start_grace(table, at_least=limits.DISPUTE_SECONDS)


def report_loss(table: Table, sender: Player, command: cmd.Lost) -> None:
    if sender.on_x_side:
        end(table, Ending.OUTDRAWN, command.detective)
        return
    detective = table.detective(command)
    if detective.out:
        detective.out = Out.BEYOND_DOUBT
        table.tell(ev.StillOpen(detective.name))
    else:
        shoot(table, detective, Out.BEYOND_DOUBT)


def throw(table: Table, sender: Player, command: cmd.Throw) -> None:
    showdown = next(
        each
        for each in table.game.showdowns
        if each.throwing
        and not each.hand_of(sender)
        and command.detective in (None, each.detective)
    )
    if sender.on_x_side:
        showdown.x_hand = command.hand
    else:
        showdown.detective_hand, showdown.contested = command.hand, True
    if showdown.x_hand and showdown.detective_hand:
        _show_hands(table, showdown, showdown.x_hand, showdown.detective_hand)
    else:
        table.tell(ev.Threw(command.hand))


def _show_hands(table: Table, showdown: Showdown, his: cmd.Hand, theirs: cmd.Hand) -> None:
    if his is theirs:
        showdown.x_hand = showdown.detective_hand = None
        table.tell(ev.Tied(showdown.detective, his))
    elif his.beats(theirs):
        shoot(table, table.game.player(showdown.detective), Out.BEYOND_DOUBT, (his, theirs))
    else:
        end(table, Ending.OUTDRAWN, showdown.detective, (theirs, his))


def _claim(table: Table, detective: Player, claim: Claim) -> None:
    showdown = _showdown(table, detective)
    if showdown.claim is claim:
        table.tell(ev.StillOpen(detective.name))
        return
    showdown.claim, showdown.contested, showdown.throwing = claim, True, False
    table.record(detective, Deed.CLAIMED)
    table.tell(ev.Claimed(detective.name, claim))


def _reopen(table: Table, detective: Player) -> None:
    detective.out = None
    table.game.showdowns.append(
        Showdown(detective.name, throwing=True, sealed=True, contested=True)
    )
    table.record(detective, Deed.RETURNED)
    table.tell(ev.Reopened(detective.name))
    hunt.catch_up(table, detective)


def shoot(
    table: Table, detective: Player, out: Out, hands: tuple[cmd.Hand, cmd.Hand] | None = None
) -> None:
    game = table.game
    game.showdowns = [each for each in game.showdowns if each.detective != detective.name]
    detective.out, detective.can_undo = out, False
    table.record(detective, Deed.SHOT)
    table.tell(ev.Shot(detective.name, hands))


def _showdown(table: Table, detective: Player) -> Showdown:
    showdown = table.game.showdown_with(detective.name)
    if showdown is None:
        table.game.showdowns.append(showdown := Showdown(detective.name))
    return showdown
