import pytest

from benchmarks.corpus.views import ROSTER, during_a_claim, number, seen_by
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.transit import EVERYTHING, Stretch
from scotland_yard_sms.rules.commands import Doubt, Guess, Unclear

FROM_ANY_SEAT = {
    "NEW GAME": cmd.NewGame(),
    "MRX Mary Jo": cmd.CastMrX("Mary Jo"),
    "PAIR Mary Jo Sam": cmd.Pair("Mary Jo", "Sam"),
    "SET TURNS 6": cmd.Set(turns=6),
    "SET GRACE 90": cmd.Set(grace=90),
    "SET GRACE 2 min": cmd.Set(grace=120),
    "SET HQ St George": cmd.Set(hq=number("St George")),
    "SET ROBBERY HIDDEN": cmd.Set(robbery_hidden=True),
    "SET HEADSTART 10": cmd.Set(headstart=10),
    "SET HEADSTART 0": cmd.Set(headstart=0),
    "SET ABOARD ON": cmd.Set(stay_aboard=True),
    "SET ABOARD OFF": cmd.Set(stay_aboard=False),
    "SET ROBBERY SHOWN": cmd.Set(robbery_hidden=False),
    "SET HINTS ON": cmd.Hints(on=True),
    "SET HINTS OFF": cmd.Hints(on=False),
    "BEGIN": cmd.Begin(),
    "BEGIN ANYWAY": cmd.Begin(anyway=True),
    "CLOSE 8": cmd.Close((8,)),
    "OPEN ALL": cmd.Open(EVERYTHING),
    "SET BLACK 2": cmd.Set(black_tickets=2),
    "SET REVEAL 3": cmd.Set(reveal_every=3),
    "SET REVEAL every 3 turns": cmd.Set(reveal_every=3),
    "DECLINE Marco": cmd.Decline("Marco"),
    "APPEAL": cmd.Appeal(),
    "CLOSE stop 7": cmd.Close((7,)),
    "CLOSE line 7": cmd.Close("7 Bathurst"),
    "CLOSE 504": cmd.Close("504 King"),
    "CLOSE 29 Dufferin": cmd.Close("29 Dufferin"),
    "CLOSE 1 Yonge-University": cmd.Close("1 Yonge-University"),
    "OPEN King": cmd.Open((number("King"),)),
    "OPEN King streetcar": cmd.Open("504 King"),
    "REMOVE Dee": cmd.Remove("Dee"),
    "HOST Sam": cmd.Host("Sam"),
    "APPROVE Marco": cmd.Approve("Marco"),
    "FINISH": cmd.Finish(),
    "FINISH ANYWAY": cmd.Finish(anyway=True),
    "LEAVE ANYWAY": cmd.Leave(anyway=True),
    "CAUGHT ANYWAY": cmd.Caught(anyway=True),
    "AT 38 41 ANYWAY": cmd.At((38, 41), anyway=True),
    "STUCK 47 ANYWAY": cmd.Stuck(47, anyway=True),
    "BLACK 47 ANYWAY": cmd.Black(47),
    "UNDO ANYWAY": cmd.Undo(anyway=True),
    "BLACK": cmd.Black(),
    "ROCK Dee": cmd.Throw(cmd.Hand.ROCK, "Dee"),
    "WITHDRAW Mary Jo": cmd.Withdraw("Mary Jo"),
    "APPROVE Mary Jo 0412": cmd.Approve("Mary Jo", "0412"),
    "OPEN LINE 114 Queens Quay East": cmd.Open("114 Queens Quay East"),
    "REMATCH": cmd.Rematch(),
    "FIELD": cmd.Prefer(cmd.Post.FIELD),
    "DESK": cmd.Prefer(cmd.Post.DESK),
    "UNDO": cmd.Undo(),
    "PAUSE": cmd.Pause(),
    "RESUME": cmd.Resume(),
    "SOS": cmd.Sos(),
    "LEAVE": cmd.Leave(),
    "AT 47": cmd.At((47,)),
    "Stop 47": cmd.At((47,)),
    "AT 12 21 30": cmd.At((12, 21, 30)),
    "AT King & Spadina": cmd.At((number("King & Spadina"),)),
    "DECLARE bus subway streetcar": cmd.Declare((Mode.BUS, Mode.SUBWAY, Mode.STREETCAR)),
    "BLACK Union": cmd.Black(number("Union")),
    "STUCK 12": cmd.Stuck(12),
    "CAUGHT": cmd.Caught(),
    "DISPUTE": cmd.Dispute(),
    "SHOOTOUT Dee": cmd.Shootout("Dee"),
    "SHOOTOUT WON Mary Jo": cmd.Won("Mary Jo"),
    "SHOOTOUT WON": cmd.Won(),
    "SHOOTOUT LOST": cmd.Lost(),
    "TAG": cmd.Tag(),
    "TAG Xavier": cmd.Tag(),
    "WITHDRAW": cmd.Withdraw(),
    "HQ": cmd.Hq(),
    **{hand.upper(): cmd.Throw(hand) for hand in cmd.Hand},
    **{form.typed: cmd.Ask(**form.given) for form in cmd.Ask.usage.forms if form.typed != "WHERE"},
    "RIDES": cmd.Rides(),
    "RIDES bus bus subway": cmd.Rides((Mode.BUS, Mode.BUS, Mode.SUBWAY)),
    "CLOSE 44 32 23": cmd.Close((44, 32, 23)),
    "CLOSE LINE 1 FROM St George TO Union": cmd.Close(Stretch("1 Yonge-University", 14, 71)),
    "SET DESKS OFF": cmd.Set(desks=False),
    "RULING VOID": cmd.Adjudicate(upheld=False),
    "RULING TAG Dee": cmd.Adjudicate(upheld=True, claimant="Dee"),
    "RULING REOPEN": cmd.Overturn(),
}


@pytest.mark.parametrize("text", FROM_ANY_SEAT)
def test_an_exact_form_acts_at_once_from_any_seat_in_any_case(text):
    for view in map(seen_by, ROSTER):
        for typed in (text, text.upper(), text.lower(), f" {text.title()}.\n", f"{text}!!"):
            assert read(typed, view) == (FROM_ANY_SEAT[text],), (view.me.name, typed)


@pytest.mark.parametrize("text", [text for text in FROM_ANY_SEAT if text != "NEW GAME"])
def test_an_offer_may_be_copied_with_its_quotation_marks(text):
    for view in map(seen_by, ROSTER):
        for typed in (f'"{text.upper()}"', f"“{text.upper()}”."):
            assert read(typed, view, lambda _: True) == (FROM_ANY_SEAT[text],), typed


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("UNDO, AT 66", (cmd.Undo(), cmd.At((66,)))),
        ("AT 31, BLACK 12, AT 14", (cmd.At((31,)), cmd.Black(12), cmd.At((14,)))),
        ("AT 31, 22, BLACK", (cmd.At((31, 22)), cmd.Black())),
        (
            "AT 22 ANYWAY, DECLARE bus, bus, bus",
            (cmd.At((22,), anyway=True), cmd.Declare((Mode.BUS,) * 3)),
        ),
    ],
)
def test_exact_forms_chain_with_commas(text, commands):
    for view in map(seen_by, ("Xavier", "Wanda")):
        assert read(text, view) == read(text.lower(), view) == read(f'"{text}"', view) == commands


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("please set turns 6, begin", (cmd.Set(turns=6), cmd.Begin())),
        ("SET MEET Union, at 2\nBEGIN", (cmd.Set(meet="Union, at 2"), cmd.Begin())),
        ("close 44. ALL lunch, go home", (cmd.Close((44,)), cmd.Announce("lunch, go home"))),
        ("ALL lunch, BEGIN at 2", (cmd.Announce("lunch, BEGIN at 2"),)),
        ("close 44, 32, signal problems", (Guess((cmd.Close((44, 32)),)),)),
    ],
)
def test_an_organizers_orders_chain_in_any_case_and_never_cut_a_message(text, commands):
    assert read(text, seen_by("Olive")) == commands


def test_a_closure_from_an_organizer_who_plays_is_never_offered_as_a_report():
    view = seen_by("Xavier", organizer="Xavier")
    assert read("close 44, signal problems", view)[0] == Guess((cmd.Close((44,)),))
    assert read("close 44 signal problems", view)[0] == Unclear(Doubt.WHICH_CLOSURE)


def test_chat_after_his_report_is_never_taken_for_a_message_to_all():
    for view in (seen_by("Xavier"), seen_by("Wanda")):
        assert not any(isinstance(c, cmd.Announce) for c in read("AT 47, ALL clear", view))


@pytest.mark.parametrize(
    "text",
    [
        *("ROCK, PAPER, SCISSORS", "UNDO, AT 999", "pause, leave", "CAUGHT, no way"),
        *("CAUGHT... as if", "CAUGHT (jk)", "BLACK - should i?", "AT 35 (almost)", "TAG, maybe"),
    ],
)
def test_what_only_starts_like_an_exact_form_does_not_act(text):
    for view in map(during_a_claim, ("Xavier", "Dee")):
        assert not any(isinstance(each, cmd.Order) for each in read(text, view))


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("TAG (last one said not delivered)", cmd.Tag()),
        ("TAG, first one not delivered", cmd.Tag()),
        ("PAUSE. cant talk", cmd.Pause()),
    ],
)
def test_an_exact_form_acts_in_spite_of_an_aside(text, command):
    assert read(text, seen_by("Dee")) == (command, cmd.Say(text))


def test_a_latecomer_is_approved_by_name_and_perhaps_the_end_of_a_number():
    view = seen_by("Olive", removed=("Lin 2", "Mary", "Agent 0007"))
    assert read("APPROVE lin 2", view) == (cmd.Approve("Lin 2"),)
    assert read("APPROVE Lin 2 0412", view) == (cmd.Approve("Lin 2", "0412"),)
    assert read("APPROVE Mary", view) == (cmd.Approve("Mary"),)
    assert read("APPROVE Agent 0007", view) == (cmd.Approve("Agent 0007"),)
    assert read("APPROVE Zed", view) == (Unclear(Doubt.WHICH_PLAYER, view.waiting),)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Marco AT 28", cmd.At((28,), "Marco")),
        ("mary jo at museum", cmd.At((number("Museum"),), "Mary Jo")),
        ("AT Marco 28", cmd.At((28,), "Marco")),
        ("AT 47 Mary Jo ANYWAY", cmd.At((47,), "Mary Jo", anyway=True)),
        ("at 28 marco", cmd.At((28,), "Marco")),
        ("GO Marco 28", cmd.Go(28, "Marco")),
        ("GO 28 Mary Jo", cmd.Go(28, "Mary Jo")),
        ("Marco TAG", cmd.Tag("Marco")),
        ("TAG Marco", cmd.Tag("Marco")),
        ("Mary Jo HQ", cmd.Hq("Mary Jo")),
        ("marco rock", cmd.Throw(cmd.Hand.ROCK, "Marco")),
        ("Marco SHOOTOUT LOST", cmd.Lost("Marco")),
        ("Dee AT 28", cmd.At((28,), "Dee")),
    ],
)
def test_a_dispatcher_of_two_says_which_detective(text, command):
    assert read(text, seen_by("Sam")) == (command,)


@pytest.mark.parametrize("sender", ["Wanda", "Xavier", "Marco", "Sam"])
def test_where_someone_else_is_makes_news_and_not_a_report(sender):
    assert read("Dee at 28", seen_by(sender)) == (cmd.Say("Dee at 28"),)


@pytest.mark.parametrize(
    ("sender", "text", "doubt"),
    [
        ("Xavier", "AT Narnia", Doubt.NO_SUCH_STOP),
        ("Dee", "AT 999", Doubt.NO_SUCH_STOP),
        ("Dee", "AT 504", Doubt.NO_SUCH_STOP),
        ("Dee", "AT 47 Museum", Doubt.WHICH_STOP),
        ("Dee", "AT", Doubt.WHICH_STOP),
        ("Sam", "Marco AT Narnia", Doubt.NO_SUCH_STOP),
        ("Xavier", "BLACK 80", Doubt.NO_SUCH_STOP),
        ("Xavier", "STUCK Narnia", Doubt.OFF_THE_MAP),
        ("Xavier", "STUCK", Doubt.WHERE_STUCK),
        ("Xavier", "DECLARE bus bus", Doubt.WHICH_MODES),
        ("Xavier", "DECLARE bus bus ferry", Doubt.WHICH_MODES),
        ("Dee", "DECLARE bus", Doubt.WHICH_MODES),
        ("Xavier", "SHOOTOUT Zed", Doubt.WHICH_PLAYER),
        ("Xavier", "SHOOTOUT WON Zed", Doubt.WHICH_PLAYER),
        ("Olive", "MRX Zed", Doubt.WHICH_PLAYER),
        ("Olive", "APPROVE Marko", Doubt.WHO_IS_WAITING),
        ("Olive", "PAIR Dee", Doubt.HOW_TO_PAIR),
        ("Olive", "PAIR Dee Zed", Doubt.HOW_TO_PAIR),
        ("Olive", "CLOSE Narnia", Doubt.WHICH_CLOSURE),
        ("Olive", "CLOSE line 99", Doubt.WHICH_CLOSURE),
        ("Olive", "SET HQ Narnia", Doubt.NO_SUCH_STOP),
        ("Olive", "SET TURNS -1", Doubt.HOW_TO_SET),
        ("Olive", "SET TURNS 2.5", Doubt.HOW_TO_SET),
        ("Olive", "SET TURNS many", Doubt.HOW_TO_SET),
        ("Olive", "ALL", Doubt.NO_MESSAGE),
    ],
)
def test_an_exact_form_gone_wrong_is_asked_about(sender, text, doubt):
    assert [getattr(each, "doubt", each) for each in read(text, seen_by(sender))] == [doubt]
    for typed in (text.upper(), text.lower()):
        assert read(typed, seen_by(sender))[0].doubt is doubt


def test_in_small_letters_it_may_be_for_the_partner_too():
    assert read("at hotel", seen_by("Dee")) == (Unclear(Doubt.NO_SUCH_STOP), cmd.Say("at hotel"))


def test_a_dispatcher_who_names_nobody_on_the_roster_is_asked():
    assert read("Zed AT 28", seen_by("Sam"))[0] == Unclear(Doubt.WHICH_PLAYER)


def test_a_name_that_is_nearly_right_is_offered_or_gets_its_candidates():
    assert read("REMOVE marko", seen_by("Olive")) == (Guess((cmd.Remove("Marco"),)),)
    assert read("MRX mar", seen_by("Olive")) == (Unclear(Doubt.WHICH_PLAYER, ("Marco", "Mary Jo")),)


@pytest.mark.parametrize("name", ["King", "Rock", "Will", "R2D2", "Sam 2", "D'Arcy", "Anne-Marie"])
def test_a_name_may_look_like_a_stop_a_command_or_a_number(name):
    roster = {name if each == "Marco" else each: seat for each, seat in ROSTER.items()}
    desk, mr_x = seen_by("Sam", roster=roster), seen_by("Xavier", roster=roster)
    for text in (f"{name} AT 28", f"AT {name} 28", f"{name} is at 28"):
        assert read(text, desk) == (cmd.At((28,), name),)
    assert read(f"{name} ROCK", desk) == (cmd.Throw(cmd.Hand.ROCK, name),)
    assert read(f"PAIR {name} Sam", desk) == (cmd.Pair(name, "Sam"),)
    assert read(f"SHOOTOUT WON {name}", mr_x) == (cmd.Won(name),)
    assert read("AT King", mr_x) == (cmd.At((number("King"),)),)
    assert read("ROCK", mr_x) == (cmd.Throw(cmd.Hand.ROCK),)


def test_messages_keep_the_senders_own_words():
    assert read("team Café at 47?", seen_by("Dee")) == (cmd.Team("Café at 47?"),)
    assert read("all Lunch is at 1", seen_by("Olive")) == (cmd.Announce("Lunch is at 1"),)
    assert read("ALL hello", seen_by("Dee")) == (cmd.Announce("hello"),)
    assert read("SOS: fell, 北 exit", seen_by("Dee")) == (cmd.Sos("fell, 北 exit"),)


def test_an_organizer_who_is_mr_x_does_not_broadcast_by_accident():
    view = seen_by("Xavier", organizer="Xavier")
    assert read("all subway", view) == (cmd.Declare((Mode.SUBWAY,) * 3),)
    for text in ("all clear at 47", "All aboard at Queen", "All:) see you"):
        assert not any(isinstance(each, cmd.Announce) for each in read(text, view))
    for text in ("ALL lunch", "all: lunch"):
        assert read(text, view) == (cmd.Announce("lunch"),)


def test_sos_acts_unless_it_may_be_short_for_sorry():
    view = seen_by("Dee")
    for words in ("fell down, first text not delivered", "help https://maps.app.goo.gl/a"):
        assert read(f"SOS {words}", view) == read(f"sos {words}", view) == (cmd.Sos(words),)
    assert read("sos im late", view) == (cmd.Say("sos im late", urgent=True),)


@pytest.mark.parametrize(
    "text", ["AT 66. ALL GOOD, GOING TO KING", "AT 68\nALL clear, next is TMU"]
)
def test_an_organizer_who_is_mr_x_tells_nobody_else_what_follows_his_report(text):
    assert not any(
        isinstance(c, cmd.Announce) for c in read(text, seen_by("Xavier", organizer="Xavier"))
    )


def test_an_organizer_can_pause_or_resume_in_a_chain_of_orders():
    view = seen_by("Dee", organizer="Dee")
    assert read("close 44, pause", view) == (cmd.Close((44,)), cmd.Pause())
    assert read("RESUME, ALL go", view) == (cmd.Resume(), cmd.Announce("go"))
