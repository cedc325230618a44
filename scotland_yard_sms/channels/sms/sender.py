"""Sends what the outbox has ready, many texts at once, and keeps their leases alive."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event

from scotland_yard_sms.channels.sms.delivery import Delivery
from scotland_yard_sms.channels.sms.leases import Attempt, Leases

THREADS = 64  # started only as they are needed

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, leases: Leases, delivery: Delivery, rate: float) -> None:
        self._leases = leases
        self._delivery = delivery
        self._rate = rate
        self._pool = ThreadPoolExecutor(THREADS, "send")
        self._under_way: dict[Future[None], Attempt] = {}
        self._one_ended = Event()
        self._looked_at = 0.0

    @property
    def is_busy(self) -> bool:
        """Whether a job is seeing to the outbox."""
        return time.monotonic() < self._looked_at + 0.2

    def send_ready(self, patience: float) -> bool:
        """Start what may go now, and wait for more to be ready. False once nothing is left."""
        self._looked_at = time.monotonic()
        self._one_ended.clear()
        attempts, ready_in = self._leases.claim(THREADS - len(self._under_way), self._rate)
        for attempt in attempts:
            send = self._pool.submit(self._delivery.deliver, attempt)
            self._under_way[send] = attempt
            send.add_done_callback(self._ended)
        if ready_in is None and not self._under_way:
            return False
        self._one_ended.wait(patience if ready_in is None else min(ready_in, patience))
        return True

    def renew(self) -> None:
        self._leases.renew(self._under_way.copy().values())

    def finish(self) -> None:
        """A send that is seen through leaves nothing in doubt for the next worker."""
        wait(self._under_way.copy())

    def _ended(self, send: Future[None]) -> None:
        del self._under_way[send]
        if error := send.exception():
            log.error("A send failed", exc_info=error)
        self._one_ended.set()
