"""Reduces a day's timetable to patterns: the poles that trips call at, and how often.

A trip counts if it is halfway through the area within the hours of play.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from math import ceil
from sys import intern
from typing import NamedTuple

from scotland_yard_sms.board.faults import some
from scotland_yard_sms.gtfs.feed.files import BadFeed, Feed
from scotland_yard_sms.gtfs.feed.translations import Translations
from scotland_yard_sms.gtfs.options import HOUR, Hours
from scotland_yard_sms.gtfs.timetable.poles import Pole, Stops
from scotland_yard_sms.gtfs.timetable.routes import Route

_NO_TIME = -1
_USUAL_STEP_KM = 0.4  # between stops outside the area, whose positions are not kept
_SAME_STOP_KM = 0.1
_REFUSED = ("1", "2")  # a pickup or drop-off that is never made, or only if booked by phone

# The poles called at, with `None` for each spell outside the area.
Pattern = tuple[Pole | None, ...]


class Runs(NamedTuple):
    """The trips that follow one pattern."""

    hourly: float
    seconds: tuple[float, ...]  # the mean time from the first call to each
    headsigns: Counter[tuple[str, ...]]  # the trips that show these, one at each call


# A route that only runs on other days or at other hours has no patterns.
Timetable = dict[Route, dict[Pattern, Runs]]


class _Call(NamedTuple):
    """The part of a row of stop_times.txt that many trips share."""

    stop_id: str
    picks_up: bool
    drops_off: bool
    headsign: str


@dataclass(slots=True)
class _Trip:
    """A trip's rows, by column. They come in any order, so ten million may be held at once."""

    headsign: str
    sequences: "array[int]" = field(default_factory=lambda: array("i"))
    times: "array[int]" = field(default_factory=lambda: array("i"))
    calls: list[_Call] = field(default_factory=list)

    def in_order(self) -> tuple[list[_Call], list[float]]:
        """Its calls and their times, without any row that the feed repeats."""
        rows = sorted(set(zip(self.sequences, self.times, self.calls, strict=True)))
        return [call for _, _, call in rows], [time for _, time, _ in rows]

    @property
    def lacks_its_start(self) -> bool:
        """Whether its calls are numbered from midway, as where a feed is cut from a larger one."""
        first, second, *_ = *sorted(self.sequences), 0, 0
        return first > max(1, second - first)


def read_timetable(
    feed: Feed,
    translations: Translations,
    services: set[str],
    hours: Hours,
    routes: Mapping[str, Route],
    stops: Stops,
) -> Timetable:
    """The patterns of each route that enters the area, on the day that `services` run."""
    route_ids, trips = _read_trips(feed, translations, services, routes)
    repeats = _read_frequencies(feed, hours)
    enters = _read_calls(feed, route_ids, trips, stops)
    if missing := set(routes.values()).difference(map(routes.get, enters)):
        signs = (r.sign for r in sorted(missing, key=lambda r: (r.vehicle == "bus", r)))
        feed.notes.append(f"Dropped, no trips in the feed: {some(signs, '; ')}.")
    timetable: Timetable = {routes[route_id]: {} for route_id in enters if enters[route_id]}
    cut = {route_ids[trip_id] for trip_id, trip in trips.items() if trip.lacks_its_start}
    for trip_id, trip in trips.items():
        calls, times = trip.in_order()
        if stops.unreadable:
            _refuse_gaps(calls, stops)
        poles = [stops.poles.get(call.stop_id) for call in calls]
        if not (usable := list(_usable(calls, poles))):
            continue
        _fill_in(times, poles)
        middle = (times[usable[0]] + times[usable[-1]]) / 2
        if departures := repeats.get(trip_id, hours.opens <= middle < hours.closes):
            terminus = "" if route_ids[trip_id] in cut else stops.names.get(calls[-1].stop_id, "")
            headsigns = tuple(calls[n].headsign or trip.headsign or terminus for n in usable)
            runs = Runs(
                departures * HOUR / (hours.closes - hours.opens),
                tuple(times[n] - times[usable[0]] for n in usable),
                Counter({headsigns: ceil(departures)}),
            )
            patterns = timetable[routes[route_ids[trip_id]]]
            pattern = tuple(poles[n] for n in usable)
            patterns[pattern] = _together(patterns[pattern], runs) if pattern in patterns else runs
    return timetable


def _refuse_gaps(calls: Sequence[_Call], stops: Stops) -> None:
    """Fails at an unreadable stop between two in the area. Any other counts as outside it."""
    ids = [stop_id for stop_id, _ in groupby(call.stop_id for call in calls)]
    for before, stop_id, after in zip(ids, ids[1:], ids[2:], strict=False):
        lost = stop_id in stops.unreadable and stop_id not in stops.names
        if lost and before != after and before in stops.poles and after in stops.poles:
            raise BadFeed(stops.unreadable[stop_id])


def _together(one: Runs, other: Runs) -> Runs:
    hourly = one.hourly + other.hourly
    pairs = zip(one.seconds, other.seconds, strict=True)
    seconds = tuple((a * one.hourly + b * other.hourly) / hourly for a, b in pairs)
    return Runs(hourly, seconds, one.headsigns + other.headsigns)


def _read_trips(
    feed: Feed, translations: Translations, services: set[str], routes: Mapping[str, Route]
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
        feed.notes.append(
            f"Ignored trips on routes that routes.txt lacks, such as {min(unknown)!r}."
        )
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
    feed: Feed, route_ids: Mapping[str, str], trips: Mapping[str, _Trip], stops: Stops
) -> dict[str, bool]:
    """Fills in the trips. Returns whether each route that has calls enters the area on any day."""
    called, enters = set(), dict[str, bool]()

    @cache  # so that equal calls are held once
    def call(stop_id: str, pickup: str, drop_off: str, sign: str) -> _Call:
        called.add(stop_id)
        return _Call(stop_id, pickup not in _REFUSED, drop_off not in _REFUSED, sign)

    optional = "departure_time arrival_time pickup_type drop_off_type stop_headsign"
    with feed.table("stop_times.txt", "trip_id stop_id stop_sequence", optional) as rows:
        for trip_id, stop_id, sequence, departs, arrives, pickup, drop_off, sign in rows:
            if (route_id := route_ids.get(trip_id)) is not None and not enters.get(route_id):
                enters[route_id] = stop_id in stops.poles
            if trip := trips.get(trip_id):
                if not sequence.isdecimal():
                    raise ValueError(f"stop_sequence must be a whole number, not {sequence!r}")
                trip.sequences.append(int(sequence))
                trip.times.append(_seconds(departs or arrives))
                trip.calls.append(call(stop_id, pickup, drop_off, sign))
    if unknown := called.difference(stops.names, stops.unreadable, [""]):
        feed.notes.append(f"Cut routes at stops that stops.txt lacks, such as {min(unknown)!r}.")
    return enters


@lru_cache(maxsize=36 * HOUR)
def _seconds(time: str) -> int:
    """A time in seconds since the service day began, so 25:30:00 is in the next small hours."""
    if not time:
        return _NO_TIME
    if not (clock := re.fullmatch(r"(\d{1,3}):(\d\d)(?::(\d\d))?", time)):
        raise ValueError(f"{time!r} is not a time such as 14:05:00")
    return int(clock[1]) * HOUR + int(clock[2]) * 60 + int(clock[3] or 0)


def _usable(calls: Sequence[_Call], poles: Sequence[Pole | None]) -> Iterator[int]:
    """The calls where a player can both get on and get off, and the first of each spell outside."""
    previous = None
    for n, (call, pole) in enumerate(zip(calls, poles, strict=True)):
        limited = not (call.picks_up and call.drops_off)
        if pole is not previous and not (limited and _is_barred(n, calls, poles)):
            previous = pole
            yield n


def _is_barred(position: int, calls: Sequence[_Call], poles: Sequence[Pole | None]) -> bool:
    """Whether riders cannot get on, or off. A vehicle may call twice at a stop, once for each."""
    if not (here := poles[position]):
        return False
    around = range(len(calls))[max(position - 1, 0) : position + 2]
    visit = [n for n in around if (p := poles[n]) and abs(p.spot - here.spot) <= _SAME_STOP_KM]
    # Nobody needs to get on at the end of a trip, or off at its start.
    on = any(calls[n].picks_up or n == len(calls) - 1 for n in visit)
    off = any(calls[n].drops_off or n == 0 for n in visit)
    return not (on and off)


def _fill_in(times: list[float], poles: Sequence[Pole | None]) -> None:
    """Gives every call a time. Only a trip's ends need have one, so the rest go by distance."""
    if _NO_TIME not in times or not (timed := [n for n, t in enumerate(times) if t != _NO_TIME]):
        return
    times[: timed[0]] = [times[timed[0]]] * timed[0]
    times[timed[-1] :] = [times[timed[-1]]] * (len(times) - timed[-1])
    for start, end in pairwise(timed):
        steps = (
            abs(a.spot - b.spot) if a and b else 0 for a, b in pairwise(poles[start : end + 1])
        )
        along = list(accumulate(step or _USUAL_STEP_KM for step in steps))
        for n, km in enumerate(along[:-1], start + 1):
            times[n] = times[start] + (times[end] - times[start]) * km / along[-1]
