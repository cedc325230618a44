"""Chat and questions. None of it changes the chase."""

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import legal
from scotland_yard_sms.rules.chase import moves
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.directions import Route, routes_through
from scotland_yard_sms.rules.seen.views import Undoable, View
from scotland_yard_sms.rules.state import Phase, Player


def answer(context: Context, sender: Player, command: cmd.Ask) -> None:
    context.tell(ev.Answered(command.topic))


def direct(context: Context, sender: Player, command: cmd.Rides) -> None:
    context.tell(ev.Directed(command.modes or ()))


def acknowledge(context: Context, sender: Player, command: cmd.Settle) -> None:
    context.tell(ev.Answered(cmd.Topic.STATUS))


def puzzle(context: Context, sender: Player, command: cmd.Unclear) -> None:
    context.tell(ev.Puzzled(command))


def offer(context: Context, sender: Player, command: cmd.Guess) -> None:
    """Offer what a guess would do, or say why not. It reads only the sender's view."""
    view, orders = context.view(sender), command.orders
    sender.spoken_to_at = 0  # so that the offer can be taken up in small letters too
    if orders[1:] and isinstance(orders[0], cmd.Undo) and not _puts_right(view, orders[1]):
        orders = orders[1:]
    first, *rest = (order.confirmed(view) for order in orders)
    refused = legal.bar_to(view, type(first)) or legal.refusal_of(view, first)
    if (other := command.or_else) and not legal.refusal_of(view, other):
        context.tell(ev.Offered(((other,),) if refused else ((first,), (other,))))
    elif refused and refused.why is Why.WHICH_DETECTIVE:
        named = [replace(first, detective=seat.name) for seat in view.detectives]
        able = [order for order in named if not legal.refusal_of(view, order)] or named
        context.tell(ev.Offered(tuple((order, *rest) for order in able)))
    elif refused:
        context.tell(refused)
    elif routes := _routes_skipped(view, first):
        context.tell(ev.Offered(tuple((cmd.At(route), *rest) for route in routes)))
    elif rest or not (isinstance(first, cmd.Move) and first.is_repeat(view)):
        context.tell(ev.Offered(((first, *rest),)))


def say(context: Context, sender: Player, command: cmd.Say) -> None:
    _relay(context, sender, command.hearers(context.view(sender)), command.text)
    if (command.resembles or command.urgent) and context.game.phase is not Phase.OVER:
        context.tell(ev.OnlyChat(command.urgent))


def say_to_team(context: Context, sender: Player, command: cmd.Team) -> None:
    _relay(context, sender, command.hearers(context.view(sender)), command.text, ev.Circle.TEAM)


def announce(context: Context, sender: Player, command: cmd.Announce) -> None:
    """Pass the organizer's words to everyone, even to and from a detective who is out."""
    others = [each for each in context.game.players if each is not sender and not each.opted_out]
    context.tell(ev.Said(names(others), sender.name, command.text, ev.Circle.ALL))
    context.tell(ev.Announced(names(others)))


def tell_player(context: Context, sender: Player, command: cmd.Tell) -> None:
    _relay(context, sender, (command.name,), command.text, ev.Circle.PLAYER)
    context.tell(ev.Announced((command.name,)))


def tell_organizer(context: Context, sender: Player, command: cmd.ToOrganizer) -> None:
    organizer = (context.game.organizer,)
    _relay(context, sender, organizer, command.text, ev.Circle.ORGANIZER)
    context.tell(ev.Announced(organizer))


def leave_word(context: Context, sender: Player, command: cmd.MissedCall) -> None:
    context.tell(ev.Rang((command.partner,), sender.name))


def _relay(
    context: Context,
    sender: Player,
    to: tuple[str, ...],
    text: str,
    circle: ev.Circle = ev.Circle.PARTNER,
) -> None:
    for name in to:
        context.game.player(name).spoken_to_at = context.now
    context.tell(ev.Said(to, sender.name, text, circle))


def _routes_skipped(view: View, order: cmd.Order) -> tuple[Route, ...]:
    if not (view.secrets and isinstance(order, cmd.At)):
        return ()
    early = moves.first_arrival(view, order.stops) is moves.Arrival.EARLY
    return routes_through(view.board, view.secrets, order.stops) if early else ()


def _puts_right(view: View, order: cmd.Order) -> bool:
    """Whether UNDO would take back what `order` corrects: another stop, or other modes."""
    match view.undo, order:
        case Undoable(plan=plan), cmd.Declare(modes):
            return plan not in (None, modes)
        case Undoable(stops), cmd.At():
            return stops not in ((), order.stops)
    return view.undo is not None
