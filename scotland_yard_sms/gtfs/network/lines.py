"""Pairs a route's two directions into lines that are ridden both ways. A one-way loop has none."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, groupby, pairwise, product
from statistics import median
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.network.paths import Path, length, pieces
from scotland_yard_sms.gtfs.network.places import Place
from scotland_yard_sms.gtfs.timetable.routes import Route

MAX_PATHS = 30
# The way back may be this many times as long, plus so many kilometres, and still be the same link.
DETOUR, DETOUR_KM = 2, 0.5


class DraftLine(NamedTuple):
    """A line, before its stops have numbers."""

    route: Route
    mode: Mode
    places: Path
    hourly: float  # trips each way
    run_by: tuple[Route, ...]  # the route itself, or the pair that it stands for

    def moves(self) -> list[Path]:
        """The places that each move touches, the same in either direction."""
        size = self.mode.stride + 1
        spans = (self.places[i : i + size] for i in range(len(self.places) - size + 1))
        return [min(span, span[::-1], key=_keys) for span in spans]

    @property
    def rank(self) -> tuple[int, float, Route, list[str]]:
        """A key that sorts longer lines first, and then more frequent ones."""
        return -len(self.places), -self.hourly, self.route, _keys(self.places)


def two_way_lines(
    route: Route, mode: Mode, outward: Mapping[Path, float], homeward: Mapping[Path, float]
) -> list[DraftLine]:
    """The stretches that an `outward` path rides one way and a `homeward` one the other.

    Each path comes with its trips an hour. For a route that is its own way back, give one mapping
    as both.
    """
    outs, backs = _busiest(outward), _busiest(homeward)
    pairs = combinations_with_replacement(outs, 2) if outward is homeward else product(outs, backs)
    drafts = [
        DraftLine(
            route,
            mode,
            min(shared, shared[::-1], key=_keys),
            min(outward[out], homeward[back]),
            (route,),
        )
        for out, back in pairs
        for shared in _shared(out, back)
    ]
    lines: list[DraftLine] = []
    for draft in sorted(drafts, key=lambda draft: draft.rank):
        known = {move for line in lines for move in line.moves()}
        # The pattern with most stops comes first, so one that skips some of them adds no link.
        for piece in without_short_cuts(draft.places, [line.places for line in lines]):
            if not known.issuperset((line := draft._replace(places=piece)).moves()):
                lines.append(line)
    calls: dict[Place, float] = defaultdict(float)
    for path, hourly in (*outward.items(), *homeward.items()):
        for place in path:
            calls[place] += hourly / (4 if outward is homeward else 2)
    # A line was ranked by its own pattern's trips, but riders take those of any pattern.
    return [line._replace(hourly=round(median(calls[p] for p in line.places), 6)) for line in lines]


def places_on(lines: Iterable[DraftLine]) -> set[Place]:
    return {place for line in lines for place in line.places}


def _busiest(paths: Mapping[Path, float]) -> list[Path]:
    return sorted(paths, key=lambda path: (-paths[path], _keys(path)))[:MAX_PATHS]


def _shared(out: Path, back: Path) -> Iterator[Path]:
    """The stretches that `out` rides one way and `back` the other."""
    home = back[::-1]
    if out[0] is out[-1] and home[0] is home[-1] and out[0] in home:
        # The two directions of a ring may begin at different stops.
        start = home.index(out[0])
        home = home[start:-1] + home[: start + 1]
    matches = [
        (block.a + step, block.b + step)
        for block in LCSseq.editops(_keys(out), _keys(home)).as_matching_blocks()
        for step in range(block.size)
    ]
    path = tuple(out[i] for i, _ in matches)
    outs, homes = (
        _closed_up(out, [i for i, _ in matches]),
        _closed_up(home, [j for _, j in matches]),
    )
    # One trip may go there and back, but a one-way loop only seems to.
    if out is back and len(set(path)) < min(3, len(set(out))):
        return
    alike = []
    for (i, j), (next_i, next_j) in pairwise(zip(outs, homes, strict=True)):
        shorter, longer = sorted((length(out[i : next_i + 1]), length(home[j : next_j + 1])))
        alike.append(out[i] is not out[next_i] and longer <= DETOUR * shorter + DETOUR_KM)
    for piece in pieces(path, alike):
        yield from _straightened(piece)


def _closed_up(path: Path, calls: list[int]) -> list[int]:
    """The calls, moved to the nearer visit where a loop passes their first or last stop twice."""
    if len(calls) < 2:
        return calls
    first = max(n for n in range(calls[1]) if path[n] is path[calls[0]])
    return [first, *calls[1:-1], path.index(path[calls[-1]], calls[-2] + 1)]


def _straightened(path: Path) -> Iterator[Path]:
    """The path, cut wherever the vehicle turns back."""
    turns = [i for i in range(1, len(path) - 1) if path[i - 1] is path[i + 1]]
    for start, end in pairwise([0, *turns, len(path) - 1]):
        yield path[start : end + 1]


def without_short_cuts(path: Path, fuller: Collection[Path]) -> Iterator[Path]:
    """The stretches of `path` between those of its hops that skip a stop of a `fuller` one."""
    return pieces(path, [not any(_skips(hop, each) for each in fuller) for hop in pairwise(path)])


def _skips(hop: tuple[Place, Place], line: Path) -> bool:
    return set(hop) <= set(line) and not {hop, hop[::-1]} & set(pairwise(line))


def through(lines: Iterable[DraftLine], kept: Collection[Place]) -> list[DraftLine]:
    """The lines over just the kept places, without the moves that their route already has."""
    drafts = [
        line._replace(places=_round_the_ring(path, line.mode))
        for line in lines
        for path in _straightened(
            tuple(p for p, _ in groupby(filter(kept.__contains__, line.places)))
        )
    ]
    result = []
    known: set[tuple[Route, Path]] = set()
    for draft in sorted(drafts, key=lambda draft: draft.rank):
        moves = [(draft.route, move) for move in draft.moves()]
        fresh = [move not in known for move in moves]
        result += [draft._replace(places=p) for p in pieces(draft.places, fresh, draft.mode.stride)]
        known.update(moves)
    return result


def without_repeats(lines: Sequence[DraftLine], wanted: Collection[Route]) -> list[DraftLine]:
    """Leaves out a bus route whose every move another makes at least as often."""
    offers: dict[tuple[Mode, Path], dict[Route, float]] = defaultdict(dict)
    for line in lines:
        for move in line.moves():
            offers[line.mode, move][line.route] = line.hourly
    kept = {line.route for line in lines}
    for line in sorted(lines, key=lambda line: (line.hourly, len(line.places), line.route)):
        others = kept - {line.route}
        spare = line.mode is Mode.BUS and not any(route in wanted for route in line.run_by)
        if spare and all(
            any(offer[other] >= offer[line.route] for other in others & offer.keys())
            for offer in offers.values()
            if line.route in offer
        ):
            kept = others
    return [line for line in lines if line.route in kept]


def sharing_track(candidates: Iterable[DraftLine], lines: Sequence[DraftLine]) -> list[DraftLine]:
    """Stretches where other rail routes make the moves of `lines`, and so cross nothing new."""
    known = {(line.mode, move) for line in lines for move in line.moves()}
    taken = {route for line in lines for route in line.run_by}
    others = (c for c in candidates if c.mode is not Mode.BUS and c.run_by == (c.route,))
    return [
        line._replace(places=piece)
        for line in through((c for c in others if c.route not in taken), places_on(lines))
        for piece in pieces(
            line.places, [(line.mode, move) in known for move in line.moves()], line.mode.stride
        )
    ]


def _round_the_ring(path: Path, mode: Mode) -> Path:
    """Carries a subway ring one station on, since a move may skip the one where it begins."""
    ring = mode is Mode.SUBWAY and len(path) > 3 and path[0] is path[-1]
    return (*path, path[1]) if ring else path


def _keys(path: Path) -> list[str]:
    return [place.key for place in path]
