import re

import pytest

from benchmarks.corpus.views import TORONTO, seen_by
from scotland_yard_sms.kit import roles
from scotland_yard_sms.kit.occasion import Occasion
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules.chase.transit import listed
from scotland_yard_sms.rules.commands import Guess, Say, Unclear, typed_kinds
from scotland_yard_sms.rules.state import Options
from tests.drawing import cities
from tests.game import Game
from tests.town import TOWN

OCCASION = Occasion(TORONTO, Options(TORONTO.hq), None, None)
FILLED_IN = {
    "stop": "47",
    "stops or line": "47",
    "3 modes": "bus bus bus",
    "agent": "Dee",
    "dispatcher": "Priya",
    "name": "Marco",
    "new name": "Mark",
    "code": "MAPLE",
    "text": "lunch",
    "number": "6",
    "seconds": "60",
    "minutes": "10",
}


@pytest.mark.parametrize(
    ("card", "player"),
    [
        (roles.MR_X, "Xavier"),
        (roles.X_DISPATCHER, "Wanda"),
        (roles.DETECTIVE, "Dee"),
        (roles.DISPATCHER, "Priya"),
        (roles.ORGANIZER, "Olive"),
    ],
)
def test_every_text_on_a_card_is_read_at_once_as_a_command(card, player):
    for form in ", ".join(roles.texts(card.who, OCCASION)).split(", "):
        text = re.sub("<(.+?)>", lambda blank: FILLED_IN[blank[1]], form)
        (command,) = read(text, seen_by(player))
        assert not isinstance(command, Guess | Say | Unclear), text


def test_every_command_is_on_some_card():
    cards = (roles.MR_X, roles.DETECTIVE, roles.ORGANIZER)
    printed = " ".join(str(roles.texts(card.who, OCCASION)) for card in cards)
    words = {word for kind in typed_kinds() for f in kind.usage.forms for word in f.keyword.split()}
    # REJOIN has a paragraph of its own, and the lobby itself offers the other two.
    assert {word for word in words if word not in printed} <= {"REJOIN", "FIELD", "DESK"}


@pytest.mark.parametrize(
    "board",
    [TORONTO, TOWN, cities.two_stops(), cities.ring_with_branches(), cities.many_tongues()],
    ids=["toronto", "town", "two stops", "ring", "many tongues"],
)
def test_the_examples_are_accepted_on_their_board(redis, board):
    occasion, game = Occasion(board, Options(board.hq), None, None), Game(redis, board).gather()
    game.text("Olga", occasion.closure)
    assert listed(board, game.state.closed)

    game.text("Olga", "OPEN ALL")
    game.begin()
    for stop in board.numbered:
        if not game.state.clues:
            game.text("Sam", f"AT {stop} ANYWAY", f"DECLARE {occasion.declaration}")
    assert " ".join(map(board.mode_name, game.state.clues[-1].modes)) == occasion.declaration
