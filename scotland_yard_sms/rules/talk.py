"""Chat and questions. None of it changes the chase."""

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import legal, limits, moves
from scotland_yard_sms.rules.directions import Route, routes_through
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import Phase, Player
from scotland_yard_sms.rules.table import Table, names
from scotland_yard_sms.rules.views import Undoable, View


def answer(table: Table, sender: Player, command: cmd.Ask) -> None:
    table.tell(ev.Answered(command.topic))


def direct(table: Table, sender: Player, command: cmd.Rides) -> None:
    table.tell(ev.Directed())


def acknowledge(table: Table, sender: Player, command: cmd.Settle) -> None:
    table.tell(ev.Answered(cmd.Topic.STATUS))


def puzzle(table: Table, sender: Player, command: cmd.Unclear) -> None:
    table.tell(ev.Puzzled(command))


def offer(table: Table, sender: Player, command: cmd.Guess) -> None:
    """It reads the sender's view and nothing else, so that it can give nothing away."""
    view, orders = table.view(sender), command.orders
    for order in orders:
        moves.need_on_board(view.board, order)
    sender.spoken_to_at = 0  # so that the offer can be taken up in small letters too
    if orders[1:] and isinstance(orders[0], cmd.Undo) and not _puts_right(view, orders[1]):
        orders = orders[1:]
    first, *rest = (_as_offered(view, order) for order in orders)
    refused = legal.bar_to(view, type(first)) or legal.refusal_of(view, first)
    if refused and refused.why is Why.WHICH_DETECTIVE:
        named = [replace(first, detective=seat.name) for seat in legal.detectives_of(view)]
        able = [order for order in named if not legal.refusal_of(view, order)] or named
        table.tell(ev.Offered(tuple((order, *rest) for order in able)))
    elif refused:
        table.tell(refused)
    elif routes := _routes_skipped(view, first):
        table.tell(ev.Offered(tuple((cmd.At(route), *rest) for route in routes)))
    elif rest or not moves.is_repeat(view, first):
        table.tell(ev.Offered(((first, *rest),)))


def say(table: Table, sender: Player, command: cmd.Say) -> None:
    game = table.game
    addressed = command.to in table.view(sender).addressable
    partners = [game.player(command.to or "")] if addressed else game.listeners_of(sender)
    if command.urgent and any(each.out for each in (sender, *partners)):
        _need_sayable(command.text)  # a call for help carries to and from a detective who is out
        table.tell(ev.Said(names(partners), sender.name, command.text))
    else:
        _relay(table, sender, partners, command.text)
    if (command.resembles or command.urgent) and table.game.phase is not Phase.OVER:
        table.tell(ev.OnlyChat(command.urgent))


def say_to_team(table: Table, sender: Player, command: cmd.Team) -> None:
    game = table.game
    team = [
        player
        for player in game.roster
        if player is not sender
        and (game.phase is Phase.LOBBY or player.on_x_side == sender.on_x_side)
    ]
    _relay(table, sender, team, command.text, "team")


def announce(table: Table, sender: Player, command: cmd.Announce) -> None:
    """The organizer's voice carries even to and from a detective who is out."""
    _need_sayable(command.text)
    others = [each for each in table.game.players if each is not sender and not each.opted_out]
    table.tell(ev.Said(names(others), sender.name, command.text, "all"))
    table.tell(ev.Announced(len(others)))


def leave_word(table: Table, sender: Player, command: cmd.MissedCall) -> None:
    view = table.view(sender)
    partner = tuple(name for name in view.partners if name == command.partner)
    table.tell(ev.Rang(_listeners(view, partner), sender.name))


def _need_sayable(text: str) -> None:
    if not text.strip():
        raise Refusal(Why.EMPTY)
    if len(text) > limits.MAX_CHAT:
        raise Refusal(Why.TOO_LONG)


def _relay(table: Table, sender: Player, to: list[Player], text: str, heard_by: str = "") -> None:
    _need_sayable(text)
    listeners = _listeners(table.view(sender), names(to))
    for name in listeners:
        table.game.player(name).spoken_to_at = table.now
    table.tell(ev.Said(listeners, sender.name, text, heard_by))


def _listeners(view: View, others: tuple[str, ...]) -> tuple[str, ...]:
    seats = legal.within_earshot(view, others)
    if all(seat.opted_out for seat in seats):
        raise Refusal(Why.PARTNER_AWAY, name=seats[0].name)
    return tuple(seat.name for seat in seats if not seat.opted_out)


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


def _as_offered(view: View, order: cmd.Order) -> cmd.Order:
    """The offer itself says what is final, so taking it up needs no second look."""
    final = isinstance(order, cmd.Caught | cmd.Leave | cmd.Finish | cmd.Remove)
    return replace(order, anyway=True) if final and moves.caution(view, order) else order
