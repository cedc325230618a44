import shlex
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.cli import main
from scotland_yard_sms.cli.board_values import hours, location
from tests.gtfs.town import LAT, LON, main_street

AREA = ["--around", f"{LAT},{LON}", "--radius", "5"]


def run(*words, typed=None):
    """A build's search for fair rules would be most of its time, and has tests of its own."""
    words += ("--no-search",) * (words[0] in ("build", "rebuild"))
    return CliRunner().invoke(main, ["board", *map(str, words)], typed, catch_exceptions=False)


@pytest.fixture
def feed(tmp_path):
    return main_street(tmp_path).zip()


@pytest.fixture
def output(tmp_path):
    return tmp_path / "city.toml"


def test_a_built_board_can_be_checked_and_drawn(feed, output):
    assert "Reading stop_times.txt" in run("build", feed, *AREA, "-o", output).stderr
    assert "Town Transit: 5 stops, HQ at 3 Cedar" in run("check", output).stdout
    run("draw", output, "-o", drawing := output.with_suffix(".svg"))
    assert "Cedar" in "".join(ElementTree.parse(drawing).getroot().itertext())


def test_options_reach_the_board(feed, output):
    options = ["--mode", "3=Streetcar", "--mode-name", "streetcar=trolley", "--name", "Ourtown"]
    run("build", feed, *AREA, *options, "--stops", "4", "--day", "Sun", "-o", output)
    board = load_board(output)
    assert (board.name, len(board.stops), board.modes) == ("Ourtown", 4, (Mode.STREETCAR,))
    assert board.mode_name(Mode.STREETCAR) == "trolley"
    assert "Sunday" in output.read_text()


def test_a_title_is_asked_for_and_a_rebuild_keeps_it(feed, output, monkeypatch):
    assert "Give the city with --name" in run("build", feed, *AREA, "-o", output).stdout
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(
        "scotland_yard_sms.cli.board.sys", SimpleNamespace(stdin=terminal, stdout=terminal)
    )
    run("build", feed, *AREA, "-o", output, typed=f"{'x' * 61}\nOurtown\n")
    assert "called?" not in run("rebuild", output).stdout
    assert load_board(output).name == "Ourtown"


def test_every_run_writes_the_same_file(feed, output, monkeypatch):
    files = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        command = ["board", "build", feed, *AREA, "--stops", "3", "--no-search", "-o", output]
        subprocess.run([sys.executable, "-m", "scotland_yard_sms", *command], check=True)
        files.add(output.read_bytes())
    assert len(files) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--around", "10,10"], "no stops within"),
        (["--around", "downtown"], "is called 'downtown'"),
        (["--around", "43.6"], "not a latitude and a longitude"),
        (["--hours", "noon"], "24-hour clock"),
        (["--encoding", "rot13"], "not an encoding"),
        (["--route-mode", "1"], "such as T1=subway"),
        (["--around", "-170,43"], "not a latitude and a longitude"),
        (["--radius", "nan"], "give kilometres"),
        (["--radius", "3000"], "up to 100"),
        (["--day", "someday"], "not a weekday"),
        (["--day", "1999-01-01"], "no service on 1999-01-01"),
        (["--mode", "3=none"], "route type 3"),
        (["--mode", "3=rocket"], "such as 2=streetcar"),
        (["--mode-name", "tram"], "such as streetcar=tram"),
    ],
)
def test_a_failed_build_says_why_and_leaves_the_output_alone(feed, output, options, cause):
    output.write_text("my edits")
    result = run("build", feed, *AREA, "--force", *options, "-o", output)
    assert result.exit_code
    assert cause in result.stderr
    assert output.read_text() == "my edits"


def test_the_output_may_not_be_the_input(feed):
    assert "is the input" in run("build", feed, *AREA, "-o", feed).stderr


def test_checking_a_bad_board_exits_1_with_the_cause(output):
    output.write_text("my edits")
    result = run("check", output)
    assert result.exit_code == 1
    assert "not valid TOML" in result.stderr


@pytest.mark.parametrize("edit", [("Cedar", "Town Hall"), ("hq =", "# Ask Ana\nhq =")])
def test_a_board_that_was_edited_is_replaced_only_by_force(feed, output, edit):
    run("build", feed, *AREA, "-o", output)
    built = output.read_text()
    output.write_text(edited := built.replace(*edit))
    for command in (["build", feed, *AREA, "-o", output], ["rebuild", output]):
        assert "--force" in run(*command).stderr
        assert output.read_text() == edited
    run("rebuild", output, "--force")
    assert output.read_text() == built


def test_a_rebuild_repeats_every_option_on_a_new_feed(tmp_path, feed, output):
    options = shlex.split(
        """--around Cedar --radius 5 --name "Al's Town" --hq Ash --hours 10-12:30 --day mon
        --keep-stop -33.9,-70.6 --drop-stop Elm --keep-route 1 --route-mode 1=streetcar
        --mode 4=none --mode-name streetcar=trolley --encoding utf-8 --stops 9"""
    )
    run("build", feed, *options, "-o", output)
    before = load_board(output)
    (tmp_path / "new").mkdir()
    town = main_street(tmp_path / "new")
    town.route("1", "Ash Birch Cedar Elm Fir")
    feed.unlink()
    assert run("rebuild", output, town.zip()).exit_code == 0
    assert load_board(output) == replace(before, lines=(replace(before.lines[0], every=5),))


def test_a_board_written_by_hand_cannot_be_rebuilt(output):
    output.write_text("my edits")
    assert "does not record" in run("rebuild", output).stderr


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("47.1720° N, 8.5160° E", (47.172, 8.516)),
        ("33.9 S 70.6 W", (-33.9, -70.6)),
        ("47°10'19.2\"N 8°30'57.6\"E", (47.172, 8.516)),
        ("(−33.9, -70.6)", (-33.9, -70.6)),
        ("28 St", "28 St"),
    ],
)
def test_a_position_is_read_as_maps_show_it(text, position):
    assert location(text) == position


@pytest.mark.parametrize(
    ("text", "opens", "closes"), [("13-17:30", 13, 17.5), ("22:00–02:00", 22, 26), ("0-24", 0, 24)]
)
def test_hours_may_pass_midnight_and_are_recorded_as_they_were_meant(text, opens, closes):
    assert hours(text) == hours(str(hours(text))) == (opens * 3600, closes * 3600)
