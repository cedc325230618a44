"""Keeps the routes that are still in the running, and why each of the others was dropped."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from scotland_yard_sms.gtfs.feed.files import BadFeed
from scotland_yard_sms.gtfs.network.lines import DraftLine
from scotland_yard_sms.gtfs.timetable.routes import Route


class Shortlist:
    """The routes still in the running. Those in `wanted` were named by --keep-route."""

    def __init__(self, routes: Iterable[Route], wanted: Iterable[Route]) -> None:
        self.routes = set(routes)
        self.wanted = set(wanted)
        self.dropped: dict[str, set[Route]] = defaultdict(set)
        self._numbers = Counter(route.sign for route in self.routes)
        self._fleets = Counter((route.sign, route.vehicle) for route in self.routes)

    def keep(self, routes: Iterable[Route], reason: str) -> None:
        """Drops every other route for the reason given, or fails if one of them is wanted."""
        if gone := self.routes.difference(routes):
            if lost := gone & self.wanted:
                raise BadFeed(f"--keep-route cannot keep {self.listed(lost)}: {reason}.")
            self.dropped[reason] |= gone
            self.routes -= gone

    def keep_lines(self, lines: list[DraftLine], reason: str) -> list[DraftLine]:
        self.keep((route for line in lines for route in line.run_by), reason)
        return lines

    def mark(self, route: Route) -> str:
        """What tells a route from others with its number, if there are any."""
        if self._fleets[route.sign, route.vehicle] > 1:
            return route.agency.name
        return route.vehicle if self._numbers[route.sign] > 1 else ""

    def listed(self, routes: Iterable[Route]) -> str:
        """The routes, written as --keep-route and --drop-route take them."""
        ordered = sorted(routes, key=lambda route: (self.mark(route), len(route.sign), route))
        return "; ".join(f"{route.sign} {self.mark(route)}".strip() for route in ordered)

    def notes(self) -> list[str]:
        return [f"Dropped, {why}: {self.listed(routes)}." for why, routes in self.dropped.items()]
