"""Who may be let in, and who may say so. Both the rules and the views go by this."""

from collections.abc import Collection

from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.state import Contact, Game, Phase, Player, Role, SeatRequest


def bar_to(game: Game, contact: Contact, seat: Player | None = None) -> Why | None:
    """Why a phone may not have that seat or, with none given, a new one."""
    if game.phase is Phase.OVER:
        return Why.ENDED
    if contact in game.removed:
        return Why.REMOVED
    is_his_desk_free = game.options.desks and not game.cast(Role.X_DISPATCHER)
    is_with_him = seat.on_x_side if seat else is_his_desk_free and not game.by_contact(contact)
    if contact in game.insiders and not is_with_him:
        return Why.SEEN_SECRETS
    player = game.by_contact(contact)
    needs_room = not seat and not (player and player.playing)
    return Why.GAME_FULL if needs_room and len(game.roster) >= limits.MAX_PLAYERS else None


def stands(game: Game, request: SeatRequest, now: float, elsewhere: Collection[Contact]) -> bool:
    """Whether a request can still be granted."""
    is_as_it_was = (game.named(request.name) is None) == request.latecomer
    return now <= request.until and is_as_it_was and request.contact not in elsewhere


def may_answer(game: Game, request: SeatRequest, player: Player) -> bool:
    is_last_resort = player.name in request.shown_to and player in last_resort(game, request.name)
    return is_last_resort or player in approvers(game, request.name, request.contact)


def vouches_for(game: Game, player: Player) -> tuple[str, ...]:
    """The seats for which this player is among the `approvers`."""
    near = game.players if player.name == game.organizer else game.partners_of(player)
    return tuple(each.name for each in near if player in approvers(game, each.name, None))


def approvers(game: Game, name: str, asker: Contact | None) -> list[Player]:
    """Those who are asked first to let a phone in. For a seat with secrets, only his own side."""
    seat, organizer = game.named(name), game.player(game.organizer)
    if seat is None:
        return game.cast(Role.MR_X) if asker in game.insiders else [organizer]
    partners = game.partners_of(seat)
    has_secrets = seat.on_x_side and game.phase is not Phase.LOBBY
    if not has_secrets and organizer is not seat and organizer not in partners:
        partners.append(organizer)
    return partners


def last_resort(game: Game, name: str) -> list[Player]:
    """Those who are asked if no approver answers. Only Mr. X can vouch for his dispatcher."""
    seat = game.named(name)
    if seat is None or seat.role is Role.X_DISPATCHER:
        return []
    asked = [seat, *approvers(game, name, None)]
    organizer = game.player(game.organizer)
    if organizer not in asked:
        return [organizer]
    is_organizers_pair = organizer is seat or seat.on_x_side
    return [each for each in game.players if each not in asked and is_organizers_pair]
