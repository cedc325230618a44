import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from scotland_yard_sms.storage.private_redis import PrivateRedis
from tests.processes import Command, eventually, variables_for
from tests.settings import ORGANIZER


@pytest.fixture
def twilio():
    with StandIn() as twilio:
        yield twilio


@pytest.fixture
def serve(twilio, tmp_path):
    with Command("serve", tmp_path, **variables_for(twilio)) as serve:
        eventually(lambda: serve.health() == 200)
        yield serve


def children(serve):
    """The latest process id of each."""
    return {
        name: int(pid) for name, pid in re.findall(r"Started ([\w-]+) as process (\d+)", serve.log)
    }


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def assert_stops_cleanly(serve, stop_signal):
    os.killpg(serve.pid, stop_signal)  # the whole group, as a terminal does
    assert serve.popen.wait(30) == 0
    assert not any(map(is_running, children(serve).values()))
    assert not re.search("Traceback|was killed", serve.log)


@pytest.mark.parametrize(
    ("name", "variables", "cause"),
    [
        ("serve", {"TWILIO_AUTH_TOKEN": ""}, "TWILIO_AUTH_TOKEN is not set"),
        ("web", {"TWILIO_AUTH_TOKEN": " "}, "TWILIO_AUTH_TOKEN is not set"),
        ("worker", {"ORGANIZERS": "Ana"}, "ORGANIZERS is wrong"),
        ("serve", {"BOARD": "atlantis"}, "BOARD atlantis: there is no such file"),
        ("web", {"REDIS_URL": "redis://:hunter2@127.0.0.1:1?speed=1"}, "REDIS_URL"),
    ],
)
def test_a_bad_setting_stops_a_process_at_once_in_plain_words(tmp_path, name, variables, cause):
    with Command(name, tmp_path, **variables) as command:
        assert command.popen.wait(30) == 1
    assert cause in command.log
    assert not re.search("Traceback|hunter2|token-for-tests", command.log)


def test_a_port_that_is_taken_is_named_and_nothing_is_left_running(tmp_path):
    taken = socket.create_server(("127.0.0.1", 0))
    with taken, Command("serve", tmp_path, PORT=str(taken.getsockname()[1])) as serve:
        assert serve.popen.wait(30) == 1
    assert "PORT" in serve.log
    assert not any(map(is_running, children(serve).values()))


def test_whatever_is_killed_comes_back_with_the_game_intact_and_sigterm_stops_it_all(serve, twilio):
    assert serve.text("NEW GAME") == 200
    code = re.search(r"JOIN (\w+)", twilio.wait_for(ORGANIZER, "JOIN").body)[1]
    before = children(serve)
    assert set(before) == {"redis", "web", "worker", "job-worker-0"}
    for pid in before.values():
        os.kill(pid, signal.SIGKILL)

    eventually(lambda: not children(serve).items() & before.items() and serve.health() == 200)
    assert serve.text(f"JOIN {code} Zelda", "+14165550123") == 200
    twilio.wait_for("+14165550123", "Zelda", timeout=30)
    assert not re.search(f"(?i)555|Zelda|{code}|{twilio.account.auth_token}", _words(serve.log))
    assert_stops_cleanly(serve, signal.SIGTERM)


def _words(log):
    return re.sub(r"\b\d{1,7}\b", "", log)  # a process id may hold any digits


def test_a_second_serve_is_refused_while_the_first_lives_and_takes_over_once_it_is_killed(
    serve, twilio, tmp_path
):
    with Command("serve", tmp_path, **variables_for(twilio)) as second:
        assert second.popen.wait(30) == 1
    assert "Another server is using" in second.log
    assert serve.health() == 200

    serve.popen.kill()
    eventually(lambda: serve.health() is None)
    with Command("serve", tmp_path, **serve.variables) as heir:
        eventually(lambda: heir.health() == 200)
        assert_stops_cleanly(heir, signal.SIGINT)


def test_webhooks_get_a_503_while_redis_is_down_or_hung_and_then_work_again(tmp_path):
    with Command("web", tmp_path) as web:
        eventually(web.health)
        assert (web.health(), web.text("NEW GAME")) == (503, 503)
        with PrivateRedis(tmp_path).running() as redis:
            assert (web.health(), web.text("NEW GAME")) == (503, 200)  # there is no worker
            redis.popen.send_signal(signal.SIGSTOP)
            try:
                # Each waiting its own turn to time out, the last would outlast the client.
                with ThreadPoolExecutor(80) as senders:
                    assert set(senders.map(web.text, ["STATUS"] * 80)) == {503}
            finally:
                redis.popen.send_signal(signal.SIGCONT)
            eventually(lambda: web.text("STATUS") == 200)


def test_the_server_loads_nothing_of_the_demo():
    loaded = subprocess.check_output(
        [
            sys.executable,
            "-c",
            "import sys, scotland_yard_sms.cli.processes, webhooks.server, workers.main;"
            "print(*sys.modules)",
        ],
        text=True,
    )
    assert "scotland_yard_sms.games.referee" in loaded
    assert "simulator.twilio" not in loaded
    assert "simulator.demo" not in loaded


def test_a_job_worker_loads_neither_the_games_nor_the_pages():
    code = "import sys, workers.job_worker; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "rq" in loaded
    assert not {"scotland_yard_sms.games.referee", "flask", "pywebpush"} & set(loaded)
