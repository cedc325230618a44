"""One game twice through the real processes: its field agents on calls alone, then on texts."""

import re

import pytest

from scotland_yard_sms.board.file import board_toml
from scotland_yard_sms.simulator.stack import ORGANIZER, Stack
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from tests.game import Game
from tests.processes import eventually
from tests.voice.smalltown import BOARD, SEATS

# Times of day and links differ from one playing to the next.
PASSING = re.compile(r"\d\d:\d\d|http\S+")

# Who acts, with what keys, and the text that does the same.
GAME = [
    ("Sam", "1 47# 1", "AT 47"),
    ("Sam", "2 223 1", "DECLARE streetcar streetcar bus"),
    ("Dee", "1 2# 1", "AT 2"),
    ("Sam", "1 48# 1", "AT 48"),
    ("Sam", "1 47# 1", "AT 47"),
    ("Sam", "1 12# 1", "AT 12"),
    ("Sam", "2 311 1", "DECLARE bus subway subway"),
    ("Sam", "1 3# 1", "AT 3"),
    ("Sam", "4 3 1 1", "SHOOTOUT Dee"),
    ("Dee", "4 9 1", "SCISSORS"),
    ("Sam", "4 7 1", "ROCK"),
    ("Sam", "1 1# 1", "AT 1"),
    ("Sam", "3 7# 1", "BLACK 7"),
    ("Dee", "4 6 1", "HQ"),
    ("Sam", "2 322 1", "DECLARE bus streetcar streetcar"),
    ("Sam", "6 4# 1", "STUCK 4"),
    ("Sam", "2 122 1", "DECLARE subway streetcar streetcar"),
    ("Sam", "1 2# 1", "AT 2"),
    ("Marco", "4 1 1", "TAG"),
    ("Sam", "4 1 1", "CAUGHT"),
]


@pytest.fixture
def stack(tmp_path):
    board = tmp_path / "board.toml"
    board.write_text(board_toml(BOARD))
    with StandIn() as twilio, Stack(twilio, webs=2, variables={"BOARD": str(board)}) as stack:
        yield stack


def play(stack, act):
    """What the detectives' dispatchers are texted from the robbery on."""
    twilio = stack.twilio
    phones = Game.on(stack, {"Olga": ORGANIZER}).gather(SEATS).begin("SET TURNS 3").phones
    eventually(stack.services.outbox.is_empty)
    earlier = {name: len(twilio.inbox(phones[name])) for name in ("Ana", "Ben")}
    for name, keys, text in GAME:
        act(phones[name], keys, text)
        eventually(lambda: not stack.services.timekeeper().waiting)
        eventually(stack.services.outbox.is_empty)
    return {
        name: [PASSING.sub("", text) for text in twilio.inbox(phones[name])[count:]]
        for name, count in earlier.items()
    }


@pytest.mark.deep
def test_a_game_on_calls_gives_the_dispatchers_the_same_clues_as_one_on_texts(stack):
    twilio = stack.twilio

    def by_call(phone, keys, _):
        call = twilio.dial(phone)
        call.press(re.findall(r"PIN (\d{4})", " ".join(twilio.inbox(phone)))[-1])
        call.press(keys)
        assert call.retry() == call.documents[-1]

    on_calls = play(stack, by_call)
    on_texts = play(stack, lambda phone, _, text: twilio.text(phone, text))
    assert on_calls == on_texts
    told = " ".join(on_calls["Ana"]).lower()
    for clue in ("47 king & spadina", "black ticket", "7 fort york", "4 st george", "game over"):
        assert clue in told
    assert not re.search("416555|Bathurst|Traceback", stack.logs)
