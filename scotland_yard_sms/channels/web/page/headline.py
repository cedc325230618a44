"""The one thing to do now, which heads a seat's page."""

from functools import partial

from msgspec import Struct

from scotland_yard_sms.channels.web.page.scene import last_sighting
from scotland_yard_sms.channels.web.words import span, subject, verdict
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.directions import minutes_of, rides, vehicle
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import Leg
from scotland_yard_sms.rules.chase.clues import Declaration
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import WINNERS, Claim, Ending, Phase, Role

_WHO_WON = {
    Ending.TAGGED: "The detectives win!",
    Ending.OUTDRAWN: "The detectives win!",
    Ending.ESCAPED: "He wins!",
}


class Headline(Struct, frozen=True):
    words: str
    detail: str = ""
    plan: Modes = ()  # the modes of the turn
    moves_made: int = 0  # of those, as far as this seat knows
    is_urgent: bool = False


def headline_of(view: View) -> Headline:
    if view.result:
        return _after_the_game(view)
    if view.phase is Phase.LOBBY:
        return _in_the_lobby(view)
    if view.alarm_from:
        detail = "The game is paused. If anyone is in danger, call emergency services."
        if view.alarm_from == view.me.name:
            detail += " In Chat, you can tell everyone where you are and what is wrong."
        return Headline(f"SOS from {view.alarm_from}!", detail, is_urgent=True)
    if view.paused:
        return Headline(
            "The game is paused", _rides(view, "Afterwards") or "Resume when all can play on."
        )
    if view.next_step is Task.RULE:
        words = f"Rule on {terms.listing(view.appeals)}'s claim"
        return Headline(words, "They have asked you to. Hear both sides first.", is_urgent=True)
    if view.standoffs:
        return _in_a_showdown(view)
    return _in_flight(view) if view.secrets else _in_the_hunt(view)


def _in_the_lobby(view: View) -> Headline:
    joined = f"{view.joined} joined."
    if not view.organizing:
        meet = f"Meet: {view.options.meet}." if view.options.meet else ""
        wait = f"You get your role when {terms.organizer(view)} begins."
        return Headline(f"You are in, {view.me.name}", terms.join(joined, meet or wait))
    if view.joined >= view.quorum:
        return Headline("Check the seats, then begin", f"{joined} Begin once all are at HQ.")
    enough = "You can begin with these, but " if cmd.Begin in view.actions else ""
    best = f"{'it' if enough else 'It'} is best with {view.quorum} or more."
    return Headline("Invite your friends", f"{joined} {enough}{best}")


def _after_the_game(view: View) -> Headline:
    assert view.result
    ending = view.result.ending
    has_won = view.me.role in WINNERS.get(ending, ())
    winners = "You win!" if has_won else _WHO_WON.get(ending, "Nobody wins.")
    return Headline(verdict(view.result), winners)


def _in_a_showdown(view: View) -> Headline:
    standoff = view.standoffs[0]
    name, task = standoff.detective, view.next_step
    rival = name if view.me.on_x_side else "Mr. X"
    claim = "a tag" if standoff.claim is Claim.TAG else "to have won a shoot-out"
    stakes = "To lose is to be caught." if view.me.on_x_side else "To win is to catch him."
    words, detail = {
        Task.ANSWER_CLAIM: (f"{name} claims {claim}", "Agree only if it is true."),
        Task.AWAIT_ANSWER: ("Wait for Mr. X to answer", f"{name} claims {claim}."),
        Task.SHOOT_OUT: (f"Shoot-out with {rival}", "Throw here, or say who won face to face."),
        Task.THROW_OR_YIELD: ("The claim is disputed", f"Throw against {rival}. {stakes}"),
        Task.THROW: (f"Throw against {rival}", "Your first throw counts."),
        Task.AWAIT_THROW: (f"Wait for {rival} to throw", "Your throw is sealed."),
        Task.AWAIT_RULING: ("Wait for the ruling", "If none comes, you can both throw."),
    }[task]
    return Headline(words, terms.join(detail, _rides(view, "Afterwards")), is_urgent=True)


def _in_flight(view: View) -> Headline:
    """The headline for Mr. X's side. While he chooses a plan or a ride, flight.js replaces it."""
    his, board = view.his, view.board
    mode = board.mode_name(his.modes_left[0]) if his.modes_left else ""
    here = f"At {terms.place(view, his.stop)}." if his.stop else ""
    say_so = "Tap the stop that you get to, and say that you are off plan."
    match view.next_move:
        case Task.ROB if view.me.role is Role.MR_X:
            words, detail = (
                "Travel to any stop, and rob it",
                "Tap it on the map once you are there.",
            )
        case Task.ROB:
            words = f"Help {subject(view)} choose a stop to rob"
            detail = "Either of you taps it on the map once he is there."
        case Task.DECLARE:
            words, detail = f"Plan turn {his.turn}", f"{here} Declare three rides."
        case Task.DIVERT:
            words, detail = "Plan the rest of this turn", "A closure breaks the plan, at no cost."
        case Task.RIDE if view.directions.rides:
            words, detail = f"Take the {mode}", _rides(view)
        case Task.RIDE_BLACK:
            words, detail = "Take any ride on the black ticket", _rides(view)
        case Task.RIDE | Task.GO_OFF_PLAN:
            ticket = "Use a black ticket, or tap" if cmd.Black in view.actions else "Tap"
            words = "This turn cannot be finished from here"
            detail = f"{ticket} a stop and say that you are off plan."
        case Task.WALK_ON:
            words, detail = "Go on to the next stop", f"No move leaves this one. {say_so}"
        case Task.SHOW_HIMSELF:
            words, detail = "Say where you are", say_so
        case _:
            words, detail = "Stay in view for the result", _last_word(view)
    return Headline(words, detail, his.plan or (), his.moves_made)


def _last_word(view: View) -> str:
    grace = view.options.grace
    return "That was the last move." + f" They have {span(grace)} to claim a tag." * bool(grace)


def _rides(view: View, lead: str = "Next") -> str:
    """Mr. X's directions in a sentence."""
    is_black = view.secrets and view.his.boarding_black
    among = view.directions.black if is_black else view.directions.rides
    return f"{lead}: {rides(view.board, among, partial(terms.place, view))}." if among else ""


def _in_the_hunt(view: View) -> Headline:
    hq, me = terms.hq(view), view.me
    is_detective = me.role is Role.DETECTIVE
    match view.next_move:
        case Task.WATCH if view.claimants:
            whose = terms.listing(view.claimants)
            return Headline(f"A claim by {whose} is open", "Leave it to them, or rule on it.")
        case Task.WATCH:
            return _with_clues(view, "Follow the chase", f"{terms.mr_x(view)} has yet to strike.")
        case Task.AWAIT_ROBBERY if is_detective:
            return Headline(f"Wait at HQ, {hq}", f"{terms.mr_x(view)} is on his way to a robbery.")
        case Task.AWAIT_ROBBERY:
            whom = terms.listing(view.agents or ("the detectives",))
            return Headline("Wait for the robbery", f"Then you get the clues, and direct {whom}.")
        case Task.AWAIT_RELEASE if is_detective:
            goal = view.destinations.get(me.name)
            then = f"Then go to {terms.place(view, goal)}." if goal else "He has a head start."
            return _with_clues(view, f"Wait at HQ, {hq}", then)
        case Task.STAND_DOWN:
            return Headline("Time is up", "The result waits on a showdown. Stay where you are.")
        case Task.RETURN_TO_HQ:
            detail = "You get no clues or chat until you are back."
            return Headline(f"You are out. Go back to {hq}", detail)
    return _on_the_street(view) if is_detective else _at_a_desk(view)


def _on_the_street(view: View) -> Headline:
    if way := view.way_of(view.me.name):
        goal, minutes = way[-1].stops[-1], minutes_of(way)
        detail = f"About {minutes} min to {terms.place(view, goal)}."
        if way[1:]:  # the next leg too, since the change may be where there is no signal
            how = vehicle(view.board, way[1]) if way[1].line else "walk"
            more = ", and on from there" if way[2:] else ""
            detail = f"Then {how} to {terms.place(view, way[1].stops[-1])}{more}."
        return Headline(_leg(view, way[0]), detail)
    if view.sees_clues:
        return _with_clues(view, "Tap a stop to go after Mr. X", "")
    desk = view.me.dispatcher
    if all(each.detective != view.me.name for each in view.positions):
        return Headline(f"Go! {desk} will tell you where", "Mr. X wears yellow. A touch wins.")
    here = view.board.stop(view.stop_of(view.me.name)).name
    return Headline(f"Watch for Mr. X at {here}", f"{desk} has the clues, and will send you on.")


def _leg(view: View, leg: Leg) -> str:
    end = view.board.stop(leg.stops[-1]).name
    return (
        f"Ride {vehicle(view.board, leg)}. Get off at {end}."
        if leg.line
        else f"Walk {leg.heading} to {end}."
    )


def _at_a_desk(view: View) -> Headline:
    in_play = [name for name in view.agents if not view.seat(name).out]
    if idle := [name for name in in_play if name not in view.destinations]:
        words = f"Tap a stop to send {terms.listing(idle)}"
    elif in_play and not view.released:
        words = f"{terms.listing(in_play)} will set out after the head start"
    elif len(in_play) == 1:
        words = f"{in_play[0]} is heading to {view.board.stop(view.destinations[in_play[0]]).name}"
    elif in_play:
        words = f"{terms.listing(in_play)} are on their way"
    else:
        words = (
            f"Get {terms.listing(view.agents)} back to HQ" if view.agents else "Follow the chase"
        )
    return _with_clues(view, words, "")


def _with_clues(view: View, words: str, otherwise: str) -> Headline:
    """A headline whose detail is his last sighting, or `otherwise` if there is no clue yet."""
    if not view.clues:
        return Headline(words, otherwise)
    seen, latest = last_sighting(view.clues), view.clues[-1]
    plan = latest.modes if isinstance(latest, Declaration) else ()
    if not seen:
        return Headline(words, "He has not been seen yet.", plan)
    return Headline(words, f"Seen at {terms.place(view, seen.stop)} in turn {seen.turn}.", plan)
