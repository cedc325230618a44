"""A finished game as a row of moments. Each holds only what it changed."""

from collections import deque
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import partial
from heapq import merge

from msgspec import Struct

from scotland_yard_sms.channels.web.near_misses import near_misses
from scotland_yard_sms.channels.web.page.scene import Leg, Sighting, last_sighting
from scotland_yard_sms.channels.web.words import clue_line, step_line, verdict
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, TicketUsed
from scotland_yard_sms.rules.chase.trail import How, Step
from scotland_yard_sms.rules.seen.replay import Deed, Replay
from scotland_yard_sms.rules.seen.whereabouts import Whereabouts


class Kind(StrEnum):
    MOVE = auto()
    PLAN = auto()
    DETECTIVE = auto()
    MISS = auto()
    RESULT = auto()


class Moment(Struct, omit_defaults=True, rename="camel"):
    at: float
    kind: Kind
    text: str
    turn: int | None = None
    told: tuple[str, ...] = ()  # the clues that it gave away
    leg: Leg | None = None
    seen: Sighting | None = None
    could_be: list[int] | None = None
    detective: str | None = None
    stop: int | None = None
    out: bool | None = None


def story_of(replay: Replay) -> list[Moment]:
    misses = (
        Moment(miss.at, Kind.MISS, miss.told(replay.board), stop=miss.mr_x.stop)
        for miss in near_misses(replay)
    )
    theirs = _detectives_moments(replay)
    # It opens on the robbery, though detectives may have reported from HQ while they waited.
    robbery, *his = _his_moments(replay)
    story = [robbery, *merge(his, theirs, misses, key=lambda moment: moment.at)]
    for moment in story:
        moment.at = max(moment.at, robbery.at)
    return [*story, Moment(replay.result.at, Kind.RESULT, verdict(replay.result))]


def _his_moments(replay: Replay) -> list[Moment]:
    """Mr. X's moves and plans, with the stops that fitted the clues after each.

    A reveal shares a moment with the move that led to it, so the shading never lags behind him.
    """
    board, known = replay.board, Whereabouts(replay.board, replay.options)
    moments: list[Moment] = []
    for event in _in_order(replay):
        if isinstance(event, Step):
            text, leg = f"Mr. X {step_line(event, board)}", Leg(event.stop, event.how)
            shade = None if moments else sorted(known.stops)
            moments.append(Moment(event.at, Kind.MOVE, text, event.turn, leg=leg, could_be=shade))
            continue
        if isinstance(event, Declaration):
            modes = board.plan_name(event.modes)
            moments.append(Moment(event.at, Kind.PLAN, f"Mr. X declared {modes}", event.turn))
        else:
            moments[-1].told += (clue_line(event, board),)
        known.hear(event)
        moments[-1].could_be = sorted(known.stops)
        moments[-1].seen = last_sighting([event]) or moments[-1].seen
    return moments


def _in_order(replay: Replay) -> Iterator[Step | Clue]:
    """His steps and the clues, in the order of play. One text can give several the same time."""
    steps = deque(replay.route)
    for clue in replay.clues:
        while steps and _comes_before(steps[0], clue):
            step = steps.popleft()
            yield step
            if step.how is How.STUCK:
                break
        yield clue
    yield from steps


def _comes_before(step: Step, clue: Clue) -> bool:
    if isinstance(clue, TicketUsed | OffPlan):
        return step.turn <= clue.turn
    return step.turn < clue.turn or step.how is How.ROBBERY


def _detectives_moments(replay: Replay) -> Iterator[Moment]:
    last_stops: dict[str, int] = {}
    for entry in replay.log:
        name = entry.detective
        moment = partial(Moment, entry.at, Kind.DETECTIVE, detective=name)
        match entry.deed:
            case Deed.REPORTED if entry.stop:
                last_stops[name] = entry.stop
                yield moment(f"{name} reached {replay.board.stop(entry.stop)}", stop=entry.stop)
            case Deed.CLAIMED:
                stop = last_stops.get(name)
                where = f", last at {replay.board.stop(stop)}" if stop else ""
                yield moment(f"{name} claimed a capture{where}")
            case Deed.SHOT:
                yield moment(f"{name} lost a shoot-out", out=True)
            case Deed.RETURNED:
                yield moment(f"{name} is back in play", out=False)
