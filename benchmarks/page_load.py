"""A seat's page in Chromium, over a slow link: what it weighs, and how soon it can be used."""

import asyncio
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from statistics import median
from threading import Thread

from playwright.sync_api import Page, sync_playwright

from benchmarks.pages import lend
from benchmarks.parties import (
    DETECTIVES,
    MR_X,
    ORGANIZER,
    PAIRS,
    Kept,
    Party,
    hand_in,
    seated,
    server_for,
)
from benchmarks.rig import Row, real_stack
from scotland_yard_sms.rules.limits import GATHER_SECONDS
from webhooks.play import COOKIE

BYTES_A_SECOND = 400_000 / 8
ROUND_TRIP = 0.3  # seconds
SEATS = {"Mr. X": MR_X, "dispatcher": PAIRS[DETECTIVES[0]], "detective": DETECTIVES[0]}
TAPS = 5
# Milliseconds from a tap on a button until the frame that says that it is being sent.
TIME_A_TAP = """(button) => new Promise((done) => {
  const began = performance.now();
  button.click();
  const isShown = document.getElementById("contact").textContent.includes(button.dataset.says);
  requestAnimationFrame(() => setTimeout(() => done(isShown ? performance.now() - began : null)));
})"""


class SlowLink:
    """A proxy on loopback. All its connections share one rate, and it counts what comes down."""

    def __init__(self, to_port: int) -> None:
        self.received, self.is_dead = 0, False
        self._to_port, self._free_at = to_port, 0.0

    async def connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, asking = await asyncio.open_connection("127.0.0.1", self._to_port)
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(self._up(reader, asking), self._down(answers, writer))

    async def _up(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while sent := await reader.read(65536):
            if not self.is_dead:
                asyncio.get_running_loop().call_later(ROUND_TRIP, writer.write, sent)
        writer.close()

    async def _down(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while packet := await reader.read(1460):
            self.received += len(packet)
            self._free_at = max(self._free_at, time.monotonic()) + len(packet) / BYTES_A_SECOND
            await asyncio.sleep(self._free_at - time.monotonic())
            writer.write(packet)
        writer.close()


def loading() -> Iterator[Row]:
    first, again, usable, taps = {}, {}, {}, []
    with (
        real_stack() as stack,
        _slow_link(stack.ports[0]) as (link, url),
        sync_playwright() as play,
    ):
        phones = _seats(stack)
        browser = play.chromium.launch(executable_path=shutil.which("chromium"))
        for seat, number in phones.items():
            with browser.new_context(viewport={"width": 360, "height": 640}) as phone:
                phone.add_cookies([{"name": COOKIE, "value": number[1:], "url": url}])
                # The server draws a board's map once, for whoever asks first.
                phone.request.get(f"http://127.0.0.1:{stack.ports[0]}/play")
                page = phone.new_page()
                usable[seat], first[seat] = _open(page, link, url)
                _, again[seat] = _open(page, link, url)
                if seat == "detective":
                    taps = [_time_a_tap(page, link) for _ in range(TAPS)]
    yield _worst("A page's first load", first, "KB", 60)
    yield _worst("A reload", again, "KB", 15)
    yield _worst("Usable, at 400 kbit/s", usable, "s", 3)
    yield Row("A tap shows, on a dead link", f"worst {max(taps):.0f} ms", median(taps), "ms", 100)


def _seats(stack) -> dict[str, str]:
    """The phones of three roles in the fourth turn, and of an organizer in a lobby of eight."""
    [party], gathering = seated(1, stack.redis), Party()
    texts = gathering.lobby(server := server_for([gathering], stack.redis, Kept()))
    hand_in(server, takewhile(lambda text: text.body != "BEGIN", texts))
    phones = {"organizer": gathering.phones[ORGANIZER]}
    phones |= {seat: party.phones[name] for seat, name in SEATS.items()}
    for phone in phones.values():
        lend(stack.services, phone)
    for _ in range(3):
        hand_in(stack.services, party.turn())
    time.sleep(GATHER_SECONDS + 2)  # so that no news comes while a page is being weighed
    return phones


def _open(page: Page, link: SlowLink, url: str) -> tuple[float, float]:
    """Seconds until its scripts have the map, and kilobytes until the link falls quiet."""
    began, before = time.monotonic(), link.received
    page.goto(f"{url}/play", wait_until="commit")
    page.locator(".scripted #viewport > svg").first.wait_for(state="attached")
    seconds, counted = time.monotonic() - began, None
    while counted != (counted := link.received):
        page.wait_for_timeout(2000)
    return seconds, (link.received - before) / 1000


def _time_a_tap(page: Page, link: SlowLink) -> float:
    link.is_dead = True
    button = page.locator("#moves [name=command]:not([aria-disabled])")
    return button.evaluate(TIME_A_TAP)


def _worst(measure: str, by_seat: dict[str, float], unit: str, at_most: float) -> Row:
    figures = ", ".join(f"{seat} {value:.1f}" for seat, value in by_seat.items())
    return Row(measure, figures, max(by_seat.values()), unit, at_most)


@contextmanager
def _slow_link(to_port: int) -> Iterator[tuple[SlowLink, str]]:
    link, loop = SlowLink(to_port), asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(link.connect, "127.0.0.1", 0))
    Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield link, f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(server.close)
