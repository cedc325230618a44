from datetime import date

import pytest

from scotland_yard_sms.gtfs.feed.files import BadFeed
from tests.gtfs.town import METRO, TRAM, links, moves, names

MAIN = links("Ash Birch Cedar Elm Fir")


@pytest.fixture
def spur(town):
    """The town, with an Oak that only a test's own route can reach."""
    town.stop("Oak", 0, 600)
    return town


def test_saturday_is_used_unless_another_day_is_asked_for(spur):
    spur.service("weekdays", ["monday"])
    spur.route("2", "Ash Oak", service="weekdays")
    assert "Oak" not in names(spur.build().board)
    assert "Oak" in names(spur.build(day="monday").board)
    assert "Oak" in names(spur.build(day=date(2020, 6, 1)).board)


def test_a_festival_and_a_holiday_are_not_typical(spur):
    spur.add("calendar_dates", service_id="festival", date="20200104", exception_type=1)
    spur.add("calendar_dates", service_id="always", date="20200111", exception_type=2)
    spur.route("2", "Ash Oak", service="festival")
    assert moves(spur.build().board) == MAIN


def test_a_calendar_may_be_only_dates(town):
    del town.tables["calendar"]
    town.add("calendar_dates", service_id="always", date="20200613", exception_type=1)
    assert town.build().days == [date(2020, 6, 13)]


def test_a_calendar_may_never_end(town):
    town.tables["calendar"][0]["end_date"] = "99991231"
    assert town.build().days[0].year == 2020


def test_a_feed_without_saturdays_names_the_days_it_has(town):
    town.tables["calendar"].clear()
    town.service("always", ["tuesday"])
    with pytest.raises(BadFeed, match=r"no service on any Saturday.*--day with tuesday"):
        town.build()


@pytest.mark.parametrize(
    ("service", "reason"),
    [({"hour": 25}, "in the hours"), ({"hour": 2}, "in the hours"), ({"trips": 2}, "too rare")],
)
def test_night_and_rare_routes_are_dropped_and_named(spur, service, reason):
    spur.route("2", "Ash Oak", **service)
    built = spur.build()
    assert moves(built.board) == MAIN
    assert any(reason in note and note.endswith(": 2.") for note in built.notes)


def test_where_every_route_is_rare_none_is(blank):
    blank.street("Ash Birch Cedar")
    blank.route("1", "Ash Birch Cedar", trips=1)
    assert moves(blank.build().board) == links("Ash Birch Cedar")


def test_a_rare_extension_is_left_off(spur):
    spur.route("1", "Oak Ash Birch Cedar Elm Fir", trips=2)
    assert moves(spur.build().board) == MAIN


@pytest.mark.parametrize("number", ["1", "2"], ids=["same-number", "own-number"])
def test_an_express_adds_no_links(town, number):
    town.route(number, "Ash Cedar Fir", trips=30)
    assert moves(town.build().board) == MAIN


def test_a_tram_is_no_express_for_stopping_less_than_a_bus(town):
    town.route("2", "Ash Cedar Fir", TRAM)
    assert len(town.build().board.modes) == 2


def test_an_express_train_stays_if_a_station_depends_on_it(spur):
    spur.route("A", "Ash Birch Cedar Elm Fir", METRO)
    spur.route("B", "Oak Ash Cedar Fir", METRO)
    assert "Oak" in names(spur.build().board)


@pytest.mark.parametrize(("start", "end", "runs"), [("06", "22", True), ("22", "28", False)])
def test_headways_count_as_trips_in_their_own_hours(spur, start, end, runs):
    spur.route("2", "Ash Oak", trips=1, hour=0)
    hours = {"start_time": f"{start}:00:00", "end_time": f"{end}:00:00"}
    for trip in spur.tables["trips"][-2:]:
        spur.add("frequencies", trip_id=trip["trip_id"], headway_secs=600, **hours)
    assert ("Oak" in names(spur.build().board)) is runs


def test_only_the_ends_of_a_trip_need_times(town):
    for call in town.tables["stop_times"]:
        if call["stop_id"] not in ("Ash", "Fir"):
            call["departure_time"] = ""
    assert moves(town.build().board) == MAIN


@pytest.mark.parametrize("column", ["pickup_type", "drop_off_type"])
def test_a_stop_where_riders_cannot_get_on_or_off_is_passed(town, column):
    for call in town.tables["stop_times"]:
        call[column] = int(call["stop_id"] == "Cedar")
    assert moves(town.build().board) == links("Ash Birch Elm Fir")


def test_nobody_needs_to_board_at_the_end_of_a_trip(town):
    for call in town.tables["stop_times"]:
        call["pickup_type"] = int(call["stop_sequence"] == 20)
        call["drop_off_type"] = int(call["stop_sequence"] == 0)
    assert moves(town.build().board) == MAIN


@pytest.mark.parametrize(("bay", "stops"), [("Cedar", 5), ("bay", 5), ("far", 4)])
def test_a_stop_listed_once_to_get_off_and_once_to_get_on_is_one_stop(blank, bay, stops):
    blank.street("Ash Birch Cedar Elm Fir")
    blank.stop("bay", 1040, name="Cedar")
    blank.stop("far", 1250)
    blank.route("1", f"Ash Birch Cedar {bay} Elm Fir")
    for call in blank.tables["stop_times"]:
        call["pickup_type"] = int(call["stop_sequence"] == 10)
        call["drop_off_type"] = int(call["stop_sequence"] == 15)
    assert len(blank.build().board.stops) == stops


def test_a_route_that_does_not_run_is_named_unless_it_lies_elsewhere(spur):
    spur.service("weekdays", ["monday"])
    spur.stop("Far", 20_000)
    spur.stop("Further", 21_000)
    spur.route("Green", "Ash Oak", TRAM, service="weekdays")
    spur.route("9", "Far Further")
    spur.route("3", "Ash Oak", METRO, trips=0)
    assert spur.build().notes == [
        "Dropped, no trips in the feed: 3.",
        "Dropped, no service that day in the hours 10:00-18:00: Green.",
    ]


def test_whole_numbers_may_be_saved_as_a_spreadsheet_does(town):
    for call in town.tables["stop_times"]:
        call["pickup_type"] = int(call["stop_id"] == "Cedar")
    for row in (row for rows in town.tables.values() for row in rows):
        numbers = (
            key for key in row if str(row[key]).isdecimal() and not key.endswith(("_id", "_name"))
        )
        row.update({key: f"{row[key]}.0" for key in numbers})
    assert moves(town.build().board) == links("Ash Birch Elm Fir")
