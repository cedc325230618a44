from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from scotland_yard_sms.board.file import board_toml
from scotland_yard_sms.board.model import FairRules
from scotland_yard_sms.cli import main
from tests.drawing import cities
from tests.kit.reading import pages, texts


@pytest.fixture(autouse=True)
def _folder_with_a_board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TWILIO_NUMBERS", raising=False)
    Path("city.toml").write_text(board_toml(cities.two_stops()))


def run(*options, board="city.toml", output="kit.pdf", env=None):
    return CliRunner().invoke(main, ["kit", board, "-o", output, *options], env=env)


def printed():
    return " ".join(texts(Path("kit.pdf").read_bytes()))


def test_it_needs_no_settings_and_says_how_to_add_the_number():
    result = run("--paper", "A4")
    assert result.exit_code == 0
    assert "--number" in result.output
    assert round(pages(Path("kit.pdf").read_bytes())[1].mediabox.height) == 842


def test_the_number_comes_from_the_option_else_the_environment_else_dotenv():
    Path(".env").write_text("TWILIO_NUMBERS=+14165550101, +14165550109\n")
    env = {"TWILIO_NUMBERS": "+14165550102"}
    run()
    assert "+1 416-555-0101" in printed()
    run(env=env)
    assert "+1 416-555-0102" in printed()
    run("--number", "+1 (416) 555 0103", env=env)
    assert "+1 416-555-0103" in printed()


@pytest.mark.parametrize(
    ("options", "changes", "cause"),
    [
        ((), {"board": "atlantis"}, "no such file"),
        (("--number", "555"), {}, "country code"),
        ((), {"env": {"TWILIO_NUMBERS": "soon"}}, "TWILIO_NUMBERS"),
        ((), {"output": "missing/kit.pdf"}, "cannot be written"),
        ((), {"output": "city.toml"}, ".pdf"),
    ],
)
def test_a_mistake_is_named_and_overwrites_nothing(options, changes, cause):
    Path("kit.pdf").write_text("last week's")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run(*options, **changes)
    assert result.exit_code == 1
    assert cause in result.output
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_it_prints_the_rules_for_the_size_of_group_unless_told_otherwise():
    fair = FairRules(2, 6, 0, 1, 15, 0.5, 90), FairRules(5, 4, 2, 3, 20, 0.5, 90)
    Path("city.toml").write_text(board_toml(replace(cities.two_stops(), fair_rules=fair)))
    assert "for 5 detectives: 4 turns, 2 black tickets" in run("--detectives", "5").output
    run("--black-tickets", "4", "--reveal-every", "5")
    assert (
        "6 turns and 4 black tickets. Mr. X is revealed at the start of turns 1 and 6" in printed()
    )
