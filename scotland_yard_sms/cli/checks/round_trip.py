"""Whether a text from Twilio would reach this server, and be believed."""

from collections.abc import Iterator
from ipaddress import ip_address
from urllib.parse import urlsplit

import requests
from twilio.request_validator import RequestValidator

from config.settings import Settings
from scotland_yard_sms.cli.checks.findings import Finding, fault, good

SECONDS = 10
SHORT_CODE = "00000"  # the server ignores its texts, so the test changes nothing and costs nothing


def check_public_url(settings: Settings) -> Iterator[Finding]:
    if not settings.twilio_api_url and (problem := _unfit_for_twilio(settings.public_url)):
        yield fault(f"PUBLIC_URL {problem}.", "Use the https address of your tunnel or host.")


def _unfit_for_twilio(public_url: str) -> str | None:
    url = urlsplit(public_url)
    host = url.hostname or ""
    try:
        public = ip_address(host).is_global
    except ValueError:
        public = "." in host and not host.endswith(".local")
    if not public:
        return "is a private address, which Twilio cannot reach"
    if "_" in host:
        return "has an underscore, and Twilio refuses to send texts that name such a host"
    if url.scheme != "https":
        return "is not https, so Mr. X's texts would cross the internet in the clear"
    return None


def check_round_trip(settings: Settings) -> Iterator[Finding]:
    url = f"{settings.public_url}/sms"
    form = {"MessageSid": "SM" + "0" * 32, "From": SHORT_CODE, "To": settings.twilio_numbers[0]}
    signature = RequestValidator(settings.twilio_auth_token).compute_signature(url, form)
    headers = {"X-Twilio-Signature": signature}
    try:
        # Twilio follows a redirect without the text, so a redirect is a failure too.
        answer = requests.post(url, form, headers=headers, timeout=SECONDS, allow_redirects=False)
    except requests.RequestException as error:
        yield fault(
            f"{url} does not answer ({type(error).__name__}).",
            f"Start the server, and point your tunnel or proxy at port {settings.port}.",
        )
    else:
        yield _judge(url, answer, settings.port)


def _judge(url: str, answer: requests.Response, port: int) -> Finding:
    if answer.status_code == 200 and answer.text == "<Response/>":
        return good(f"A signed test text reached {url} and was accepted.")
    if answer.status_code == 403:
        return fault(
            f"{url} refused a signed test text.",
            "Restart the server with this PUBLIC_URL and TWILIO_AUTH_TOKEN.",
        )
    if answer.is_redirect:
        return fault(
            f"{url} redirects to {answer.headers['Location']}.",
            "Set PUBLIC_URL to an address that answers directly.",
        )
    return fault(
        f"{url} answered {answer.status_code}, and not as this server does.",
        f"Start the server, and point your tunnel or proxy at port {port}, with no login page.",
    )
