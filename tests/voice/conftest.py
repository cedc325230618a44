"""Games to call. Each is played once for a module, and copied afresh for every test."""

import pytest
from redis import Redis

from tests.game import NOON, Game
from tests.voice.smalltown import BOARD, ROBBERY, SEATS


@pytest.fixture(scope="module")
def connection(redis_url):
    with Redis.from_url(redis_url, db=0) as client:
        client.flushall()
        yield client


@pytest.fixture
def redis(connection):
    """Only this database is emptied, since the stages are kept in others."""
    connection.flushdb()
    return connection


@pytest.fixture(scope="module")
def start_from(connection):
    """Puts the module's one game, whose web application is slow to make, back at a stage."""
    connection.flushdb()
    game = Game(connection, BOARD, now=NOON)
    stages = {
        "lobby": game.gather(SEATS).copy(db=2),
        "robbery": game.begin().copy(db=3),
        "chase": game.rob(*ROBBERY).copy(db=4),
    }

    def start_from(stage):
        game.catch_up_with(stages[stage])
        game.unread()
        return game

    return start_from


@pytest.fixture
def lobby(start_from, redis):
    return start_from("lobby")


@pytest.fixture
def robbery(start_from, redis):
    return start_from("robbery")


@pytest.fixture
def chase(start_from, redis):
    return start_from("chase")
