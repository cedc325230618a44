"""Lays a board out, by drafting a few maps and taking the best."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.board.upright import upright
from scotland_yard_sms.drawing.layout import FLAWLESS, Layout
from scotland_yard_sms.drawing.lines.network import network_of
from scotland_yard_sms.drawing.lines.routing import NoPath, route_links
from scotland_yard_sms.drawing.stops.schematic import bearings, near_pairs, schematic
from scotland_yard_sms.drawing.stops.snapping import snap_to_grid
from scotland_yard_sms.drawing.stops.uncrossing import undo_crossings

# Each draft's width over its height, and how hard its long links pull.
# A large or tangled board has time for only the first few.
DRAFTS = ((1.5, 0.15), (0.8, 0.15), (1.7, 0.01), (1.2, 0.2), (1.6, 0.06), (0.9, 0.08), (1.4, 0.1))
EFFORT = 1500  # the stops, links and crossings that may be drawn over all drafts
FINALISTS = 3
# Sides of a grid cell, in map units. Type keeps its size, so a smaller pitch prints it larger.
PITCHES = (11, 12, 13, 14.5, 16, 18, 21, 26, 34, 48, 80)


@lru_cache(maxsize=16)
def layout_of(board: Board, hq: int) -> Layout:
    """The board's map. Moving HQ keeps its shape, so the screen matches a kit printed earlier."""
    draft = _best_draft(board)
    return draft if hq == draft.hq else _loosened(replace(draft, hq=hq))


@lru_cache(maxsize=8)
def _best_draft(board: Board) -> Layout:
    finalists = sorted(_drafts(board), key=attrgetter("penalty"))[:FINALISTS]
    # One name with nowhere to go can force a good draft to spread until it prints too small.
    return min(map(_loosened, finalists), key=attrgetter("penalty"))


def _drafts(board: Board) -> Iterator[Layout]:
    network = network_of(board)
    ground = {stop: spot.conjugate() for stop, spot in upright(board).items()}
    ways = {(one, other): ground[other] - ground[one] for one, other in near_pairs(ground)}
    effort = 0
    for shape, tension in DRAFTS:
        places = schematic(ground, network, shape, tension)
        cells = undo_crossings(
            snap_to_grid(places, bearings(ground, places, network)), ground, network
        )
        try:
            routes = route_links(cells, network)
        except NoPath:
            cells = {stop: cell * 2 for stop, cell in cells.items()}
            routes = route_links(cells, network)
        draft = Layout(board, network, board.hq, ways, cells, routes, PITCHES[0])
        yield draft
        # Counted, not timed, so that a busy server draws the same map as an idle one.
        effort += len(cells) + len(routes) + 5 * len(draft.crossing_spots)
        if effort > EFFORT or draft.penalty == FLAWLESS:
            return


def _loosened(draft: Layout) -> Layout:
    """Spreads the stops until no names collide, and further while that gains more than it costs."""
    if draft.penalty == FLAWLESS:
        return draft
    for pitch in PITCHES[PITCHES.index(draft.pitch) + 1 :]:
        looser = replace(draft, pitch=pitch)
        if not draft.collisions and (looser.collisions or looser.penalty >= draft.penalty):
            break
        draft = looser
    return draft
