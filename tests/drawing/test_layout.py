import cmath
import math
from functools import cache
from itertools import combinations, pairwise

import pytest

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Line, Mode
from scotland_yard_sms.drawing.drafts import layout_of
from scotland_yard_sms.drawing.geometry import STEPS, Box, dotted, nearest_on
from scotland_yard_sms.drawing.lines.network import Service
from scotland_yard_sms.drawing.lines.routing import NoPath, route_links
from scotland_yard_sms.drawing.page.style import HQ_RADIUS, NAME_SIZE, STOP_RADIUS
from scotland_yard_sms.drawing.picture import picture_of
from tests.drawing import cities

BOARDS = {
    "toronto": load_board("toronto"),
    "old town": cities.old_town(60, seed=1),
    "large old town": cities.old_town(200, seed=2),
    "tangle": cities.tangle(40, routes=20),
    "tilted grid": cities.tilted_grid(25),
    "east to west": cities.one_line(1),
    "north to south": cities.one_line(1j),
    "ring": cities.ring_with_branches(),
    "hub": cities.hub(14),
    "one place": cities.all_in_one_place(),
    "two stops": cities.two_stops(),
    "many tongues": cities.many_tongues(),
}
every_board = pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.deep) if "large" in n else n for n in BOARDS]
)


@cache
def laid_out(name):
    return layout_of(BOARDS[name], BOARDS[name].hq)


def distance(point, track):
    return min(abs(point - nearest_on(*leg, point)) for leg in pairwise(track.path))


def assert_nothing_overlaps(layout, hq):
    marks = [
        Box.around([place]).grown(HQ_RADIUS if stop == hq else STOP_RADIUS)
        for stop, place in layout.places.items()
    ]
    names = [label.box for label in layout.labels.values()]
    assert not [pair for pair in combinations(marks, 2) if Box.overlaps(*pair)]
    assert not [pair for pair in combinations(names, 2) if Box.overlaps(*pair)]
    for box in names:
        assert min(map(box.distance, layout.places.values())) > STOP_RADIUS


@every_board
def test_no_name_or_stop_overlaps_another(name):
    assert_nothing_overlaps(laid_out(name), BOARDS[name].hq)


@every_board
def test_a_line_keeps_clear_of_the_stops_that_it_only_passes(name):
    layout = laid_out(name)
    for track in layout.tracks:
        for stop, place in layout.places.items():
            if stop not in track.link:
                assert distance(place, track) - track.width / 2 > STOP_RADIUS + 2


@every_board
def test_the_tracks_are_exactly_the_boards_links_and_end_under_their_stops(name):
    layout = laid_out(name)

    def stop_at(point):
        (stop,) = (stop for stop, at in layout.places.items() if abs(at - point) < STOP_RADIUS)
        return stop

    drawn = {
        (line, frozenset(map(stop_at, (track.path[0], track.path[-1]))))
        for track in layout.tracks
        for line in track.lines
    }
    assert drawn == {
        (line.name, frozenset(link)) for line in BOARDS[name].lines for link in pairwise(line.stops)
    }


@every_board
def test_lines_run_level_plumb_or_at_45_degrees(name):
    for track in laid_out(name).tracks:
        for start, end in pairwise(track.path):
            assert abs(math.remainder(cmath.phase(end - start), math.pi / 4)) < 1e-6


@every_board
def test_route_numbers_cover_no_name_and_no_stop(name):
    layout = laid_out(name)
    for badge in layout.numbering.badges:
        for dot in dotted((badge.start, badge.end), 4):
            assert min(label.box.distance(dot) for label in layout.labels.values()) > 3
            assert min(abs(dot - place) for place in layout.places.values()) > STOP_RADIUS + 3


@pytest.mark.parametrize("name", ["toronto", "tilted grid", "ring", "many tongues"])
def test_no_name_lies_on_a_line_where_there_is_room(name):
    layout = laid_out(name)
    for track in layout.tracks:
        for dot in dotted(track.path, 3):
            assert all(
                label.box.distance(dot) > track.width / 2 for label in layout.labels.values()
            )


@pytest.mark.parametrize("name", ["toronto", "old town", "ring"])
def test_each_name_is_nearer_its_own_stop_than_any_other(name):
    layout = laid_out(name)
    for stop, label in layout.labels.items():
        assert min(layout.places, key=lambda n: label.box.distance(layout.places[n])) == stop


def test_services_on_one_link_lie_side_by_side():
    shared = [track for track in laid_out("ring").tracks if set(track.link) == {1, 2}]
    assert len(shared) == 4
    for one, other in combinations(shared, 2):
        assert distance(one.path[0], other) > (one.width + other.width) / 2


def test_a_tilted_street_grid_is_turned_upright_and_the_arrow_says_so():
    layout = laid_out("tilted grid")
    places = layout.places
    assert len({places[stop].imag for stop in range(1, 6)}) == 1
    assert len({places[stop].real for stop in range(1, 21, 5)}) == 1
    assert places[1].real < places[5].real
    assert places[1].imag < places[16].imag
    # The avenues run 25 degrees west of north, so north is that far clockwise of up.
    assert math.degrees(cmath.phase(layout.north / -1j)) == pytest.approx(25, abs=0.5)


def test_toronto_prints_its_names_at_seven_and_a_half_points_on_letter():
    frame = picture_of(BOARDS["toronto"]).frame
    assert NAME_SIZE * min(768 / frame.width, 588 / frame.height) >= 7.5


def test_moving_hq_keeps_the_shape_of_the_map():
    board, usual = BOARDS["toronto"], laid_out("toronto")
    hq = next(stop.id for stop in board.stops if stop.name == "Bloor-Yonge")
    moved = layout_of(board, hq)
    scale = moved.places[hq] / usual.places[hq]
    assert moved.places == pytest.approx({stop: at * scale for stop, at in usual.places.items()})
    assert_nothing_overlaps(moved, hq)


def test_a_stop_ringed_by_others_is_reached_once_the_grid_is_doubled():
    cells = {n: step * 3 for n, step in enumerate((0, *STEPS, 4))}
    network = {(0, 9): {Service(Mode.BUS): {"1": 10}}}
    with pytest.raises(NoPath):
        route_links(cells, network)
    path = route_links({stop: cell * 2 for stop, cell in cells.items()}, network)[0, 9]
    assert (path[0], path[-1]) == (0, 24)


@pytest.mark.parametrize(
    ("line", "number"),
    [("501 Queen", "501"), ("Metro L1 Azul", "L1"), ("A Eighth Avenue", "A"), ("Red", "Red")],
)
def test_a_route_is_known_by_its_number_where_it_has_one(line, number):
    assert Line(line, Mode.BUS, ()).number == number
