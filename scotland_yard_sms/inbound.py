"""Which of Twilio's incoming messages are texts for the game, however we came to hear of them."""

from collections.abc import Collection

from config.phones import normalise
from scotland_yard_sms.language.sms import MAX_LENGTH
from scotland_yard_sms.post import Text
from scotland_yard_sms.rules.state import Address


def text_from(
    sid: str, sender: str, to: str, body: str, *, has_media: bool, ours: Collection[str]
) -> Text | None:
    """None for a sender who cannot be texted back, or one of our own numbers."""
    phone, number = normalise(sender), normalise(to)
    if not phone or not number or phone in ours or number not in ours:
        return None
    return Text(sid, Address(phone, number), body[:MAX_LENGTH], has_attachment=has_media)
