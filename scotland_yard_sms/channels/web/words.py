"""The pages' own wording: buttons' labels, warnings, clues in brief and lengths of time."""

from datetime import datetime
from math import ceil
from zoneinfo import ZoneInfo

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.games.messages import Message
from scotland_yard_sms.language.wording.offers import arguments
from scotland_yard_sms.language.wording.parts import Link
from scotland_yard_sms.language.wording.terms import (
    closure,
    count,
    listing,
    reports,
    tickets,
)
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.chase.pace import robbery_seconds, turn_seconds
from scotland_yard_sms.rules.chase.trail import How, Step
from scotland_yard_sms.rules.chase.transit import EVERYTHING
from scotland_yard_sms.rules.limits import HOUR
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Ending, Hand, Options, Post, Result, Role

ROLES = {
    Role.MR_X: "Mr. X",
    Role.X_DISPATCHER: "Mr. X's dispatcher",
    Role.DETECTIVE: "Detective",
    Role.DISPATCHER: "Dispatcher",
}

_HANDS = {Hand.ROCK: "✊", Hand.PAPER: "✋", Hand.SCISSORS: "✌️"}

_ENDINGS = {
    Ending.TAGGED: "{detective} tagged Mr. X",
    Ending.OUTDRAWN: "{detective} beat Mr. X in a shoot-out",
    Ending.ESCAPED: "Mr. X got away",
    Ending.UNDECIDED: "Undecided: a claim was never settled",
    Ending.ABANDONED: "The game was abandoned",
    Ending.FINISHED: "The organizer ended the game",
    Ending.EXPIRED: "The game went quiet and expired",
}


def verdict(result: Result) -> str:
    """How a game ended, as a headline."""
    return _ENDINGS[result.ending].format(detective=result.detective or "A detective")


def clue_line(clue: Clue, board: Board) -> str:
    match clue:
        case Reveal(turn=1, modes_left=None):
            return f"Robbery at {board.stop(clue.stop)}"
        case Reveal():
            return f"Seen at {board.stop(clue.stop)}"
        case Declaration(amended=True):
            return f"For a closure, changed to {board.plan_name(clue.modes)}"
        case Declaration():
            return f"Declared {board.plan_name(clue.modes)}"
        case TicketUsed():
            return "Used a black ticket" if clue.count == 1 else f"Used {tickets(clue.count)}"
        case OffPlan():
            return f"Went off plan at {board.stop(clue.stop)}"


def step_line(step: Step, board: Board) -> str:
    """What he did, for a sentence that starts with his name."""
    stop = board.stop(step.stop)
    if step.mode:
        return f"took the {board.mode_name(step.mode)} to {stop}"
    return {
        How.ROBBERY: f"struck at {stop}",
        How.BLACK: f"took a black ticket to {stop}",
        How.STUCK: f"got stuck at {stop}",
    }[step.how]


def day(at: float, board: Board) -> str:
    local = datetime.fromtimestamp(at, ZoneInfo(board.timezone))
    return f"{local:%A} {local.day} {local:%B %Y}"


def span(seconds: float) -> str:
    """A length of time, as in "40 s" or "1 h 5 min"."""
    if seconds < 59.5:
        return f"{max(1, seconds):.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def length(board: Board, options: Options) -> str:
    """How long a game lasts if Mr. X does, to the half hour above."""
    seconds = robbery_seconds(board, options.hq) + options.turns * turn_seconds(board, options)
    hours, half = divmod(ceil(2 * seconds / HOUR), 2)
    return f"{hours or ''}{'½' * half} hour{'s' * (hours + half > 1)}"


def stopwatch(seconds: float) -> str:
    minutes, whole_seconds = divmod(max(0, int(seconds)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{whole_seconds:02}"


def shown(message: Message) -> tuple[str | Link, ...]:
    """The words and links that a page shows of a message."""
    return (message.body,) if message.shown is None else message.shown


def on_a_page(message: Message) -> str:
    return " ".join(each.url if isinstance(each, Link) else each for each in shown(message))


def subject(view: View, himself: str = "you") -> str:
    """Mr. X, as his own page or his dispatcher's speaks of him."""
    others = [seat.name for seat in view.cast(Role.MR_X) if seat != view.me]
    return others[0] if others else himself


def undoing(view: View) -> str:
    """What UNDO would take back, in a word or two."""
    undo = view.undo
    if undo and undo.stops:
        return view.board.stop(undo.stops[-1]).name
    return "the plan" if undo and undo.plan else "the ticket"


def label(view: View, *orders: cmd.Choice) -> str:
    """The words on a button that sends these orders."""
    return ", then ".join(_label(view, order) for order in orders)


def _label(view: View, order: cmd.Choice) -> str:
    board = view.board
    named = getattr(order, "detective", None)
    agent = subject(view, "I") if view.secrets else named or next(iter(view.agents), "")
    agent = "I" if agent == view.me.name else agent
    which = f" ({named})" if named and len(view.standoffs) != 1 else ""
    match order:
        case cmd.At(stops):
            places = ", ".join(str(board.stop(stop)) for stop in stops)
            return f"{named} at {places}" if named else f"At {places}"
        case cmd.Go(stop):
            return f"{'Go' if agent == 'I' else f'Send {agent}'} to {board.stop(stop)}"
        case cmd.Declare(modes):
            return f"Declare {board.plan_name(modes)}"
        case cmd.Black(stop):
            return f"Use a black ticket{f' to {board.stop(stop)}' if stop else ''}"
        case cmd.Stuck(stop):
            return f"Go off plan at {board.stop(stop)}"
        case cmd.Undo() if view.undo:
            return f"Take back {reports(view, view.undo.stops, view.undo.plan) or 'the ticket'}"
        case cmd.Tag():
            return f"{agent} tagged him"
        case cmd.Shootout():
            return f"Shoot-out with {named or view.detectives[0].name}"
        case cmd.Won():
            return f"{agent} beat {named}" if view.secrets and named else f"{agent} won"
        case cmd.Lost():
            return f"{agent} lost"
        case cmd.Caught():
            return f"{agent} was caught"
        case cmd.Hq():
            return f"{agent} {'am' if agent == 'I' else 'is'} back at HQ"
        case cmd.Throw(hand):
            return f"{_HANDS[hand]} {hand.title()}{which}"
        case cmd.Dispute() | cmd.Appeal() | cmd.Withdraw():
            return f"{order.form.label}{which}"
        case cmd.Prefer(post):
            return "Ask to ride" if post is Post.FIELD else "Ask to dispatch"
        case cmd.Rematch():
            return "Play again"
        case cmd.Settle():
            return "Stop waiting after an outage"
        case cmd.Approve(name):
            return f"Let {name} in"
        case cmd.Decline(name):
            return f"Turn {name} away"
        case cmd.Begin():
            return f"Begin with {count(view.joined, 'player')}"
        case cmd.CastMrX(name):
            return f"Make {name} Mr. X"
        case cmd.Pair(rider, dispatcher):
            return f"{dispatcher} dispatches for {rider}"
        case cmd.Host(name):
            return f"Make {name} the organizer"
        case cmd.Remove(name):
            return f"Remove {name}"
        case cmd.Adjudicate(upheld, claimant):
            return f"{'Uphold' if upheld else 'Throw out'} {claimant or view.claimants[0]}'s claim"
        case cmd.Open(what) if what == EVERYTHING:
            return "Open everything"
        case cmd.Close(what) | cmd.Open(what):
            return f"{type(order).__name__} {closure(what, lambda stop: str(board.stop(stop)))}"
    given = " ".join(word for word in arguments(view, order) if word != "ANYWAY")
    return f"{order.form.label}: {given}" if given else order.form.label


def consequence(view: View, order: cmd.Choice) -> str:
    """The warning to show before an order's second tap, if it needs one."""
    ends_it = "That ends the game."
    match order:
        case cmd.Black():
            return "This move can be by any mode. They learn only that, and when the turn ends."
        case cmd.Stuck():
            return "The detectives learn where, and this turn is declared afresh."
        case cmd.Caught() | cmd.Adjudicate(upheld=True):
            return "The detectives win."
        case cmd.Lost():
            return "The detectives win." if view.secrets else "That means going back to HQ."
        case cmd.Leave():
            return ends_it if view.me.role is Role.MR_X and order.anyway else "Your seat is gone."
        case cmd.Remove():
            return ends_it if order.anyway else "Their phone stays out until you let it in."
        case cmd.Approve(name):
            is_his = any(seat.name == name for seat in view.cast(Role.MR_X))
            is_costly = is_his and view.turn and not view.me.on_x_side
            cost = " Mr. X must then say where he is." if is_costly else ""
            return f"Only if you know that it is them.{cost}"
        case cmd.Begin():
            him = [seat.name for seat in view.proposal if seat.role is Role.MR_X]
            return (
                f"Mr. X will be {listing(him)}. Everyone gets their role, and the rules are fixed."
            )
        case cmd.CastMrX(name):
            return f"{name} and the present Mr. X trade seats."
        case cmd.Resume():
            return "Only if everyone is safe."
        case cmd.Host():
            return "You lose the organizer's tools."
    return ""
