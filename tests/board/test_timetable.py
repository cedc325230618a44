import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.faults import BadBoard, validate
from scotland_yard_sms.board.model import Board, Closures, Line, Mode, Stop
from tests.town import TOWN

BUS, SUBWAY = Mode.BUS, Mode.SUBWAY


def street(*lines):
    """Three stops, a kilometre apart."""
    stops = tuple(Stop(n, name, n / 111.2, 0) for n, name in enumerate(("Ash", "Elm", "Fir"), 1))
    return Board("Street", "UTC", 1, stops, lines)


def test_a_rider_waits_half_the_time_between_vehicles_either_way():
    board = street(Line("7", BUS, (1, 2, 3), every=30, minutes=(4, 6)))
    assert board.timing(2, 3, BUS) == board.timing(3, 2, BUS) == (30, 6)
    assert (board.timing(2, 3, BUS).wait, board.timing(2, 3, BUS).total) == (15, 21)
    assert board.timed


def test_a_subway_move_rides_two_links_on_a_train_that_goes_the_whole_way():
    board = street(Line("A", SUBWAY, (1, 2, 3), every=4, every_by_link=(4, 8), minutes=(1, 2)))
    assert board.timing(1, 3, SUBWAY) == (8, 3)


def test_open_routes_that_share_a_move_shorten_the_wait_and_branches_do_not():
    seven = Line("7", BUS, (1, 2, 3), every=30, minutes=(6, 6))
    board = street(seven, seven, Line("8", BUS, (1, 2), every=15, minutes=(3,)))
    assert board.timing(1, 2, BUS) == (10, 4)
    assert board.timing(1, 2, BUS, Closures(lines=frozenset({"8"}))) == (30, 6)


def test_a_line_without_a_timetable_goes_by_estimates():
    board = street(Line("5", Mode.STREETCAR, (1, 2, 3)))
    assert board.timing(1, 2, Mode.STREETCAR) == (10, 5)
    assert not board.timed


def test_a_board_stored_without_a_timetable_keeps_its_version():
    assert TOWN.version == "1aff1da5"  # as tests/storage/redis-1.json has it


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        ({"every": 0}, "every must be above 0"),
        ({"every": float("nan")}, "every must be above 0"),
        ({"minutes": (2, -1)}, "minutes must be above 0"),
        ({"minutes": (2,)}, "2 links between its stops, but 1 numbers in minutes"),
        ({"every_by_link": (5, 10)}, "needs every too"),
    ],
)
def test_a_mistake_in_a_timetable_is_named_with_its_line(times, cause):
    with pytest.raises(BadBoard, match=f"line '7'.*{cause}"):
        validate(street(replace(Line("7", BUS, (1, 2, 3)), **times)))
