"""Slows a flood of tries at an invitation, and only for the network address that it comes from.

A browser can drop its cookie and come as new, and nothing tells it from a friend on the same Wi-Fi.
So tries are delayed rather than refused: a right PIN still works, and guessing takes hours.
"""

import asyncio
import time
from ipaddress import ip_address, ip_network
from urllib.parse import unquote

from tornado.httputil import HTTPServerRequest
from tornado.web import HTTPError

from webhooks.links import tidied

FREE_TRIES = 300
SECONDS_A_TRY = 3  # after those
LONGEST_WAIT = 25  # Heroku's router gives up at 30


class EntryPace:
    def __init__(self) -> None:
        self._next_at: dict[str, float] = {}

    async def wait(self, request: HTTPServerRequest) -> None:
        if request.method == "POST" and tidied(unquote(request.path)).startswith("/j/"):
            await asyncio.sleep(self.delay(sender_of(request), time.monotonic()))

    def delay(self, sender: str, now: float) -> float:
        """Seconds until this try's turn. Raises a 429 if too many are waiting already."""
        rested = now - FREE_TRIES * SECONDS_A_TRY
        self._next_at = {each: at for each, at in self._next_at.items() if at > rested}
        turn = self._next_at.get(sender, rested) + SECONDS_A_TRY
        if turn > now + LONGEST_WAIT:
            raise HTTPError(429)
        self._next_at[sender] = turn
        return max(0, turn - now)


def sender_of(request: HTTPServerRequest) -> str:
    """The network address that a request comes from.

    A proxy of ours puts it last in X-Forwarded-For. An IPv6 client counts as its whole /64, from
    which it can choose freely.
    """
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        peer = ip_address(request.remote_ip or "")
        client = ip_address(forwarded) if forwarded and not peer.is_global else peer
    except ValueError:
        return ""
    return str(ip_network((client, 64), strict=False) if client.version == 6 else client)
