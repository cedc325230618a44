"""Asking to be let in, and who may say yes. An approval admits only a phone that was shown."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import Contact, Game, Knock, Phase, Player, Role, same_name
from scotland_yard_sms.rules.table import Table, names


def knock(table: Table, contact: Contact, name: str, *, latecomer: bool) -> None:
    game = table.game
    approvers = names(each for each in _approvers(game, name, contact) if not each.opted_out)
    if not approvers:
        raise Refusal(Why.NOBODY_TO_APPROVE)
    new = Knock(name, contact, table.now + limits.KNOCK_SECONDS, approvers, latecomer)
    own = [each for each in game.knocks if each.contact == contact]
    earlier = next((each for each in own if same_name(each.name, name)), None)
    others = tuple(each for each in game.knocks if each is not earlier)
    rivals = [each for each in others if same_name(each.name, name)]
    too_many = len(own) >= limits.KNOCKS_A_PHONE or len(others) >= limits.MAX_KNOCKS
    if (too_many and not earlier) or any(each.digits == new.digits for each in rivals):
        raise Refusal(Why.TOO_MANY_KNOCKS)
    if not (earlier and _stands(table, earlier) and earlier.shown_to == approvers):
        game.knocks = (*others, new)
        table.tell(ev.Knocked(approvers, new, bool(rivals), contact in game.insiders))
    table.tell(ev.KeptWaiting(contact, name, approvers))


def answered(table: Table, sender: Player, command: cmd.Approve) -> Knock | None:
    """The knock that an approval is for, if one stands."""
    game, name = table.game, command.name
    meant = [
        each
        for each in game.knocks
        if same_name(each.name, name) and command.digits in (None, each.digits)
    ]
    askers: list[Contact | None] = [each.contact for each in meant] or [None]
    if not any(sender in _approvers(game, name, asker) for asker in askers):
        raise Refusal(Why.CANNOT_APPROVE, name=name)
    if len(meant) > 1:  # even if one has run out, it may be the one that the approver has in mind
        raise Refusal(Why.TWO_KNOCKS, name=name)
    return next((k for k in meant if sender.name in k.shown_to and _stands(table, k)), None)


def forget(game: Game, player: Player) -> None:
    """The seat has its phone, and that phone has its seat."""
    game.knocks = tuple(
        each
        for each in game.knocks
        if not same_name(each.name, player.name) and each.contact != player.contact
    )


def _stands(table: Table, knock: Knock) -> bool:
    seat_is_as_it_was = (table.game.named(knock.name) is None) == knock.latecomer
    gone = knock.contact in table.world.elsewhere
    return table.now <= knock.until and seat_is_as_it_was and not gone


def _approvers(game: Game, name: str, asker: Contact | None) -> list[Player]:
    """An organizer who could vouch for X's side could seat a second phone of their own there."""
    seat, organizer = game.named(name), game.player(game.organizer)
    if seat is None:
        return game.cast(Role.MR_X) if asker in game.insiders else [organizer]
    approvers = game.partners_of(seat)
    has_secrets = seat.on_x_side and game.phase is not Phase.LOBBY
    if not has_secrets and organizer is not seat and organizer not in approvers:
        approvers.append(organizer)
    return approvers
