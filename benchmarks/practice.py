"""What a full house of practice games costs a real game's clue."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape
from statistics import median
from threading import Event

import requests

from benchmarks.clues import ms, robbery
from benchmarks.footprint import megabytes
from benchmarks.rig import Row, real_stack
from scotland_yard_sms.practice.store import MOST_GAMES
from webhooks.practice import NEWS_SECONDS, ROLES

ROUNDS = 21
SECONDS_A_TAP = NEWS_SECONDS  # so a game takes under a minute, where a newcomer's takes three


def beside_a_real_game() -> Iterator[Row]:
    with real_stack() as stack:
        robbery(stack)  # so that nothing is timed while it opens its connections
        alone = median(robbery(stack) for _ in range(ROUNDS))
        web = stack.web[0].popen.pid
        before = megabytes(web)["Rss"]
        with practising(stack.url + stack.services.seats.organizer_path()) as taps:
            waits = [robbery(stack) for _ in range(ROUNDS)]
        after = megabytes(web)["Rss"]
    beside = median(waits)
    figures = f"{ms(beside)}, at worst {ms(max(waits))}; with none {ms(alone)}"
    figures += f"; a practice tap {ms(median(taps))}"
    yield Row(f"A clue, beside {MOST_GAMES} practice games", figures, beside / alone, "times", 1.2)
    yield Row("The web process, after them", f"{before:.0f} MB before", after, "MB", at_most=120)


@contextmanager
def practising(link: str) -> Iterator[list[float]]:
    """As many people as may, each playing one game after another. Gives each tap's seconds."""
    done, taps = Event(), []
    with ThreadPoolExecutor(MOST_GAMES) as pool:
        people = [pool.submit(_practise, link, n, done, taps) for n in range(MOST_GAMES)]
        try:
            time.sleep(2 * SECONDS_A_TAP)
            yield taps
        finally:
            done.set()
    for person in people:
        person.result()


def _practise(link: str, number: int, done: Event, taps: list[float]) -> None:
    """Makes a page's requests: a tap, one for its news, and one that finds no more."""
    done.wait(SECONDS_A_TAP * number / MOST_GAMES)
    browser, role, news = requests.Session(), list(ROLES)[number % len(ROLES)], None
    while True:
        if news is None or "Practice is over" in news.text:
            (page := browser.post(f"{link}/practice", {"role": role})).raise_for_status()
        else:
            command = re.search(r"""name="command" value=["'](.+?)["'][ >]""", news.text)[1]
            began = time.perf_counter()
            browser.post(page.url, {"command": unescape(command), "quiet": 1}).raise_for_status()
            taps.append(time.perf_counter() - began)
        (news := browser.get(f"{page.url}/news")).raise_for_status()
        if done.wait(SECONDS_A_TAP):
            return
        browser.get(f"{page.url}/news", headers={"If-None-Match": news.headers["ETag"]})
