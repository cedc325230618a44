"""Puts the parts together, the same way for every process."""

from dataclasses import dataclass
from random import Random
from typing import Any, Self

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from twilio.rest import Client

from config.settings import BadSettings, Settings
from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Board
from scotland_yard_sms.channels.sms.gaps import Gaps
from scotland_yard_sms.channels.sms.inbound import Inbox
from scotland_yard_sms.channels.sms.outbox import Outbox
from scotland_yard_sms.channels.sms.segments import SMS
from scotland_yard_sms.channels.twilio import make_client
from scotland_yard_sms.games.messages import Setup
from scotland_yard_sms.games.queries import Queries
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.storage.games import Store
from scotland_yard_sms.storage.private_redis import PrivateRedis

# Short enough that a hung Redis still leaves Twilio time for its retries.
REDIS_SECONDS = 1.5


@dataclass(frozen=True)
class Services:
    settings: Settings
    redis: Redis
    outbox: Outbox
    store: Store
    referee: Referee
    queries: Queries
    inbox: Inbox

    @classmethod
    def of(
        cls,
        settings: Settings,
        redis: Redis,
        outbox: Outbox,
        board: Board,
        chance: Random | None = None,
    ) -> Self:
        numbers, store = settings.twilio_numbers, Store(redis, board)
        setup = Setup(board, settings.organizers, numbers, settings.public_url, SMS)
        gaps = Gaps(redis)
        referee = Referee(store, outbox, setup, gaps.horizon, chance)
        queries, inbox = Queries(store, gaps.now), Inbox(redis, referee, numbers)
        return cls(settings, redis, outbox, store, referee, queries, inbox)


def assemble(settings: Settings) -> Services:
    """Opens no connection yet, so that a process can start while Redis is down."""
    redis = connect_redis(settings)
    return Services.of(settings, redis, Outbox(redis), load_board(settings.board))


def twilio_client(settings: Settings) -> Client:
    return make_client(
        settings.twilio_account_sid, settings.twilio_auth_token, settings.twilio_api_url
    )


def connect_redis(settings: Settings) -> Redis:
    try:
        client = Redis.from_url(
            settings.redis_url or PrivateRedis(settings.data_dir).url,
            socket_timeout=REDIS_SECONDS,
            socket_connect_timeout=REDIS_SECONDS,
            # A command whose answer was lost may have run, so only its caller may repeat it.
            retry=Retry(NoBackoff(), 0),
            **_tls_options(settings),
        )
        pool = client.connection_pool
        pool.connection_class(**pool.connection_kwargs)  # tries the options, without connecting
    except (ValueError, TypeError, RedisError):
        raise BadSettings("REDIS_URL has a wrong option after its question mark.") from None
    return client


def _tls_options(settings: Settings) -> dict[str, Any]:
    """Not in REDIS_URL, which a host may rewrite."""
    if (
        not (settings.redis_url or "").lower().startswith("rediss:")
        or settings.redis_tls == "verify"
    ):
        return {}
    if settings.redis_tls == "trust":
        return {"ssl_cert_reqs": "none"}
    return {"ssl_ca_certs": settings.redis_tls}
