"""The functions that RQ runs. Each process keeps its connections from one job to the next."""

from functools import cache
from typing import TYPE_CHECKING

from redis import Redis
from requests import Session

from config.settings import load_settings
from scotland_yard_sms.channels.sms.api import TwilioApi
from scotland_yard_sms.channels.sms.delivery import Delivery
from scotland_yard_sms.channels.sms.outbox import Outbox
from scotland_yard_sms.connections import connect_redis, twilio_client

if TYPE_CHECKING:
    from scotland_yard_sms.channels.web.push import Pusher


def send_text(attempt_id: str) -> None:
    delivery().deliver(attempt_id)


def send_push(slot: str) -> None:
    pusher().push(slot)


@cache
def redis() -> Redis:
    """The client that RQ and the jobs share, so that a process holds only two connections."""
    return connect_redis(load_settings(), socket_timeout=15)  # RQ waits 5 s at a time for a job


@cache
def delivery() -> Delivery:
    settings = load_settings()
    return Delivery(redis(), TwilioApi(twilio_client(settings), settings.public_url))


@cache
def pusher() -> "Pusher":
    """The pusher, imported on first use: a server whose players all text need not load it."""
    from scotland_yard_sms.channels.web.conversations import Conversations
    from scotland_yard_sms.channels.web.push import Pusher

    conversations = Conversations(redis(), Outbox(redis()))
    return Pusher(redis(), conversations, load_settings().public_url, Session())
