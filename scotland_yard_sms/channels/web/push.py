"""Web Push, for a seat that has no phone to text: what its page has not shown rings its browser.

web:vapid                 this server's pair of keys
web:token:<key>:<origin>  what vouches for this server to one push service
web:pushing:<contact>     a job's lease on that browser, which is also its rest after a failure
web:slot:<service>:<n>    the browser that a job is to push to. The job is given the slot's id
web:ended:<digest>        a subscription that is dead, though its browser may not know it
"""

import logging
import math
import re
import time
from base64 import urlsafe_b64encode
from enum import Enum, auto
from hashlib import sha256
from typing import Annotated, cast
from urllib.parse import urlsplit

from msgspec import DecodeError, Meta, Struct, json
from redis import Redis
from requests import RequestException, Response, Session
from werkzeug.http import parse_date

from scotland_yard_sms.channels import jobs
from scotland_yard_sms.channels.web.conversations import Conversations, Unpushed
from scotland_yard_sms.channels.web.words import on_a_page
from scotland_yard_sms.games.messages import Message, Urgency
from scotland_yard_sms.rules.limits import HOUR, KEEP_SECONDS, MINUTE
from scotland_yard_sms.rules.state import Contact

KEYS = "web:vapid"
SHOW_SECONDS = 2  # for an open page to get there first
RETRY_SECONDS = 5 * MINUTE  # an older line that fails makes way for the next
WORTH_SECONDS = HOUR
TIMEOUT = 4
LEASE_SECONDS = jobs.JOB_TTL + TIMEOUT + 1
SLOTS = 2  # pushes under way to one service, so that a slow one cannot hold every worker
TOKEN_SECONDS = 12 * HOUR  # RFC 8292 allows a day, by the service's clock
REUSE_SECONDS = 2 * HOUR  # Apple wants no more than one new token an hour
MOST_CHARACTERS = 400  # in any script, they fit in the 3 KB that every service takes
# Apple decodes a topic as base64, so not every word would do as the tag.
NEWS = {"body": "There is news. Open the game to read it.", "tag": "news"}
# A browser says where to post, and must not be able to aim this server at anything else.
KNOWN_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com/|updates\.push\.services\.mozilla\.com/"
    r"|[a-z0-9-]{1,63}\.(push\.apple|notify\.windows)\.com/"
    r"|jmt17\.google\.com/fcm/send/(?=[\w:-]+$))"  # Chromium's, on a host that serves more
    r"[!-~]{1,2000}"
)

log = logging.getLogger(__name__)


class BrowserKeys(Struct):
    p256dh: Annotated[str, Meta(pattern=r"^B[A-Za-z0-9_-]{86}=?\Z")]
    auth: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}(==)?\Z")]


class Subscription(Struct):
    endpoint: str
    keys: BrowserKeys


class Status(Enum):
    TAKEN = auto()
    LATER = auto()  # the service is busy or out of reach
    REFUSED = auto()  # the fault is in this push, and not in the subscription
    ENDED = auto()  # the subscription is dead


class Outcome(Struct, frozen=True):
    status: Status
    wait: float = 0  # the seconds that the service asked to be left alone


def read_subscription(posted: str) -> bytes | None:
    """A browser's subscription as it is stored, or None if it is not one to a known service."""
    try:
        subscription = json.decode(posted, type=Subscription)
    except (DecodeError, RecursionError):
        return None
    return json.encode(subscription) if KNOWN_SERVICES.fullmatch(subscription.endpoint) else None


def has_ended(redis: Redis, subscription: bytes) -> bool:
    """Whether a push service has said that this subscription is dead."""
    return bool(redis.exists(_ended(subscription)))


def public_key(redis: Redis) -> bytes | None:
    """The key that browsers subscribe with. There is none until a worker has made one."""
    return cast(bytes | None, redis.hget(KEYS, "public"))


class Pusher:
    """Sends the pushes. Only a worker has one, since it loads the bulky cryptography."""

    def __init__(
        self, redis: Redis, conversations: Conversations, public_url: str, session: Session
    ) -> None:
        self._redis = redis
        self._conversations = conversations
        self._sender = f"https://{urlsplit(public_url).hostname}"
        self._queue = jobs.job_queue(redis, jobs.PUSHES)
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

    def dispatch(self) -> None:
        """Enqueues a job for each browser that has a line to push, if its service has a slot."""
        self.make_keys()
        for browser in self._conversations.unpushed():
            if self._redis.exists(lease := f"web:pushing:{browser}"):
                continue
            unshown = self._conversations.next_to_push(browser)
            if not unshown or abs(time.time() - unshown.line.at) < SHOW_SECONDS:
                continue
            if self._redis.set(lease, 1, ex=LEASE_SECONDS, nx=True):
                if slot := self._take_slot(browser, unshown.subscription):
                    jobs.enqueue(self._queue, "send_push", slot)
                else:
                    self._redis.delete(lease)

    def push(self, slot: str) -> None:
        """The job: pushes a browser's oldest unshown line, and keeps its lease if it must rest."""
        if not (browser := cast(bytes, self._redis.get(f"web:slot:{slot}") or b"").decode()):
            return
        unshown = self._conversations.next_to_push(browser)
        if rest := self._push(browser, unshown) if unshown else 0:
            self._redis.set(f"web:pushing:{browser}", 1, ex=math.ceil(min(rest, WORTH_SECONDS)))
        else:
            self._redis.delete(f"web:pushing:{browser}")
        self._redis.delete(f"web:slot:{slot}")

    def _take_slot(self, browser: Contact, subscription: bytes) -> str | None:
        """Claims one of the slots of the browser's push service, if any is free."""
        service = urlsplit(json.decode(subscription, type=Subscription).endpoint).hostname
        for slot in (f"{service}:{n}" for n in range(SLOTS)):
            if self._redis.set(f"web:slot:{slot}", browser, ex=LEASE_SECONDS, nx=True):
                return slot
        return None

    def send(self, subscription: bytes, message: Message) -> Outcome:
        """Sends one message to one browser, once, and says how it went."""
        from pywebpush import WebPusher

        to, alert = json.decode(subscription), _alert(message)
        headers = {"Authorization": self._token_for(to["endpoint"]), "Urgency": "high"}
        if "tag" in alert:
            headers["Topic"] = alert["tag"]  # it replaces one that still waits for the phone
        try:
            response = WebPusher(to, requests_session=self._session).send(
                json.encode(alert),
                headers,
                ttl=WORTH_SECONDS,  # the default, 0, is lost on a phone in a tunnel
                timeout=TIMEOUT,
            )
        except RequestException as error:  # its words would give the endpoint away
            log.warning("A push was not taken: %s", type(error).__name__)
            return Outcome(Status.LATER)
        except ValueError:  # the browser's key is not on the curve
            return Outcome(Status.ENDED)
        if (status := _status(response.status_code)) is not Status.TAKEN:
            log.warning("A push was not taken: status %d", response.status_code)
        return Outcome(status, _retry_after(response))

    def _push(self, browser: Contact, unshown: Unpushed) -> float:
        """Pushes one line, and returns the seconds to rest before the next.

        The line is marked as shown last, so a crash never loses it.
        """
        message, age = unshown.line.message, abs(time.time() - unshown.line.at)
        if age < SHOW_SECONDS:
            return 0
        rest = 0.0
        if message and message.urgency is not Urgency.TEAM and age < WORTH_SECONDS:
            outcome = self.send(unshown.subscription, message)
            if outcome.status is Status.ENDED:  # the line waits for the browser to renew it
                self._redis.set(_ended(unshown.subscription), 1, ex=KEEP_SECONDS)
                self._conversations.subscribe(browser, b"", instead_of=unshown.subscription)
                return 0
            if outcome.status is Status.LATER:
                # A rest as long as the line is old doubles with each try.
                rest = max(outcome.wait, min(age, MINUTE))
                if age < RETRY_SECONDS:
                    return rest
        self._conversations.note_shown(browser, unshown.number)
        return rest

    def _token_for(self, endpoint: str) -> str:
        """The Authorization header for an endpoint's service. All workers share it."""
        from py_vapid import Vapid

        origin = f"https://{urlsplit(endpoint).netloc}"
        public, private = cast(list[bytes], self._redis.hmget(KEYS, ["public", "private"]))
        key = f"web:token:{public.decode()}:{origin}"
        while not (token := cast(bytes | None, self._redis.get(key))):
            claims = {"sub": self._sender, "aud": origin, "exp": int(time.time()) + TOKEN_SECONDS}
            signed = Vapid.from_pem(private).sign(claims)["Authorization"]
            self._redis.set(key, signed, ex=REUSE_SECONDS, nx=True)
        return token.decode()


def _alert(message: Message) -> dict[str, str]:
    """What the lock screen shows."""
    if not message.public:
        return NEWS
    words = on_a_page(message)
    return {"body": words if len(words) <= MOST_CHARACTERS else f"{words[:MOST_CHARACTERS]}…"}


def _status(code: int) -> Status:
    if code < 300:
        return Status.TAKEN
    if code in (404, 410):
        return Status.ENDED
    # Microsoft's service says 406 where the others say 429.
    return Status.LATER if code in (406, 408, 429) or code >= 500 else Status.REFUSED


def _retry_after(response: Response) -> float:
    """The seconds that a response asks us to wait, whether it gives a number or a date."""
    asked = response.headers.get("Retry-After", "").strip()
    if date := parse_date(asked):
        return max(0, date.timestamp() - time.time())
    return float(asked) if asked.isdecimal() else 0


def _ended(subscription: bytes) -> str:
    return f"web:ended:{sha256(subscription).hexdigest()}"
