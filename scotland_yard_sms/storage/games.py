"""Games in Redis.

game:<id>        the snapshot           phone:<E.164>   the id of that phone's game
log:<id>         the detectives' log    code:<WORD>     the id of the live game with that code
board:<version>  a board in use         timers          game ids, scored by their next timer
seen:<id>        a text or call input that has been dealt with
playing          the ids of the games in play
told:<id>:...    a notice of the server's own that has lately been sent
damaged:<id>     a snapshot that could not be read
revision:<id>    how often a game has lately been saved
games-made       a count, by which invitations take turns at the numbers
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar, cast

import msgspec
import redis
from redis.client import Pipeline

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.seen.replay import Entry
from scotland_yard_sms.rules.state import IN_PLAY, Contact, Game, Timer
from scotland_yard_sms.storage import snapshots
from scotland_yard_sms.storage.snapshots import Record

T = TypeVar("T")
Note = bytes | None

TIMERS = "timers"
PLAYING = "playing"
# Longer than the catch-up after an outage ever looks back.
SEEN_SECONDS = 3 * limits.DAY
LONGEST_LOG = 20_000


class Damaged(Exception):
    """A stored game cannot be read."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id


class Store:
    """Reads that change nothing, and the way into a transaction."""

    def __init__(self, client: redis.Redis, boards: Iterable[Board]) -> None:
        self._client = client
        # None of them is stored until a game begins on it.
        self._offered = {board.version: board for board in boards}
        self.board = lru_cache(maxsize=16)(self._read_board)

    def transact(self, work: Callable[["Transaction"], T]) -> T:
        """Run `work` again until nothing that it read has changed under it."""
        while True:
            with self._client.pipeline() as pipeline:
                try:
                    return work(Transaction(pipeline))
                except redis.WatchError as error:
                    # redis-py reports a hung server this way too, and that must fail fast.
                    if isinstance(error.__context__, redis.TimeoutError):
                        raise error.__context__ from None

    def by_id(self, game_id: str) -> Record | None:
        with suppress(Damaged):
            return _record(game_id, self._client.get(f"game:{game_id}"))
        return None

    def by_contact(self, contact: Contact) -> Record | None:
        game_id = cast(bytes | None, self._client.get(f"phone:{contact}"))
        return self.by_id(game_id.decode()) if game_id else None

    def games_of(self, contacts: Iterable[Contact]) -> set[str]:
        """The ids of these contacts' games."""
        keys = [f"phone:{contact}" for contact in contacts]
        found = cast(list[bytes | None], self._client.mget(keys)) if keys else []
        return {game_id.decode() for game_id in found if game_id}

    def log(self, game_id: str) -> list[Entry]:
        lines = cast(list[bytes], self._client.lrange(f"log:{game_id}", 0, -1))
        return [msgspec.json.decode(line, type=Entry) for line in lines]

    def due(self, now: float, most: int) -> list[str]:
        ids = cast(list[bytes], self._client.zrangebyscore(TIMERS, "-inf", now, start=0, num=most))
        return [game_id.decode() for game_id in ids]

    def playing(self) -> list[str]:
        return [each.decode() for each in cast(set[bytes], self._client.smembers(PLAYING))]

    def has_game_in_play(self) -> bool:
        return bool(self._client.exists(PLAYING))

    def unseen(self, marks: Sequence[str]) -> set[str]:
        found = self._client.mget([f"seen:{mark}" for mark in marks]) if marks else []
        return {mark for mark, seen in zip(marks, found, strict=True) if seen is None}

    def contacts_of(self, game_id: str) -> list[Contact]:
        """A game's contacts, by a slow search that needs no snapshot."""
        keys = set(self._client.scan_iter("phone:*", count=1000))
        its = (key for key in keys if self._client.get(key) == game_id.encode())
        return sorted(key.decode().removeprefix("phone:") for key in its)

    def revisions(self, game_ids: Sequence[str]) -> list[int]:
        found = self._client.mget([f"revision:{each}" for each in game_ids]) if game_ids else []
        return [int(each or 0) for each in found]

    def put_off(self, game_id: str, until: float) -> None:
        self._client.zadd(TIMERS, {game_id: until}, xx=True)

    def count_game(self) -> int:
        return self._client.incr("games-made")

    def _read_board(self, version: str) -> Board:
        if version in self._offered:
            return self._offered[version]
        return msgspec.json.decode(cast(bytes, self._client.get(f"board:{version}")), type=Board)


class Transaction:
    """Read first, then `write`, then `commit`, which fails if anything read has since changed."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline

    def read(self, *keys: str) -> list[bytes | None]:
        self.pipeline.watch(*keys)  # type: ignore[no-untyped-call]
        return cast(list[bytes | None], self.pipeline.mget(keys))

    def arrival(self, mark: str, contact: Contact) -> tuple[Note, Note, Record | None]:
        """The notes left if an input was dealt with or spoken out of turn, and its game."""
        seen, spoken, game_id = self.read(f"seen:{mark}", f"seen:{mark}:spoken", f"phone:{contact}")
        return seen, spoken, self._pointed_to(game_id)

    def by_id(self, game_id: str) -> Record | None:
        return _record(game_id, *self.read(f"game:{game_id}"))

    def by_contact(self, contact: Contact) -> Record | None:
        return self._pointed_to(*self.read(f"phone:{contact}"))

    def by_code(self, code: str) -> Record | None:
        return self._pointed_to(*self.read(f"code:{code}"))

    def write(self) -> None:
        self.pipeline.multi()

    def mark_seen(self, mark: str, note: bytes) -> None:
        self.pipeline.set(f"seen:{mark}", note, ex=SEEN_SECONDS)

    def mark_spoken(self, mark: str, note: bytes) -> None:
        self.mark_seen(f"{mark}:spoken", note)

    def save(self, before: Game, record: Record, board: Board, log: Iterable[Entry]) -> None:
        """Write a game and its new log lines, and keep the keys that point to it in step."""
        pipeline, game = self.pipeline, record.game
        # The TTL of a finished game is its deletion date, which later chat must not put off.
        pipeline.set(f"game:{game.id}", snapshots.dump(record), keepttl=True)
        pipeline.incr(f"revision:{before.id}")  # a rematch is news to the pages of the last game
        pipeline.expire(f"revision:{before.id}", limits.HOUR)
        if lines := [msgspec.json.encode(entry) for entry in log]:
            pipeline.rpush(f"log:{game.id}", *lines)
            pipeline.ltrim(f"log:{game.id}", -LONGEST_LOG, -1)
        if before.id != game.id or not before.players:
            pipeline.set(f"board:{game.board}", msgspec.json.encode(board), nx=True)
            pipeline.set(f"code:{game.code}", game.id)
            self._index(game, set(), None)
        elif before.result and not game.result:
            pipeline.persist(f"game:{game.id}")
            pipeline.persist(f"log:{game.id}")
            pipeline.set(f"code:{game.code}", game.id, nx=True)
            self._index(game, set(), None)
        elif not before.result:
            self._index(game, _phones(before), _due(before))

    def set_aside(self, game_id: str, contacts: Iterable[Contact]) -> bool:
        """Move an unreadable game away and free its phones. False if that has been done.

        Its code is left to lead nowhere, and so to be reused.
        """
        if not any(self.read(f"game:{game_id}")):
            return False
        self.write()
        self.pipeline.rename(f"game:{game_id}", f"damaged:{game_id}")
        for key in (f"damaged:{game_id}", f"log:{game_id}"):
            self.pipeline.expire(key, limits.KEEP_SECONDS)
        for contact in contacts:
            self.pipeline.delete(f"phone:{contact}")
        self.retire(game_id)
        return True

    def schedule(self, game_id: str, timer: Timer | None) -> None:
        """Say when to look at a game next. One with no timer is over, or gone."""
        if timer:
            self.pipeline.zadd(TIMERS, {game_id: timer.due})
        else:
            self.retire(game_id)

    def retire(self, game_id: str) -> None:
        self.pipeline.zrem(TIMERS, game_id)
        self.pipeline.srem(PLAYING, game_id)

    def commit(self) -> None:
        self.pipeline.execute()

    def _pointed_to(self, game_id: bytes | None) -> Record | None:
        return self.by_id(game_id.decode()) if game_id else None

    def _index(self, game: Game, phones_before: set[str], due_before: float | None) -> None:
        pipeline, phones, due = self.pipeline, _phones(game), _due(game)
        for phone in phones - phones_before:
            pipeline.set(f"phone:{phone}", game.id)
        for phone in phones_before - phones:
            pipeline.delete(f"phone:{phone}")
        if due is not None and due != due_before:
            pipeline.zadd(TIMERS, {game.id: due})
        if game.phase in IN_PLAY:
            pipeline.sadd(PLAYING, game.id)
        if game.result:
            self.retire(game.id)
            pipeline.delete(f"code:{game.code}")
            for key in (f"game:{game.id}", f"log:{game.id}", *(f"phone:{each}" for each in phones)):
                pipeline.expire(key, limits.KEEP_SECONDS)


def _record(game_id: str, snapshot: object) -> Record | None:
    try:
        return snapshots.load(snapshot) if isinstance(snapshot, bytes) else None
    except (msgspec.DecodeError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise Damaged(game_id) from error


def _phones(game: Game) -> set[str]:
    return {player.contact for player in game.players}


def _due(game: Game) -> float | None:
    timer = game.next_timer
    return timer.due if timer else None
