"""A limit falls on the phone that exceeds it, and on nobody else."""

import pytest

from scotland_yard_sms.channels.sms.segments import segments
from scotland_yard_sms.games import quotas, strangers
from scotland_yard_sms.games.messages import Urgency
from scotland_yard_sms.rules import limits
from tests.game import NOON, PAIRS, Game

MOST = tuple((f"Agent {letter}", f"Aide {letter}") for letter in "ABCDEFGH")


@pytest.fixture
def game(redis):
    return Game(redis, now=NOON).gather().begin().rob(1, "subway streetcar bus")


def flood(game, name, bodies):
    before = len(game.sent)
    game.text(name, *bodies)
    return sum(segments(each.body) for each in game.sent[before:])


def numbered(words, count):
    return [words.format("a" * (n % 9) + "b" * (n // 9)) for n in range(count)]


def others_play_on(game):
    assert dict(game.text("Ben", "go west"))["Marco"] == "Ben says: go west"
    assert "Turn 1" in dict(game.text("Marco", "STATUS"))["Marco"]
    assert "SOS from Kim" in dict(game.text("Kim", "SOS"))["Sam"]


def test_a_hundred_long_alarms_cost_little_and_the_first_goes_whole(game):
    assert flood(game, "Dee", numbered("SOS {}" + " help me" * 55, 100)) < 250
    alarms = [each for each in game.sent if "SOS from Dee" in each.body]
    assert len(alarms) == quotas.ALARMS_AN_HOUR * 9
    assert "emergency" in game.sent[-1].body
    others_play_on(game)


def test_an_alarm_stops_play_however_many_came_before(game):
    game.text("Dee", *numbered("SOS {}", quotas.ALARMS_AN_HOUR + 1))
    game.text("Olga", "RESUME")
    assert not game.view("Sam").paused
    assert "SOS from Dee" in dict(game.text("Dee", "SOS"))["Sam"]
    assert game.view("Sam").paused


def test_a_hundred_joins_and_leaves_cost_little(redis):
    game = Game(redis, now=NOON).gather()
    join = f"JOIN {game.view('Olga').code} Zed"
    assert flood(game, "Zed", [join, "LEAVE"] * 100) < 60
    assert "come and gone" in " ".join(each.body for each in game.sent)


@pytest.mark.deep
def test_pausing_and_resuming_for_days_has_a_bound(game):
    total = 0
    for _ in range(14):
        total += flood(game, "Dee", ["PAUSE", "RESUME"] * 40)
        game.wait(limits.HOUR)
    assert quotas.MOST_A_GAME < total < 1.3 * quotas.MOST_A_GAME
    assert "SOS from Dee" in dict(game.text("Dee", "SOS"))["Sam"]
    others_play_on(game)


@pytest.mark.parametrize("pairs", [PAIRS, PAIRS + MOST])
def test_team_chat_has_its_own_limit_and_says_so(redis, pairs):
    game = Game(redis, now=NOON).gather(pairs).begin()
    *heard, last = (game.text("Ana", body) for body in numbered("TEAM look {}", 61))
    assert {len(each) for each in heard} == {2 * len(pairs) - 3}
    assert [(name, "Not passed on" in body) for name, body in last] == [("Ana", True)]
    assert game.text("Ana", "any luck") == [("Dee", "Ana says: any luck")]


def test_partner_chat_past_its_limit_says_so_and_clues_go_on(game):
    sent = game.text("Sam", *numbered("la {} x", quotas.CHAT_AN_HOUR + 5))
    assert sum(name == "Priya" for name, _ in sent) == quotas.CHAT_AN_HOUR
    assert sum("Not passed on" in body for _, body in sent) == 5
    assert "Ana" in dict(game.text("Sam", "STUCK 5"))
    others_play_on(game)


def test_replies_stop_with_one_warning(game):
    sent = game.text("Dee", *["STATUS"] * (quotas.REPLIES_AN_HOUR + 9))
    assert len(sent) <= quotas.REPLIES_AN_HOUR + 1
    assert [body for _, body in sent if "no more replies" in body] == [sent[-1][1]]


def test_partner_chat_outranks_team_chat(game):
    game.text("Ana", "TEAM look out", "HES HERE")
    assert [each.urgency for each in game.sent[-2:]] == [Urgency.TEAM, Urgency.CHAT]


def test_strangers_can_neither_silence_nor_lock_out_a_player(game):
    view = game.view("Sam")
    for n in range(strangers.ALL_REPLIES_AN_HOUR):
        game.text(f"S{n}", "hi")
    wrong = f"{(int(view.pin) + 1) % 10_000:04}"
    game.text("Thief", *[f"REJOIN {view.code} Sam {wrong}"] * limits.PIN_TRIES)
    game.text("Thief", f"REJOIN {view.code} Sam {view.pin}")
    assert game.view("Thief") is None
    assert "PIN is wrong" in dict(game.text("Spare", f"REJOIN {view.code} Sam {wrong}"))["Spare"]
    assert "press 1" in game.call("Sam").heard
    game.text("Spare", f"REJOIN {view.code} Sam {view.pin}")
    assert game.view("Spare").secrets


def test_the_bill_counts_texts_in_and_calls(redis):
    def bill(chats, calls):
        redis.flushall()
        game = Game(redis, now=NOON).gather().begin().rob(1, "subway streetcar bus")
        game.text("Dee", *numbered("la {} x", chats))
        for _ in range(calls):
            game.call("Dee")
        return float(game.text("Olga", "FINISH ANYWAY")[-1][1].split("$")[1].split(",")[0])

    assert bill(100, 0) - bill(0, 0) == pytest.approx(100 * (0.016 + 0.0083), abs=0.011)
    assert bill(0, 4) - bill(0, 0) == pytest.approx(0.2, abs=0.011)


@pytest.mark.parametrize("word", ["west", "🚇x"])
def test_long_chat_goes_whole_in_texts_that_hold_no_clue_up_for_long(game, word):
    words = [f"{word}{'abcde'[n % 5]}" for n in range(78)]
    pieces = [body for name, body in game.text("Ana", " ".join(words)) if name == "Dee"]
    assert max(map(segments, pieces)) == 2
    assert " ".join(each.removeprefix("Ana says: ") for each in pieces).split() == words
