"""Runs the stand-in on an event loop of its own, and lets any thread text, call and look."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from threading import Thread
from typing import Self, TypeVar

from aiohttp import web

from scotland_yard_sms.simulator.calls import BadTwiml, Call
from scotland_yard_sms.simulator.twilio.account import Account, Number, TwilioMessage
from scotland_yard_sms.simulator.twilio.carrier import Carrier
from scotland_yard_sms.simulator.twilio.faults import Faults
from scotland_yard_sms.simulator.twilio.resources import API_VERSION
from scotland_yard_sms.simulator.twilio.rest import RestApi
from scotland_yard_sms.simulator.twilio.webhooks import Tunnels, Webhooks

GAME_NUMBER = "+14165550100"

T = TypeVar("T")


class StandIn:
    """Twilio for a `with` block. `latency` is in seconds, and `send_rate` in segments a second."""

    def __init__(
        self,
        numbers: Sequence[str] = (GAME_NUMBER,),
        *,
        latency: float = 0,
        send_rate: float = 0,
        faults: Faults | None = None,
    ) -> None:
        self.numbers = tuple(numbers)
        self.account = Account({phone: Number(phone) for phone in numbers})
        self.latency = latency
        self.faults = faults or Faults()
        self.tunnels: Tunnels = {}
        self._send_rate = send_rate
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        started: Future[None] = Future()
        thread = Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        thread.start()
        started.result(timeout=10)
        self._exits.callback(thread.join)
        self._exits.callback(self._loop.call_soon_threadsafe, self._closing.set)
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def point_at(self, public_url: str, overrides: str = "") -> None:
        """Set every number's webhooks, as its owner might in Twilio's console."""
        for number in self.account.numbers.values():
            number.settings["sms_url"] = f"{public_url}/sms{overrides}"
            number.settings["voice_url"] = f"{public_url}/voice{overrides}"

    def text(self, phone: str, body: str, to: str | None = None) -> TwilioMessage:
        """Text the game from `phone`, and wait until the webhook has answered or failed."""
        return self.text_soon(phone, body, to).result()

    def text_soon(self, phone: str, body: str, to: str | None = None) -> Future[TwilioMessage]:
        return self._soon(self._carrier.receive(phone, to or self.numbers[0], body))

    def dial(self, phone: str) -> Call:
        """Ring the game from `phone`."""
        number = self.account.numbers[self.numbers[0]]
        return Call(self._voice_webhook, number.settings["voice_url"], phone, number.phone)

    @property
    def sent(self) -> list[TwilioMessage]:
        """Every message that the account has been given to send, delivered or not."""
        return [each for each in list(self.account.messages.values()) if not each.inbound]

    def traffic(self, since: int = 0) -> list[TwilioMessage]:
        """What has left or reached any phone, in order."""
        return self._carrier.traffic[since:]

    def screen(self, phone: str) -> list[TwilioMessage]:
        """What has left or reached one phone, in order."""
        return list(self._carrier.screens.get(phone, ()))

    def inbox(self, phone: str) -> list[str]:
        """The words of each text that has reached one phone."""
        return [message.body for message in self.screen(phone) if not message.inbound]

    def wait_until(self, condition: Callable[[], T | None], timeout: float = 10) -> T:
        """The first true value of `condition`, which is tried whenever a phone's screen changes."""
        with self._carrier.changed:
            if found := self._carrier.changed.wait_for(condition, timeout):
                return found
        raise TimeoutError(f"The text that was waited for did not come in {timeout:g} s.")

    def wait_for(self, phone: str, words: str = "", timeout: float = 10) -> TwilioMessage:
        """The first text to reach `phone` that holds `words`, whether it has come yet or not."""
        return self.wait_until(
            lambda: next(
                (m for m in self.screen(phone) if not m.inbound and words in m.body), None
            ),
            timeout,
        )

    def _voice_webhook(self, url: str, form: dict[str, str]) -> str:
        form = form | {"AccountSid": self.account.sid, "ApiVersion": API_VERSION}
        reply = self._soon(self._webhooks.post(url, form)).result()
        if not reply.ok:
            raise BadTwiml(f"the voice webhook's status was {reply.status}")
        return reply.body

    def _soon(self, task: Coroutine[None, None, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(task, self._loop)

    async def _serve(self, started: Future[None]) -> None:
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        self._webhooks = Webhooks(self.account.auth_token, self.tunnels)
        self._carrier = Carrier(self.account, self.faults, self._webhooks, self._send_rate)
        api = RestApi(self._carrier, lambda: self.latency)
        runner = web.AppRunner(api.application(), access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        started.set_result(None)
        await self._closing.wait()
        await runner.cleanup()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        await self._webhooks.close()
