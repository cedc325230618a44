"""The real games in front of the outbox."""

import pytest

from scotland_yard_sms.channels.sms.outbox import Outbox
from tests.game import Game
from tests.sms.sending import NUMBER, Sending, phone


@pytest.fixture
def game(redis):
    return Game(redis, outbox=Outbox(redis)).gather().begin()


@pytest.fixture
def deliver(game, redis, twilio):
    """Sends all that waits, and gives what each name has got since the game began."""
    sending = Sending(redis, twilio, game.services.referee)
    sending.deliver()
    before = len(twilio.sent)

    def deliver():
        sending.deliver()
        texts = twilio.sent[before:]
        return {
            name: "\n".join(text.body for text in texts if text.to == to)
            for name, to in game.phones.items()
        }

    return deliver


def test_error_21610_with_no_keyword_seen_is_an_opt_out(game, deliver, twilio):
    twilio.account.opted_out.add((game.phone("Ana"), NUMBER))
    game.rob(1, "subway streetcar bus")
    got = deliver()
    assert game.view("Ana").me.opted_out
    assert "Ana" in got["Olga"]
    assert "turn 1" in got["Dee"].lower()


def test_the_organizer_is_told_who_cannot_be_reached(game, deliver, twilio):
    twilio.faults.refused[game.phone("Ana")] = 21614
    game.rob(1, "subway streetcar bus")
    assert deliver()["Olga"].count("Ana") == 1


def test_secrets_that_wait_for_a_phone_do_not_follow_it_out_of_its_seat(game, deliver):
    view = game.view("Sam")
    game.rob(1, "subway streetcar bus")
    game.phones["New"] = phone(9999).phone
    game.text("New", f"REJOIN {view.code} Sam {view.pin}")
    got = deliver()
    assert "Union" in got["New"]
    assert got["Sam"]
    assert "Union" not in got["Sam"]
