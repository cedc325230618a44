"""Reads what one or more feeds run in the area, on the day and in the hours of play."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

from scotland_yard_sms.board.faults import some
from scotland_yard_sms.gtfs.feed.files import BadFeed, Feed
from scotland_yard_sms.gtfs.feed.translations import Translations
from scotland_yard_sms.gtfs.lookup import centre_named
from scotland_yard_sms.gtfs.options import BuildOptions, LatLon
from scotland_yard_sms.gtfs.timetable.days import service_on
from scotland_yard_sms.gtfs.timetable.poles import (
    Area,
    Pole,
    Stops,
    Transfers,
    read_stops,
    read_transfers,
)
from scotland_yard_sms.gtfs.timetable.routes import read_routes
from scotland_yard_sms.gtfs.timetable.trips import Timetable, read_timetable

# A station on the edge may have a platform just outside.
MARGIN_KM = 0.3
IN_STATION_KM = 0.02
MAX_POLES = 50_000


@dataclass
class AreaService:
    """What all the feeds together run in the area."""

    area: Area
    days: list[date] = field(default_factory=list)  # one for each feed
    timetable: Timetable = field(default_factory=dict)
    transfers: Transfers = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class _NoService(BadFeed):
    """A feed has nothing in the area. That is no fault if another feed has."""


def read_area(feeds: Sequence[Feed], options: BuildOptions) -> AreaService:
    around = options.around
    centre = around if isinstance(around, LatLon) else centre_named(around, _all_stops(feeds))
    service = AreaService(Area(centre, options.radius))
    for number, feed in enumerate(feeds):
        with _blaming(feed, feeds) as prefix:
            try:
                _add(service, feed, f"{number}:", options)
            except _NoService as cause:
                feed.notes.append(str(cause))
            service.notes += [prefix + note for note in feed.notes]
    if not service.timetable:
        raise BadFeed("\n".join(service.notes))
    return service


@contextmanager
def _blaming(feed: Feed, feeds: Sequence[Feed]) -> Iterator[str]:
    """Puts the feed's path before its faults, if there are several feeds. Gives that prefix."""
    prefix = f"{feed.path}: " if len(feeds) > 1 else ""
    try:
        yield prefix
    except BadFeed as fault:
        raise BadFeed(f"{prefix}{fault}") from None


def _all_stops(feeds: Sequence[Feed]) -> Iterator[Pole]:
    for feed in feeds:
        with _blaming(feed, feeds):
            yield from read_stops(feed, Translations(feed), {})


def _add(service: AreaService, feed: Feed, id_prefix: str, options: BuildOptions) -> None:
    translations = Translations(feed)
    routes = read_routes(feed, translations, options.modes)
    stops = _stops(feed, translations, service.area, id_prefix)
    day, services = service_on(feed, options.day)
    timetable = read_timetable(feed, translations, services, options.hours, routes, stops)
    if not timetable:
        raise _NoService(f"stop_times.txt has no trip that stops within {service.area}.")
    service.days.append(day)
    service.transfers |= read_transfers(feed, stops.poles)
    for route, patterns in timetable.items():
        service.timetable.setdefault(route, {}).update(patterns)


def _stops(feed: Feed, translations: Translations, area: Area, prefix: str) -> Stops:
    """Reads stops.txt. The ids of poles begin with `prefix`, so that no two feeds share one."""
    stops = Stops({}, {}, {})
    near: dict[str, Pole] = {}
    nearest = (math.inf, "")
    for stop in read_stops(feed, translations, stops.unreadable):
        stops.names[stop.id] = stop.name
        km = abs(area.spot(stop.position))
        nearest = min(nearest, (km, f"{stop.name} at {stop.position}"))
        if km <= area.radius + MARGIN_KM:
            near[stop.id] = stop
    faults = list(stops.unreadable.values())
    if not stops.names:
        raise BadFeed(faults[0] if faults else "stops.txt lists no stop with a position.")
    if nearest[0] > area.radius:
        raise _NoService(
            f"There are no stops within {area}. The nearest is {nearest[1]}, "
            f"about {nearest[0]:,.1f} km away. Check --around (latitude first) and --radius."
        )
    if len(near) > MAX_POLES:
        raise BadFeed(f"There are over {MAX_POLES:,} stops within {area}. Use a smaller --radius.")
    if faults:
        feed.notes.append(f"Passed over stops that cannot be read. {some(faults, ' ')}")
    stations = {
        near[stop.parent].name: stop.parent for stop in near.values() if stop.parent in near
    }
    for stop in near.values():
        parent, spot = stop.parent, area.spot(stop.position)
        # Some feeds leave a platform out of the station that it is named for and lies in.
        if not parent and (station := near.get(stations.get(stop.name, ""))) and station != stop:
            parent = station.id * (abs(area.spot(station.position) - spot) <= IN_STATION_KM)
        stops.poles[stop.id] = stop._replace(
            id=prefix + stop.id,
            parent=parent and prefix + parent,
            parent_name=near[parent].name if parent in near else "",
            spot=spot,
        )
    return stops
