"""The state of play, as one seat may hear it."""

from collections.abc import Sequence
from functools import partial

from scotland_yard_sms.language.speech.readback import reports
from scotland_yard_sms.language.speech.words import aloud, facts, is_few, number, sentences, stop
from scotland_yard_sms.language.wording import answers, clues, directions, results, terms
from scotland_yard_sms.rules.chase.city import Leg
from scotland_yard_sms.rules.chase.transit import Ride
from scotland_yard_sms.rules.commands import Appeal, Black
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import Standoff, View
from scotland_yard_sms.rules.state import Phase

_NEXT_MOVES = {
    Task.ROB: "Travel to any stop to rob it, and report that stop.",
    Task.DIVERT: "A closure breaks your plan. Declare the rest again, unseen.",
    Task.RIDE_BLACK: "Next, report where the black ticket went.",
    Task.WALK_ON: "No move leaves this stop. Go to the next one, and say that you are stuck.",
    Task.SHOW_HIMSELF: "Next, say that you are stuck, and where. Then declare the turn afresh.",
    Task.AWAIT_RESULT: "That was the last move. Stay put for the result.",
    Task.STAND_DOWN: "Time is up. Wait for the result.",
}
_IN_A_SHOWDOWN = {
    Task.AWAIT_ANSWER: "Mr. X's answer will come by text.",
    Task.SHOOT_OUT: "Report who won it, or throw by phone.",
    Task.AWAIT_THROW: "The result will come by text.",
    Task.AWAIT_RULING: "The ruling will come by text. If none comes, you can both throw.",
}


def status(view: View) -> str:
    """The facts that STATUS gives by text, and then all that the caller can do next."""
    if view.phase in (Phase.LOBBY, Phase.OVER):
        return headline(view)
    black = view.directions.black
    return sentences(
        facts(answers.status(aloud(view), url="", most_closures=None)),
        _wait(view),
        next_in_showdown(view),
        next_move(view, in_full=True),
        plans(view),
        f"On hold: {held}." if view.secrets and (held := reports(view.his.held, view)) else "",
        f"A ticket can take {_rides(view, black)}." if black else "",
    )


def headline(view: View) -> str:
    """The news that cannot wait until the caller asks. Most of the time there is none."""
    if view.result:
        return f"Game over: {results.outcome(view, view.result)}"
    if view.phase is Phase.LOBBY:
        return "The game has not begun. You will get a text when it does."
    return sentences(
        "The game is paused." if view.paused else "",
        f"You are out until you report at HQ, {_hq(view)}." if view.me.out else "",
        *map(_standoff, view.standoffs),
    )


def next_in_showdown(view: View) -> str:
    """What the caller should do about an open claim or shoot-out, or how to get back from one."""
    if view.next_step is Task.RETURN_TO_HQ:
        return f"Report at HQ, {_hq(view)}."
    if view.next_step in (Task.THROW, Task.THROW_OR_YIELD):
        return "Throw, or ask for a ruling." if Appeal in view.actions else "Make your throw."
    return _IN_A_SHOWDOWN.get(view.next_step, "")


def next_move(view: View, *, in_full: bool = False) -> str:
    """Where Mr. X goes next, or a detective who has a destination.

    Unless it is `in_full`, three rides or more give only their stops' numbers, and a way only its
    next leg.
    """
    match view.next_move:
        case Task.DECLARE:
            last = ", the last" if view.his.turn == view.options.turns else ""
            declare = f"Next, declare turn {number(view.his.turn)}{last}."
            return sentences(directions.exemption(view), declare)
        case Task.RIDE if view.directions.rides:
            rides = _rides(
                view, view.directions.rides, by_name=in_full or not view.directions.rides[2:]
            )
            return sentences(directions.exemption(view), f"Next, {rides}.")
        case Task.RIDE:
            left = view.board.plan_name(view.his.modes_left)
            return sentences(f"No way from here rides {left}.", _ways_off(view))
        case Task.GO_OFF_PLAN:
            mode = view.board.mode_name(view.his.modes_left[0])
            return sentences(f"No {mode} goes from here.", _ways_off(view))
    return _NEXT_MOVES.get(view.next_move) or _way_on(view, in_full=in_full)


def _way_on(view: View, *, in_full: bool) -> str:
    said = steps(view, view.way_of(view.me.name))
    if said[1:] and not in_full:
        said[1:] = ["The status has the rest."]
    return sentences("Once released:" if said and not view.released else "", *said)


def steps(view: View, legs: Sequence[Leg]) -> list[str]:
    """A sentence for each leg of a detective's way."""
    return directions.steps(view, legs, partial(stop, view.board), ", about {} min")


def whereabouts(view: View) -> str:
    """The stops that fit the clues. Those that come first are named only if they are few."""
    found = view.deduction
    first = found and (found.ends or found.stops - found.by_ticket or found.by_ticket)
    return clues.whereabouts(aloud(view), None if is_few(first or ()) else str)


def plans(view: View) -> str:
    """The plans that Mr. X could declare now, if any."""
    if not view.directions.plans:
        return ""
    return f"You can ride {directions.plans(view, ' or ', ', then ', '. Or else: ')}."


def _rides(view: View, rides: Sequence[Ride], *, by_name: bool = True) -> str:
    def place(at: int) -> str:
        return stop(view.board, at) if by_name else f"stop {number(at)}"

    return directions.rides(view.board, rides, place, ", every {:.0f} minutes")


def _ways_off(view: View) -> str:
    return f"{'use the black ticket, or ' if Black in view.actions else ''}say that you are stuck."


def _wait(view: View) -> str:
    """What a hunter who has not been released is waiting for."""
    if view.next_move is Task.AWAIT_RELEASE:
        return f"The detectives wait at HQ for {terms.until_release(view)} more."
    return "Wait for the robbery." if view.next_move is Task.AWAIT_ROBBERY else ""


def _hq(view: View) -> str:
    return stop(view.board, view.options.hq)


def _standoff(standoff: Standoff) -> str:
    """A showdown as it stands. The words change whenever it does, which makes them news."""
    name = standoff.detective
    if standoff.thrown:
        return f"Your throw is in, for {name} against Mr. X."
    if standoff.unanswered:
        return answers.standing(standoff)
    return f"A shoot-out is open between {name} and Mr. X."
