from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.rules.chase.clues import OffPlan
from tests.game import NOON, Game


def test_he_hears_his_rides_as_soon_as_he_is_through(chase):
    assert "Next, streetcar 504 east to stop forty-eight" in chase.call("Sam").heard


def test_he_can_hear_his_plans_and_hears_where_one_leads_before_it_counts(robbery):
    call = robbery.call("Sam", "1 47# 1")
    assert "To hear your plans, press 5." in call.heard
    assert "You can ride streetcar, then" in call.press("5")
    assert "It can end at " in call.press("2 223")
    assert not robbery.state.clues


def test_a_dispatcher_learns_where_he_could_be_and_sends_her_detective(redis):
    game = Game(redis, load_board("toronto")).gather().begin().rob(66, "subway subway subway")
    call = game.call("Ana")
    assert call.press("3").startswith("His declared rides end at stop thirteen, Spadina")
    assert call.press("2 65#").startswith("Send Dee to stop sixty-five, King and Spadina.")
    assert call.press("1").startswith(
        "Dee is sent to stop sixty-five, King and Spadina, about 12 minutes away."
    )
    [(name, way)] = game.unread()
    assert name == "Dee"
    assert "Ride Line 1 towards Vaughan to 66 St Andrew" in way
    assert "Ride Line 1 towards Vaughan to stop sixty-six" in game.call("Dee").heard


def test_where_he_could_be_is_given_by_number_alone_if_there_are_many_stops(redis):
    game = Game(redis, load_board("toronto")).gather().begin().rob(6, "bus bus bus")
    assert game.call("Ana", "3").heard.startswith(
        "His declared rides end at 3, 5, 7, 12, 14 or 24."
    )


def test_a_detective_asks_the_way_aloud_and_hears_the_rest_after_each_report(redis):
    game = Game(redis, load_board("toronto")).gather().begin().rob(66, "subway subway subway")
    call = game.call("Dee")
    assert call.press("3").startswith("The clues do not come to you.")
    assert call.say("how do I get to King and Spadina").startswith("The way to stop sixty-five")
    assert "Saint Andrew, about 4 minutes. The status has the rest." in call.press("1")
    assert "Change to streetcar 504 towards Dufferin" in call.press("5")
    assert "Ride streetcar 504 towards Dufferin" in call.press("1 66# 1")
    assert "That is the destination." in call.press("1 65# 1")


def test_a_spoken_destination_is_never_taken_for_a_report(redis):
    game = Game(redis, load_board("toronto")).gather().begin().rob(66, "subway subway subway")
    game.text("Dee", "AT 30")
    assert game.call("Ana").say("send Dee to Union").startswith("Send Dee to stop seventy-one")
    assert game.call("Dee").say("go to Union").startswith("The way to stop seventy-one")
    assert game.call("Dee", "2").say("Spadina").startswith("The way to stop thirteen")


def test_either_side_asks_for_a_ruling_by_call(chase):
    chase.text("Dee", "TAG")
    assert (
        "Sam asks the organizer to rule on the showdown with Dee."
        in chase.call("Sam", "4 0 1").heard
    )
    assert "You are asked to rule." in chase.messages()["Olga"][-1]


def test_after_a_closure_he_keys_only_the_modes_that_are_left(redis):
    game = Game(redis, load_board("toronto")).gather().begin().rob(65, "streetcar subway subway")
    game.text("Sam", "AT 66")
    game.text("Olga", "CLOSE LINE 1")
    call = game.call("Sam")
    assert "A closure breaks your plan" in call.heard
    assert "Your two modes" in call.press("2")
    assert "Turn 1 declared: streetcar, streetcar, bus." in call.press("23 1")
    assert not any(isinstance(clue, OffPlan) for clue in game.state.clues)


def test_after_skipped_reports_he_chooses_among_the_routes_that_fit(redis):
    game = Game(redis, load_board("toronto")).gather().begin().rob(3, "bus bus subway")
    call = game.call("Sam", "1 10#")
    first, second, _ = call.press("1").split("Did you skip a report?")[1].split("press ", 2)
    assert "stop two" in first
    assert "stop four" in second
    assert call.press("2").startswith("Stop four")
    assert game.route == [3]
    call.press("1")
    assert game.route == [3, 4, 12, 10]


def test_a_claim_made_during_his_call_is_heard_at_the_next_prompt_and_only_once(chase):
    call = chase.call("Sam")
    chase.text("Dee", "TAG")
    assert call.press("1").startswith("Dee claims a tag. To answer, press 4")
    assert "claims a tag" not in call.press("*#")
    chase.text("Dee", "WITHDRAW")
    assert call.wait().startswith("The chase goes on.")


def test_a_claim_does_not_lose_the_move_that_he_was_confirming(chase):
    call = chase.call("Sam", "1 48#")
    chase.text("Dee", "TAG")
    assert "Dee claims a tag." in call.press("1")
    assert chase.route == [47, 48]


def test_a_game_that_ends_during_a_call_ends_the_call(chase):
    call = chase.call("Dee")
    chase.text("Sam", "CAUGHT ANYWAY")
    assert "The detectives win!" in call.press("1")
    assert call.over


def test_no_news_is_told_before_the_pin(chase):
    call = chase.ring("Sam")
    chase.text("Dee", "TAG")
    assert "claims" not in call.wait()


def test_a_caller_hears_of_a_rare_bus_and_of_the_head_start(redis):
    game = Game(redis, load_board("toronto"), now=NOON).gather().begin("SET HEADSTART 10")
    game.rob(7, "bus bus bus").wait(4 * 60)
    assert "every 27 minutes" in game.call("Sam", "5").heard
    assert "The detectives wait at H Q for 6 minutes more." in game.call("Dee", "5").heard


def test_at_a_dead_end_he_hears_the_key_for_being_stuck_and_can_say_so(redis):
    game = Game(redis, load_board("toronto")).gather().begin("SET BLACK 0")
    game.rob(75, "streetcar streetcar bus").text("Sam", "AT 74")
    call = game.call("Sam")
    assert "To say you are stuck, press 6" in call.heard
    assert "did not catch" not in call.say("I'm stuck")


def test_a_caller_hears_every_closure(chase):
    chase.text("Olga", "CLOSE STOP " + " ".join(map(str, sorted(chase.board.numbered)[-9:])))
    heard = chase.call("Dee", "5").heard
    assert heard.partition("Closed:")[2].count("stop ") >= 9
    assert "MAP" not in heard
