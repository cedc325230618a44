import pytest

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.language.speech.places import place
from tests.voice.smalltown import lobby_in
from tests.voice.test_pins import action


@pytest.mark.parametrize("keys", ["", "1"])
@pytest.mark.parametrize("speech", ["Forty-seven.", "4 7", "four seven", "King and Spadina."])
def test_a_spoken_stop_is_read_back_at_the_menu_or_when_asked_for(chase, keys, speech):
    call = chase.call("Dee", keys)
    assert call.say(speech).startswith("Stop forty-seven, King and Spadina. To confirm")
    assert chase.view("Dee").positions == ()
    call.say("Yes.")
    assert chase.view("Dee").positions[0].stop == 47


@pytest.mark.parametrize("keys", ["", "1", "1 47#"])
@pytest.mark.parametrize("speech", ["tutu", "the next train is for Finch", "?"])
def test_unclear_speech_falls_back_to_the_keypad_for_the_rest_of_the_call(chase, keys, speech):
    call = chase.call("Dee", keys)
    assert call.say(speech).startswith("I did not catch that. Please use the keypad.")
    assert not call.takes_speech
    call.press("*#" if keys == "1" else "*")
    assert not call.takes_speech
    assert chase.messages() == {}


def test_a_turn_can_be_played_by_voice_alone(robbery):
    call = robbery.call("Sam")
    for speech in (
        *("Report a stop.", "47", "confirm"),
        *("Declare.", "Streetcar, street car, bus.", "Yes"),
        *("Black ticket", "Saint Andrew", "no", "Queen and Spadina", "One."),
    ):
        call.say(speech, confidence=0.4)
    assert robbery.route == [47, 12]


@pytest.mark.parametrize(
    ("name", "speech", "read_back"),
    [
        ("Sam", "I'm at King and Bathurst.", "Stop forty-eight, King and Bathurst."),
        ("Sam", "Took the streetcar to King and Bathurst.", "Stop forty-eight, King and Bathurst."),
        ("Sam", "Black 12", "Black ticket to stop twelve"),
        ("Sam", "Shoot out Marco.", "Call a shoot-out with Marco."),
        ("Dee", "Tag.", "You tagged Mister X."),
        ("Ben", "Kim at Union", "Kim at stop one, Union."),
        ("Dee", "S.O.S.", "Send an S O S"),
        ("Dee", "Headquarters.", "You reached H Q."),
        ("Dee", "Report at H Q", "You reached H Q."),
        ("Dee", "Claim a tag.", "You tagged Mister X."),
        ("Sam", "Call a shoot-out", "Which detective?"),
    ],
)
def test_a_whole_order_can_be_said_at_the_menu(chase, name, speech, read_back):
    assert chase.call(name).say(speech).startswith(read_back)


def test_a_detective_can_be_chosen_and_a_partner_called_by_name(chase):
    assert chase.call("Ben", "1 47#").say("Kim.").startswith("Kim at")
    call = chase.call("Dee")
    call.say("Call Ana.")
    assert call.ringing.phone == chase.phones["Ana"]


@pytest.mark.parametrize("speech", ["Leave.", "Cancel", "Finish", "team hello", "OK"])
def test_speech_cannot_give_up_a_seat_opt_out_or_chat(chase, speech):
    assert chase.call("Dee").say(speech).startswith(("I did not catch", "That is not a choice"))
    assert chase.messages() == {}


@pytest.mark.parametrize("keys", ["", "1", "4", "1 47#"])
def test_emergency_repeat_and_goodbye_are_understood_at_any_prompt(chase, keys):
    assert chase.call("Dee", keys).say("Emergency!").startswith("Send an S O S")
    call = chase.call("Dee", keys)
    heard = call.heard
    assert [call.say("Repeat, please.") for _ in range(4)] == [heard] * 4
    assert call.say("Goodbye.").endswith("Goodbye.")
    assert call.over
    assert (chase.view("Dee").positions, chase.messages()) == ((), {})


def test_repeat_gives_the_news_again_and_not_only_the_menu(chase):
    call = chase.call("Sam", "5")
    assert "Mister X is at stop forty-seven" in call.say("Say that again?")


@pytest.mark.parametrize(
    ("keys", "speech", "key"),
    [
        *(("", "For.", "4"), ("", "To", "2"), ("", "Won.", "1"), ("", "ate", "8")),
        *(("1", "too", "2#"), ("1 48#", "to", "2"), ("4", "won", "4")),
        ("1", "Headquarters.", "1#"),
    ],
)
def test_a_word_that_stands_for_a_digit_is_that_key(chase, keys, speech, key):
    assert chase.call("Sam", keys).say(speech) == chase.call("Sam", keys).press(key)


@pytest.mark.parametrize("keys", ["", "1", "1 47#"])
def test_a_time_or_an_amount_is_no_stop_and_is_asked_for_again(chase, keys):
    for speech in ("1:30", "at 4:07.", "4.7", "1/2", "4½", "$1.47", "£47", "47%", "4 p.m."):
        call = chase.call("Dee", keys)
        assert call.say(speech).startswith("I heard a time or an amount."), speech
        assert call.takes_speech


@pytest.mark.parametrize(
    ("answers", "reply"),
    [
        (
            ("Yep.", "Yes, please.", "Yeah, that's right", "Uh-huh.", "OK, go ahead"),
            "Spadina. To report",
        ),
        (
            ("Nah.", "No, thanks.", "That's not right", "Yeah, no.", "Start over"),
            "Which stop",
        ),
    ],
)
def test_yes_and_no_may_be_said_in_many_ways(chase, answers, reply):
    for speech in answers:
        call = chase.call("Dee", "1 47#")
        assert reply in call.say(speech), speech
        assert call.takes_speech


@pytest.mark.parametrize("keys", ["", "1"])
@pytest.mark.parametrize("speech", ["Yes, please.", "No thanks"])
def test_an_answer_to_no_question_leaves_speech_on(chase, keys, speech):
    call = chase.call("Dee", keys)
    assert call.say(speech).startswith("That is not a choice.")
    assert call.takes_speech


def test_a_time_that_comes_as_digits_is_no_stop(chase):
    call = chase.call("Dee", "1")
    form = call.requests[-1][1] | {"Digits": "4:7"}
    assert "I heard a time or an amount." in chase.webhook(action(call), form)


def test_won_is_no_digit_during_a_shoot_out(chase):
    chase.text("Sam", "SHOOTOUT Dee")
    assert chase.call("Dee").say("Won.").startswith("You won the shoot-out.")


def test_the_pin_is_never_listened_for(chase):
    assert not chase.ring("Sam").takes_speech


def test_every_toronto_stop_is_hinted_and_understood_as_it_is_spoken(redis):
    board = load_board("toronto")
    call = lobby_in(redis, board).begin().call("Dee", "1")
    hinted = call.documents[-1]
    for stop in board.stops:
        assert place(stop.name) in hinted
        assert f", {place(stop.name)}. To confirm" in call.say(place(stop.name))
        call.press("2")
