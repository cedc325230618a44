"""The checks before every POST: that it comes from where it should, and that Redis answers."""

import logging
import time

import redis
from flask import Request, Response
from twilio.request_validator import RequestValidator

# Long enough to answer every request that queued up behind a hung Redis, and no longer.
TURN_AWAY_SECONDS = 0.25

log = logging.getLogger(__name__)


def is_signed(request: Request, public_url: str, auth_token: str) -> bool:
    """Whether Twilio signed this request."""
    # Not request.url: a proxy changes its scheme and host, and Flask decodes some of its escapes.
    url = public_url + request.path
    if request.query_string:
        url += "?" + request.query_string.decode("latin-1")
    signature = request.headers.get("X-Twilio-Signature", "")
    return bool(RequestValidator(auth_token).validate(url, request.form, signature))


def is_from_our_page(request: Request, public_url: str) -> bool:
    """Whether a POST comes from our own page, and not from another site.

    Browsers send Sec-Fetch-Site only over https, and Origin with every POST.
    """
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    origin = request.headers.get("Origin", public_url)
    return origin == public_url or origin.partition("://")[2] == request.host


class RedisOutage:
    """Answers with a quick 503 while Redis is down or hung. Twilio is set up to retry those."""

    def __init__(self) -> None:
        self._hung_until = 0.0

    def notice(self, error: redis.RedisError) -> Response:
        log.error("Redis is unavailable: %s", type(error).__name__)
        if isinstance(error, redis.TimeoutError):
            self._hung_until = time.monotonic() + TURN_AWAY_SECONDS
        if isinstance(error, redis.OutOfMemoryError) or "MISCONF" in str(error):
            log.error("Redis has no room. Free some disk or memory")
            return _unavailable("The server's disk or memory is full, so nothing was recorded.")
        return _unavailable()

    def turn_away(self) -> Response | None:
        return _unavailable() if time.monotonic() < self._hung_until else None


def _unavailable(why: str = "The server cannot reach its Redis.") -> Response:
    words = f"{why} Try again in a moment.\n"
    return Response(words, 503, {"Retry-After": "1"}, mimetype="text/plain")
