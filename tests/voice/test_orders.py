from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.rules.state import Ending, Phase

TO_BATHURST = "1 48# 1"


def test_a_stop_is_read_back_by_number_and_name_and_counts_only_once_confirmed(robbery):
    call = robbery.call("Sam", "1 47#")
    assert call.heard.endswith(
        "stop forty-seven, King and Spadina. To confirm, press 1. To start over, press 2."
    )
    assert robbery.route == []
    assert call.press("1").startswith("Recorded: stop forty-seven, King and Spadina.")
    assert robbery.route == [47]


def test_declaring_a_turn_takes_nine_presses_with_the_pin(robbery):
    robbery.text("Sam", "AT 47")
    robbery.ring("Sam").press(robbery.view("Sam").pin + "2" + "223" + "1")
    assert robbery.view("Sam").secrets.plan == (Mode.STREETCAR, Mode.STREETCAR, Mode.BUS)


def test_the_caller_hears_what_a_text_would_have_told_them_and_the_others_are_texted(robbery):
    call = robbery.call("Sam", "1 47# 1  2 223 1")
    assert "Turn 1 declared: streetcar, streetcar, bus." in call.heard
    assert "Next, streetcar 504 east to stop forty-eight, King and Bathurst" in call.heard
    assert set(robbery.messages()) == {"Priya", "Dee", "Ana", "Marco", "Kim", "Ben"}


def test_starting_over_asks_for_the_stop_again(chase):
    call = chase.call("Sam", "1 2# 2")
    assert chase.route == [47]
    call.press("48# 1")
    assert chase.route == [47, 48]


def test_a_call_dropped_at_the_read_back_commits_nothing(chase):
    chase.call("Sam", "3 12#").hang_up()
    assert chase.view("Sam").secrets.has_ticket
    assert (chase.route, chase.messages()) == ([47], {})


def test_a_stop_that_the_rules_refuse_gets_their_reason_and_is_asked_for_again(chase):
    call = chase.call("Sam", "1 5#")
    assert "is not one streetcar move from stop forty-seven, King and Spadina." in call.heard
    assert "give it again. Or press star, then pound, for the menu, and then 6 to" in call.heard
    call.press("48# 1")
    assert chase.route == [47, 48]


def test_the_black_ticket_is_named_only_where_it_would_help(robbery):
    robbery.text("Sam", "AT 48", "DECLARE streetcar streetcar streetcar")
    call = robbery.call("Sam", "1 7#")
    assert "3 to use the black ticket, or 6 to say you are stuck. Which stop?" in call.heard
    call.press("*# 3 5#")
    assert "and then 6 to say you are stuck. Black ticket to which stop?" in call.heard
    call.press("7# 1")
    assert robbery.route == [48, 7]


def test_a_refused_stop_that_was_said_at_the_menu_is_asked_for_again(chase):
    call = chase.call("Sam")
    call.say("At 5.")
    call.press("48# 1")
    assert chase.route == [47, 48]


def test_a_stop_refused_after_its_read_back_is_asked_for_again(chase):
    call = chase.call("Dee", "1 47#")
    chase.text("Sam", "SHOOTOUT WON Dee")
    assert "Which stop?" in call.press("1")
    assert "You are back in the chase." in call.press("1# 1")


def test_a_third_refusal_ends_the_call_with_no_keys_to_press(chase):
    call = chase.call("Sam", "1 5#")
    call.press("5#")
    assert not call.over
    assert "press" not in call.press("5#")
    assert call.over


def test_a_plan_that_cannot_be_ridden_is_asked_for_again(robbery):
    call = robbery.call("Sam", "1 47# 1  2 111")
    assert "cannot ride subway, subway, subway" in call.heard
    call.press("223 1")
    assert robbery.view("Sam").phase is Phase.CHASE


def test_a_stop_that_is_held_is_not_called_recorded(chase):
    call = chase.call("Sam", "1 49#")
    assert "does not fit yet" in call.heard
    assert "On hold" in call.press("1")
    assert "Recorded" not in call.heard
    assert chase.route == [47]
    assert "forty-eight, King and Bathurst, then stop forty-nine" in call.heard
    assert call.press("1").count("Recorded") == 2
    assert chase.route == [47, 48, 49]


def test_a_stop_given_twice_is_not_called_recorded(chase):
    for name in ("Sam", "Dee"):
        assert "Recorded" in chase.call(name, TO_BATHURST).heard
        heard = chase.call(name, TO_BATHURST).heard
        assert "Already have stop forty-eight" in heard
        assert "Recorded" not in heard


def test_a_stop_that_the_partner_gave_is_questioned_before_it_counts_as_doubling_back(chase):
    chase.text("Priya", "AT 48")
    call = chase.call("Priya", "1 47# 1")
    assert "Your partner gave stop forty-seven" in call.heard
    assert chase.route == [47, 48]  # the 1 keyed ahead did not answer a question not yet heard
    call.press("1")
    assert chase.route == [47, 48, 47]


def test_a_question_that_arises_after_the_read_back_is_put_to_the_caller(robbery):
    robbery.text("Sam", "AT 49", "DECLARE streetcar streetcar streetcar")
    call = robbery.call("Sam", "1 48#")
    robbery.text("Priya", "AT 48 47")
    assert "Your partner gave stop forty-eight" in call.press("1")
    assert robbery.route == [49, 48, 47]
    call.press("1")
    assert robbery.route == [49, 48, 47, 48]


def test_moving_the_robbery_next_door_is_questioned_and_then_done(robbery):
    call = robbery.call("Sam", "1 47# 1  1 48#")
    assert call.heard.startswith(
        "Confirm it to make stop forty-eight, King and Bathurst the robbery."
    )
    call.press("1")
    assert robbery.route == [48]


def test_a_second_declaration_is_not_called_declared(chase):
    call = chase.call("Sam", "2 232")
    assert "would be held" in call.heard
    assert call.press("1").startswith("On hold for now: streetcar, bus, streetcar.")
    assert "On hold" in call.press("5")


def test_an_order_overtaken_after_its_read_back_is_refused_aloud(chase):
    call = chase.call("Dee", "4 1")
    chase.text("Marco", "PAUSE")
    assert call.press("1").startswith("The game is paused.")
    assert chase.view("Sam").standoffs == ()


def test_keys_pressed_ahead_of_a_refusal_do_not_run_on_into_other_orders(chase):
    call = chase.call("Dee", "6 91# 1")  # 9 then 1 would be an SOS
    assert call.heard.startswith("Only Mister X's side can do that.")
    assert chase.messages() == {}


def test_the_black_ticket_stuck_and_undo_have_their_keys(chase):
    call = chase.call("Sam", "3 12# 1")
    assert not chase.view("Sam").secrets.has_ticket
    assert "Undo stop twelve, Queen and Spadina." in call.press("7")
    call.press("1")
    assert chase.view("Sam").secrets.has_ticket
    assert "The detectives will be told" in call.press("6 4#")
    call.press("1")
    assert "4 St George" in chase.messages()["Ana"][-1]


def test_anyone_can_pause_resume_and_send_an_sos(chase):
    call = chase.call("Marco", "8 1")
    assert chase.view("Sam").paused
    assert "To resume, press 8" in call.heard
    call.press("8 1")
    assert not chase.view("Sam").paused
    chase.messages()
    assert "call emergency services" in call.press("9 1")
    assert "SOS" in chase.messages()["Sam"][0]


def test_a_dispatcher_of_two_chooses_which(chase):
    call = chase.call("Ben", "1 47#")
    assert call.heard.endswith("Which detective? For Marco, press 1. For Kim, press 2.")
    assert call.press("2").startswith("Kim at stop forty-seven")
    call.press("1")
    assert [(p.detective, p.stop) for p in chase.view("Sam").positions] == [("Kim", 47)]


def test_a_dispatcher_of_two_hears_whom_an_order_is_about_even_when_only_one_fits(chase):
    chase.text("Kim", "TAG")
    call = chase.call("Ben", "4 3")
    assert call.heard == "Which detective? For Kim, press 2."
    assert call.press("2").startswith("Withdraw the claim that Kim made.")


def test_a_claim_is_the_first_thing_that_mr_x_hears_and_agreeing_ends_the_game(chase):
    chase.call("Dee", "4 1 1")
    call = chase.call("Sam")
    assert call.heard.startswith("Dee claims a tag. For a tag or a shoot-out, press 4.")
    assert call.press("4 1 1").endswith(
        "Game over: Dee tagged Mister X. The detectives win! Goodbye."
    )
    assert call.over
    assert chase.view("Dee").result.ending is Ending.TAGGED


def test_being_caught_with_no_claim_open_cannot_be_keyed_through(chase):
    call = chase.call("Sam", "4 1 1")
    assert "Nobody has claimed a tag." in call.heard
    assert chase.view("Dee").result is None
    call.press("1")
    assert chase.view("Dee").result.ending is Ending.TAGGED


def test_a_disputed_tag_is_settled_by_throws_and_the_loser_returns_by_hq(chase):
    chase.call("Dee", "4 1 1")
    assert "Sealed: rock. The result will come by text." in chase.call("Sam", "4 2 1  4 7 1").heard
    assert "both threw rock. Throw, or ask for a ruling." in chase.call("Dee", "4 7 1").heard
    chase.call("Sam", "4 8 1")
    call = chase.call("Dee", "4 7 1")
    assert call.heard.startswith(
        "You lost the shoot-out, paper beats rock. You are out. Report at H Q, stop one, Union."
    )
    assert "You are back in the chase." in call.press("4 6 1")
    assert chase.view("Dee").me.out is None


def test_a_claim_can_be_withdrawn_and_a_shoot_out_disputed(chase):
    assert "Dee withdrew the claim." in chase.call("Dee", "4 1 1  4 3 1").heard
    assert "Marco lost a shoot-out and is out" in chase.call("Sam", "4 4 2 1").heard
    assert "Marco disputes the shoot-out. Throw" in chase.call("Marco", "4 2 1").heard


def test_a_caller_at_a_dead_end_is_told_the_ways_out(robbery):
    robbery.text("Sam", "AT 48", "DECLARE streetcar bus bus")
    heard = robbery.call("Sam", "1 49# 1").heard
    assert "No bus goes from here. Use the black ticket, or say that you are stuck." in heard
