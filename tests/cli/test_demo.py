"""`scotland-yard demo`, run as a user runs it."""

import os
import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

from scotland_yard_sms.board.file import board_toml
from scotland_yard_sms.cli import main
from tests.drawing.cities import ring_with_branches, two_stops

DEMO = [sys.executable, "-m", "scotland_yard_sms", "demo"]


@pytest.fixture
def options(tmp_path):
    """Runs it in an empty folder, which also takes its temporary files."""
    return {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(tmp_path)}, "text": True}


def run(options, *arguments):
    return subprocess.run([*DEMO, *arguments], capture_output=True, timeout=120, **options)


def test_auto_plays_from_new_game_to_game_over_on_a_board_file(options, tmp_path):
    board = tmp_path / "small.toml"
    board.write_text(board_toml(two_stops()))
    played = run(options, "--auto", "--board", board.name)
    assert (played.returncode, played.stderr) == (0, "")
    assert re.search("> NEW GAME.*> BEGIN.*> DECLARE.*Game over", played.stdout, re.DOTALL)
    assert played.stdout.count("> JOIN") == 8
    assert list(tmp_path.iterdir()) == [board]


@pytest.mark.deep
def test_auto_plays_a_new_game_each_time_and_the_same_one_again_from_its_seed(options, tmp_path):
    def moves(played):
        assert (played.returncode, played.stderr) == (0, "")
        return re.findall(r"> ((?:AT|GO|DECLARE|BLACK) .*)", played.stdout)

    first = run(options, "--auto")
    [seed] = re.findall(r"--seed (\d+)", first.stdout)
    assert moves(run(options, "--auto", "--seed", seed)) == moves(first)
    assert moves(run(options, "--auto")) != moves(first)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("stop", "status"),
    [(signal.SIGINT, 0), pytest.param(signal.SIGTERM, 143, marks=pytest.mark.deep)],
)
def test_it_serves_a_board_file_until_stopped_and_then_cleans_up(options, tmp_path, stop, status):
    board = tmp_path / "ring.toml"
    board.write_text(board_toml(ring_with_branches()))
    with subprocess.Popen(
        [*DEMO, "--board", board.name], stdout=subprocess.PIPE, **options
    ) as demo:
        try:
            [address] = re.findall(r"http://(127\.0\.0\.1:\d+)/", demo.stdout.readline())
            browser = HTTPConnection(address, timeout=10)
            browser.request("GET", "/")
            assert b"Map of Example" in browser.getresponse().read()
        finally:
            demo.send_signal(stop)
    assert demo.returncode == status
    assert list(tmp_path.iterdir()) == [board]


def test_a_missing_board_or_a_busy_port_is_told_in_one_line(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # this process keeps its own handlers
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = CliRunner().invoke(main, ["demo", "--port", str(port)])
    missing = CliRunner().invoke(main, ["demo", "--auto", "--board", "atlantis"])
    assert (busy.exit_code, missing.exit_code) == (1, 1)
    assert busy.stderr == f"Error: Port {port} is not free. Give another --port.\n"
    assert missing.stderr.startswith("Error: atlantis: there is no such file.")
