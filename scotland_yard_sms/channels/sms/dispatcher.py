"""Gives each text that may go its own RQ job, and gives another to any whose job was lost.

RQ's queue is first in, first out, so only a few jobs wait there and the rest stay in the outbox,
where a clue can still overtake. Every `worker` process runs a dispatcher. Each choice is written
with its number's pace under WATCH, so no two of them hand out the same slot or the same phone.
"""

import secrets
from contextlib import suppress

from msgspec import json
from redis import Redis, WatchError
from redis.client import Pipeline

from scotland_yard_sms.channels import jobs
from scotland_yard_sms.channels.sms.attempts import PACES, Attempt, Attempts, Stage, clock
from scotland_yard_sms.channels.sms.outbox import CHANGES, ROWS, Outbox
from scotland_yard_sms.channels.sms.receipts import Backlog, Stale, report
from scotland_yard_sms.channels.sms.schedule import Rows, Text, Wait, choose, sift
from scotland_yard_sms.games.messages import Urgency

QUEUED_SECONDS = 2  # after which a job that no worker has begun may have been lost
BACKLOG_SECONDS = 30
SOON = 0.02


class Dispatcher:
    def __init__(self, redis: Redis, rate: float, most_queued: int) -> None:
        self._redis, self._rate, self._most_queued = redis, rate, most_queued
        self._attempts = Attempts(redis)
        self._rows: Rows = {}
        self._queue = jobs.job_queue(redis, jobs.TEXTS)
        self._changes = redis.pubsub()

    def dispatch_and_wait(self, longest: float) -> None:
        """Dispatch, and then sleep until the outbox changes or a wait is over."""
        if not self._changes.subscribed:
            self._changes.subscribe(CHANGES)
        timeout = min([longest, *self.dispatch()])
        while self._changes.get_message(timeout=timeout):
            timeout = 0

    def dispatch(self) -> list[float]:
        """Enqueues what may go now. Gives the seconds after which more might."""
        if (room := self._most_queued - self._queue.count) > 0:
            self._enqueue_overdue(room)
            with suppress(WatchError), self._redis.pipeline() as transaction:
                transaction.watch(PACES)  # type: ignore[no-untyped-call]
                return self._enqueue_new(transaction, room)
        return [SOON]

    def _enqueue_overdue(self, room: int) -> None:
        attempts, now = self._attempts.open(), clock(self._redis)
        overdue = (a for a in attempts if a.stage is not Stage.RESTING and not a.wait.left(now))
        for attempt in sorted(overdue, key=lambda attempt: attempt.wait)[:room]:
            if self._attempts.advance(attempt, Stage.QUEUED, QUEUED_SECONDS):
                jobs.enqueue(self._queue, "send_text", attempt.id)

    def _enqueue_new(self, transaction: Pipeline, room: int) -> list[float]:
        # Attempts before rows, or a text sent in between would seem unsent. The time last, or a
        # wait that began in between would seem to be from before the clock was set back.
        attempts, paces = Attempts(transaction).open(), Attempts(transaction).paces()
        rows = self._rows = Outbox(transaction).rows(known=self._rows)
        now = clock(transaction)
        rested = [a for a in attempts if a.stage is Stage.RESTING and not a.wait.left(now)]
        under_way = [attempt for attempt in attempts if attempt not in rested]
        busy = {attempt.envelope.phone for attempt in under_way if not attempt.gives_way}
        slow = {attempt.envelope.phone for attempt in under_way if attempt.gives_way}
        fresh, stale = sift(rows, now)
        ready = {
            id: row
            for id, row in fresh.items()
            if row.envelope.phone not in slow or row.envelope.urgency is Urgency.SAFETY
        }
        texts = choose(ready, busy, paces, now, rate=self._rate, most=room)

        transaction.multi()
        for attempt in rested:
            self._attempts.end(transaction, attempt)
        for id in rows.keys() - fresh.keys():
            transaction.hdel(ROWS, str(id))
        for row in stale.values():
            if row.envelope.author:
                report(transaction, Stale(row.envelope))
        for text in texts:
            self._start(transaction, text, rows, now)
        transaction.execute()

        waits = [*(attempt.wait for attempt in attempts), *(pace.wait for pace in paces.values())]
        return [SOON] if texts else [left for wait in waits if (left := wait.left(now))]

    def _start(self, transaction: Pipeline, text: Text, rows: Rows, now: float) -> None:
        id, envelope = secrets.token_hex(8), rows[text.rows[0]].envelope
        attempt = Attempt(id, envelope, text.rows, Stage.QUEUED, Wait(now, QUEUED_SECONDS))
        self._attempts.start(transaction, attempt)
        transaction.hset(PACES, envelope.number, json.encode(text.pace))
        jobs.enqueue(self._queue, "send_text", id, transaction)
        if self._rate and text.behind / self._rate > BACKLOG_SECONDS:
            report(transaction, Backlog(envelope))
