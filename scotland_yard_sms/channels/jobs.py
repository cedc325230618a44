"""The RQ queues, and what the workers say of their own health.

post:pulse    set while a worker is alive
post:failure  what last failed in a worker, for a minute
"""

from typing import cast

from redis import Redis
from redis.client import Pipeline
from rq import Queue
from rq.serializers import JSONSerializer

TEXTS, PUSHES = "sms", "push"
# A job that has waited this long is dropped. Its dispatcher finds it undone, and asks again.
JOB_TTL = 5
PULSE, PULSE_SECONDS = "post:pulse", 5
FAILURE, FAILURE_SECONDS = "post:failure", 60


def job_queue(redis: Redis, name: str) -> Queue:
    return Queue(name, connection=redis, serializer=JSONSerializer)


def enqueue(queue: Queue, function: str, id: str, transaction: Pipeline | None = None) -> None:
    """Enqueues a function of `workers.jobs`. It is given only an id, since RQ shows arguments."""
    queue.enqueue_call(
        f"workers.jobs.{function}",
        (id,),
        ttl=JOB_TTL,
        result_ttl=1,  # with 0, RQ takes another connection to delete the job
        failure_ttl=3600,
        pipeline=transaction,
    )


def beat(redis: Redis) -> None:
    """Says that a worker is alive. RQ's own record outlives a killed one by over a minute."""
    redis.set(PULSE, 1, ex=PULSE_SECONDS)


def worker_is_alive(redis: Redis) -> bool:
    return bool(redis.exists(PULSE))


def note_failure(redis: Redis, what: str, error: BaseException) -> None:
    """Keep a failure for /healthz: its kind, and not its message, which may quote a text."""
    redis.set(FAILURE, f"{what} failed: {type(error).__name__}.", ex=FAILURE_SECONDS)


def recent_failure(redis: Redis) -> str:
    return cast(bytes, redis.get(FAILURE) or b"").decode()
