"""Signed webhooks in and Twilio's SDK out, with real web, worker and Redis processes between."""

import re
from collections import Counter

import pytest

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.simulator.stack import Stack
from scotland_yard_sms.simulator.twilio.faults import Fault
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from tests.faults import script
from tests.faults.script import ORGANIZER
from tests.game import PAIRS, Game
from tests.processes import eventually

BOARD = load_board("toronto")
DESKS = dict(PAIRS[1:])


@pytest.fixture
def five_turns(redis):
    written = script.write(0, BOARD, turns=5, seed=0)
    rehearsal = Game(redis, BOARD, phones=written.phones, organizers=[ORGANIZER])
    script.control(written, script.begin(rehearsal, turns=5))  # which adds each ANYWAY
    return written


@pytest.fixture
def stack(five_turns):
    variables = {"ORGANIZERS": five_turns.phones[ORGANIZER]}
    with StandIn() as twilio, Stack(twilio, webs=2, workers=2, variables=variables) as stack:
        yield stack
        stack.check()


@pytest.fixture
def game(stack, five_turns):
    return Game.on(stack, five_turns.phones).gather(organizer=ORGANIZER).begin(organizer=ORGANIZER)


def test_eight_phones_play_five_turns_and_the_logs_give_nothing_away(stack, game, five_turns):
    for name, body in [*five_turns.texts, ("Dee", "TAG"), ("Sam", "CAUGHT")]:
        game.text(name, body)

    for phone in game.phones.values():
        stack.twilio.wait_for(phone, "Game over", timeout=30)
    for desk in map(game.phone, DESKS.values()):
        heard = "\n".join(stack.twilio.inbox(desk))
        assert set(re.findall(r"[Tt]urn (\d)", heard)) == set("12345")
    view = game.view("Sam")
    assert len(view.route) == 16
    secrets = [*game.phones, *game.phones.values(), view.code, view.link, view.replay, "DECLARE"]
    assert [each for each in secrets if each.lstrip("+") in stack.logs] == []
    assert "Traceback" not in stack.logs


def test_of_200_racing_reports_each_posted_twice_none_is_lost_or_applied_twice(
    stack, game, five_turns
):
    for name, body in five_turns.texts[:2]:
        game.text(name, body)
    # No stop twice for one detective, which the rules would take for a resend.
    reports = [(detective, stop.id) for stop in BOARD.stops for detective in DESKS][:200]

    stack.twilio.faults.rates = {Fault.DOUBLED_WEBHOOK: 1}
    racing = [
        stack.twilio.text_soon(game.phones[DESKS[name] if stop % 2 else name], f"AT {stop}")
        for name, stop in reports
    ]
    assert Counter(text.result().webhook_statuses for text in racing) == {(200, 200): 200}

    game.text(ORGANIZER, "FINISH ANYWAY")
    log = eventually(lambda: game.view(ORGANIZER).result and game.replay(ORGANIZER)).log
    assert sorted((entry.detective, entry.stop) for entry in log) == sorted(reports)
