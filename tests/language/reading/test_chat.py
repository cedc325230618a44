import pytest
from msgspec.structs import replace

from benchmarks.corpus.views import dee_at, during_a_claim, mr_x_at, seen_by
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.clues import Declaration
from scotland_yard_sms.rules.commands import At, Guess, Say

PLAN = (Mode.BUS, Mode.BUS, Mode.SUBWAY)


@pytest.mark.parametrize("text", ["5 min late", "8:15 at Union", "on the 504", "504"])
def test_times_and_routes_are_chat(text):
    assert [type(each) for each in read(text, seen_by("Xavier"))] == [Say]


@pytest.mark.parametrize(
    "text", ["at 35?", "at 35 is fine", "almost at 35", "should i do bus bus subway"]
)
def test_chat_that_might_pass_for_a_command_is_marked(text):
    assert read(text, seen_by("Xavier")) == (Say(text, resembles=True),)


@pytest.mark.parametrize(
    ("sender", "text"),
    [
        ("Dee", "is he at 47?"),
        ("Priya", "get off at 31"),
        ("Priya", "bus bus subway"),
        ("Dee", "meet me at union"),
        ("Xavier", "on the bus"),
    ],
)
def test_ordinary_talk_of_the_game_costs_no_notice(sender, text):
    assert read(text, seen_by(sender)) == (Say(text),)


@pytest.mark.parametrize("text", ["i twisted my ankle", "security wants a word", "can we hold on?"])
def test_trouble_is_marked_urgent(text):
    assert read(text, seen_by("Dee")) == (Say(text, urgent=True),)


def test_a_remark_beside_a_report_still_reaches_the_partner():
    text = "at 31, I can see him!"
    assert read(text, seen_by("Dee")) == (At((31,)), Say(text))
    assert read(text, seen_by("Dee", listeners=())) == (At((31,)),)
    assert read("at 31 thanks", seen_by("Dee")) == (At((31,)), Say("at 31 thanks"))
    assert read("ok im at 31 now", seen_by("Dee")) == (At((31,)),)


def test_a_question_that_may_be_for_the_partner_is_answered_and_passed_on():
    status, text = cmd.Ask(cmd.Topic.STATUS), "whats the last clue"
    assert read(text, seen_by("Priya")) == (status, Say(text))
    assert read("whats the status", seen_by("Priya")) == (status,)


def test_two_acts_keep_their_order_and_share_one_offer():
    view = seen_by("Xavier")
    assert read("at 22. next bus bus subway", view) == (At((22,)), cmd.Declare(PLAN))
    text = "at castle, bus bus subway"
    assert read(text, view) == (Guess((At((18,)), cmd.Declare(PLAN))), Say(text))


@pytest.mark.parametrize(
    ("sender", "text", "order"),
    [
        ("Dee", "tagged him", cmd.Tag()),
        ("Dee", "tagged him!!", cmd.Tag()),
        ("Dee", "scratch that", cmd.Undo()),
        ("Xavier", "stuck at st andrew, train delayed", cmd.Stuck(66)),
        ("Dee", "i lost the shootout", cmd.Lost()),
        ("Xavier", "she got me", cmd.Caught()),
        ("Xavier", "beat Dee", cmd.Won("Dee")),
        ("Xavier", "“bus bus subway”", cmd.Declare(PLAN)),
    ],
)
def test_what_would_be_published_or_final_is_only_offered(sender, text, order):
    assert read(text, seen_by(sender)) == (Guess((order,)), Say(text))


@pytest.mark.parametrize(
    ("sender", "text", "order"),
    [("Wanda", "bus bus subway", cmd.Declare(PLAN)), ("Priya", "47", cmd.At((47,)))],
)
def test_what_may_be_a_dispatchers_advice_is_passed_on_as_well(sender, text, order):
    assert read(text, seen_by(sender)) == (Guess((order,)), Say(text))


def test_same_as_last_time_is_his_latest_declaration():
    view = seen_by("Xavier")
    clues = (Declaration(1, 0, (Mode.BUS,) * 3), Declaration(2, 0, PLAN))
    assert read("same as last time", replace(view, clues=clues))[0] == Guess((cmd.Declare(PLAN),))
    assert read("same as last time", view)[0] == cmd.Unclear(cmd.Doubt.WHICH_MODES)


def test_a_count_between_two_modes_gets_both_readings_back():
    readings = ("bus bus subway", "bus subway subway")
    assert read("bus 2x subway", seen_by("Xavier")) == (
        cmd.Unclear(cmd.Doubt.WHICH_MODES, readings),
        Say("bus 2x subway"),
    )


def test_a_very_long_text_is_chat_but_its_sender_is_told():
    text = "at 35 " + "and so on " * 100
    assert read(text, seen_by("Dee")) == (Say(text.strip(), resembles=True),)


@pytest.mark.parametrize(
    "text",
    [
        *("thanks :-* <3", "<3", "</3", "<333", ":3", "+1", ";-*", "8-)", "@_@", "*_*", "$5", "5%"),
        *("6 plus", "7 up", "queueing...", "tired. bt ok", "Yeah T.T", "T_T", "s s"),
        *("me 2", "4 sure", "want 2 go", "wait 4 me", "2 tired", "stuck 4 ages", "arrived 2 late"),
        *("im busy", "Sorry, can't talk", "I'm driving, call you later", "text not delivered"),
        *("i fell asleep", "BEGIN:VCARD VERSION:3.0", "All the best", "close the door", "STOP it"),
    ],
)
def test_symbols_shorthand_and_stock_replies_are_plain_chat(text):
    for view in (mr_x_at(63), dee_at(64), seen_by("Wanda"), seen_by("Priya")):
        assert read(text, view) == (Say(text),), view.me.name


@pytest.mark.parametrize(
    "text",
    [
        *("ok", "OK", "k", "Okkk 👍", "yes", "Yes", "yep", "👍", "👍🏽", "ok thanks", "good"),
        *("yes im at the desk", "not sure yet", "no signal here", "dont worry", "already home"),
    ],
)
def test_small_talk_answers_no_claim(text):
    for view in map(during_a_claim, ("Xavier", "Wanda", "Dee", "Priya")):
        assert read(text, view) == (Say(text),), view.me.name


@pytest.mark.parametrize("text", ["im dead", "i am so dead", "im beat"])
def test_mr_x_is_not_dead_with_no_shoot_out_open(text):
    assert read(text, seen_by("Xavier")) == read(text, during_a_claim("Xavier")) == (Say(text),)


@pytest.mark.parametrize("text", ["bay", "Bay!", "15", "ok union", "king and spadina"])
def test_a_bare_stop_from_his_dispatcher_is_advice(text):
    assert read(text, seen_by("Wanda")) == (Say(text),)


def test_a_bare_stop_may_be_an_answer_to_the_partner():
    asked = seen_by("Dee", spoken_to=True)
    assert read("10", seen_by("Dee")) == read("AT 10", asked) == (At((10,)),)
    assert read("10", asked) == (Guess((At((10,)),)), Say("10"))
    assert read("union", asked) == (Guess((At((71,)),)), Say("union"))


@pytest.mark.parametrize(
    ("text", "stop"),
    [
        ("ok 55", 55),
        ("#20", 20),
        ("(20)", 20),
        ("20 ^^", 20),
        ("3", 3),
        ("back at 5", 5),
        ("At 4. Lets eat", 4),
    ],
)
def test_what_may_be_a_count_or_an_hour_is_only_offered(text, stop):
    assert read(text, dee_at(64)) == (Guess((At((stop,)),)), Say(text))


@pytest.mark.parametrize(
    "hedge", [" right", " i think", ", maybe", "\nsoon", ". nearly", " (not yet)"]
)
def test_a_report_with_a_hedge_after_it_is_only_offered(hedge):
    for text in (f"at 31{hedge}", f"AT 31{hedge}"):
        assert read(text, seen_by("Dee")) == (Guess((At((31,)),)), Say(text))


@pytest.mark.parametrize("text", ["at 31, maybe he went north", "at 31. who do you think saw him"])
def test_a_hedge_about_something_else_leaves_a_report_sure(text):
    assert read(text, seen_by("Dee")) == (At((31,)), Say(text))


def test_a_small_number_is_a_stop_to_someone_next_to_it():
    assert read("3", dee_at(2)) == read("back at 3", dee_at(2)) == (At((3,)),)


@pytest.mark.parametrize("text", ["AT hospital SOS", "AT 999, emergency", "DECLARE emergency"])
def test_a_call_for_help_is_passed_on_however_garbled_the_command_beside_it(text):
    assert read(text, seen_by("Dee"))[-1] == Say(text, urgent=True)


@pytest.mark.parametrize("rest", ["oh wait its", "actually its", "wait now at", "oh wait"])
def test_a_report_that_is_put_right_in_the_same_text_offers_the_later_stop(rest):
    for view in (mr_x_at(65), dee_at(65)):
        text = f"at 66, {rest} 64"
        assert read(text, view) == (Guess((At((64,)),)), Say(text))


@pytest.mark.parametrize("rest", ["or is it 64", "wait... its 64", "hang on its 64", "oops its 5"])
def test_the_stop_that_was_taken_back_is_neither_recorded_nor_offered(rest):
    for view in (mr_x_at(65), dee_at(65)):
        assert "stops=(66," not in repr(read(f"at 66, {rest}", view))


@pytest.mark.parametrize(
    ("text", "order"), [("TAG please", cmd.Tag()), ("GO 66 please", cmd.Go(66))]
)
def test_an_order_with_a_please_is_offered(text, order):
    assert read(text, dee_at(65))[0] == Guess((order,))


@pytest.mark.parametrize("text", ["at 66 next i think", "at 66 next turn hopefully", "wait at 66"])
def test_a_plan_or_an_order_is_no_report(text):
    assert [type(each) for each in read(text, mr_x_at(65))] == [Say]


@pytest.mark.parametrize("text", ["AT 66, heading north", "AT 66, no sign", "AT 66 - train late"])
def test_a_dispatchers_report_with_a_remark_is_offered(text):
    assert read(text, dee_at(65, "Priya")) == (Guess((At((66,)),)), Say(text))
