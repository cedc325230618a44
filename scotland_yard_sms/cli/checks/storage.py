"""Whether Redis will keep the games, and a worker is there to send their texts."""

from collections.abc import Iterator
from ssl import SSLCertVerificationError
from typing import Any

from redis import Redis, RedisError, ResponseError

from scotland_yard_sms.channels.jobs import worker_is_alive
from scotland_yard_sms.cli.checks.findings import Finding, doubt, fault, good


def check_storage(redis: Redis) -> Iterator[Finding]:
    try:
        info = redis.info()
        if info.get("cluster_enabled"):
            yield fault("Redis is a cluster.", "Set REDIS_URL to a single Redis server.")
            return
        yield _persistence(redis, info)
        yield _eviction(info)
        if worker_is_alive(redis):
            yield good("A worker is running.")
        else:
            yield fault("No worker is running.", "Start `scotland-yard serve` or `worker`.")
    except RedisError as error:
        yield _no_answer(error)


def _no_answer(error: RedisError) -> Finding:
    if isinstance(error.__context__, SSLCertVerificationError):
        return fault(
            f"Redis's certificate cannot be verified: {error.__context__.verify_message}.",
            "Set REDIS_TLS to its certificate's path, or on Heroku to `trust`.",
        )
    return fault(
        f"Redis does not answer ({type(error).__name__}).",
        "Start `scotland-yard serve` with the same DATA_DIR, or correct REDIS_URL.",
    )


def _persistence(redis: Redis, info: dict[str, Any]) -> Finding:
    if not info.get("aof_enabled"):
        return fault(
            "Redis has no append-only file, so a restart would lose moves.",
            "Set `appendonly yes` and `appendfsync always`, or choose a plan with AOF persistence.",
        )
    try:
        syncing = redis.config_get("appendfsync").get("appendfsync")
    except ResponseError:  # managed servers often forbid CONFIG
        syncing = None
    if syncing != "always":
        return doubt(
            "Redis has an append-only file, but a crash may still lose its latest moves.",
            "Set `appendfsync always`, if your host allows it.",
        )
    return good("Redis writes each move to disk before it answers.")


def _eviction(info: dict[str, Any]) -> Finding:
    if info.get("maxmemory_policy") != "noeviction":
        return fault(
            "Redis may evict games when its memory is full.", "Set `maxmemory-policy noeviction`."
        )
    return good("Redis evicts nothing.")
