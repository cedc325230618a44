"""A game takes the board's fair rules for its size, for whatever the organizer has not set."""

from msgspec.structs import replace

from scotland_yard_sms.board.model import FairRules
from tests.game import PAIRS, Game
from tests.town import TOWN

FAIR = replace(
    TOWN,
    fair_rules=(
        FairRules(
            1, turns=8, black_tickets=0, reveal_every=1, head_start=5, escapes=0.6, minutes=110
        ),
        FairRules(
            2, turns=6, black_tickets=1, reveal_every=2, head_start=10, escapes=0.5, minutes=90
        ),
        FairRules(
            3, turns=4, black_tickets=2, reveal_every=3, head_start=20, escapes=0.4, minutes=60
        ),
    ),
)


def handicaps(game):
    options = game.state.options
    return options.turns, options.black_tickets, options.reveal_every, options.headstart


def test_the_rules_follow_the_roster_and_the_organizer_hears_when_they_change(redis):
    game = Game(redis, FAIR).invite("Sam", "Priya", "Dee", "Ana", "Marco", "Ben")
    assert handicaps(game) == (6, 1, 2, 10)
    assert (
        "6 turns. Our guess with 2 detectives: about 130 min, and he escapes 5 times in 10."
        in (game.messages()["Olga"][-1])
    )
    for name in ("Kim", "Lee"):
        game.text(name, f"JOIN {game.state.code} {name}")
    seventh, eighth = game.messages()["Olga"]
    assert "4 turns, 2 black tickets, a reveal every 3 turns. Our guess" in seventh
    assert eighth == "Lee makes 8 players. Text BEGIN when ready."
    game.text("Olga", "BEGIN")
    assert all("4 turns, 2 black tickets, a reveal every 3 turns." in b for _, b in game.unread())


def test_what_the_organizer_sets_stands_even_in_a_rematch_and_has_no_odds(redis):
    game = Game(redis, FAIR).invite()
    game.text("Olga", "SET TURNS 6", "SET HEADSTART 10")
    for name in (name for pair in PAIRS for name in pair):
        game.text(name, f"JOIN {game.state.code} {name}")
    assert handicaps(game) == (6, 2, 3, 10)
    assert "escapes" not in game.text("Olga", "STATUS")[0][1]
    game.text("Olga", "BEGIN", "FINISH ANYWAY", "REMATCH")
    assert (game.state.round, handicaps(game)) == (2, (6, 2, 3, 10))


def test_a_game_of_two_gets_the_rules_for_one_detective_and_keeps_them(redis):
    game = Game(redis, FAIR).invite("Sam", "Dee")
    game.text("Olga", "BEGIN ANYWAY")
    game.text("Kim", f"JOIN {game.state.code} Kim")
    game.text("Olga", "APPROVE Kim")
    assert handicaps(game) == (8, 0, 1, 5)


def test_a_board_without_figures_plays_by_the_original_rules_and_has_no_odds(redis):
    game = Game(redis).gather()
    assert handicaps(game) == (5, 1, 2, 15)
    assert "3 detectives: about 405 min." in game.text("Olga", "STATUS")[0][1]
