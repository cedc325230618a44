"""Taking a seat: in the lobby, late, or from another phone."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.chase import hunt, turns
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.lobby import (
    admission,
    naming,
    pairing,
    pins,
    seat_requests,
    seating,
    setup,
)
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.seen.views import Asker
from scotland_yard_sms.rules.state import (
    IN_PLAY,
    Contact,
    Game,
    Phase,
    Player,
    Role,
    SeatRequest,
    same_name,
)


def join(context: Context, contact: Contact, command: cmd.Join) -> None:
    """Seat a new player, rename one in the lobby, or have a latecomer ask to be let in."""
    game = context.game
    player = game.by_contact(contact)
    in_lobby = game.phase is Phase.LOBBY
    if player and (command.code != game.code or (player.playing and not in_lobby)):
        raise Refusal(Why.ALREADY_IN)
    _need_welcome(game, contact)
    naming.need_good_name(game, player, command.name)
    if player and player.playing:
        naming.rename(context, player, command.name)
        context.tell(ev.SeatsChanged(player.name))
    elif player or in_lobby:
        _take_new_seat(context, contact, command.name)
    else:
        seat_requests.ask(context, contact, command.name, latecomer=True)


def rejoin(context: Context, contact: Contact, command: cmd.Rejoin) -> None:
    """Move a seat to a new phone that has its PIN, or else have that phone ask to be let in."""
    game = context.game
    if game.by_contact(contact):
        raise Refusal(Why.ALREADY_IN)
    seat = next((each for each in game.players if same_name(each.name, command.name)), None)
    if seat is None:
        raise Refusal(Why.NO_SUCH_SEAT)
    _need_welcome(game, contact, seat)
    if command.by_organizers_link and seat.name == game.organizer:
        _move_seat(context, seat, contact, is_proven=False)
    elif command.pin is None:
        seat_requests.ask(context, contact, seat.name, latecomer=False)
    elif pins.opens(context, seat, contact, command.pin):
        _move_seat(context, seat, contact, is_proven=not pins.is_worn(seat))


def approve(context: Context, sender: Player, command: cmd.Approve) -> None:
    """Take the nominee as his dispatcher, let in the phone that asked, or pardon the name."""
    game, view = context.game, context.view(sender)
    if command.name == view.nominee:
        pairing.reseat(context, sender, game.player(command.name))
    elif not (asker := command.asker(view)):
        _pardon(context, command.name)
    else:
        request = _request_of(game, asker)
        if request.latecomer:
            _take_new_seat(context, request.contact, request.name)
        else:
            seat = game.player(request.name)
            _move_seat(context, seat, request.contact, sender, is_proven=sender.on_x_side)


def decline(context: Context, sender: Player, command: cmd.Decline) -> None:
    game, view = context.game, context.view(sender)
    if command.name == view.nominee:
        game.nominee = None
        context.tell(ev.Declined((sender.name, game.organizer), command.name))
    elif asker := command.asker(view):
        request = _request_of(game, asker)
        game.seat_requests = tuple(each for each in game.seat_requests if each is not request)
        context.tell(ev.Declined((sender.name,), request.name))
        context.tell(ev.TurnedAway(request.contact, sender.name))


def _request_of(game: Game, asker: Asker) -> SeatRequest:
    requests = game.seat_requests
    return next(each for each in requests if (each.name, each.digits) == (asker.name, asker.digits))


def _need_welcome(game: Game, contact: Contact, seat: Player | None = None) -> None:
    if why := admission.bar_to(game, contact, seat):
        raise Refusal(why)


def _pardon(context: Context, name: str) -> None:
    game = context.game
    contacts = [contact for contact, was in game.removed.items() if was == name]
    context.tell(ev.Pardoned(name, insider=not game.insiders.isdisjoint(contacts)))
    for contact in contacts:
        del game.removed[contact]
        context.tell(ev.Readmitted(contact, game.code))


def _take_new_seat(context: Context, contact: Contact, name: str) -> None:
    game = context.game
    player = game.by_contact(contact) or pins.admit(context, name, contact)
    naming.rename(context, player, name)
    player.playing = True
    seat_requests.forget(game, player)
    context.put_off_expiry()
    context.tell(ev.Welcomed((name,)))
    if contact in game.insiders:
        pairing.reseat(context, game.cast(Role.MR_X)[0], player)
    elif game.phase is not Phase.LOBBY:
        _join_the_hunt(context, player)
    elif len(game.roster) >= game.quorum and name != game.organizer:
        before = game.options
        setup.follow_the_roster(context)
        with_rules = len(game.roster) == game.quorum or game.options != before
        context.tell(ev.Gathered((game.organizer,), name, with_rules))


def _join_the_hunt(context: Context, player: Player) -> None:
    game = context.game
    seating.enlist(game, player)
    context.tell_roles([player])
    if game.phase is Phase.CHASE:
        hunt.expect_report(context, player)
        context.tell(ev.Briefed((player.name,)))
    context.tell(
        ev.CameLate(names(each for each in game.players if each is not player), player.name)
    )


def _move_seat(
    context: Context, seat: Player, contact: Contact, *witnesses: Player, is_proven: bool
) -> None:
    """Give a seat to a new phone. Unless `is_proven`, it may be a hunter's and sees no route."""
    game = context.game
    if seat.on_x_side and game.phase in IN_PLAY and not is_proven:
        turns.hide_trail(context, seat, names(witnesses))
    if not seat.opted_out:
        context.tell(ev.CutOff(seat.contact))
    if seat.contact in game.insiders:
        game.insiders.add(contact)
    seat.contact = contact
    seat.opted_out, seat.trouble = False, None
    seat_requests.forget(game, seat)
    pins.change_locks(context, seat)
    context.tell(ev.SeatMoved(names([seat, *game.partners_of(seat), *witnesses]), seat.name))
    if game.phase is not Phase.LOBBY:
        context.tell_roles([seat])
        context.tell(ev.Briefed((seat.name,)))
