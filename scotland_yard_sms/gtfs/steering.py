"""Applies what the organizer says about particular routes and stops."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from scotland_yard_sms.gtfs.feed import BadFeed
from scotland_yard_sms.gtfs.lookup import places_named, routes_named, which_place
from scotland_yard_sms.gtfs.places import Place
from scotland_yard_sms.gtfs.routes import Route
from scotland_yard_sms.gtfs.tally import Tally
from scotland_yard_sms.gtfs.trips import Timetable
from scotland_yard_sms.gtfs.wishes import Landmark, Wishes


class Pinned(NamedTuple):
    """The places that must be on the board."""

    places: set[Place]
    hq: Place | None


def routes_in_play(timetable: Timetable, wishes: Wishes) -> tuple[Timetable, Tally]:
    modes = {
        route: mode
        for name, mode in wishes.route_modes.items()
        for route in routes_named(name, timetable)
    }
    timetable = {r._replace(mode=modes.get(r, r.mode)): runs for r, runs in timetable.items()}
    tally = Tally(timetable, _routes(wishes.keep_routes, timetable))
    tally.keep(tally.routes - _routes(wishes.drop_routes, timetable), "--drop-route")
    for kind in sorted({route.route_type for route in timetable if not route.mode}):
        others = [route for route in tally.routes if route.mode or route.route_type != kind]
        tally.keep(others, f"route type {kind} (--mode {kind}=bus would keep it)")
    tally.keep(filter(timetable.get, timetable), f"no service in the hours {wishes.hours}")
    return {route: timetable[route] for route in sorted(tally.routes)}, tally


def dropped_places(wishes: Wishes, places: Collection[Place]) -> set[Place]:
    dropped = set()
    for landmark in wishes.drop_stops:
        dropped.update(named := places_named(landmark, places))
        if any(place.platforms for place in named):
            raise BadFeed(
                f"--drop-stop cannot drop '{landmark}': a subway move counts every station. "
                "Close it during the game, or drop its line."
            )
    return dropped


def pinned_places(wishes: Wishes, places: Collection[Place], playable: set[Place]) -> Pinned:
    def named(landmark: Landmark) -> list[Place]:
        if found := [place for place in places_named(landmark, places) if place in playable]:
            return found
        raise BadFeed(
            f"'{landmark}' cannot be on the board: no route in play joins it to the rest, "
            "both ways. Choose another stop, or add its route with --keep-route."
        )

    hqs = named(wishes.hq) if wishes.hq else []
    if wishes.hq and len(hqs) > 1:
        raise which_place(wishes.hq, hqs)
    kept = {place for landmark in wishes.keep_stops for place in named(landmark)}
    return Pinned(kept.union(hqs), hqs[0] if hqs else None)


def _routes(names: Iterable[str], routes: Collection[Route]) -> set[Route]:
    return {route for name in names for route in routes_named(name, routes)}
