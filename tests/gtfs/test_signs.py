import pytest

from tests.gtfs.town import METRO

EAST, WEST = "Ash Birch Cedar Elm Fir", "Fir Elm Cedar Birch Ash"


@pytest.fixture
def street(blank):
    blank.street(EAST)
    blank.stop("Far", 20_000, name="Lakeside Station")
    return blank


def signs(town):
    (line,) = town.build().board.lines
    return line.signs


@pytest.mark.parametrize(
    ("headsign", "sign"),
    [
        ("Line 1 (Yonge-University) towards Finch Station", "Finch"),
        ("East - 1 Queen towards Neville Park", "Neville Park"),
        ("1A Humber via Queen", "Humber"),
        ("A Union Stn", "Union"),
        ("K St", "K St"),
        ("Route 1: Zoo", "Zoo"),
        ("1 LINE Train - FOLSOM", "Folsom"),
        ("PINAR DE CHAMARTÍN", "Pinar de Chamartín"),
        ("FIR", "Fir"),
        ("Exhibition (Dufferin Gt)", "Exhibition"),
        ("Land Park/City College", "Land Park"),
        ("Jakarta International Stadium", "Jakarta International"),
        ("North Station", "North Station"),
        ("Queen West", "Queen West"),
        ("Арбат", "Arbat"),
        ("Queen", ""),
        ("East - 1 Queen", ""),
        ("1", ""),
        ("Eastbound", ""),
        ("Clockwise", ""),
        ("Cedar", ""),
        ("渋谷", ""),
    ],
)
def test_a_headsign_is_reduced_to_its_place(street, headsign, sign):
    street.one_way("1", EAST, trip_headsign=headsign)
    street.one_way("1", WEST, trip_headsign="Harbour")
    street.tables["routes"][0]["route_long_name"] = "Queen"
    assert signs(street) == (sign, "Harbour")


@pytest.mark.parametrize(
    ("east", "west", "expected"),
    [
        ("Zoo", "ZOO Station", ()),
        ("Mill - Zoo", "Mill - Zoo", ()),
        ("Mill - Zoo", "Zoo - Mill", ("Zoo", "Mill")),
        ("Mill - Zoo", "Mill", ("Zoo", "Mill")),
        ("Old-Mill - St-Paul", "St-Paul - Old-Mill", ("St-Paul", "Old-Mill")),
        ("Saint-Michel", "Saint-Denis", ("Saint-Michel", "Saint-Denis")),
        ("Inner Loop", "Loop", ("", "Loop")),
        ("Mill - Zoo", "Harbour", ("", "Harbour")),
    ],
)
def test_the_two_ways_are_told_apart_or_left_unsigned(street, east, west, expected):
    street.one_way("1", EAST, trip_headsign=east)
    street.one_way("1", WEST, trip_headsign=west)
    street.tables["routes"][0]["route_long_name"] = "Mill - Zoo"
    assert signs(street) == expected


@pytest.mark.parametrize("stops", [EAST, WEST])
def test_signs_follow_the_order_of_the_stops(blank, stops):
    blank.street(stops)
    blank.one_way("1", EAST, trip_headsign="Forest")
    blank.one_way("1", WEST, trip_headsign="Airport")
    board = blank.build().board
    (line,) = board.lines
    assert line.sign(forwards=board.stop(line.stops[0]).name == "Ash") == "Forest"


def test_a_short_turn_is_not_the_sign_however_common(street):
    street.one_way("1", EAST, trip_headsign="Zoo")
    street.one_way("1", "Ash Birch Cedar Elm", trips=40, trip_headsign="Depot")
    street.one_way("1", WEST, trip_headsign="Harbour")
    assert signs(street) == ("Zoo", "Harbour")


def test_each_branch_has_its_own_sign(street):
    street.stop("Oak", 1000, 600)
    for stops, headsign in ((EAST, "Zoo"), ("Ash Birch Cedar Oak", "Mill")):
        street.one_way("M", stops, METRO, trip_headsign=headsign)
        street.one_way("M", " ".join(stops.split()[::-1]), trip_headsign="Harbour")
    found = {frozenset(line.signs) for line in street.build().board.lines}
    assert found == {frozenset(("Zoo", "Harbour")), frozenset(("Mill", "Harbour"))}


def test_a_round_trip_is_signed_by_its_stop_headsigns(street):
    street.one_way("1", f"{EAST} Elm Cedar Birch Ash", trip_headsign="Town Loop")
    assert signs(street) == ()
    for call in street.tables["stop_times"]:
        call["stop_headsign"] = "Zoo" if call["stop_sequence"] < 20 else "Harbour"
    assert signs(street) == ("Zoo", "Harbour")


def test_with_no_headsign_the_last_stop_serves_unless_the_feed_cuts_its_trips(street):
    street.route("1", f"{EAST} Far")
    assert signs(street) == ("Lakeside", "Ash")
    for call in street.tables["stop_times"][:6]:
        call["stop_sequence"] += 40
    assert signs(street) == ()
