"""Practice games in Redis. No key of a real game is read or written here.

practice:game:<browser>:<id>  a list: its start, and then each tap
practice:places               the keys of all that are kept, scored by when each may be pushed out
practice:starts:<browser>     how many games that browser has started within the hour

Any web process can play a game again from its list, and keeps the result for the next request.
A game opens only in the browser that began it, since its page links back to the organizer's link.
"""

import time
from collections.abc import Callable
from threading import Lock
from typing import cast

from msgspec import json
from redis import Redis
from redis.client import Pipeline

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.practice.game import Practice, Snapshot, Start, Tap
from scotland_yard_sms.rules.limits import HOUR, MAX_PLAYERS, MINUTE
from scotland_yard_sms.rules.state import Contact

MOST_GAMES = MAX_PLAYERS
KEEP_SECONDS = HOUR  # after its last tap
IDLE_SECONDS = 5 * MINUTE  # after which its place may go to another, if there is no other
ENDED_SECONDS = MINUTE  # the same, once it is over
STARTS_AN_HOUR = 30  # from a browser
MOST_TAPS = 200  # in a game

PLACES = "practice:places"


class NoRoom(Exception):
    """A limit has been reached. Its words are for the person."""


class Practices:
    def __init__(self, redis: Redis, board_of: Callable[[str], Board], url: str) -> None:
        self._redis, self._board_of, self._url = redis, board_of, url
        self._in_memory: dict[str, Practice] = {}  # the least lately used first
        self._lock = Lock()

    def begin(self, browser: Contact, start: Start) -> None:
        """Store a new game, in place of that browser's last one. Raises `NoRoom` at a limit."""
        key, starts = _key(browser, start.id), f"practice:starts:{browser}"

        def take_a_place(pipeline: Pipeline) -> None:
            if int(cast(bytes | None, pipeline.get(starts)) or 0) >= STARTS_AN_HOUR:
                raise NoRoom("That is a lot of practice for one hour. Try again later.")
            ousted = _to_oust(pipeline, browser)
            pipeline.multi()
            if ousted:
                pipeline.zrem(PLACES, ousted)
                pipeline.delete(ousted)
            pipeline.rpush(key, json.encode(start))
            pipeline.zadd(PLACES, {key: 0})
            _keep(pipeline, key, IDLE_SECONDS)
            pipeline.set(starts, 0, ex=HOUR, nx=True)
            pipeline.incr(starts)

        self._redis.transaction(take_a_place, PLACES)

    def tap(self, browser: Contact, id: str, tap: Tap) -> None:
        """Store a tap and play it. Raises `NoRoom` if the game has had too many."""
        key = _key(browser, id)
        if self._redis.llen(key) > MOST_TAPS:
            raise NoRoom("This practice game has gone on long enough. Start another.")
        self._redis.rpushx(key, json.encode(tap).decode())
        if snapshot := self.snapshot(browser, id):
            pipeline = self._redis.pipeline()
            _keep(pipeline, key, ENDED_SECONDS if snapshot.view.result else IDLE_SECONDS)
            pipeline.execute()

    def snapshot(self, browser: Contact, id: str) -> Snapshot | None:
        """The game as it stands after every stored tap, or None if it is no longer kept."""
        key = _key(browser, id)
        with self._lock:
            # Out of memory while it changes, so that a failure leaves no half-played game there.
            game = self._in_memory.pop(key, None)
            known = len(game.taps) if game else 0
            stored = cast(list[bytes], self._redis.lrange(key, known, -1))
            if not stored:
                return None
            if not game:
                start = json.decode(stored[0], type=Start)
                game = Practice(start, self._board_of(start.board), self._url)
            for tap in stored[1:]:
                game.take(json.decode(tap, type=Tap))
            self._in_memory[key] = game
            if len(self._in_memory) > MOST_GAMES:
                del self._in_memory[next(iter(self._in_memory))]
            return game.snapshot()


def _to_oust(pipeline: Pipeline, browser: Contact) -> bytes | None:
    """The key of the game that must make room for a new one, if any. Raises `NoRoom`."""
    places = cast(list[tuple[bytes, float]], pipeline.zrange(PLACES, 0, -1, withscores=True))
    for key, _ in places:
        if key.decode().startswith(_key(browser, "")):
            return key
    if len(places) < MOST_GAMES:
        return None
    idlest, free_at = places[0]
    if free_at > time.time():
        raise NoRoom(f"{MOST_GAMES} people are practising already. Try again in a few minutes.")
    return idlest


def _keep(pipeline: Pipeline, key: str, safe_for: float) -> None:
    """Put off a game's expiry, and keep its place from others for `safe_for` seconds."""
    pipeline.zadd(PLACES, {key: time.time() + safe_for}, xx=True)
    pipeline.expire(key, KEEP_SECONDS)
    pipeline.expire(PLACES, KEEP_SECONDS)


def _key(browser: Contact, id: str) -> str:
    return f"practice:game:{browser}:{id}"
