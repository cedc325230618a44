import pytest
from text_to_num import text2num

from scotland_yard_sms.language.speech.words import aloud, number, speakable
from tests.voice.smalltown import BOARD


def test_every_stop_number_is_said_so_that_another_parser_reads_it_back():
    assert number(47) == "forty-seven"
    assert [text2num(number(each), "en") for each in range(1000)] == list(range(1000))


def test_stops_in_a_written_sentence_are_said_in_full():
    assert aloud("49 Liberty St W is not one move from 4 St George.", BOARD) == (
        "stop forty-nine, Liberty Street West, is not one move from stop four, Saint George."
    )


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Mr. X's PIN, at HQ", "Mister X's pin, at H Q"),
        ("D’Arcy <b>\x00\x1b", "D'Arcy b"),
    ],
)
def test_the_voice_is_given_only_what_it_can_say(written, said):
    assert speakable(written) == said
