"""The real server, as real processes, behind a stand-in for Twilio. Its data is thrown away."""

import os
import socket
import sys
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from rq import Worker

from config.settings import parse_settings
from scotland_yard_sms.channels.twilio import RETRIES
from scotland_yard_sms.games.outages import ADDRESS
from scotland_yard_sms.process import Process
from scotland_yard_sms.simulator import cast
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from scotland_yard_sms.storage.private_redis import PrivateRedis
from scotland_yard_sms.wiring import assemble

ORGANIZER = cast.ORGANIZER.phone
START_SECONDS = 60
# All that the processes inherit: never a real account's settings, nor a proxy.
INHERITED = ("PATH", "HOME", "LANG", "LC_", "TZ", "TMPDIR", "PYTHON", "LD_", "DYLD_")


class Stalled(Exception):
    """The demo or its server cannot go on. The message says why, and is ready to print."""


class Stack:
    """A server that runs for as long as its `with` block.

    `variables` are settings, named as in the environment.
    """

    def __init__(
        self,
        twilio: StandIn,
        *,
        webs: int = 1,
        workers: int = 1,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        self.twilio = twilio
        self.ports = _free_ports(webs)
        self.url = _origin(self.ports[0])
        self._workers = workers
        self._variables = variables or {}

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            self._start(exits)
            self.wait_until_healthy()
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def check(self) -> None:
        """Raise `Stalled` if any process has ended."""
        for process in self._processes:
            if not process.running:
                status = process.popen.returncode
                raise Stalled(f"{process.name} ended with status {status}.\n{process.log}")

    def wait_until_healthy(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not (all(map(_is_healthy, self.ports)) and self._is_ready()):
            self.check()
            if time.monotonic() > deadline:
                raise Stalled(f"The server was not healthy in {START_SECONDS} s.\n{self.logs}")
            time.sleep(0.05)

    @property
    def logs(self) -> str:
        return "".join(process.log for process in self._processes)

    def _is_ready(self) -> bool:
        """Whether every job worker has signed on, and the server has caught up."""
        if Worker.count(self.redis) < self._workers * self.services.settings.workers:
            return False
        timekeeper = self.services.timekeeper()
        webs = timekeeper.reach.passed.keys() - {ADDRESS}
        return len(webs) >= len(self.web) and timekeeper.gap_end <= timekeeper.looked_at < inf

    def _start(self, exits: ExitStack) -> None:
        self.folder = Path(exits.enter_context(TemporaryDirectory(prefix="yard-")))
        private = PrivateRedis(self.folder)
        self.environment = self._environment(private)
        self.services = assemble(parse_settings(self.environment))
        self.queries, self.redis = self.services.queries, self.services.redis
        exits.callback(self.redis.close)
        self.redis_server = exits.enter_context(private.running())
        self.worker = [self._process("worker", n) for n in range(self._workers)]
        self.web = [self._process("web", n, PORT=str(port)) for n, port in enumerate(self.ports)]
        self._processes = [self.redis_server, *self.worker, *self.web]
        for process in (*self.worker, *self.web):
            process.start()
            exits.callback(process.kill)
        self.twilio.tunnels[self.url] = cycle(map(_origin, self.ports))
        self.twilio.point_at(self.url, f"#{RETRIES}")

    def _process(self, name: str, number: int, **variables: str) -> Process:
        command = [sys.executable, "-m", "scotland_yard_sms", name]
        return Process(f"{name}-{number}", command, self.environment | variables, self.folder)

    def _environment(self, redis: PrivateRedis) -> dict[str, str]:
        return {
            **{name: value for name, value in os.environ.items() if name.startswith(INHERITED)},
            "TWILIO_ACCOUNT_SID": self.twilio.account.sid,
            "TWILIO_AUTH_TOKEN": self.twilio.account.auth_token,
            "TWILIO_NUMBERS": ",".join(self.twilio.numbers),
            "TWILIO_API_URL": self.twilio.url,
            "PUBLIC_URL": self.url,
            "HOST": "127.0.0.1",
            "REDIS_URL": redis.url,
            "DATA_DIR": str(self.folder),
            "ORGANIZERS": ORGANIZER,
            "SEND_RATE": "0",
            "WORKERS": "1",
            **self._variables,
        }


def _origin(port: int) -> str:
    return f"http://127.0.0.1:{port}"


def _free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def _is_healthy(port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port, 2)) as http:
        http.request("GET", "/healthz")
        return http.getresponse().status == 200
    return False
