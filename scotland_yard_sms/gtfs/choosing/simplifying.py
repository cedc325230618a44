"""Simplifies a network, a route or a few stops at a time, until its map is easy to read."""

from collections.abc import Callable, Collection, Mapping

from scotland_yard_sms.board.faults import MAX_STOP_NUMBER
from scotland_yard_sms.board.model import Board
from scotland_yard_sms.drawing.legibility import Legibility
from scotland_yard_sms.gtfs.assembly import Assembled
from scotland_yard_sms.gtfs.choosing.candidates import MIN_STOPS, largest_part
from scotland_yard_sms.gtfs.choosing.stops import thin
from scotland_yard_sms.gtfs.feed.files import BadFeed
from scotland_yard_sms.gtfs.network.lines import DraftLine, through, without_repeats
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.routes import Route

# The stops and blemishes drawn over all tries. Counted, not timed, so every machine does the same.
EFFORT = 800
FEWER_STOPS = 0.95  # at each try, once no route can go
FEWEST_STOPS = 0.75  # of those asked for
TIDY = 0.15  # a map with no more clutter than this is not worth another try
PLAINER = 0.7  # the clutter that must go, for each share of the routes' gains or of the stops


def simplified(
    chosen: list[DraftLine],
    gains: Mapping[Route, float],
    stops: int,
    kept: set[Place],
    wanted: Collection[Route],
    make: Callable[[list[DraftLine]], Assembled],
    judge: Callable[[Board], Legibility],
) -> tuple[list[DraftLine], Assembled]:
    """Tries ever simpler boards, and returns the best with the lines that were chosen for it.

    Only routes in `gains` may go, and no place in `kept`.
    """
    tries: list[tuple[bool, float, list[DraftLine], Assembled]] = []
    share, effort, whole = 1.0, 0.0, sum(gains.values()) or 1
    while effort < EFFORT and share >= FEWEST_STOPS:
        places = thin(chosen, max(MIN_STOPS, round(stops * share)), kept)
        if len(places) > MAX_STOP_NUMBER:
            raise BadFeed(f"The area needs {len(places):,} stops. Use a smaller --radius.")
        result = make(without_repeats(through(chosen, places), wanted))
        review = judge(result.board)
        left = {line.route for line in chosen}
        lost = sum(gain for route, gain in gains.items() if route not in left) / whole
        cost = review.shortfall + review.clutter + PLAINER * (lost + 1 - share)
        tries.append((review.shortfall > 0, cost, chosen, result))
        if not review.shortfall and review.clutter <= TIDY:
            break
        effort += len(places) * (1 + review.clutter)
        blame = {result.routes[name]: n for name, n in review.crossings_by_line.items()}
        if simpler := _without_worst(chosen, blame, gains):
            chosen = simpler
        else:
            share *= FEWER_STOPS
    return min(tries, key=lambda each: each[:2])[2:]


def _without_worst(
    lines: list[DraftLine], blame: Mapping[Route, int], gains: Mapping[Route, float]
) -> list[DraftLine] | None:
    """Drops the route that tangles most for what it gives, of those that no other hangs on."""
    for route in sorted(blame.keys() & gains.keys(), key=lambda r: (gains[r] / blame[r], r)):
        rest = [line for line in lines if line.route != route]
        if 0 < len(rest) < len(lines) and largest_part(rest) == rest:
            return rest
    return None
