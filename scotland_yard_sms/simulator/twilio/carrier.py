"""How texts go between phones and the account: keywords, queues and status callbacks."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping
from threading import Condition

from scotland_yard_sms.channels.sms.segments import segments
from scotland_yard_sms.simulator.twilio.account import Account, TwilioMessage
from scotland_yard_sms.simulator.twilio.faults import ON_CALLBACK, ON_TEXT, Fault, Faults
from scotland_yard_sms.simulator.twilio.resources import API_VERSION
from scotland_yard_sms.simulator.twilio.webhooks import WebhookReply, Webhooks

OPT_OUT = {"STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"}
OPT_IN = {"START", "YES", "UNSTOP"}
HELP = {"HELP", "INFO"}
OPTED_OUT = "(Twilio) You are unsubscribed, and this number cannot text you. START undoes it."
OPTED_IN = "(Twilio) You are subscribed again. STOP unsubscribes."
HELPED = "(Twilio) STOP unsubscribes. Message and data rates may apply."


class Carrier:
    """Carries texts, on the stand-in's event loop. Other threads wait on `changed` for news."""

    def __init__(
        self, account: Account, faults: Faults, webhooks: Webhooks, send_rate: float
    ) -> None:
        self.account = account
        self.faults = faults
        self.changed = Condition()
        self.screens: defaultdict[str, list[TwilioMessage]] = defaultdict(list)
        self.traffic: list[TwilioMessage] = []
        self._webhooks = webhooks
        self._send_rate = send_rate
        self._tasks: set[asyncio.Task[None]] = set()

    async def receive(self, phone: str, number: str, body: str) -> TwilioMessage:
        """Take a phone's text to one of the account's numbers, and pass it to the webhook."""
        message = TwilioMessage(phone, number, body, "inbound", "received", sent_at=time.time())
        self.account.messages[message.sid] = message
        self._show(phone, message)
        keyword = body.strip().upper()
        self._answer_keyword(keyword, phone, number)
        if keyword not in HELP:
            await self._forward(message)
        return message

    def send(self, message: TwilioMessage) -> None:
        """Queue a message behind the others from its number."""
        self.account.messages[message.sid] = message
        number = self.account.numbers[message.sender]
        wait = max(number.busy_until - message.at, 0)
        if self._send_rate:
            number.busy_until = message.at + wait + segments(message.body) / self._send_rate
        task = asyncio.create_task(self._deliver(message, wait))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _answer_keyword(self, keyword: str, phone: str, number: str) -> None:
        if keyword in OPT_OUT:
            self.account.opted_out.add((phone, number))
            stock_reply = OPTED_OUT
        elif keyword in OPT_IN and (phone, number) in self.account.opted_out:
            self.account.opted_out.remove((phone, number))
            stock_reply = OPTED_IN
        elif keyword in HELP:
            stock_reply = HELPED
        else:
            return
        self._show(phone, TwilioMessage(number, phone, stock_reply, "outbound-reply", "delivered"))

    async def _forward(self, message: TwilioMessage) -> None:
        url = self.account.numbers[message.to].settings["sms_url"]
        form = self._form(message) | {
            "SmsMessageSid": message.sid,
            "Body": message.body,
            "NumMedia": "0",
            "NumSegments": str(segments(message.body)),
            "FromCity": "",  # blank fields are signed too
        }
        replies = await self._post(ON_TEXT, url, form)
        message.webhook_statuses = tuple(reply.status for reply in replies)
        if not any(reply.ok for reply in replies):
            message.error_code = 11200

    async def _deliver(self, message: TwilioMessage, wait: float) -> None:
        if wait:
            await asyncio.sleep(wait)
        message.sent_at = time.time()
        message.error_code = self.faults.undeliverable.get(message.to)
        message.status = "undelivered" if message.error_code else "delivered"
        if not message.error_code:
            self._show(message.to, message)
        # Twilio promises no order for these, so they race.
        await asyncio.gather(
            self._call_back(message, "sent"), self._call_back(message, message.status)
        )

    async def _call_back(self, message: TwilioMessage, status: str) -> None:
        if not message.status_callback:
            return
        form = self._form(message) | {"MessageStatus": status, "SmsStatus": status}
        if message.error_code and status != "sent":
            form["ErrorCode"] = str(message.error_code)
        await self._post(ON_CALLBACK, message.status_callback, form)

    async def _post(
        self, possible: tuple[Fault, ...], url: str, form: Mapping[str, str]
    ) -> list[WebhookReply]:
        """Send a webhook, unless one of the `possible` faults doubles or loses it."""
        fault = self.faults.draw(possible)
        copies = 2 if fault is Fault.DOUBLED_WEBHOOK else 0 if fault else 1
        return await asyncio.gather(*(self._webhooks.post(url, form) for _ in range(copies)))

    def _form(self, message: TwilioMessage) -> dict[str, str]:
        return {
            "AccountSid": self.account.sid,
            "ApiVersion": API_VERSION,
            "MessageSid": message.sid,
            "SmsSid": message.sid,
            "SmsStatus": message.status,
            "From": message.sender,
            "To": message.to,
        }

    def _show(self, phone: str, message: TwilioMessage) -> None:
        with self.changed:
            self.screens[phone].append(message)
            self.traffic.append(message)
            self.changed.notify_all()
