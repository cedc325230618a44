"""`board build` and `board rate --write`, with real games but few of them."""

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from scotland_yard_sms.board.fair_rules_file import save_fair_rules
from scotland_yard_sms.board.file import BadBoard, board_toml, load_board
from scotland_yard_sms.board.model import FairRules
from scotland_yard_sms.board.provenance import is_as_built
from scotland_yard_sms.cli import fair_rules, main
from scotland_yard_sms.simulator.fairness import search
from tests.drawing import cities
from tests.gtfs.town import LAT, LON, main_street

BOARD = cities.two_stops()
TWO, FIVE = FairRules(2, 5, 1, 2, 15, 0.5, 90), FairRules(5, 4, 2, 3, 20, 0.47, 80)


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    monkeypatch.setattr(fair_rules, "SIZES", (1, 2))
    monkeypatch.setattr(search, "SAMPLE_SIZES", (10,))
    monkeypatch.setattr(search, "SAMPLE_SIZES_AT_TURN_1", (4,))


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "city.toml").write_text(board_toml(BOARD))
    return file


def run(*words):
    return CliRunner().invoke(main, ["board", *map(str, words)], catch_exceptions=False)


def test_a_build_keeps_fair_rules_and_a_rebuild_finds_the_same(tmp_path):
    feed, file = main_street(tmp_path).zip(), tmp_path / "built.toml"
    result = run("build", feed, "--around", f"{LAT},{LON}", "--radius", "5", "-o", file)
    assert "Searched 2 of 2 sizes of group" in result.stderr
    assert "No real game has checked" in result.stdout
    assert [rules.detectives for rules in load_board(file).fair_rules] == [1, 2]
    assert is_as_built(built := file.read_text())

    run("rebuild", file, "--no-search")
    assert not load_board(file).fair_rules
    run("rebuild", file)
    assert file.read_text() == built


def test_a_board_with_no_room_to_hide_is_told_what_to_change(file):
    report = run("rate", file, "--write").stdout
    assert "2 detectives, no rules give Mr. X an even chance" in report
    assert "SET ABOARD ON" in report
    assert load_board(file).rules_for(2).black_tickets == 5


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_comments_and_layout_are_kept_when_rules_are_added_or_changed(file, ending):
    edited = "# Ours\n" + file.read_text().replace("hq = 1", "hq   =   1  # the pub")
    file.write_text(edited.rstrip("\n"), newline=ending)
    save_fair_rules(file, BOARD, [TWO])
    assert file.read_bytes().startswith(edited.replace("\n", ending).encode())

    noted = file.read_text().replace("turns = 5", "turns = 5  # before lunch") + "# The end\n"
    file.write_text(noted)
    save_fair_rules(file, BOARD, [replace(TWO, turns=6), FIVE])
    assert file.read_text().startswith(noted.replace("turns = 5", "turns = 6"))
    assert load_board(file).fair_rules == (replace(TWO, turns=6), FIVE)


def test_rules_that_were_written_inline_are_replaced(file):
    file.write_text(f"fair_rules = []\n{file.read_text()}")
    save_fair_rules(file, BOARD, [TWO])
    assert load_board(file) == replace(BOARD, fair_rules=(TWO,))


def test_rules_are_not_written_into_a_board_that_changed_during_the_search(file):
    file.write_text(moved := board_toml(replace(BOARD, hq=2)))
    with pytest.raises(BadBoard, match="changed during the search"):
        save_fair_rules(file, BOARD, [TWO])
    assert file.read_text() == moved


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["toronto"], "Give the path"),
        (["nowhere.toml"], "no such file"),
        (["city.toml", "--turns", "4"], "leave out --turns"),
    ],
)
def test_a_mistake_is_named(words, cause):
    result = run("rate", *words, "--write")
    assert result.exit_code
    assert cause in result.stderr
