"""The calls to Twilio that send an attempt and look for one, with every failure sorted by kind."""

import logging
from collections.abc import Collection
from enum import Enum, auto

from msgspec import Struct
from twilio.base.exceptions import TwilioRestException, TwilioServiceException
from twilio.rest import Client

from scotland_yard_sms.channels.sms.attempts import Attempt, checksum
from scotland_yard_sms.channels.sms.receipts import SLOW_DOWN, Status
from scotland_yard_sms.channels.twilio import RETRIES, TWILIO_ERRORS, clock_ahead
from scotland_yard_sms.games.messages import Urgency

# Seconds that a text may spend in Twilio's own queue. Its default is ten hours.
VALIDITY = {
    Urgency.SAFETY: 3600,
    Urgency.CLUE: 3600,
    Urgency.NOTICE: 3600,
    Urgency.CHAT: 600,
    Urgency.TEAM: 600,
}
CLOCK_SKEW = 30
LOOK_BACK = 20  # fewer texts than we keep the sids of

# Refusals that say nothing against the text: credentials, a suspended account, too many calls.
NOT_NOW = frozenset({401, 403, 404, 408, 429})
ABOUT_THE_TEXT = range(21000, 22000)

log = logging.getLogger(__name__)


class Setback(Enum):
    NOT_TAKEN = auto()
    UNKNOWN = auto()


class SlowDown(Struct, frozen=True):
    """Twilio did not take a text, and will not take others for a while."""

    code: int


class TwilioApi:
    def __init__(self, client: Client, public_url: str) -> None:
        self._client = client
        self._public_url = public_url
        # The SDK imports this on first use, which would make the first clue 40 ms late.
        _ = client.messages

    def send(self, attempt: Attempt, body: str) -> Status | Setback | SlowDown:
        """Hand a text to Twilio, and say what is known to have become of it."""
        try:
            message = self._client.messages.create(
                to=attempt.envelope.phone,
                from_=attempt.envelope.number,
                body=body,
                validity_period=VALIDITY[attempt.envelope.urgency],
                # With our id in it, a callback proves that Twilio has a text whose answer was lost.
                status_callback=f"{self._public_url}/status/{attempt.id}#{RETRIES}",
            )
        except (TwilioRestException, TwilioServiceException) as error:
            log.warning("Twilio answered %s, error %s, to %s", error.status, error.code, attempt.id)
            return _judge(error.status, error.code)
        except TWILIO_ERRORS as error:
            log.warning("Twilio gave no answer to %s: %s", attempt.id, type(error).__name__)
            return Setback.UNKNOWN
        if not message.sid:
            return Setback.UNKNOWN
        return Status(message.sid, message.status, message.error_code)

    def find(self, attempt: Attempt, known_sids: Collection[str]) -> Status | Setback:
        """Look for an attempt in Twilio's list. The same words, sent earlier, are not it."""
        try:
            # No date filter: a text that is still queued has no date sent.
            latest = self._client.messages.page(
                to=attempt.envelope.phone, from_=attempt.envelope.number, page_size=LOOK_BACK
            )
        except TWILIO_ERRORS:
            return Setback.UNKNOWN
        earliest = attempt.sent_at + (clock_ahead(self._client) or 0) - CLOCK_SKEW
        for message in latest:
            if (
                checksum(message.body or "") == attempt.checksum
                and message.sid not in known_sids
                and message.date_created.timestamp() >= earliest
            ):
                return Status(message.sid, message.status, message.error_code)
        return Setback.NOT_TAKEN


def _judge(status: int, code: int) -> Status | Setback | SlowDown:
    if status >= 500:
        return Setback.UNKNOWN
    if code in SLOW_DOWN:
        return SlowDown(code)
    if status in NOT_NOW and code not in ABOUT_THE_TEXT:
        return Setback.NOT_TAKEN
    return Status("", "failed", code)
