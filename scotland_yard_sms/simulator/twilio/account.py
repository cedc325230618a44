"""What Twilio keeps for an account: its numbers, its messages and who has opted out."""

import time
from dataclasses import dataclass, field
from secrets import token_hex


def new_sid(prefix: str) -> str:
    return prefix + token_hex(16)


@dataclass
class Number:
    """One of the account's numbers. `settings` are named as in the API's JSON."""

    phone: str
    sid: str = field(default_factory=lambda: new_sid("PN"))
    capabilities: dict[str, bool] = field(
        default_factory=lambda: {"voice": True, "sms": True, "mms": True, "fax": False}
    )
    settings: dict[str, str] = field(
        default_factory=lambda: {
            "sms_url": "",
            "sms_method": "POST",
            "sms_fallback_url": "",
            "sms_application_sid": "",
            "voice_url": "",
            "voice_method": "POST",
            "voice_fallback_url": "",
            "voice_application_sid": "",
            "trunk_sid": "",
        }
    )
    busy_until: float = 0  # when it will have sent all that is in its queue
    toll_free_status: str = ""  # of its verification, if it has asked for one


@dataclass
class MessagingService:
    numbers: list[str]
    campaign_status: str = "VERIFIED"  # or none, if it has not been registered for 10DLC
    uses_numbers_webhook: bool = True
    sid: str = field(default_factory=lambda: new_sid("MG"))


@dataclass
class TwilioMessage:
    """A text to or from one of the account's numbers."""

    sender: str
    to: str
    body: str
    direction: str = "outbound-api"
    status: str = "queued"
    sid: str = field(default_factory=lambda: new_sid("SM"))
    at: float = field(default_factory=lambda: time.time())
    sent_at: float | None = None
    error_code: int | None = None
    status_callback: str = ""
    validity: int = 36_000
    webhook_statuses: tuple[int | None, ...] = ()  # None where nothing answered

    @property
    def inbound(self) -> bool:
        return self.direction == "inbound"


@dataclass
class Account:
    numbers: dict[str, Number]
    sid: str = field(default_factory=lambda: new_sid("AC"))
    auth_token: str = field(default_factory=lambda: token_hex(16))
    trial: bool = False
    balance: float = 20
    services: list[MessagingService] = field(default_factory=list)
    clock_ahead: float = 0  # seconds by which its dates lead this machine's
    opted_out: set[tuple[str, str]] = field(default_factory=set)  # (phone, number)
    messages: dict[str, TwilioMessage] = field(default_factory=dict)
