"""One stock RQ worker, as a process. It ends if RQ gives up, and `worker` starts another."""

import logging
import time
from contextlib import suppress
from typing import Any

from redis import Redis, RedisError
from redis.client import PubSub
from rq import SimpleWorker
from rq.exceptions import AbandonedJobError
from rq.job import Job
from rq.serializers import JSONSerializer

from config.logs import start_logging
from config.settings import load_settings
from scotland_yard_sms.channels.jobs import PUSHES, TEXTS, note_failure
from workers import jobs

log = logging.getLogger("workers.job_worker")


class PromptPubSub(PubSub):
    """A listener that waits only briefly. RQ asks for a minute, and waits that out to stop."""

    def get_message(self, ignore_subscribe_messages: bool = False, timeout: float = 0) -> Any:
        return super().get_message(ignore_subscribe_messages, min(timeout, 0.25))


class PromptRedis(Redis):
    def pubsub(self, **options: Any) -> PubSub:
        return PromptPubSub(self.connection_pool, **options)


def run() -> None:
    start_logging()
    if load_settings().has_twilio:
        jobs.delivery()  # so that the first clue waits for no import
    redis = PromptRedis(connection_pool=jobs.redis().connection_pool)
    _wait_for(redis)
    # It does not fork, which would lose the kept connections and can crash on macOS.
    worker = SimpleWorker(
        [PUSHES, TEXTS],  # always both: given one queue, RQ needs Redis 6.2
        connection=redis,
        serializer=JSONSerializer,
        exception_handlers=[report_failure],
        worker_ttl=20,
    )
    worker.max_connection_wait_time = 1  # between tries, while Redis is down
    try:
        worker.work(logging_level="CRITICAL")
    except RedisError as error:
        log.error("A job worker lost Redis: %s", type(error).__name__)


def report_failure(job: Job, _kind: type, error: BaseException, _traceback: object) -> None:
    log.error("Job %s failed: %s", job.func_name, type(error).__name__, exc_info=error)
    # /healthz asks Redis for itself, and RQ finds an abandoned job long after it was done again.
    if not isinstance(error, RedisError | AbandonedJobError):
        with suppress(RedisError):
            note_failure(jobs.redis(), f"Job {job.func_name}", error)


def _wait_for(redis: Redis) -> None:
    while True:
        with suppress(RedisError):
            redis.ping()
            return
        time.sleep(0.1)


if __name__ == "__main__":
    run()
