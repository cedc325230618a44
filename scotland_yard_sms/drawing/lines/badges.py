"""Route numbers, set along the lines wherever there is room."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from scotland_yard_sms.board.parts import connected_parts
from scotland_yard_sms.drawing.geometry import Box, Point, dotted, shifted, unit
from scotland_yard_sms.drawing.lines.network import Service
from scotland_yard_sms.drawing.lines.tracks import Track
from scotland_yard_sms.drawing.page.ink import Ink
from scotland_yard_sms.drawing.page.lettering import ASCENT, tidy, width
from scotland_yard_sms.drawing.page.shapes import Shape, Stroke, Text
from scotland_yard_sms.drawing.page.style import INK, PAPER, STOP_RADIUS, ink_on

SIZE = 6.5
HEIGHT = 8.6
REPEAT = 100  # the least distance between two badges that say the same
ASIDE = (8, -8, 15, -15)  # how far beside its line a badge may stand, if it fits nowhere on it
LONG_NAME = 10


@dataclass(frozen=True)
class Badge:
    """A route number on a pill from `start` to `end`. It is hollow on a line with long waits."""

    service: Service
    lines: tuple[str, ...]
    text: str
    start: Point
    end: Point
    hollow: bool
    pointer: Point  # from its middle to its line, if it stands beside it

    def shapes(self, colour: str) -> list[Shape]:
        # A short number makes a round badge, which can stay upright.
        along = unit(self.end - self.start) if abs(self.end - self.start) > 1 else 1
        middle = (self.start + self.end) / 2
        at = middle + along * 1j * SIZE * ASCENT / 2
        core = [Stroke((self.start, self.end), PAPER, HEIGHT - 1.2)] if self.hollow else []
        angle = math.degrees(cmath.phase(along))
        pointer = [Stroke((middle, middle + self.pointer), colour, 0.8)] if self.pointer else []
        return [
            Stroke((self.start, self.end), PAPER, HEIGHT + 1.6),
            *pointer,
            Stroke((self.start, self.end), colour, HEIGHT),
            *core,
            Text(
                at,
                self.text,
                SIZE,
                INK if self.hollow else ink_on(colour),
                bold=True,
                anchor="middle",
                angle=angle,
            ),
        ]


class Numbering(NamedTuple):
    badges: list[Badge]
    unnumbered: int  # stretches with no room for a badge


def place_badges(
    tracks: list[Track], numbers: Mapping[str, str], taken: Ink, lines: Ink
) -> Numbering:
    """Places badges clear of `taken`, and adds them to it. Each stretch gets one if it can."""
    sharers = Counter(track.link for track in tracks)
    badges: list[Badge] = []
    bare = set(map(id, tracks))

    def priority(track: Track) -> tuple[int, float]:
        # A link to itself is the clearest place.
        return sharers[track.link], -abs(track.path[0] - track.path[-1])

    def place(offers: Iterator[tuple[Track, Badge]]) -> bool:
        for track, badge in offers:
            if _is_clear(badge, taken):
                badges.append(badge)
                bare.remove(id(track))
                taken.draw((badge.start, badge.end), HEIGHT)
                return True
        return False

    unnumbered = 0
    # Short stretches have few places to choose from, so they choose first.
    for stretch in sorted(stretches(tracks), key=len):
        stretch.sort(key=priority)
        texts = _texts(stretch[0], numbers)
        on = ((t, badge) for text in texts for t in stretch for badge in _on(t, text))
        beside = ((t, badge) for text in texts for t in stretch for badge in _beside(t, text))
        unnumbered += not place(chain(on, (pair for pair in beside if _is_clear(pair[1], lines))))
    for track in sorted((track for track in tracks if id(track) in bare), key=priority):
        offers = (badge for text in _texts(track, numbers) for badge in _on(track, text))
        place((track, b) for b in offers if not any(_repeats(b, other) for other in badges))
    return Numbering(badges, unnumbered)


def stretches(tracks: list[Track]) -> list[list[Track]]:
    """Runs of links with the same routes and wait, as far as the eye can follow them.

    Where strokes of one look fork, it can follow only one that goes straight on.
    """
    ways_out = Counter((track.service, stop) for track in tracks for stop in track.link)
    joins: list[tuple[object, object]] = []
    for number, track in enumerate(tracks):
        kind = track.service, frozenset(track.lines), track.rare
        for stop, (start, end) in zip(track.link, (track.path[:2], track.path[-2:]), strict=True):
            axis = round(cmath.phase(end - start) / (math.pi / 4)) % 4
            join = kind, stop, axis if ways_out[track.service, stop] > 2 else None
            joins.append((number, join))
    parts = (sorted(n for n in part if isinstance(n, int)) for part in connected_parts(joins))
    return [[tracks[number] for number in part] for part in parts]


def _on(track: Track, text: str) -> Iterator[Badge]:
    # Beside another service, a badge leans away so as not to hide it.
    lean = math.copysign(HEIGHT - track.width, track.offset) / 2 if abs(track.offset) > 1 else 0
    return _along(track, text, lean, beside=False)


def _beside(track: Track, text: str) -> Iterator[Badge]:
    for lean in ASIDE:
        yield from _along(track, text, lean, beside=True)


def _along(track: Track, text: str, lean: float, beside: bool) -> Iterator[Badge]:
    length = max(width(text, SIZE, bold=True) - 3.5, 0.1)
    legs = pairwise(shifted(track.path, lean))
    for start, end in sorted(legs, key=lambda leg: -abs(leg[0] - leg[1])):
        along = unit(end - start)
        pointer = -along * 1j * lean if beside else 0
        # Text reads left to right, or upwards.
        along *= 1 if (along * (1 + 0.1j)).real > 0 else -1
        # Beside the line it may overhang, so long as it points at the line and not at a stop.
        slack = int(abs(end - start) - (2 * STOP_RADIUS + 4 if beside else length + HEIGHT)) // 2
        for slide in sorted(range(-slack, slack + 1, 2), key=abs):
            middle = (start + end) / 2 + along * slide
            half = along * length / 2
            ends = middle - half, middle + half
            yield Badge(track.service, tuple(track.lines), text, *ends, track.rare, pointer)


def _texts(track: Track, numbers: Mapping[str, str]) -> list[str]:
    """What a badge may say, best first: every route, or fewer and a plus, and any long wait."""
    busiest = sorted(track.lines, key=lambda name: (round(track.lines[name]), len(numbers[name])))
    routes = list(dict.fromkeys(tidy(numbers[name]) for name in busiest))
    wordings = [
        "·".join(map(form, sorted(routes[:count], key=lambda n: (len(n), n))))
        + "+" * (count < len(routes))
        for count in range(min(len(routes), 3), 0, -1)
        for form in (str, _brief)
    ]
    waits = [f"{wordings[0]} ({track.every} min)"] if track.rare else []
    return list(dict.fromkeys(waits + wordings))


def _brief(name: str) -> str:
    """The initials of a long name such as "South Lake Union", or else its first word."""
    if len(name) <= LONG_NAME:
        return name
    words = name.split()
    plain = 1 < len(words) <= 4 and all(word.isalpha() and word.istitle() for word in words)
    return "".join(word[0] for word in words) if plain else words[0]


def _is_clear(badge: Badge, taken: Ink) -> bool:
    dots = dotted((badge.start, badge.end), HEIGHT / 2)
    return not any(taken.under(Box.around([dot]).grown(HEIGHT / 2)) for dot in dots)


def _repeats(one: Badge, other: Badge) -> bool:
    same = (one.service, one.lines) == (other.service, other.lines)
    return same and abs(one.start - other.start) < REPEAT
