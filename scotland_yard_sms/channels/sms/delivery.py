"""The work of one RQ job: one call to Twilio, to send a text or to look for one that is in doubt.

Twilio has no idempotency key for messages. After a 5xx, a timeout, a dropped connection or a
worker's death, the text is reconciled. Its status callback names the attempt, so any callback
proves that Twilio has it. Meanwhile each further job looks once in Twilio's list for the same words
under a SID that no other attempt accounts for. If the list still lacks it after 3 seconds, or
cannot be read for 10, it is sent again: a duplicate beats a lost clue. Later tries wait longer:
up to 30 seconds, or 10 minutes for a list that cannot be read.
"""

import logging
import time
from typing import cast

from redis import Redis

from scotland_yard_sms.channels.sms import reactions
from scotland_yard_sms.channels.sms.api import Setback, SlowDown, TwilioApi
from scotland_yard_sms.channels.sms.attempts import (
    Attempt,
    Attempts,
    Stage,
    checksum,
    clock,
    sids_key,
    tries_key,
)
from scotland_yard_sms.channels.sms.list_progress import LONGEST_LAG
from scotland_yard_sms.channels.sms.outbox import Outbox
from scotland_yard_sms.channels.sms.receipts import Receipts, Status
from scotland_yard_sms.channels.sms.schedule import join
from scotland_yard_sms.channels.twilio import TIMEOUT
from scotland_yard_sms.games.messages import Urgency
from scotland_yard_sms.rules.limits import HOUR

CALL_SECONDS = TIMEOUT + 1  # after which its worker is taken to have died
FIRST_DOUBT, LONGEST_DOUBT, LOOK_EVERY = 3.0, 30.0, 1.0
BLIND_DOUBT = 10.0  # for a first try or a safety text, while the list cannot be read
FIRST_REST, LONGEST_REST = 0.25, 3.0

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, redis: Redis, api: TwilioApi) -> None:
        self._redis, self._api = redis, api
        self._attempts, self._receipts = Attempts(redis), Receipts(redis)

    def deliver(self, attempt_id: str) -> None:
        """Send an attempt, or look for it if it is in doubt. Safe to repeat or stop anywhere."""
        attempt = self._attempts.get(attempt_id)
        if not attempt or attempt.stage is not Stage.QUEUED:
            return
        now, rows = clock(self._redis), Outbox(self._redis).fetch(attempt.rows)
        if not (body := join([row for row in rows.values() if row.expires > now])):
            self._attempts.advance(attempt, Stage.RESTING, 0)
        elif attempt.sent_at:
            if calling := self._attempts.advance(attempt, Stage.CALLING, CALL_SECONDS):
                self._look(calling)
        elif calling := self._attempts.advance(
            attempt, Stage.CALLING, CALL_SECONDS, sent_at=now, checksum=checksum(body)
        ):
            self._send(calling, body)

    def _send(self, attempt: Attempt, body: str) -> None:
        reactions.remember(self._redis, [(attempt.envelope.phone, body)])
        match self._api.send(attempt, body):
            case Status() as status:
                self._receipts.file(attempt.id, status)
            case Setback.UNKNOWN:
                self._attempts.advance(attempt, Stage.IN_DOUBT, 0)
            case Setback.NOT_TAKEN:
                self._rest(attempt)
            case SlowDown(code):
                self._receipts.slow_down(attempt.envelope, code)
                self._rest(attempt)

    def _look(self, attempt: Attempt) -> None:
        sids = cast(list[bytes], self._redis.lrange(sids_key(attempt.envelope.phone), 0, -1))
        began = time.monotonic()
        found = self._api.find(attempt, {sid.decode() for sid in sids})
        # Added up look by look, so that time in which no worker was looking does not count.
        waited, tries = attempt.doubted_for + time.monotonic() - began, self._tries(attempt)
        can_wait = tries and attempt.envelope.urgency is not Urgency.SAFETY
        blind = LONGEST_LAG if can_wait else BLIND_DOUBT
        is_missing = found is Setback.NOT_TAKEN or waited >= blind
        if isinstance(found, Status):
            self._receipts.file(attempt.id, found)
        elif is_missing and waited >= min(FIRST_DOUBT * 2**tries, LONGEST_DOUBT):
            if found is Setback.UNKNOWN:
                log.warning("Text %s could not be looked for, and may arrive twice", attempt.id)
            self._rest(attempt)
        else:
            pause = min(max(LOOK_EVERY, waited / 10), LONGEST_REST)
            self._attempts.advance(attempt, Stage.IN_DOUBT, pause, doubted_for=waited + pause)

    def _rest(self, attempt: Attempt) -> None:
        """Leave a phone alone for a moment. Its rows stay in the outbox, and go after that."""
        tries = self._tries(attempt)
        self._redis.set(tries_key(attempt.envelope.phone), min(tries + 1, 10), ex=HOUR)
        self._attempts.advance(attempt, Stage.RESTING, min(FIRST_REST * 1.5**tries, LONGEST_REST))

    def _tries(self, attempt: Attempt) -> int:
        return int(self._redis.get(tries_key(attempt.envelope.phone)) or 0)
