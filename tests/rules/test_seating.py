"""The seats that BEGIN would deal."""

from tests.game import Game


def test_mending_names_moves_nobody(redis):
    game = Game(redis).invite("Sam", "Priya", "Dee", "Ana", "Marco", "Ben")

    def roles():
        return [seat.role for seat in game.view("Olga").proposal]

    dealt = roles()
    assert len(dealt) == 6
    for old, new in (("Sam", "Samuel"), ("Dee", "Deedee"), ("Ben", "Benny"), ("Samuel", "Sammy")):
        game.text("Olga", f"RENAME {old} {new}")
        assert game.state.named(new)
        assert roles() == dealt
