"""Signed webhooks in and Twilio's SDK out, with real web, worker and Redis processes between."""

import re
from collections import Counter

import pytest

from benchmarks.parties import BOARD, DETECTIVES, MR_X, ORGANIZER, PAIRS, Party
from scotland_yard_sms.simulator.stack import Stack
from scotland_yard_sms.simulator.twilio.faults import Fault
from scotland_yard_sms.simulator.twilio.stand_in import StandIn


@pytest.fixture
def party():
    return Party()


@pytest.fixture
def stack(party):
    variables = {"ORGANIZERS": party.phones[ORGANIZER]}
    with StandIn() as twilio, Stack(twilio, webs=2, workers=2, variables=variables) as stack:
        yield stack
        stack.check()


def send(stack, texts):
    for text in texts:
        assert stack.twilio.text(text.sender.phone, text.body).webhook_statuses[0] == 200


def test_eight_phones_play_five_turns_and_the_logs_give_nothing_away(stack, party):
    send(stack, party.lobby(stack.clerk))
    for _ in range(5):
        send(stack, party.turn())
    send(stack, [party.text("Dana", "TAG"), party.text(MR_X, "CAUGHT")])

    for phone in party.phones.values():
        stack.twilio.wait_for(phone, "Game over", timeout=30)
    for desk in party.desks:
        heard = "\n".join(stack.twilio.inbox(desk))
        assert set(re.findall(r"[Tt]urn (\d)", heard)) == set("12345")
    view = stack.clerk.view(party.phones[MR_X])
    assert len(view.route) == 16
    secrets = [*party.phones, *party.phones.values(), view.code, view.link, view.replay, "DECLARE"]
    assert [each for each in secrets if each.lstrip("+") in stack.logs] == []
    assert "Traceback" not in stack.logs


def test_of_200_racing_reports_each_posted_twice_none_is_lost_or_applied_twice(stack, party):
    send(stack, party.lobby(stack.clerk))
    send(stack, party.turn()[:1])
    # No stop twice for one detective, which the rules would take for a resend.
    reports = [(detective, stop.id) for stop in BOARD.stops for detective in DETECTIVES][:200]

    stack.twilio.faults.rates = {Fault.DOUBLED_WEBHOOK: 1}
    racing = [
        stack.twilio.text_soon(party.phones[PAIRS[name] if stop % 2 else name], f"AT {stop}")
        for name, stop in reports
    ]
    assert Counter(text.result().webhook_statuses for text in racing) == {(200, 200): 200}

    send(stack, [party.text(ORGANIZER, "FINISH ANYWAY")])
    view = stack.clerk.view(party.phones[ORGANIZER])
    log = stack.clerk.replay(view.game, view.replay).log
    assert sorted((entry.detective, entry.stop) for entry in log) == sorted(reports)
