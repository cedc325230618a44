"""The stand-in's REST API, as the real SDK finds it."""

from datetime import UTC, datetime, timedelta

import pytest
import requests
from twilio.base.exceptions import TwilioRestException

from scotland_yard_sms.simulator.twilio.faults import Fault, Faults
from scotland_yard_sms.simulator.twilio.stand_in import GAME_NUMBER, StandIn
from tests.simulator.sdk import ANN, BOB, refusal, sdk, send


def test_a_message_is_queued_then_delivered_and_can_be_fetched(twilio):
    created = send(twilio, body="é" * 161)
    fetched = sdk(twilio).messages(created.sid).fetch()
    assert (created.status, created.date_sent) == ("queued", None)
    assert (fetched.status, fetched.to, fetched.from_) == ("delivered", ANN, GAME_NUMBER)
    assert abs(fetched.date_sent.timestamp() - twilio.sent[0].at) < 2
    assert twilio.inbox(ANN) == ["é" * 161]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"to": "banana"}, 21211),
        ({"to": GAME_NUMBER}, 21266),
        ({"from_": BOB}, 21606),
        ({"body": ""}, 21602),
        ({"body": "x" * 1601}, 21617),
        ({"body": "🚇" * 801}, 21617),
        ({"status_callback": "http://my_host/status"}, 21609),
        ({"validity_period": 36001}, 20001),
        ({"validity_period": 0}, 20001),
    ],
)
def test_a_message_that_twilio_would_refuse_is_refused(twilio, fields, code):
    assert refusal(twilio, **fields) == (400, code)
    assert twilio.sent == []


def test_a_wrong_token_is_refused(twilio):
    with pytest.raises(TwilioRestException) as refused:
        sdk(twilio, token="wrong").messages.create(to=ANN, from_=GAME_NUMBER, body="Hello")
    assert (refused.value.status, refused.value.code) == (401, 20003)


def test_a_trial_account_says_so(twilio):
    account = sdk(twilio).api.accounts(twilio.account.sid)
    assert account.fetch().type == "Full"
    twilio.account.trial = True
    assert account.fetch().type == "Trial"


def test_lists_are_newest_first_and_new_messages_do_not_shift_their_pages(twilio):
    for count in range(5):
        send(twilio, body=str(count))
        send(twilio, to=BOB)
    pages = sdk(twilio).messages.stream(to=ANN, from_=GAME_NUMBER, page_size=2)
    newest = next(pages)
    send(twilio, body="late")
    assert [message.body for message in (newest, *pages)] == ["4", "3", "2", "1", "0"]


def test_inbound_texts_are_listed_and_dates_filter_by_whole_days(twilio):
    sent_at = datetime.fromtimestamp(twilio.text(ANN, "AT 5").sent_at, UTC)
    messages = sdk(twilio).messages
    [found] = messages.list(to=GAME_NUMBER, date_sent_after=sent_at.replace(hour=23, minute=59))
    assert (found.status, found.body) == ("received", "AT 5")
    assert messages.list(date_sent_after=sent_at + timedelta(days=1)) == []


def test_numbers_match_in_part_and_keep_their_settings():
    with StandIn([GAME_NUMBER, "+16475550100"]) as twilio:
        numbers = sdk(twilio).incoming_phone_numbers
        assert len(numbers.list(phone_number="5550100")) == 2
        [number] = numbers.list(phone_number=GAME_NUMBER)
        numbers(number.sid).update(sms_fallback_url="https://game.example/sms#rc=3")
        with pytest.raises(TwilioRestException, match="Invalid URL"):
            numbers(number.sid).update(sms_url="game.example")
        kept = [(each.sms_url, each.sms_fallback_url) for each in numbers.list()]
    assert kept == [("", "https://game.example/sms#rc=3"), ("", "")]


@pytest.mark.parametrize(
    ("fault", "error", "stored"),
    [
        (Fault.TOO_MANY, TwilioRestException, 0),
        (Fault.ERROR_BEFORE_STORING, TwilioRestException, 0),
        (Fault.ERROR_AFTER_STORING, TwilioRestException, 1),
        (Fault.DROP_BEFORE_STORING, requests.ConnectionError, 0),
        (Fault.DROP_AFTER_STORING, requests.ConnectionError, 1),
    ],
)
def test_a_fault_strikes_before_or_after_the_message_is_stored(twilio, fault, error, stored):
    twilio.faults.script(fault)
    with pytest.raises(error):
        send(twilio)
    assert len(twilio.sent) == stored
    assert send(twilio).status == "queued"


def test_one_seed_gives_the_same_faults_at_the_rates_asked_for():
    def draws(seed):
        faults = Faults({Fault.TOO_MANY: 0.1, Fault.LOST_WEBHOOK: 1}, seed)
        return [faults.draw((Fault.TOO_MANY,)) for _ in range(1000)]

    assert draws(1) == draws(1) != draws(2)
    assert 70 < draws(1).count(Fault.TOO_MANY) < 130


def test_a_message_is_sent_even_if_its_sender_gives_up_waiting(twilio):
    twilio.latency = 0.2
    with pytest.raises(requests.ReadTimeout):
        sdk(twilio, timeout=0.05).messages.create(to=ANN, from_=GAME_NUMBER, body="Hello")
    assert twilio.wait_for(ANN).body == "Hello"


def test_a_number_sends_in_order_at_its_rate():
    with StandIn(send_rate=10) as twilio:
        send(twilio, body="x" * 400)
        send(twilio, body="next")
        second = twilio.wait_for(ANN, "next")
    assert second.sent_at - twilio.sent[0].at >= 0.29
