"""Twilio's SDK, set up so that it cannot hang, stray to another host or log a phone number."""

import logging
import time
from email.utils import parsedate_to_datetime
from json import JSONDecodeError
from typing import Any

from requests import RequestException
from twilio.base.exceptions import TwilioException
from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client

TIMEOUT = 8.0
LONGEST_SID = 64
# Left alone, Twilio retries only a failed connection. All attempts share its 15 seconds.
RETRIES = "rc=5&rp=ct,rt,5xx&ct=3000&rt=4000"

# Every way in which the SDK reports a failed call. Their messages quote phone numbers.
TWILIO_ERRORS = (TwilioException, RequestException, JSONDecodeError)


class _Http(TwilioHttpClient):  # type: ignore[misc]
    """The SDK's HTTP client, which also reads Twilio's clock off each prompt answer."""

    ahead: float | None = None

    def request(self, *args: Any, **kwargs: Any) -> Any:
        began = time.time()
        response = super().request(*args, **kwargs)
        if (date := response.headers.get("Date")) and 0 <= time.time() - began < 1:
            self.ahead = parsedate_to_datetime(date).timestamp() + 0.5 - time.time()
        return response


def make_client(account_sid: str, auth_token: str, api_url: str | None = None) -> Client:
    """A client for one thread: the SDK passes each response through a shared attribute."""
    # These two log the address of a list call, and its query holds phone numbers.
    logging.getLogger("twilio.http_client").setLevel(logging.WARNING)
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    http = _Http(timeout=TIMEOUT)
    client = Client(account_sid, auth_token, http_client=http)
    if api_url:
        # TWILIO_EDGE, TWILIO_REGION and proxy variables would each send the call elsewhere.
        client.edge = client.region = None
        http.session.trust_env = False
        client.api.base_url = client.messaging.base_url = api_url
    return client


def clock_ahead(client: Client) -> float | None:
    """Seconds by which Twilio's clock was last seen to lead ours, give or take one."""
    ahead: float | None = client.http_client.ahead
    return ahead


def our_number(client: Client, phone: str) -> Any:
    # The filter also matches numbers that merely contain this one.
    matches = client.incoming_phone_numbers.list(phone_number=phone)
    return next((number for number in matches if number.phone_number == phone), None)
