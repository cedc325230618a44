"""Whole workers, as real processes."""

import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from redis import Redis
from rq import Worker

from scotland_yard_sms.channels.sms import outbox
from scotland_yard_sms.channels.sms.jobs import SEND_TEXTS, job_queue, worker_is_alive
from scotland_yard_sms.channels.sms.outbox import Outbox
from scotland_yard_sms.storage.private_redis import PrivateRedis
from tests.processes import Command, eventually, variables_for
from tests.sms.sending import ANN, Sending, clue, long, phone


@pytest.fixture
def worker(twilio, redis, redis_url, tmp_path):
    @contextmanager
    def start(**variables):
        others = Worker.count(redis)
        variables |= variables_for(twilio)
        with Command("worker", tmp_path, REDIS_URL=redis_url, **variables) as process:
            eventually(lambda: Worker.count(redis) > others)
            yield process
        assert process.popen.returncode == 0

    return start


def rq_info(redis_url):
    command = [sys.executable, "-m", "rq.cli", "info", "--raw", "--url", redis_url]
    return subprocess.check_output(command, text=True)


def test_a_job_is_enqueued_with_its_messages_and_a_worker_runs_it(
    worker, sending, twilio, redis, redis_url
):
    sending.queue(clue(ANN, "Turn 1"))
    [job] = job_queue(redis).jobs
    assert (job.func_name, job.args, job.kwargs) == (SEND_TEXTS, [], {})
    assert "queue texts 1" in rq_info(redis_url)
    with worker():
        assert twilio.wait_for(ANN.phone).body == "Turn 1"
        eventually(lambda: Worker.all(redis)[0].successful_job_count)
        assert "queue texts 0" in rq_info(redis_url)


def test_one_job_sends_for_all_that_have_piled_up_behind_it(worker, sending, twilio, redis):
    for index in range(40):
        sending.queue(clue(phone(index), "Turn 1"))
    assert job_queue(redis).count == 40
    with worker(SEND_RATE="0"):
        twilio.wait_until(lambda: len(twilio.sent) == 40)
        eventually(lambda: not job_queue(redis).count)
        assert Worker.all(redis)[0].successful_job_count < 20


def test_a_worker_shows_that_it_is_alive_and_signs_off(worker, redis):
    assert not worker_is_alive(redis)
    with worker():
        eventually(lambda: worker_is_alive(redis))
    assert Worker.count(redis) == 0


def test_a_message_whose_job_is_lost_is_still_sent(worker, sending, twilio, monkeypatch):
    monkeypatch.setattr(outbox, "enqueue_sending", lambda *_: None)
    with worker():
        sending.queue(clue(ANN, "Turn 1"))
        assert twilio.wait_for(ANN.phone).body == "Turn 1"


def test_two_workers_send_each_message_once_in_order_and_at_one_pace(worker, sending, twilio):
    bodies, rate = [long(f"Turn {turn}") for turn in range(5)], 100
    with worker(SEND_RATE=str(rate)), worker(SEND_RATE=str(rate)):
        queued_at = time.time()
        for body in bodies:
            sending.queue(*(clue(phone(index), body) for index in range(10)))
        twilio.wait_until(lambda: len(twilio.sent) >= 50)
    assert all(twilio.inbox(phone(index).phone) == bodies for index in range(10))
    assert twilio.sent[-1].at - queued_at >= 49 / rate


def test_a_worker_that_is_stopped_sees_its_sends_through(worker, sending, twilio, redis):
    twilio.latency = 0.5
    with worker():
        sending.queue(clue(ANN, "Turn 1"))
        eventually(lambda: redis.exists("post:out"))
    assert twilio.inbox(ANN.phone) == ["Turn 1"]
    assert Outbox(redis).is_empty()


def test_a_worker_outlives_a_redis_that_is_killed_in_mid_send(twilio, tmp_path):
    twilio.latency = 0.2
    private = PrivateRedis(tmp_path)
    with (
        Redis.from_url(private.url) as redis,
        Command("worker", tmp_path, **variables_for(twilio)),
    ):
        with private.running() as server:
            Sending(redis, twilio).queue(clue(ANN, long("Turn 1")), clue(ANN, long("Turn 2")))
            eventually(lambda: redis.exists("post:out"))
            server.kill()
        time.sleep(2 * twilio.latency)
        with private.running():
            eventually(Outbox(redis).is_empty)
    assert twilio.inbox(ANN.phone) == [long("Turn 1"), long("Turn 2")]


def test_a_worker_waits_for_a_redis_that_is_down_and_still_stops(tmp_path):
    with Command("worker", tmp_path) as worker:
        eventually(lambda: "failed: ConnectionError" in worker.log)
    assert worker.popen.returncode == 0
