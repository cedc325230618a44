"""A Cloudflare quick tunnel: it needs no account, and has a new address each time it starts."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Self

import click
from redis import RedisError

from config.settings import Settings
from scotland_yard_sms.channels.web.downtime import Downtime
from scotland_yard_sms.process import Process

START_SECONDS = 45
# When it fails, it names the service that it asked for an address.
ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
METRICS_PORT = re.compile(r"metrics server on \S+:(\d+)/metrics")
NOTICE_SECONDS = 6  # it gives a silent connection 5, and we ask every second
DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"

tunnel_option = click.option(
    "--tunnel", is_flag=True, help="Open the server to the internet, through cloudflared."
)


class Tunnel:
    def __init__(self, process: Process) -> None:
        self.process = process

    @classmethod
    @contextmanager
    def to(cls, settings: Settings, downtime: Downtime) -> Iterator[Self]:
        if not (program := shutil.which("cloudflared")):
            raise click.ClickException(
                "--tunnel needs cloudflared on PATH. On macOS: brew install cloudflared. "
                f"On Linux: get it from {DOWNLOADS}"
            )
        host = settings.own_host
        origin = f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
        command = [program, "tunnel", "--no-autoupdate", "--url", origin]
        with (
            TemporaryDirectory() as folder,
            Process("cloudflared", command, folder=Path(folder)) as process,
        ):
            tunnel, done = cls(process), Event()
            Thread(target=tunnel._watch, args=(downtime, done), daemon=True).start()
            try:
                yield tunnel
            finally:
                done.set()

    def address(self) -> str:
        """The latest, or nothing while the first is awaited."""
        if found := ADDRESS.findall(self.process.log):
            return str(found[-1])
        if not self.process.running or time.monotonic() > self.process.started + START_SECONDS:
            last_words = "".join(self.process.log.splitlines(keepends=True)[-3:])
            raise click.ClickException(f"cloudflared gave no address. It said:\n{last_words}")
        return ""

    def _watch(self, downtime: Downtime, done: Event) -> None:
        """To a page, a tunnel with no connection is a server that is down."""
        while not done.wait(1):
            with suppress(OSError, HTTPException, RedisError):
                if self._is_cut_off():
                    downtime.note_cut_off(NOTICE_SECONDS)

    def _is_cut_off(self) -> bool:
        """Only on its own word, since games stand still for as long as this holds."""
        if not (ports := METRICS_PORT.findall(self.process.log)):
            return False
        with closing(HTTPConnection("127.0.0.1", int(ports[-1]), timeout=1)) as connection:
            connection.request("GET", "/ready")
            return connection.getresponse().status == HTTPStatus.SERVICE_UNAVAILABLE
