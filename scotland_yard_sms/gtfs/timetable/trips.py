"""Reduces a day's timetable to patterns: the poles that trips call at, and how often.

A trip counts if it is halfway through the area within the hours of play.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, count, groupby, pairwise
from math import ceil
from sys import intern
from typing import NamedTuple

from scotland_yard_sms.board.faults import some
from scotland_yard_sms.gtfs.feed.files import BadFeed, Feed
from scotland_yard_sms.gtfs.feed.translations import Translations
from scotland_yard_sms.gtfs.options import HOUR, Hours
from scotland_yard_sms.gtfs.timetable.poles import Pole
from scotland_yard_sms.gtfs.timetable.routes import Route

_OUTSIDE = 0
_NO_TIME = -1
_USUAL_STEP_KM = 0.4  # between stops outside the area, whose positions are not kept
_SAME_STOP_KM = 0.1
_NO_PICKUP, _NO_DROP_OFF = 1, 2
# Never, or only if booked by phone.
_REFUSED = ("1", "2")

# The poles called at, with `None` for each spell outside the area.
Pattern = tuple[Pole | None, ...]


class Runs(NamedTuple):
    """A pattern's trips an hour, and their mean seconds from its first call to each."""

    hourly: float
    seconds: tuple[float, ...]
    headsigns: Counter[tuple[str, ...]]  # the trips that show these, one at each call


# A route that only runs on other days or at other hours has no patterns.
Timetable = dict[Route, dict[Pattern, Runs]]


# Its sequence, its pole's number with the restrictions in the last two bits, its time and headsign.
_Call = tuple[int, int, int, str]


@dataclass(slots=True)
class _Trip:
    headsign: str
    # Rows come in any order, so all are kept until the end, packed so that ten million fit.
    packed: "array[int]" = field(default_factory=lambda: array("i"))
    headsigns: list[str] = field(default_factory=list)
    last: int = -1  # the highest sequence so far
    terminus: str = ""  # and that call's stop id

    @property
    def calls(self) -> list[_Call]:
        columns = self.packed[::3], self.packed[1::3], self.packed[2::3], self.headsigns
        return sorted(set(zip(*columns, strict=True)))

    @property
    def lacks_its_start(self) -> bool:
        """Whether its calls are numbered from midway, as where a feed is cut from a larger one."""
        first, second, *_ = *sorted(self.packed[::3]), 0, 0
        return first > max(1, second - first)


def read_timetable(
    feed: Feed,
    translations: Translations,
    services: set[str],
    hours: Hours,
    routes: Mapping[str, Route],
    poles: Mapping[str, Pole | None],
    names: Mapping[str, str],
    unreadable: Mapping[str, str],
    notes: list[str],
) -> Timetable:
    """Reads each route's patterns. `unreadable` has the fault of each bad row of stops.txt."""
    listed = [None, *filter(None, poles.values())]
    faults = [fault for stop_id, fault in unreadable.items() if stop_id not in poles]
    # A spoilt stop is outside too, but is numbered below 0 so that its fault can be found.
    numbers = {stop_id: ~n for n, stop_id in enumerate(s for s in unreadable if s not in poles)}
    inside = count(1)
    numbers |= {stop_id: next(inside) if pole else _OUTSIDE for stop_id, pole in poles.items()}
    route_ids, trips = _read_trips(feed, translations, services, routes, notes)
    repeats = _read_frequencies(feed, hours)
    enters = _read_calls(feed, route_ids, trips, numbers, notes)
    if missing := set(routes.values()).difference(map(routes.get, enters)):
        signs = (r.sign for r in sorted(missing, key=lambda r: (r.vehicle == "bus", r)))
        notes.append(f"Dropped, no trips in the feed: {some(signs, '; ')}.")
    timetable: Timetable = {routes[route_id]: {} for route_id in enters if enters[route_id]}
    cut = {route_ids[trip_id] for trip_id, trip in trips.items() if trip.lacks_its_start}
    for trip_id, trip in trips.items():
        calls = _past_unreadable_stops(trip.calls, faults) if faults else trip.calls
        if not (usable := list(_usable(calls, listed))):
            continue
        patterns = timetable[routes[route_ids[trip_id]]]
        times = _times(calls, listed)
        middle = (times[usable[0]] + times[usable[-1]]) / 2
        if departures := repeats.get(trip_id, hours.opens <= middle < hours.closes):
            pattern = tuple(listed[calls[n][1] >> 2] for n in usable)
            terminus = "" if route_ids[trip_id] in cut else names.get(trip.terminus, "")
            runs = Runs(
                departures * HOUR / (hours.closes - hours.opens),
                tuple(times[n] - times[usable[0]] for n in usable),
                Counter({tuple(calls[n][3] or terminus for n in usable): ceil(departures)}),
            )
            patterns[pattern] = _together(patterns[pattern], runs) if pattern in patterns else runs
    return timetable


def _past_unreadable_stops(calls: list[_Call], faults: list[str]) -> list[_Call]:
    """Counts an unreadable stop as outside the area, or fails if both its neighbours are inside."""
    numbers = [number for number, _ in groupby(call >> 2 for _, call, *_ in calls)]
    for before, number, after in zip(numbers, numbers[1:], numbers[2:], strict=False):
        if number < 0 < min(before, after) and before != after:
            raise BadFeed(faults[~number])
    return [(sequence, max(call, _OUTSIDE), time, sign) for sequence, call, time, sign in calls]


def _together(one: Runs, other: Runs) -> Runs:
    hourly = one.hourly + other.hourly
    pairs = zip(one.seconds, other.seconds, strict=True)
    seconds = tuple((a * one.hourly + b * other.hourly) / hourly for a, b in pairs)
    return Runs(hourly, seconds, one.headsigns + other.headsigns)


def _read_trips(
    feed: Feed,
    translations: Translations,
    services: set[str],
    routes: Mapping[str, Route],
    notes: list[str],
) -> tuple[dict[str, str], dict[str, _Trip]]:
    """Every trip's route id, and the trips that run on the day."""
    route_ids, trips, unknown = {}, {}, set()
    with feed.table("trips.txt", "trip_id route_id service_id", "trip_headsign") as rows:
        for trip_id, route_id, service, sign in rows:
            if route_id not in routes:
                unknown.add(route_id)
                continue
            route_ids[trip_id] = intern(route_id)
            if service in services:
                trips[trip_id] = _Trip(intern(translations.of("trip_headsign", trip_id, sign)))
    if unknown:
        notes.append(f"Ignored trips on routes that routes.txt lacks, such as {min(unknown)!r}.")
    return route_ids, trips


def _read_frequencies(feed: Feed, hours: Hours) -> dict[str, float]:
    """How many times each trip that is given as a headway runs in the hours of play."""
    spells = set()
    with feed.table("frequencies.txt", "trip_id start_time end_time headway_secs") as rows:
        for trip_id, start, end, headway in rows:
            if not headway.isdecimal():
                raise ValueError(f"headway_secs must be a whole number, not {headway!r}")
            seconds = min(_seconds(end), hours.closes) - max(_seconds(start), hours.opens)
            spells.add((trip_id, start, max(seconds, 0) / int(headway) if int(headway) else 0))
    repeats: dict[str, float] = defaultdict(float)
    for trip_id, _, departures in sorted(spells):
        repeats[trip_id] += departures
    return repeats


def _read_calls(
    feed: Feed,
    route_ids: Mapping[str, str],
    trips: Mapping[str, _Trip],
    numbers: Mapping[str, int],
    notes: list[str],
) -> dict[str, bool]:
    """Fills in the trips. Returns whether each route that has calls enters the area on any day."""
    unknown, enters = set(), dict[str, bool]()
    optional = "departure_time arrival_time pickup_type drop_off_type stop_headsign"
    with feed.table("stop_times.txt", "trip_id stop_id stop_sequence", optional) as rows:
        for trip_id, stop_id, sequence, departs, arrives, pickup, drop_off, sign in rows:
            number = numbers.get(stop_id, _OUTSIDE)
            if (route_id := route_ids.get(trip_id)) is not None and not enters.get(route_id):
                enters[route_id] = number > _OUTSIDE
            if trip := trips.get(trip_id):
                if stop_id not in numbers:
                    unknown.add(stop_id)
                if not sequence.isdecimal():
                    raise ValueError(f"stop_sequence must be a whole number, not {sequence!r}")
                limits = _NO_PICKUP * (pickup in _REFUSED) | _NO_DROP_OFF * (drop_off in _REFUSED)
                order = int(sequence)
                trip.packed.extend((order, number << 2 | limits, _seconds(departs or arrives)))
                trip.headsigns.append(intern(sign) if sign else trip.headsign)
                if order > trip.last:
                    trip.last, trip.terminus = order, stop_id
    if unknown := unknown - {""}:
        notes.append(f"Cut routes at stops that stops.txt lacks, such as {min(unknown)!r}.")
    return enters


@lru_cache(maxsize=36 * HOUR)
def _seconds(time: str) -> int:
    """A time in seconds since the service day began, so 25:30:00 is in the next small hours."""
    if not time:
        return _NO_TIME
    if not (clock := re.fullmatch(r"(\d{1,3}):(\d\d)(?::(\d\d))?", time)):
        raise ValueError(f"{time!r} is not a time such as 14:05:00")
    return int(clock[1]) * HOUR + int(clock[2]) * 60 + int(clock[3] or 0)


def _usable(calls: list[_Call], listed: list[Pole | None]) -> Iterator[int]:
    """The calls where a player can both get on and get off, and the first of each spell outside."""
    previous = _OUTSIDE
    for position, (_, call, _, _) in enumerate(calls):
        number = call >> 2
        if number != previous and not (call & 3 and _is_barred(position, calls, listed)):
            previous = number
            yield position


def _is_barred(position: int, calls: list[_Call], listed: list[Pole | None]) -> bool:
    """Whether riders cannot get on, or off. A vehicle may call twice at a stop, once for each."""
    if not (here := listed[calls[position][1] >> 2]):
        return False
    limits = _NO_PICKUP | _NO_DROP_OFF
    for n in range(len(calls))[max(position - 1, 0) : position + 2]:
        if (pole := listed[calls[n][1] >> 2]) and abs(pole.spot - here.spot) <= _SAME_STOP_KM:
            limits &= calls[n][1] & ~(_NO_DROP_OFF * (n == 0) | _NO_PICKUP * (n == len(calls) - 1))
    return bool(limits)


def _times(calls: list[_Call], listed: list[Pole | None]) -> list[float]:
    """Each call's time. Only a trip's ends need have one, so the rest go by distance."""
    times: list[float] = [time for _, _, time, _ in calls]
    if _NO_TIME not in times:
        return times
    timed = [n for n, time in enumerate(times) if time != _NO_TIME]
    if not timed:
        return times
    times[: timed[0]] = [times[timed[0]]] * timed[0]
    times[timed[-1] :] = [times[timed[-1]]] * (len(times) - timed[-1])
    for start, end in pairwise(timed):
        poles = (listed[call >> 2] for _, call, _, _ in calls[start : end + 1])
        steps = (abs(a.spot - b.spot) if a and b else 0 for a, b in pairwise(poles))
        along = list(accumulate(step or _USUAL_STEP_KM for step in steps))
        for n, km in enumerate(along[:-1], start + 1):
            times[n] = times[start] + (times[end] - times[start]) * km / along[-1]
    return times
