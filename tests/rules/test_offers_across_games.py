"""A seat is not offered what another game has since made impossible."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import legal
from tests.game import Game


def test_a_phone_that_has_joined_another_game_cannot_be_approved(redis):
    game = Game(redis).gather().begin()
    game.text("Zed", f"JOIN {game.view('Olga').code} Zed")
    assert legal.choices(game.view("Olga"), cmd.Approve) == [cmd.Approve("Zed")]
    game.invite("Zed", organizer="Omar")
    assert legal.choices(game.view("Olga"), cmd.Approve) == []


def test_a_result_cannot_be_reopened_once_a_player_has_moved_on(redis):
    game = Game(redis).gather().begin()
    game.text("Olga", "FINISH ANYWAY")
    assert cmd.Overturn in game.view("Olga").actions
    game.invite("Dee", organizer="Omar")
    assert cmd.Overturn not in game.view("Olga").actions
