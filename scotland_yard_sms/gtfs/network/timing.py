"""How often a line comes, how long its links take and how it is signed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from statistics import fmean, median_high
from typing import NamedTuple

from scotland_yard_sms.board.faults import MAX_MINUTES
from scotland_yard_sms.gtfs.network.lines import DraftLine
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.poles import Pole
from scotland_yard_sms.gtfs.timetable.trips import Runs, Timetable

UNEVEN = 1.3  # a link's headway over its line's, or the reverse, that is worth writing down
SHORTEST_RIDE = 0.5  # timetables in whole minutes give some links none


class LineTimes(NamedTuple):
    """A line's headways and rides, as `Line` has them, and its headsigns."""

    every: float
    every_by_link: tuple[float, ...]
    minutes: tuple[float, ...]
    headsigns: list[list[Counter[str]]]  # the trips that show each on each link, out and then back


class _Ride(NamedTuple):
    detour: int  # the line's other stops that it calls at on the way
    seconds: float
    runs: Runs
    call: int  # where it begins, in its pattern


def line_times(line: DraftLine, timetable: Timetable, places: Mapping[Pole, Place]) -> LineTimes:
    """Times a line by all the trips of its routes, whichever other stops they make."""
    rides: dict[tuple[Place, Place], list[_Ride]] = defaultdict(list)
    for route in line.run_by:
        for pattern, runs in timetable[route].items():
            for hop, ride in _rides(line, [pole and places.get(pole) for pole in pattern], runs):
                rides[hop].append(ride)
    headways, minutes = [], []
    for link in pairwise(line.places):
        # One way has no ride if a ring's trips begin and end between these two stops.
        ridden = [way for hop in (link, link[::-1]) if (way := _direct(rides[hop]))]
        direct = [ride for way in ridden for ride in way]
        taken, counts = [ride.seconds for ride in direct], [ride.runs.hourly for ride in direct]
        headways.append(float(min(max(1, round(60 / (sum(counts) / len(ridden)))), MAX_MINUTES)))
        minutes.append(max(SHORTEST_RIDE, round(fmean(taken, counts) / 30) / 2))
    every = median_high(headways)
    even = all(1 / UNEVEN <= headway / every <= UNEVEN for headway in headways)
    ways = line.places, line.places[::-1]
    headsigns = [[_headsigns(_direct(rides[hop])) for hop in pairwise(way)] for way in ways]
    return LineTimes(every, () if even else tuple(headways), tuple(minutes), headsigns)


def _headsigns(rides: list[_Ride]) -> Counter[str]:
    shown = Counter[str]()
    for ride in rides:
        for headsigns, trips in ride.runs.headsigns.items():
            shown[headsigns[ride.call]] += trips
    return shown


def _rides(
    line: DraftLine, calls: list[Place | None], runs: Runs
) -> Iterator[tuple[tuple[Place, Place], _Ride]]:
    """The rides that a pattern offers between neighbours on the line."""
    hops = {*pairwise(line.places), *pairwise(line.places[::-1])}
    stops = (call for call, place in enumerate(calls) if place in line.places)
    left: dict[Place | None, tuple[int, int]] = {}
    for number, (place, visit) in enumerate(groupby(stops, key=calls.__getitem__)):
        here = list(visit)
        for start, end in hops:
            if end is place and start in left:
                earlier, leaves = left[start]
                seconds = runs.seconds[here[0]] - runs.seconds[leaves]
                yield (start, end), _Ride(number - earlier - 1, seconds, runs, leaves)
        left[place] = number, here[-1]


def _direct(rides: list[_Ride]) -> list[_Ride]:
    """The most direct rides: not the long way round a ring, or out to the terminus and back."""
    least = min((ride.detour for ride in rides), default=0)
    return [ride for ride in rides if ride.detour == least]
