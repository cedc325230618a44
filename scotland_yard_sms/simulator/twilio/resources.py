"""The account's records as the REST API's JSON."""

from collections.abc import Callable, Mapping, Sequence
from email.utils import formatdate
from typing import TypeVar

from yarl import URL

from scotland_yard_sms.simulator.twilio.account import Account, Number, TwilioMessage
from scotland_yard_sms.simulator.twilio.checks import ApiError, whole_number

API_VERSION = "2010-04-01"
MAX_PAGE_SIZE = 1000

Json = Mapping[str, object]
Record = TypeVar("Record", TwilioMessage, Number)


def account_json(account: Account) -> Json:
    return {"sid": account.sid, "status": "active", "type": "Trial" if account.trial else "Full"}


def message_json(account: Account, message: TwilioMessage) -> Json:
    return {
        "sid": message.sid,
        "from": message.sender,
        "to": message.to,
        "body": message.body,
        "status": message.status,
        "error_code": message.error_code,
        "num_media": "0",
        "date_created": date_at(account, message.at),
        "date_sent": date_at(account, message.sent_at) if message.sent_at else None,
    }


def number_json(number: Number) -> Json:
    return {
        **number.settings,
        "trunk_sid": number.settings["trunk_sid"] or None,
        "sid": number.sid,
        "phone_number": number.phone,
        "capabilities": number.capabilities,
    }


def page_json(
    key: str, records: Sequence[Record], as_json: Callable[[Record], Json], url: URL
) -> Json:
    """One page of a list. Its token names the record before, so new ones never shift it."""
    size = min(whole_number(url.query, "PageSize", default=50, least=1), MAX_PAGE_SIZE)
    start = 0
    if token := url.query.get("PageToken"):
        tokens = [f"PA{record.sid}" for record in records]
        if token not in tokens:
            raise ApiError(400, 20001, "Invalid PageToken")
        start = tokens.index(token) + 1
    shown, following = records[start : start + size], None
    if start + size < len(records):
        following = str(url.update_query(PageToken=f"PA{shown[-1].sid}"))
    return {key: [as_json(record) for record in shown], "next_page_uri": following}


def date_at(account: Account, at: float) -> str:
    """A time of this machine's, as Twilio's clock gives it."""
    return formatdate(at + account.clock_ahead, usegmt=True).replace("GMT", "+0000")
