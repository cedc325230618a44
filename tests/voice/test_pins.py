import logging
import re
from itertools import product

import pytest

from scotland_yard_sms.channels.twilio import RETRIES
from scotland_yard_sms.rules.limits import PIN_TRIES
from scotland_yard_sms.simulator.calls import Call
from tests.settings import NUMBER

ASK_PIN = "Enter your four-digit pin."


def wrong_pin(game):
    return f"{(int(game.view('Sam').pin) + 1) % 10_000:04}"


def is_at_the_pin(twiml):
    return ASK_PIN in twiml and not re.search(r"(?i)stop|press|hints|speech", twiml)


def action(call):
    return re.search('action="(.*?)#', call.documents[-1])[1]


VOUCHED = "TN-Validation-Passed-A"
DOUBTFUL = (None, "TN-Validation-Passed-B", f"{VOUCHED}-Diverted", "TN-Validation-Failed-A")


@pytest.mark.parametrize("name", ["Dee", "Ana"])
def test_a_hunter_whom_the_carrier_vouches_for_gives_no_pin(chase, name):
    assert "Recorded" in chase.ring(name, VOUCHED).press("1 2# 1")


@pytest.mark.parametrize(
    ("name", "stir_verstat"),
    [*product(["Sam", "Priya", "Olga"], [None, VOUCHED]), *product(["Dee", "Ana"], DOUBTFUL)],
)
def test_anyone_else_hears_nothing_but_the_request_for_a_pin(chase, name, stir_verstat):
    call = chase.ring(name, stir_verstat)
    assert call.heard == f"Scotland Yard. {ASK_PIN}"
    call.press("5#")
    call.press(wrong_pin(chase) if name == "Sam" else "12#")
    assert all(map(is_at_the_pin, call.documents))


@pytest.mark.parametrize("name", ["Dee", "Olga"])
def test_a_caller_who_has_had_no_role_text_is_told_how_to_get_the_pin(lobby, name):
    call = lobby.ring(name)
    assert "text the word commands" in call.wait()
    lobby.text(name, "COMMANDS")
    assert "has not begun" in call.press(re.search(r"PIN (\d+)", lobby.messages()[name][0])[1])


def test_a_pound_after_the_pin_does_no_harm(chase):
    chase.call("Sam", "# 1 48# 1")
    assert chase.route == [47, 48]


def test_wrong_pins_are_limited_across_calls_and_the_real_player_is_texted(chase):
    for _ in range(PIN_TRIES):
        assert chase.ring("Sam").press(wrong_pin(chase)).startswith("Wrong pin.")
    messages = chase.messages()
    assert list(messages) == ["Sam"]
    assert all("PIN" in message for message in messages["Sam"])
    call = chase.call("Sam")
    assert call.heard.startswith("Too many wrong pins.")
    assert call.over


def test_a_retried_wrong_pin_counts_once_and_is_still_wrong(chase):
    call = chase.ring("Sam")
    call.press(wrong_pin(chase))
    assert {call.retry() for _ in range(PIN_TRIES)} == {call.documents[-1]}
    assert "press 1" in call.press(chase.view("Sam").pin)


@pytest.mark.parametrize("field", ["CallSid", "From"])
def test_a_passed_pin_is_no_use_to_another_call_or_seat(chase, field):
    call = chase.call("Sam", "1 48#")
    another = {"CallSid": "CAanother", "From": chase.phone("Priya")}[field]
    form = call.requests[-1][1] | {field: another, "Digits": "1"}
    assert is_at_the_pin(chase.webhook(action(call), form))
    assert is_at_the_pin(chase.webhook(call.requests[-1][0], form))
    assert chase.route == [47]


def test_a_step_url_does_not_get_past_the_pin(chase):
    passed, fresh = chase.call("Sam"), chase.ring("Sam")
    assert is_at_the_pin(chase.webhook(action(passed), fresh.requests[-1][1] | {"Digits": "5"}))


def test_a_seat_that_moves_mid_call_leaves_the_old_phone_with_nothing(chase):
    call, view = chase.call("Sam", "5"), chase.view("Sam")
    chase.phones["Sam"] = "+14165550199"
    chase.text("Sam", f"REJOIN {view.code} Sam {view.pin}")
    assert "forty-seven" not in call.retry()
    assert "forty-seven" not in call.press("5")
    assert call.over


def test_a_vouched_hunter_who_is_dealt_mr_x_mid_call_is_asked_for_the_pin(chase):
    calls = {name: chase.ring(name, VOUCHED) for name in ("Dee", "Ana", "Marco", "Kim", "Ben")}
    chase.text("Olga", "FINISH ANYWAY", "REMATCH", "BEGIN")
    call = next(call for name, call in calls.items() if chase.view(name).secrets)
    call.press("5")
    assert is_at_the_pin(call.documents[-1])


@pytest.mark.parametrize("who", ["anonymous", "unknown", "", "+266696687", "+14165550198"])
def test_unknown_and_withheld_callers_hear_how_to_join_and_nothing_of_any_game(chase, redis, who):
    call = chase.ring(who)
    assert "join" in call.heard
    assert call.over
    redis.flushdb()
    assert chase.ring(who).documents == call.documents


def test_a_call_to_a_number_that_is_not_the_games_is_a_strangers(chase):
    call = Call(chase.webhook, f"{chase.url}/voice", chase.phones["Dee"], NUMBER[:-1] + "9")
    assert call.over


def test_no_url_or_log_holds_a_stop_a_pin_or_a_phone(chase, caplog):
    caplog.set_level(logging.DEBUG)
    call = chase.call("Sam", "1 48# 1 5")
    assert len(call.requests) == 6
    for url, _ in call.requests:
        assert re.fullmatch(f"https://game.example/voice(/[0-9a-f]{{16}}#{RETRIES})?", url)
    assert not re.search(f"Bathurst|416555|{chase.view('Sam').pin}", caplog.text)
