"""Signs and sends webhooks as Twilio does, with the retries that a URL's fragment asks for."""

import asyncio
import hmac
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, urldefrag
from uuid import uuid4

import aiohttp
from yarl import URL

LOOPBACK = ("127.0.0.1", "localhost", "::1")
MAX_RETRIES = 5
MAX_MILLISECONDS = 15_000

# Each public origin, with the loopback origins behind it, which take turns.
Tunnels = dict[str, Iterator[str]]


@dataclass(frozen=True)
class WebhookReply:
    """The last answer to a webhook. `status` is None if there was none."""

    status: int | None
    body: str = ""

    @property
    def ok(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


@dataclass(frozen=True)
class Overrides:
    """The timeouts and retries that a URL's fragment asks for, or else Twilio's defaults."""

    connect_timeout: float
    read_timeout: float
    total_time: float
    retries: int
    retry_on: frozenset[str]

    @classmethod
    def of(cls, fragment: str) -> "Overrides":
        given = dict(parse_qsl(fragment))

        def seconds(key: str, default: int) -> float:
            return min(int(given.get(key, default)), MAX_MILLISECONDS) / 1000

        return cls(
            connect_timeout=seconds("ct", 5000),
            read_timeout=seconds("rt", MAX_MILLISECONDS),
            total_time=seconds("tt", MAX_MILLISECONDS),
            retries=min(int(given.get("rc", 1)), MAX_RETRIES),
            retry_on=frozenset(given.get("rp", "ct").split(",")),
        )


def sign(auth_token: str, url: str, form: Mapping[str, str]) -> str:
    """A webhook's signature, made without the SDK's validator so that each checks the other."""
    signed = url + "".join(name + form[name] for name in sorted(form))
    return b64encode(hmac.digest(auth_token.encode(), signed.encode(), "sha1")).decode()


class Webhooks:
    def __init__(self, auth_token: str, tunnels: Tunnels) -> None:
        self._auth_token = auth_token
        self._tunnels = tunnels
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(force_close=True), cookie_jar=aiohttp.DummyCookieJar()
        )

    async def close(self) -> None:
        await self._session.close()

    async def post(self, url: str, form: Mapping[str, str]) -> WebhookReply:
        url, fragment = urldefrag(url)
        overrides, reply = Overrides.of(fragment), WebhookReply(None)
        headers = {
            "X-Twilio-Signature": sign(self._auth_token, url, form),
            "I-Twilio-Idempotency-Token": str(uuid4()),
            "User-Agent": "TwilioProxy/1.1",
        }
        with suppress(TimeoutError):
            async with asyncio.timeout(overrides.total_time):
                for _ in range(1 + overrides.retries):
                    reply, outcome = await self._attempt(url, form, headers, overrides)
                    if reply.ok or not overrides.retry_on & {outcome, "all"}:
                        break
        return reply

    def _tunnelled(self, url: str) -> str:
        for public, local in self._tunnels.items():
            if url.startswith(public + "/"):
                return next(local) + url.removeprefix(public)
        return url

    async def _attempt(
        self, url: str, form: Mapping[str, str], headers: dict[str, str], overrides: Overrides
    ) -> tuple[WebhookReply, str]:
        """Post once. Returns the reply, and what a retry policy calls it, such as "5xx"."""
        target = URL(self._tunnelled(url), encoded=True)
        if target.host not in LOOPBACK:
            return WebhookReply(None), "ct"
        timeout = aiohttp.ClientTimeout(
            sock_connect=overrides.connect_timeout, sock_read=overrides.read_timeout
        )
        try:
            async with self._session.post(
                target, data=form, headers=headers, timeout=timeout, allow_redirects=False
            ) as response:
                reply = WebhookReply(response.status, await response.text())
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            return WebhookReply(None), "ct"
        except aiohttp.ClientError:
            return WebhookReply(None), "rt"
        return reply, f"{response.status // 100}xx"
