"""`play`, and `--tunnel` with a stand-in for cloudflared."""

import os
import re
import signal
import sys
from wsgiref.simple_server import make_server

import pytest
import requests

from scotland_yard_sms.channels.web.downtime import Downtime
from scotland_yard_sms.cli.tunnel import NOTICE_SECONDS, Tunnel
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from tests.processes import Command, eventually, variables_for
from tests.settings import VARIABLES, settings_for

NOTHING_SET = dict.fromkeys(VARIABLES, "")
# Like the real one, it has a new address at each start.
CLOUDFLARED = """#!/bin/sh
echo "$$ $*" > "$DATA_DIR/tunnel"
echo "INF Requesting new quick Tunnel on trycloudflare.com..." >&2
echo "INF |  https://run-$$.trycloudflare.com  |" >&2
exec sleep 120
"""


@pytest.fixture
def path_with(tmp_path):
    def install(script):
        (program := tmp_path / "cloudflared").write_text(script)
        program.chmod(0o755)
        return f"{tmp_path}{os.pathsep}{os.environ['PATH']}"

    return install


def links(server, count):
    eventually(lambda: server.log.count("/o/") == count and server.health() == 200)
    return re.findall(r"(http\S+)(/o/\w+)", server.log)


def test_play_needs_no_setting_and_opens_nothing_unasked(tmp_path, path_with):
    with Command("play", tmp_path, **NOTHING_SET, PATH=path_with(CLOUDFLARED)) as server:
        [(origin, path)] = links(server, 1)
        assert origin == server.url
        assert "Start a game" in requests.get(origin + path, timeout=10).text
        assert "Only this computer can reach it" in server.log
    assert not (tmp_path / "tunnel").exists()


def test_play_follows_its_tunnel_to_a_new_address(tmp_path, path_with):
    with Command("play --tunnel", tmp_path, **NOTHING_SET, PATH=path_with(CLOUDFLARED)) as server:
        [(first, path)] = links(server, 1)
        pid, *arguments = (tmp_path / "tunnel").read_text().split()
        assert (first, arguments[-1]) == (f"https://run-{pid}.trycloudflare.com", server.url)
        assert "Anyone on the internet" in server.log
        requests.post(server.url + path, timeout=10)
        os.kill(int(pid), signal.SIGTERM)
        second, _ = links(server, 2)[1]
        assert second != first
        assert f"{second}/j/" in requests.get(server.url + path, timeout=10).text


def test_serve_points_its_numbers_at_its_tunnel(tmp_path, path_with):
    with StandIn() as twilio:
        variables = variables_for(twilio) | {"PUBLIC_URL": "", "PATH": path_with(CLOUDFLARED)}
        with Command("serve --tunnel", tmp_path, **variables) as server:
            eventually(lambda: "Connected." in server.log)
            pid = (tmp_path / "tunnel").read_text().split()[0]
            assert f"https://run-{pid}.trycloudflare.com" in server.log.partition("reach")[2]


def test_a_tunnel_that_has_lost_its_connection_counts_as_downtime(redis, path_with, monkeypatch):
    downtime, credits = Downtime(redis), []

    def metrics(environ, respond):
        assert environ["PATH_INFO"] == "/ready"
        credits.append(downtime.credit(60))
        respond("200 OK" if len(credits) == 1 else "503 Service Unavailable", [])
        return []

    with make_server("127.0.0.1", 0, metrics) as server:
        said = f"INF Starting metrics server on 127.0.0.1:{server.server_port}/metrics"
        monkeypatch.setenv("PATH", path_with(f'#!/bin/sh\necho "{said}" >&2\nexec sleep 120'))
        server.timeout = 30
        with Tunnel.to(settings_for(None), downtime):
            for _ in range(3):
                server.handle_request()
    assert credits[:2] == [0, 0]
    assert credits[2] >= NOTICE_SECONDS


def test_a_tunnel_that_fails_says_why(tmp_path, path_with):
    script = '#!/bin/sh\necho "failed: Post https://api.trycloudflare.com/tunnel" >&2'
    with Command("play --tunnel", tmp_path, PATH=path_with(script)) as server:
        assert server.popen.wait(30) == 1
        assert "cloudflared gave no address. It said:\nfailed" in server.log


def test_with_no_cloudflared_it_says_how_to_get_one(tmp_path):
    with Command("serve --tunnel", tmp_path, PATH=sys.prefix, REDIS_URL="unix:///none") as server:
        assert server.popen.wait(30) == 1
        assert "brew install cloudflared" in server.log
