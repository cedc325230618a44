"""Chooses the routes: every subway line, then one at a time whichever gives most for its cost.

A route gives new ground and frequent service, and costs junctions and crossings.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import fmean

import networkx as nx

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.choosing.candidates import largest_part
from scotland_yard_sms.gtfs.choosing.crossings import Hop, crossed_by
from scotland_yard_sms.gtfs.choosing.stops import even_spacing, street_stops
from scotland_yard_sms.gtfs.network.lines import DraftLine, places_on
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.routes import Route

USUAL_RIDE = 3  # minutes, against which a wait is long or short
TRUNK = 1.5  # the worth in buses of a tram or a busway, which every local knows
SELDOM = 1.8  # trips an hour: a rarer line is taken only for want of any other
TOO_FEW = 0.75  # of the street stops asked for: with more, a board does without rare lines
TWO_NUMBERS = 0.5  # the worth of a line that goes out as one route and comes back as another
BESIDE_OTHER_MODE = 0.4  # the worth of ground that only another mode covers

# A junction needs one of the board's stops, and a crossing with no stop costs several junctions.
JUNCTION_SHARE = 1.1  # of the street stops: some junctions go with the stubs that make them
FEWEST_JUNCTIONS = 10
CROSSING_COST = 8
USUAL_COST = 10  # of having one more route at all, in junctions
STOPS_A_CROSSING = 6
# The least new ground that is worth a route, and a crossing, in gaps between the board's stops.
GROUND_A_ROUTE = 0.3
GROUND_A_CROSSING = 0.7
HUB_GROUND = 3  # what reaching one of the busiest places counts as


class _Candidate:
    """A route that is not on the board yet."""

    def __init__(self, lines: list[DraftLine], spacing: float) -> None:
        self.route, self.mode, self.lines = lines[0].route, lines[0].mode, lines
        self.places = places_on(lines)
        self.hops = {frozenset(hop) for line in lines for hop in pairwise(line.places)}
        # Points along each line, with how far each is from the routes chosen, from 0 to 1.
        self.room = [dict.fromkeys(_dotted(line, spacing / 2), 1.0) for line in lines]

    def discount_near(self, chosen: "_Candidate", spacing: float) -> None:
        """Counts its ground as less new where a route that has just been chosen runs near."""
        least = 0 if chosen.mode is self.mode else BESIDE_OTHER_MODE
        dots = [dot for room in chosen.room for dot in room]
        for room in self.room:
            for spot in room:
                room[spot] = min(room[spot], max(least, min(abs(spot - d) for d in dots) / spacing))


class _Choice:
    """The routes chosen so far, and the junctions and crossings that are left to spend."""

    def __init__(self, lines: Sequence[DraftLine], stops: int, hubs: set[Place]) -> None:
        self.street_stops, self.hubs = street_stops(lines, stops), hubs
        self.spacing = even_spacing(places_on(lines), stops)
        by_route = defaultdict(list)
        for line in lines:
            by_route[line.route].append(line)
        self.offers = {
            route: _Candidate(by_route[route], self.spacing) for route in sorted(by_route)
        }
        self.crossed = crossed_by({hop for offer in self.offers.values() for hop in offer.hops})
        self.junctions_left = max(FEWEST_JUNCTIONS, JUNCTION_SHARE * self.street_stops)
        self.crossings_left = stops / STOPS_A_CROSSING
        self.hops: set[Hop] = set()
        self.neighbours: dict[Place, set[Hop]] = {}

    def take(self, route: Route) -> None:
        offer = self.offers.pop(route)
        self.junctions_left -= self._junctions(offer)
        # Subways cross each other whatever is chosen.
        self.crossings_left -= self._crossings(offer) * (offer.mode is not Mode.SUBWAY)
        self.hops |= offer.hops
        for hop in offer.hops:
            for place in hop:
                self.neighbours.setdefault(place, set()).add(hop)
        for other in self.offers.values():
            other.discount_near(offer, self.spacing)

    def best(self, hourly: float) -> tuple[Route, float] | None:
        """The route that gives most for what it costs, and its gain, if any still fits.

        Only lines with at least `hourly` trips an hour count.
        """
        scores = []
        least = 0 if self.has_under(1) else GROUND_A_ROUTE
        spare_junctions, spare_crossings = max(0, self.junctions_left), max(0, self.crossings_left)
        for route, offer in self.offers.items():
            ground, gain = self._gain(offer, hourly)
            junctions, crossings = self._junctions(offer), self._crossings(offer)
            fits = junctions <= spare_junctions and crossings <= spare_crossings
            if (gain and not self.hops) or (
                fits and ground > least + GROUND_A_CROSSING * crossings
            ):
                scores.append(
                    (gain / (USUAL_COST + junctions + CROSSING_COST * crossings), route, gain)
                )
        return max(scores, key=lambda score: score[0])[1:] if scores else None

    def has_under(self, share: float) -> bool:
        """Whether it has less than this share of the street stops asked for."""
        return sum(not place.platforms for place in self.neighbours) < share * self.street_stops

    def _gain(self, offer: _Candidate, hourly: float) -> tuple[float, float]:
        """The new ground on those of its lines that join on, and what that is worth."""
        ground = gain = 0.0
        for line, room in zip(offer.lines, offer.room, strict=True):
            joins = not self.hops or not self.neighbours.keys().isdisjoint(line.places)
            if joins and line.hourly >= hourly:
                hubs = self.hubs.intersection(line.places) - self.neighbours.keys()
                new = sum(room.values()) / 2 + HUB_GROUND * len(hubs)
                ground, gain = ground + new, gain + new * worth(line)
        return ground, gain

    def _junctions(self, offer: _Candidate) -> int:
        """How many street stops it would turn into junctions."""
        return sum(
            len(known) <= 2 < len(known | {hop for hop in offer.hops if place in hop})
            for place in offer.places
            if not place.platforms and (known := self.neighbours.get(place))
        )

    def _crossings(self, offer: _Candidate) -> int:
        return sum(len(self.crossed[hop] & self.hops) for hop in offer.hops - self.hops)


def choose(
    lines: Sequence[DraftLine],
    stops: int,
    wanted: Sequence[DraftLine],
    places: Collection[Place],
    hubs: set[Place],
) -> tuple[list[DraftLine], dict[Route, float]]:
    """The chosen lines, and the gain from each route that was not needed but only worth having.

    `lines` must be joined up. Every subway is taken, as are `wanted` and a way to `places`.
    """
    network = _Choice(lines, stops, hubs)
    needed = _needed(lines, wanted, places)
    for route in dict.fromkeys(line.route for line in needed):
        network.take(route)
    gains = {}
    while best := network.best(SELDOM) or (network.has_under(TOO_FEW) and network.best(0)):
        route, gain = best
        gains[route] = gain
        network.take(route)
    chosen = largest_part(
        [line for line in lines if line.route not in network.offers], places_on(needed)
    )
    # Where the choice is too small to be a board, there is nothing to leave out.
    return chosen or list(lines), gains


def lines_of(routes: Collection[Route], lines: Sequence[DraftLine]) -> list[DraftLine]:
    """Each route's own lines, or else the best one that it shares with a way back."""
    found = []
    for route in sorted(routes):
        shared = sorted((line for line in lines if route in line.run_by), key=worth)
        found += [line for line in lines if line.route == route] or shared[-1:]
    return found


def worth(line: DraftLine) -> float:
    """The worth of a kilometre of a line. Halving a long wait gains more than a short one."""
    prompt = USUAL_RIDE / (USUAL_RIDE + 30 / line.hourly)
    stations = fmean(place.has_station_for(line.route) for place in line.places)
    trunk = 1 + (TRUNK - 1) * (stations if line.mode is Mode.BUS else 1)
    return prompt**2 * trunk * (TWO_NUMBERS if len(line.run_by) > 1 else 1)


def _needed(
    lines: Sequence[DraftLine], wanted: Sequence[DraftLine], places: Collection[Place]
) -> list[DraftLine]:
    """The lines that must be there, and the best ones to join them up."""
    calls: nx.Graph[DraftLine | Place] = nx.Graph()
    for line in lines:
        calls.add_edges_from(((line, place) for place in line.places), weight=1 / worth(line))
    goals: list[DraftLine | Place] = [
        *(line for line in lines if line.mode is Mode.SUBWAY),
        *wanted,
        *sorted(places, key=lambda place: place.key),
    ]
    if goals and isinstance(goals[0], Place):
        goals.insert(0, max((line for line in lines if goals[0] in line.places), key=worth))
    reached = dict.fromkeys(goals[:1])
    for goal in goals:
        _, path = nx.multi_source_dijkstra(calls, list(reached), goal)
        reached |= dict.fromkeys(path)
    return [line for line in reached if isinstance(line, DraftLine)]


def _dotted(line: DraftLine, gap: float) -> list[complex]:
    """Points along a line, `gap` kilometres apart."""
    dots, ahead = [], gap / 2
    for one, other in pairwise(place.spot for place in line.places):
        km = abs(other - one)
        while ahead < km:
            dots.append(one + (other - one) * ahead / km)
            ahead += gap
        ahead -= km
    return dots or [line.places[0].spot]
