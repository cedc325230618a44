"""A Cloudflare quick tunnel: it needs no account, and has a new address each time it starts."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import click

from config.settings import Settings
from scotland_yard_sms.process import Process

START_SECONDS = 45
# When it fails, it names the service that it asked for an address.
ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"

tunnel_option = click.option(
    "--tunnel", is_flag=True, help="Open the server to the internet, through cloudflared."
)


class Tunnel:
    def __init__(self, process: Process) -> None:
        self.process = process

    @classmethod
    @contextmanager
    def to(cls, settings: Settings) -> Iterator[Self]:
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
            yield cls(process)

    def address(self) -> str:
        """The latest, or nothing while the first is awaited."""
        if found := ADDRESS.findall(self.process.log):
            return str(found[-1])
        if not self.process.running or time.monotonic() > self.process.started + START_SECONDS:
            last_words = "".join(self.process.log.splitlines(keepends=True)[-3:])
            raise click.ClickException(f"cloudflared gave no address. It said:\n{last_words}")
        return ""
