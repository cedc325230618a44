"""The RQ queue of jobs that send texts, and whether a worker is there to run them."""

from redis import Redis
from redis.client import Pipeline
from rq import Queue
from rq.serializers import JSONSerializer

SEND_TEXTS = "workers.jobs.send_texts"
PULSE = "post:pulse"
PULSE_SECONDS = 5


def job_queue(redis: Redis) -> Queue:
    return Queue("texts", connection=redis, serializer=JSONSerializer)


def enqueue_sending(queue: Queue, transaction: Pipeline | None = None) -> None:
    """The job has no arguments: RQ would log them, and the outbox already says what to send."""
    queue.enqueue_call(SEND_TEXTS, ttl=60, result_ttl=0, failure_ttl=3600, pipeline=transaction)


def beat(redis: Redis) -> None:
    """RQ's own record of a worker outlives a killed one by over a minute."""
    redis.set(PULSE, 1, ex=PULSE_SECONDS)


def worker_is_alive(redis: Redis) -> bool:
    return bool(redis.exists(PULSE))
