from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis, RedisError

from tests.game import Game
from tests.voice.test_pins import action, wrong_pin


def test_every_webhook_of_a_call_can_be_retried_for_the_same_answer(chase):
    call = chase.ring("Sam")
    for keys in (chase.view("Sam").pin, "1", "48#", "1", "7", "1", "6", "4#", "1"):
        assert call.retry() == call.documents[-1]
        call.press(keys)
    messages = chase.messages()
    assert call.retry() == call.documents[-1]
    assert chase.route == [47, 4]
    assert len(messages["Ana"]) == 1
    assert chase.messages() == {}


def test_two_inputs_under_one_call_sid_are_both_input(chase):
    chase.call("Sam", "1 48# 1  1 47# 1")
    assert chase.route == [47, 48, 47]


def test_an_old_confirmation_does_not_answer_a_later_read_back(chase):
    call = chase.call("Sam", "1 48# 1")
    confirmation = call.requests[-1]
    call.press("1 47#")
    chase.webhook(*confirmation)
    assert chase.route == [47, 48]


def test_retries_that_overlap_commit_once_and_get_one_answer(chase):
    call = chase.call("Dee", "9")
    request = action(call), call.requests[-1][1] | {"Digits": "1"}
    with chase.clock(), ThreadPoolExecutor(4) as pool:
        (answer,) = set(pool.map(lambda _: chase.webhook(*request), range(4)))
    assert "emergency services" in answer
    assert len(chase.messages()["Sam"]) == 1


def fail_after_the_rules_commit(call, keys, redis, monkeypatch):
    real = redis.set

    def set_but_for_the_call(key, *args, **options):
        if key == f"call:{call.sid}":
            raise RedisError
        return real(key, *args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(redis, "set", set_but_for_the_call)
        assert "check your status" in call.press(keys)


def test_an_order_whose_answer_was_lost_is_not_given_again(chase, redis, monkeypatch):
    call = chase.call("Dee", "9")
    fail_after_the_rules_commit(call, "1", redis, monkeypatch)
    assert "I have that already" in call.retry()
    assert len(chase.messages()["Sam"]) == 1


def test_a_wrong_pin_whose_answer_was_lost_is_still_wrong(chase, redis, monkeypatch):
    call = chase.ring("Sam")
    fail_after_the_rules_commit(call, wrong_pin(chase), redis, monkeypatch)
    assert "Wrong pin" in call.retry()


@pytest.fixture
def no_redis(tmp_path):
    with Redis(unix_socket_path=str(tmp_path / "gone"), retry=None) as client:
        yield client


def test_with_redis_down_the_caller_hears_an_apology(no_redis):
    call = Game(no_redis).ring("Olga")
    assert call.heard.startswith("Sorry")
    assert call.over
