import pytest

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.board.report import report
from scotland_yard_sms.gtfs.naming.signs import shorten, spoken
from tests.gtfs.town import BUS, METRO, TRAM, Town, build, links, moves, names


def line_of(town, *signs, kind=BUS):
    for number, sign in enumerate(signs):
        town.stop(f"s{number}", 600 * number, name=sign)
    town.route("1", " ".join(f"s{number}" for number in range(len(signs))), kind)


def test_the_poles_on_either_side_of_a_street_are_one_stop(blank):
    blank.street("Ash Birch Cedar")
    blank.street("Ashdown Birchwood Cedarvale", north=40)
    blank.one_way("1", "Ash Birch Cedar")
    blank.one_way("1", "Cedarvale Birchwood Ashdown")
    assert moves(blank.build().board) == links("Ash Birch Cedar")


def test_a_bus_stop_at_a_station_takes_its_name(town):
    town.stop("hall", 0, 60, name="Old Town Station", location_type=1)
    town.stop("p1", 0, 80, name="Platform 1", parent_station="hall")
    town.stop("p2", 220, 80, name="Platform 2", parent_station="hall")
    town.street("Oak Pine", north=900)
    town.one_way("M", "p1 Oak Pine", METRO)
    town.one_way("M", "Pine Oak p2", METRO)
    board = town.build().board
    assert {"Old Town", "Birch"} in moves(board)
    assert moves(board, Mode.SUBWAY) == {frozenset({"Old Town", "Pine"})}


def test_stations_close_together_on_one_line_stay_apart(blank):
    for number, name in enumerate(("Ash", "Birch", "Cedar")):
        blank.stop(name, 120 * number)
    blank.route("M", "Ash Birch Cedar", METRO)
    assert moves(blank.build().board, Mode.SUBWAY) == links("Ash Cedar")


@pytest.mark.parametrize(("change_at", "stops"), [("a0", 5), ("a2", 6)])
def test_namesake_stations_are_one_only_where_the_feed_lists_a_change(blank, change_at, stops):
    for line, north in (("a", 0), ("b", 300)):
        for n in range(3):
            name = f"{line}{n}" if n else "Market"
            blank.stop(f"{line}{n}", 600 * n, north, name, parent_station=f"{line}{n} hall")
        blank.route(line, f"{line}0 {line}1 {line}2", METRO)
    blank.route("1", "a1 b1")
    blank.add("transfers", from_stop_id=change_at, to_stop_id="b0", transfer_type=2)
    assert len(blank.build().board.stops) == stops


def test_two_distant_stops_with_one_name_are_two_stops_told_apart(blank):
    line_of(blank, "Church", "Market", "Church")
    assert [stop.name for stop in blank.build().board.stops] == [
        "Church West",
        "Market",
        "Church East",
    ]


def test_any_number_of_namesakes_get_short_names_of_their_own(blank):
    line_of(blank, *["The Long Avenue Of The Liberation"] * 12)
    found = names(blank.build().board)
    assert len(found) == 12
    assert max(map(len, found)) <= 24


def test_house_numbers_are_kept_only_to_tell_stops_apart(blank):
    line_of(blank, "Rua Azul, 12", "Rua Azul, 840", "Rua Verde, 7")
    assert names(blank.build().board) == {"Rua Azul 12", "Rua Azul 840", "Rua Verde"}


def test_the_town_is_left_off_where_most_signs_have_it(blank):
    line_of(
        blank, *(f"Lindau, {name}" for name in ["Markt", "Dom", "Zoo", "Hafen", "Post"]), "Au, Post"
    )
    assert names(blank.build().board) == {"Markt", "Dom", "Zoo", "Hafen", "Post", "Au, Post"}


def test_other_scripts_are_spelled_in_latin_letters_and_kept_as_aliases(blank):
    line_of(blank, "Арбат", "新宿", "São Bento")
    key = {"table_name": "stops", "field_name": "stop_name", "record_id": "s1"}
    blank.add("translations", language="en", translation="Shinjuku", **key)
    assert [(stop.name, stop.aliases) for stop in blank.build().board.stops] == [
        ("Arbat", ("Арбат",)),
        ("Shinjuku", ("新宿",)),
        ("São Bento", ()),
    ]


def test_no_name_is_a_bare_number_or_nothing(blank):
    line_of(blank, "47", "???", "Market")
    assert names(blank.build().board) == {"Place 47", "Place", "Market"}


@pytest.mark.parametrize(
    ("sign", "said"),
    [
        ("King St West at Spadina Ave East Side", "King & Spadina"),
        ("ST GEORGE ST AT AVENUE RD", "St George & Avenue"),
        ("Bay St @ Front St W - Union Sta", "Bay & Front"),
        ("South Dr at Glen Rd", "South Dr & Glen"),
        ("5th Ave / 5th St", "5th Ave & 5th St"),
        ("Harbour - Bus Bay 3", "Harbour"),
        ("Hauptbahnhof (Berlin) Gleis 2", "Hauptbahnhof"),
        ("Pier 39", "Pier 39"),
        ("MAIN ST NB @ 1ST AVE FS", "Main & 1st"),
        ("EB Main St at 1st Ave NS", "Main & 1st"),
        ("Main St Northbound & 1st Ave Far-side", "Main & 1st"),
        ("Main St S/B @ 1st Ave WB MB", "Main & 1st"),
        ("Harbour SB", "Harbour"),
        ("SB Transit Center", "SB Transit Center"),
        ("Portuguesa-tietê", "Portuguesa-Tietê"),
        ("BRESSER-MOOCA", "Bresser-Mooca"),
        ("Stratford-upon-Avon", "Stratford-upon-Avon"),
        ("Museu Cmtc", "Museu CMTC"),
        ("Parque Dom Pedro Ii", "Parque Dom Pedro II"),
        ("<b>Harbour</b><br>Gate", "Harbour Gate"),
        ("Dijk\\Centrum", "Dijk Centrum"),
        ("Dijk|Centrum", "Dijk Centrum"),
        ("Kebon Sirih Arah Selatan", "Kebon Sirih"),
        ("Potsdam Hbf", "Potsdam Hbf"),
        ("NÚÑEZ DE BALBOA", "Núñez de Balboa"),
        ("S LA BREA AVE", "S La Brea Ave"),
        ("ŁÓDŹ FABRYCZNA", "Łódź Fabryczna"),
        ("ŞİŞLİ MERKEZ", "Şişli Merkez"),
        ("Balderas_1_2", "Balderas"),
        ("Rosslyn, Blue/Orange Line Track 1 Platform", "Rosslyn"),
        ("JFK BLVD NW", "JFK Blvd NW"),
        ("O'CONNOR/QUEEN'S PARK", "O'Connor/Queen's Park"),
    ],
)
def test_signs_become_what_a_rider_would_say(sign, said):
    assert spoken(sign) == said


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("The Esplanade & Lower Sherbourne", "Esplanade & Sherbourne"),
        ("Brooklyn Bridge - City Hall", "Brooklyn Bridge"),
        ("Avenida del Trabajo - Avenida Rivero", "Trabajo - Rivero"),
        ("Avenida Congreso de la Union - Canal", "Congreso de la Union"),
        ("Avenue U & Ocean Parkway Service", "Avenue U & Ocean Parkway"),
        ("Intercambiador de Príncipe Pío", "Príncipe Pío"),
        ("Museo Nacional de Antropologia", "Museo Nacional"),
        ("Donaudampfschifffahrtsgesellschaft", "Donaudampfschifffahrtsge"),
    ],
)
def test_long_names_are_cut_where_they_still_make_sense(name, short):
    assert shorten(name, 24) == short


@pytest.fixture
def tunnel(blank):
    """Light rail whose platforms are 93 m apart and differently signed, each near a bus pole."""
    blank.street("Ash Birch Cedar", north=-900)
    blank.stop("up", 0, 0, "Westlake Tunnel Station & Pine St - Bay C")
    blank.stop("down", 93, 0, "Wstlk Stn & Pine St - Bay A")
    blank.stop("corner", -60, 0, "4th Ave & Pike St")
    blank.stop("other", 175, 0, "6th Ave & Olive St")
    blank.stop("Hill", 0, 900)
    blank.one_way("Link", "Ash up Hill", TRAM)
    blank.one_way("Link", "Hill down Ash", TRAM)
    blank.route("1", "corner Birch Cedar", trips=40)
    blank.route("2", "other Cedar")
    return blank


@pytest.mark.parametrize("stations", [True, False])
def test_a_line_keeps_a_stop_whose_two_sides_each_have_a_nearer_pole(tunnel, stations):
    if not stations:
        tunnel.tables["stops"][3]["stop_name"] = "Market"
        tunnel.tables["stops"][4]["stop_name"] = "Arcade"
    assert len(tunnel.build().board.lines[0].stops) == 3


@pytest.mark.parametrize("mode", [Mode.STREETCAR, Mode.SUBWAY])
def test_a_station_names_its_place_and_the_other_signs_are_aliases(tunnel, mode):
    stops = {stop.name: stop for stop in tunnel.build(route_modes={"Link": mode}).board.stops}
    assert set(stops["Westlake"].aliases) == {"Wstlk", "4th & Pike", "6th & Olive"}


def test_a_name_that_could_mean_two_stops_is_an_alias_of_neither(town):
    town.stop("a", 0, 40, "Old Post Office")
    town.stop("b", 2000, 40, "Old Post Office")
    town.route("2", "a b", TRAM, trips=10)
    assert [stop.aliases for stop in town.build().board.stops] == [()] * 5


def test_a_tram_that_ends_a_short_walk_from_a_station_joins_it(town):
    town.route("M", "Ash Cedar Fir", METRO)
    town.street("Oak Pine", north=900)
    town.stop("Loop", 0, 200)
    town.route("T", "Loop Oak Pine", TRAM)
    assert moves(town.build().board, Mode.STREETCAR) == links("Ash Oak Pine")


def test_stations_of_one_name_are_told_apart_by_line(blank):
    for north, line in enumerate("16RW"):
        blank.street(f"{line}a {line}b {line}c", north=700 * north)
        blank.tables["stops"][-1]["stop_name"] = "28 St"
        blank.route(line, f"{line}a {line}b {line}c", METRO)
    blank.route("M23", "1a 6a Ra Wa")
    assert {f"28 St on the {line}" for line in "16RW"} < names(blank.build().board)


def test_stations_of_one_name_on_one_line_are_told_apart_by_their_neighbours(blank):
    line_of(blank, "Western", "Damen", "Racine", "Western", kind=METRO)
    assert {"Western by Damen", "Western by Racine"} < names(blank.build().board)


def test_stops_of_one_name_are_told_apart_by_cross_street(blank):
    line_of(blank, "Church", "Market", "Church")
    blank.stop("a", 0, 40, "Church St at Mill Rd")
    blank.stop("b", 1200, 40, "Church St at Oak Rd")
    blank.route("2", "a b", trips=10)
    assert names(blank.build().board) == {"Church & Mill", "Market", "Church & Oak"}


def test_a_reading_in_kana_spells_a_name_and_kanji_without_one_are_reported(blank):
    line_of(blank, "渋谷", "新宿", "Ebisu")
    blank.add("translations", trans_id="渋谷", lang="ja-Hrkt", translation="えき")
    built = blank.build()
    assert "eki" in {name.lower() for name in names(built.board)}
    assert any("spelled as Chinese: 1." in note for note in built.notes)


def two_corridors(town, one, other, kind):
    """Two lines whose first stations are 300 m apart, joined by a bus further on."""
    for line, north, first in (("a", 0, one), ("b", 300, other)):
        town.stop(f"{line} hall", 0, north, first, location_type=1)
        town.stop(f"{line}0", 0, north, first, parent_station=f"{line} hall")
        for n in (1, 2):
            town.stop(f"{line}{n}", 600 * n, north)
        town.route(line, f"{line}0 {line}1 {line}2", kind)
    town.route("1", "a2 b2")


@pytest.mark.parametrize(
    ("start", "end", "kind", "stops"),
    [("a hall", "b hall", 0, 5), ("a hall", "b hall", 2, 6), ("a0", "b0", 0, 6)],
)
def test_bus_stations_are_one_where_the_feed_recommends_the_change(blank, start, end, kind, stops):
    two_corridors(blank, "Bridge", "Cloverleaf", BUS)
    blank.add("transfers", from_stop_id=start, to_stop_id=end, transfer_type=kind)
    built = blank.build()
    assert len(built.board.stops) == stops
    assert any("Bridge (300 m)" in note for note in built.notes) == (stops == 5)


def test_two_stations_meet_halfway_however_many_poles_each_has(blank):
    two_corridors(blank, "Bridge", "Cloverleaf", BUS)
    blank.stop("bay", 0, 0, "Bridge", parent_station="a hall")
    blank.stop("west", -600, 0)
    blank.route("2", "bay west")
    blank.add("transfers", from_stop_id="a hall", to_stop_id="b hall", transfer_type=0)
    lats = sorted({stop.lat for stop in blank.build().board.stops})
    assert lats[1] == pytest.approx((lats[0] + lats[2]) / 2, abs=2e-5)


@pytest.mark.parametrize(
    ("one", "other", "stops"),
    [("Central", "Central - Acme", 5), ("Central - Zoo", "Central - Acme", 6)],
)
def test_a_station_is_the_same_with_a_sponsor_after_its_name(blank, one, other, stops):
    two_corridors(blank, one, other, METRO)
    assert len(blank.build().board.stops) == stops


def test_one_feeds_transfers_do_not_part_its_station_from_another_feeds(tmp_path):
    feeds = []
    for line, north in (("a", 0), ("b", 300)):
        (tmp_path / line).mkdir()
        town = Town(tmp_path / line)
        town.stop("hub", 0, north, "Central", parent_station="hall")
        town.street(f"{line}1 {line}2", north=10 * north - 1500)
        town.route(line, f"hub {line}1 {line}2", METRO)
        town.add("transfers", from_stop_id=f"{line}1", to_stop_id="hub", transfer_type=2)
        feeds.append(town.write())
    assert len(build(*feeds).board.stops) == 5


@pytest.mark.parametrize("form", ["{} E", "{} 02", "KL54 {}"])
@pytest.mark.parametrize("marked", [2, 6])
def test_a_poles_mark_is_left_off_only_where_most_signs_have_one(blank, form, marked):
    plain = ["Market", "Church", "Zoo", "Harbour", "Mill", "School"]
    signs = [*map(form.format, plain[:marked]), *plain[marked:]]
    line_of(blank, *signs)
    assert names(blank.build().board) == set(plain if marked == 6 else signs)


def test_poles_that_differ_only_in_their_mark_are_one_stop_with_one_name(blank):
    signs = ["Market", "Church", "Zoo", "Harbour"]
    for side, north in (("E", 0), ("W", 180)):
        for number, sign in enumerate(signs):
            blank.stop(f"{side}{number}", 600 * number, north, f"{sign} {side}")
    blank.one_way("1", "E0 E1 E2 E3")
    blank.one_way("1", "W3 W2 W1 W0")
    built = blank.build()
    assert (moves(built.board), built.notes) == (links(" ".join(signs)), [])


def test_namesakes_are_not_cut_to_one_word_to_make_room_for_a_line(blank):
    for north, line in enumerate(("Green", "Blue")):
        blank.street(f"{line}a {line}b", north=700 * north)
        blank.tables["stops"][-1]["stop_name"] = "Fray Servando Mier"
        blank.route(line, f"{line}a {line}b")
    blank.route("1", "Greena Bluea")
    assert {"Fray Servando Mier North", "Fray Servando Mier South"} < names(blank.build().board)


@pytest.mark.parametrize(("sign", "path"), [("Station", "Ash Station Fir"), ("Mill", "Ash Fir")])
def test_a_line_keeps_a_stop_whose_two_sides_share_a_name_a_block_apart(blank, sign, path):
    blank.street("Ash Station Fir Yew")
    blank.stop("back", 500, 320, sign)
    blank.one_way("1", "Ash Station Fir Yew")
    blank.one_way("1", "Yew Fir back Ash")
    assert moves(blank.build().board) == links(f"{path} Yew")


def test_brackets_tell_namesakes_apart_without_bringing_back_a_poles_code(blank):
    signs = ["Mall (Back)", "Zoo", "Mill", "Park", "Mall (Front)"]
    line_of(blank, *(f"KL{code} {sign}" for code, sign in enumerate(signs)))
    assert names(blank.build().board) == set(signs)


@pytest.mark.parametrize(
    ("platform", "hall", "name"),
    [
        ("MONCLOA", "Intercambiador de Moncloa", "Moncloa"),
        ("Sol", "Puerta del Sol", "Sol"),
        ("Van Ness, Red Line Platform", "Van Ness-UDC", "Van Ness-UDC"),
        ("A", "Terminal A", "Terminal A"),
    ],
)
def test_a_hub_goes_by_the_name_on_its_platforms(blank, platform, hall, name):
    line_of(blank, platform, "Oak", "Pine", kind=METRO)
    blank.tables["stops"][0]["parent_station"] = "hall"
    blank.stop("hall", 0, name=hall, location_type=1)
    assert names(blank.build().board) == {name, "Oak", "Pine"}


def test_station_stays_in_a_name_where_few_stations_have_it(blank):
    signs = ["Ash", "Birch", "Cedar", "Elm", "Fir", "North Station"]
    line_of(blank, *signs, kind=METRO)
    assert names(blank.build().board) == set(signs)


@pytest.mark.parametrize(("other", "short"), [("QUEVEDO", "Lago"), ("Quevedo", "LAGO")])
def test_a_short_name_in_capitals_is_a_word_where_most_signs_shout(blank, other, short):
    line_of(blank, "LAGO", other, f"{other} 2")
    assert short in names(blank.build().board)


def test_capitals_get_back_the_accents_that_the_feed_has_elsewhere(blank):
    line_of(blank, "RIOS ROSAS", "NUÑEZ DE BALBOA", "OPERA")
    blank.tables["stops"][0]["stop_desc"] = "Calle de Ríos Rosas 22"
    blank.stop("door", 0, name="Núñez de Balboa", location_type=2)
    assert names(blank.build().board) == {"Ríos Rosas", "Núñez de Balboa", "Opera"}


def test_a_platform_belongs_to_the_station_that_it_lies_in_and_is_named_for(blank):
    blank.stop("hall", 0, name="Market", location_type=1)
    for line, north, parent in (("a", 0, ""), ("b", 450, "hall")):
        blank.stop(f"{line}0", 0, north, "Market", parent_station=parent)
        blank.street(f"{line}1 {line}2", north=8 * north - 1500)
        blank.route(line, f"{line}0 {line}1 {line}2", METRO)
    assert len(blank.build().board.stops) == 5


@pytest.mark.parametrize(("between", "joined"), [("Mall", True), ("Mall Zoo", False)])
def test_stations_a_short_walk_apart_are_one_if_the_skip_would_part_the_board(
    blank, between, joined
):
    blank.stop("north", 0, 210, "Farragut North")
    blank.stop("west", 0, 0, "Farragut West")
    blank.street("Oak Hub Pine", north=1000)
    blank.street("Mall Zoo", north=-600)
    blank.stop("Yew", -900)
    blank.route("Red", "Oak north Hub Pine", METRO)
    blank.route("Blue", f"Yew west {between} Hub Pine", METRO)
    built = blank.build()
    assert ("Farragut North/West" in names(built.board)) is joined
    assert any("Farragut North and Farragut West" in note for note in built.notes) is joined
    assert not joined or "The skip keeps" not in report(built.board)
