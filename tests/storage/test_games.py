import json
import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import permutations
from pathlib import Path

import pytest
from freezegun import freeze_time
from msgspec.structs import replace

from scotland_yard_sms.language import codes
from scotland_yard_sms.post import Text, Urgency
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import GivePin
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.state import Address
from scotland_yard_sms.storage import snapshots, strangers
from tests.conversations.party import NUMBER, Party
from tests.town import TOWN

OTHER_NUMBER = "+14165550200"


@pytest.fixture
def party(redis):
    party = Party(redis)
    party.start_chase()
    return party


def contents(redis):
    return {key: redis.dump(key) for key in redis.keys()}  # noqa: SIM118 - not a dict


def test_a_repeated_message_sid_changes_nothing_and_sends_nothing(party, redis):
    party.text("Sam", "AT 3", sid="SMx")
    party.text("Sam", "UNDO")
    before = contents(redis)
    assert party.text("Sam", "AT 3", sid="SMx") == []
    assert contents(redis) == before


def test_a_repeated_call_input_counts_once_and_gets_the_same_refusal(party):
    answers = [party.clerk.act(party.phone("Sam"), [GivePin("x")], "CA1") for _ in range(9)]
    assert {answer.refusal.why for answer in answers} == {Why.WRONG_PIN}


def test_a_game_keeps_the_board_that_it_began_with(party, redis):
    rebuilt = Party(redis, board=replace(TOWN, lines=TOWN.lines[1:]))
    rebuilt.phones = party.phones
    assert rebuilt.text("Sam", "AT 3", sid="SMx")[0][1].startswith("At 3 Queen.")


def test_a_finished_game_frees_its_code_and_timers_and_is_gone_in_a_week(party, redis):
    party.text("Dee", "AT 2")
    party.text("Sam", "SHOOTOUT LOST")
    redis.expire(f"game:{party.view('Sam').game}", 1000)
    party.text("Dee", "chat must not put off the deletion")

    assert redis.keys("code:*") == redis.keys("timers") == []
    assert redis.ttl(f"game:{party.view('Sam').game}") <= 1000
    for key, value in contents(redis).items():
        assert b"deletion" not in value
        if not key.startswith((b"board:", b"games-made")):
            assert 0 < redis.ttl(key) <= limits.KEEP_SECONDS, key


def test_a_phone_that_joins_a_new_game_outlives_its_old_one(party, redis):
    party.text("Sam", "SHOOTOUT LOST")
    party.gather("Dee", organizer="Omar")
    party.text("Olga", "REMOVE Dee")
    assert redis.ttl(f"phone:{party.phone('Dee')}") == -1
    assert party.view("Dee").code == party.view("Omar").code
    assert party.post.cut_off == []


def test_a_phone_that_joined_another_game_meanwhile_cannot_be_approved(party):
    party.text("Spare", f"REJOIN {party.view('Dee').code} Dee")
    party.gather("Spare", organizer="Omar")
    assert "No phone is waiting" in party.text("Ana", "APPROVE Dee")[0][1]


@pytest.mark.parametrize(
    ("name", "text"),
    [("Spare", "REJOIN {code} Sam {pin}"), ("Sam", "STOP"), ("Olga", "REMOVE Sam")],
)
def test_what_waits_for_a_phone_is_dropped_when_it_loses_its_seat_or_opts_out(party, name, text):
    party.text(name, text.format(code=party.view("Sam").code, pin=party.view("Sam").pin))
    assert [address.phone for address in party.post.cut_off] == [party.phone("Sam")]


def test_a_link_dies_when_its_seat_moves(party):
    old = party.view("Sam")
    assert party.clerk.view_by_link(old.game, old.link).secrets.stop == 1
    party.text("Spare", f"REJOIN {old.code} Sam {old.pin}")
    assert party.clerk.view_by_link(old.game, old.link) is None


def test_invitations_take_turns_at_the_numbers_and_players_hear_from_the_one_they_texted(redis):
    party = Party(redis, numbers=(NUMBER, OTHER_NUMBER))
    party.gather(organizer="Olga")
    party.gather(organizer="Omar")
    assert {party.view("Olga").number, party.view("Omar").number} == {NUMBER, OTHER_NUMBER}
    party.text("Dee", f"JOIN {party.view('Olga').code} Dee", number=OTHER_NUMBER)
    party.text("Olga", "ALL hello")
    assert [letter.to.number for letter in party.sent[-2:]] == [OTHER_NUMBER, NUMBER]


def test_codes_grow_when_the_short_ones_are_taken(redis):
    party = Party(redis)
    party.gather(organizer="Omar")
    short = {"".join(words) for words in permutations(codes.WORDS, codes.SHORTEST)}
    redis.mset(dict.fromkeys((f"code:{code}" for code in short), party.view("Omar").game))
    party.gather("Dee")
    assert party.view("Dee").code not in short
    assert party.view("Dee").game == party.view("Olga").game


def test_a_day_of_guessing_finds_a_game_less_than_once_in_a_thousand(redis):
    party, heeded = Party(redis), []
    with freeze_time("2027-05-01 16:00") as clock:
        party.gather()
        code = party.view("Olga").code
        party.text("Zed", "JOIN WRONG Zed")
        clock.tick(limits.DAY - 20 * limits.MINUTE)  # where a count that began afresh would reset
        for _ in range(2 * 24 * 6):
            # Each guess is right. One that is heeded is refused for its name, and then goes wrong.
            party.text("Zed", f"JOIN {code} Tag")
            if redis.delete(f"stranger:{party.phone('Zed')}:naming"):
                heeded.append(time.time())
                party.text("Zed", "JOIN WRONG Zed")
            clock.tick(5 * limits.MINUTE if heeded[-1] < time.time() else 1)
    in_a_day = max(sum(start <= at <= start + limits.DAY for at in heeded) for start in heeded)
    assert in_a_day == strangers.WRONG_CODES_A_DAY
    assert in_a_day / len({*map("".join, permutations(codes.WORDS, codes.SHORTEST))}) < 1 / 1000


def test_a_phone_that_has_guessed_too_often_is_told_so_and_can_join_a_day_later(redis):
    party = Party(redis)
    with freeze_time("2027-05-01 16:00") as clock:
        party.gather()
        for _ in range(strangers.WRONG_CODES_A_DAY):
            party.text("Zed", "ACORNZEBRA Zed")
        clock.tick(limits.HOUR)
        join = f"JOIN {party.view('Olga').code} Zed"
        assert "Too many wrong codes" in party.text("Zed", join)[0][1]
        clock.tick(limits.DAY)
        party.text("Zed", join)
    assert party.view("Zed")


def test_replies_to_all_strangers_together_are_limited(redis):
    party = Party(redis)
    with freeze_time("2027-05-01 16:00"):
        replies = [party.text(f"S{n}", "hi") for n in range(strangers.ALL_REPLIES_AN_HOUR + 9)]
    assert sum(map(len, replies)) == strangers.ALL_REPLIES_AN_HOUR


def test_a_flood_cuts_chat_once_with_a_warning_but_never_clues_or_sos(party):
    flood = [each for n in range(300) for each in party.text("Sam", f"la {'a' * (n % 9)} {n}x")]
    assert sum(name == "Priya" for name, _ in flood) == limits.CHAT_SEGMENTS_AN_HOUR
    assert sum("are cut" in body for _, body in flood) == 1
    assert "Ana" in dict(party.text("Sam", "STUCK 5"))
    assert "Ana" in dict(party.text("Sam", "SOS"))


def test_texts_that_race_on_one_game_are_each_judged_and_answered(party):
    texts = [("Sam", "AT 3"), ("Dee", "AT 2"), ("Marco", "AT 4"), ("Ana", "TAG")]
    with ThreadPoolExecutor() as pool:
        told = [
            letter for sent in pool.map(lambda text: party.text(*text), texts) for letter in sent
        ]
    for name, words in [("Sam", "At 3"), ("Dee", "at 2"), ("Marco", "at 4"), ("Ana", "claims")]:
        assert sum(who == name and words in body for who, body in told) == 1
    view = party.view("Sam")
    assert view.secrets.stop == 3
    assert [position.stop for position in view.positions] == [2, 4]
    assert [standoff.detective for standoff in view.standoffs] == ["Dee"]


def test_one_broken_game_does_not_stop_the_other_clocks(party, redis):
    redis.set("game:broken", b"not a snapshot")
    redis.zadd("timers", {"broken": 0, "deleted": 0})
    party.text("Dee", "AT 2")
    with freeze_time() as clock:
        clock.tick(limits.GATHER_SECONDS + 1)
        assert party.clerk.ring_timers() == 3
        assert party.collect() == [("Priya", "Dee at 2 King.")]
        assert party.clerk.ring_timers() == 0


def test_a_very_long_route_gives_way_to_the_replay_link(party):
    for stop in [2, 4] * 60:
        party.text("Sam", f"STUCK {stop} ANYWAY")
    result = dict(party.text("Sam", "SHOOTOUT LOST"))["Dee"]
    assert "His route: ..., " in result
    assert result.endswith(party.view("Dee").replay)


def test_a_report_fetched_after_an_outage_has_its_true_age_and_yields_to_a_newer_one(party):
    def fetched(name, body, seconds_ago):
        sender = Address(party.phone(name), NUMBER)
        party.clerk.receive(Text(f"SM{name}", sender, body, time.time() - seconds_ago))

    party.text("Dee", "AT 5")
    fetched("Dee", "AT 4", 30)
    fetched("Marco", "AT 9", 330)
    status = dict(party.text("Sam", "STATUS"))["Sam"]
    assert "Dee at 5 Bloor (just now). Marco at 9 Park (5 min ago)." in status


def test_only_clues_and_safety_overtake_the_prompts_that_wait_for_a_phone(party):
    party.sent.clear()
    for name, body in [("Sam", "AT 3 13 15"), ("Sam", "DECLARE bus bus bus"), ("Dee", "TAG")]:
        party.text(name, body)
    party.text("Sam", "CAUGHT")
    his = {letter.urgency for letter in party.sent if letter.to.phone == party.phone("Sam")}
    assert his == {Urgency.NOTICE, Urgency.REPLY}


def test_two_processes_see_each_others_moves(party, redis):
    other = Party(redis)
    other.phones = party.phones
    other.text("Sam", "AT 3")
    assert party.text("Sam", "AT 13")[0][1].startswith("At 13 Zoo.")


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
    def party(self, redis):
        for key, value in self.stored["strings"].items():
            redis.set(key, value if isinstance(value, str) else json.dumps(value))
        for key, lines in self.stored["lists"].items():
            redis.rpush(key, *map(json.dumps, lines))
        redis.zadd("timers", self.stored["timers"])
        party = Party(redis, board=replace(TOWN, name="Another board"))
        party.phones = dict(self.stored["phones"])
        return party

    def test_every_game_opens_whole(self):
        games = [value for key, value in self.stored["strings"].items() if key.startswith("game:")]
        assert len(games) == 3
        for snapshot in games:
            game = snapshots.load(json.dumps(snapshot).encode())
            assert snapshots.load(snapshots.dump(game)) == game
            kept, stored = json.loads(snapshots.dump(game))["game"], deepcopy(snapshot["game"])
            knocks = [player.pop("knock") for player in stored["players"] if "knock" in player]
            assert [each["address"] for each in kept.pop("knocks", [])] == [
                each["address"] for each in knocks
            ]
            for player in stored["players"]:
                player.pop("question", None)  # nothing answers one now
            assert unordered(kept) == unordered(stored)

    @freeze_time(stored["time"])
    def test_the_chase_goes_on(self, party):
        assert party.text("Sam", "AT 5")[1:] == [
            (desk, "Turn 2: Mr. X used his black ticket. Turn 3: Mr. X starts at 7 West End.")
            for desk in ("Dee", "Ben")
        ]
        assert "Dee lost a shoot-out (rock beats scissors)" in party.text("Dee", "SCISSORS")[0][1]
        assert "Marco's seat is now on this phone" in str(party.text("Ben", "APPROVE Marco"))

    def test_the_finished_game_has_its_replay(self, party):
        view = party.view("Una")
        replay = party.clerk.replay(view.game, view.replay)
        assert [step.stop for step in replay.route] == [1, 3]
        assert [entry.stop for entry in replay.log] == [3, None]

    def test_the_lobby_expires(self, party):
        with freeze_time(self.stored["time"]) as clock:
            clock.tick(limits.IDLE_LOBBY_SECONDS)
            party.clerk.ring_timers()
        assert ("Omar", "Game over: it stood idle and has expired.") in party.collect()
