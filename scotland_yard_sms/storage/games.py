"""Games in Redis.

game:<id>        the snapshot           phone:<E.164>   the id of that phone's game
log:<id>         the detectives' log    code:<WORD>     the id of the live game with that code
board:<version>  a board in use         timers          game ids, scored by their next timer
seen:<id>        a text or call input that has been dealt with
games-made       a count, by which invitations take turns at the numbers
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar, cast

import msgspec
import redis
from redis.client import Pipeline

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.replay import Entry
from scotland_yard_sms.rules.state import Contact, Game
from scotland_yard_sms.storage import snapshots
from scotland_yard_sms.storage.snapshots import Record

T = TypeVar("T")

TIMERS = "timers"
# Longer than the catch-up after an outage ever looks back.
SEEN_SECONDS = 3 * limits.DAY
LONGEST_LOG = 20_000


class Store:
    """Reads that change nothing, and the way into a transaction."""

    def __init__(self, client: redis.Redis, board: Board) -> None:
        self._client = client
        self._board = board  # which is not stored until a game begins on it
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
        return _record(self._client.get(f"game:{game_id}"))

    def by_contact(self, contact: Contact) -> Record | None:
        game_id = cast(bytes | None, self._client.get(f"phone:{contact}"))
        return self.by_id(game_id.decode()) if game_id else None

    def log(self, game_id: str) -> list[Entry]:
        lines = cast(list[bytes], self._client.lrange(f"log:{game_id}", 0, -1))
        return [msgspec.json.decode(line, type=Entry) for line in lines]

    def due(self, now: float, most: int) -> list[str]:
        ids = cast(list[bytes], self._client.zrangebyscore(TIMERS, "-inf", now, start=0, num=most))
        return [game_id.decode() for game_id in ids]

    def put_off(self, game_id: str, until: float) -> None:
        self._client.zadd(TIMERS, {game_id: until}, xx=True)

    def count_game(self) -> int:
        return self._client.incr("games-made")

    def _read_board(self, version: str) -> Board:
        if version == self._board.version:
            return self._board
        return msgspec.json.decode(cast(bytes, self._client.get(f"board:{version}")), type=Board)


class Transaction:
    """Read first, then `write`, then `commit`, which fails if anything read has since changed."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline

    def read(self, *keys: str) -> list[bytes | None]:
        self.pipeline.watch(*keys)  # type: ignore[no-untyped-call]
        return cast(list[bytes | None], self.pipeline.mget(keys))

    def arrival(self, mark: str, contact: Contact) -> tuple[bytes | None, Record | None]:
        """The mark that this input left if it has been here before, and its sender's game."""
        seen, game_id = self.read(f"seen:{mark}", f"phone:{contact}")
        return seen, self._pointed_to(game_id)

    def by_id(self, game_id: str) -> Record | None:
        return _record(*self.read(f"game:{game_id}"))

    def by_contact(self, contact: Contact) -> Record | None:
        return self._pointed_to(*self.read(f"phone:{contact}"))

    def by_code(self, code: str) -> Record | None:
        return self._pointed_to(*self.read(f"code:{code}"))

    def write(self) -> None:
        self.pipeline.multi()

    def mark_seen(self, mark: str, note: bytes) -> None:
        self.pipeline.set(f"seen:{mark}", note, ex=SEEN_SECONDS)

    def save(self, before: Game, record: Record, board: Board, log: Iterable[Entry]) -> None:
        pipeline, game = self.pipeline, record.game
        # The TTL of a finished game is its deletion date, which later chat must not put off.
        pipeline.set(f"game:{game.id}", snapshots.dump(record), keepttl=True)
        if lines := [msgspec.json.encode(entry) for entry in log]:
            pipeline.rpush(f"log:{game.id}", *lines)
            pipeline.ltrim(f"log:{game.id}", -LONGEST_LOG, -1)
        if before.id != game.id or not before.players:
            pipeline.set(f"board:{game.board}", msgspec.json.encode(board), nx=True)
            pipeline.set(f"code:{game.code}", game.id)
            self._index(game, set(), None)
        elif not before.result:
            self._index(game, _phones(before), _due(before))

    def drop_timer(self, game_id: str) -> None:
        self.pipeline.zrem(TIMERS, game_id)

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
        if game.result:
            self.drop_timer(game.id)
            pipeline.delete(f"code:{game.code}")
            for key in (f"game:{game.id}", f"log:{game.id}", *(f"phone:{each}" for each in phones)):
                pipeline.expire(key, limits.KEEP_SECONDS)


def _record(snapshot: object) -> Record | None:
    return snapshots.load(snapshot) if isinstance(snapshot, bytes) else None


def _phones(game: Game) -> set[str]:
    return {player.contact for player in game.players}


def _due(game: Game) -> float | None:
    timer = game.next_timer
    return timer.due if timer else None
