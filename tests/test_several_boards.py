import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.file import BadBoard, board_toml, load_board, load_boards
from tests.game import Game
from tests.town import TOWN

TORONTO = load_board("toronto")


@pytest.fixture
def game(redis):
    return Game(
        redis, more_boards={"toronto": TORONTO, "riga": replace(TOWN, name="Rīgas satiksme")}
    )


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("NEW GAME toronto", "Toronto"),
        ("new game in Toronto please", "Toronto"),
        ("New game Rīga", "Rīgas satiksme"),
        ("NEW GAME rigas satiksme", "Rīgas satiksme"),
    ],
)
def test_the_organizer_names_the_board(game, text, name):
    game.text("Olga", text)
    assert game.view("Olga").board.name == name


@pytest.mark.parametrize("text", ["NEW GAME", "NEW GAME paris", "NEW GAME to"])
def test_without_one_clear_name_the_boards_are_listed(game, text):
    [(_, reply)] = game.text("Olga", text)
    assert "Text NEW GAME and town, toronto or riga." in reply
    assert game.view("Olga") is None


def test_two_cities_play_at_once_and_a_rematch_keeps_its_own(game):
    game.text("Olga", "NEW GAME toronto")
    game.text("Omar", "NEW GAME town")
    game.text("Olga", "FINISH", "REMATCH")
    assert (game.view("Olga").round, game.view("Olga").board) == (2, TORONTO)
    assert game.view("Omar").board == TOWN


def test_the_organizers_page_offers_each(game):
    page = game.get(game.services.seats.organizer_path()).text
    assert page.count('name="board"') == 3


def test_the_setting_lists_names_and_files(tmp_path):
    for name in ("Riga.toml", "a,b.toml"):
        (tmp_path / name).write_text(board_toml(TORONTO, ""))
    assert list(load_boards(f"toronto, {tmp_path}/Riga.toml,")) == ["toronto", "riga"]
    assert list(load_boards(f"{tmp_path}/a,b.toml")) == ["a,b"]
    with pytest.raises(BadBoard, match="two boards are called toronto"):
        load_boards("toronto,Toronto")


def test_a_trolleybus_goes_by_its_number_on_the_map(redis):
    lines = tuple(replace(e, vehicle="trolleybus") if e.name == "1 Main" else e for e in TOWN.lines)
    game = Game(redis, replace(TOWN, lines=lines)).gather().begin()
    assert "T1 north to 3" in dict(game.text("Sam", "AT 1", "DECLARE subway streetcar bus"))["Sam"]
    assert "Closed: line 1 Main" in dict(game.text("Olga", "CLOSE T1"))["Dee"]
