"""Makes lines of what one route rides out and another rides back."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.network.lines import DraftLine, two_way_lines, without_short_cuts
from scotland_yard_sms.gtfs.network.paths import Path, Paths, calls_by_place, pieces
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.routes import Route

_DIRECTION = re.compile(
    r"\W*\b((north|south|east|west|in|out)bound|[nsew]b|(anti|counter)?-?clockwise)\b\)?", re.I
)


def joint_lines(paths: Paths, own_lines: Sequence[DraftLine]) -> list[DraftLine]:
    """Lines for pairs of routes, over the stretches that neither rides both ways by itself."""
    one_way = _one_way(paths, own_lines)
    offers = [
        (line, (out, back))
        for out, back, mode in _meetings(one_way)
        for line in two_way_lines(_joint(out, back), mode, one_way[out], one_way[back])
    ]
    # Where several routes share a street, each takes the partner that goes furthest with it.
    offers.sort(key=lambda offer: (-len(offer[0].places), len(offer[0].route.name), offer[0].rank))
    lines: list[DraftLine] = []
    paired: set[tuple[Route, Path]] = set()
    for line, pair in offers:
        # A chance partner shares only a few of a route's stops, and would make it seem an express.
        fuller = [known.places for known in lines if not set(pair).isdisjoint(known.run_by)]
        for piece in without_short_cuts(line.places, fuller):
            part = line._replace(places=piece, run_by=pair)
            if not paired.issuperset(moves := set(product(pair, part.moves()))):
                lines.append(part)
                paired |= moves
    return lines


def _one_way(paths: Paths, own_lines: Sequence[DraftLine]) -> Paths:
    """The stretches of each route's paths that none of its own two-way lines covers."""
    links: dict[Route, set[frozenset[Place]]] = defaultdict(set)
    for line in own_lines:
        links[line.route].update(map(frozenset, pairwise(line.places)))
    one_way: Paths = defaultdict(lambda: defaultdict(float))
    for route, counts in paths.items():
        served = {place for link in links[route] for place in link}
        for path, trips in counts.items():
            unlinked = [True] * (len(path) - 1)
            for start, end in pairwise(i for i, place in enumerate(path) if place in served):
                if frozenset((path[start], path[end])) in links[route]:
                    unlinked[start:end] = [False] * (end - start)
            for piece in pieces(path, unlinked):
                one_way[route][piece] += trips
    return one_way


def _meetings(paths: Paths) -> Iterator[tuple[Route, Route, Mode]]:
    """Pairs of routes of one mode that call at some two places in opposite orders."""
    calling = calls_by_place(paths)
    for route, counts in paths.items():
        others = set()
        for path in counts:
            last_met: dict[tuple[Route, Path], int] = {}
            for other, way, step in (call for place in path for call in calling[place]):
                if step < last_met.get((other, way), step):
                    others.add(other)
                last_met[other, way] = step
        for other in others:
            if route.mode and other.mode is route.mode and route < other:
                yield route, other, route.mode


def _joint(out: Route, back: Route) -> Route:
    """One route for a pair: "Harbour" for "Harbour Inbound" and its Outbound, or else "41/42"."""
    names, numbers = (
        [_DIRECTION.sub("", name).strip() or name for name in pair]
        for pair in ((out.name, back.name), (out.number, back.number))
    )
    if sorted(names[0].split()) == sorted(names[1].split()):
        return out._replace(name=names[0], number=numbers[0])
    both = "/".join(dict.fromkeys(numbers))
    return out._replace(name=both, number=both)
