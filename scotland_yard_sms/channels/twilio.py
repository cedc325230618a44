"""Twilio's SDK, set up so that it cannot hang, stray to another host or log a phone number."""

import logging
from json import JSONDecodeError

from requests import RequestException
from twilio.base.exceptions import TwilioException
from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client

TIMEOUT = 4.0
LONGEST_SID = 64
# Left alone, Twilio retries only a failed connection. All attempts share its 15 seconds.
RETRIES = "rc=5&rp=ct,rt,5xx&ct=3000&rt=4000"

# Every way in which the SDK reports a failed call. Their messages quote phone numbers.
TWILIO_ERRORS = (TwilioException, RequestException, JSONDecodeError)


def make_client(account_sid: str, auth_token: str, api_url: str | None = None) -> Client:
    """A client for one thread: the SDK passes each response through a shared attribute."""
    # These two log the address of a list call, and its query holds phone numbers.
    logging.getLogger("twilio.http_client").setLevel(logging.WARNING)
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    http = TwilioHttpClient(timeout=TIMEOUT)
    client = Client(account_sid, auth_token, http_client=http)
    if api_url:
        # TWILIO_EDGE, TWILIO_REGION and proxy variables would each send the call elsewhere.
        client.edge = client.region = None
        http.session.trust_env = False
        client.api.base_url = api_url
    return client
