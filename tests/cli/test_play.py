"""`play`, and `--tunnel` with a stand-in for cloudflared."""

import re
import sys

import requests

from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from tests.processes import Command, eventually, variables_for
from tests.settings import VARIABLES

NOTHING_SET = dict.fromkeys(VARIABLES, "")
HURRIED = "from scotland_yard_sms.cli import main, tunnel; tunnel.LOOK_SECONDS = 0.1; main()"


def hurried(*arguments, **variables):
    command = Command(*arguments, **variables)
    command.command[1:3] = ["-c", HURRIED]
    return command


def links(server, count):
    eventually(lambda: server.log.count("/o/") == count and server.health() == 200)
    return re.findall(r"(http\S+)(/o/\w+)", server.log)


def test_play_needs_no_setting_and_opens_nothing_unasked(tmp_path, cloudflare):
    with Command("play", tmp_path, **NOTHING_SET) as server:
        [(origin, path)] = links(server, 1)
        assert origin == server.url
        assert "Start a game" in requests.get(origin + path, timeout=10).text
        assert "Only this computer can reach it" in server.log
    assert not cloudflare.runs


def test_play_follows_its_tunnel_to_a_new_address(tmp_path, cloudflare):
    with hurried("play --tunnel", tmp_path, **NOTHING_SET | {"WORKERS": "1"}) as server:
        [(first, path)] = links(server, 1)
        assert (first, cloudflare.runs[0][1]) == (cloudflare.address, server.url)
        assert "Anyone on the internet" in server.log
        requests.post(server.url + path, timeout=10)
        cloudflare.network("expired")
        second, _ = links(server, 2)[1]
        assert first != second == cloudflare.address
        assert f"{second}/j/" in requests.get(server.url + path, timeout=10).text
        assert "The tunnel has expired" in server.log
    assert not re.search("secret|Traceback|was killed", server.log)


def test_serve_points_its_numbers_at_its_tunnel(tmp_path, cloudflare):
    with StandIn() as twilio:
        variables = variables_for(twilio) | {"PUBLIC_URL": ""}
        with hurried("serve --tunnel", tmp_path, **variables) as server:
            eventually(lambda: "Connected." in server.log)
            assert f"{cloudflare.address}/sms" in server.log.partition("can now reach")[2]


def test_a_first_tunnel_that_fails_says_why(tmp_path, cloudflare):
    cloudflare.network("offline")
    with Command("play --tunnel", tmp_path) as server:
        assert server.popen.wait(30) == 1
        assert re.search("gave no address. It said:\n.*\nfailed to request", server.log)


def test_with_no_cloudflared_it_says_how_to_get_one(tmp_path):
    with Command("serve --tunnel", tmp_path, PATH=sys.prefix, REDIS_URL="unix:///none") as server:
        assert server.popen.wait(30) == 1
        assert "brew install cloudflared" in server.log
