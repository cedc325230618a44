"""From events to the finished text for one phone."""

from collections.abc import Sequence

from scotland_yard_sms.language import sms
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.notices import notice
from scotland_yard_sms.language.wording.prompts import next_move, next_step
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.views import View

# These leave the reader with something to do, and do not say what.
MOVES = (
    (ev.Robbing, ev.Moved, ev.Declared, ev.WentOffPlan, ev.TookBack, ev.AlreadyHad),
    (ev.BoardingBlack, ev.KeptTicket, ev.Dropped, ev.Stalled, ev.Unplaced),
)
OTHER_BUSINESS = (ev.ForShowdown, ev.StillOpen, ev.Threw, ev.SeatsChanged, ev.OptionsChanged)


def compose(view: View, events: Sequence[ev.Event], url: str) -> str:
    match events:
        case [ev.Said() as said]:
            return _relay(said)
    text = terms.join(*(notice(view, event, url) for event in events), _prompt(view, events[-1]))
    # Only the STATUS of a full game on a board of long names nears this. Twilio would refuse it.
    return sms.fold(text)[: sms.MAX_LENGTH]


def _prompt(view: View, last: ev.Event) -> str:
    if view.result:
        return ""
    if isinstance(last, MOVES):
        return next_move(view)
    if isinstance(last, OTHER_BUSINESS) or last == ev.OnlyChat(urgent=False):
        return next_step(view)
    return ""


def _relay(said: ev.Said) -> str:
    """Nothing of ours starts this way, so chat cannot pass for a clue."""
    to = f" to {said.heard_by}" if said.heard_by else ""
    return f"{sms.fold(said.by)} says{to}: {sms.one_line(said.text)}"
