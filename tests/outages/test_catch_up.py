"""Texts count as they were sent, however the server came to hear of them."""

from contextlib import suppress
from unittest.mock import patch

import pytest
import requests
from redis import ConnectionError as RedisDown

from scotland_yard_sms.channels.sms import text_list
from scotland_yard_sms.channels.sms.inbound import IncomingText
from scotland_yard_sms.games.messages import Channel, giving
from scotland_yard_sms.games.outages import TUNNEL, Reach
from scotland_yard_sms.games.timekeeper import LONGEST_HOLD, MOVE_PATIENCE, SEQUEL_PATIENCE, TooSoon
from scotland_yard_sms.rules.commands import At, Sos, Tag
from scotland_yard_sms.rules.limits import HOUR, MINUTE
from scotland_yard_sms.rules.state import Ending
from scotland_yard_sms.simulator.twilio.faults import Fault
from tests.game import PAIRS
from tests.settings import NUMBER
from workers import catch_up


@pytest.fixture
def game(server):
    """Mr. X is at 1, with 3, 13 and 15 ahead of him. That is the whole game."""
    game = server.game.gather(PAIRS[:3]).begin("SET TURNS 1")
    game.rob(1, "subway streetcar bus")
    server.wait(20)
    return game


@pytest.fixture
def last_move(server, game):
    server.text("Sam", "AT 3 13 15")
    server.wait(4)


def ending(game):
    return game.state.result and game.state.result.ending


def test_an_undo_that_was_in_time_counts(server):
    game = server.game.gather(PAIRS[:3]).begin()
    with server.asleep():
        server.text("Sam", "AT 1", "DECLARE subway subway subway")
        server.wait(2)
        server.text("Sam", "UNDO", "DECLARE subway streetcar bus")
        for stop in (3, 13, 15):
            server.wait(3 * MINUTE)
            server.text("Sam", f"AT {stop}")
    server.wait(2)
    assert game.route == [1, 3, 13, 15]
    assert [clue.modes for clue in game.state.clues[1:]] == [("subway", "streetcar", "bus")]


def test_a_late_tag_is_late(server, game):
    with server.asleep():
        server.text("Sam", "AT 3 13 15")
        server.wait(10 * MINUTE)
        server.text("Dee", "TAG")
    server.wait(2)
    assert ending(game) is Ending.ESCAPED


def test_stops_that_were_minutes_apart_are_no_burst(server):
    board = server.game.board
    start, first, second, mode = next(
        (start, first, second, mode)
        for mode in board.modes
        for start in board.numbered
        for first in sorted(board.moves(start, mode))
        for second in sorted(board.moves(first, mode) & board.moves(start, mode))
    )
    game = server.game.gather(PAIRS[:3]).begin().rob(start, f"{mode} " * 3)
    with server.asleep():
        for stop in (first, second, start):
            server.wait(3 * MINUTE)
            server.text("Sam", f"AT {stop}")
    server.wait(2)
    assert game.route == [start, first, second, start]


@pytest.mark.parametrize(
    ("down", "lag"), [(2, 0), (0, 4 * MINUTE), pytest.param(0, 10 * MINUTE, marks=pytest.mark.deep)]
)
def test_a_timely_tag_wins_however_slow_the_list(server, game, last_move, down, lag):
    with server.asleep():
        server.text("Dee", "TAG")
        server.text("Sam", "CAUGHT")
        server.wait(3 * MINUTE)
    server.twilio.faults.list_lag = lag
    server.twilio.faults.list_is_down = True
    server.wait(down)
    server.twilio.faults.list_is_down = False
    server.wait(lag + 3)
    assert ending(game) is Ending.TAGGED


def test_a_sleep_in_the_middle_of_a_look_hides_nothing(server, game, last_move, monkeypatch):
    received = text_list.TextList.received

    def fall_asleep(*given):
        monkeypatch.setattr(text_list.TextList, "received", received)
        listed = received(*given)
        with server.asleep():
            server.text("Dee", "TAG")
            server.wait(3 * MINUTE)
        server.beat()
        server.send()
        return listed

    monkeypatch.setattr(text_list.TextList, "received", fall_asleep)
    for _ in range(10):
        server.wait(1)
    assert (ending(game), len(game.view("Sam").standoffs)) == (None, 1)


def test_a_lagging_list_holds_the_result_with_no_sign_of_a_gap(server, game):
    server.twilio.faults.list_lag = 40
    server.text("Sam", "AT 3 13 15")
    server.wait(110)
    with server.deaf():
        server.text("Dee", "TAG")
    server.wait(60)
    assert [each.detective for each in game.view("Sam").standoffs] == ["Dee"]


def test_with_nothing_wrong_the_result_comes_at_once(server, game, last_move):
    server.wait(118)
    assert ending(game) is Ending.ESCAPED
    assert "SETTLE" not in server.told("Olga")


def test_the_organizer_settles_a_result_that_twilio_will_not_confirm(server, game, last_move):
    server.twilio.faults.list_is_down = True
    server.wait(3 * MINUTE)
    server.text("Dee", "TAG", "SETTLE")
    server.wait(MINUTE)
    assert (ending(game), server.told("Olga").count('text "SETTLE"')) == (None, 1)
    assert "Got your text" in server.told("Dee")
    server.text("Olga", "SETTLE")
    server.wait(1)
    assert ending(game) is Ending.ESCAPED


def test_play_goes_on_if_the_list_stays_down_after_a_gap(server, game):
    with server.asleep():
        server.wait(30)
    server.twilio.faults.list_is_down = True
    server.text("Sam", "AT 3")
    server.wait(MOVE_PATIENCE - 5)
    assert game.route == [1]
    server.wait(10)
    assert game.route == [1, 3]
    assert "have everyone check STATUS" in server.told("Olga")


@pytest.mark.parametrize("outage", ["asleep", "web", "redis"])
def test_a_fresh_text_waits_behind_a_missed_one(server, game, outage):
    server.text("Sam", "AT 3")
    server.twilio.faults.list_lag = 40
    server.wait(45)
    with server.asleep() if outage == "asleep" else server.deaf():
        missed = server.text("Sam", "AT 13")
        server.wait(36)
    if outage == "web":
        server.restart_web()
    if outage == "redis":
        with patch.object(server.redis, "hset", side_effect=RedisDown), suppress(RedisDown):
            server.inbox.receive(IncomingText(missed.sid, missed.sender, NUMBER, missed.body))
    server.text("Sam", "UNDO")
    server.wait(45)
    assert game.route == [1, 3]
    assert "Undone: 13" in server.told("Sam")


def test_an_undo_that_was_overtaken_takes_back_nothing_later(server, game):
    server.text("Sam", "AT 3")
    server.twilio.faults.list_lag = 20
    with server.deaf():
        server.text("Sam", "UNDO")
    server.wait(10)
    server.text("Sam", "AT 13")
    server.wait(30)
    assert game.route == [1, 3, 13]


def test_an_sos_never_waits_but_pauses_in_its_turn(server, game):
    server.twilio.faults.list_is_down = True
    with server.asleep():
        server.text("Dee", "TAG")
        server.wait(30)
    server.text("Ana", "SOS")
    assert "SOS from Ana" in server.told("Sam")
    server.twilio.faults.list_is_down = False
    server.wait(3)
    view = game.view("Sam")
    assert (view.paused, len(view.standoffs), server.told("Sam").count("SOS from")) == (True, 1, 1)


def test_chat_waits_only_a_moment_and_goes_once(server, game):
    server.twilio.faults.list_is_down = True
    with server.asleep():
        server.wait(30)
    server.text("Ana", "he went east")
    server.wait(5)
    assert "he went east" in server.told("Dee")
    server.twilio.faults.list_is_down = False
    server.wait(3)
    assert server.told("Dee").count("he went east") == 1


def test_an_order_by_call_is_not_taken_ahead_of_missed_texts(server, game):
    with server.asleep():
        server.wait(30)
    with pytest.raises(TooSoon):
        game.do("Dee", Tag())
    assert "catching up" in game.call("Dee", "41 1").heard
    assert not game.view("Sam").standoffs


@pytest.mark.parametrize(("seconds", "times"), [(50, 0), (120, 1)])
def test_everyone_hears_of_a_gap_of_over_a_minute(server, game, seconds, times):
    with server.asleep():
        server.wait(seconds)
    server.wait(5)
    for name in ("Olga", "Sam", "Priya", "Dee", "Ana"):
        assert server.told(name).count("out of reach for 2 min") == times


@pytest.mark.parametrize("step", [45, -45, -10 * MINUTE, 10 * MINUTE])
def test_our_clock_may_be_wrong_or_jump(server, game, last_move, step):
    server.move_our_clock(step)
    server.wait(100)
    with server.deaf():
        server.text("Dee", "TAG")
    server.wait(5)
    assert game.view("Sam").standoffs
    server.text("Dee", "WITHDRAW")
    server.wait(20)
    assert ending(game) is Ending.ESCAPED


def test_a_text_that_is_listed_long_after_later_ones_is_applied(server, game):
    with server.deaf():
        late = server.text("Dee", "AT 5")
    del server.twilio.account.messages[late.sid]
    server.wait(9 * MINUTE)
    server.twilio.account.messages[late.sid] = late
    server.wait(catch_up.LONG_LOOK_EVERY + 4)
    server.text("Sam", "STATUS")
    server.wait(2)
    assert "Dee at 5 Bloor (9 min ago)" in server.told("Sam")


def test_missed_texts_are_found_across_pages(server, game, monkeypatch):
    monkeypatch.setattr(text_list, "PAGE_SIZE", 2)
    monkeypatch.setattr(text_list, "TRIES_A_PAGE", 3)
    with server.asleep():
        server.text("Dee", *(f"AT {stop}" for stop in range(2, 9)))
        server.wait(10)
    server.twilio.faults.script(Fault.TOO_MANY, Fault.DROP_BEFORE_STORING)
    server.wait(1)
    log = game.services.store.log(game.state.id)
    assert [entry.stop for entry in log] == list(range(2, 9))


def test_a_new_deployment_leaves_earlier_texts_alone(server):
    with server.asleep():
        server.text("Olga", "NEW GAME")
        server.redis.flushall()
        server.wait(2)
    server.restart_worker()
    server.wait(2 * MINUTE)
    assert server.game.view("Olga") is None


def test_nothing_is_fetched_that_might_have_outlived_its_seen_mark(server):
    with server.asleep():
        server.text("Olga", "NEW GAME")
        server.wait(2 * HOUR)
        server.text("Omar", "NEW GAME")
        server.wait(23 * HOUR)
    server.wait(2)
    assert (bool(server.game.view("Olga")), bool(server.game.view("Omar"))) == (False, True)


def test_what_the_webhook_would_ignore_is_ignored(server, game):
    sent = len(game.sent)
    with server.asleep():
        server.text("+54321", "from a short code")
        server.text(NUMBER, "from ourselves")
        server.text("Dee", "held back by Twilio").status = "failed"
        server.text(f"rcs:{game.phone('Dee')}", "by RCS")
    server.wait(4)
    assert [each.body for each in game.sent[sent:]] == ["Dee says: by RCS"]


def test_a_text_that_breaks_the_referee_does_not_hold_up_the_rest(server, game, monkeypatch):
    referee = game.services.referee
    take = referee.take
    monkeypatch.setattr(
        referee, "take", lambda text, at: take(text, at) if int(text.words[3:]) else 0
    )
    with server.asleep():
        server.text("Sam", "poison", "AT 3")
    server.wait(4)
    assert game.route == [1, 3]


@pytest.mark.parametrize(("url", "route"), [("https://other.example", [1]), (None, [1, 3])])
def test_only_the_server_that_the_number_points_at_answers(server, game, url, route):
    server.twilio.point_at(url or game.url, "#rc=1")
    with server.deaf():
        server.text("Sam", "AT 3")
    server.wait(5)
    server.twilio.point_at(game.url)
    server.restart_worker()
    server.wait(5)
    assert game.route == route


def test_with_no_game_in_play_the_list_is_read_once_a_minute(server, monkeypatch):
    server.game.gather(PAIRS[:3])
    looks, received = [], text_list.TextList.received
    monkeypatch.setattr(
        text_list.TextList, "received", lambda *given: looks.append(1) or received(*given)
    )
    server.wait(5 * MINUTE)
    assert len(looks) == 5


@pytest.mark.parametrize("lag", [0, 40])
@pytest.mark.parametrize(
    ("lost", "sequel", "route", "plan"),
    [
        ("AT 13", "UNDO", [1, 3], "subway streetcar bus"),
        ("AT 13", "BLACK 15", [1, 3, 13, 15], None),
        ("UNDO", "BLACK 12", [1, 12], "subway streetcar bus"),
    ],
)
def test_no_sequel_is_judged_past_a_lone_lost_webhook(server, game, lag, lost, sequel, route, plan):
    server.twilio.faults.list_lag = lag
    server.text("Sam", "AT 3")
    server.wait(50)
    with server.deaf():
        server.text("Sam", lost)
    server.now += 1
    server.text("Sam", sequel)
    server.wait(lag + 4)
    assert (game.route, game.state.trail.plan) == (route, plan and tuple(plan.split()))


def test_his_waiting_undo_holds_up_no_hunter_and_does_not_wait_for_ever(server, game):
    server.text("Sam", "AT 3")
    server.twilio.faults.list_is_down = True
    server.wait(5)
    server.text("Sam", "UNDO")
    server.text("Dee", "AT 5")
    assert (game.route, "Noted: Dee at 5" in server.told("Dee")) == ([1, 3], True)
    server.wait(SEQUEL_PATIENCE + 1)
    assert game.route == [1]


def test_no_result_waits_for_ever(server, game, last_move):
    server.twilio.faults.list_is_down = True
    server.wait(3 * MINUTE)
    server.now += LONGEST_HOLD - 2 * MINUTE
    server.redis.delete("reach")  # that time passed with nothing else wrong
    server.wait(10)
    assert not ending(game)
    server.wait(MINUTE)
    assert ending(game) is Ending.ESCAPED


def test_a_text_counts_from_when_twilio_got_it_not_passed_it_on(server, game, last_move):
    server.wait(110)
    with server.asleep():
        server.text("Dee", "TAG").sent_at += 14
        server.wait(20)
    server.wait(3)
    assert game.view("Sam").standoffs


def test_a_listed_help_is_no_sign_of_a_lost_webhook(server, game):
    sent = len(game.sent)
    with server.deaf():
        server.text("Dee", " help ", "INFO")
    server.wait(5)
    assert game.sent[sent:] == []
    server.text("Sam", "AT 3")
    assert game.route == [1, 3]


def test_a_lobby_outlives_a_jump_of_the_clock(server):
    game = server.game.gather(PAIRS[:3])
    server.move_our_clock(365 * 24 * HOUR)
    server.wait(30)
    assert (game.state.result, "expires" in server.told("Olga")) == (None, False)


def test_one_who_left_a_finished_game_can_join_another_while_texts_wait(server, game):
    server.text("Olga", "FINISH ANYWAY")
    server.text("Marco", "LEAVE")
    server.text("Omar", "NEW GAME")
    held = IncomingText("SM1", game.phone("Dee"), NUMBER, "STATUS", sent_at=server.now)
    server.inbox.queue([held], dated=False)
    server.text("Marco", f"JOIN {game.view('Omar').code} Marco")
    assert game.view("Marco").game == game.view("Omar").game


@pytest.mark.parametrize("name", ["Sam", "Marco"])
def test_an_sos_has_the_last_word_over_a_resume_that_was_waiting(server, game, name):
    server.text("Olga", "PAUSE")
    server.wait(10)
    server.twilio.faults.list_is_down = True
    server.text("Dee", "RESUME")
    server.wait(30)
    server.text(name, "SOS")
    server.wait(SEQUEL_PATIENCE)
    assert game.view("Ana").alarm_from == name
    assert server.told("Ana").splitlines()[-1].startswith(f"SOS from {name}! The game is paused.")


def test_an_sos_that_overtook_a_report_is_followed_by_the_newer_stop(server, game):
    server.text("Dee", "AT 2")
    with server.asleep():
        server.wait(MINUTE)
        server.text("Dee", "AT 5")
        server.wait(30)
    server.text("Dee", "SOS")
    server.wait(5)
    assert "last position was Dee at 5 Bloor" in server.told("Olga")


def test_a_result_is_on_time_though_the_tunnel_stays_dead(server, game):
    server.outages.change(Reach.note_pass, TUNNEL)
    with server.deaf():
        server.wait(10)
        server.text("Sam", "AT 3 13 15")
        server.wait(2 * MINUTE + 5)
    assert ending(game) is Ending.ESCAPED


def open_pages(server, names):
    tabs = {name: server.game.tab() for name in names}
    for name, tab in tabs.items():
        server.text(name, "WEB")
        tab.post(server.told(name).rpartition(server.game.url)[2])
    return tabs


def test_a_list_with_nothing_new_in_it_is_tested_with_a_text(server, game):
    tabs = open_pages(server, ["Olga", *(player.name for player in game.state.roster)])
    for times, stop in enumerate((3, 13), start=1):
        with server.asleep():
            server.wait(90)
        server.wait(25)
        tabs["Sam"].tap(f"AT {stop}")
        assert game.route[-1] == stop
        assert server.told("Olga").count("checking for texts") == times


def test_a_lag_that_has_passed_holds_up_no_move_after_an_outage(server, game):
    server.twilio.faults.list_lag = MINUTE
    server.text("Dee", "AT 2")
    server.wait(MINUTE + 5)
    server.twilio.faults.list_lag = 0
    with server.asleep():
        server.wait(20)
    server.wait(15)
    game.services.referee.take(giving("tap", game.phone("Sam"), Channel.TAP, At((3,))))
    assert game.route == [1, 3]


def test_pages_play_on_while_twilio_is_out_of_reach(server, game):
    tabs = open_pages(server, ["Olga", "Sam"])
    with patch.object(text_list.TextList, "received", side_effect=requests.ConnectionError):
        server.wait(MOVE_PATIENCE + 5)
        for stop in (3, 13, 15):
            tabs["Sam"].tap(f"AT {stop}")
        assert game.route == [1, 3, 13, 15]
        server.wait(2 * MINUTE + 15)
        assert "check STATUS" in tabs["Olga"].lines()[-2]
        assert "the result waits" in tabs["Olga"].lines()[-1]
        tabs["Olga"].tap("SETTLE")
        server.wait(1)
    assert ending(game) is Ending.ESCAPED


def test_a_lag_that_was_measured_before_a_sleep_is_not_trusted_after_it(server, game):
    server.outages.change(Reach.note_pass, TUNNEL)
    with server.deaf():
        server.wait(10)
        server.text("Sam", "AT 3 13 15")
        server.wait(10)
        with server.asleep():
            server.wait(MINUTE)
            server.text("Dee", "TAG")
            server.text("Sam", "CAUGHT")
            server.wait(MINUTE)
        server.twilio.faults.list_lag = 2 * MINUTE
        server.wait(MINUTE + 5)
    assert ending(game) is Ending.TAGGED


def test_a_missed_resume_does_not_undo_a_later_sos_by_call(server, game):
    server.text("Olga", "PAUSE")
    with server.asleep():
        server.wait(5)
        server.text("Olga", "RESUME, ALL all clear")
        server.wait(3 * MINUTE)
    game.do("Marco", Sos())
    server.wait(5)
    assert game.view("Ana").alarm_from == "Marco"
    assert "all clear" not in server.told("Ana")


def test_only_the_organizer_learns_that_his_sos_overtook_a_move(server, game):
    with server.asleep():
        server.text("Sam", "AT 3")
        server.wait(30)
    server.text("Sam", "SOS")
    server.wait(5)
    assert "last position was Sam at 3 Queen" in server.told("Olga")
    assert server.told("Ana").count("SOS from Sam") == 1
