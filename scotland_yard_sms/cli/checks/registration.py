"""Whether carriers will accept a number's texts, and whether a Messaging Service diverts ours."""

from collections.abc import Iterator
from typing import Any

import phonenumbers
from twilio.rest import Client

from scotland_yard_sms.cli.checks.findings import Finding, doubt, fault, good


def check_registration(client: Client, number: Any) -> Iterator[Finding]:
    phone, parsed = number.phone_number, phonenumbers.parse(number.phone_number)
    service = _service_of(client, phone)
    if service and not service.use_inbound_webhook_on_number:
        yield fault(
            f"{phone} is in a Messaging Service that takes its texts.",
            "Under the service's Integration, choose to defer to the sender's webhook.",
        )
    if parsed.country_code != 1:  # both kinds of registration are North America's
        return
    if phonenumbers.number_type(parsed) == phonenumbers.PhoneNumberType.TOLL_FREE:
        yield _toll_free(client, number)
    else:
        yield _local(phone, service, phonenumbers.region_code_for_number(parsed) == "US")


def _service_of(client: Client, phone: str) -> Any:
    for service in client.messaging.v1.services.stream():
        if any(sender.phone_number == phone for sender in service.phone_numbers.stream()):
            return service
    return None


def _toll_free(client: Client, number: Any) -> Finding:
    asked = client.messaging.v1.tollfree_verifications.list(tollfree_phone_number_sid=number.sid)
    if any(each.status == "TWILIO_APPROVED" for each in asked):
        return good(f"{number.phone_number} has its toll-free verification.")
    return fault(
        f"{number.phone_number} has no toll-free verification, so it can send nothing.",
        "Wait for Twilio's answer, or mend what it rejected." if asked else "Apply in the console.",
    )


def _local(phone: str, service: Any, in_us: bool) -> Finding:
    campaigns = service.us_app_to_person.list() if service else []
    if any(each.campaign_status == "VERIFIED" for each in campaigns):
        return good(f"{phone} is registered for A2P 10DLC.")
    if in_us:
        return fault(
            f"{phone} is not registered for A2P 10DLC, so US phones will not get its texts.",
            "Put it in a Messaging Service, and register a campaign for that.",
        )
    return doubt(
        f"{phone} is an unregistered local number, whose texts carriers may filter.",
        "Twilio advises a verified toll-free number for Canada. Try `doctor --send PHONE`.",
    )
