import pytest

from scotland_yard_sms.simulator.calls import Dialled
from tests.settings import NUMBER


def test_a_partner_is_rung_from_the_games_number(chase):
    call = chase.call("Sam", "0")
    assert call.ringing == Dialled(chase.phones["Priya"], shown=NUMBER)
    call.finish_dial("completed")
    assert call.over
    assert chase.messages() == {}


@pytest.mark.parametrize("status", ["no-answer", "busy", "failed", "canceled"])
def test_no_answer_leaves_the_partner_one_text(chase, status):
    call = chase.call("Dee", "0")
    assert call.finish_dial(status).startswith("No answer. I am texting Ana")
    call.retry()
    ((name, (text,)),) = chase.messages().items()
    assert name == "Ana"
    assert "Dee" in text


def test_a_dispatcher_of_two_chooses_whom_to_call(chase):
    assert chase.call("Ben", "0 2").ringing.phone == chase.phones["Kim"]


@pytest.mark.parametrize("name", ["Dee", "Ana"])
def test_a_detective_who_is_out_is_not_put_through_either_way(chase, name):
    chase.text("Sam", "SHOOTOUT WON Dee")
    call = chase.call(name, "0")
    assert call.ringing is None
    assert "out until" in call.heard


def test_a_caller_with_no_partner_is_told_so(chase):
    assert chase.call("Olga", "0").heard.startswith("You have no partner to call.")
