"""Route numbers, set along the lines wherever there is room."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.drawing.geometry import Box, Point, dotted, shifted, unit
from scotland_yard_sms.drawing.ink import Ink
from scotland_yard_sms.drawing.lettering import ASCENT, tidy, width
from scotland_yard_sms.drawing.network import Service, route_number
from scotland_yard_sms.drawing.shapes import Shape, Stroke, Text
from scotland_yard_sms.drawing.style import INK, PAPER
from scotland_yard_sms.drawing.tracks import Track

SIZE = 6.5
HEIGHT = 8.6
REPEAT = 150  # the least distance between two badges that say the same


@dataclass(frozen=True)
class Badge:
    service: Service
    text: str
    start: Point
    end: Point
    hollow: bool

    def shapes(self, colour: str) -> list[Shape]:
        # A short number makes a round badge, which can stay upright.
        along = unit(self.end - self.start) if abs(self.end - self.start) > 1 else 1
        at = (self.start + self.end) / 2 + along * 1j * SIZE * ASCENT / 2
        ink = INK if self.service.mode is Mode.SUBWAY else PAPER
        core = [Stroke((self.start, self.end), PAPER, HEIGHT - 1.2)] if self.hollow else []
        angle = math.degrees(cmath.phase(along))
        return [
            Stroke((self.start, self.end), PAPER, HEIGHT + 1.6),
            Stroke((self.start, self.end), colour, HEIGHT),
            *core,
            Text(
                at,
                self.text,
                SIZE,
                INK if self.hollow else ink,
                bold=True,
                anchor="middle",
                angle=angle,
            ),
        ]


def badged(tracks: list[Track], taken: Ink) -> list[Badge]:
    """`taken` holds what a badge must not cover; the badges are added to it."""
    links = Counter(name for track in tracks for name in track.lines)
    sharers = Counter(track.link for track in tracks)

    def priority(track: Track) -> tuple[int, int, float]:
        # A link to itself is the clearest place, and short routes have few places to choose from.
        rarity = min(links[name] for name in track.lines)
        return sharers[track.link], rarity, -abs(track.path[0] - track.path[-1])

    badges: list[Badge] = []
    for track in sorted(tracks, key=priority):
        badge = next((b for b in _choices(track) if _is_clear(b, taken)), None)
        if badge and not any(_repeats(badge, other) for other in badges):
            badges.append(badge)
            taken.draw((badge.start, badge.end), HEIGHT)
    return badges


def _choices(track: Track) -> Iterator[Badge]:
    # Beside another service, a badge leans away so as not to hide it.
    lean = math.copysign(HEIGHT - track.width, track.offset) / 2 if abs(track.offset) > 1 else 0
    legs = sorted(pairwise(shifted(track.path, lean)), key=lambda leg: -abs(leg[0] - leg[1]))
    for text in _wordings(track):
        length = max(width(text, SIZE, bold=True) - 3.5, 0.1)
        for start, end in legs:
            along = unit(end - start)
            # Text reads left to right, or upwards.
            along *= 1 if (along * (1 + 0.1j)).real > 0 else -1
            slack = int(abs(end - start) - length - HEIGHT) // 2
            for slide in sorted(range(-slack, slack + 1, 3), key=abs):
                middle = (start + end) / 2 + along * slide
                half = along * length / 2
                yield Badge(track.service, text, middle - half, middle + half, track.rare)


def _wordings(track: Track) -> list[str]:
    """Every route if they fit, else fewer and a plus. A long wait is spelled out where it fits."""
    numbers = sorted({tidy(route_number(name)) for name in track.lines}, key=lambda n: (len(n), n))
    wordings = [
        "·".join(numbers[:count]) + "+" * (count < len(numbers))
        for count in range(min(len(numbers), 3), 0, -1)
    ]
    return [f"{wordings[0]} ({track.every} min)", *wordings] if track.rare else wordings


def _is_clear(badge: Badge, taken: Ink) -> bool:
    dots = dotted((badge.start, badge.end), HEIGHT / 2)
    return not any(taken.under(Box.around([dot]).grown(HEIGHT / 2)) for dot in dots)


def _repeats(one: Badge, other: Badge) -> bool:
    same = (one.service, one.text) == (other.service, other.text)
    return same and abs(one.start - other.start) < REPEAT
