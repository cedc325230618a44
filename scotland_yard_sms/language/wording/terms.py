"""How stops, modes, names, times and links are written, wherever they appear."""

from collections.abc import Iterable

import phonenumbers
from msgspec import Struct

from scotland_yard_sms.board.model import Plan
from scotland_yard_sms.rules.lobby import ORGANIZER
from scotland_yard_sms.rules.state import Position, Role
from scotland_yard_sms.rules.views import View

SENDER = "Scotland Yard:"
OPT_OUT = "Reply STOP to opt out."
BRIEF = 136  # characters, which routine messages keep within: Canadian carriers split longer texts


class Site(Struct, frozen=True):
    """Where a game is reached."""

    url: str
    number: str


# The key in each path is all that guards it.


def map_path(view: View) -> str:
    return f"/m/{view.game}/{view.link}"


def kit_path(view: View) -> str:
    return f"/k/{view.game}/{view.kit}/kit.pdf"


def replay_path(view: View) -> str | None:
    return f"/r/{view.game}/{view.replay}" if view.replay else None


def phone_number(e164: str) -> str:
    style = phonenumbers.PhoneNumberFormat.INTERNATIONAL
    return phonenumbers.format_number(phonenumbers.parse(e164), style)


def place(view: View, stop: int) -> str:
    return str(view.board.stop(stop))


def reports(view: View, stops: Iterable[int], plan: Plan | None) -> str:
    modes = [view.board.plan_name(plan)] if plan else []
    return "; ".join([*(place(view, stop) for stop in stops), *modes])


def stop_or_line(view: View, what: int | str) -> str:
    return place(view, what) if isinstance(what, int) else f"line {what}"


def hq(view: View) -> str:
    return place(view, view.options.hq)


def listing(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def mr_x(view: View) -> str:
    return "Mr. X" + "".join(f" ({seat.name})" for seat in view.cast(Role.MR_X))


def organizer(view: View) -> str:
    return "the organizer" if view.organizer == ORGANIZER else view.organizer


def minutes(seconds: float) -> str:
    return f"{seconds // 60:.0f} min"


def sighting(view: View, position: Position) -> str:
    seconds = view.now - position.at
    age = f"{minutes(seconds)} ago" if seconds >= 60 else "just now"
    return f"{position.detective} at {place(view, position.stop)} ({age})"


def join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
