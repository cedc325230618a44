"""Whether a text costs more among many games, or late in a long one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from freezegun import freeze_time
from redis import Redis

from benchmarks.parties import MR_X, ORGANIZER, Kept, Party, hand_in, seated, server_for
from benchmarks.rig import Row
from scotland_yard_sms.channels.sms.outbox import Outbox
from scotland_yard_sms.storage.games import TIMERS
from scotland_yard_sms.storage.private_redis import PrivateRedis

LIVE_GAMES = 10_000
USUAL_TURNS = 5
TIMED_GAMES = 12
TIMED_TURNS = 3


def growth() -> Iterator[Row]:
    with bare_redis() as quiet, bare_redis() as crowded:
        _crowd(crowded)
        cases = [
            (quiet, _after(quiet, USUAL_TURNS)),
            (crowded, _after(crowded, USUAL_TURNS)),
            (quiet, _after(quiet, 10 * USUAL_TURNS)),
        ]
        assert crowded.zcard(TIMERS) >= LIVE_GAMES
        servers = [(server_for([], redis, Outbox(redis)), parties) for redis, parties in cases]
        rounds = [  # turn and turn about, so that a busy moment slows all three alike
            [_time_a_turn(server, parties[game]) for server, parties in servers]
            for _ in range(TIMED_TURNS)
            for game in range(TIMED_GAMES)
        ]
    usual, *others = map(median, zip(*rounds, strict=True))
    measures = (f"A text, among {LIVE_GAMES:,} live games", "A text, in a game ten times as long")
    for measure, seconds in zip(measures, others, strict=True):
        figures = f"{seconds * 1000:.2f} ms; usually {usual * 1000:.2f} ms"
        yield Row(measure, figures, seconds / usual, "times", at_most=1.2)


@contextmanager
def bare_redis() -> Iterator[Redis]:
    """It keeps nothing on disk, whose fixed cost would hide any growth."""
    with TemporaryDirectory() as folder:
        private = PrivateRedis(Path(folder))
        with private.running(), Redis.from_url(private.url) as redis:
            redis.config_set("appendonly", "no")
            yield redis


def _crowd(redis: Redis) -> None:
    """Games of two, which are quicker to start."""
    parties = [Party() for _ in range(LIVE_GAMES)]
    server = server_for(parties, redis, Kept())
    for party in parties:
        server.inbox.receive(party.text(ORGANIZER, "NEW GAME"))
        code = server.queries.view(party.phones[ORGANIZER]).code
        hand_in(server, (party.text(name, f"JOIN {code} {name}") for name in (ORGANIZER, MR_X)))
        server.inbox.receive(party.text(ORGANIZER, "BEGIN ANYWAY"))


def _after(redis: Redis, turns: int) -> list[Party]:
    """A game has at most 12 turns, so a longer one is made by going off plan again and again."""
    server = server_for([], redis, Kept())
    pace = timedelta(minutes=20)
    with freeze_time(datetime.now(UTC) - turns * pace) as clock:
        parties = seated(TIMED_GAMES, redis, turns=12)
        for turn in range(turns):
            for party in parties:
                hand_in(server, party.turn(stuck=turn >= USUAL_TURNS))
            clock.tick(pace)
    assert {len(server.queries.view(p.phones[MR_X]).secrets.route) for p in parties} == {
        1 + 3 * turns
    }
    return parties


def _time_a_turn(server, party: Party) -> float:
    texts = party.turn()
    began = time.perf_counter()
    hand_in(server, texts)
    return (time.perf_counter() - began) / len(texts)
