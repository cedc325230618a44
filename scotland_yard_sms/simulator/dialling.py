"""Places a call through the stand-in, to wherever the number's voice webhook points."""

from scotland_yard_sms.simulator.calls import Call
from scotland_yard_sms.simulator.twilio.resources import API_VERSION
from scotland_yard_sms.simulator.twilio.stand_in import StandIn


class CallFailed(Exception):
    """The voice webhook did not answer with TwiML."""


def dial(twilio: StandIn, phone: str, stir_verstat: str | None = None) -> Call:
    number = twilio.account.numbers[twilio.numbers[0]]

    def webhook(url: str, form: dict[str, str]) -> str:
        reply = twilio.post(
            url, form | {"AccountSid": twilio.account.sid, "ApiVersion": API_VERSION}
        )
        if not reply.ok:
            raise CallFailed(f"The voice webhook's status was {reply.status}.")
        return reply.body

    return Call(webhook, number.settings["voice_url"], phone, number.phone, stir_verstat)
