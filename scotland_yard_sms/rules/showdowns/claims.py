"""Tags and shoot-outs. The server saw neither, so it records what the two sides agree on."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase import hunt
from scotland_yard_sms.rules.context import Context
from scotland_yard_sms.rules.seen.audience import audience
from scotland_yard_sms.rules.seen.replay import Deed
from scotland_yard_sms.rules.showdowns.endings import end, lapse, refer
from scotland_yard_sms.rules.state import Alarm, Claim, Ending, Out, Player, Showdown

CONCEDED = {Claim.TAG: Ending.TAGGED, Claim.WIN: Ending.OUTDRAWN}


def tag(context: Context, sender: Player, command: cmd.Tag) -> None:
    _claim(context, context.detective(command), Claim.TAG)


def withdraw(context: Context, sender: Player, command: cmd.Withdraw) -> None:
    detective = context.detective(command)
    game, showdown = context.game, _showdown(context, detective)
    game.showdowns.remove(showdown)
    context.tell(withdrew := ev.Withdrew(detective.name))
    was_referred = showdown.throwing or showdown.appealed or game.is_running(Alarm.VERDICT)
    if was_referred and game.player(game.organizer) not in audience(withdrew, game, sender):
        context.tell(ev.Unreferred((game.organizer,), detective.name))


def concede(context: Context, sender: Player, command: cmd.Caught) -> None:
    """Give the game to the claim that he was asked about: an unanswered one comes first."""
    for showdown in sorted(context.game.showdowns, key=lambda each: each.throwing):
        if showdown.claim:
            end(context, CONCEDED[showdown.claim], showdown.detective)
            return
    end(context, Ending.TAGGED)


def dispute(context: Context, sender: Player, command: cmd.Dispute) -> None:
    """Deny a detective's claim, or reopen a shoot-out that rests on Mr. X's word."""
    if not sender.on_x_side:
        _reopen(context, context.detective(command))
        return
    for each in context.game.contests:
        if each.claim and not each.throwing and command.detective in (None, each.detective):
            _deny(context, each)
            context.tell(ev.Disputed(each.detective))
            refer(context, each)


def appeal(context: Context, sender: Player, command: cmd.Appeal) -> None:
    """Ask for a ruling, and give back any sealed throw unseen. From his side it also disputes."""
    for each in context.game.contests:
        if command.detective not in (None, each.detective) or not (each.claim or each.sealed):
            continue
        if sender.on_x_side and not each.throwing:
            _deny(context, each)
        elif each.appealed:
            context.tell(ev.StillOpen(each.detective))
            continue
        each.appealed, each.x_hand, each.detective_hand = True, None, None
        context.tell(ev.Appealed(each.detective, sender.name))
        refer(context, each)


def draw(context: Context, sender: Player, command: cmd.Shootout) -> None:
    """Open a shoot-out with a detective."""
    detective = context.detective(command)
    showdown = _showdown(context, detective)
    if showdown.throwing:
        context.tell(ev.StillOpen(detective.name))
        return
    # A card shown to someone else, and never followed up, must not catch this shoot-out's throws.
    lapse(context, but_for=showdown)
    showdown.throwing = True
    context.start_timer(Alarm.SHOOTOUT, limits.SHOOTOUT_SECONDS)
    context.tell(ev.Drew(detective.name))


def report_win(context: Context, sender: Player, command: cmd.Won) -> None:
    """Take a detective's win as a claim, and Mr. X's as true until it is disputed."""
    detective = context.detective(command)
    if not sender.on_x_side:
        _claim(context, detective, Claim.WIN)
        return
    shoot(context, detective, Out.BY_HIS_WORD)
    context.start_timer(Alarm.DISPUTE, limits.DISPUTE_SECONDS, detective.name)


def report_loss(context: Context, sender: Player, command: cmd.Lost) -> None:
    """Believe whoever says that they lost."""
    if sender.on_x_side:
        end(context, Ending.OUTDRAWN, command.detective)
        return
    detective = context.detective(command)
    if detective.out:
        detective.out = Out.BEYOND_DOUBT
        context.tell(ev.StillOpen(detective.name))
    else:
        shoot(context, detective, Out.BEYOND_DOUBT)


def throw(context: Context, sender: Player, command: cmd.Throw) -> None:
    """Seal a hand, and show both once the other side has thrown."""
    owed = (each for each in context.view(sender).standoffs if each.throwing and not each.thrown)
    rival = command.detective or next(owed).detective
    showdown = _showdown(context, context.game.player(rival))
    if sender.on_x_side:
        showdown.x_hand = command.hand
    else:
        showdown.detective_hand, showdown.contested = command.hand, True
    if showdown.x_hand and showdown.detective_hand:
        _show_hands(context, showdown, showdown.x_hand, showdown.detective_hand)
    else:
        context.tell(ev.Threw(command.hand))


def _show_hands(context: Context, showdown: Showdown, his: cmd.Hand, theirs: cmd.Hand) -> None:
    if his is theirs:
        showdown.x_hand = showdown.detective_hand = None
        context.tell(ev.Tied(showdown.detective, his))
    elif his.beats(theirs):
        shoot(context, context.game.player(showdown.detective), Out.BEYOND_DOUBT, (his, theirs))
    else:
        end(context, Ending.OUTDRAWN, showdown.detective, (theirs, his))


def _claim(context: Context, detective: Player, claim: Claim) -> None:
    showdown = _showdown(context, detective)
    if showdown.claim is claim:
        context.tell(ev.StillOpen(detective.name))
        return
    showdown.claim, showdown.contested, showdown.throwing = claim, True, False
    showdown.appealed = False
    context.record(detective, Deed.CLAIMED)
    context.tell(ev.Claimed(detective.name, claim))


def _deny(context: Context, showdown: Showdown) -> None:
    lapse(context)  # or it could catch the throws that are meant for this one
    showdown.throwing, showdown.sealed = True, showdown.claim is Claim.WIN


def _reopen(context: Context, detective: Player) -> None:
    detective.out = None
    showdown = Showdown(detective.name, throwing=True, sealed=True, contested=True)
    context.game.showdowns.append(showdown)
    context.record(detective, Deed.RETURNED)
    context.tell(ev.Reopened(detective.name))
    if not context.game.time_is_up or context.game.is_running(Alarm.VERDICT):
        refer(context, showdown)  # or else it is about to be, as what holds the result
    hunt.catch_up(context, detective)


def shoot(
    context: Context, detective: Player, out: Out, hands: tuple[cmd.Hand, cmd.Hand] | None = None
) -> None:
    game = context.game
    game.showdowns = [each for each in game.showdowns if each.detective != detective.name]
    detective.out, detective.can_undo, detective.destination = out, False, None
    context.record(detective, Deed.SHOT)
    context.tell(ev.Shot(detective.name, hands))


def _showdown(context: Context, detective: Player) -> Showdown:
    showdown = context.game.showdown_with(detective.name)
    if showdown is None:
        context.game.showdowns.append(showdown := Showdown(detective.name))
    return showdown
