"""The game's Twilio numbers, and where they send their texts and calls."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urldefrag

from twilio.rest import Client

from config.settings import Settings
from scotland_yard_sms.channels.twilio import RETRIES, our_number
from scotland_yard_sms.cli.checks.findings import Finding, doubt, fault, good
from scotland_yard_sms.cli.checks.registration import check_registration

CHANNELS = {"sms": "texts", "voice": "calls"}
# While one of these is set, Twilio ignores the channel's URL.
DIVERSIONS = {"sms": ("sms_application_sid",), "voice": ("voice_application_sid", "trunk_sid")}
RUN_CONNECT = "Run `scotland-yard connect`."


def connect_numbers(client: Client, settings: Settings) -> Iterator[Finding]:
    """Point each number's texts and calls at this server, and check the result."""
    for phone in settings.twilio_numbers:
        if number := our_number(client, phone):
            changes: dict[str, str] = {}
            for channel in filter(number.capabilities.get, CHANNELS):
                changes |= _webhook(number, channel, settings.public_url)
                yield from _replaced(number, channel, settings.public_url)
            number = number.update(**changes)
        yield from _check(phone, number, settings.public_url)


def check_numbers(client: Client, settings: Settings) -> Iterator[Finding]:
    for phone in settings.twilio_numbers:
        number = our_number(client, phone)
        yield from _check(phone, number, settings.public_url)
        if number:
            yield from check_registration(client, number)


def _webhook(number: Any, channel: str, public_url: str) -> dict[str, str]:
    """The settings that send a number's texts or calls to this server."""
    return {
        f"{channel}_url": f"{public_url}/{channel}#{RETRIES}",
        f"{channel}_method": "POST",
        # An old one would hand players' texts to whoever has that address now.
        f"{channel}_fallback_url": "",
        **{name: "" for name in DIVERSIONS[channel] if getattr(number, name)},
    }


def _replaced(number: Any, channel: str, public_url: str) -> Iterator[Finding]:
    """A note of each old setting that `connect` overwrites."""
    for name, wanted in _webhook(number, channel, public_url).items():
        old = urldefrag(getattr(number, name) or "").url
        if old and old != urldefrag(wanted).url:
            yield doubt(
                f"{number.phone_number} had {name} set to {old}.",
                "Keep that, if you will want the number back as it was.",
            )


def _check(phone: str, number: Any, public_url: str) -> Iterator[Finding]:
    if not number:
        yield fault(
            f"{phone} is not a number of this Twilio account.",
            "Correct TWILIO_NUMBERS, or use the credentials of the account that holds it.",
        )
        return
    for channel, traffic in CHANNELS.items():
        if number.capabilities.get(channel):
            yield _check_webhook(number, channel, public_url)
        else:
            finding = fault if channel == "sms" else doubt
            yield finding(f"{phone} cannot take {traffic}.", "Buy a number with SMS and voice.")


def _check_webhook(number: Any, channel: str, public_url: str) -> Finding:
    sends = f"{number.phone_number} sends its {CHANNELS[channel]}"
    url, overrides = urldefrag(getattr(number, f"{channel}_url") or "")
    if any(getattr(number, name) for name in DIVERSIONS[channel]):
        return fault(f"{sends} to a TwiML app or a trunk.", "Detach it in the Twilio console.")
    if url != f"{public_url}/{channel}":
        return fault(f"{sends} to {url or 'no address'}.", RUN_CONNECT)
    if getattr(number, f"{channel}_method") != "POST":
        return fault(f"{sends} by GET.", RUN_CONNECT)
    if overrides != RETRIES:
        return fault(f"{sends} here, but without this server's retry settings.", RUN_CONNECT)
    return good(f"{sends} to {url}.")
