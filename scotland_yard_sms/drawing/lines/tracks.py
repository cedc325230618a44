"""Turns each link's path into strokes, side by side where services share it."""

from collections.abc import Iterator
from dataclasses import dataclass

from scotland_yard_sms.board.model import FREQUENT
from scotland_yard_sms.drawing.geometry import Point, shifted
from scotland_yard_sms.drawing.lines.network import Link, Network, Service
from scotland_yard_sms.drawing.lines.routing import corners
from scotland_yard_sms.drawing.page.style import STOP_RADIUS, WIDTHS

GAP = 2.1
BROADEST = 2 * STOP_RADIUS - 2  # so that every stroke ends under its stop


@dataclass(frozen=True)
class Track:
    """One service's stroke along one link."""

    link: Link  # in the order of the path
    service: Service
    lines: dict[str, float]  # and the minutes between their vehicles
    path: list[Point]
    width: float
    offset: float  # from the middle of the link, to the right

    @property
    def every(self) -> int:
        """The minutes between vehicles, counting those of all its lines."""
        return round(1 / sum(1 / every for every in self.lines.values()))

    @property
    def rare(self) -> bool:
        return self.every > FREQUENT


def tracks_of(network: Network, routes: dict[Link, list[Point]], pitch: float) -> list[Track]:
    """A track for each service on each link. `pitch` is a grid cell's side, in map units."""
    return [
        track
        for link, route in routes.items()
        for track in _side_by_side(link, network[link], [cell * pitch for cell in corners(route)])
    ]


def _side_by_side(
    link: Link, services: dict[Service, dict[str, float]], path: list[Point]
) -> Iterator[Track]:
    # Always heading down or right keeps each service on its own side from one link to the next.
    if ((path[-1] - path[0]) * (2 - 1j)).real < 0:
        link, path = link[::-1], path[::-1]
    breadth = sum(WIDTHS[service.mode] + GAP for service in services) - GAP
    squeeze = min(1, BROADEST / breadth)
    edge = -breadth * squeeze / 2
    for service, lines in services.items():
        width = WIDTHS[service.mode] * squeeze
        offset = edge + width / 2
        yield Track(link, service, lines, shifted(path, offset), width, offset)
        edge += width + GAP * squeeze
