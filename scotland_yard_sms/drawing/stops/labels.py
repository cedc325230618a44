"""Finds each stop's name a place beside it, off the lines and clear of the other names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scotland_yard_sms.drawing.geometry import Box, Point, unit
from scotland_yard_sms.drawing.page.ink import Ink
from scotland_yard_sms.drawing.page.lettering import line_breaks, width
from scotland_yard_sms.drawing.page.shapes import Anchor, Text
from scotland_yard_sms.drawing.page.style import INK, NAME_SIZE

LEADING = NAME_SIZE * 1.06
WIDEST = 96
REACH = 2 * WIDEST + 40  # the names of stops further apart than this cannot meet
ROUNDS = 4  # of letting each name choose again

# Which way a name lies from its stop, and how little that side is liked.
SIDES = {
    1 + 0j: 0, -1j: 0, 1j: 0.4, -1 + 0j: 0.4,
    1 - 1j: 0.5, 1 + 1j: 4, -1 - 1j: 4, -1 + 1j: 4.5,
    1 - 0.6j: 1, 1 + 0.6j: 4.5, -1 - 0.6j: 4.5, -1 + 0.6j: 5,
    0.4 - 1j: 2, 0.4 + 1j: 6, -0.4 - 1j: 6, -0.4 + 1j: 6,
}  # fmt: skip
ON_A_LINE = 20
COLLISION = 1000


@dataclass(frozen=True)
class Label:
    """A stop's name, broken into rows and placed. A lower `cost` is a better place."""

    rows: tuple[str, ...]
    box: Box
    anchor: Anchor
    on_a_line: bool
    cost: float

    def texts(self) -> list[Text]:
        share = {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        first = Point(self.box.left + self.box.width * share, self.box.top + NAME_SIZE * 0.8)
        return [
            Text(
                first + n * LEADING * 1j, row, NAME_SIZE, INK, False, self.anchor, 0, self.on_a_line
            )
            for n, row in enumerate(self.rows)
        ]


def place_labels(
    names: Mapping[int, str], marks: Mapping[int, Box], lines: Ink
) -> dict[int, Label]:
    """A label for each stop, given the room that the stops take and where the lines run."""
    near = {
        stop: [other for other in marks if other != stop and reach.overlaps(marks[other])]
        for stop, mark in marks.items()
        for reach in [Box(mark.left - REACH, mark.top - 70, mark.right + REACH, mark.bottom + 70)]
    }
    field = Box.around(mark.middle for mark in marks.values())
    choices = {
        stop: sorted(
            _choices(name, marks[stop], [marks[other] for other in near[stop]], lines, field),
            key=lambda label: label.cost,
        )
        for stop, name in names.items()
    }
    chosen: dict[int, Label] = {}
    # Those with the fewest good places choose first.
    order = sorted(names, key=lambda stop: sum(c.cost < ON_A_LINE for c in choices[stop]))
    for _ in range(ROUNDS):
        for stop in order:
            _choose(stop, chosen, choices, near)
    return chosen


def _choose(
    stop: int,
    chosen: dict[int, Label],
    choices: Mapping[int, list[Label]],
    near: Mapping[int, list[int]],
) -> None:
    """Takes the stop's best place, moving one neighbour aside if the two then do better."""

    def in_the_way(owner: int, label: Label, placed: Mapping[int, Label]) -> list[int]:
        room = _with_margin(label.box)
        return [
            other for other in near[owner] if other in placed and room.overlaps(placed[other].box)
        ]

    best, moves = float("inf"), {}
    for label in choices[stop]:
        if label.cost >= best:
            break
        blockers = in_the_way(stop, label, chosen)
        cost, move = label.cost + COLLISION * len(blockers), {stop: label}
        if len(blockers) == 1:
            other, placed = blockers[0], chosen | move
            free = (c for c in choices[other] if not in_the_way(other, c, placed))
            if aside := next(free, None):
                cost, move[other] = label.cost + aside.cost - chosen[other].cost, aside
        if cost < best:
            best, moves = cost, move
    chosen.update(moves)


def _with_margin(box: Box) -> Box:
    """The box with room around it, since names any closer read as one."""
    return Box(box.left - 7, box.top - 3.5, box.right + 7, box.bottom + 3.5)


def _choices(name: str, mark: Box, others: list[Box], lines: Ink, field: Box) -> Iterator[Label]:
    """Every way to break a name and set it beside its stop. `field` is the box of all stops."""
    reach = Box(mark.left - WIDEST - 20, mark.top - 45, mark.right + WIDEST + 20, mark.bottom + 45)
    others = [other for other in others if reach.overlaps(other)]
    for rows in line_breaks(name, NAME_SIZE, WIDEST):
        size = Point(max(width(row, NAME_SIZE) for row in rows), LEADING * len(rows))
        for side, dislike in SIDES.items():
            across, down = _sign(side.real), _sign(side.imag)
            corner = mark.middle + unit(side) * (mark.width / 2 + (3 if across and down else 2.5))
            corner += Point(size.real * (across - 1), size.imag * (down - 1)) / 2
            box = Box(corner.real, corner.imag, corner.real + size.real, corner.imag + size.imag)
            covered = lines.under(box.grown(0.8))
            cost = (
                dislike
                + 0.3 * len(rows) ** 2
                + size.real / 50
                + (covered and ON_A_LINE + covered / 4)
            )
            overhang = max(0, field.left - box.left, box.right - field.right)
            cost += _ambiguity(box, others) + overhang / 20
            anchor: Anchor = "start" if across > 0 else "end" if across else "middle"
            yield Label(rows, box, anchor, covered > 0, cost)


def _ambiguity(box: Box, others: list[Box]) -> float:
    """The cost of covering another stop, or of lying so near that the name seems to be its own."""
    wide = box.grown(6)
    return sum(
        COLLISION if box.overlaps(other) else max(0, 18 - box.distance(other.middle)) * 2
        for other in others
        if wide.overlaps(other)
    )


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)
