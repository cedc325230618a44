"""Asking to be let in. An approval admits only a phone that its approver was shown."""

from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.lobby import admission
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import Contact, Game, Player, SeatRequest, same_name


def ask(context: Context, contact: Contact, name: str, *, latecomer: bool) -> None:
    """Record a phone's request, and tell those who can let it in. Asking again later tells more."""
    game = context.game
    own = [each for each in game.seat_requests if each.contact == contact]
    earlier = next((each for each in own if same_name(each.name, name)), None)
    usual = _listening(admission.approvers(game, name, contact))
    wider = _listening(admission.last_resort(game, name))
    asked_at = earlier.until - limits.REQUEST_SECONDS if earlier else context.now
    was_widened = earlier and {*earlier.shown_to} & {*wider}
    is_wide = not usual or was_widened or context.now >= asked_at + limits.UNANSWERED_SECONDS
    if not (approvers := usual + wider if is_wide else usual):
        raise Refusal(Why.NOBODY_TO_APPROVE)

    new = SeatRequest(name, contact, context.now + limits.REQUEST_SECONDS, approvers, latecomer)
    others = [each for each in game.seat_requests if each is not earlier]
    rivals = [each for each in others if same_name(each.name, name)]
    too_many = len(own) >= limits.REQUESTS_A_PHONE and not earlier
    if too_many or any(each.digits == new.digits for each in rivals):
        raise Refusal(Why.TOO_MANY_REQUESTS)
    stands = earlier and admission.stands(game, earlier, context.now, context.world.elsewhere)
    if not (earlier and stands and earlier.shown_to == approvers):
        # A flood pushes out the oldest and is not announced, so it keeps nobody from asking.
        alike = [each for each in others if each.latecomer] if latecomer else rivals
        pushed_out = alike[: 1 - limits.REQUESTS_KEPT]
        game.seat_requests = (*(each for each in others if each not in pushed_out), new)
        if len(rivals) < limits.REQUESTS_ANNOUNCED and not pushed_out:
            context.tell(ev.SeatRequested(approvers, new, bool(rivals), contact in game.insiders))
    digits = new.digits if rivals else ""
    context.tell(ev.KeptWaiting(contact, name, approvers, digits, bool(wider and not is_wide)))


def forget(game: Game, player: Player) -> None:
    """Drop the requests for a player's seat and from their phone, now that the two have met."""
    game.seat_requests = tuple(
        each
        for each in game.seat_requests
        if not same_name(each.name, player.name) and each.contact != player.contact
    )


def _listening(players: list[Player]) -> tuple[str, ...]:
    return names(each for each in players if not each.opted_out)
