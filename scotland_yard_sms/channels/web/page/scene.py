"""What one seat's page marks on the map. static/marks.js draws it."""

from collections.abc import Sequence

from msgspec import Struct

from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.chase.trail import How
from scotland_yard_sms.rules.chase.transit import hops_shut
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import IN_PLAY, Role


class Sighting(Struct, frozen=True):
    stop: int
    turn: int


class Leg(Struct, frozen=True):
    stop: int
    how: How


class Detective(Struct, frozen=True):
    name: str
    out: bool
    track: tuple[int, ...]  # where they have reported, of which a live page has only the last
    at: float | None
    way: tuple[int, ...]  # every stop on the way to where they were sent


class Turn(Struct):
    """A turn that Mr. X has declared since he was last seen."""

    modes: Modes
    tickets: int = 0


class Scene(Struct, frozen=True, rename="camel"):
    seen: Sighting | None
    could_be: list[int]
    by_ticket: list[int]  # those of them that he could reach only by a black ticket
    bound_for: list[int]
    route: list[Leg]
    detectives: list[Detective]
    closed: list[int]
    closed_hops: list[tuple[int, int]]
    focus: list[int]  # what the map opens on. With none, it shows the whole board


def scene_of(view: View) -> Scene:
    steps = view.secrets.route if view.secrets else view.route
    is_hunting = view.phase in IN_PLAY and not view.secrets
    known = view.deduction if is_hunting else None
    could_be, ends = (known.stops, known.ends) if known else ((), ())
    seen = last_sighting(view.clues) if view.phase in IN_PLAY else None
    detectives = [_detective(view, seat.name) for seat in view.cast(Role.DETECTIVE)]
    if not is_hunting:
        focus = [step.stop for step in (steps if view.result else steps[-1:])]
    elif view.me.name in view.destinations:
        focus = [stop for leg in view.way_of(view.me.name)[:2] for stop in leg.stops]
    else:
        own = [view.stop_of(name) for name in view.agents if view.turn or name == view.me.name]
        focus = [*own, *could_be, *ends, *([seen.stop] if seen else [])]
    return Scene(
        seen=seen,
        could_be=sorted(could_be),
        by_ticket=sorted(known.by_ticket) if known else [],
        bound_for=sorted(ends),
        route=[Leg(step.stop, step.how) for step in steps],
        detectives=detectives,
        closed=sorted(view.closed.stops),
        closed_hops=sorted({(one, other) for _, one, other in hops_shut(view.board, view.closed)}),
        focus=sorted(set(focus)),
    )


def last_sighting(clues: Sequence[Clue]) -> Sighting | None:
    for clue in reversed(clues):
        if isinstance(clue, Reveal | OffPlan):
            return Sighting(clue.stop, clue.turn)
    return None


def turns_since_seen(view: View) -> list[Turn]:
    """The turns that static/trace.js follows for a hunter."""
    turns: dict[int, Turn] = {}
    for clue in view.clues if view.phase in IN_PLAY and not view.secrets else ():
        match clue:
            case Reveal(modes_left=left) if left:
                turns = {clue.turn: Turn(left)}
            case Reveal() | OffPlan():
                turns = {}
            case Declaration():
                turns[clue.turn] = Turn(clue.modes)
            case TicketUsed() if clue.turn in turns:
                turns[clue.turn].tickets = clue.count
    return [*turns.values()]


def journey_minutes(view: View) -> dict[str, dict[int, int]]:
    """How long each of a hunter's own detectives would take to each stop."""
    is_hunting = view.phase in IN_PLAY and not view.secrets
    names = (name for name in view.agents if is_hunting and not view.seat(name).out)
    return {name: _minutes_from(view, view.stop_of(name)) for name in names}


def _minutes_from(view: View, start: int) -> dict[int, int]:
    minutes = city_of(view.board, view.closed).minutes_from(start)
    return {stop: round(minutes[stop]) for stop in sorted(minutes)}


def _detective(view: View, name: str) -> Detective:
    at = next((each.at for each in view.positions if each.detective == name), None)
    is_placed = at is not None or (view.phase in IN_PLAY and not view.me.out)
    way = tuple(stop for leg in view.way_of(name) for stop in leg.stops)
    track = (view.stop_of(name),) if is_placed else ()
    return Detective(name, bool(view.seat(name).out), track, at, way)
