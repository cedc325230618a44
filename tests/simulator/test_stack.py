"""The stack of real processes."""

import os
import subprocess
import sys
from pathlib import Path
from select import select

import pytest

from scotland_yard_sms.simulator.stack import ORGANIZER, Stack, Stalled

LEAVES_A_CHILD = """
import os, pathlib
from scotland_yard_sms.process import Process
holds_the_pipe = ["/bin/sh", "-c", "exec sleep 60 > pipe"]
Process("child", holds_the_pipe, os.environ, pathlib.Path()).start()
input()
"""


def test_it_ignores_the_users_settings_survives_kills_and_leaves_nothing(
    twilio, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_text("BOARD=missing\n")
    monkeypatch.setenv("BOARD", "missing")
    monkeypatch.setenv("HTTP_PROXY", f"{twilio.url}/no-proxy")
    with Stack(twilio, webs=2) as stack:
        assert "HTTP_PROXY" not in stack.environment
        twilio.text(ORGANIZER, "NEW GAME")
        code = stack.queries.view(ORGANIZER).code
        twilio.wait_for(ORGANIZER, code)

        stack.web[0].kill()
        assert [twilio.text(ORGANIZER, "RULES").webhook_statuses for _ in "12"] == [(200,)] * 2
        with pytest.raises(Stalled, match="web-0 ended"):
            stack.check()

        stack.web[0].start()
        for process in (stack.redis_server, *stack.worker):
            process.kill()
            process.start()
        stack.wait_until_healthy()
        twilio.text("+14165550102", f"JOIN {code} Ben")
        assert "Ben" in twilio.wait_for("+14165550102").body
    assert not any(each.running for each in (stack.redis_server, *stack.web, *stack.worker))
    assert not stack.folder.exists()


def test_a_process_dies_with_a_parent_that_is_killed_outright(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = [sys.executable, "-c", LEAVES_A_CHILD]
    with (
        subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE) as parent,
        (tmp_path / "pipe").open() as pipe,
    ):
        parent.kill()
        closed, _, _ = select([pipe], [], [], 10)
    assert closed
