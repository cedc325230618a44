"""From events to the words for one seat."""

import unicodedata
from collections.abc import Sequence

from scotland_yard_sms.language.reading.invisible import visible
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.answers import standing
from scotland_yard_sms.language.wording.directions import way_on
from scotland_yard_sms.language.wording.notices import notice
from scotland_yard_sms.language.wording.parts import TextOnly, Words
from scotland_yard_sms.language.wording.prompts import next_move, next_step
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Role

# These leave the reader with something to do, and do not say what.
MOVES = (
    (ev.Robbing, ev.Moved, ev.Declared, ev.WentOffPlan, ev.TookBack, ev.AlreadyHad),
    (ev.BoardingBlack, ev.KeptTicket, ev.Dropped, ev.Unplaced),
)
ENDS_OF_A_HOLD_UP = (ev.Shot, ev.Ruled, ev.Resumed)  # his directions have scrolled out of sight
ON_THE_WAY = (ev.Routed, ev.Sent, ev.Placed, ev.Shared, ev.ClosureChanged)
OTHER_BUSINESS = (ev.ForShowdown, ev.StillOpen, ev.Threw, ev.SeatsChanged, ev.OptionsChanged)
_CIRCLES = {
    ev.Circle.PARTNER: "",
    ev.Circle.TEAM: " to team",
    ev.Circle.ALL: " to all",
    ev.Circle.PLAYER: " to you (start an answer with ORGANIZER)",
    ev.Circle.ORGANIZER: " to you (start an answer with TELL {})",
}
_TYPOGRAPHY = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "..."}
)


def compose(view: View, events: Sequence[ev.Event], site: terms.Site, *, is_sender: bool) -> Words:
    """One message that tells a seat of these events, and ends with what to do next."""
    # Once is enough for a refusal, and for a seat, which is told as it stands at the end.
    told = (
        e
        for i, e in enumerate(events)
        if type(e) not in (ev.SeatsChanged, ev.Refused) or e not in events[:i]
    )
    # His dispatcher has no use for directions that he has just been given himself.
    is_onlooker = view.me.role is Role.X_DISPATCHER and not is_sender
    prompt = "" if is_onlooker and isinstance(events[-1], MOVES) else _prompt(view, events[-1])
    return *(notice(view, event, site) for event in told), prompt


def relay(said: ev.Said) -> str:
    """A player's words, on one line and under their name, so that they cannot pass for a clue."""
    words = " ".join(
        unicodedata.normalize("NFC", visible(said.text)).translate(_TYPOGRAPHY).split()
    )
    return f"{said.by} says{_CIRCLES[said.circle].format(said.by)}: {words}"


def _prompt(view: View, last: ev.Event) -> Words:
    if view.result:
        return ""
    if isinstance(last, (*MOVES, ev.Nudged)) or (
        view.secrets and isinstance(last, ev.ClosureChanged)
    ):
        return next_move(view, brief=True)
    if isinstance(last, ON_THE_WAY):
        return TextOnly(way_on(view))
    if isinstance(last, OTHER_BUSINESS) or last == ev.OnlyChat(urgent=False):
        return next_step(view, brief=True)
    if (view.secrets and isinstance(last, ENDS_OF_A_HOLD_UP)) or isinstance(last, ev.Overturned):
        return *map(standing, view.standoffs[:1]), next_step(view, brief=True)
    return ""
