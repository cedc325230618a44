"""Puts the parts together, the same way for every process."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from twilio.rest import Client

from config.settings import BadSettings, Settings
from scotland_yard_sms.board.file import load_boards
from scotland_yard_sms.board.model import Board
from scotland_yard_sms.channels.sms.gaps import Gaps
from scotland_yard_sms.channels.sms.inbound import Inbox
from scotland_yard_sms.channels.sms.outbox import Outbox
from scotland_yard_sms.channels.sms.segments import SMS
from scotland_yard_sms.channels.twilio import make_client
from scotland_yard_sms.channels.web.conversations import Conversations
from scotland_yard_sms.channels.web.downtime import Downtime
from scotland_yard_sms.channels.web.seats import Seats
from scotland_yard_sms.channels.web.taps import Taps
from scotland_yard_sms.games.backlog import work_through
from scotland_yard_sms.games.horizon import Horizon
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
    boards: Mapping[str, Board]
    store: Store
    referee: Referee
    queries: Queries
    inbox: Inbox
    taps: Taps
    seats: Seats
    conversations: Conversations
    downtime: Downtime
    horizon: Callable[[], Horizon]

    @classmethod
    def of(
        cls,
        settings: Settings,
        redis: Redis,
        outbox: Outbox,
        boards: Mapping[str, Board],
        chance: Random | None = None,
    ) -> Self:
        numbers, store = settings.twilio_numbers, Store(redis, boards.values())
        setup = Setup(boards, settings.organizers, numbers or ("",), settings.public_url, SMS)
        downtime, conversations = Downtime(redis), Conversations(redis, outbox)
        horizon = Gaps(redis).horizon if settings.has_twilio else downtime.horizon
        referee = Referee(store, conversations, setup, horizon, chance)
        queries = Queries(store, lambda: horizon().now)
        return cls(
            settings=settings,
            redis=redis,
            outbox=outbox,
            boards=boards,
            store=store,
            referee=referee,
            queries=queries,
            inbox=Inbox(redis, referee, numbers),
            taps=Taps(redis, referee, conversations, downtime, horizon),
            seats=Seats(redis, queries, conversations),
            conversations=conversations,
            downtime=downtime,
            horizon=horizon,
        )

    def move_on(self) -> bool:
        """Judge the texts and taps that wait, and ring the timers. Whether any had to wait."""
        horizon = self.horizon()
        if inputs_wait := horizon.is_queued(""):
            horizon = work_through(self.referee, horizon, self.inbox, self.taps)
        return self.referee.ring_timers(horizon) or inputs_wait


def assemble(settings: Settings) -> Services:
    """Opens no connection yet, so that a process can start while Redis is down."""
    redis = connect_redis(settings)
    return Services.of(settings, redis, Outbox(redis), load_boards(settings.board))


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
