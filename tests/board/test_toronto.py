import tomllib
from importlib.resources import files
from itertools import pairwise

import pytest

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.board.upright import upright

TORONTO = load_board("toronto")
NUMBER = {stop.name: stop.id for stop in TORONTO.stops}


@pytest.mark.parametrize(
    ("start", "end", "legal"),
    [
        ("Bloor-Yonge", "St George", True),
        ("King", "St Andrew", True),
        ("St George", "Spadina", False),
        ("Museum", "Bay", False),
    ],
)
def test_the_subway_skips_one_station_on_one_line(start, end, legal):
    assert (NUMBER[end] in TORONTO.moves(NUMBER[start], Mode.SUBWAY)) is legal
    assert (NUMBER[start] in TORONTO.moves(NUMBER[end], Mode.SUBWAY)) is legal


@pytest.mark.parametrize("mode", Mode)
def test_legal_moves_agree_with_a_count_over_every_pair_in_the_raw_file(mode):
    raw = tomllib.loads((files("config") / "boards" / "toronto.toml").read_text("utf-8"))
    apart = 2 if mode == "subway" else 1
    counted = {
        (start, end)
        for line in raw["lines"]
        if line["mode"] == mode
        for i, start in enumerate(line["stops"])
        for j, end in enumerate(line["stops"])
        if abs(i - j) == apart
    }
    assert counted
    assert counted == {(n, end) for n in NUMBER.values() for end in TORONTO.moves(n, mode)}


@pytest.mark.parametrize("mode", Mode)
def test_each_mode_has_moves_that_no_other_offers(mode):
    others = [other for other in Mode if other is not mode]
    own = [
        TORONTO.moves(n, mode).difference(*(TORONTO.moves(n, other) for other in others))
        for n in NUMBER.values()
    ]
    assert sum(map(len, own)) >= 40


def test_numbers_run_in_reading_order():
    assert list(TORONTO.numbered) == list(range(1, len(TORONTO.stops) + 1))
    for spot, following in pairwise(upright(TORONTO).values()):
        step = following - spot
        along_a_row = step.real > abs(step.imag)
        assert along_a_row or (step.real < 0.1 and step.imag < 0.1)


def test_the_board_and_its_names_fit_in_a_text():
    assert 50 <= len(TORONTO.stops) <= 99
    assert all(len(name) <= 24 and name.isascii() for name in NUMBER)


def test_every_line_is_signed_both_ways():
    assert TORONTO.lines[0].signs == ("Finch", "Vaughan")
    assert all(len(set(filter(None, line.signs))) == 2 for line in TORONTO.lines)
