"""Whatever a call hints or says for a stop is understood as that stop, on any board."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.corpus.views import TORONTO, seen_by
from scotland_yard_sms.board.model import Line, Mode, Stop
from scotland_yard_sms.channels.voice import hearing
from scotland_yard_sms.channels.voice.state import Enter
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.reading.stops.variants import is_numbers
from scotland_yard_sms.language.reading.words import bare, words_of
from scotland_yard_sms.language.speech import words as spoken
from scotland_yard_sms.rules.commands import At
from tests.voice.smalltown import BOARD, lobby_in

ODD = (
    *("7 Av/E 14 St", "7 Av/E 23 St", "5 Av/E 14 St", "AV DA LIBERDADE 47", "Dr.-Karl-Renner-Ring"),
    *("S+U Alexanderplatz Bhf", "Church St", "Church Rd", "Pedro II", "Main St Nb & 1st Ave Fs"),
    *("Mill Road", "Mill Street", "Queens Quay", "Москва", "東京"),
)
GAME_WORDS = ("Help", "Yes", "Bus", "Tag", "Stop", "Repeat")
PIECES = (
    *("St", "Dr.", "Av", "Rd", "N", "E", "SW", "S+U", "II", "XIV", "TMU", "HQ", "Mr X", "Bhf"),
    *("1", "7", "40", "14th", "Forty", "Seven", "One", "Second", "the", "at", "and", "not", "to"),
    *("Bus", "Black", "Back", "Dee", "King", "Mary's", "O'Re", "Église", "Straße", "東", "🍕", "A"),
)
JOINS = (" ", " ", " ", "/", "-", " - ", " & ", ", ", " (", ". ", " @ ")


def board_of(names):
    stops = tuple(Stop(n, name, 43.6 + n / 1000, -79.4) for n, name in enumerate(names, 1))
    line = Line("7 Av", Mode.BUS, tuple(stop.id for stop in stops))
    return replace(BOARD, stops=stops, lines=(line,))


def odd_name(random):
    first, *others = random.choices(PIECES, k=random.randint(1, 5))
    return first + "".join(random.choice(JOINS) + piece for piece in others)


class Listener:
    def __init__(self, board):
        self.view = seen_by("Dee", board)

    def stop_in(self, speech):
        return hearing.keys_for(speech, Enter("AT"), self.view)


@pytest.mark.parametrize("seed", range(10))
def test_what_is_hinted_or_said_for_a_stop_is_heard_as_it(seed):
    random = Random(seed)
    board = board_of([odd_name(random) for _ in range(60)])
    listener, hints = Listener(board), list(map(spoken.hint, hearing.stop_hints(board)))
    sounds = [bare(words_of(hint)) for hint in hints]
    for stop, hint, sound in zip(board.stops, hints, sounds, strict=True):
        assert listener.stop_in(spoken.speakable(spoken.stop(board, stop.id))) == str(stop.id)
        if sounds.count(sound) == 1 and not is_numbers(sound):
            assert listener.stop_in(f"{hint}.") == str(stop.id), stop.name


@pytest.mark.parametrize(("keys", "names"), [("", ODD), ("1", ODD + GAME_WORDS)])
def test_the_hints_of_a_real_call_are_understood_by_it(redis, keys, names):
    call = lobby_in(redis, board_of(names)).begin().call("Dee", keys)
    hints = re.search(r'hints="(.*?)"', call.documents[-1])[1].split(",")[-len(names) :]
    for number, hint in enumerate(hints, 1):
        assert call.say(hint).startswith(f"Stop {spoken.number(number)}, ")
        call.press("2")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Church Street", "Church St"),
        ("church road", "Church Rd"),
        ("Mill Rd", "Mill Road"),
        ("Mill St.", "Mill Street"),
        ("7th Avenue East 14th Street", "7 Av/E 14 St"),
        ("Seventh Avenue and East 23rd St", "7 Av/E 23 St"),
        ("Doctor Karl Renner Ring", "Dr.-Karl-Renner-Ring"),
        ("Pedro 2", "Pedro II"),
        ("Queens Key", "Queens Quay"),
    ],
)
def test_a_name_may_be_said_or_typed_in_full_or_cut_short(words, name):
    listener, number = Listener(board_of(ODD)), ODD.index(name) + 1
    assert listener.stop_in(words) == str(number)
    assert read(f"AT {words}", listener.view) == (At((number,)),)


def test_a_numeral_may_be_said_as_a_monarch_would_say_it():
    assert Listener(board_of(ODD)).stop_in("Pedro the Second") == str(ODD.index("Pedro II") + 1)


def test_quay_is_heard_as_it_is_pronounced():
    listener = Listener(TORONTO)
    for stop in (stop for stop in TORONTO.stops if "Quay" in stop.name):
        streets = stop.name.replace("Quay", "Key").split(" & ")
        assert listener.stop_in(" and ".join(streets)) == str(stop.id)
        assert listener.stop_in(" and ".join(reversed(streets))) == str(stop.id)


def test_a_street_with_several_stops_is_asked_about_however_it_is_spelt():
    asked, _ = read("at Queens Key", seen_by("Dee"))
    assert asked.candidates == read("at Queens Quay", seen_by("Dee"))[0].candidates


def test_names_that_sound_the_same_are_left_to_the_keypad():
    assert Listener(board_of(["Church St", "Church Street"])).stop_in("Church Street") is None


def test_a_number_is_that_stop_even_where_another_is_named_for_it():
    listener = Listener(board_of(("Seven", "7th", *ODD)))
    assert listener.stop_in("Seven") == "7"
    assert read("AT 7", listener.view) == (At((7,)),)
