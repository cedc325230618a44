"""The part of Twilio's REST API that the game uses."""

import asyncio
import re
import time
from base64 import b64encode
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial
from urllib.parse import parse_qsl

from aiohttp import web
from aiohttp.typedefs import Handler

from scotland_yard_sms.simulator.twilio.account import MessagingService, TwilioMessage
from scotland_yard_sms.simulator.twilio.carrier import Carrier
from scotland_yard_sms.simulator.twilio.checks import ApiError, checked_message, is_webhook_url
from scotland_yard_sms.simulator.twilio.faults import AFTER_STORING, ON_READ, ON_SEND, Fault
from scotland_yard_sms.simulator.twilio.resources import (
    API_VERSION,
    Json,
    account_json,
    date_at,
    message_json,
    number_json,
    page_json,
)


class RestApi:
    def __init__(self, carrier: Carrier, latency: Callable[[], float]) -> None:
        self._carrier = carrier
        self._account = carrier.account
        self._latency = latency

    def application(self) -> web.Application:
        root = f"/{API_VERSION}/Accounts/{self._account.sid}"
        application = web.Application(middlewares=[self._answer])
        application.add_routes(
            [
                web.get(root + ".json", self._fetch_account),
                web.post(root + "/Messages.json", self._create_message),
                web.get(root + "/Messages.json", self._list_messages),
                web.get(root + "/Messages/{sid}.json", self._fetch_message),
                web.get(root + "/IncomingPhoneNumbers.json", self._list_numbers),
                web.post(root + "/IncomingPhoneNumbers/{sid}.json", self._update_number),
                web.get(root + "/Balance.json", self._fetch_balance),
                web.get("/v1/Services", self._list_services),
                web.get("/v1/Services/{sid}/PhoneNumbers", self._list_senders),
                web.get("/v1/Services/{sid}/Compliance/Usa2p", self._list_campaigns),
                web.get("/v1/Tollfree/Verifications", self._list_verifications),
            ]
        )
        return application

    @web.middleware
    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Wrap every request in the latency, the check of credentials and any fault."""
        # Read first: like Twilio, we go on with a request whose sender dies while waiting.
        await request.read()
        await asyncio.sleep(self._latency())
        credentials = b64encode(f"{self._account.sid}:{self._account.auth_token}".encode())
        if request.headers.get("Authorization") != f"Basic {credentials.decode()}":
            return _error(401, 20003, "Authenticate")
        fault = self._carrier.faults.draw(ON_SEND if request.method == "POST" else ON_READ)
        if fault and fault not in AFTER_STORING:
            return _failure(request, fault)
        try:
            response = await handler(request)
        except ApiError as error:
            response = _error(error.status, error.code, str(error))
        except web.HTTPNotFound:
            response = _error(404, 20404, f"{request.path} was not found")
        response.headers["Date"] = date_at(self._account, time.time()).replace("+0000", "GMT")
        return _failure(request, fault) if fault else response

    async def _fetch_account(self, _: web.Request) -> web.Response:
        return web.json_response(account_json(self._account))

    async def _create_message(self, request: web.Request) -> web.Response:
        message = checked_message(self._account, await _form(request), self._carrier.faults.refused)
        await asyncio.sleep(self._carrier.faults.slow.get(message.to, 0))
        self._carrier.send(message)
        response = web.json_response(message_json(self._account, message), status=201)
        await asyncio.sleep(0)  # with no queue ahead of it, it is on the phone before we answer
        return response

    async def _fetch_message(self, request: web.Request) -> web.Response:
        if message := self._account.messages.get(request.match_info["sid"]):
            return web.json_response(message_json(self._account, message))
        raise web.HTTPNotFound

    async def _list_messages(self, request: web.Request) -> web.Response:
        to, sender = request.query.get("To"), request.query.get("From")
        faults = self._carrier.faults
        if faults.list_is_down:
            raise ApiError(503, 20503, "Service unavailable")
        found = [
            message
            for message in reversed(self._account.messages.values())
            if to in (None, message.to) and sender in (None, message.sender)
            if not faults.list_lag or message.at <= time.time() - faults.list_lag
        ]
        if since := request.query.get("DateSent>"):
            found = _sent_since(found, since)
        as_json = partial(message_json, self._account)
        return web.json_response(page_json("messages", found, as_json, request.rel_url))

    async def _list_numbers(self, request: web.Request) -> web.Response:
        part = request.query.get("PhoneNumber", "")
        found = [number for number in self._account.numbers.values() if part in number.phone]
        page = page_json("incoming_phone_numbers", found, number_json, request.rel_url)
        return web.json_response(page)

    async def _update_number(self, request: web.Request) -> web.Response:
        numbers = {number.sid: number for number in self._account.numbers.values()}
        if not (number := numbers.get(request.match_info["sid"])):
            raise web.HTTPNotFound
        form = await _form(request)
        changes = {re.sub(r"\B([A-Z])", r"_\1", name).lower(): form[name] for name in form}
        for name, value in changes.items():
            if name.endswith("_url") and value and not is_webhook_url(value):
                raise ApiError(400, 21402, f"Invalid URL: {value}")
        number.settings |= {name: changes[name] for name in number.settings.keys() & changes}
        return web.json_response(number_json(number))

    async def _fetch_balance(self, _: web.Request) -> web.Response:
        return web.json_response({"balance": f"{self._account.balance:.2f}", "currency": "USD"})

    async def _list_services(self, _: web.Request) -> web.Response:
        return _listed(
            "services",
            (
                {"sid": each.sid, "use_inbound_webhook_on_number": each.uses_numbers_webhook}
                for each in self._account.services
            ),
        )

    async def _list_senders(self, request: web.Request) -> web.Response:
        phones = self._service(request).numbers
        return _listed("phone_numbers", ({"phone_number": phone} for phone in phones))

    async def _list_campaigns(self, request: web.Request) -> web.Response:
        status = self._service(request).campaign_status
        return _listed("compliance", [{"campaign_status": status}] if status else [])

    async def _list_verifications(self, request: web.Request) -> web.Response:
        return _listed(
            "verifications",
            (
                {"tollfree_phone_number_sid": number.sid, "status": number.toll_free_status}
                for number in self._account.numbers.values()
                if number.toll_free_status
                and request.query.get("TollfreePhoneNumberSid") in (None, number.sid)
            ),
        )

    def _service(self, request: web.Request) -> MessagingService:
        for service in self._account.services:
            if service.sid == request.match_info["sid"]:
                return service
        raise web.HTTPNotFound


def _listed(key: str, records: Iterable[Json]) -> web.Response:
    """One page of the Messaging API, with only the fields that `doctor` reads."""
    return web.json_response({key: list(records), "meta": {"key": key, "next_page_url": None}})


async def _form(request: web.Request) -> dict[str, str]:
    return dict(parse_qsl(await request.text(), keep_blank_values=True))


def _sent_since(messages: list[TwilioMessage], since: str) -> list[TwilioMessage]:
    """The messages sent on that day or later. Twilio documents the filter as whole GMT days."""
    midnight = datetime.fromisoformat(since[:10]).replace(tzinfo=UTC).timestamp()
    return [message for message in messages if (message.sent_at or 0) >= midnight]


def _failure(request: web.Request, fault: Fault) -> web.Response:
    if fault is Fault.TOO_MANY:
        return _error(429, 20429, "Too many requests")
    if fault in (Fault.DROP_BEFORE_STORING, Fault.DROP_AFTER_STORING) and request.transport:
        request.transport.abort()
    return _error(500, 20500, "Internal server error")


def _error(status: int, code: int, message: str) -> web.Response:
    return web.json_response({"code": code, "message": message, "status": status}, status=status)
