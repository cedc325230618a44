import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import permutations
from pathlib import Path

import pytest
from freezegun import freeze_time
from msgspec.structs import replace

from scotland_yard_sms.games import strangers
from scotland_yard_sms.games.messages import Channel, Urgency, giving
from scotland_yard_sms.language import codes
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import GivePin
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.storage import snapshots
from tests.game import PAIRS, Game
from tests.settings import NUMBER
from tests.town import TOWN

OTHER_NUMBER = "+14165550200"


@pytest.fixture
def game(redis):
    return Game(redis).gather(PAIRS[:3]).begin().rob(1, "subway streetcar bus")


def contents(redis):
    return {key: redis.dump(key) for key in set(redis.keys()) - {b"post:gaps"}}


def test_a_repeated_message_sid_changes_nothing_and_sends_nothing(game, redis):
    game.text("Sam", "AT 3", sid="SMx")
    game.text("Sam", "UNDO")
    before = contents(redis)
    assert game.text("Sam", "AT 3", sid="SMx") == []
    assert contents(redis) == before


def test_a_repeated_call_input_counts_once_and_gets_the_same_refusal(game):
    pin = giving("CA1", game.phone("Sam"), Channel.CALL, GivePin("x"))
    answers = [game.take(pin) for _ in range(9)]
    assert {answer.refusal.why for answer in answers} == {Why.WRONG_PIN}


def test_a_game_keeps_the_board_that_it_began_with(game, redis):
    rebuilt = Game(redis, board=replace(TOWN, lines=TOWN.lines[1:]), phones=game.phones)
    assert rebuilt.text("Sam", "AT 3", sid="SMx")[0][1].startswith("At 3 Queen.")


def test_a_finished_game_frees_its_code_and_timers_and_is_gone_in_a_week(game, redis):
    game.text("Dee", "AT 2")
    game.text("Sam", "SHOOTOUT LOST")
    redis.expire(f"game:{game.view('Sam').game}", 1000)
    game.text("Dee", "chat must not put off the deletion")

    assert redis.keys("code:*") == redis.keys("timers") == []
    assert redis.ttl(f"game:{game.view('Sam').game}") <= 1000
    for key, value in contents(redis).items():
        assert b"deletion" not in value
        if not key.startswith((b"board:", b"games-made")):
            assert 0 < redis.ttl(key) <= limits.KEEP_SECONDS, key


def test_a_phone_that_joins_a_new_game_outlives_its_old_one(game, redis):
    game.text("Sam", "SHOOTOUT LOST")
    game.invite("Dee", organizer="Omar")
    game.text("Olga", "REMOVE Dee")
    assert redis.ttl(f"phone:{game.phone('Dee')}") == -1
    assert game.view("Dee").code == game.view("Omar").code
    assert game.outbox.cut_off == []


def test_a_phone_that_joined_another_game_meanwhile_cannot_be_approved(game):
    game.text("Spare", f"REJOIN {game.view('Dee').code} Dee")
    game.invite("Spare", organizer="Omar")
    assert "No phone is waiting" in game.text("Ana", "APPROVE Dee")[0][1]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Spare", "REJOIN {code} Sam {pin}"),
        ("Sam", "STOP"),
        ("Sam", "LEAVE ANYWAY"),
        ("Olga", "REMOVE Sam ANYWAY"),
    ],
)
def test_what_waits_for_a_phone_is_dropped_when_it_loses_its_seat_or_opts_out(game, name, text):
    game.text(name, text.format(code=game.view("Sam").code, pin=game.view("Sam").pin))
    assert game.outbox.cut_off == [game.phone("Sam")]


def test_a_link_dies_when_its_seat_moves(game):
    old = game.view("Sam")
    assert game.services.queries.view_by_link(old.game, old.link).secrets.stop == 1
    game.text("Spare", f"REJOIN {old.code} Sam {old.pin}")
    assert game.services.queries.view_by_link(old.game, old.link) is None


def test_invitations_take_turns_at_the_numbers_and_players_hear_from_the_one_they_texted(redis):
    game = Game(redis, twilio_numbers=(NUMBER, OTHER_NUMBER))
    game.invite(organizer="Olga")
    game.invite(organizer="Omar")
    invitations = [each.body for each in game.sent if "chase Mr. X!" in each.body]
    assert {re.search(r"555-\d+", each)[0] for each in invitations} == {"555-0100", "555-0200"}
    game.text("Dee", f"JOIN {game.view('Olga').code} Dee", to=OTHER_NUMBER)
    game.text("Olga", "ALL hello")
    assert [message.to.number for message in game.sent[-2:]] == [OTHER_NUMBER, NUMBER]


def test_codes_grow_when_the_short_ones_are_taken(redis):
    game = Game(redis)
    game.invite(organizer="Omar")
    short = {"".join(words) for words in permutations(codes.WORDS, codes.SHORTEST)}
    redis.mset(dict.fromkeys((f"code:{code}" for code in short), game.view("Omar").game))
    game.invite("Dee")
    assert game.view("Dee").code not in short
    assert game.view("Dee").game == game.view("Olga").game


def test_a_day_of_guessing_finds_a_game_less_than_once_in_a_thousand(redis):
    game, heeded = Game(redis), []
    with freeze_time("2027-05-01 16:00") as clock:
        game.invite()
        code = game.view("Olga").code
        game.text("Zed", "JOIN WRONG Zed")
        clock.tick(limits.DAY - 20 * limits.MINUTE)  # where a count that began afresh would reset
        for _ in range(2 * 24 * 6):
            # Each guess is right. One that is heeded is refused for its name, and then goes wrong.
            game.text("Zed", f"JOIN {code} Tag")
            if redis.delete(f"stranger:{game.phone('Zed')}:naming"):
                heeded.append(time.time())
                game.text("Zed", "JOIN WRONG Zed")
            clock.tick(5 * limits.MINUTE if heeded[-1] < time.time() else 1)
    in_a_day = max(sum(start <= at <= start + limits.DAY for at in heeded) for start in heeded)
    assert in_a_day == strangers.WRONG_CODES_A_DAY
    assert in_a_day / len({*map("".join, permutations(codes.WORDS, codes.SHORTEST))}) < 1 / 1000


def test_a_phone_that_has_guessed_too_often_is_told_so_and_can_join_a_day_later(redis):
    game = Game(redis)
    with freeze_time("2027-05-01 16:00") as clock:
        game.invite()
        for _ in range(strangers.WRONG_CODES_A_DAY):
            game.text("Zed", "ACORNZEBRA Zed")
        clock.tick(limits.HOUR)
        join = f"JOIN {game.view('Olga').code} Zed"
        assert "Too many wrong codes" in game.text("Zed", join)[0][1]
        clock.tick(limits.DAY)
        game.text("Zed", join)
    assert game.view("Zed")


def test_replies_to_all_strangers_together_are_limited(redis):
    game = Game(redis)
    with freeze_time("2027-05-01 16:00"):
        replies = [game.text(f"S{n}", "hi") for n in range(strangers.ALL_REPLIES_AN_HOUR + 9)]
    assert sum(map(len, replies)) == strangers.ALL_REPLIES_AN_HOUR


def test_texts_that_race_on_one_game_are_each_judged_and_answered(game):
    texts = [("Sam", "AT 3"), ("Dee", "AT 2"), ("Marco", "AT 4"), ("Ana", "TAG")]
    with ThreadPoolExecutor() as pool:
        told = [
            message for sent in pool.map(lambda text: game.text(*text), texts) for message in sent
        ]
    for name, words in [("Sam", "At 3"), ("Dee", "at 2"), ("Marco", "at 4"), ("Ana", "claims")]:
        assert sum(who == name and words in body for who, body in told) == 1
    view = game.view("Sam")
    assert view.secrets.stop == 3
    assert [position.stop for position in view.positions] == [2, 4]
    assert [standoff.detective for standoff in view.standoffs] == ["Dee"]


def test_one_broken_game_does_not_stop_the_other_clocks(game, redis):
    redis.set("game:broken", b"not a snapshot")
    redis.zadd("timers", {"broken": 0, "deleted": 0})
    game.text("Dee", "AT 2")
    game.unread()
    with freeze_time() as clock:
        clock.tick(limits.GATHER_SECONDS + 1)
        game.services.referee.ring_timers()
    assert [name for name, _ in game.unread()] == ["Priya"]
    assert redis.zcard("timers") == 1


@pytest.mark.parametrize(
    "damage", [b"\xff{", b'{"format": 2, "game": 7}', b'{"format": 1, "game": []}']
)
def test_a_damaged_game_is_set_aside_and_its_players_can_start_again(game, redis, damage):
    view = game.view("Sam")
    redis.set(f"game:{view.game}", damage)
    assert game.get(f"/m/{view.game}/{view.link}").status_code == 404
    told = [name for name, body in game.text("Dee", "SOS") if "emergency services" in body]
    assert sorted(told) == sorted(game.phones.keys() - {"Omar"})
    assert redis.get(f"damaged:{view.game}") == damage
    game.invite("Dee")
    assert game.view("Dee").game == game.view("Olga").game != view.game


def test_a_very_long_route_is_cut_to_fit_one_text(game):
    for stop in [2, 4] * 50:
        game.text("Sam", f"STUCK {stop} ANYWAY")
    game.text("Sam", "SHOOTOUT LOST")
    route = dict(game.text("Dee", "ROUTE"))["Dee"]
    assert route.startswith("His route: ..., ")
    assert route.endswith("4 College (off plan).")


def test_a_report_fetched_after_an_outage_has_its_true_age_and_yields_to_a_newer_one(game):
    game.text("Dee", "AT 5")
    game.text("Dee", "AT 4", sent_at=time.time() - 30)
    game.text("Marco", "AT 9", sent_at=time.time() - 330)
    status = dict(game.text("Sam", "STATUS"))["Sam"]
    assert "Dee at 5 Bloor (just now). Marco at 9 Park (5 min ago)." in status


def test_only_clues_and_safety_overtake_the_prompts_that_wait_for_a_phone(game):
    game.sent.clear()
    for name, body in [("Sam", "AT 3 13 15"), ("Sam", "DECLARE bus bus bus"), ("Dee", "TAG")]:
        game.text(name, body)
    game.text("Sam", "CAUGHT")
    his = {message.urgency for message in game.sent if message.to.phone == game.phone("Sam")}
    assert his == {Urgency.NOTICE}


def test_a_game_from_a_later_release_is_refused_by_name():
    with pytest.raises(snapshots.UnknownFormat, match="format 99"):
        snapshots.load(b'{"format": 99, "game": {}}')


def unordered(value):
    """Sets are stored as lists, in no particular order."""
    if isinstance(value, dict):
        return {key: unordered(each) for key, each in value.items() if each not in ({}, [])}
    return sorted(map(unordered, value), key=repr) if isinstance(value, list) else value


class TestFormat1:
    """Every later format must open format-1.json, so never regenerate it."""

    stored = json.loads(Path(__file__).with_name("format-1.json").read_text())

    @pytest.fixture
    def game(self, redis):
        for key, value in self.stored["strings"].items():
            redis.set(key, value if isinstance(value, str) else json.dumps(value))
        for key, lines in self.stored["lists"].items():
            redis.rpush(key, *map(json.dumps, lines))
        redis.zadd("timers", self.stored["timers"])
        return Game(redis, replace(TOWN, name="Another board"), phones=self.stored["phones"])

    def test_every_game_opens_whole(self):
        games = [value for key, value in self.stored["strings"].items() if key.startswith("game:")]
        assert len(games) == 3
        for snapshot in games:
            record = snapshots.load(json.dumps(snapshot).encode())
            assert snapshots.load(snapshots.dump(record)) == record
            kept, stored = json.loads(snapshots.dump(record))["game"], deepcopy(snapshot["game"])
            assert record.number == stored.pop("number")
            sent = stored.pop("x_segments", 0) + stored.pop("other_segments", 0)
            assert record.traffic.sent == sent
            knocks = [player.pop("knock") for player in stored["players"] if "knock" in player]
            assert [
                [each["contact"], record.numbers[each["contact"]]]
                for each in kept["game"].pop("knocks", [])
            ] == [each["address"] for each in knocks]
            for player in stored["players"]:
                player.pop("question", None)  # nothing answers one now
                player["contact"], number = player.pop("address")
                assert record.numbers[player["contact"]] == number
                assert kept["meters"][player["contact"]] == player.pop("meter", {})
            stored["options"] |= {"desks": True, "meet": "", "headstart": 0, "stay_aboard": False}
            stored["options"] |= {"black_tickets": 1, "reveal_every": 2}
            for trail in (stored.get("trail", {}), stored.get("checkpoint", {}).get("trail", {})):
                if "ticket_turn" in trail:
                    trail["ticket_turns"] = [trail.pop("ticket_turn")]
            if "phase" not in stored:  # a lobby, which now lasts 60 days and is warned at 53
                stored["timers"] = [[stored["timers"][0][0] + 46 * 24 * 3600, "warning", ""]]
            assert unordered(kept["game"]) == unordered(stored)

    @freeze_time(stored["time"])
    def test_the_chase_goes_on(self, game):
        assert game.text("Sam", "AT 5")[2:] == [
            (
                desk,
                "Turn 2: Mr. X used his black ticket. Turn 3: Mr. X starts at 7 West End (12:00).",
            )
            for desk in ("Dee", "Ben")
        ]
        assert "Dee lost a shoot-out (rock beats scissors)" in game.text("Dee", "SCISSORS")[0][1]
        assert "Marco's seat is now on this phone" in str(game.text("Ben", "APPROVE Marco"))

    def test_the_finished_game_has_its_replay(self, game):
        replay = game.replay("Una")
        assert [step.stop for step in replay.route] == [1, 3]
        assert [entry.stop for entry in replay.log] == [3, None]

    def test_the_lobby_expires(self, game):
        with freeze_time(self.stored["time"]) as clock:
            clock.tick(limits.IDLE_LOBBY_SECONDS)
            game.services.referee.ring_timers()
        assert ("Omar", "Game over: it stood idle and has expired.") in game.unread()
