"""Applies the options that keep or drop particular routes and stops."""

from collections.abc import Collection, Iterable

from scotland_yard_sms.gtfs.feed.files import BadFeed
from scotland_yard_sms.gtfs.lookup import places_named, routes_named, which_place
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.options import BuildOptions, Location
from scotland_yard_sms.gtfs.shortlist import Shortlist
from scotland_yard_sms.gtfs.timetable.routes import Route
from scotland_yard_sms.gtfs.timetable.trips import Timetable


def routes_in_play(timetable: Timetable, options: BuildOptions) -> tuple[Timetable, Shortlist]:
    """The routes that have a mode, run in the hours of play and were not dropped by name."""
    modes = {
        route: mode
        for name, mode in options.route_modes.items()
        for route in routes_named(name, timetable)
    }
    timetable = {r._replace(mode=modes.get(r, r.mode)): runs for r, runs in timetable.items()}
    shortlist = Shortlist(timetable, _routes(options.keep_routes, timetable))
    shortlist.keep(shortlist.routes - _routes(options.drop_routes, timetable), "--drop-route")
    for kind in sorted({route.route_type for route in timetable if not route.mode}):
        others = [route for route in shortlist.routes if route.mode or route.route_type != kind]
        shortlist.keep(others, f"route type {kind} (--mode {kind}=bus would keep it)")
    idle = f"no service that day in the hours {options.hours}"
    shortlist.keep(filter(timetable.get, timetable), idle)
    return {route: timetable[route] for route in sorted(shortlist.routes)}, shortlist


def dropped_places(options: BuildOptions, places: Collection[Place]) -> set[Place]:
    dropped = set()
    for location in options.drop_stops:
        dropped.update(named := places_named(location, places))
        if any(place.platforms for place in named):
            raise BadFeed(
                f"--drop-stop cannot drop '{location}': a subway move counts every station. "
                "Close it during the game, or drop its line."
            )
    return dropped


def pinned_places(
    options: BuildOptions, places: Collection[Place], playable: set[Place]
) -> tuple[set[Place], Place | None]:
    """The places that must be on the board, and HQ if it was named."""

    def named(location: Location) -> list[Place]:
        if found := [place for place in places_named(location, places) if place in playable]:
            return found
        raise BadFeed(
            f"'{location}' cannot be on the board: no route in play joins it to the rest, "
            "both ways. Choose another stop, or add its route with --keep-route."
        )

    hqs = named(options.hq) if options.hq else []
    if options.hq and len(hqs) > 1:
        raise which_place(options.hq, hqs)
    kept = {place for location in options.keep_stops for place in named(location)}
    return kept.union(hqs), hqs[0] if hqs else None


def _routes(names: Iterable[str], routes: Collection[Route]) -> set[Route]:
    return {route for name in names for route in routes_named(name, routes)}
