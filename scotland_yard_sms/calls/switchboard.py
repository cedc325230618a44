"""Keeps each call's place between webhooks, and answers a repeated one as it did before."""

import logging
from secrets import token_hex

import msgspec
from msgspec.structs import replace
from redis import Redis, RedisError

from scotland_yard_sms.calls import flow, twiml
from scotland_yard_sms.calls.caller import Caller, NoSeat
from scotland_yard_sms.calls.prompts import prompt_for
from scotland_yard_sms.calls.state import Call, Heard, Over, Ringing, Turn, seat_of
from scotland_yard_sms.clerk import Clerk
from scotland_yard_sms.language.speech import script
from scotland_yard_sms.language.speech.words import sentences
from scotland_yard_sms.rules.state import Address
from scotland_yard_sms.rules.views import View

PATH = "/voice"
REPROMPTS = 2
MAX_EXCHANGES = 300
LOCK_SECONDS = 5
# Twilio ends a call after four hours.
KEEP_SECONDS = 4 * 60 * 60

log = logging.getLogger(__name__)


class Switchboard:
    def __init__(self, redis: Redis, clerk: Clerk) -> None:
        self._redis = redis
        self._clerk = clerk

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
        except RedisError as error:
            log.error("Redis is unavailable for a call: %s", type(error).__name__)
            # Part-way through a call, an order may have been committed just before the failure.
            return twiml.hang_up(script.UNSURE if prompt else script.APOLOGY)

    def _exchange(self, key: str, sender: Address, prompt: str, heard: Heard) -> str:
        caller = Caller(self._clerk, sender.phone)
        seat, stored = seat_of(caller.view), self._redis.get(key)
        call = msgspec.json.decode(stored, type=Call) if isinstance(stored, bytes) else None
        if call is None or call.seat != seat:
            call, turn = Call(seat), flow.pick_up(caller.view, vouched_for=heard.vouched_for)
        elif call.prompt == prompt:
            turn = flow.advance(caller, call.step, heard, once=f"call/{prompt}")
        else:  # a retry: that prompt has had its answer
            return call.twiml
        call = _next(call, turn, caller.view, sender.number)
        self._redis.set(key, msgspec.json.encode(call), ex=KEEP_SECONDS)
        return call.twiml


def _next(call: Call, turn: Turn, view: View, number: str) -> Call:
    if turn.again:
        turn = replace(turn, news=call.news)
    step, prompt = turn.step, token_hex(8)
    action = f"{PATH}/{prompt}"
    misses = call.misses + 1 if turn.missed else 0
    keypad_only = call.keypad_only or turn.keypad_only
    if isinstance(step, Over):
        document = twiml.hang_up(turn.news)
    elif misses > REPROMPTS or call.exchanges >= MAX_EXCHANGES:
        news = "" if turn.missed else turn.news  # advice on what to press comes too late
        step, document = Over(), twiml.hang_up(turn.warning, news, script.GIVING_UP)
    elif isinstance(step, Ringing):
        document = twiml.dial(turn, step.phone, number, action)
    else:
        document = twiml.ask(turn, prompt_for(step, view, keypad_only), action)
    said = sentences(turn.warning, turn.news)
    return Call(call.seat, step, prompt, document, said, call.exchanges + 1, misses, keypad_only)
