"""How stops, modes, names, times and links are written, wherever they appear."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from math import ceil
from zoneinfo import ZoneInfo

import phonenumbers
from msgspec import Struct

from scotland_yard_sms.board.model import Board, Plan
from scotland_yard_sms.rules.chase.transit import Closable, Stretch, listed
from scotland_yard_sms.rules.limits import DAY
from scotland_yard_sms.rules.lobby.setup import ORGANIZER
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Options, Position, Role

BRIEF = 136  # characters, which routine messages keep within: Canadian carriers split longer texts
SEGMENT = 160


class Site(Struct, frozen=True):
    """Where a game is reached, for one reader."""

    url: str
    number: str  # empty if the server has none
    seat_path: str = ""  # opens the reader's seat in a browser
    invitation_path: str = ""
    in_browser: bool = False  # the reader has no phone in the game


# The key in each path is all that guards it.


def map_path(view: View) -> str:
    return f"/m/{view.game}/{view.link}"


def kit_path(view: View) -> str:
    return f"/k/{view.game}/{view.kit}/kit.pdf"


def replay_path(view: View) -> str | None:
    if last := view.last_round:
        return path_to_replay(last.game, last.replay_key)
    return path_to_replay(view.game, view.replay) if view.replay else None


def path_to_replay(game: str, key: str) -> str:
    return f"/r/{game}/{key}"


def phone_number(e164: str) -> str:
    style = phonenumbers.PhoneNumberFormat.INTERNATIONAL
    return phonenumbers.format_number(phonenumbers.parse(e164), style)


def place(view: View, stop: int) -> str:
    return str(view.board.stop(stop))


def reports(view: View, stops: Iterable[int], plan: Plan | None) -> str:
    modes = [view.board.plan_name(plan)] if plan else []
    return "; ".join([*(place(view, stop) for stop in stops), *modes])


def closure(what: Closable, place: Callable[[int], str]) -> str:
    match what:
        case Stretch(line, start, end):
            return f"line {line} from {place(start)} to {place(end)}"
        case str():
            return f"line {what}"
    return listing(map(place, what)) if what else "everything"


def closures(view: View) -> list[str]:
    return [closure(what, partial(place, view)) for what in listed(view.board, view.closed)]


def turn(view: View, number: int) -> str:
    return f"turn {number}{', the last,' if number == view.options.turns else ''}"


def reveals(options: Options) -> str:
    turns = list(map(str, options.reveals))
    if not turns:
        return "never revealed"
    return f"revealed at the start of turn{'s' * (len(turns) > 1)} {listing(turns)}"


def release(options: Options) -> str:
    if not options.headstart:
        return "The detectives are released once he has declared turn 1."
    return f"The detectives wait at HQ for {options.headstart} min after he declares turn 1."


def stepping_off(options: Options) -> str:
    if options.stay_aboard:
        return "He may stay aboard within a turn, but steps off at its end."
    return "He steps off after every move, and waits for another vehicle."


def rulings(options: Options) -> str:
    """All that an organizer or a board's fair rules may change."""
    robbery = "hidden" if options.robbery_hidden else "shown"
    rules = (
        count(options.turns, "turn"),
        tickets(options.black_tickets),
        reveal_rate(options.reveal_every),
        f"robbery {robbery}",
        headstart(options.headstart),
        aboard(options.stay_aboard),
    )
    return ", ".join(rules) + "."


def departures(options: Options) -> str:
    """The game's length, and whatever else differs from the original rules."""
    rules = (
        count(options.turns, "turn"),
        tickets(options.black_tickets) if options.black_tickets != 1 else "",
        reveal_rate(options.reveal_every) if options.reveal_every != 2 else "",
        "robbery hidden" if options.robbery_hidden else "",
        aboard(may_stay=True) if options.stay_aboard else "",
    )
    return ", ".join(filter(None, rules)) + "."


def tickets(number: int) -> str:
    return count(number, "black ticket") if number else "no black ticket"


def tickets_used(view: View, number: int) -> str:
    return "his black ticket" if view.options.black_tickets == 1 else tickets(number)


def reveal_rate(turns: int) -> str:
    return "a reveal every turn" if turns == 1 else f"a reveal every {turns} turns"


def headstart(minutes: int) -> str:
    return f"{minutes} min head start" if minutes else "no head start"


def aboard(may_stay: bool) -> str:
    return "Mr. X may stay aboard within a turn" if may_stay else "Mr. X steps off after every move"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def meeting(view: View) -> str:
    meet = view.options.meet
    return join(f"Meet: {meet}." if meet else "", f"HQ: {hq(view)}.")


def clock(at: float, board: Board) -> str:
    return f"{datetime.fromtimestamp(at, ZoneInfo(board.timezone)):%H:%M}"


def hq(view: View) -> str:
    return place(view, view.options.hq)


def listing(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def mr_x(view: View) -> str:
    return "Mr. X" + "".join(f" ({seat.name})" for seat in view.cast(Role.MR_X))


def organizer(view: View) -> str:
    return called(view.organizer)


def called(name: str) -> str:
    return "the organizer" if name == ORGANIZER else name


def minutes(seconds: float) -> str:
    return f"{seconds // 60:.0f} min"


def days(seconds: int) -> str:
    return count(seconds // DAY, "day")


def until_release(view: View) -> str:
    return f"{max(ceil((view.headstart_left or 0) / 60), 1)} min"


def roughly(seconds: float) -> str:
    return f"{max(5 * round(seconds / 300), 5)} min"


def sighting(view: View, position: Position) -> str:
    seconds = view.now - position.at
    age = f"{minutes(seconds)} ago" if seconds >= 60 else "just now"
    return f"{position.detective} at {place(view, position.stop)} ({age})"


def join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
