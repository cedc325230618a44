"""Where the detectives should be: spread out, so as to meet Mr. X whichever way he has gone."""

from collections.abc import Collection
from functools import lru_cache
from heapq import heapify, heappop, heappush

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules.chase.city import City, city_of
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.simulator.bots.flights import Flights, FlightSet, flights_after
from scotland_yard_sms.simulator.bots.positions import detectives_in_play

# How many flights a detective would meet at a stop, how near it is, its number, and those flights.
Post = tuple[int, float, int, FlightSet]


def posts(view: View) -> dict[str, int]:
    """The stop that each detective in play should head for.

    Whoever can add most to the chance that someone meets him goes first. Flights that are covered
    are worth nothing to the rest, who therefore watch his other ways.
    """
    detectives = detectives_in_play(view)
    if not view.clues:
        return detectives
    flights = flights_after(view.board, view.options, view.clues)
    late = (view.now + (view.headstart_left or 0) - view.clues[-1].at) // MINUTE
    return dict(_share_out(view.board, flights, tuple(detectives.items()), late))


@lru_cache(maxsize=4)
def _share_out(
    board: Board, flights: Flights, detectives: tuple[tuple[str, int], ...], late: float
) -> dict[str, int]:
    """Give each detective a post, from their stops and the minutes since the last clue."""
    city = city_of(board)
    choices = {name: _choices(city, flights, here, late) for name, here in detectives}
    # What a detective can add only ever falls, so it need be counted again only when they lead.
    queue = [(-ranked[0][0], name) for name, ranked in choices.items()]
    heapify(queue)
    chosen: dict[str, int] = {}
    covered = 0
    while queue:
        _, name = heappop(queue)
        added, stop, met = _best(choices[name], covered, chosen.values())
        if queue and added < -queue[0][0]:
            heappush(queue, (-added, name))
        else:
            chosen[name] = stop
            covered |= met
    return chosen


@lru_cache(maxsize=256)
def _choices(city: City, flights: Flights, here: int, late: float) -> list[Post]:
    """The posts for a detective who sets out `late` minutes after the last clue, best first."""
    minutes = city.minutes[here]
    met_at = flights.met(minutes, late)
    return sorted([(met.bit_count(), -minutes[at], at, met) for at, met in met_at], reverse=True)


def _best(
    choices: list[Post], covered: FlightSet, taken: Collection[int]
) -> tuple[int, int, FlightSet]:
    """The free post that adds most flights: how many, its stop and all that it meets."""
    most, best, uncovered = -1, choices[0], ~covered
    for post in choices:
        count, _, stop, met = post
        if count <= most:
            break
        if (added := (met & uncovered).bit_count()) > most and stop not in taken:
            most, best = added, post
    return most, best[2], best[3]
