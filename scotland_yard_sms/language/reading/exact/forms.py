"""Reads one exact form. It acts at once, in any case and from any seat, and may end in ANYWAY."""

import re
from collections.abc import Callable
from functools import partial
from itertools import dropwhile

from msgspec.structs import replace

from scotland_yard_sms.language.reading.exact.keywords import BARE_FORMS
from scotland_yard_sms.language.reading.exact.organizer import ORGANIZERS_FORMS, player_named
from scotland_yard_sms.language.reading.grammar import KNOWN, SYMBOLS
from scotland_yard_sms.language.reading.stops.choosing import (
    choose_stops,
    off_the_map,
    places_in,
    which_stop,
    without_positions,
)
from scotland_yard_sms.language.reading.stops.gazetteer import Likeness
from scotland_yard_sms.language.reading.terms.analysis import LONGEST_COMMAND, analyse
from scotland_yard_sms.language.reading.terms.people import called, splits
from scotland_yard_sms.language.reading.words import Words, bare, is_emoji, words_of
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands import Command, Doubt, Unclear
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import AGENTS, HUNTERS, IN_PLAY, Role

# A detective's name may stand before these or after them.
_SHOWDOWNS = {
    keyword: command
    for keyword, command in BARE_FORMS.items()
    if isinstance(command, cmd.AboutDetective)
}
KEYWORD_IN_CAPITALS = re.compile(r"^(\S+ ){1,2}(AT|GO|TAG|HQ|SHOOTOUT|ROCK|PAPER|SCISSORS)\b")
_LONGEST_STOP = 12  # words


def read_form(text: str, view: View) -> Command | None:
    """The command that a text gives as one form, if any."""
    words = words_of(text)
    if len(words) > LONGEST_COMMAND or "?" in words:
        return None
    pictured = any(is_emoji(word) and (word,) in SYMBOLS for word in words)
    if pictured and bare(words) not in _SHOWDOWNS:
        return None  # a picture that stands for a word is no mere decoration
    words = _with_keywords_joined(words, view)
    anyway = bare(words)[-1:] == ("anyway",)
    if anyway:
        words = words[: words.index("anyway")] if words.count("anyway") == 1 else ()
    if not bare(words) or (bare(words) == ("where",) and view.listeners and "WHERE" not in text):
        return None  # "where" may be a question for the partner
    command = BARE_FORMS.get(bare(words))
    command = command or _name_first(text, words, view) or _keyword_first(words, view)
    if command and anyway and hasattr(command, "anyway"):
        return replace(command, anyway=True)
    return command


def _with_keywords_joined(words: Words, view: View) -> Words:
    """The words from the first real one on, with "shoot out" and "mr x" as single keywords."""
    joined = " ".join(dropwhile(lambda word: not bare([word]), words))
    if view.organizing and words[:2] == ("mr", "x"):
        joined = joined.replace("mr x", "mrx", 1)
    return tuple(joined.replace("shoot out", "shootout").split(" "))


def _name_first(text: str, words: Words, view: View) -> Command | None:
    """A form after a name. "Dee at 28" is chat unless the sender reports for Dee or wrote AT."""
    insists = view.me.role is Role.DISPATCHER and KEYWORD_IN_CAPITALS.search(text)
    for seat, rest in splits(words, view):
        if rest[:1] == (",",) or not (seat.name in view.agents or insists):
            continue
        if bare(rest) in _SHOWDOWNS and not view.me.on_x_side:
            return _about(_SHOWDOWNS[bare(rest)], seat.name)
        if bare(rest)[:1] == ("go",):
            return _go(rest[rest.index("go") + 1 :], view, seat.name)
        if bare(rest)[:1] == ("at",):
            report = _at(rest[rest.index("at") + 1 :], view, seat.name)
            return report if seat.role is not Role.MR_X or view.me.on_x_side else None
    names_nobody = words[0] not in KNOWN and words[0] not in _FORMS
    return Unclear(Doubt.WHICH_PLAYER) if insists and names_nobody else None


def _keyword_first(words: Words, view: View) -> Command | None:
    short = bare(words)
    for keyword in (short[:2], short[:1]):
        if showdown := _SHOWDOWNS.get(keyword):
            rest = short[len(keyword) :]
            if not rest or [seat.role for seat in called(rest, view)] == [Role.MR_X]:
                return showdown
            return player_named(partial(_about, showdown), rest, view)
    return _FORMS[words[0]](words[1:], view) if words[0] in _FORMS else None


def _about(showdown: Command, name: str) -> Command:
    return replace(showdown, detective=name)


def _for_an_agent(
    form: Callable[[Words, View, str | None], Command | None], words: Words, view: View
) -> Command | None:
    """Reads what follows AT or GO. A dispatcher may name the agent before the stop or after it."""
    short = bare(words)
    for cut in range(0 if view.me.role in AGENTS else min(len(short), _LONGEST_STOP)):
        for seat, rest in splits(short[cut:], view):
            stops = rest if cut == 0 else () if rest else short[:cut]
            order = form(stops, view, seat.name) if seat.name in view.agents else None
            if isinstance(order, cmd.Order):
                return order
    return form(words, view, None)


def _numbered(words: Words, view: View) -> Command | None:
    """Reads what follows STOP: "Stop 47" is a report, but "stop it" is no report gone wrong."""
    report = _for_an_agent(_at, words, view)
    return report if isinstance(report, cmd.At) or "".join(bare(words)).isdigit() else None


def _at(words: Words, view: View, agent: str | None) -> Command:
    stops = _stops(words, view, agent)
    if isinstance(stops, Unclear):
        return stops
    if view.me.on_x_side:
        return cmd.At(stops)
    # A detective is at one stop, so "47 Spadina" is an address or a number that is wrong.
    mixed = len({place.is_number for place in places_in(words, view.board)}) > 1
    return which_stop(stops, view.board) if mixed and stops[1:] else cmd.At(stops, agent)


def _one_stop(
    command: Callable[[int], Command], missing: Doubt, words: Words, view: View
) -> Command:
    stops = _stops(words, view) if bare(words) else Unclear(missing)
    if isinstance(stops, Unclear):
        return stops
    return command(stops[0]) if len(stops) == 1 else Unclear(Doubt.WHICH_STOP)


def _go(words: Words, view: View, detective: str | None) -> Command | None:
    """Reads what follows GO. On Mr. X's side it is a dispatcher's advice, and so chat."""
    if view.me.role not in HUNTERS or view.phase not in IN_PLAY:
        return None
    if bare(words) == ("hq",):
        return cmd.Go(view.options.hq, detective)
    return _one_stop(
        lambda stop: cmd.Go(stop, detective), Doubt.WHERE_TO, words, without_positions(view)
    )


def _rides(words: Words, view: View) -> Command | None:
    plan = _declare(words, view)
    return cmd.Rides(plan.modes) if isinstance(plan, cmd.Declare) else None


def _stuck(words: Words, view: View) -> Command:
    stuck = _one_stop(cmd.Stuck, Doubt.WHERE_STUCK, words, view)
    if stuck == Unclear(Doubt.NO_SUCH_STOP) and view.secrets and not bare(words)[0].isdigit():
        return off_the_map(((word,) for word in bare(words)), view)
    return stuck


def _stops(words: Words, view: View, agent: str | None = None) -> tuple[int, ...] | Unclear:
    places = places_in(words, view.board)
    if not places:
        return Unclear(Doubt.NO_SUCH_STOP if bare(words) else Doubt.WHICH_STOP)
    stops = choose_stops(places, view, agent)
    if isinstance(stops, Unclear):
        return stops
    if stops.sure and all(place.likeness is Likeness.EXACT for place in places):
        return stops.numbers
    return which_stop(stops.numbers, view.board, Doubt.NO_SUCH_STOP)


def _declare(words: Words, view: View) -> Command:
    terms = analyse(bare(words), view)
    modes = [term.mode for term in terms if term.symbol == "MODE" and term.mode]
    if len(modes) == len(terms) and (plan := view.declaration(modes)):
        return cmd.Declare(plan)
    return Unclear(Doubt.WHICH_MODES)


_FORMS: dict[str, Callable[[Words, View], Command | None]] = {
    "at": partial(_for_an_agent, _at),
    "stop": _numbered,
    "declare": _declare,
    "black": partial(_one_stop, cmd.Black, Doubt.WHICH_STOP),
    "stuck": _stuck,
    "go": partial(_for_an_agent, _go),
    "rides": _rides,
    **ORGANIZERS_FORMS,
}
KEYWORDS = frozenset({*_FORMS, *(form[0] for form in BARE_FORMS)})  # the first word of each form
