"""Reads the organizer's exact forms, which name a player, a setting or a closure."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from scotland_yard_sms.language.reading.exact.keywords import BARE_FORMS
from scotland_yard_sms.language.reading.stops.choosing import (
    choose_stops,
    places_in,
    which_stop,
    without_positions,
)
from scotland_yard_sms.language.reading.stops.gazetteer import Likeness, gazetteer
from scotland_yard_sms.language.reading.terms.people import among, called, nearly_called
from scotland_yard_sms.language.reading.words import Words, bare, words_of
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.transit import EVERYTHING, Closable, Stretch
from scotland_yard_sms.rules.commands import Command, Doubt, Guess, Order, Unclear
from scotland_yard_sms.rules.legal import refusal_of
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.seen.views import View

_SECONDS, _MINUTES = "s|secs?|seconds", "mins?|minutes"
_NUMBER = r"(?P<number>\d+)"
# What may follow SET, for each of its fields that is a number.
_NUMERIC_SETTINGS = {
    "turns": re.compile(rf"turns {_NUMBER}"),
    "black_tickets": re.compile(rf"black (tickets? )?{_NUMBER}"),
    "reveal_every": re.compile(rf"reveal (every )?{_NUMBER}( turns?)?"),
    "grace": re.compile(rf"grace {_NUMBER}( ({_SECONDS}|(?P<in_minutes>{_MINUTES})))?"),
    "headstart": re.compile(rf"head ?start {_NUMBER}( ({_MINUTES}))?"),
}
_AS_DIGITS = {"turns one": "turns 1", "headstart off": "headstart 0"}
_PAIRING_FILLER = frozenset({"and", "&", "with"})
_LINE_WORDS = frozenset({"line", "route", "bus", "streetcar", "subway", "tram"})
_STRETCH = re.compile(r"(.+?) (?:from|between) (.+?) (?:to|and(?!.* (?:to|and) )) (.+)")
_BRIEF_STRETCH = re.compile(r"(line \d+) (.+?) to (.+)")
_EVERYTHING = re.compile(r"(it |them )?all( (the )?(stops|lines|closures))?|everything")
_DIGITS = re.compile(r"\d{4}")
_LONGEST_SETTING = 9  # digits
_TRIED_TO_SET = re.compile(r"((please|pl[sz])\W+)?set\b", re.IGNORECASE)
_TRIED_TO_CLOSE = re.compile(
    r"((please|pl[sz])\W+)?(close|(re)?open) (\d+(?! ?(m|min)\b)|lines?|routes?|stops?|all)\b",
    re.IGNORECASE,
)


def failed_order(text: str, view: View) -> Unclear | None:
    """Help for an organizer's text that starts like a SET, CLOSE or OPEN, but cannot be read."""
    if not view.organizing:
        return None
    if _TRIED_TO_SET.match(text) and (not view.listeners or text.startswith("SET")):
        return Unclear(Doubt.HOW_TO_SET)
    return Unclear(Doubt.WHICH_CLOSURE) if _TRIED_TO_CLOSE.match(text) else None


def player_named(command: Callable[[str], Command], words: Words, view: View) -> Command:
    """The command for the player whom `words` name. A near miss is offered or asked about."""
    words = bare(words)
    seats = [view.me] if words == ("me",) and not called(words, view) else called(words, view)
    if len(seats) == 1:
        return command(seats[0].name)
    seats = seats or nearly_called(words, view)
    if len(seats) == 1 and isinstance(order := command(seats[0].name), Order):
        return Guess((order,))
    return Unclear(Doubt.WHICH_PLAYER, tuple(seat.name for seat in seats))


def _answer(command: type[cmd.Approve | cmd.Decline], words: Words, view: View) -> Command:
    """Reads what follows APPROVE or DECLINE. A latecomer has no seat, and names have digits."""
    words = bare(words)
    names = tuple(dict.fromkeys((*view.waiting, *(seat.name for seat in view.seats))))
    if len(found := among(words, names)) == 1:
        return command(found[0])
    if words and _DIGITS.fullmatch(words[-1]) and len(found := among(words[:-1], names)) == 1:
        return command(found[0], words[-1])
    candidates = tuple(found) or view.waiting
    return Unclear(Doubt.WHICH_PLAYER, candidates) if candidates else Unclear(Doubt.WHO_IS_WAITING)


def _pair(words: Words, view: View) -> Command:
    names = tuple(word for word in bare(words) if word not in _PAIRING_FILLER)
    pairs = [
        cmd.Pair(agent.name, dispatcher.name)
        for cut in range(len(names))
        for agent in called(names[:cut], view)
        for dispatcher in called(names[cut:], view)
    ]
    return pairs[0] if len(pairs) == 1 else Unclear(Doubt.HOW_TO_PAIR)


def _set(words: Words, view: View) -> Command:
    """Reads what follows SET. The rules judge whether a number is in range."""
    if bare(words)[:1] == ("hq",):
        place = words[words.index("hq") + 1 :]
        place = place[1:] if place[:1] in (("to",), ("at",)) else place
        return _stops(_headquarters, place, view)
    setting = " ".join(word for word in bare(words) if word != "to")
    for field, pattern in _NUMERIC_SETTINGS.items():
        if "-" not in words and (found := pattern.fullmatch(_AS_DIGITS.get(setting, setting))):
            scale = MINUTE if found.groupdict().get("in_minutes") else 1
            return replace(cmd.Set(), **{field: scale * int(found["number"][:_LONGEST_SETTING])})
    return BARE_FORMS.get(("set", *setting.split())) or Unclear(Doubt.HOW_TO_SET)


def _ruling(words: Words, view: View) -> Command:
    verdict, name = bare(words)[:1], bare(words)[1:]
    if not verdict and not view.organizing:
        return cmd.Appeal()
    ruling = BARE_FORMS.get(("ruling", *verdict))
    if isinstance(ruling, cmd.Adjudicate) and name:
        return player_named(partial(cmd.Adjudicate, ruling.upheld), name, view)
    return ruling if ruling and not name else Unclear(Doubt.HOW_TO_RULE)


def _closure(command: Callable[[Closable], Order], words: Words, view: View) -> Command:
    """Reads what follows CLOSE or OPEN: `7` is the stop, and `LINE 7` the route.

    A bare name is a stop first. A bare number that a line has too is asked about.
    """
    phrase = " ".join(words)
    if command is cmd.Open and _EVERYTHING.fullmatch(" ".join(bare(words))):
        return cmd.Open(EVERYTHING)
    if stretch := _STRETCH.fullmatch(phrase) or _BRIEF_STRETCH.fullmatch(phrase):
        return _stretch(command, *(tuple(part.split(" ")) for part in stretch.groups()), view=view)
    whole, partly = _lines_called(words, view)
    # A line's whole name comes first all the same: "29 Dufferin" is not stop 29.
    if whole:
        return command(whole)
    stops = _stops(command, words[1:] if words[:1] in (("stop",), ("stops",)) else words, view)
    if isinstance(stops, Order):
        if not {*bare(words)} <= {line.number for line in view.board.lines}:
            return stops
        return _either(stops, command(partly[0]), view) if len(partly) == 1 else Guess((stops,))
    if len(partly) == 1 and "stop" not in words:
        return command(partly[0])
    if partly[1:] or stops == Unclear(Doubt.NO_SUCH_STOP):
        return Unclear(Doubt.WHICH_CLOSURE, tuple(partly) if partly[1:] else ())
    return stops


def _either(stop: Order, line: Order, view: View) -> Command:
    """Offers both the stop and the line, unless it is an OPEN and only one of them is closed."""
    able = [order for order in (stop, line) if not refusal_of(view, order)]
    return able[0] if len(able) == 1 and isinstance(stop, cmd.Open) else Guess((stop,), line)


def _lines_called(words: Words, view: View) -> tuple[str | None, list[str]]:
    """The line with just that name, and those with that number or that name after the number."""
    what = tuple(word for word in bare(words) if word not in _LINE_WORDS | {"the", "stop"})
    lines = {line.name: bare(words_of(line.name)) for line in view.board.lines}
    whole = [line for line, name in lines.items() if ("line", *name) == bare(words)]
    whole += [line for line, name in lines.items() if name[1:] and name in (bare(words), what)]
    partly = [line for line, name in lines.items() if what and what in (name[:1], name[1:])]
    partly += {e.name for e in view.board.lines if e.vehicle and words_of(e.number) == what}
    return next(iter(whole), None), partly


def _stretch(
    command: Callable[[Closable], Order], line: Words, *ends: Words, view: View
) -> Command:
    """Reads part of a line, as in `CLOSE LINE 1 FROM 14 TO 71`."""
    whole, partly = _lines_called(line, view)
    if not whole and len(partly) != 1:
        return Unclear(Doubt.WHICH_CLOSURE, tuple(partly))
    name, stops, sure = whole or partly[0], [], True
    served = {stop for each in view.board.lines if each.name == name for stop in each.stops}
    for end in ends:
        places = places_in(end, view.board)
        if len(places) != 1:
            return Unclear(Doubt.NO_SUCH_STOP)
        # Along the 504, "Spadina" is King & Spadina.
        on_it = served.intersection(places[0].stops) or served.intersection(
            gazetteer(view.board).along(places[0].words)
        )
        if len(meant := sorted(on_it or places[0].stops)) != 1:
            return which_stop(meant, view.board)
        stops += meant
        sure &= places[0].likeness is Likeness.EXACT
    order = command(Stretch(name, *stops))
    return order if sure else Guess((order,))


def _stops(command: Callable[[tuple[int, ...]], Command], words: Words, view: View) -> Command:
    """The command for these stops. Several by name need commas, or they are only offered.

    They are settled as a stranger to Mr. X would settle them, even if he is the organizer.
    """
    places = places_in(words, view.board) or places_in(
        tuple(word for word in words if word != "and"), view.board
    )
    stops = choose_stops(places, without_positions(view))
    if isinstance(stops, Unclear):
        return stops
    if not stops.numbers:
        return Unclear(Doubt.NO_SUCH_STOP)
    order = command(tuple(dict.fromkeys(stops.numbers)))
    # Two names may be a corner that is off the board.
    plain = len(places) == 1 or "," in words or all(place.is_number for place in places)
    sure = plain and all(place.likeness is Likeness.EXACT for place in places)
    return Guess((order,)) if isinstance(order, Order) and not sure else order


def _headquarters(stops: tuple[int, ...]) -> Command:
    return Unclear(Doubt.NO_SUCH_STOP) if stops[1:] else cmd.Set(hq=stops[0])


ORGANIZERS_FORMS: dict[str, Callable[[Words, View], Command]] = {
    "mrx": partial(player_named, cmd.CastMrX),
    "remove": partial(player_named, cmd.Remove),
    "host": partial(player_named, cmd.Host),
    "approve": partial(_answer, cmd.Approve),
    "decline": partial(_answer, cmd.Decline),
    "pair": _pair,
    "set": _set,
    "ruling": _ruling,
    "close": partial(_closure, cmd.Close),
    "open": partial(_closure, cmd.Open),
    "reopen": partial(_closure, cmd.Open),
}
