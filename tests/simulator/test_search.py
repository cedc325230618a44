"""The search for fair rules, against made-up games whose odds are known, and its ladder."""

from math import exp
from random import Random

import pytest
from msgspec.structs import asdict

from scotland_yard_sms.rules.limits import MAX_PLAYERS
from scotland_yard_sms.rules.state import Options
from scotland_yard_sms.simulator.bots.evasion import careless
from scotland_yard_sms.simulator.fairness.ladder import ladder_for
from scotland_yard_sms.simulator.fairness.search import SIZES, find_fair_rules
from scotland_yard_sms.simulator.fairness.timed_game import Played
from tests.town import TOWN

ORIGINAL = Options(1, headstart=15)


def ease(turns, black_tickets, reveal_every, headstart, a_minute=0.06, a_reveal=0.3, **_):
    """How far some rules help Mr. X, in log odds."""
    others = 0.3 * (5 - turns + black_tickets - 1)
    return others + a_reveal * (reveal_every - 2) + a_minute * (headstart - 15)


class City:
    """Plays games by a formula. With no `room`, the original rules are even for three."""

    def __init__(self, room=0, early=0, a_minute=0.06, a_reveal=0.3):
        self.room, self.early, self.games = room, early, 0
        self.worth = {"a_minute": a_minute, "a_reveal": a_reveal}

    def escapes(self, detectives, **rules):
        return 1 / (1 + exp(0.25 * (detectives - 3) - self.room - ease(**rules, **self.worth)))

    def escapes_by(self, fair):
        return self.escapes(headstart=fair.head_start, **asdict(fair))

    def draw(self, seed):
        return Random(seed).random()

    def __call__(self, games):
        for match, seed in games:
            self.games += 1
            options = match.options
            chance = self.escapes(match.detectives, **asdict(options)) if match.squad.spots else 1
            if match.mr_x is careless:
                chance = 1 - self.early * match.detectives * (35 - options.headstart) / 20
            turns = min(options.turns, match.until_turn)
            yield Played(self.draw(seed) < chance, turns, 20 * turns)


class CityWithoutLuck(City):
    def draw(self, seed):
        """Evenly spread, so that any run of games gives nearly the true odds."""
        return int(seed.split()[-1]) * 0.618034 % 1


def rules_of(finding):
    fair = finding.rules
    return fair.turns, fair.black_tickets, fair.reveal_every, fair.head_start


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("room", [-0.5, 0, 0.7])
def test_every_size_gets_rules_that_are_truly_in_the_band(room, seed):
    city = City(room)
    for fair, _ in find_fair_rules(TOWN, city, range(2, 12), seed):
        assert 0.4 < city.escapes_by(fair) < 0.6
        assert fair.minutes == 20 * fair.turns
    assert city.games < 10 * 1000


def test_the_original_rules_are_kept_where_they_are_fair():
    *_, three = find_fair_rules(TOWN, City(), [1, 2, 3])
    assert rules_of(three) == (5, 1, 2, 15)


def test_one_departure_is_made_where_one_will_do():
    [found] = find_fair_rules(TOWN, City(room=-0.4), [3])
    assert rules_of(found) == (4, 1, 2, 15)


@pytest.mark.parametrize(("room", "nearest"), [(-9, (4, 5, 4, 30)), (9, (7, 0, 1, 15))])
def test_where_no_rules_are_fair_the_nearest_are_kept_and_few_games_are_spent(room, nearest):
    city = City(room)
    found = list(find_fair_rules(TOWN, city))
    assert {rules_of(each) for each in found} == {nearest}
    assert all(not 0.4 <= each.rules.escapes <= 0.6 for each in found)
    assert city.games < 400 * len(SIZES)


@pytest.mark.parametrize("room", [-1.3, -1.7, -2.1, -2.9])
@pytest.mark.parametrize("worth", [{"a_reveal": 2}, {"a_minute": 0.25}], ids=str)
def test_a_step_that_jumps_over_the_band_is_halved_passed_by_or_made_up_for(room, worth):
    city = City(room, **worth)
    [found] = find_fair_rules(TOWN, city, [3])
    assert 0.4 < city.escapes_by(found.rules) < 0.6


def test_a_game_within_two_hours_is_preferred_to_one_nearer_to_even_odds():
    """With 7 turns, which take 140 minutes, he would escape 50% of games and not 57%."""
    *_, three = find_fair_rules(TOWN, CityWithoutLuck(room=1.18), [1, 3])
    assert rules_of(three) == (6, 0, 1, 15)


def test_the_head_start_grows_until_turn_1_is_safe_and_the_other_rules_make_up_for_it():
    city = City(early=0.1)
    [found] = find_fair_rules(TOWN, city, [3])
    assert (found.rules.head_start, found.caught_early < 0.12) == (30, True)
    assert 0.4 < city.escapes_by(found.rules) < 0.6


def test_no_group_is_far_from_a_size_that_is_searched():
    assert all(min(abs(size - n) for size in SIZES) <= n // 5 for n in range(1, MAX_PLAYERS))


@pytest.mark.parametrize(("turn_minutes", "turns"), [(3, 12), (10, 6), (20, 5), (26, 4), (60, 4)])
def test_the_middle_lasts_one_to_two_hours_if_four_to_twelve_turns_can(turn_minutes, turns):
    ladder = ladder_for(ORIGINAL, turn_minutes)
    assert ladder.middle == Options(1, turns=turns, headstart=15)
    rules = ladder.middle
    for step in ladder.above:
        assert step.is_open_to(rules)
        harder, rules = rules, step.taken(rules)
        assert ease(**asdict(harder)) < ease(**asdict(rules))
    assert rules.turns == 4
    while step := ladder.towards_the_middle(rules):
        rules = step.taken(rules)
    assert rules == ladder.middle
