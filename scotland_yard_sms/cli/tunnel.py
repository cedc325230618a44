"""A Cloudflare quick tunnel: it needs no account, and has a new address each time it starts."""

import logging
import os
import re
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from threading import Event, Thread
from typing import Self

import click
import requests
from redis import RedisError

from config.settings import Settings
from scotland_yard_sms.process import Process

OPTIONS = (
    "--no-autoupdate",
    # The rules in a user's own file would override --url.
    *("--config", os.devnull),
    # Unasked, a quick tunnel never falls back to TCP. QUIC is still tried first, since it
    # notices a dead connection in 5 seconds.
    *("--protocol", "auto"),
    # These bring the fallback, and each try at reconnecting, down from minutes to seconds.
    *("--max-edge-addr-retries", "1"),
    *("--retries", "2"),
    # Pages always have a request open, so it would wait out its whole 30 seconds.
    *("--grace-period", "1s"),
)
SERVICE = "https://api.trycloudflare.com"
DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"

# What cloudflared prints. When it fails it names the service, which is no tunnel's address.
ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
METRICS_PORT = re.compile(r"metrics server on \S+:(\d+)/metrics")
UNAUTHORIZED = re.compile(r'(^|[ "])Unauthorized')
# Over QUIC, newer versions say only this of a refusal. They say it once of a lost connection too.
MAYBE_REFUSED = re.compile(r"Serve tunnel error.*control stream")
NOT_REFUSED = re.compile(r"\bregistered\b|dial", re.IGNORECASE)
SURE_REFUSALS = 3

# Waits are counted in looks at cloudflared, so that time spent asleep does not use them up.
LOOK_SECONDS = 1
ADDRESS_LOOKS = 45
# The name reaches DNS some seconds after the tunnel connects. A resolver that is asked sooner
# keeps its "no" for half an hour, for the phones that share it too.
SETTLE_LOOKS = 10
CHECK_LOOKS = 18
REFUSED_LOOKS = 10  # a new tunnel may be refused until all of Cloudflare has heard of it
CUT_OFF_LOOKS = 15

# Statuses that show a working tunnel: ours, or cloudflared's own while the web process is not yet
# up. Cloudflare's failure is 530.
THROUGH = (HTTPStatus.OK, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.BAD_GATEWAY)

log = logging.getLogger(__name__)

tunnel_option = click.option(
    "--tunnel", is_flag=True, help="Open the server to the internet, through cloudflared."
)


@dataclass
class Run:
    """What is known of one run of cloudflared."""

    address: str = ""
    metrics_port: int | None = None
    refusals: int = 0
    expired: bool = False
    works: bool | None = None  # False if that could not be found out
    last_words: deque[str] = field(default_factory=lambda: deque(maxlen=3))
    over: Event = field(default_factory=Event)

    def read(self, line: str) -> None:
        """Learn what there is to learn from a line of its output."""
        # Later lines quote requests, which may hold a link's key or name any address.
        if not self.address:
            self.last_words.append(line)
            self.address = found[0] if (found := ADDRESS.search(line)) else ""
        if not self.metrics_port and (found := METRICS_PORT.search(line)):
            self.metrics_port = int(found[1])
        if UNAUTHORIZED.search(line):
            self.refusals = SURE_REFUSALS
        elif MAYBE_REFUSED.search(line):
            self.refusals += 1
        elif NOT_REFUSED.search(line):
            self.refusals = 0

    @property
    def refused(self) -> bool:
        return self.refusals >= SURE_REFUSALS

    def is_ready(self) -> bool:
        """Whether cloudflared answers that it is connected."""
        if self.metrics_port:
            connection = HTTPConnection("127.0.0.1", self.metrics_port, timeout=1)
            with suppress(OSError, HTTPException), closing(connection):
                connection.request("GET", "/ready")
                return connection.getresponse().status == HTTPStatus.OK
        return False

    def check(self) -> None:
        """Try the address until it works, or until it is plain that nothing would."""
        while self.works is None and not self.over.is_set():
            if _status(f"{self.address}/healthz") in THROUGH:
                self.works = True
            elif _status(SERVICE) is None:
                self.works = False
            self.over.wait(LOOK_SECONDS)


class Tunnel:
    """cloudflared, run again whenever its tunnel is lost.

    `address` is the latest that was fit to hand out. It is empty while the first is awaited.
    """

    def __init__(self, command: list[str], on_ready: Callable[[], None]) -> None:
        self.address = ""
        self._on_ready = on_ready
        self._run = Run()
        self._has_started = False
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")
        }
        self.process = Process(
            "cloudflared", command, environment, follow=self._follow, explain=self._explain
        )

    @classmethod
    @contextmanager
    def to(cls, settings: Settings, on_ready: Callable[[], None]) -> Iterator[Self]:
        """Open a tunnel. `on_ready` is called every second while its `address` is connected."""
        if not (program := shutil.which("cloudflared")):
            raise click.ClickException(
                "--tunnel needs cloudflared on PATH. On macOS: brew install cloudflared. "
                f"On Linux: get it from {DOWNLOADS}"
            )
        tunnel = cls([program, "tunnel", *OPTIONS, "--url", settings.own_url], on_ready)
        log.info("Opening a tunnel. Its address is printed once it works, in about 20 seconds.")
        with tunnel.process:
            yield tunnel

    def _follow(self, lines: Iterable[str]) -> None:
        self._run = run = Run()
        Thread(target=self._watch, args=(run,), daemon=True).start()
        for line in lines:
            run.read(line)
        run.over.set()

    def _watch(self, run: Run) -> None:
        """Look at a run every second, hand out its address, and end it if it is of no more use.

        A run that is only cut off is left alone, since it may come back at the same address.
        """
        connected = cut_off = refused = 0  # looks in a row
        while not run.over.wait(LOOK_SECONDS):
            if self._is_connected(run):
                if self.address == run.address and cut_off >= CUT_OFF_LOOKS:
                    log.info("The tunnel is connected again, at the same address.")
                connected, cut_off, refused = connected + 1, 0, 0
                self._hand_out(run, connected)
                continue
            connected, cut_off, refused = 0, cut_off + 1, refused + 1 if run.refused else 0
            run.expired = refused >= REFUSED_LOOKS
            if run.over.is_set():
                return
            if run.expired or (not run.address and cut_off >= ADDRESS_LOOKS):
                self.process.popen.kill()
                return
            if run.address and cut_off == CUT_OFF_LOOKS:
                log.warning(
                    "The tunnel has no connection, so nobody can reach the game. It keeps trying. "
                    "Check this computer's internet. If that works, this network may block "
                    "port 7844: move to another, such as a phone's hotspot."
                )

    def _is_connected(self, run: Run) -> bool:
        if run.is_ready():
            run.refusals = 0
            return bool(run.address)
        # A run with no metrics server cannot be asked, so its output is believed.
        return bool(run.address) and not run.metrics_port and not run.refused

    def _hand_out(self, run: Run, connected: int) -> None:
        """Adopt the run's address once it works or has had time to. After that, call `on_ready`."""
        if self.address == run.address:
            with suppress(RedisError):
                self._on_ready()
        elif run.works is not None or connected >= CHECK_LOOKS:
            run.works = bool(run.works)
            if not run.works:
                log.warning(
                    "The tunnel's address could not be checked from this computer. "
                    "If a phone cannot open it, wait a minute and try it on mobile data."
                )
            self.address = run.address
        elif connected == SETTLE_LOOKS:
            Thread(target=run.check, daemon=True).start()  # a look-up can hang for long

    def _explain(self) -> str:
        """Why the run ended. If the very first gave no address, that is a fault in the set-up."""
        run = self._run
        if run.address:
            self._has_started = True
            return (
                f"The tunnel has {'expired' if run.expired else 'closed'}, and its address is "
                "gone. Games are kept. Wait for the new address, and pass it on to the players."
            )
        said = f"It said:\n{''.join(run.last_words).rstrip()}"
        if not self._has_started:
            raise click.ClickException(f"cloudflared gave no address. {said}")
        return f"There is no new tunnel yet. Games are kept. Check this computer's internet. {said}"


def _status(url: str) -> int | None:
    with suppress(OSError), requests.get(url, timeout=3, allow_redirects=False) as answer:
        return answer.status_code
    return None
