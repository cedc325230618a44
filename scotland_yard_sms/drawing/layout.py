"""Where everything on one map goes, and a measure of how well it came out."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.board.upright import grid_angle
from scotland_yard_sms.drawing.geometry import Box, Places, Point
from scotland_yard_sms.drawing.lines.badges import Numbering, place_badges
from scotland_yard_sms.drawing.lines.network import Link, Network, route_numbers
from scotland_yard_sms.drawing.lines.routing import corners, crossings
from scotland_yard_sms.drawing.lines.tracks import Track, tracks_of
from scotland_yard_sms.drawing.page.ink import Ink
from scotland_yard_sms.drawing.page.style import HQ_RADIUS, STOP_RADIUS
from scotland_yard_sms.drawing.stops.labels import COLLISION, REACH, Label, place_labels

# The room for the map on a sheet of paper, lying and standing, in points.
SHEETS = ((745, 505), (550, 670))
MOST_SHRINKAGE = 1.14  # past this, names print at under the smallest size that we aim for
ASTRAY = math.radians(55)  # a neighbour drawn further than this from its true bearing misleads
FLAWLESS = 1  # the least penalty


@dataclass(frozen=True)
class Layout:
    """A map. `cells` and `routes` are on the grid, and `pitch` is a cell's side in map units."""

    board: Board
    network: Network
    hq: int
    near_pairs: dict[Link, Point]  # the true way between near neighbours
    cells: Places
    routes: dict[Link, list[Point]]
    pitch: float

    @cached_property
    def places(self) -> Places:
        return {stop: cell * self.pitch for stop, cell in self.cells.items()}

    @property
    def north(self) -> Point:
        return cmath.rect(1, grid_angle(self.board)) * -1j

    @cached_property
    def marks(self) -> dict[int, Box]:
        """The room that each stop's disc takes, or HQ's square."""
        return {
            stop: Box.around([place]).grown(HQ_RADIUS + 2 if stop == self.hq else STOP_RADIUS)
            for stop, place in self.places.items()
        }

    @cached_property
    def tracks(self) -> list[Track]:
        return tracks_of(self.network, self.routes, self.pitch)

    @cached_property
    def ink(self) -> Ink:
        """Where the lines alone cover the page."""
        lines = Ink(Box.around(self.places.values()).grown(REACH))
        for track in self.tracks:
            lines.draw(track.path, track.width)
        return lines

    @cached_property
    def labels(self) -> dict[int, Label]:
        names = {stop.id: stop.name for stop in self.board.stops}
        return place_labels(names, self.marks, self.ink)

    @cached_property
    def numbering(self) -> Numbering:
        taken = Ink(Box.around(self.places.values()).grown(REACH))
        for box in (*self.boxes, *(Box.around([spot]).grown(5) for spot in self.crossing_spots)):
            taken.fill(box)
        return place_badges(self.tracks, route_numbers(self.board), taken, self.ink)

    @cached_property
    def crossing_spots(self) -> list[Point]:
        return [spot * self.pitch for spot in crossings(self.routes)]

    @cached_property
    def crossings(self) -> list[set[str]]:
        """The lines in each crossing. Three links through one spot are three crossings."""
        return [
            {name for link in pair for lines in self.network[link].values() for name in lines}
            for links in crossings(self.routes).values()
            for pair in combinations(links, 2)
        ]

    @cached_property
    def collisions(self) -> int:
        """How many times a name covers a stop or another name."""
        boxes = [label.box for label in self.labels.values()]
        on_stops = sum(label.cost >= COLLISION for label in self.labels.values())
        return on_stops + sum(one.overlaps(other) for one, other in combinations(boxes, 2))

    @cached_property
    def boxes(self) -> list[Box]:
        """The room that the stops and their names take."""
        return [*self.marks.values(), *(label.box for label in self.labels.values())]

    @cached_property
    def extent(self) -> Box:
        bends = (point for track in self.tracks for point in track.path)
        return Box.around([*bends, *(corner for box in self.boxes for corner in box.corners)])

    @cached_property
    def penalty(self) -> float:
        """How bad the map is: how far it must shrink to fit a page, plus its blemishes a stop."""
        extent = self.extent
        shrinkage = min(max(extent.width / wide, extent.height / tall) for wide, tall in SHEETS)
        bends = sum(map(_crookedness, self.routes.values()))
        on_lines = sum(label.on_a_line for label in self.labels.values())
        misleading = sum(
            abs(cmath.phase((self.cells[other] - self.cells[one]) * way.conjugate())) > ASTRAY
            for (one, other), way in self.near_pairs.items()
        )
        blemishes = (
            bends + 3 * len(self.crossings) + 2 * misleading + 7 * on_lines + 12 * self.collisions
        )
        blemishes += 6 * self.numbering.unnumbered
        too_small = max(0, shrinkage - MOST_SHRINKAGE)
        return max(shrinkage, FLAWLESS) + 4 * too_small + blemishes / len(self.cells)


def _crookedness(route: list[Point]) -> float:
    """The cost of a route's bends. One right beside a stop looks like a slip, and counts double."""
    bends = corners(route)[1:-1]
    return sum(4 if bend in (route[1], route[-2]) else 2 for bend in bends)
