import re

import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.model import Mode
from tests.voice.smalltown import BOARD, ROBBERY, lobby_in


def offered(call):
    return "".join(re.findall(r"press (\d)", call.heard))


def test_before_the_game_there_is_only_status_and_sos(lobby):
    call = lobby.call("Marco")
    assert "has not begun" in call.heard
    assert offered(call) == "5"
    call.press("*")
    assert offered(call) == "3590"
    assert call.press("4").startswith("There is no chase just now.")


def test_each_seat_is_offered_only_what_it_can_do_now(robbery):
    assert offered(robbery.call("Sam", "*")) == "125890"
    robbery.rob(*ROBBERY)
    assert offered(robbery.call("Sam", "*")) == "134567890"
    assert offered(robbery.call("Sam", "4")) == "1345"
    assert offered(robbery.call("Dee", "*")) == "1245890"
    assert offered(robbery.call("Dee", "4")) == "145"
    assert offered(robbery.call("Olga", "*")) == "3589"


def test_the_main_menu_gives_the_next_step_s_keys_and_star_gives_the_rest(chase):
    first = {name: chase.call(name) for name in ("Sam", "Dee", "Ana", "Olga")}
    assert {name: offered(call) for name, call in first.items()} == {
        "Sam": "15",
        "Dee": "124",
        "Ana": "235",
        "Olga": "5",
    }
    assert all(call.heard.endswith("For more, press star.") for call in first.values())
    assert first["Dee"].press("9").startswith("Send an S O S")


def test_a_spent_ticket_is_not_offered_and_its_key_says_why(chase):
    chase.text("Sam", "BLACK 12")
    call = chase.call("Sam", "*")
    assert "3" not in offered(call)
    assert call.press("3").startswith("You have no black ticket left.")


def test_a_detective_who_is_out_is_offered_the_way_back_and_no_call(chase):
    chase.text("Sam", "SHOOTOUT WON Dee")
    call = chase.call("Dee")
    assert "You are out until you report at H Q, stop one, Union." in call.heard
    assert offered(call) == "45"
    call.press("*")
    assert offered(call) == "4589"
    call.press("4")
    assert offered(call) == "26"


def test_hq_is_offered_only_to_whoever_has_a_detective_out_and_its_key_always_works(chase):
    assert "H Q" not in chase.call("Dee").heard
    assert "Recorded: stop one" in chase.call("Dee", "4 6 1").heard
    assert "6" not in offered(chase.call("Ben", "4"))
    chase.text("Sam", "SHOOTOUT WON Kim")
    assert "For a tag, a shoot-out or H Q, press 4" in chase.call("Ben").heard
    assert "6" in offered(chase.call("Ben", "4"))


def test_the_hq_keys_work_before_the_chase(robbery):
    assert "4" not in offered(robbery.call("Dee"))
    assert "Recorded: stop one" in robbery.call("Dee", "4 6 1").heard


def test_a_tag_is_not_offered_in_ones_own_shoot_out_though_its_key_works(chase):
    chase.text("Sam", "SHOOTOUT Marco")
    assert "For a shoot-out, press 4" in chase.call("Marco").heard
    assert offered(chase.call("Marco", "4")) == "45789"
    assert chase.call("Ben", "4 1").heard == "Which detective? For Kim, press 2."
    assert "Marco claims to have tagged" in chase.call("Marco", "4 1 1").heard


def test_hq_can_also_be_reported_as_a_stop(chase):
    chase.text("Sam", "SHOOTOUT WON Dee")
    assert "You are back in the chase." in chase.call("Dee", "1 1# 1").heard


def test_throws_are_offered_only_during_a_shoot_out(chase):
    chase.call("Sam", "4 3 1 1")
    assert offered(chase.call("Dee", "4")).endswith("789")
    assert not offered(chase.call("Marco", "4")).endswith("789")


@pytest.mark.parametrize("keys", ["4 *", "1 *#", "1 47# *"])
def test_star_goes_back_to_the_main_menu(chase, keys):
    assert offered(chase.call("Dee", keys)) == "124"


@pytest.mark.parametrize("keys", ["", "1", "4", "1 47#"])
def test_silence_is_prompted_twice_more_and_then_the_call_ends(chase, keys):
    call = chase.call("Dee", keys)
    prompt = call.wait()
    assert call.wait() == prompt
    assert not call.over
    assert call.wait().endswith("Goodbye.")
    assert call.over
    assert chase.view("Dee").positions == ()


@pytest.mark.parametrize(
    ("keys", "wrong", "why"),
    [
        ("1", "999#", "There is no stop 999."),
        ("2", "129", "That was not three modes."),
        ("1 47#", "3", "That is not a choice."),
    ],
)
def test_wrong_keys_are_prompted_twice_more_and_then_the_call_ends(robbery, keys, wrong, why):
    call = robbery.call("Sam", keys)
    for _ in range(3):
        assert not call.over
        assert call.press(wrong).startswith(why)
    assert call.over


def test_a_right_answer_forgives_earlier_silence(chase):
    call = chase.call("Dee")
    for keys in ("1", "47#", "1"):
        call.wait()
        call.wait()
        call.press(keys)
    assert "Recorded" in call.heard


def test_a_call_cannot_go_on_for_ever(lobby, monkeypatch):
    monkeypatch.setattr("scotland_yard_sms.channels.voice.calls.MAX_EXCHANGES", 5)
    assert lobby.call("Dee", "555").over is False
    assert lobby.call("Dee", "5555").over


def test_modes_go_by_the_names_that_the_city_gives_them(redis):
    game = lobby_in(redis, replace(BOARD, mode_names={Mode.STREETCAR: "tram"})).begin()
    call = game.call("Sam", "1 47# 1  2")
    assert "1 for subway, 2 for tram, 3 for bus" in call.heard
    assert call.press("223").startswith("Declare tram, tram, bus.")


def test_no_name_can_break_the_twiml(redis):
    name = 'A&B </Say><Hangup/> \x07\x00 "{0}" 🕵 \ufffe, C'
    stops = tuple(replace(stop, name=name) if stop.id == 47 else stop for stop in BOARD.stops)
    call = lobby_in(redis, replace(BOARD, stops=stops)).begin().call("Sam", "1 47#")
    assert "stop forty-seven, A and B" in call.heard
    assert "Recorded" in call.press("1")
    assert not call.over


def test_status_tells_each_seat_what_it_knows(chase):
    chase.text("Dee", "AT 4")
    chase.text("Sam", "AT 48")
    assert chase.call("Sam", "5").heard.count(
        "Turn 1 of 5. Mister X is at stop forty-eight, King and Bathurst. Left: streetcar, bus. "
        "1 black ticket left. Dee at stop four, Saint George, just now. "
        "No position yet for Marco and Kim. Next, streetcar 504 "
    )
    assert chase.call("Ana", "5").heard.startswith(
        "Turn 1 of 5. Mister X last seen in turn 1 at stop forty-seven, King and Spadina, "
        "as of 12:00. "
        "Turn 1: streetcar, streetcar, bus, as of 12:00."
    )
    detective = chase.call("Dee", "5").heard
    assert "Ana has the clues" in detective
    assert "forty-seven" not in detective


def test_past_nine_detectives_each_takes_two_keys(lobby):
    for name in (f"Pat{letter}" for letter in "abcdefghijklmnop"):
        lobby.text(name, f"JOIN {lobby.view('Olga').code} {name}")
    call = lobby.begin().rob(*ROBBERY).call("Sam", "4 3")
    name = re.search(r"For (\w+), press 1 0\.", call.heard)[1]
    assert call.press("10").startswith(f"Call a shoot-out with {name}.")
