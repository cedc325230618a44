"""What came of an order. A caller hears this in place of the texts that it would have earned."""

from collections.abc import Sequence

from scotland_yard_sms.language.speech.readback import missing, reports
from scotland_yard_sms.language.speech.status import headline, next_move, result, steps
from scotland_yard_sms.language.speech.words import number, sentences, stop
from scotland_yard_sms.language.wording.answers import CLAIMS
from scotland_yard_sms.language.wording.directions import minutes_of, way_back
from scotland_yard_sms.language.wording.notices import news
from scotland_yard_sms.language.wording.parts import parts_of
from scotland_yard_sms.language.wording.refusals import reason
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.commands import Hand
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.views import View

_MOVES = ev.Robbing | ev.Moved | ev.Declared | ev.WentOffPlan | ev.TookBack | ev.AlreadyHad

# Each is filled in with the fields of its event.
_NEWS: dict[type, str] = {
    ev.BoardingBlack: "Boarding on the black ticket. Report the stop when you get there.",
    ev.Withdrew: "The claim is withdrawn. The chase goes on.",
    ev.Disputed: "The claim by {0.detective} is disputed. Throw, or ask for a ruling.",
    ev.Appealed: "The organizer is asked to rule. The ruling will come by text.",
    ev.Drew: "Shoot-out with {0.detective}. Report who won it, or throw by phone.",
    ev.Threw: "Your throw is sealed. The result will come by text.",
    ev.Tied: "Both threw {0.hand}. Throw again.",
    ev.ResultHeld: "The result waits until the showdown with {0.detective} is settled.",
    ev.Reopened: "{0.detective} is back in play. Throw, or ask for a ruling.",
    ev.Returned: "{0.detective} is at HQ, and back in play.",
    ev.Paused: "The game is paused.",
    ev.Resumed: "The game is on again.",
    ev.Exposed: "For safety, the organizer is told his last stop.",
    ev.Alarmed: "SOS sent. If anyone is in danger, hang up and call emergency services.",
}
# Where a text's reason would not suit a call.
_REFUSALS = {
    Why.NO_PARTNER: "You have no partner to call.",
    Why.PIN_LOCKED: "Too many wrong PINs. Text the word unlock to this number, then call again.",
}


def outcome(events: Sequence[ev.Event], before: View, view: View) -> str:
    moved = any(isinstance(event, _MOVES | ev.Placed | ev.Routed) for event in events)
    return sentences(
        *(_event(event, before, view) for event in events),
        next_move(view) if moved and not view.result else "",
    )


def refusal(refused: Refused, view: View) -> str:
    why = _REFUSALS.get(refused.why) or reason(refused, view, lambda at: f"{stop(view.board, at)},")
    return sentences(why, *steps(view, way_back(view, refused)))


def _event(event: ev.Event, before: View, view: View) -> str:
    match event:
        case Refused():
            return refusal(event, view)
        case ev.Placed(position=position):
            lead = "I already had" if position in before.positions else "Recorded:"
            whose = "" if position.detective == view.me.name else f"{position.detective} at "
            arrived = " That is the destination." if event.arrived else ""
            return f"{lead} {whose}{stop(view.board, position.stop)}.{arrived}"
        case ev.Routed(name):
            if not (legs := view.way_of(name)):
                return "That is the last stop reported, so there is no way to give."
            sent = "" if name == view.me.name else f"{name} is texted the way. "
            return f"{sent}It is about {minutes_of(legs)} minutes."
        case ev.Claimed():
            return f"You have claimed {CLAIMS[event.claim]}. Mr. X's answer will come by text."
        case ev.StillOpen():
            return f"I already had that. {headline(view)}"
        case ev.Shot():
            out = headline(view) if view.me.out else f"{event.detective} is out until back at HQ."
            return _hands(event.hands) + out
        case ev.Ended():
            return _hands(event.hands) + result(event.result)
        case _:
            return _NEWS.get(type(event), "").format(event) or _report(event, view)


def _report(event: ev.Event, view: View) -> str:
    board = view.board
    match event:
        case ev.Robbing() | ev.Moved() | ev.WentOffPlan():
            return f"Recorded: {stop(board, event.stop)}."
        case ev.Declared():
            return f"Declared for turn {number(event.turn)}: {board.plan_name(event.modes)}."
        case ev.AlreadyHad():
            what = stop(board, event.stop) if event.stop else board.plan_name(event.modes)
            return f"I already had {what}. Nothing has changed."
        case ev.Holding():
            return f"On hold for now: {reports(event.held, view)}. {missing(view)}"
        case ev.KeptTicket():
            return "The black ticket is still unused."
        case ev.TookBack():
            what = stop(board, event.stop) if event.stop else board.plan_name(event.modes)
            return (
                f"Undone: {what}.{' The detectives get a correction.' if event.published else ''}"
            )
        case ev.Unplaced():
            return f"Undone: {stop(board, event.position.stop)}."
        case ev.Dropped():
            return f"No longer on hold: {reports(event.held, view)}."
        case (
            ev.Cautioned() | ev.Offered() | ev.Answered()
        ):  # the call has steps of its own for these
            return ""
    # A caller gets no text for the conversation, so what has no speech of its own is read out.
    parts = parts_of(news(view, event)) if isinstance(event, ev.CONVERSATION) else []
    return sentences(*(part for part in parts if isinstance(part, str)))


def _hands(hands: tuple[Hand, Hand] | None) -> str:
    return f"{hands[0]} beats {hands[1]}. " if hands else ""
