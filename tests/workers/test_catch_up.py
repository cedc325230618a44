import time
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from freezegun import freeze_time
from redis import ConnectionError as RedisDown

from scotland_yard_sms.channels.sms import missed
from scotland_yard_sms.channels.sms.inbound import Inbox
from scotland_yard_sms.channels.twilio import TWILIO_ERRORS
from scotland_yard_sms.simulator.twilio.faults import Fault
from tests.sms.sending import ANN, BOB, NUMBER, OTHER_NUMBER, clue
from workers import tick
from workers.catch_up import CatchUp

HOUR = 3600


@pytest.fixture
def new_worker(sending, redis):
    def start(receive=None):
        receive = receive or Inbox(redis, sending.games, (NUMBER, OTHER_NUMBER)).receive
        texts = missed.MissedTexts(redis, sending.connect(), (NUMBER, OTHER_NUMBER))
        return CatchUp(redis, texts, receive)

    return start


@pytest.fixture
def deployed(redis):
    def since(seconds):
        redis.hset(
            missed.BEGAN, mapping=dict.fromkeys((NUMBER, OTHER_NUMBER), time.time() - seconds)
        )

    since(HOUR)
    return since


def miss(twilio, body, ago=0, sender=ANN.phone, to=NUMBER):
    """No webhook is set, so Twilio only lists it."""
    message = twilio.text(sender, body, to)
    message.at = message.sent_at = time.time() - ago
    return message


def test_missed_texts_are_applied_oldest_first_across_pages_and_numbers(
    sending, twilio, new_worker, deployed, monkeypatch
):
    monkeypatch.setattr(missed, "PAGE_SIZE", 2)
    miss(twilio, "AT 1", ago=30)
    miss(twilio, "AT 2", ago=20, sender=BOB.phone, to=OTHER_NUMBER)
    for stop in range(3, 8):
        miss(twilio, f"AT {stop}")
    twilio.faults.script(Fault.TOO_MANY, Fault.DROP_BEFORE_STORING)
    new_worker().poll()
    assert sending.games.order == [f"AT {stop}" for stop in range(1, 8)]
    assert sending.games.texts[1].number == OTHER_NUMBER


def test_a_new_deployment_leaves_earlier_texts_alone(sending, twilio, new_worker):
    miss(twilio, "NEW GAME", ago=2)
    new_worker().poll()
    new_worker().poll()
    assert sending.games.texts == []


def test_nothing_is_fetched_that_might_have_outlived_its_seen_mark(
    sending, twilio, new_worker, deployed
):
    deployed(240 * HOUR)
    miss(twilio, "old", ago=25 * HOUR)
    miss(twilio, "recent", ago=23 * HOUR)
    new_worker().poll()
    assert sending.games.order == ["recent"]


def test_a_poll_goes_back_only_a_little_before_the_last(twilio, new_worker, deployed):
    offered = []
    miss(twilio, "old", ago=600)
    miss(twilio, "slow to be listed", ago=5)
    new_worker().poll()
    new_worker(offered.append).poll()
    assert [text.body for text in offered] == ["slow to be listed"]


def test_what_the_webhook_would_ignore_is_ignored(sending, twilio, new_worker, deployed):
    miss(twilio, "from a short code", sender="54321")
    miss(twilio, "from ourselves", sender=ANN.number)
    miss(twilio, "held back by Twilio").status = "failed"
    miss(twilio, "by RCS", sender=f"rcs:{ANN.phone}")
    sending.queue(clue(ANN, "ours"))
    sending.deliver()
    new_worker().poll()
    assert [(text.sender, text.words) for text in sending.games.texts] == [(ANN.phone, "by RCS")]


def test_texts_are_fetched_again_if_redis_drops_while_they_are_applied(
    sending, twilio, new_worker, deployed
):
    def down(text):
        raise RedisDown

    miss(twilio, "AT 1", ago=600)
    with pytest.raises(RedisDown):
        new_worker(down).poll()
    new_worker().poll()
    assert sending.games.order == ["AT 1"]


def test_a_text_that_breaks_the_referee_does_not_hold_up_the_rest(twilio, new_worker, deployed):
    taken = []
    miss(twilio, "poison")
    miss(twilio, "47")
    new_worker(lambda text: taken.append(int(text.body))).poll()
    assert taken == [47]


def test_paging_is_bounded(sending, twilio, new_worker, deployed, monkeypatch):
    monkeypatch.setattr(missed, "PAGE_SIZE", 2)
    monkeypatch.setattr(missed, "MOST_PAGES", 2)
    for body in "abcdef":
        miss(twilio, body)
    new_worker().poll()
    assert sending.games.order == list("cdef")


def test_workers_that_are_up_to_date_share_one_poll(sending, twilio, new_worker, deployed):
    workers = [new_worker(), new_worker()]
    for worker in workers:
        worker.poll()
    miss(twilio, "AT 1")
    for worker in workers:
        worker.poll()
    assert sending.games.order == []


def test_a_tag_sent_during_an_outage_is_heard_before_any_timer_rings(
    sending, twilio, new_worker, deployed
):
    new_worker().poll()
    miss(twilio, "TAG")
    restarted = new_worker()
    ticking = tick.Tick(restarted, sending.games.ring_timers)
    ticking()
    restarted.poll()
    ticking()
    assert sending.games.order == ["TAG", "timers"]


def test_a_worker_that_lost_redis_looks_again_at_once_and_before_any_timer(
    sending, twilio, new_worker, deployed
):
    ring_timers = Mock(side_effect=RedisDown)
    worker = new_worker()
    worker.poll()
    ticking = tick.Tick(worker, ring_timers)
    with pytest.raises(RedisDown):
        ticking()
    miss(twilio, "TAG")
    ticking()
    worker.poll()
    assert (ring_timers.call_count, sending.games.order) == (1, ["TAG"])


def test_timers_wait_while_twilio_is_out_of_reach_but_not_for_ever(sending, new_worker):
    worker = new_worker()
    worker.poll()
    ticking = tick.Tick(worker, sending.games.ring_timers)
    with freeze_time(datetime.now(UTC) + timedelta(minutes=1)) as clock:
        ticking()
        assert sending.games.order == []
        clock.tick(tick.LONGEST_HOLD + 1)
        ticking()
    assert sending.games.order == ["timers"]


@pytest.mark.parametrize(
    ("fault", "rings"), [(Fault.ERROR_BEFORE_STORING, 2), (Fault.DROP_BEFORE_STORING, 0)]
)
def test_a_list_that_twilio_refuses_holds_timers_only_briefly_and_only_once(
    sending, twilio, new_worker, monkeypatch, fault, rings
):
    monkeypatch.setattr(missed, "TRIES_A_PAGE", 1)
    monkeypatch.setattr(tick, "HOLD_WHEN_REFUSED", 0.05)
    twilio.faults.rates = {fault: 1}
    ticking = tick.Tick(new_worker(), sending.games.ring_timers)
    ticking()
    time.sleep(0.05)
    for _ in range(2):
        with pytest.raises(TWILIO_ERRORS):
            new_worker().poll()
        ticking()
    assert sending.games.order == ["timers"] * rings
