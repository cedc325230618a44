"""Directions as the signs give them: Mr. X's rides and plans, and a detective's way to a stop."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from scotland_yard_sms.board.model import FREQUENT, Board, Line, Mode
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.parts import HowTo
from scotland_yard_sms.rules.chase.city import Leg, city_of
from scotland_yard_sms.rules.chase.transit import Ride
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View

Choices = tuple[frozenset[Mode], ...]  # for each move, the modes that will do
Place = Callable[[int], str]  # a text and a call each have their own way to give a stop

_LONGEST_LIST = 3 * terms.SEGMENT  # past this, a list of plans gives their ends by number alone


def vehicle(board: Board, ride: Ride | Leg) -> str:
    """What to board: "Line 1 towards Finch", or "bus 29 north" on a board with no signs."""
    assert ride.line
    return f"{_line(board, ride.line, bool(ride.sign))} {_direction(ride)}"


def _line(board: Board, line: Line, is_signed: bool) -> str:
    number = line.number
    if line.mode is not Mode.SUBWAY or not is_signed:
        return f"{board.mode_name(line.mode)} {number}"
    if "line" in number.lower().split():
        return number
    return f"{number} Line" if number.isalpha() and number[2:] else f"Line {number}"


def _direction(ride: Ride | Leg) -> str:
    return f"towards {ride.sign}" if ride.sign else ride.heading


# A detective's


def steps(
    view: View, legs: Sequence[Leg], place: Place | None = None, length: str = " ({} min)"
) -> list[str]:
    """A sentence for each leg."""
    place, sentences = place or partial(terms.place, view), []
    for before, leg in pairwise([None, *legs]):
        assert leg
        verb = "Change to" if before and before.line else "Ride"
        how = f"{verb} {vehicle(view.board, leg)}" if leg.line else f"Walk {leg.heading}"
        sentences.append(f"{how} to {place(leg.stops[-1])}{length.format(minutes_of([leg]))}.")
    return sentences


def minutes_of(legs: Iterable[Leg]) -> int:
    return sum(max(round(leg.minutes), 1) for leg in legs)


def way_on(view: View) -> str:
    """The rest of the way, for a detective who has a destination."""
    if not (goal := view.destinations.get(view.me.name)):
        return ""
    if not (legs := view.way_of(view.me.name)):
        return f"Closures now cut you off from {terms.place(view, goal)}."
    lead = "Once released, from" if view.next_move is not Task.HUNT else "From"
    return terms.join(f"{lead} {terms.place(view, legs[0].stops[0])}:", *steps(view, legs))


def way_back(view: View, refused: Refused) -> tuple[Leg, ...]:
    """The way to HQ, for a detective who is out and has said where they are."""
    if not (refused.why is Why.IS_OUT and refused.stop and view.me.out):
        return ()
    return city_of(view.board, view.closed).way(refused.stop, view.options.hq)


# Mr. X's


def rides(
    board: Board, among: Sequence[Ride], place: Place, wait: str = " (every {:.0f} min)"
) -> str:
    """A list of rides, in which each line and each mode is named once."""
    words = ""
    for before, ride in pairwise([None, *sorted(among, key=lambda r: [*Mode].index(r.line.mode))]):
        assert ride
        if not before or before.line.mode is not ride.line.mode:
            words += f"{'; or ' if before else ''}{vehicle(board, ride)}"
        elif before.line.name == ride.line.name and ride.sign:
            words += f", or {_direction(ride)}"
        elif ride.line.mode is Mode.SUBWAY and ride.sign:
            words += f"; or {vehicle(board, ride)}"
        else:
            words += f"{';' if ride.sign else ''} or {ride.line.number} {_direction(ride)}"
        words += f" to {place(ride.end)}{wait.format(ride.timing.every) if _is_rare(ride) else ''}"
    return words


def _tightly(among: Sequence[Ride], place: Place) -> str:
    """A shorter list of rides: "504 towards Broadview (65 Spadina) or Dufferin (63 Shaw)"."""
    lines: defaultdict[str, list[str]] = defaultdict(list)
    for ride in among:
        line = f"{ride.line.number} towards" if ride.sign else ride.line.number
        wait = f", every {ride.timing.every:.0f} min" if _is_rare(ride) else ""
        lines[line].append(f"{ride.sign or ride.heading} ({place(ride.end)}{wait})")
    return "; ".join(f"{line} {' or '.join(ways)}" for line, ways in lines.items())


def _is_rare(ride: Ride) -> bool:
    return ride.timing.every > FREQUENT


def exemption(view: View) -> str:
    words = "Closures cut you off, so make each closed move by shuttle or on foot, at no cost."
    return words if view.directions.exempt else ""


def next_ride(view: View, *, brief: bool) -> HowTo:
    """His next rides, in ever shorter versions. Each has them all: to drop one would be advice."""
    safe = view.directions.rides
    full = f"Next: {_named(view, safe)}."
    versions = (
        (f"{full} Then text AT <stop>.", terms.BRIEF),
        (full, terms.SEGMENT),
        (f"Next: {rides(view.board, safe, partial(_corner, view))}.", terms.SEGMENT),
        (f"Next: {_tightly(safe, partial(_corner, view))}.", terms.SEGMENT),
        (f"Next: {_tightly(safe, str)}. Names: RIDES", terms.SEGMENT),
        (full, 2 * terms.BRIEF),
    )
    return HowTo(versions[0][0], versions=versions if brief else ())


def next_plan(view: View, lead: str, *, brief: bool) -> HowTo:
    """As much about every plan as there is room for. RIDES has the rest."""
    firsts = dict.fromkeys(view.board.mode_name(plan[0]) for plan in view.directions.plans)
    listed = f"{lead} as: {plans(view)}. RIDES says where each ends."
    opening = f"{view.modes_to_declare} modes, the first {terms.listing(firsts, 'or')}"
    versions = (
        (f"{lead} as: {_plans_and_ends(view, partial(terms.place, view))}", terms.SEGMENT),
        (listed, terms.SEGMENT),
        (f"{lead} as {opening}. RIDES lists each plan and where it ends.", terms.SEGMENT),
    )
    return HowTo(listed, versions=versions if brief else versions[:1])


def _corner(view: View, stop: int) -> str:
    """A stop's name without the street that he is already on, as a driver would call it."""
    here, there = (view.board.stop(each).name.split(" & ") for each in (view.his.stop or 0, stop))
    return f"{stop} {' & '.join([street for street in there if street not in here] or there)}"


def every_plan(view: View) -> str:
    named = _plans_and_ends(view, partial(terms.place, view))
    if len(named) <= _LONGEST_LIST:
        return named
    example = " ".join(map(view.board.mode_name, view.directions.plans[0]))
    return f"{_plans_and_ends(view, str)} For names, add a plan: RIDES {example}."


def plan_ends(view: View, modes: Modes, place: Place) -> str:
    """Where a plan can end, or nothing if it is not one that he could declare now."""
    ends = view.directions.ends.get(modes[-view.modes_to_declare :], ())
    return terms.listing(map(place, sorted(ends)), "or") if ends else ""


def _plans_and_ends(view: View, place: Place) -> str:
    def each_plan() -> Iterator[str]:
        for plan in view.directions.plans:
            yield f"{' '.join(map(view.board.mode_name, plan))} to {plan_ends(view, plan, place)}"

    return "; ".join(each_plan()) + "."


def in_full(view: View) -> str:
    """What RIDES adds to a prompt: long waits, dead ends and rides on a black ticket."""
    directions = view.directions
    listed = (*directions.rides, *directions.dead_ends) if view.next_move is Task.RIDE else ()
    others = tuple(each for each in directions.black if each not in listed)
    lists = {
        "Long waits": tuple(filter(_is_rare, directions.openings)),
        "Dead ends": directions.dead_ends,
        "A black ticket also allows" if listed else "On a black ticket": others,
    }
    return terms.join(*(f"{lead}: {_named(view, each)}." for lead, each in lists.items() if each))


def plans(view: View, either: str = "/", then: str = ", ", otherwise: str = "; or ") -> str:
    """His plans, with those that differ in one move given as one: "bus, bus/subway, any"."""
    board = view.board

    def move(modes: frozenset[Mode]) -> str:
        names = [board.mode_name(mode) for mode in Mode if mode in modes]
        return "any" if len(names) == len(Mode) else either.join(names)

    return otherwise.join(then.join(map(move, each)) for each in _merged(view.directions.plans))


def _named(view: View, among: Sequence[Ride]) -> str:
    return rides(view.board, among, partial(terms.place, view))


def _merged(plans: Iterable[Modes]) -> list[Choices]:
    merged = [tuple(frozenset({mode}) for mode in plan) for plan in plans]
    for move in reversed(range(len(merged[0]) if merged else 0)):
        alike: defaultdict[tuple[Choices, Choices], frozenset[Mode]] = defaultdict(frozenset)
        for each in merged:
            alike[each[:move], each[move + 1 :]] |= each[move]
        merged = [(*before, modes, *after) for (before, after), modes in alike.items()]
    return merged
