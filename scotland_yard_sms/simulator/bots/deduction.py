"""Where the detectives should be: where the clues say he may stand, if they can be in time."""

from collections import defaultdict
from functools import lru_cache

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.seen.whereabouts import Whereabouts
from scotland_yard_sms.rules.state import Options
from scotland_yard_sms.simulator.bots.city import detectives_in_play, in_time
from scotland_yard_sms.simulator.bots.routes import NEXT_TURN_MINUTES, routes

NEARBY_MINUTES = 10

Chances = dict[int, float]  # by stop
Stands = dict[tuple[int, int], float]  # the chance of each stop, and the minute when he leaves it


def posts(view: View) -> dict[str, int]:
    """A stop for each detective in play. The best chance is taken first, and they spread out."""
    free = detectives_in_play(view)
    if not view.clues:
        return free
    late = (view.now + (view.headstart_left or 0) - view.clues[-1].at) // MINUTE
    prospects = {
        name: _prospects(view.board, view.options, view.clues, here, late)
        for name, here in free.items()
    }
    chosen: dict[str, int] = {}
    while prospects:
        taken = set(chosen.values())
        best = {
            name: next((each for each in ranked if each[1] not in taken), ranked[0])
            for name, ranked in prospects.items()
        }
        name = max(best, key=best.__getitem__)
        chosen[name] = best[name][1]
        del prospects[name]
    return chosen


@lru_cache(maxsize=256)
def _prospects(
    board: Board, options: Options, clues: tuple[Clue, ...], here: int, late: float
) -> list[tuple[float, int]]:
    """The chance of meeting him at each stop, best first, setting out `late` minutes on."""
    (stands, _), minutes = _reckon(board, options, clues), city_of(board).minutes[here]
    chances: Chances = defaultdict(float)
    for (stop, leaves), chance in stands.items():
        chances[stop] += chance * in_time(leaves - late - minutes[stop])
    return sorted(((chance, stop) for stop, chance in chances.items()), reverse=True)


@lru_cache(maxsize=64)
def _reckon(board: Board, options: Options, clues: tuple[Clue, ...]) -> tuple[Stands, Chances]:
    """Where he may stand after the last clue, and where he may be when he next declares."""
    match clues[-1] if clues else None:
        case Reveal(stop=stop) | OffPlan(stop=stop):
            return _somewhere_in(frozenset({stop}))
        case Declaration(amended=False) as plan:
            _, starts = _reckon(board, options, clues[:-1])
            stands, ends = _ride(board, options, starts, plan)
            if ends:
                return stands, ends
    # After a black ticket or a closure, any stop that the rules allow is as likely as another.
    return _somewhere_in(Whereabouts(board, options, clues).stops or frozenset(board.numbered))


def _somewhere_in(stops: frozenset[int]) -> tuple[Stands, Chances]:
    chances = dict.fromkeys(sorted(stops), 1 / len(stops))
    return {(stop, NEXT_TURN_MINUTES): chance for stop, chance in chances.items()}, chances


def _ride(
    board: Board, options: Options, starts: Chances, plan: Declaration
) -> tuple[Stands, Chances]:
    stands: Stands = defaultdict(float)
    ends: Chances = defaultdict(float)
    for start, chance in starts.items():
        ways = routes(board, plan.closed, options.stay_aboard, start, plan.modes, None)
        for way in ways:
            ends[way.stops[-1]] += chance / len(ways)
            *on_the_way, last = way.stands
            # At the end of the last turn he has won. After any other he will be close by a while.
            if plan.turn < options.turns:
                on_the_way += [last, last._replace(until=last.until + NEARBY_MINUTES)]
            for stand in on_the_way:
                stands[stand.stop, round(stand.until)] += chance / len(ways)
    return stands, ends
