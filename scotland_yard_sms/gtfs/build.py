"""Builds a board from feeds, step by step, with notes on what was left out."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.drawing.legibility import Legibility
from scotland_yard_sms.gtfs import notes
from scotland_yard_sms.gtfs.assembly import Assembled, assemble
from scotland_yard_sms.gtfs.choosing.candidates import MIN_STOPS, candidate_lines, playable_paths
from scotland_yard_sms.gtfs.choosing.overrides import dropped_places, pinned_places, routes_in_play
from scotland_yard_sms.gtfs.choosing.routes import choose, lines_of
from scotland_yard_sms.gtfs.choosing.simplifying import simplified
from scotland_yard_sms.gtfs.feed.files import BadFeed, Feed
from scotland_yard_sms.gtfs.naming.cities import city_at
from scotland_yard_sms.gtfs.naming.signs import Boilerplate
from scotland_yard_sms.gtfs.network.lines import DraftLine, places_on, sharing_track
from scotland_yard_sms.gtfs.network.paths import Paths, paths_between
from scotland_yard_sms.gtfs.network.places import Place, merge_poles
from scotland_yard_sms.gtfs.network.timing import line_times
from scotland_yard_sms.gtfs.options import BuildOptions
from scotland_yard_sms.gtfs.timetable.area import read_area
from scotland_yard_sms.gtfs.timetable.poles import Area
from scotland_yard_sms.gtfs.timetable.trips import Timetable

STOPS_A_HUB = 20  # for every so many stops, one of the busiest places is kept


@dataclass(frozen=True)
class Built:
    board: Board
    area: Area
    days: list[date]
    notes: list[str]
    titled: bool  # whether the board's name is a place's, and not just its agency's


def build_board(
    feeds: Sequence[Feed], options: BuildOptions, judge: Callable[[Board], Legibility]
) -> Built:
    """Builds a board, or raises `BadFeed`. `judge` says how well each trial board would print."""
    service = read_area(feeds, options)
    timetable, shortlist = routes_in_play(service.timetable, options)
    timezone = next(iter(service.timetable)).agency.timezone
    title = options.name or city_at(timezone, service.area.centre)
    options = replace(options, name=title)
    boilerplate = Boilerplate(_signs(timetable, *Mode), _signs(timetable, Mode.SUBWAY))
    merged = merge_poles(timetable, service.transfers, boilerplate)
    place_of = {pole: place for pole, place in merged.items() if abs(place.spot) <= options.radius}
    places = set(place_of.values())
    paths = playable_paths(paths_between(timetable, place_of), shortlist)
    candidates = candidate_lines(paths, dropped_places(options, places), shortlist)
    if not candidates:
        cause = (
            f"No board can be made: within {service.area}, in the hours {options.hours}, "
            f"no {MIN_STOPS} stops are joined by regular service in both directions. "
            "Try a larger --radius, or another --around, --day or --hours."
        )
        raise BadFeed("\n".join([cause, *service.notes, *shortlist.notes()]))
    pinned, hq = pinned_places(options, places, places_on(candidates))
    hubs = _hubs(paths, places_on(candidates), options.stops // STOPS_A_HUB)
    wanted = lines_of(shortlist.wanted, candidates)
    chosen, gains = choose(candidates, options.stops, wanted, pinned, hubs)
    # A route that the organizer wants must keep a move, wherever the other stops fall.
    spans = (line.places[n] for line in wanted for n in (0, len(line.places) // 2))
    kept = hubs.union(pinned, spans)

    def make(lines: list[DraftLine]) -> Assembled:
        lines = [*lines, *sharing_track(candidates, lines)]
        times = {line: line_times(line, timetable, place_of) for line in lines}
        return assemble(times, boilerplate, shortlist.mark, hq, options)

    chosen, best = simplified(chosen, gains, options.stops, kept, shortlist.wanted, make, judge)
    unchosen = "for adding little ground or tangling the map (see --keep-route)"
    shortlist.keep_lines([*chosen, *best.lines], unchosen)
    shortlist.keep_lines(best.lines, "no move of its own between the stops kept")
    remarks = [
        *service.notes,
        *shortlist.notes(),
        *notes.mergers(best, boilerplate, shortlist),
        *notes.differences(best, paths, shortlist),
        *notes.misspellings(best),
        *notes.stops_left_out(best, places, options.stops),
    ]
    return Built(best.board, service.area, service.days, remarks, bool(title))


def _signs(timetable: Timetable, *modes: Mode) -> set[str]:
    patterns = (
        pattern for route in timetable if route.mode in modes for pattern in timetable[route]
    )
    return {pole.name for pattern in patterns for pole in pattern if pole}


def _hubs(paths: Paths, playable: Collection[Place], count: int) -> set[Place]:
    """The busiest places, which a local would miss even if few of their routes are chosen."""
    calls = Counter[Place]()
    for ways in paths.values():
        calls.update({place for path in ways for place in path})
    return set(sorted(playable, key=lambda place: (-calls[place], place.key))[:count])
