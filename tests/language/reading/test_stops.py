from itertools import product

import pytest
from msgspec.structs import replace

from benchmarks.corpus.views import TORONTO, dee_at, mr_x_at, number, seen_by
from scotland_yard_sms.board.model import Board, Line, Mode, Stop
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules.commands import At, Close, Declare, Doubt, Guess, Undo

NAMES = [
    "S+U Alexanderplatz Bhf (Berlin)",
    "Świętokrzyska",
    "Praça da Sé",
    "22nd Street",
    "Terminal 2",
    "Площадь Революции",
    "新宿",
    "Bus Station",
    "Home",
    "Main St - North",
    "Main St - South",
    "Seven Sisters",
]
ELSEWHERE = Board(
    "Elsewhere",
    "UTC",
    hq=1,
    stops=tuple(Stop(index, name, 0, 0) for index, name in enumerate(NAMES, 1)),
    lines=(Line("U2", Mode.SUBWAY, tuple(range(1, len(NAMES) + 1))),),
    mode_names={Mode.SUBWAY: "U-Bahn", Mode.STREETCAR: "Straßenbahn"},
)


@pytest.mark.parametrize("board", [TORONTO, ELSEWHERE], ids=lambda board: board.name)
def test_every_stop_is_known_by_number_name_alias_and_as_our_texts_give_it(board):
    for view, stop in product((seen_by("Xavier", board), seen_by("Dee", board)), board.stops):
        for given in (stop.id, stop, stop.name, *stop.aliases):
            assert read(f"AT {given}", view) == (At((stop.id,)),), given


def test_cross_streets_may_come_in_either_order_with_any_joint():
    view = seen_by("Dee")
    corners = [(stop, *stop.name.split(" & ")) for stop in TORONTO.stops if "&" in stop.name]
    for (stop, one, other), joint in product(corners, (" and ", "/", " n ", " ", ", ", " at ")):
        for name in (one + joint + other, other + joint + one):
            assert read(f"im at {name}", view) == (At((stop.id,)),), name


def test_any_two_moves_may_be_given_by_name_with_nothing_between():
    for start in TORONTO.numbered:
        view = mr_x_at(start)
        for one in TORONTO.any_moves(start):
            for other in TORONTO.any_moves(one):
                text = f"AT {TORONTO.stop(one).name} {TORONTO.stop(other).name}"
                assert read(text, view) == (At((one, other)),), text


def test_a_citys_own_names_for_modes_and_lines_are_known():
    view = seen_by("Xavier", ELSEWHERE)
    plan = Declare((Mode.SUBWAY, Mode.STREETCAR, Mode.SUBWAY))
    assert read("DECLARE U-Bahn Straßenbahn u-bahn", view) == (plan,)
    assert read("u bahn, strassenbahn, subway", view) == (plan,)
    assert read("CLOSE U2", view) == (Close("U2"),)


def test_an_ambiguous_name_gets_its_candidates():
    unclear, _ = read("at harbord", seen_by("Dee"))
    assert unclear.doubt is Doubt.WHICH_STOP
    assert set(unclear.candidates) == {str(s) for s in TORONTO.stops if "Harbord" in s.name}


@pytest.mark.parametrize(
    ("view", "text", "stop"),
    [
        (mr_x_at(63), "at bathurst", 64),
        (mr_x_at(12), "at harbord", 21),
        (mr_x_at(63), "AT Bathurst 65", (64, 65)),
        (dee_at(64), "at spadina", 65),
        (dee_at(64), "just got off at spadna", 65),
        (dee_at(64, "Priya"), "at spadina", 65),
        (dee_at(64), "at spadina station", 13),
        (dee_at(22), "at spadina", 13),
        (dee_at(64, "Marco"), "at spadina", 13),
    ],
)
def test_a_cross_street_is_first_the_corner_ahead(view, text, stop):
    assert read(text, view) == (At(stop if isinstance(stop, tuple) else (stop,)),)


def test_a_misspelt_name_is_only_offered_to_mr_x_unless_he_could_be_there():
    there = At((number("Museum"),))
    assert read("at musuem", seen_by("Dee")) == (there,)
    assert read("at musuem", mr_x_at(number("Spadina"))) == (there,)
    assert read("at musuem", mr_x_at(number("Union")))[0] == Guess((there,))


def test_his_position_never_settles_what_he_closes_as_organizer():
    near, far = (replace(mr_x_at(number(at)), organizer="Xavier") for at in ("Bathurst", "Union"))
    assert read("CLOSE harbord", near) == read("CLOSE harbord", far)


@pytest.mark.parametrize("corner", ["bathurst and niagara", "queen and bay"])
def test_a_corner_that_is_not_on_the_board_is_not_taken_for_a_station(corner):
    unclear, _ = read(f"im at {corner}", seen_by("Dee"))
    assert unclear.doubt is Doubt.NO_SUCH_STOP
    assert unclear.candidates


def test_a_number_is_never_matched_loosely_even_beside_his_next_stop():
    unclear, _ = read("at 211", mr_x_at(number("Bathurst")))
    assert (unclear.doubt, unclear.candidates) == (Doubt.NO_SUCH_STOP, ())


def test_a_correction_takes_back_only_a_stop_that_was_recorded():
    assert read("*53", mr_x_at(35)) == (Undo(), At((53,)))
    assert read("53 not 35", mr_x_at(35)) == (Undo(), At((53,)))
    assert read("53 not 35", mr_x_at(52))[0] == Guess((At((53,)),))


def test_an_apology_before_a_legal_next_stop_takes_nothing_back():
    assert read("sorry 53", mr_x_at(35))[0] == Guess((Undo(), At((53,))))
    assert read("sorry 53", mr_x_at(52))[0] == Guess((At((53,)),))
