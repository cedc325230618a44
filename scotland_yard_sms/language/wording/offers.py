"""Offers and cautions: the command that would do what the sender may have meant."""

from collections.abc import Iterable

from msgspec.structs import asdict

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.parts import HowTo, Offer, Words
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.transit import Closable, Stretch
from scotland_yard_sms.rules.events import Cautioned, Offered
from scotland_yard_sms.rules.refusals import Caution
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import AGENTS, Role

_NOT_YET = "Nothing is recorded yet."


def offering(
    view: View,
    choices: cmd.Choice | Iterable[tuple[cmd.Choice, ...]],
    after: str,
    on_page: str = "",
    before: str = "Text",
) -> Offer:
    """An offer of one command, or of several choices that are each a run of commands."""
    runs = ((choices,),) if isinstance(choices, cmd.Choice) else tuple(choices)
    return Offer(runs, tuple(exact(view, *run) for run in runs), after, before, on_page)


def offer(view: View, offered: Offered) -> Offer:
    orders, is_one = offered.choices[0], len(offered.choices) == 1
    match orders:
        case [cmd.At(stops=[stop], detective=name)] if is_one:
            who = "you are" if view.me.role in AGENTS else f"{name or view.agents[0]} is"
            after = f" if {who} at {view.board.stop(stop).name}."
        case [cmd.At(stops=[*_, stop])] if view.secrets and not is_one:
            after = f", whichever way you rode to {view.board.stop(stop).name}."
        case [cmd.Close([stop]) | cmd.Open([stop])] if not is_one:
            after = f", for {view.board.stop(stop).name} or for the line."
        case _:
            purposes = dict.fromkeys(_purpose(view, order) for order in orders)
            after = f" to {', then '.join(purposes)}."
    return offering(view, offered.choices, after, f"{_NOT_YET} Tap its button{after}")


def caution(view: View, cautioned: Cautioned) -> Words:
    order = cautioned.order
    stop = terms.place(view, order.stops[0]) if isinstance(order, cmd.At) else ""

    def confirm(after: str = f" to {_purpose(view, order)}.") -> Offer:
        return offering(view, order, after, f"Confirm it{after}")

    match cautioned.caution:
        case Caution.FINAL:
            return "Are you sure?", confirm()
        case Caution.NO_CLAIM:
            return "Nobody has claimed a tag.", confirm()
        case Caution.STUCK_AGAIN:
            return "Already have that stop as off plan.", confirm(" only if it happened again.")
        case Caution.MOVES_ROBBERY:
            otherwise = HowTo("If you rode there, DECLARE.", "If you rode there, declare first.")
            return confirm(f" to make {stop} the robbery."), otherwise
        case Caution.MAY_BE_SWAPPED:
            otherwise = HowTo("If not, UNDO and send both in order.", "If not, undo the first.")
            order_given = f"{terms.place(view, view.his.route[-1].stop)}, then {stop}?"
            return order_given, confirm(" if so."), otherwise
        case Caution.NOT_A_REPORT:
            claim = HowTo("WITHDRAW takes back a claim.") if cmd.Withdraw in view.actions else ""
            return "Only a report can be undone, and not your last order.", claim, confirm()
        case Caution.PARTNER_GAVE:
            who = "you" if view.me.role in AGENTS else "he"
            return f"Your partner gave {stop}.", confirm(f" only if {who} doubled back.")


def exact(view: View, *commands: cmd.Command) -> str:
    """Commands as they are typed: each one's keyword, then its fields in order."""
    return ", ".join(terms.join(each.form.keyword, *arguments(view, each)) for each in commands)


def arguments(view: View, command: cmd.Command) -> list[str]:
    """What follows a command's keyword."""
    if isinstance(command, cmd.Declare):  # after a closure, only the modes that are left
        return [_typed(view, command.modes[-view.modes_to_declare :])]
    fields = (value for name, value in asdict(command).items() if name not in command.form.given)
    kind = _kind_of(view, command.what) if isinstance(command, cmd.Close | cmd.Open) else ""
    return list(filter(None, [kind, *(_typed(view, value) for value in fields)]))


def _kind_of(view: View, what: Closable) -> str:
    """The word that tells line 1 from stop 1."""
    if not isinstance(what, tuple):
        return "LINE"
    return "STOP" if what and {*map(str, what)} <= {e.number for e in view.board.lines} else ""


def _typed(view: View, value: object) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "ANYWAY"
        case tuple():
            return " ".join(_typed(view, each) for each in value)
        case Stretch(line, start, end):
            return f"{line} FROM {start} TO {end}"
        case Mode():
            return view.board.mode_name(value)
    return str(value)


def _purpose(view: View, order: cmd.Order) -> str:
    """What an order would do: its help, unless there is a stop to name or a cost to state."""
    match order:
        case cmd.At(stops):
            return "report " + ", ".join(view.board.stop(stop).name for stop in stops)
        case cmd.Declare():
            return "declare that"
        case cmd.Go(stop) if view.agents and view.me.name not in view.agents:
            whom = "them" if view.agents[1:] else view.agents[0]
            return f"send {whom} to {view.board.stop(stop).name}"
        case cmd.Go(stop):
            return f"get the way to {view.board.stop(stop).name}"
        case cmd.CastMrX(name) if order.anyway:
            return f"have {name} and Mr. X trade seats"
        case cmd.Black(int(stop)):
            return f"use the black ticket to {view.board.stop(stop).name}"
        case cmd.Stuck(stop):
            return f"tell the detectives you are off plan at {view.board.stop(stop).name}"
        case cmd.Undo() if view.undo:
            what = terms.reports(view, view.undo.stops, view.undo.plan)
            return f"take back {what or 'the black ticket'}"
        case cmd.Caught():
            return "give the detectives the win"
        case cmd.Lost():
            cost = "ends the game" if view.me.on_x_side else "is final"
            return f"say you lost a shoot-out, which {cost}"
        case cmd.Leave() if view.me.role is Role.MR_X:
            return "leave, which ends the game"
        case cmd.Remove(name) if order.anyway:
            return f"take {name} out, which ends the game"
        case cmd.Set(hq=int(stop)) | cmd.Close([stop]) | cmd.Open([stop]):
            return f"{order.form.help} ({view.board.stop(stop).name})"
    return order.form.help
