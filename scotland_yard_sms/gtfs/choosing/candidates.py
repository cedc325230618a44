"""Every line that could be on the board: regular, ridden both ways, and joined to the rest."""

from collections.abc import Collection
from itertools import pairwise

from scotland_yard_sms.board.parts import connected_parts
from scotland_yard_sms.gtfs.network.lines import DraftLine, places_on, through, two_way_lines
from scotland_yard_sms.gtfs.network.paths import Paths, expresses, regular_paths
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.network.route_pairs import joint_lines
from scotland_yard_sms.gtfs.shortlist import Shortlist

MIN_STOPS = 3
STATION_WEIGHT = 5  # in street stops, when choosing between parts that no line joins


def playable_paths(paths: Paths, shortlist: Shortlist) -> Paths:
    """The paths without rare trips and expresses."""
    shortlist.keep(paths, "fewer than two stops in the area")
    paths = regular_paths(paths, shortlist.wanted)
    shortlist.keep(paths, "too rare")
    shortlist.keep(paths.keys() - (expresses(paths) - shortlist.wanted), "express")
    return {route: paths[route] for route in sorted(shortlist.routes)}


def candidate_lines(
    paths: Paths, dropped: Collection[Place], shortlist: Shortlist
) -> list[DraftLine]:
    """The two-way lines that join up, leaving out the `dropped` places."""
    lines = [
        line
        for route, ways in paths.items()
        if route.mode
        for line in two_way_lines(route, route.mode, ways, ways)
    ]
    lines += joint_lines(paths, lines)
    lines = through(lines, places_on(lines))
    shortlist.keep_lines(lines, "no move that can be ridden both ways within the area")
    lines = shortlist.keep_lines(
        through(lines, places_on(lines).difference(dropped)), "--drop-stop"
    )
    return shortlist.keep_lines(largest_part(lines), "unreachable from the rest")


def largest_part(lines: list[DraftLine], holding: Collection[Place] = ()) -> list[DraftLine]:
    """The lines of the largest connected part, preferring one that has all of `holding`."""
    parts = connected_parts(hop for line in lines for hop in pairwise(line.places))
    largest: set[Place] = max(
        (part for part in parts if len(part) >= MIN_STOPS),
        key=lambda part: (
            part.issuperset(holding),
            sum(STATION_WEIGHT if p.platforms else 1 for p in part),
        ),
        default=set(),
    )
    return [line for line in lines if line.places[0] in largest]
