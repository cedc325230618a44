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
from aiohttp import ClientTimeout
from yarl import URL

LOOPBACK = ("127.0.0.1", "localhost", "::1")
MAX_RETRIES = 5
MAX_SECONDS = 15  # for all the attempts at one webhook
# What a URL's fragment overrides: the milliseconds to connect and to read, the count of retries,
# and the policy for which failures are retried.
DEFAULTS = {"ct": "5000", "rt": "15000", "rc": "1", "rp": "ct"}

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
        asked, reply = DEFAULTS | dict(parse_qsl(fragment)), WebhookReply(None)
        timeout = ClientTimeout(
            sock_connect=int(asked["ct"]) / 1000, sock_read=int(asked["rt"]) / 1000
        )
        headers = {
            "X-Twilio-Signature": sign(self._auth_token, url, form),
            "I-Twilio-Idempotency-Token": str(uuid4()),
            "User-Agent": "TwilioProxy/1.1",
        }
        with suppress(TimeoutError):
            async with asyncio.timeout(MAX_SECONDS):
                for _ in range(1 + min(int(asked["rc"]), MAX_RETRIES)):
                    reply, outcome = await self._attempt(url, form, headers, timeout)
                    if reply.ok or {outcome, "all"}.isdisjoint(asked["rp"].split(",")):
                        break
        return reply

    def _tunnelled(self, url: str) -> str:
        for public, local in self._tunnels.items():
            if url.startswith(public + "/"):
                return next(local) + url.removeprefix(public)
        return url

    async def _attempt(
        self, url: str, form: Mapping[str, str], headers: dict[str, str], timeout: ClientTimeout
    ) -> tuple[WebhookReply, str]:
        """Post once. Returns the reply, and what a retry policy calls it, such as "5xx"."""
        target = URL(self._tunnelled(url), encoded=True)
        if target.host not in LOOPBACK:
            return WebhookReply(None), "ct"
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
