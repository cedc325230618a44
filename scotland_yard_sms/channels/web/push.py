"""Web Push, for a seat that has no phone to text: what its page has not shown rings its browser.

web:vapid              this server's pair of keys
web:pushing:<contact>  a worker's lease on that browser, which is also its rest after a failure
"""

import logging
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from typing import Annotated, cast
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct
from redis import Redis
from requests import RequestException, Session

from scotland_yard_sms.channels.web.conversations import Conversations
from scotland_yard_sms.channels.web.words import on_a_page
from scotland_yard_sms.games.messages import Urgency
from scotland_yard_sms.rules.limits import HOUR
from scotland_yard_sms.rules.state import Contact

KEYS = "web:vapid"
SHOW_SECONDS = 2  # for an open page to get there first
WORTH_SECONDS = HOUR
TIMEOUT = 4
LEASE_SECONDS = 10
# A browser says where to post, and must not be able to aim this server at anything else.
KNOWN_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]{1,2000}"
)

log = logging.getLogger(__name__)


class BrowserKeys(Struct):
    p256dh: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class Subscription(Struct):
    endpoint: str
    keys: BrowserKeys

    def __post_init__(self) -> None:
        if not KNOWN_SERVICES.fullmatch(self.endpoint):
            raise ValueError("not a known push service")


def public_key(redis: Redis) -> bytes | None:
    """None until a worker has made one."""
    return cast(bytes | None, redis.hget(KEYS, "public"))


class Pusher:
    """For a worker. It loads the cryptography, which a web process has no room for."""

    def __init__(
        self, redis: Redis, conversations: Conversations, public_url: str, session: Session
    ) -> None:
        self._redis = redis
        self._conversations = conversations
        self._sender = f"https://{urlsplit(public_url).hostname}"
        self._session = session
        session.max_redirects = 0

    def make_keys(self) -> None:
        if self._redis.exists(KEYS):
            return
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
        from py_vapid import Vapid

        vapid = Vapid()
        vapid.generate_keys()
        point = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        pipeline = self._redis.pipeline()
        pipeline.hsetnx(KEYS, "private", vapid.private_pem())
        pipeline.hsetnx(KEYS, "public", urlsafe_b64encode(point).rstrip(b"="))
        pipeline.execute()

    def lease(self) -> Iterator[Contact]:
        """The browsers that may have something to be pushed, and that no other worker has."""
        for browser in self._conversations.unpushed():
            if self._redis.set(f"web:pushing:{browser}", 1, ex=LEASE_SECONDS, nx=True):
                yield browser

    def push_next(self, browser: Contact) -> None:
        """A line is settled only once it is taken, so a crash repeats it and never loses it."""
        unshown = self._conversations.next_to_push(browser)
        if unshown and (age := abs(time.time() - unshown.line.at)) >= SHOW_SECONDS:
            message = unshown.line.message if age < WORTH_SECONDS else None
            words = on_a_page(message) if message and message.urgency is not Urgency.TEAM else ""
            if words and not self._send(browser, unshown.subscription, words):
                return
            self._conversations.note_shown(browser, unshown.number)
        self._redis.delete(f"web:pushing:{browser}")

    def _send(self, browser: Contact, subscription: bytes, words: str) -> bool:
        """False if it is worth another try."""
        from py_vapid import Vapid
        from pywebpush import WebPushException, webpush

        try:
            webpush(
                msgspec.json.decode(subscription),
                words,
                Vapid.from_pem(self._redis.hget(KEYS, "private")),
                {"sub": self._sender},
                timeout=TIMEOUT,
                ttl=WORTH_SECONDS,  # the default, 0, is lost on a phone in a tunnel
                headers={"Urgency": "high"},
                requests_session=self._session,
            )
        except RequestException:
            return False
        except (WebPushException, ValueError) as error:
            status = getattr(getattr(error, "response", None), "status_code", 0)
            log.warning("A push was not taken: status %d", status)
            if status == 429 or status >= 500:
                return False
            self._conversations.subscribe(browser, None)
        return True
