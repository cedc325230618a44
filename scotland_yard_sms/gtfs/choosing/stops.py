"""Chooses the stops, by taking away the least useful place each time.

Dead ends and closely spaced stops go first, and changes of line last. Stations always stay.
"""

import cmath
import heapq
import math
from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise

from scotland_yard_sms.gtfs.network.lines import DraftLine, places_on
from scotland_yard_sms.gtfs.network.places import Place

# A place's worth by the number of ways out: a dead end, a stop on the way, a fork, a crossing.
WORTH = (0, 0.4, 1, 2.5, 4)
ONLY_CHANGE = 0.5  # extra worth, at most, where two lines meet that part on every side
DAY = 8  # hours of trips, by which a line's service is weighed
SMALLEST_KM = 0.1
SAME_WAY = math.radians(35)


class _Network:
    """The lines, each with the places that have not yet been taken away."""

    def __init__(self, lines: Sequence[DraftLine]) -> None:
        self.lines = lines
        self.stops = [list(line.places) for line in lines]
        self.calling: dict[Place, set[int]] = defaultdict(set)
        for number, line in enumerate(lines):
            for place in line.places:
                self.calling[place].add(number)

    def neighbours(self, place: Place) -> set[Place]:
        hops = (hop for number in self.calling[place] for hop in pairwise(self.stops[number]))
        return {other for hop in hops if place in hop for other in hop} - {place}

    def holds_together_without(self, place: Place) -> bool:
        """Whether the lines that meet here also meet, through any others, somewhere else."""
        apart = {number for number in self.calling[place] if set(self.stops[number]) != {place}}
        queue = deque(sorted(apart)[:1])
        seen = set(queue)
        while queue and not apart <= seen:
            for other in self.stops[queue.popleft()]:
                if other is not place:
                    queue.extend(self.calling[other] - seen)
                    seen |= self.calling[other]
        return apart <= seen

    def remove(self, place: Place) -> None:
        for number in self.calling.pop(place):
            self.stops[number] = [other for other in self.stops[number] if other is not place]

    def worth(self, place: Place, spacing: float) -> float:
        """How useful a place is: by its ways out, the room around it and its service."""
        neighbours = self.neighbours(place)
        steps = [other.spot - place.spot for other in neighbours]
        room = min([spacing, *map(abs, steps)])
        often = math.log(2 + DAY * max(self.lines[number].hourly for number in self.calling[place]))
        change = ONLY_CHANGE * math.log(1 + DAY * self._trips_to_change(place, neighbours))
        return WORTH[min(_ways_out(steps), len(WORTH) - 1)] * room * (often + change)

    def _trips_to_change(self, place: Place, neighbours: set[Place]) -> float:
        """The service on the best change of lines that no neighbour offers too."""
        # Lines are grouped by where they go, because a hub may have hundreds.
        trips: dict[frozenset[Place], float] = defaultdict(float)
        for number in self.calling[place]:
            if onward := frozenset(neighbours.intersection(self.stops[number])):
                trips[onward] = max(trips[onward], self.lines[number].hourly)
        changes = (min(trips[a], trips[b]) for a, b in combinations(trips, 2) if a.isdisjoint(b))
        return max(changes, default=0)


def street_stops(lines: Sequence[DraftLine], target: int) -> int:
    """How many stops are not stations. Some always are, so the other modes have somewhere to go."""
    return max(target - sum(bool(place.platforms) for place in places_on(lines)), target // 5)


def thin(lines: Sequence[DraftLine], target: int, kept: set[Place]) -> set[Place]:
    """`target` places, or more if it takes more to join up every station and all of `kept`."""
    network = _Network(lines)
    stations = {place for place in network.calling if place.platforms}
    target = len(stations) + street_stops(lines, target)
    spacing = even_spacing(network.calling, target)
    fixed = stations | kept
    by_key = {place.key: place for place in network.calling}
    worths = {p.key: network.worth(p, spacing) for p in network.calling.keys() - fixed}
    queue = sorted((worth, key) for key, worth in worths.items())
    while queue and len(network.calling) > target:
        worth, key = heapq.heappop(queue)
        place = by_key[key]
        if worths.get(key) != worth or not network.holds_together_without(place):
            continue
        neighbours = network.neighbours(place)
        network.remove(place)
        del worths[key]
        for other in neighbours - fixed:
            worths[other.key] = network.worth(other, spacing)
            heapq.heappush(queue, (worths[other.key], other.key))
    return set(network.calling)


def _ways_out(steps: list[complex]) -> int:
    """How many streets leave a place. Routes along one street count once, wherever they stop."""
    bearings = sorted(map(cmath.phase, steps))
    circle = bearings + [bearing + math.tau for bearing in bearings[:1]]
    gaps = sum(after - before > SAME_WAY for before, after in pairwise(circle))
    # No gap at all means that routes leave on every side.
    return gaps or len(steps)


def even_spacing(places: Collection[Place], count: int) -> float:
    """Kilometres between `count` places if they were spread evenly over the network."""
    east = [place.spot.real for place in places]
    north = [place.spot.imag for place in places]
    return max(max(east) - min(east), max(north) - min(north), SMALLEST_KM) / math.sqrt(count)
