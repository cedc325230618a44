"""The job that RQ runs. Every transaction that queues messages enqueues one."""

import time
from functools import cache, partial
from threading import Event

from config.settings import load_settings
from scotland_yard_sms.channels.sms.api import TwilioApi
from scotland_yard_sms.channels.sms.delivery import Delivery
from scotland_yard_sms.channels.sms.jobs import enqueue_sending
from scotland_yard_sms.channels.sms.leases import Leases
from scotland_yard_sms.channels.sms.receipts import Receipts
from scotland_yard_sms.channels.sms.sender import Sender
from scotland_yard_sms.wiring import Services, assemble, twilio_client

LOOK_SECONDS = 0.02  # between looks for a newer job, while this one waits on Twilio or the pace
LONGEST_SECONDS = 5

stopping = Event()


def send_texts() -> None:
    """Send until the outbox is empty. A newer job takes over, since it has a new clue to start."""
    queue, deadline = services().outbox.jobs, time.monotonic() + LONGEST_SECONDS
    # The jobs behind this one have no message that it will not see.
    queue.empty()  # type: ignore[no-untyped-call]
    while not stopping.is_set() and sender().send_ready(LOOK_SECONDS):
        if queue.count:
            return
        if time.monotonic() > deadline:
            enqueue_sending(queue)  # so that no job nears RQ's time limit
            return


@cache
def services() -> Services:
    return assemble(load_settings())


@cache
def sender() -> Sender:
    """One for the process, so that its connections to Twilio are kept from job to job."""
    settings, leases = services().settings, Leases(services().redis)
    api = TwilioApi(partial(twilio_client, settings), settings.public_url)
    delivery = Delivery(
        leases, api, Receipts(leases, services().referee), stopping, settings.send_rate
    )
    return Sender(leases, delivery, settings.send_rate)
