"""What the REST API refuses, under Twilio's own error codes."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from scotland_yard_sms.simulator.twilio.account import Account, TwilioMessage

MAX_BODY = 1600
DAILY_LIMIT = 63038
MAX_VALIDITY = 36_000
E164 = re.compile(r"\+[1-9][0-9]{7,14}")


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


def whole_number(given: Mapping[str, str], name: str, default: int, least: int) -> int:
    value = given.get(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ApiError(400, 20001, f"Invalid {name}")
    return int(value)


def is_webhook_url(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme in ("http", "https") and "_" not in (parts.hostname or "_")


def checked_message(
    account: Account, form: Mapping[str, str], refused: Mapping[str, int]
) -> TwilioMessage:
    """The message that a request's form asks for. Raises `ApiError` if Twilio would refuse it."""
    message = TwilioMessage(
        sender=form.get("From", ""),
        to=form.get("To", ""),
        body=form.get("Body", ""),
        status_callback=form.get("StatusCallback", ""),
        validity=whole_number(form, "ValidityPeriod", default=MAX_VALIDITY, least=1),
    )
    to, callback = message.to, message.status_callback
    number = account.numbers.get(message.sender)
    for broken, code, reason in (
        (not to, 21604, "To is missing"),
        (not message.sender, 21603, "From is missing"),
        (not message.body, 21602, "Body is missing"),
        (not E164.fullmatch(to), 21211, f"To is no phone number: {to}"),
        (not (number and number.capabilities["sms"]), 21606, "From cannot text for this account"),
        (to == message.sender, 21266, "To and From are the same"),
        (len(message.body.encode("utf-16-le")) > 2 * MAX_BODY, 21617, "Body is too long"),
        (callback and not is_webhook_url(callback), 21609, "StatusCallback is no URL"),
        (message.validity > MAX_VALIDITY, 20001, "Invalid ValidityPeriod"),
        ((to, message.sender) in account.opted_out, 21610, f"{to} has unsubscribed"),
        (to in refused, refused.get(to, 0), f"{to} cannot be texted"),
    ):
        if broken:
            raise ApiError(429 if code == DAILY_LIMIT else 400, code, reason)
    return message
