"""A real text to a phone, and its answer. It costs a few cents, so it is sent only on request."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from redis import Redis
from twilio.base.exceptions import TwilioRestException
from twilio.rest import Client

from scotland_yard_sms.channels.sms.list_progress import ListProgress
from scotland_yard_sms.channels.sms.receipts import FAILED, FINAL
from scotland_yard_sms.cli.checks.findings import Finding, doubt, fault, good

WORDS = "Scotland Yard: this is a test. Please answer with any word. Reply STOP to opt out."
DELIVERY_SECONDS = 30
ANSWER_SECONDS = 120
LOOK_SECONDS = 1


def check_real_text(client: Client, redis: Redis, number: str, phone: str) -> Iterator[Finding]:
    last_text = ListProgress.load(redis).last_text
    try:
        sent = client.messages.create(to=phone, from_=number, body=WORDS)
    except TwilioRestException as error:
        yield _failed(error.code)
        return
    settled = _wait(lambda: (now := sent.fetch()).status in FINAL and now, DELIVERY_SECONDS)
    if settled and settled.status in FAILED:
        yield _failed(settled.error_code)
        return
    if settled:
        yield good(f"A text was delivered to {phone}. Answer it now.")
    else:
        yield doubt(f"No carrier has confirmed the text to {phone}.", "If it came, answer it now.")

    def answer() -> Any:
        latest = client.messages.list(to=number, from_=phone, limit=1)
        return latest and latest[0].date_created >= sent.date_created

    if not _wait(answer, ANSWER_SECONDS):
        yield fault("Twilio lists no answer.", "Check that the phone can text this number.")
    elif _wait(lambda: ListProgress.load(redis).last_text != last_text, DELIVERY_SECONDS):
        yield good("The answer reached this server by its webhook.")
    else:
        yield fault(
            "Twilio has the answer, but did not pass it to this server.",
            "Look for a webhook rule on the account, and in the console's error log.",
        )


def _failed(code: int | None) -> Finding:
    return fault(
        f"The test text failed, with Twilio's error {code}.",
        f"See twilio.com/docs/api/errors/{code}.",
    )


def _wait(look: Callable[[], Any], seconds: float) -> Any:
    """Call `look` until it finds something or the time is up, and return its last result."""
    deadline = time.monotonic() + seconds
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(LOOK_SECONDS)
    return found
