import pytest

from benchmarks.corpus.views import number, seen_by
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.language.reading.speech import hear_modes, hear_stop


@pytest.mark.parametrize(
    ("speech", "stop"),
    [
        ("Forty-seven.", 47),
        ("4 7", 47),
        ("40 7", 47),
        ("Four, seven.", 47),
        ("One.", 1),
        ("Oh five", 5),
        ("Um, I'm at stop number 12.", 12),
        ("king and spadina", number("King & Spadina")),
        ("Saint George Station.", number("St George")),
        ("Bloor Young.", number("Bloor-Yonge")),
        ("tutu", None),
        ("Harbord", None),
        ("not 47", None),
        ("12 21", None),
        ("400", None),
        ("", None),
    ],
)
def test_one_stop_is_heard_or_else_none(speech, stop):
    assert hear_stop(speech, seen_by("Dee")) == stop


@pytest.mark.parametrize(
    ("speech", "modes"),
    [
        ("Subway, street car, bus.", (Mode.SUBWAY, Mode.STREETCAR, Mode.BUS)),
        ("Two buses and then a subway", (Mode.BUS, Mode.BUS, Mode.SUBWAY)),
        ("Bus bus.", None),
        ("Bus, no, subway, bus", None),
        ("tutu", None),
    ],
)
def test_three_modes_are_heard_or_else_none(speech, modes):
    assert hear_modes(speech, seen_by("Xavier")) == modes
