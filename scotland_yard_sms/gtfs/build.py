"""From a feed to a board, with an account of what was left out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, pairwise

import networkx as nx

from scotland_yard_sms.board.faults import MAX_STOP_NUMBER, some, validate
from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.gtfs.assembly import assemble
from scotland_yard_sms.gtfs.days import service_on
from scotland_yard_sms.gtfs.feed import BadFeed, Feed
from scotland_yard_sms.gtfs.lines import RoughLine, through, two_way_lines
from scotland_yard_sms.gtfs.opposites import joint_lines
from scotland_yard_sms.gtfs.places import Place, merge_poles
from scotland_yard_sms.gtfs.poles import Area, read_poles, read_transfers
from scotland_yard_sms.gtfs.regular import Paths, expresses, paths_between, regular_paths
from scotland_yard_sms.gtfs.routes import Route, read_routes
from scotland_yard_sms.gtfs.signs import spoken
from scotland_yard_sms.gtfs.thinning import thin
from scotland_yard_sms.gtfs.timing import line_times
from scotland_yard_sms.gtfs.trips import Timetable, read_timetable

MIN_STOPS = 3
STATION_WEIGHT = 5  # in street stops, when choosing between parts that no line joins


@dataclass(frozen=True)
class Wishes:
    area: Area
    day: str | date = "saturday"
    stops: int = 70
    name: str = ""
    modes: Mapping[int, Mode | None] = field(default_factory=dict)
    mode_names: Mapping[Mode, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Built:
    board: Board
    day: date
    notes: list[str]


class RouteTally:
    """Follows the routes through each stage, and notes those that do not come out of it."""

    def __init__(self, routes: Iterable[Route], notes: list[str]) -> None:
        self.routes = set(routes)
        self.notes = notes

    def keep(self, routes: Iterable[Route], reason: str) -> None:
        kept = set(routes)
        if dropped := sorted(route.name for route in self.routes - kept):
            self.notes.append(f"Dropped, {reason}: {some(dropped, '; ')}.")
        self.routes = kept


def build_board(feed: Feed, wishes: Wishes) -> Built:
    notes: list[str] = []
    routes = read_routes(feed, wishes.modes)
    poles = read_poles(feed, wishes.area)
    day, services = service_on(feed, wishes.day)
    timetable = read_timetable(feed, services, routes, poles, notes)
    if not timetable:
        cause = f"On {day:%A} {day}, stop_times.txt has no trip that stops within {wishes.area}."
        raise BadFeed("\n".join([cause, *notes]))
    tally = RouteTally(timetable, notes)
    timetable = _in_play(timetable, tally)
    places = {
        pole: place
        for pole, place in merge_poles(timetable, read_transfers(feed, poles)).items()
        if abs(place.spot) <= wishes.area.radius
    }
    lines = _largest_part(_lines(paths_between(timetable, places), tally), tally)
    if not lines:
        raise BadFeed(
            f"No board can be made: within {wishes.area}, from 10:00 to 18:00 on {day:%A} {day}, "
            f"no {MIN_STOPS} stops are joined by regular service in both directions. "
            "Try a larger --radius, or another --around or --day."
            + "".join(f"\n{n}" for n in notes)
        )
    lines = _thinned(lines, wishes.stops, tally)
    if lost := {place for place in places.values() if place.platforms} - _places(lines):
        stations = sorted(spoken(min(place.platforms).name, station=True) for place in lost)
        notes.append(f"Dropped with their lines, these stations: {some(stations, '; ')}.")
    times = {line: line_times(line, timetable, places) for line in lines}
    board = assemble(times, poles, wishes.name, wishes.mode_names)
    validate(board)
    return Built(board, day, notes)


def _in_play(timetable: Timetable, tally: RouteTally) -> Timetable:
    for kind in sorted({route.route_type for route in timetable if not route.mode}):
        others = (route for route in tally.routes if route.mode or route.route_type != kind)
        tally.keep(others, f"route type {kind} (--mode {kind}=bus would keep it)")
    tally.keep(filter(timetable.get, tally.routes), "no daytime service")
    return {route: timetable[route] for route in sorted(tally.routes)}


def _lines(paths: Paths, tally: RouteTally) -> list[RoughLine]:
    tally.keep(paths, "fewer than two stops in the area")
    paths = regular_paths(paths)
    tally.keep(paths, "too rare")
    tally.keep(paths.keys() - expresses(paths), "express")
    lines = [
        line
        for route in sorted(tally.routes)
        if route.mode
        for line in two_way_lines(route, route.mode, paths[route], paths[route])
    ]
    joint = joint_lines({route: paths[route] for route in tally.routes}, lines)
    # From here on, a pair of routes is accounted for under its joint name.
    tally.routes -= {route for pair in joint for route in pair}
    lines += chain.from_iterable(joint.values())
    tally.keep((line.route for line in lines), "no move with regular service both ways")
    return lines


def _largest_part(lines: list[RoughLine], tally: RouteTally) -> list[RoughLine]:
    network: nx.Graph[Place] = nx.Graph(hop for line in lines for hop in pairwise(line.places))
    largest: set[Place] = max(
        (part for part in nx.connected_components(network) if len(part) >= MIN_STOPS),
        key=lambda part: sum(STATION_WEIGHT if place.platforms else 1 for place in part),
        default=set(),
    )
    joined = [line for line in lines if line.places[0] in largest]
    tally.keep((line.route for line in joined), "unreachable from the rest")
    if cut_off := len(network) - len(largest):
        tally.notes.append(f"Dropped {cut_off} stops that no line joins to the rest.")
    return joined


def _thinned(lines: list[RoughLine], target: int, tally: RouteTally) -> list[RoughLine]:
    before = len(_places(lines))
    lines = through(lines, thin(lines, target))
    tally.keep((line.route for line in lines), "no move of its own between the stops kept")
    after = len(_places(lines))
    if after > MAX_STOP_NUMBER:
        raise BadFeed(f"The area needs {after:,} stops, too many to play. Use a smaller --radius.")
    if after < before:
        tally.notes.append(f"Thinned {before} stops to {after}.")
    if after > target:
        tally.notes.append(
            f"That leaves more than {target} stops, to keep every station and join them all up. "
            "A smaller --radius gives fewer."
        )
    return lines


def _places(lines: list[RoughLine]) -> set[Place]:
    return {place for line in lines for place in line.places}
