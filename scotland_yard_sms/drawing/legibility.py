"""How easy a board's map is to read once it is printed, and what to change if it is not."""

from collections import Counter
from typing import NamedTuple

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.drawing.drafts import layout_of
from scotland_yard_sms.drawing.page.style import NAME_SIZE, SMALLEST_NAME
from scotland_yard_sms.drawing.picture import picture_of

STOPS_A_CROSSING = 7
STOPS_A_RARE_CROSSING = 10  # with fewer crossings than this, no line is blamed for them
# The room for the picture on Letter and on A4, in points.
PAGES = ((768, 588), (817, 571))


class Legibility(NamedTuple):
    stops: int
    crossings: int  # with no stop
    points: float  # the size of names, on whichever paper prints them smaller
    unnumbered: int  # stretches with no route number
    covered: int  # names that lie on a line
    crossings_by_line: Counter[str]  # if crossings are many, how many each line is in

    @property
    def clutter(self) -> float:
        """The crossings and the names on lines, for each stop."""
        return (self.crossings + self.covered) / self.stops

    @property
    def shortfall(self) -> float:
        """How far the map is from its aims, or 0 if it meets them all."""
        tangle = max(0, self.crossings - self.stops // STOPS_A_CROSSING) + self.unnumbered
        return 3 * tangle / self.stops + max(0, SMALLEST_NAME / self.points - 1) * 3

    def __str__(self) -> str:
        lines = [
            f"Map: names at {self.points:.1f} pt; crossings with no stop: {self.crossings}; "
            f"stretches with no route number: {self.unnumbered}."
        ]
        if self.crossings > self.stops // STOPS_A_CROSSING:
            worst = sorted(
                self.crossings_by_line, key=lambda name: (-self.crossings_by_line[name], name)
            )[:3]
            lines.append(
                f"It is tangled: the aim is at most {self.stops // STOPS_A_CROSSING} crossings. "
                "Take a smaller area (--radius), or leave out (--drop-route) one of the routes "
                f"that cross most: {'; '.join(worst)}."
            )
        if self.points < SMALLEST_NAME or self.unnumbered:
            lines.append(
                f"It is crowded: the aim is {SMALLEST_NAME} pt and a number on every stretch. "
                "Use fewer stops (--stops) or a smaller area (--radius), or print it larger."
            )
        return "\n".join(lines)


def legibility(board: Board) -> Legibility:
    layout, frame = layout_of(board, board.hq), picture_of(board).frame
    long, short = sorted((frame.width, frame.height), reverse=True)
    scale = min(min(wide / long, tall / short) for wide, tall in PAGES)
    points = int(NAME_SIZE * scale * 10) / 10
    stops, crossings = len(board.stops), len(layout.crossings)
    tangled = crossings > stops // STOPS_A_RARE_CROSSING
    covered = sum(label.on_a_line for label in layout.labels.values())
    crossings_by_line = Counter(name for names in layout.crossings for name in names if tangled)
    return Legibility(
        stops, crossings, points, layout.numbering.unnumbered, covered, crossings_by_line
    )
