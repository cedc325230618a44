"""The `worker` command: it rings the timers, enqueues the jobs, and keeps job workers to run them.

Any number may share a Redis, and any of them may die at any moment.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from threading import Lock, Thread

from redis import RedisError
from requests import Session

from scotland_yard_sms.channels.jobs import beat, note_failure
from scotland_yard_sms.channels.sms.dispatcher import Dispatcher
from scotland_yard_sms.channels.sms.migration import migrate
from scotland_yard_sms.channels.sms.reports import tell_games
from scotland_yard_sms.channels.sms.text_list import TextList
from scotland_yard_sms.channels.twilio import TWILIO_ERRORS
from scotland_yard_sms.channels.web.push import SLOTS, Pusher
from scotland_yard_sms.connections import twilio_client
from scotland_yard_sms.process import Process, note_stop_signals, python
from scotland_yard_sms.wiring import Services
from workers.catch_up import CatchUp
from workers.outage_watch import OutageWatch

TICK = 0.25
CALM_SECONDS = 10  # a step with nothing to do this time round proves nothing

Step = Callable[[], object]
Steps = dict[str, tuple[Step, float]]  # each with its pause

log = logging.getLogger(__name__)
_games = Lock()


def run(services: Services) -> None:
    """Work until SIGTERM or SIGINT, and then let the calls that have begun finish."""
    stops, settings, can_push = note_stop_signals(), services.settings, bool(find_spec("pywebpush"))
    # Pushes alone need enough for one slow service, and one for all the others.
    needed = settings.workers if settings.has_twilio else SLOTS + 1 if can_push else 0
    command = [*python(), "-m", "workers.job_worker"]
    children = [Process(f"job-worker-{n}", command) for n in range(min(needed, settings.workers))]
    for child in children:
        child.start()

    def pulse() -> None:
        if not children or any(child.running for child in children):
            beat(services.redis)

    steps: Steps = {
        "The pulse": (pulse, 1),
        "The tick": (_one_at_a_time(services.move_on), TICK),
        "Watching for outages": (_one_at_a_time(OutageWatch(services).each_second), 1),
    }
    steps |= _twilio_steps(services) if settings.has_twilio else {}
    if can_push:
        pusher = Pusher(services.redis, services.conversations, settings.public_url, Session())
        steps["Dispatching pushes"] = (pusher.dispatch, TICK / 2)
    # Daemons, since each of their writes is one transaction and can be cut short anywhere.
    for name, (step, pause) in steps.items():
        Thread(target=_repeat, args=(services, name, step, pause), name=name, daemon=True).start()
    while not stops:
        for child in children:
            child.keep_running()
        time.sleep(0.1)
    with ThreadPoolExecutor(settings.workers) as together:
        together.map(Process.stop, children)


def _twilio_steps(services: Services) -> Steps:
    settings, redis = services.settings, services.redis
    texts = TextList(redis, twilio_client(settings), settings.twilio_numbers, settings.public_url)
    dispatcher = Dispatcher(redis, settings.send_rate, most_queued=settings.workers)
    migrate_once = cache(partial(migrate, redis))

    def dispatch() -> None:
        migrate_once()
        dispatcher.dispatch_and_wait(TICK)

    return {
        "Dispatching texts": (dispatch, 0),
        "Telling games of failed texts": (
            _one_at_a_time(partial(tell_games, redis, services.referee)),
            TICK,
        ),
        "Reading Twilio's list": (CatchUp(services, texts).poll, TICK),
        "Texting what pages missed": (services.conversations.text_unshown, TICK),
    }


def _one_at_a_time(step: Step) -> Step:
    """A step under the games' lock. Each needs a second connection, so many could deadlock."""

    def locked() -> None:
        with _games:
            step()

    return locked


def _repeat(services: Services, name: str, step: Step, pause: float) -> None:
    """Run a step for ever, whatever fails. A failure is logged as it starts and as it ends."""
    failure: type[Exception] | None = None
    failed_at = 0.0
    while True:
        try:
            step()
        except Exception as error:
            if type(error) is not failure:
                is_ours = not isinstance(error, RedisError)  # or its traceback says nothing new
                log.error("%s failed: %s", name, type(error).__name__, exc_info=is_ours)
            if not isinstance(error, (RedisError, *TWILIO_ERRORS)):
                with suppress(RedisError):
                    note_failure(services.redis, name, error)
            failure, failed_at = type(error), time.monotonic()
            time.sleep(max(pause, TICK))
        else:
            if failure and time.monotonic() > failed_at + CALM_SECONDS:
                log.info("%s works again", name)
                failure = None
            time.sleep(pause)
