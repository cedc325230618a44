"""Clients for Redis and Twilio. Job workers import this and not `wiring`, to stay small.

The smallest hosted Redis takes 20 connections. By default `web` has 7, `worker` has 4 and 2 for
each of its 4 job workers, and that leaves 1 for `doctor`.
"""

import re
from contextlib import suppress
from typing import Any, cast

from redis import BlockingConnectionPool, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from twilio.rest import Client

from config.settings import BadSettings, Settings
from scotland_yard_sms.channels.twilio import make_client
from scotland_yard_sms.storage.private_redis import NoRedis, PrivateRedis

OLDEST_REDIS = (6, 0, 6)
# Short enough that a hung Redis still leaves Twilio time for its retries.
REDIS_SECONDS = 1.5
WEB_CONNECTIONS = 7  # one more than the threads whose transactions may need a second
WORKER_CONNECTIONS = 4  # one of them listens for changes to the outbox


def twilio_client(settings: Settings) -> Client:
    return make_client(
        settings.twilio_account_sid, settings.twilio_auth_token, settings.twilio_api_url
    )


def connect_redis(settings: Settings, connections: int = WEB_CONNECTIONS, **options: Any) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(
            settings.redis_url or PrivateRedis(settings.data_dir).url,
            max_connections=connections,
            timeout=REDIS_SECONDS,
            socket_connect_timeout=REDIS_SECONDS,
            # A command whose answer was lost may have run, so only its caller may repeat it.
            retry=Retry(NoBackoff(), 0),
            **{"socket_timeout": REDIS_SECONDS} | _tls_options(settings) | options,
        )
        pool.connection_class(**pool.connection_kwargs)  # tries the options, without connecting
    except (ValueError, TypeError, RedisError):
        raise BadSettings("REDIS_URL has a wrong option after its question mark.") from None
    return Redis.from_pool(pool)


def need_recent_redis(settings: Settings) -> None:
    """Raise `NoRedis` if the Redis is too old. One that does not answer may yet start."""
    with suppress(RedisError), connect_redis(settings, protocol=2) as redis:
        version = str(cast(dict[str, object], redis.info("server"))["redis_version"])
        if tuple(map(int, re.findall(r"\d+", version))) < OLDEST_REDIS:
            needed = ".".join(map(str, OLDEST_REDIS))
            raise NoRedis(f"Redis {version} is too old. Install {needed} or newer, or Valkey.")


def _tls_options(settings: Settings) -> dict[str, Any]:
    """The options for REDIS_TLS, which is kept out of REDIS_URL as a host may rewrite that."""
    if (
        not (settings.redis_url or "").lower().startswith("rediss:")
        or settings.redis_tls == "verify"
    ):
        return {}
    if settings.redis_tls == "trust":
        return {"ssl_cert_reqs": "none"}
    return {"ssl_ca_certs": settings.redis_tls}
