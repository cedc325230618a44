"""Counts out a declaration: "bus x2 then subway", "two subways and a tram", "all bus"."""

from collections.abc import Iterator
from itertools import product

from scotland_yard_sms.board.model import MOVES_A_TURN, Plan
from scotland_yard_sms.language.reading.terms.term import Term, Terms
from scotland_yard_sms.language.reading.words import Words
from scotland_yard_sms.rules.commands import Declare, Doubt, Unclear
from scotland_yard_sms.rules.seen.views import View

_MULTIPLES = {"double": 2, "triple": 3, "all": MOVES_A_TURN}
_SMALL: dict[Words, Words] = {(n,): (n,) for n in "123"} | {("one",): ("1",), ("couple",): ("2",)}
_BETWEEN = ("for", "on", "by", "of", "a", "stop", "move", "moves", "ride", "rides")
_BESIDE = ("x", "times", "the", "more")


def rides_in(terms: Terms) -> list[int]:
    return [index for index, term in enumerate(terms) if _is_ride(term, terms[index - 1])]


def _is_ride(term: Term, before: Term) -> bool:
    """Whether it gives a mode. A route does, except as a gloss on one: "streetcar (501)"."""
    gloss = term.symbol == "ROUTE" and before.words == ("(",)
    return term.symbol == "LETTER" or (term.mode is not None and not gloss)


def plan_in(terms: Terms, view: View) -> Declare | Unclear:
    """The plan that these modes and counts make, or a question if they make none or several.

    A count may go with the mode on either side of it, so every way is tried.
    """
    rides = rides_in(terms)
    counts = list(_counts(terms))
    modes = [mode for index in rides if (mode := terms[index].mode)]
    if len(modes) < len(rides) or max(len(rides), len(counts)) > MOVES_A_TURN:
        return Unclear(Doubt.WHICH_MODES)
    if _is_out_of_order(terms, rides):
        return Unclear(Doubt.WHICH_MODES)
    plans: set[Plan] = set()
    for owners in product(*(owners for _, owners in counts)):
        times = {owner: count for owner, (count, _) in zip(owners, counts, strict=True)}
        plan = [mode for i, mode in zip(rides, modes, strict=True) for _ in range(times.get(i, 1))]
        # A mode takes one count, though "only bus, all three moves" may say it twice.
        once = len(times) == len(counts) or all(count == MOVES_A_TURN for count, _ in counts)
        if once and (whole := view.declaration(plan)):
            plans.add(whole)
    if len(plans) == 1:
        return Declare(plans.pop())
    spelled = sorted(" ".join(map(view.board.mode_name, plan)) for plan in plans)
    return Unclear(Doubt.WHICH_MODES, tuple(spelled))


def counts_beside_modes(terms: Terms) -> Terms:
    """The terms with each count moved beside its mode: "bus for two", "two stops on the bus"."""
    return [
        Term("COUNT", _SMALL[term.words])
        if term.words in _SMALL and term.symbol not in ("TURN", "ROUTE")
        else term
        for term in terms
        if term.symbol not in _BETWEEN
    ]


def is_counted(terms: Terms) -> bool:
    return any(_counts(terms))


def _counts(terms: Terms) -> Iterator[tuple[int, list[int]]]:
    """Each count, and where the modes are that it might go with."""
    for index, term in enumerate(terms):
        left, right = _ride_beside(terms, index, -1), _ride_beside(terms, index, 1)
        if term.symbol in _MULTIPLES:
            yield _MULTIPLES[term.symbol], right
        elif term.symbol == "only":
            yield MOVES_A_TURN, left + right
        elif term.symbol == "COUNT" and (left or right):
            follows_x = index > 0 and terms[index - 1].symbol == "x"
            yield int(term.words[0]), left if left and follows_x else left + right


def _ride_beside(terms: Terms, index: int, step: int) -> list[int]:
    index += step
    while 0 <= index < len(terms) and (
        terms[index].symbol in _BESIDE or terms[index].words == ("(",)
    ):
        index += step
    return [index] if index >= 0 and rides_in(terms[index : index + 1]) else []


def _is_out_of_order(terms: Terms, rides: list[int]) -> bool:
    """Whether ordinals put the modes in another order, as in "subway subway, bus first"."""
    ordinals = [(term.words, i) for i, term in enumerate(terms) if term.symbol == "ORDINAL"]
    late_first = any(word == ("1st",) and rides[1:] and i > rides[1] for word, i in ordinals)
    return late_first or ordinals != sorted(ordinals)
