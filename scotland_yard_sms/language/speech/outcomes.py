"""Tells a caller what came of an order, in place of the reply that a text would get."""

from collections.abc import Sequence

from scotland_yard_sms.language.speech.readback import missing, reports
from scotland_yard_sms.language.speech.status import headline, next_in_showdown, next_move, steps
from scotland_yard_sms.language.speech.words import aloud, facts, sentences, stop
from scotland_yard_sms.language.wording.directions import way_back
from scotland_yard_sms.language.wording.notices import news
from scotland_yard_sms.language.wording.refusals import reason
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.views import View

_MOVES = ev.Robbing | ev.Moved | ev.Declared | ev.WentOffPlan | ev.TookBack | ev.AlreadyHad
# The caller is texted these too, but they are what the order did.
_ALSO_SPOKEN = (ev.Shot, ev.Reopened, ev.Returned, ev.Paused, ev.Resumed, ev.Exposed)
# The refusals whose reason by text would not suit a call.
_REFUSALS = {
    Why.NO_PARTNER: "You have no partner to call.",
    Why.PIN_LOCKED: "Too many wrong PINs. Text the word unlock to this number, then call again.",
}


def outcome(events: Sequence[ev.Event], before: View, view: View) -> str:
    """The news of an order, and then what to do next."""
    said = sentences(*(_event(event, before, view) for event in events))
    if view.result:
        return said
    moved = any(isinstance(event, _MOVES | ev.Placed | ev.Routed) for event in events)
    return sentences(said, next_move(view) if moved else next_in_showdown(view))


def refusal(refused: Refused, view: View) -> str:
    """Why an order was refused, and the way to HQ for a detective who is out."""
    why = _REFUSALS.get(refused.why) or reason(refused, view, lambda at: f"{stop(view.board, at)},")
    return sentences(why, *steps(view, way_back(view, refused)))


def _event(event: ev.Event, before: View, view: View) -> str:
    """An event in the words of its text, unless a caller must listen for other words."""
    match event:
        case Refused():
            return refusal(event, view)
        case ev.Robbing() | ev.Moved() | ev.WentOffPlan():
            return f"Recorded: {stop(view.board, event.stop)}."
        case ev.Placed(position=position):
            lead = "Already have" if position in before.positions else "Recorded:"
            whose = "" if position.detective == view.me.name else f"{position.detective} at "
            arrived = " That is the destination." if event.arrived else ""
            return f"{lead} {whose}{stop(view.board, position.stop)}.{arrived}"
        case ev.Holding():
            return f"On hold for now: {reports(event.held, view)}. {missing(view)}"
        case ev.Alarmed():
            return "SOS sent. If anyone is in danger, hang up and call emergency services."
        case ev.Ended(hands=hands):
            return sentences(f"{hands[0]} beats {hands[1]}." if hands else "", headline(view))
        case ev.Cautioned() | ev.Offered() | ev.Answered():
            return ""  # the call has steps of its own for these
    is_spoken = isinstance(event, (*ev.CONVERSATION, *_ALSO_SPOKEN))
    return facts(news(aloud(view), event)) if is_spoken else ""
