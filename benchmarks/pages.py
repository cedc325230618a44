"""Seats' pages: how soon they show a clue, and what they cost in webhooks, data and texts."""

import asyncio
import gzip
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import median
from threading import Thread
from urllib.parse import urlencode

from freezegun import freeze_time

from benchmarks.growth import bare_redis
from benchmarks.load import post, webhook
from benchmarks.one_game import SECONDS_BETWEEN_TEXTS, TURNS
from benchmarks.parties import MR_X, PAIRS, Kept, Party, seated, server_for
from benchmarks.rig import Row, real_stack
from scotland_yard_sms.channels.sms.segments import segments
from scotland_yard_sms.channels.web.seats import contact_of
from scotland_yard_sms.games.links import seat_path
from scotland_yard_sms.rules.limits import HOUR
from tests.processes import eventually
from webhooks.long_polls import HOLD_SECONDS
from webhooks.play import COOKIE

GAMES = 25  # so 200 pages
BETWEEN_TEXTS = 0.2  # so each game has one every 5 s, where a real one has one a minute or so
AFTER_NO_NEWS = 0.5  # as in news.js
BROWSER_HEADERS = "X-Padding: " + "x" * 600  # about what a browser adds


@dataclass
class Page:
    """Asks as news.js does. Its cookie is its phone's digits."""

    phone: str
    game: str
    version: str = ""
    count: str = ""
    clue_at: float = 0
    idle: list[tuple[float, int]] = field(default_factory=list)  # seconds and bytes, for each 304

    async def listen(self, port: int) -> None:
        while True:
            began, asking = time.time(), self._request("GET /play/news")
            answer = await _exchange(port, asking)
            if answer.startswith("HTTP/1.1 304"):
                await asyncio.sleep(AFTER_NO_NEWS)
                self.idle.append((time.time() - began, len(asking) + len(answer)))
                continue
            assert answer.startswith("HTTP/1.1 200"), answer[:20]
            self.version = _between(answer, '"version":"', '"')
            if "Turn 1: robbery" in answer:
                self.clue_at = self.clue_at or time.time()
            if (count := _between(answer, '"lines":', ",")) != self.count:
                self.count, shown = count, urlencode({"game": self.game, "count": count})
                await _exchange(port, self._request("POST /play/shown", shown))

    def _request(self, line: str, body: str = "") -> str:
        return (
            f"{line} HTTP/1.1\r\nHost: game\r\nConnection: close\r\n{BROWSER_HEADERS}\r\n"
            "Accept-Encoding: gzip\r\n"
            f'Cookie: {COOKIE}={self.phone[1:]}\r\nIf-None-Match: "{self.version}"\r\n'
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        )


def open_pages() -> Iterator[Row]:
    with real_stack(send_rate=1) as stack:
        _play_a_turn(stack, seated(2, stack.redis))  # to warm up
        alone, _ = _play_a_turn(stack, seated(GAMES, stack.redis))
        parties = seated(GAMES, stack.redis)
        pages = {p: lend(stack.services, p) for each in parties for p in each.phones.values()}
        with _listening(pages.values(), stack.ports[0]):
            eventually(lambda: all(page.version for page in pages.values()))
            watched, declared = _play_a_turn(stack, parties)
            time.sleep(2 * HOLD_SECONDS + 2)
    waits = [
        max(pages[desk].clue_at for desk in party.desks) - at
        for party, at in zip(parties, declared, strict=True)
    ]
    assert min(waits) > 0, "a clue never showed"
    crowd = f"with {len(pages)} pages open"
    yield Row(f"A clue on a page, {crowd}", f"worst {max(waits):.2f} s", median(waits), "s", 1)
    figures = f"{watched * 1000:.1f} ms; with none {alone * 1000:.1f} ms"
    yield Row(f"A webhook, {crowd}", figures, watched / alone, "times", at_most=1.5)
    seconds, size = map(median, zip(*(page.idle[-1] for page in pages.values()), strict=True))
    yield Row("An idle page's requests", f"every {seconds:.1f} s", HOUR / seconds, "an hour", 200)
    yield Row("Its traffic", f"{size:.0f} bytes each", size * HOUR / seconds / 1000, "KB/h", 200)


def segments_with_pages() -> Iterator[Row]:
    """The game of one_game.py. Each dispatcher opens a page on joining, and keeps it in view."""
    party, kept = Party(), Kept()
    desks = {party.phones[name]: name for name in PAIRS.values()}
    with bare_redis() as redis, freeze_time() as clock:
        server, on_pages = server_for([party], redis, kept), set()

        def wait(seconds: float) -> None:
            clock.tick(seconds)
            server.referee.ring_timers()
            for phone in on_pages:
                server.conversations.note_shown(phone, server.conversations.count(phone))
            server.conversations.text_unshown()

        def send(texts) -> None:
            for text in texts:
                server.inbox.receive(text)
                if text.sender in desks.keys() - on_pages:
                    server.inbox.receive(party.text(desks[text.sender], "WEB"))
                    on_pages.add(lend(server, text.sender).phone)
                wait(SECONDS_BETWEEN_TEXTS)

        send(party.lobby(server))
        for _ in range(TURNS):
            send(party.turn())
        wait(server.queries.view(party.phones[MR_X]).options.grace)
        assert server.queries.view(party.phones[MR_X]).result
    total = sum(segments(message.body) for message in kept)
    to_desks = sum(segments(message.body) for message in kept if message.to.phone in desks)
    figures = f"{to_desks} of them to the dispatchers"
    yield Row("Segments, with four dispatchers on pages", figures, total, "segments", at_most=110)


def lend(server, phone: str) -> Page:
    game = server.store.by_contact(phone).game
    key = seat_path(game, game.by_contact(phone), int(time.time())).rpartition("/")[2]
    assert server.seats.borrow(game.id, key, contact_of(phone[1:]))
    return Page(phone, game.id)


def _play_a_turn(stack, parties) -> tuple[float, list[float]]:
    """The median time of a webhook, and when each game's declaration was sent."""
    times, sent = [], []
    for texts in zip(*(party.turn() for party in parties), strict=True):
        for request in [webhook(stack, text) for text in texts]:
            sent.append(time.time())
            post(stack.ports[0], request)
            times.append(time.time() - sent[-1])
            time.sleep(BETWEEN_TEXTS)
    return median(times), sent[: len(parties)]


@contextmanager
def _listening(pages, port: int) -> Iterator[None]:
    async def listen() -> None:
        tasks = [asyncio.create_task(page.listen(port)) for page in pages]
        while is_open:
            await asyncio.sleep(0.1)
        assert not any(task.done() for task in tasks), "a page failed"

    is_open, thread = True, Thread(target=asyncio.run, args=(listen(),))
    thread.start()
    try:
        yield
    finally:
        is_open = False
        thread.join()


async def _exchange(port: int, request: str) -> str:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write(request.encode())
        head, gap, body = (await reader.read()).partition(b"\r\n\r\n")
        return (head + gap + (gzip.decompress(body) if b"gzip" in head else body)).decode()
    finally:
        writer.close()


def _between(text: str, before: str, after: str) -> str:
    return text.partition(before)[2].partition(after)[0]
