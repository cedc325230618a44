"""Keeps each call's place between webhooks, under its `CallSid` and bound to one seat.

Each prompt has a random name, which is all that its URL holds. An answer to the open prompt is
committed under that name, and any other request gets the open prompt again. So a retried webhook
counts once, and a URL is no use to another call.
"""

import logging
from secrets import token_hex

import msgspec
from msgspec.structs import replace
from redis import Redis, RedisError

from scotland_yard_sms.channels.twilio import RETRIES
from scotland_yard_sms.channels.voice import flow, twiml
from scotland_yard_sms.channels.voice.caller import Caller, NoSeat
from scotland_yard_sms.channels.voice.prompts import prompt_for
from scotland_yard_sms.channels.voice.state import (
    AskPin,
    CallState,
    Confirm,
    Exchange,
    Heard,
    Over,
    Ringing,
    seat_of,
)
from scotland_yard_sms.games.messages import Address
from scotland_yard_sms.games.queries import Queries
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.games.timekeeper import TooSoon
from scotland_yard_sms.language.speech import script
from scotland_yard_sms.language.speech.status import headline
from scotland_yard_sms.language.speech.words import sentences
from scotland_yard_sms.rules.commands import Move
from scotland_yard_sms.rules.seen.views import View

PATH = "/voice"
REPROMPTS = 2
MAX_EXCHANGES = 300
LOCK_SECONDS = 5
# Twilio ends a call after four hours.
KEEP_SECONDS = 4 * 60 * 60

log = logging.getLogger(__name__)


class Calls:
    def __init__(self, redis: Redis, referee: Referee, queries: Queries, public_url: str) -> None:
        self._redis = redis
        self._referee = referee
        self._queries = queries
        self._public_url = public_url

    def answer(self, sid: str, sender: Address | None, prompt: str, heard: Heard) -> str:
        """The TwiML that follows what was `heard` at `prompt`. A new call has neither."""
        if sender is None:
            return twiml.hang_up(script.STRANGER)
        try:
            # A retry can arrive while the first try is still being answered.
            with self._redis.lock(
                f"call-lock:{sid}",
                timeout=LOCK_SECONDS,
                sleep=0.02,
                blocking_timeout=2 * LOCK_SECONDS,
                raise_on_release_error=False,
            ):
                return self._exchange(f"call:{sid}", sender, prompt, heard)
        except NoSeat:
            return twiml.hang_up(script.STRANGER)
        except TooSoon:
            return twiml.hang_up(script.CATCHING_UP)
        except RedisError as error:
            log.error("Redis is unavailable for a call: %s", type(error).__name__)
            # Part-way through a call, an order may have been committed just before the failure.
            return twiml.hang_up(script.UNSURE if prompt else script.APOLOGY)

    def _exchange(self, key: str, sender: Address, prompt: str, heard: Heard) -> str:
        caller = Caller(self._referee, self._queries, sender.phone)
        seat, stored = seat_of(caller.view), self._redis.get(key)
        call = msgspec.json.decode(stored, type=CallState) if isinstance(stored, bytes) else None
        if call is None or call.seat != seat:
            call, exchange = (
                CallState(seat),
                flow.pick_up(caller.view, vouched_for=heard.vouched_for),
            )
        elif call.prompt == prompt:
            exchange = _advance(caller, call, heard)
        else:  # a retry: that prompt has had its answer
            return call.twiml
        call = _next(call, exchange, caller.view, sender.number, self._public_url)
        self._redis.set(key, msgspec.json.encode(call), ex=KEEP_SECONDS)
        return call.twiml


def _advance(caller: Caller, call: CallState, heard: Heard) -> Exchange:
    before, step = caller.view, call.step
    exchange = flow.advance(caller, step, heard, answer_id=f"call/{call.prompt}")
    if isinstance(step, AskPin):  # nothing is told before it, and the headline comes after it
        return exchange
    # What a caller's own claim or pause has just changed is no news to them.
    own_doing = isinstance(step, Confirm) and not isinstance(step.orders[0], Move)
    return flow.with_news(exchange, call.headline, before if own_doing else caller.view)


def _next(call: CallState, exchange: Exchange, view: View, number: str, url: str) -> CallState:
    """The call after this exchange, with the TwiML to send."""
    if exchange.again:
        exchange = replace(exchange, news=call.news)
    step, prompt = exchange.step, token_hex(8)
    action = f"{url}{PATH}/{prompt}#{RETRIES}"
    misses = call.misses + 1 if exchange.missed else 0
    keypad_only = call.keypad_only or exchange.keypad_only
    if isinstance(step, Over):
        document = twiml.hang_up(exchange.warning, exchange.news)
    elif misses > REPROMPTS or call.exchanges >= MAX_EXCHANGES:
        news = "" if exchange.missed else exchange.news  # advice on what to press comes too late
        step, document = Over(), twiml.hang_up(exchange.warning, news, script.GIVING_UP)
    elif isinstance(step, Ringing):
        document = twiml.dial(exchange, step.phone, number, action)
    else:
        document = twiml.ask(exchange, prompt_for(step, view, keypad_only, exchange.news), action)
    said = sentences(exchange.warning, exchange.news)
    return CallState(
        call.seat,
        step,
        prompt,
        document,
        said,
        call.exchanges + 1,
        misses,
        keypad_only,
        headline(view),
    )
