"""Reads an order back to the caller before it counts."""

from collections.abc import Sequence

from scotland_yard_sms.language.speech.places import place
from scotland_yard_sms.language.speech.words import (
    aloud,
    facts,
    is_few,
    number,
    sentences,
    stop,
    stops,
)
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.directions import plan_ends
from scotland_yard_sms.language.wording.offers import caution
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase import moves
from scotland_yard_sms.rules.chase.moves import Arrival
from scotland_yard_sms.rules.events import Cautioned
from scotland_yard_sms.rules.seen.views import Undoable, View
from scotland_yard_sms.rules.state import Held

_PLAIN: dict[type, str] = {
    cmd.Pause: "Pause the game for everyone.",
    cmd.Resume: "Resume the game for everyone.",
    cmd.Appeal: "Ask the organizer to rule.",
    cmd.Caught: "Mr. X is caught. This ends the game.",
}
# These follow "you", or the name of the detective whom a dispatcher speaks for.
_DEEDS: dict[type, str] = {
    cmd.Tag: "{} tagged Mr. X.",
    cmd.Withdraw: "Withdraw the claim that {} made.",
    cmd.Dispute: "Dispute that {} lost the shoot-out.",
    cmd.Won: "{} won the shoot-out.",
    cmd.Lost: "{} lost the shoot-out. This is final.",
    cmd.Hq: "{} reached HQ.",
}
_X_DEEDS: dict[type, str] = {
    cmd.Dispute: "Dispute the claim.",
    cmd.Shootout: "Call a shoot-out with {}.",
    cmd.Won: "Mr. X won the shoot-out against {}.",
    cmd.Lost: "Mr. X lost the shoot-out. This ends the game.",
}
_ARRIVALS: dict[Arrival | None, str] = {
    Arrival.ROBBERY: "Robbery at ",
    Arrival.BLACK: "Black ticket to ",
}


def read_back(orders: Sequence[cmd.Order], view: View) -> str:
    """The orders in words. The first must be one that the rules would take."""
    first, *rest = orders
    lead = _ARRIVALS.get(_arrival(first, view), "")
    return sentences(lead + _order(first, view), *(_order(order, view) for order in rest))


def caveat(order: cmd.Order, view: View) -> str:
    """A warning to give before the read-back, if the order may not do what the caller expects."""
    if why := order.caution(view):
        return facts(caution(aloud(view), Cautioned(order, why)))
    secrets = view.secrets
    declared = secrets and secrets.stop and secrets.plan and not secrets.diverted
    early_plan = isinstance(order, cmd.Declare) and declared and not order.is_repeat(view)
    if early_plan and not (view.his.moves_made or view.his.held.stops):
        return "This turn is declared, so that would be held for the next. To change it, undo."
    if early_plan or _arrival(order, view) is Arrival.EARLY:
        return f"That does not fit yet, so it would only be held. {missing(view)}"
    return ""


def missing(view: View) -> str:
    """What Mr. X has yet to report before what is on hold can count."""
    secrets = view.secrets
    if not secrets or not secrets.stop or not secrets.plan:
        return "A declaration is missing."
    mode = view.board.mode_name(secrets.modes_left[0])
    return f"The {mode} move from {stop(view.board, secrets.stop)}, is missing."


def reports(made: Held | Undoable, view: View) -> str:
    """The stops and the plan that are on hold, or that UNDO would take back."""
    return terms.reports(aloud(view), made.stops, made.plan)


def _arrival(order: cmd.Order, view: View) -> Arrival | None:
    if isinstance(order, cmd.At) and view.secrets:
        return moves.first_arrival(view, order.stops)
    return None


def _order(order: cmd.Order, view: View) -> str:
    board = view.board
    match order:
        case cmd.At():
            where = stops(board, order.stops)
            return f"{order.detective} at {where}." if order.detective else f"{where}."
        case cmd.Declare():
            return sentences(f"Declare {board.plan_name(order.modes)}.", _leads_to(order, view))
        case cmd.Go():
            who = _whom(order, view)
            return f"{'The way' if who == 'you' else f'Send {who}'} to {stop(board, order.stop)}."
        case cmd.Black():
            ride = f"to {stop(board, order.stop)}" if order.stop else "for the next move"
            return f"Black ticket {ride}."
        case cmd.Stuck():
            return f"Off plan at {stop(board, order.stop)}. The detectives will be told where."
        case cmd.Undo() if view.undo:
            return f"Undo {reports(view.undo, view) or 'the black ticket'}."
        case cmd.Throw():
            return f"Throw {order.hand}. It cannot be changed."
        case cmd.Sos():
            return f"Send an SOS to everyone{f', saying: {order.text}' if order.text else ''}."
    deeds = _X_DEEDS if view.me.on_x_side else _DEEDS
    plain = _PLAIN.get(type(order), f"{order.form.help}.")
    return deeds[type(order)].format(_whom(order, view)) if type(order) in deeds else plain


def _leads_to(order: cmd.Declare, view: View) -> str:
    """Where a plan can end."""
    ends = view.directions.ends.get(order.modes[-view.modes_to_declare :], ())
    said = (lambda at: place(view.board.stop(at).name)) if is_few(ends) else number
    return f"It can end at {plan_ends(view, order.modes, said)}." if ends else ""


def _whom(order: cmd.Order, view: View) -> str:
    """The detective whom an order is about, as the caller would speak of them."""
    name: str | None = getattr(order, "detective", None)
    if view.me.on_x_side:
        return name or (
            view.standoffs[0].detective if len(view.standoffs) == 1 else "the detective"
        )
    who = name or (view.agents[0] if len(view.agents) == 1 else "your detective")
    return "you" if who == view.me.name else who
