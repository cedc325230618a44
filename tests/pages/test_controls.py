"""Every button sends a text that is read as meant, and that the rules take."""

import pytest

from scotland_yard_sms.channels.web import controls
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.wording.offers import exact
from scotland_yard_sms.rules.legal import refusal_of
from tests.game import NOON, PLAYERS, Game

DAY = [
    ("Olga", "SET HEADSTART 0"),
    ("Olga", "BEGIN"),
    ("Olga", "PAIR Marco Ana"),
    ("Sam", "AT 1"),
    ("Sam", "DECLARE subway streetcar bus"),
    ("Sam", "AT 3"),
    ("Dee", "TAG"),
    ("Sam", "DISPUTE"),
    ("Dee", "WITHDRAW"),
    ("Sam", "SHOOTOUT Kim"),
    ("Kim", "SHOOTOUT LOST"),
    ("Ben", "PAUSE"),
    ("Olga", "FINISH ANYWAY"),
]


def texts_of(view):
    further = (controls.further_off(view, organizers=each) for each in (False, True))
    for buttons in (controls.at_hand(view), controls.plans(view), *further):
        yield from (button.text for button in buttons)
    for button in controls.for_a_stop(view):
        yield button.text.format(stop=min(button.stops, default=9))


@pytest.mark.parametrize("steps", range(len(DAY) + 1))
def test_a_button_is_an_exact_command_that_is_not_refused(redis, steps):
    game = Game(redis, now=NOON).gather()
    for name, text in DAY[:steps]:
        game.text(name, text)
    for view in map(game.view, ("Olga", *PLAYERS)):
        for text in texts_of(view):
            [command] = read(text, view)
            assert (exact(view, command), refusal_of(view, command)) == (text, None)


def test_an_option_is_offered_only_the_way_that_changes_it(redis):
    game = Game(redis, now=NOON).gather()
    for text, opposite in (("SET DESKS OFF", "SET DESKS ON"), ("SET HINTS ON", "SET HINTS OFF")):
        assert {text, opposite} & set(texts_of(game.view("Olga"))) == {text}
        game.text("Olga", text)
        assert {text, opposite} & set(texts_of(game.view("Olga"))) == {opposite}
