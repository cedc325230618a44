"""Turns patterns into paths between places, and leaves out rare trips and expresses."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from statistics import median

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.poles import Pole
from scotland_yard_sms.gtfs.timetable.routes import Route
from scotland_yard_sms.gtfs.timetable.trips import Timetable

HOURLY = 0.85  # trips an hour, allowing for one that just misses the hours of play
BRANCH_SHARE = 0.15  # of the trips on the route's busiest stretch
EXPRESS_SKIPS = 0.4  # stops passed for each one made
TRUNK = 2  # a route this many times as frequent as a local is the main service, not its express
SAME_ROAD = 1.3  # a local's path, over the straight line that an express is taken to follow

Path = tuple[Place, ...]
# Each route's one-way paths, with their trips an hour.
Paths = dict[Route, dict[Path, float]]


def length(path: Sequence[Place]) -> float:
    return sum(abs(one.spot - other.spot) for one, other in pairwise(path))


def paths_between(timetable: Timetable, places: Mapping[Pole, Place]) -> Paths:
    """Each route's paths. One that leaves the area is cut there, so no station goes uncounted."""
    paths: Paths = defaultdict(lambda: defaultdict(float))
    for route, patterns in timetable.items():
        for pattern, runs in patterns.items():
            calls = [place for place, _ in groupby(places.get(p) if p else None for p in pattern)]
            for _, spell in groupby(calls, key=bool):
                if len(path := tuple(filter(None, spell))) > 1:
                    paths[route][path] += runs.hourly
    return dict(paths)


def regular_paths(paths: Paths, wanted: Collection[Route]) -> Paths:
    """The paths without their rare hops. Trips are counted by the hop, so short turns add up."""
    hops = {route: _trips_by_hop(counts) for route, counts in paths.items()}
    busiest = {route: max(counts.values()) for route, counts in hops.items()}
    # Where everything is less than hourly, rare means rare for that town.
    floor = min(HOURLY, median(busiest.values()) / 2) if paths else 0
    regular: Paths = defaultdict(lambda: defaultdict(float))
    for route, counts in paths.items():
        enough = max(0 if route in wanted else floor, BRANCH_SHARE * busiest[route])
        for path, trips in counts.items():
            for piece in pieces(path, [hops[route][hop] >= enough for hop in pairwise(path)]):
                regular[route][piece] += trips
    return dict(regular)


def pieces(path: Path, keep: Sequence[bool], span: int = 1) -> Iterator[Path]:
    """The stretches of `path` whose moves, each `span` hops long, are all kept."""
    start = 0
    for kept, run in groupby(keep):
        end = start + len(list(run))
        if kept:
            yield path[start : end + span]
        start = end


def _trips_by_hop(paths: Mapping[Path, float]) -> dict[tuple[Place, Place], float]:
    trips: dict[tuple[Place, Place], float] = defaultdict(float)
    for path, count in paths.items():
        for hop in pairwise(path):
            trips[hop] += count
    return trips


def calls_by_place(paths: Paths) -> dict[Place, list[tuple[Route, Path, int]]]:
    """The paths that call at each place, and how far along each of them it is."""
    calling = defaultdict(list)
    for route, counts in paths.items():
        for path in counts:
            for step, place in enumerate(path):
                calling[place].append((route, path, step))
    return calling


def expresses(paths: Paths) -> set[Route]:
    """Routes that keep passing stops which another route of their kind makes on the same road."""
    calling = calls_by_place(paths)
    hops = {route: _trips_by_hop(counts) for route, counts in paths.items()}
    found = set()
    for route, own in hops.items():
        passed = (_passed(route, *hop, calling[hop[0]], hops) for hop in own)
        if sum(passed) >= EXPRESS_SKIPS * len(own):
            found.add(route)
    # An express train stays if it is the only way to one of its stations.
    local = {p for r in paths.keys() - found if r.mode is Mode.SUBWAY for s in paths[r] for p in s}
    return {
        route
        for route in found
        if route.mode is not Mode.SUBWAY or all(map(local.issuperset, paths[route]))
    }


def _passed(
    route: Route,
    start: Place,
    end: Place,
    calling: list[tuple[Route, Path, int]],
    hops: Mapping[Route, Mapping[tuple[Place, Place], float]],
) -> int:
    """The most stops that another route makes between two places that `route` hops between."""
    passed = [0]
    for other, path, _ in calling:
        if other != route and other.vehicle == route.vehicle and end in path:
            stretch = path[path.index(start) : path.index(end) + 1]
            if len(stretch) > 2 and length(stretch) <= SAME_ROAD * abs(start.spot - end.spot):
                # A busway has stations of its own, beside the poles of the buses that it passes.
                same_poles = all(place.shared_by(route, other) for place in (start, end))
                rival = hops[route][start, end] < TRUNK * hops[other][start, stretch[1]]
                passed.append((len(stretch) - 2) * (same_poles and rival))
    return max(passed)
