"""The state of play, as one seat may hear it."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from scotland_yard_sms.language.speech.readback import reports
from scotland_yard_sms.language.speech.words import number, sentences, stop
from scotland_yard_sms.language.wording import clues, directions
from scotland_yard_sms.language.wording.answers import CLAIMS
from scotland_yard_sms.language.wording.terms import closure, count, listing, tickets, tickets_used
from scotland_yard_sms.rules.chase.city import Leg
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.chase.transit import Ride, listed
from scotland_yard_sms.rules.commands import Black
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import Secrets, Standoff, View
from scotland_yard_sms.rules.state import Ending, Phase, Position, Result, Role

_ENDINGS = {
    Ending.TAGGED: "{} tagged Mr. X. The detectives win.",
    Ending.OUTDRAWN: "{} won the shoot-out. The detectives win.",
    Ending.ESCAPED: "Mr. X got away, and wins.",
    Ending.UNDECIDED: "A claim was never settled, so nobody wins.",
    Ending.ABANDONED: "It was abandoned.",
    Ending.FINISHED: "The organizer ended it.",
    Ending.EXPIRED: "It was idle for too long.",
}


def status(view: View) -> str:
    if view.phase in (Phase.LOBBY, Phase.OVER):
        return headline(view)
    out = [seat.name for seat in view.seats if seat.out and seat != view.me]
    others = [each for each in view.destinations.items() if each[0] != view.me.name]
    return sentences(
        headline(view),
        _flight(view, view.secrets) if view.secrets else _hunt(view),
        _headstart(view),
        *(_position(view, each) for each in view.positions if each.detective not in out),
        *(f"{name} is heading for {stop(view.board, goal)}." for name, goal in others),
        "" if view.secrets else way_on(view, in_full=True),
        f"Out of play: {listing(out)}." if out else "",
        _closures(view),
    )


def headline(view: View) -> str:
    """What cannot wait until the caller asks. Most of the time there is nothing."""
    if view.result:
        return result(view.result)
    if view.phase is Phase.LOBBY:
        return "The game has not begun. You will get a text when it does."
    return sentences(
        "The game is paused." if view.paused else "",
        f"You are out until you report at HQ, {stop(view.board, view.options.hq)}."
        if view.me.out
        else "",
        *map(_standoff, view.standoffs),
    )


def result(outcome: Result) -> str:
    return "Game over. " + _ENDINGS[outcome.ending].format(outcome.detective or "A detective")


def next_move(view: View, *, in_full: bool = False) -> str:
    """For Mr. X's side, and for a detective who has somewhere to go.

    Unless it is `in_full`, three rides or more give only their stops' numbers, and a way only its
    next leg.
    """
    match view.next_move:
        case Task.ROB:
            return "Travel to any stop to rob it, and report that stop."
        case Task.DECLARE:
            last = ", the last" if view.his.turn == view.options.turns else ""
            declare = f"Next, declare turn {number(view.his.turn)}{last}."
            return sentences(directions.exemption(view), declare)
        case Task.DIVERT:
            return "A closure breaks your plan. Declare the rest again, unseen."
        case Task.RIDE if view.directions.rides:
            rides = _rides(
                view, view.directions.rides, by_name=in_full or not view.directions.rides[2:]
            )
            return sentences(directions.exemption(view), f"Next, {rides}.")
        case Task.RIDE:
            left = view.board.plan_name(view.his.modes_left)
            return sentences(f"No way from here rides {left}.", _ways_off(view))
        case Task.RIDE_BLACK:
            return "Next, report where the black ticket went."
        case Task.GO_OFF_PLAN:
            mode = view.board.mode_name(view.his.modes_left[0])
            return sentences(f"No {mode} goes from here.", _ways_off(view))
        case Task.WALK_ON:
            return "No move leaves this stop. Go to the next one, and say that you are stuck."
        case Task.SHOW_HIMSELF:
            return "Next, say that you are stuck, and where. Then declare the turn afresh."
        case Task.AWAIT_RESULT:
            return "That was the last move. Stay put for the result."
    return way_on(view, in_full=in_full)


def way_on(view: View, *, in_full: bool) -> str:
    said = steps(view, view.way_of(view.me.name))
    if said[1:] and not in_full:
        said[1:] = ["The status has the rest."]
    return sentences("Once released:" if said and not view.released else "", *said)


def steps(view: View, legs: Sequence[Leg]) -> list[str]:
    return directions.steps(view, legs, partial(stop, view.board), ", about {} minutes")


def whereabouts(view: View) -> str:
    return clues.whereabouts(view, partial(stop, view.board)) if view.deduction else _hunt(view)


def plans(view: View) -> str:
    if not view.directions.plans:
        return ""
    return f"You can ride {directions.plans(view, ' or ', ', then ', '. Or else: ')}."


def _rides(view: View, rides: Sequence[Ride], *, by_name: bool = True) -> str:
    def place(at: int) -> str:
        return stop(view.board, at) if by_name else f"stop {number(at)}"

    return directions.rides(view.board, rides, place, ", every {:.0f} minutes")


def _ways_off(view: View) -> str:
    return f"{'use the black ticket, or ' if Black in view.actions else ''}say that you are stuck."


def _headstart(view: View) -> str:
    if view.headstart_left is None:
        return ""
    minutes = max(ceil(view.headstart_left / 60), 1)
    return f"The detectives wait at HQ for {count(minutes, 'more minute')}."


def _flight(view: View, secrets: Secrets) -> str:
    board = view.board
    who = "You are" if view.me.role is Role.MR_X else "Mr. X is"
    return sentences(
        f"Turn {number(secrets.turn)} of {number(view.options.turns)}.",
        f"{who} at {stop(board, secrets.stop)}." if secrets.stop else "",
        f"Still to ride: {board.plan_name(secrets.modes_left)}."
        if view.next_move is Task.RIDE
        else "",
        next_move(view, in_full=True),
        plans(view),
        f"On hold: {waiting}." if (waiting := reports(secrets.held, view)) else "",
        f"{tickets(secrets.tickets_left)} left.",
        f"A ticket can take {_rides(view, black)}." if (black := view.directions.black) else "",
    )


def _hunt(view: View) -> str:
    if view.phase is Phase.ROBBERY:
        return "Wait for the robbery."
    if not view.sees_clues:
        desk = view.me.dispatcher
        return "" if view.me.out else f"The chase is on. {f'{desk} has the clues.' if desk else ''}"
    # What he did before he was last seen no longer says where he is.
    sightings = [at for at, each in enumerate(view.clues) if isinstance(each, Reveal | OffPlan)]
    latest = max(sightings, default=0)
    return sentences(
        *(
            f"{_clue(view, clue)}, {_ago(view, clue.at)}."
            for at, clue in enumerate(view.clues)
            if at >= latest or isinstance(clue, TicketUsed)
        )
    )


def _clue(view: View, clue: Clue) -> str:
    board = view.board
    turn = "the last turn" if clue.turn == view.options.turns else f"turn {number(clue.turn)}"
    match clue:
        case Reveal(modes_left=None):
            return f"Mr. X began {turn} at {stop(board, clue.stop)}"
        case Reveal(modes_left=left):
            rest = f", with {board.plan_name(left)} to ride" if left else ""
            return f"In {turn} Mr. X was at {stop(board, clue.stop)}{rest}"
        case OffPlan():
            return f"In {turn} Mr. X went off plan, to {stop(board, clue.stop)}"
        case Declaration():
            how = "changed his modes to" if clue.amended else "declared"
            return f"For {turn} he {how} {board.plan_name(clue.modes)}"
        case TicketUsed():
            return f"He used {tickets_used(view, clue.count)} in {turn}"


def _position(view: View, position: Position) -> str:
    who = "You were" if position.detective == view.me.name else f"{position.detective} was"
    return f"{who} at {stop(view.board, position.stop)}, {_ago(view, position.at)}."


def _ago(view: View, at: float) -> str:
    minutes = int(view.now - at) // 60
    return "just now" if minutes < 1 else f"{minutes} minute{'s' * (minutes > 1)} ago"


def _standoff(standoff: Standoff) -> str:
    name = standoff.detective
    if standoff.thrown:
        return f"Your throw is in, for {name} against Mr. X."
    if standoff.claim and not standoff.throwing:
        return f"{name} claims {CLAIMS[standoff.claim]}."
    return f"A shoot-out is open between {name} and Mr. X."


def _closures(view: View) -> str:
    closed = [closure(what, partial(stop, view.board)) for what in listed(view.board, view.closed)]
    return f"Closed: {'; '.join(closed)}." if closed else ""
