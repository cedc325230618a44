from collections import Counter
from types import SimpleNamespace

import pytest

from scotland_yard_sms.drawing.legibility import legibility
from scotland_yard_sms.drawing.lines.network import route_numbers
from tests.gtfs.town import METRO, TRAM, Town, links, moves, names, routes

SIDE = 9


@pytest.fixture(scope="module")
def dense(tmp_path_factory):
    """A grid of frequent buses, under rarer ones that cut across it between its stops."""
    town = Town(tmp_path_factory.mktemp("dense"))
    for row in range(SIDE):
        town.street(" ".join(f"R{row}c{column}" for column in range(SIDE)), north=500 * row)
    for street in range(0, SIDE, 2):
        town.route(f"E{street}", " ".join(f"R{street}c{n}" for n in range(SIDE)), trips=48)
        town.route(f"N{street}", " ".join(f"R{n}c{street}" for n in range(SIDE)), trips=48)
    for start in range(SIDE):
        for lean in (3, 5):
            stops = (f"R{row}c{(start + lean * row // 4) % SIDE}" for row in (0, 3, 5, 8))
            town.route(f"X{lean}{start}", " ".join(stops))
    return town.build(stops=40)


def test_a_dense_city_keeps_its_trunk_routes_and_prints_legibly(dense):
    assert {f"{way}{street}" for way in "EN" for street in range(0, SIDE, 2)} <= routes(dense.board)
    printed = legibility(dense.board)
    assert printed.crossings * 7 <= len(dense.board.stops)
    assert (printed.points >= 7, printed.unnumbered) == (True, 0)


def test_every_route_is_on_the_board_or_reported_once(dense):
    notes = (note for note in dense.notes if note.startswith("Dropped"))
    dropped = [route for note in notes for route in note.split(": ")[1].rstrip(".").split("; ")]
    assert len(dropped) > 12
    assert len([*dropped, *routes(dense.board)]) == len({*dropped, *routes(dense.board)}) == 28


def test_the_route_that_the_map_blames_is_dropped(town):
    town.stop("Oak", 0, 600)
    town.stop("Yew", 2000, 600)
    town.route("2", "Ash Oak")
    town.route("3", "Fir Yew")

    def judge(board):
        blamed = Counter(routes(board) & {"2"})
        return SimpleNamespace(shortfall=len(blamed), clutter=0, crossings_by_line=blamed)

    built = town.build(judge=judge)
    assert routes(built.board) == {"1", "3"}
    assert any("tangling" in note and note.endswith(": 2.") for note in built.notes)


def test_the_busiest_stop_stays_though_it_is_only_a_dead_end(blank):
    stops = [f"Stop{n}" for n in range(30)]
    blank.street(" ".join(stops), north=-200)
    blank.stop("Central", -200, -200)
    blank.route("1", " ".join(["Central", *stops]))
    for number in range(2, 6):
        blank.stop(f"Suburb{number}", -300 * number, 900)
        blank.one_way(str(number), f"Central Suburb{number}")
    assert "Central" in names(blank.build(stops=20, radius=20).board)


def test_a_busway_with_its_own_stations_is_no_express_of_the_buses_that_it_passes(town):
    for number, name in enumerate(("Ash", "Cedar", "Fir")):
        town.stop(f"b{number}", 1000 * number, 30, name, parent_station=f"{name} hall")
    town.route("B", "b0 b1 b2")
    assert "B" in routes(town.build().board)


def test_a_far_more_frequent_route_is_no_express(town):
    town.route("B", "Ash Cedar Fir", trips=48)
    assert "B" in routes(town.build().board)


def test_a_bus_and_a_trolleybus_with_one_number_are_two_routes(town):
    town.street("Oak Pine", north=600)
    town.route("t", "Ash Oak Pine", kind=800)
    town.tables["routes"][-1]["route_short_name"] = "1"
    board = town.build().board
    assert route_numbers(board) == {"1 bus": "1", "1 trolleybus": "T1"}
    assert moves(board) == links("Ash Birch Cedar Elm Fir", "Ash Oak Pine")


def test_of_two_routes_on_one_street_the_more_frequent_stays(town):
    town.route("2", "Ash Birch Cedar Elm Fir", trips=40)
    assert routes(town.build().board) == {"2"}


def test_a_stop_that_a_line_serves_but_has_no_move_from_is_reported(town):
    town.stop("Faraway", 20_000)
    town.street("Oak Pine Yew", north=600)
    town.route("M", "Ash Birch Cedar Faraway Pine Oak", METRO)
    town.route("2", "Ash Oak")
    assert any("Route M also calls both ways at Oak," in note for note in town.build().notes)


@pytest.mark.parametrize(("given", "colour"), [("DA291C", "#da291c"), ("FFFFFF", ""), ("red", "")])
def test_a_metro_keeps_its_colour(town, given, colour):
    town.route("Red", "Ash Cedar Fir", METRO)
    town.tables["routes"][-1]["route_color"] = given
    assert town.build().board.lines[0].colour == colour


@pytest.mark.parametrize("translated", [False, True])
def test_japanese_routes_and_agencies_are_not_spelled_as_chinese(town, translated):
    town.tables["agency"][0].update(
        agency_name="東京都交通局", agency_lang="ja", agency_url="https://www.kotsu.example/"
    )
    town.tables["routes"][0].update(route_short_name="都０１", route_long_name="渋谷駅前")
    for japanese, english in {"東京都交通局": "Toei", "渋谷駅前": "Shibuya"}.items():
        language = "en" if translated else "ko"
        town.add("translations", language=language, field_value=japanese, translation=english)
    board = town.build().board
    expected = ("Toei", "01 Shibuya") if translated else ("kotsu.example", "01")
    assert (board.name, board.lines[0].name) == expected


@pytest.mark.parametrize(
    ("short", "long", "name"),
    [
        ("S 1", "Airport", "S1 Airport"),
        ("S 1", "S 1 Airport", "S1 Airport"),
        ("1", "Line 1", "1"),
        ("A1 西大寺→RSK前", "西大寺線", "A1"),
    ],
)
def test_a_line_begins_with_its_whole_number_and_gives_it_once(town, short, long, name):
    town.tables["routes"][0].update(route_short_name=short, route_long_name=long)
    assert routes(town.build(keep_routes=(name.split()[0],)).board) == {name}


def test_variants_that_follow_one_number_with_kanji_are_one_route(town):
    town.route("2", "Ash Birch Cedar Elm Fir")
    for route, sign in zip(town.tables["routes"], ("A1 東山", "A1 天満屋"), strict=True):
        route["route_short_name"] = sign
    built = town.build()
    assert [(line.name, line.every) for line in built.board.lines] == [("A1", 15)]
    assert not built.notes


def test_a_route_with_only_a_name_in_kanji_is_named_for_its_outermost_stop(town):
    town.route("30700_3070_1", "Ash Birch", hour=20)
    for route, sign in zip(town.tables["routes"], ("理大線", "病院線"), strict=True):
        route.update(route_short_name="", route_long_name=sign)
    built = town.build(keep_routes=("理大線",))
    assert routes(built.board) == {"Fir"}
    assert [note.rpartition(": ")[2] for note in built.notes] == ["病院線.", "Fir is 理大線."]


@pytest.mark.parametrize(
    ("zone", "words"), [("America/Chicago", {}), ("America/Mexico_City", {"subway": "metro"})]
)
def test_only_the_us_and_canada_say_subway(town, zone, words):
    town.tables["agency"][0]["agency_timezone"] = zone
    town.route("M", "Ash Cedar Fir", METRO)
    assert town.build().board.mode_names == words


@pytest.mark.parametrize(
    ("short", "long", "name", "number"),
    [
        ("R", "Red", "Red", "Red"),
        ("Brn", "Brown Line", "Brown Line", "Brown"),
        ("BLUE", "BLUE", "Blue", "Blue"),
        ("Blue", "Meadowview - Watt/I-80", "Blue", "Blue"),
        ("T", "THIRD", "T Third", "T"),
        ("51", "STOCKTON/BROADWAY", "51 Stockton/Broadway", "51"),
        ("4", "Mill\x07Road", "4 Mill Road", "4"),
        ("4", "Argüelles", "4 Argüelles", "4"),
    ],
)
def test_a_line_goes_by_what_riders_call_it(town, short, long, name, number):
    town.tables["routes"][0].update(route_short_name=short, route_long_name=long)
    assert route_numbers(town.build(keep_routes=(short,)).board) == {name: number}


@pytest.mark.parametrize("kind", [METRO, TRAM])
def test_a_line_that_shares_track_is_another_way_to_ride_it(town, kind):
    town.route("Silver", "Ash Birch Cedar Elm Fir", kind, trips=48)
    town.route("Orange", "Ash Birch Cedar Elm", kind)
    assert routes(town.build().board) == {"1", "Silver", "Orange"}


@pytest.mark.parametrize(("stops", "rare"), [(8, False), (20, True)])
def test_a_rare_bus_is_taken_only_for_want_of_stops(town, stops, rare):
    town.street("Oak Pine", north=500)
    town.route("2", "Ash Oak Pine")
    for number in range(1, 9):
        town.stop(f"Farm{number}", 0, -900 * number)
    town.route("3", "Ash " + " ".join(f"Farm{number}" for number in range(1, 9)), trips=10)
    assert routes(town.build(stops=stops).board) - {"1", "2"} == ({"3"} if rare else set())


@pytest.mark.parametrize(("lat", "name"), [(-33.45, "Santiago"), (-33.9, "Town Transit")])
def test_a_board_in_its_timezones_own_city_is_named_for_it(town, lat, name):
    town.tables["agency"][0]["agency_timezone"] = "America/Santiago"
    for stop in town.tables["stops"]:
        stop["stop_lat"] = lat
    built = town.build(around="Cedar")
    assert (built.board.name, built.titled) == (name, name == "Santiago")
