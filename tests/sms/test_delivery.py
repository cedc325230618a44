import logging
from unittest.mock import Mock

import pytest

from scotland_yard_sms.channels import twilio as sdk
from scotland_yard_sms.channels.sms.api import TwilioApi
from scotland_yard_sms.channels.sms.attempts import Stage
from scotland_yard_sms.channels.sms.delivery import LONGEST_REST, Delivery
from scotland_yard_sms.channels.sms.receipts import Status
from scotland_yard_sms.rules.commands import Bounce, OptOut, Trouble
from scotland_yard_sms.simulator.twilio.faults import ON_SEND, Fault
from tests.sms.sending import ANN, BOB, Sending, chat, clue, long, notice, safety


@pytest.mark.parametrize("fault", ON_SEND)
def test_a_clue_arrives_once_whatever_goes_wrong_with_the_call(sending, twilio, fault):
    twilio.faults.script(fault)
    sending.queue(clue(ANN, long("Turn 1")), clue(ANN, long("Turn 2")))
    sending.deliver()
    assert twilio.faults.struck[fault] == 1
    assert [text.body for text in twilio.sent] == [long("Turn 1"), long("Turn 2")]


def test_a_list_that_fails_is_asked_again_before_any_resend(sending, twilio):
    twilio.faults.script(Fault.DROP_AFTER_STORING, *[Fault.TOO_MANY] * 6)
    sending.queue(clue(ANN, "Turn 1"))
    sending.deliver()
    assert len(twilio.sent) == 1


def test_a_callback_settles_a_doubt_that_the_list_cannot(sending, twilio):
    sending.queue(clue(ANN, "Turn 1"))
    [attempt] = sending.dispatch()
    sending.hear(attempt, Status("SM1", "sent"))
    sending.deliver()
    assert twilio.sent == []


def test_the_same_words_sent_earlier_are_not_taken_for_the_lost_text(sending, twilio):
    for faults in ([], [Fault.ERROR_AFTER_STORING], [Fault.ERROR_BEFORE_STORING]):
        twilio.faults.script(*faults)
        sending.queue(clue(ANN, "Paused"))
        sending.deliver()
    assert [text.body for text in twilio.sent] == ["Paused"] * 3


def test_the_same_words_from_before_we_kept_count_are_not_either(sending, twilio):
    sending.connect().messages.create(to=ANN.phone, from_=ANN.number, body="Paused")
    twilio.sent[0].at -= 3600
    twilio.faults.script(Fault.ERROR_BEFORE_STORING)
    sending.queue(clue(ANN, "Paused"))
    sending.deliver()
    assert len(twilio.sent) == 2


@pytest.mark.parametrize("had_sent_it", [True, False])
def test_a_worker_that_dies_in_mid_send_costs_nothing(sending, twilio, had_sent_it):
    sending.queue(clue(ANN, "Turn 1"))
    [attempt] = sending.dispatch()

    def die(*arguments):
        if had_sent_it:
            sending.api.send(*arguments)
        raise SystemExit

    with pytest.raises(SystemExit):
        Delivery(sending.redis, Mock(send=die)).deliver(attempt.id)
    sending.deliver()
    assert [text.body for text in twilio.sent] == ["Turn 1"]


@pytest.mark.parametrize("fault", [Fault.TOO_MANY, Fault.DROP_BEFORE_STORING])
def test_a_retry_does_not_outlive_a_cut_off(sending, twilio, fault):
    twilio.faults.script(fault)
    sending.queue(clue(ANN, "Mr. X is at 47"))
    [attempt] = sending.dispatch()
    sending.delivery.deliver(attempt.id)
    sending.queue(cut_off=[ANN.phone])
    sending.deliver()
    assert twilio.sent == []


def test_however_often_twilio_is_busy_the_next_try_is_within_seconds(sending, twilio):
    twilio.faults.rates = {Fault.TOO_MANY: 1}
    sending.queue(clue(ANN, "Turn 1"))
    sending.deliver()
    [attempt] = sending.attempts.open()
    assert (attempt.stage, attempt.wait.seconds) == (Stage.RESTING, LONGEST_REST)


def test_a_cut_off_stops_a_text_whose_job_is_already_queued(sending, twilio):
    sending.queue(clue(ANN, "Mr. X is at 47"))
    [job] = sending.dispatch()
    sending.queue(notice(ANN, "This phone is cut off"), cut_off=[ANN.phone])
    sending.delivery.deliver(job.id)
    sending.deliver()
    assert [text.body for text in twilio.sent] == ["This phone is cut off"]


def test_a_second_job_for_a_text_does_nothing_while_the_first_is_calling(sending, twilio):
    def send(attempt, body):
        sending.delivery.deliver(attempt.id)
        return sending.api.send(attempt, body)

    sending.queue(clue(ANN, "Turn 1"))
    [job] = sending.dispatch()
    for _ in range(2):
        Delivery(sending.redis, Mock(send=send)).deliver(job.id)
    assert len(twilio.sent) == 1


def test_each_job_looks_for_a_doubtful_text_only_once(sending, twilio):
    twilio.faults.script(Fault.DROP_BEFORE_STORING)
    api = Mock(wraps=sending.api)
    sending.delivery = Delivery(sending.redis, api)
    sending.queue(clue(ANN, "Turn 1"))
    sending.deliver(rounds=3)
    assert (api.send.call_count, api.find.call_count) == (1, 2)


def test_bad_credentials_throw_no_clue_away_and_blame_no_player(sending, twilio):
    sending.queue(clue(ANN, "Turn 0"))
    sending.deliver()
    token, twilio.account.auth_token = twilio.account.auth_token, "rotated"
    sending.queue(clue(ANN, "Turn 1"))
    sending.deliver()
    assert len(twilio.sent) == 1
    twilio.account.auth_token = token
    sending.deliver()
    assert [text.body for text in twilio.sent] == ["Turn 0", "Turn 1"]
    assert sending.games.news == []


@pytest.mark.parametrize(
    ("code", "news"),
    [
        (21610, [OptOut()]),
        (21614, [Bounce(Trouble.NOT_A_MOBILE)]),
        (21608, [Bounce(Trouble.ACCOUNT)]),
        (29999, [Bounce(Trouble.ACCOUNT)]),
        (21617, []),
    ],
)
def test_a_refusal_reaches_the_game_and_blocks_nothing(sending, twilio, code, news):
    twilio.faults.refused[ANN.phone] = code
    sending.queue(clue(ANN, "Turn 1"), clue(BOB, "Turn 1"))
    sending.deliver()
    twilio.faults.refused.clear()
    sending.queue(clue(ANN, "Turn 2"))
    sending.deliver()
    assert sending.games.news == [(ANN.phone, command) for command in news]
    assert [(text.to, text.body) for text in twilio.sent] == [
        (BOB.phone, "Turn 1"),
        (ANN.phone, "Turn 2"),
    ]


def test_a_failure_found_in_the_list_reaches_the_game_too(sending, twilio):
    twilio.faults.undeliverable[ANN.phone] = 30003
    twilio.faults.script(Fault.DROP_AFTER_STORING)
    sending.queue(clue(ANN, "Turn 1"))
    sending.deliver()
    assert sending.games.news == [(ANN.phone, Bounce(Trouble.NO_SIGNAL))]


def test_chat_goes_stale_in_twilios_queue_sooner_than_a_clue(sending, twilio):
    sending.queue(clue(ANN, "Turn 1"), chat(ANN, "Bob: hi"))
    sending.deliver()
    assert [text.validity for text in twilio.sent] == [3600, 600]


def test_a_call_that_stalls_is_given_up_as_unknown(sending, twilio, monkeypatch):
    monkeypatch.setattr(sdk, "TIMEOUT", 0.05)
    twilio.latency = 5
    sending.queue(clue(ANN, "Turn 1"))
    api = TwilioApi(sending.connect(), "https://game.example")
    Delivery(sending.redis, api).deliver(sending.dispatch()[0].id)
    assert [attempt.stage for attempt in sending.attempts.open()] == [Stage.IN_DOUBT]


def test_the_environment_cannot_steer_calls_to_another_origin(sending, twilio, monkeypatch):
    monkeypatch.setenv("TWILIO_EDGE", "ashburn")
    monkeypatch.setenv("TWILIO_REGION", "us1")
    client = sending.connect()
    assert client.get_hostname(client.api.base_url) == twilio.url
    assert not client.http_client.session.trust_env


def test_no_failure_puts_a_phone_or_a_text_in_the_log(sending, twilio, caplog):
    caplog.set_level(logging.DEBUG)
    twilio.faults.refused[BOB.phone] = 21614
    twilio.faults.script(Fault.TOO_MANY, Fault.DROP_BEFORE_STORING, Fault.ERROR_AFTER_STORING)
    sending.queue(clue(ANN, "At Union"), clue(BOB, "At Union"))
    sending.deliver()
    assert "21614" in caplog.text
    assert "416555" not in caplog.text
    assert "Union" not in caplog.text


def test_a_twilio_too_slow_to_answer_gets_a_clue_at_most_twice(sending, twilio, monkeypatch):
    monkeypatch.setattr(sdk, "TIMEOUT", 0.05)
    twilio.latency = 0.1
    slow = Sending(sending.redis, twilio)
    slow.queue(clue(ANN, "Turn 1"))
    slow.deliver(rounds=30)
    twilio.latency = 0
    slow.deliver()
    assert slow.outbox.is_empty()
    assert len(twilio.sent) == 2


def test_a_lost_answer_is_found_in_the_list_whatever_our_clock_says(sending, twilio):
    twilio.account.clock_ahead = -45
    twilio.faults.script(Fault.ERROR_AFTER_STORING)
    sending.queue(clue(ANN, "Turn 1"))
    sending.deliver()
    assert len(twilio.sent) == 1


def test_a_status_callback_is_retried(sending, twilio):
    sending.queue(clue(ANN, "Turn 1"))
    sending.deliver()
    assert twilio.sent[0].status_callback.endswith(f"#{sdk.RETRIES}")


def test_only_a_safety_text_goes_past_one_that_has_long_been_in_doubt(sending):
    sending.queue(clue(ANN, long("Turn 1")))
    [job] = sending.dispatch()
    sending.attempts.advance(sending.attempts.get(job.id), Stage.IN_DOUBT, 60, doubted_for=11)
    sending.queue(clue(ANN, long("Turn 2")), safety(ANN, long("SOS")), safety(ANN, long("Paused")))
    assert sending.in_order() == ["SOS", "Paused"]
