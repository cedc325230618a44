"""Plays timed games on every core."""

import gc
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.simulator.fairness.timed_game import Match, Played, play_match

BATCH = 10  # games for one process at a time
MOST_PROCESSES = 8  # a search has little for more to do

# Given matches with their seeds, it yields the results in that order.
Play = Callable[[Iterable[tuple[Match, str]]], Iterator[Played]]


@contextmanager
def open_pool() -> Iterator[Play]:
    pool = ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_PROCESSES), initializer=_set_up)
    try:
        yield partial(pool.map, _play, chunksize=BATCH)
    finally:
        pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for every game


def _set_up() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    gc.set_threshold(50_000)  # by default it would keep going through the bots' large caches


@lru_cache(maxsize=1)
def _first_copy(board: Board) -> Board:
    """The first equal board seen, so that caches need not compare each batch's stop by stop."""
    return board


def _play(game: tuple[Match, str]) -> Played:
    match, seed = game
    return play_match(replace(match, board=_first_copy(match.board)), seed)
