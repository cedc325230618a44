import pytest

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.feed.files import BadFeed
from tests.gtfs.town import BUS, METRO, TRAM, links, moves, names

RING = "Ash Birch Cedar Yew Pine Oak Ash"


@pytest.fixture
def block(blank):
    blank.street("Ash Birch Cedar")
    blank.street("Oak Pine Yew", north=500)
    return blank


def test_a_stop_served_one_way_is_left_off(block):
    block.one_way("1", "Oak Ash Birch Cedar Yew")
    block.one_way("1", "Yew Cedar Ash Oak")
    assert moves(block.build().board) == links("Oak Ash Cedar Yew")


def test_a_one_way_loop_makes_no_board(block):
    block.one_way("1", RING)
    with pytest.raises(BadFeed, match="both directions"):
        block.build()


def test_one_trip_there_and_back_is_both_ways(block):
    block.one_way("1", "Ash Birch Cedar Birch Ash")
    assert [len(line.stops) for line in block.build().board.lines] == [3]


@pytest.mark.parametrize(
    "back", ["Ash Oak Pine Yew Cedar Birch Ash", "Yew Cedar Birch Ash Oak Pine Yew"]
)
def test_a_ring_ridden_both_ways_is_closed(block, back):
    block.one_way("1", RING)
    block.one_way("1", back)
    assert moves(block.build().board) == links(RING)


def test_the_subway_skips_the_station_where_its_ring_begins(block):
    block.route("M", RING, METRO)
    expected = links("Ash Cedar Pine Ash", "Birch Yew Oak Birch")
    assert moves(block.build().board, Mode.SUBWAY) == expected


def test_a_subway_move_never_crosses_between_branches(block):
    block.route("M", "Ash Birch Cedar Yew", METRO)
    block.route("M", "Ash Birch Pine Oak", METRO)
    assert moves(block.build().board, Mode.SUBWAY) == links("Cedar Ash Pine", "Yew Birch Oak")


def test_a_bus_keeps_both_branches(block):
    block.route("1", "Ash Birch Cedar Yew")
    block.route("1", "Ash Birch Pine")
    assert moves(block.build().board) == links("Ash Birch Cedar Yew", "Birch Pine")


def test_a_subway_that_leaves_the_area_is_not_joined_up_across_the_gap(block):
    block.stop("Faraway", 20_000)
    block.route("M", "Ash Birch Cedar Faraway Yew Pine Oak", METRO)
    block.route("1", "Ash Oak")
    assert moves(block.build().board, Mode.SUBWAY) == links("Ash Cedar", "Yew Oak")


def test_a_route_with_an_id_for_each_direction_is_one_line(block):
    block.one_way("out", "Ash Birch Cedar")
    block.one_way("back", "Cedar Birch Ash")
    for route in block.tables["routes"]:
        route.update(route_short_name="7", route_long_name="Harbour")
    assert [line.name for line in block.build().board.lines] == ["7 Harbour"]


@pytest.mark.parametrize(
    ("out", "back", "name"),
    [
        ("H0 Outbound", "H0 Inbound", "H0"),
        ("Ash to Cedar", "Cedar to Ash", "Ash to Cedar"),
        ("41", "42", "41/42"),
    ],
)
def test_a_route_for_each_direction_is_one_line_whatever_their_names(block, out, back, name):
    block.one_way(out, "Ash Birch Cedar")
    block.one_way(back, "Cedar Birch Ash")
    for route in block.tables["routes"]:
        route.update(route_short_name="", route_long_name=route["route_id"])
    built = block.build()
    assert [line.name for line in built.board.lines] == [name]
    assert moves(built.board) == links("Ash Birch Cedar")
    assert built.notes == ["Line 41/42 goes out and back as two routes: 41; 42."] * ("/" in name)


def test_one_way_routes_on_a_shared_street_each_find_their_own_way_back(block):
    for name, stops in (("A", "Oak Ash Birch Cedar"), ("B", "Ash Birch Cedar Yew")):
        block.one_way(f"{name} Outbound", stops)
        block.one_way(f"{name} Inbound", " ".join(reversed(stops.split())))
    assert [line.name for line in block.build().board.lines] == ["A", "B"]


def test_a_ring_with_a_number_for_each_direction_is_closed(block):
    block.one_way("41", RING)
    block.one_way("42", "Yew Cedar Birch Ash Oak Pine Yew")
    assert moves(block.build().board) == links(RING)


def test_another_route_may_be_the_way_back_for_part_of_a_route(block):
    block.one_way("1", "Oak Ash Birch Cedar")
    block.one_way("1", "Birch Ash Oak")
    block.one_way("2", "Yew Cedar Birch")
    assert moves(block.build().board) == links("Oak Ash Birch Cedar")


def test_another_mode_is_no_way_back(block):
    block.one_way("1", "Ash Birch Cedar")
    block.one_way("2", "Cedar Birch Ash", TRAM)
    with pytest.raises(BadFeed, match="both directions"):
        block.build()


def test_an_unreachable_part_is_dropped_and_named(town):
    town.street("Oak Pine Yew", north=900)
    town.route("2", "Oak Pine Yew")
    built = town.build()
    assert "Oak" not in names(built.board)
    assert "Dropped, unreachable from the rest: 2." in built.notes


@pytest.mark.parametrize(
    ("kind", "mode", "word"),
    [
        (TRAM, Mode.STREETCAR, "tram"),
        (900, Mode.STREETCAR, "tram"),
        (401, Mode.SUBWAY, "metro"),
        (109, Mode.SUBWAY, "train"),
        (700, Mode.BUS, "bus"),
        (11, Mode.BUS, "trolleybus"),
    ],
)
def test_route_types_give_modes_and_their_local_names(block, kind, mode, word):
    block.tables["agency"][0]["agency_timezone"] = "Europe/Prague"
    block.route("1", "Ash Birch Cedar", kind)
    board = block.build().board
    assert (board.modes, board.mode_name(mode), board.timezone) == ((mode,), word, "Europe/Prague")


def test_north_america_keeps_its_streetcars(town):
    town.route("2", "Ash Birch Cedar", TRAM)
    assert town.build().board.mode_names == {}


def test_a_ferry_plays_only_on_request(town):
    town.route("F", "Ash Fir", kind=4)
    assert town.build().board.modes == (Mode.BUS,)
    board = town.build(modes={4: Mode.STREETCAR}).board
    assert board.mode_name(Mode.STREETCAR) == "ferry"
    assert moves(board, Mode.STREETCAR) == links("Ash Fir")


def test_thinning_keeps_stations_and_crossings_and_numbers_them_row_by_row(blank):
    for row in range(9):
        blank.street(" ".join(f"R{row}c{column}" for column in range(9)), north=-500 * row)
    for street in (1, 4, 7):
        kind = METRO if street == 4 else BUS
        blank.route(f"E{street}", " ".join(f"R{street}c{n}" for n in range(9)), kind)
        blank.route(f"S{street}", " ".join(f"R{n}c{street}" for n in range(9)), TRAM)
    expected = "R1c1 R1c4 R1c7 " + " ".join(f"R4c{n}" for n in range(9)) + " R7c1 R7c4 R7c7"
    assert [stop.name for stop in blank.build(stops=15).board.stops] == expected.split()


def test_thinning_keeps_a_change_of_lines_before_a_bus_that_only_repeats_a_tram(block):
    block.route("M", "Ash Oak Pine Yew", METRO)
    block.route("1", "Ash Birch Cedar", TRAM)
    block.route("2", "Cedar Yew", TRAM)
    block.route("8", "Ash Birch")
    assert moves(block.build(stops=5).board, Mode.STREETCAR) == links("Ash Cedar Yew")


def test_thinning_never_cuts_a_subway_off(block):
    block.stop("Hub", 3000, 250)
    block.route("A", "Ash Birch Cedar", METRO)
    block.route("B", "Oak Pine Yew", METRO)
    block.route("1", "Cedar Hub")
    block.route("2", "Yew Hub")
    built = block.build(stops=3)
    assert len(built.board.stops) == 7
    assert "more than 3 stops" in built.notes[-1]


def test_a_route_with_a_way_back_gains_no_short_cut_from_a_chance_partner(block):
    block.one_way("41", "Ash Birch Cedar Yew")
    block.one_way("42", "Yew Cedar Birch Ash")
    block.one_way("9", "Cedar Pine Ash", trips=8)
    built = block.build()
    assert moves(built.board) == links("Ash Birch Cedar Yew")
    assert not any("--drop-stop" in note for note in built.notes)


@pytest.mark.parametrize("start", ["Birch", "Yew", "Oak"])
def test_a_ring_is_timed_across_a_missing_stop_where_one_way_begins(block, start):
    before, after = RING.removesuffix(" Ash").split(start)
    block.one_way("1", RING)
    block.one_way("1", " ".join(reversed(f"{start} {after} {before} {start}".split())))
    built = block.build(drop_stops=(start,))
    assert moves(built.board) == links(RING.replace(start, ""))
    (line,) = built.board.lines
    assert (line.every, line.every_by_link) == (30, ())
    # Beside Ash, the other way's trips also join the two stops, by going right round.
    assert any("No trips of 1 run both ways" in note for note in built.notes) is (start == "Yew")
