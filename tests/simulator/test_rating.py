"""The timed game, on boards so small that the answer can be worked out by hand."""

import json
from statistics import fmean

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from scotland_yard_sms.board.file import board_toml, load_board
from scotland_yard_sms.board.model import Board, FairRules, Line, Mode, Stop
from scotland_yard_sms.cli.board import board as board_command
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.chase.pace import turn_seconds
from scotland_yard_sms.rules.state import Options, usual_options
from scotland_yard_sms.simulator.bots.evasion import careful, careless
from scotland_yard_sms.simulator.fairness import timed_game
from scotland_yard_sms.simulator.fairness.rating import caught_in_turn_1, middle, rate_board, share
from scotland_yard_sms.simulator.fairness.search import SIZES
from scotland_yard_sms.simulator.fairness.timed_game import Match, play_match
from scotland_yard_sms.simulator.local_game import LocalGame
from scotland_yard_sms.simulator.street import SQUADS, Squad
from tests.drawing import cities
from tests.town import TOWN

TORONTO = load_board("toronto")
BLIND = Squad(minutes_to_hear=0, spots=0)
NEVER_HEARS = 10_000  # minutes, so the detective stays at HQ


def street(stops, km=5):
    """One bus, every 10 minutes, and 4 minutes from stop to stop. HQ is stop 1."""
    numbers = range(1, stops + 1)
    places = tuple(Stop(n, f"Stop {n}", n * km / 111.2, 0) for n in numbers)
    bus = Line("1 Bus", Mode.BUS, tuple(numbers), every=10, minutes=(4,) * (stops - 1))
    return Board("Street", "UTC", 1, places, (bus,))


def riding(*stops):
    """A Mr. X who robs the first stop, and takes the bus to each of the others."""

    def style(view, random):
        if view.his.stop and not view.his.plan:
            return [cmd.Declare((Mode.BUS,) * 3)]
        return [cmd.At((stops[len(view.his.route)],))]

    return style


def play(board, style, squad, games=300, **rulings):
    match = Match(board, Options(board.hq, **rulings), 1, style, squad)
    return [play_match(match, str(seed)) for seed in range(games)]


# A boarding takes 1 + 10 / 2 minutes on average, a ride 4, and a declaration 1.
@pytest.mark.parametrize(
    ("stops", "stay_aboard", "minutes"),
    [
        ((1, 2, 3, 4), False, 3 * 6 + 12),
        ((1, 2, 3, 4), True, 6 + 12),
        ((1, 2, 3, 2), True, 2 * 6 + 12),  # to double back he needs another bus
        ((1, 2, 3, 4, 5, 6, 7), True, 2 * (6 + 12) + 1),  # and he steps off between turns
    ],
)
def test_an_unseen_mr_x_takes_as_long_as_the_timetable_says(stops, stay_aboard, minutes):
    games = play(street(7), riding(*stops), BLIND, turns=len(stops) // 3, stay_aboard=stay_aboard)
    assert all(game.escaped for game in games)
    assert fmean(game.minutes for game in games) == pytest.approx(minutes, abs=0.7)


@pytest.mark.parametrize(
    ("stops", "spots", "outdrawn", "escapes"),
    [
        ((2, 1, 2, 3), 0.6, 0, 0.4),
        ((2, 1, 2, 3), 1, 1, 0.5),  # a shoot-out is even
        ((2, 1, 2, 3), 0.8, 0.5, 1 - 0.8 * 0.75),
        ((1, 2, 1, 2), 0.5, 0, 0.5 * 0.5),  # two meetings
    ],
)
def test_he_passes_a_detective_who_waits_at_hq(stops, spots, outdrawn, escapes):
    games = play(street(4), riding(*stops), Squad(NEVER_HEARS, spots, outdrawn), turns=1)
    assert fmean(game.escaped for game in games) == pytest.approx(escapes, abs=0.07)


@pytest.mark.parametrize(("stops", "escapes"), [((2, 1, 2, 3), False), ((4, 3, 2, 1), True)])
def test_a_detective_who_never_misses_catches_him_at_hq_unless_it_is_his_last_stop(stops, escapes):
    games = play(street(4), riding(*stops), Squad(NEVER_HEARS, 1, 0), 20, turns=1)
    assert {game.escaped for game in games} == {escapes}


@pytest.mark.parametrize("stay_aboard", [False, True])
def test_aboard_he_is_safe(stay_aboard):
    board, squad = replace(street(4), hq=2), Squad(NEVER_HEARS, 1, 0)
    games = play(board, riding(1, 2, 3, 4), squad, 20, turns=1, stay_aboard=stay_aboard)
    assert {game.escaped for game in games} == {stay_aboard}


def test_a_head_start_saves_him_if_his_bus_comes_in_time():
    """He robs HQ, and leaves it 1 to 11 minutes later: within 5 minutes, 4 times in 10."""
    games = play(street(4), riding(1, 2, 3, 4), Squad(NEVER_HEARS, 1, 0), turns=1, headstart=5)
    assert fmean(game.escaped for game in games) == pytest.approx(0.4, abs=0.07)


def test_a_detective_who_hears_at_once_walks_to_a_robbery_next_door():
    """200 m take 3.2 minutes, and his bus has come by then 2.2 times in 10."""
    games = play(street(5, km=0.2), riding(2, 3, 4, 5), Squad(0, 1, 0), turns=1)
    caught_there = [game.minutes == pytest.approx(3.175, abs=0.01) for game in games]
    assert fmean(caught_there) == pytest.approx(0.78, abs=0.07)


def test_a_detective_takes_the_quicker_of_the_bus_and_the_pavement():
    assert city_of(street(3)).minutes[1][3] == 1 + 5 + 8
    assert city_of(street(3, km=0.4)).minutes[1][2] == pytest.approx(0.4 * 1.27 / 4.8 * 60)


@pytest.mark.parametrize(
    "board",
    [TOWN, cities.two_stops(), cities.one_line(1), cities.ring_with_branches(), cities.hub(5)],
    ids=["town", "two stops", "subway alone", "ring", "hub"],
)
@pytest.mark.parametrize("style", [careful, careless])
def test_the_rules_refuse_nothing_that_a_bot_does(board, style):
    for seed in range(6):
        rulings = {"robbery_hidden": seed < 3, "headstart": seed % 3, "stay_aboard": seed % 2 == 0}
        rulings |= {"black_tickets": 5 - seed, "reveal_every": 1 + seed % 5}
        match = Match(board, Options(board.hq, **rulings), 1 + seed, style, SQUADS["slow"])
        finish = play_match(match, str(seed))
        assert finish.turn == 5 or not finish.escaped


class ReportingToTheRules(LocalGame):
    """Every report goes through the rules, and each view is built afresh from the game."""

    turn = timed_game.QuickGame.turn


@pytest.mark.parametrize("seed", "abcd")
def test_a_game_is_the_same_if_the_rules_hear_every_report(seed, monkeypatch):
    match = Match(TORONTO, Options(TORONTO.hq, headstart=5), 4, careful, Squad(1, 0.5, 0.9))
    quick = play_match(match, seed)
    monkeypatch.setattr(timed_game, "QuickGame", ReportingToTheRules)
    assert play_match(match, seed) == quick


def test_intervals_agree_with_the_tables():
    assert share([True] * 5 + [False] * 5) == pytest.approx((0.5, 0.2366, 0.7634), abs=1e-4)
    assert share([False] * 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    assert middle(range(1, 101)) == (50.5, 40, 61)


@pytest.mark.parametrize("games", [60, pytest.param(200, marks=pytest.mark.deep)])
def test_the_usual_game_in_toronto_is_fair_and_the_organizer_is_told_so(games):
    options, rating = usual_options(TORONTO), rate_board(TORONTO, games=games)
    got_away, early, minutes = rating.headline
    assert got_away.low < 0.6
    assert got_away.high > 0.4
    assert early.low < 0.15
    assert 60 < minutes.value < 120
    assert rating.figures("careless").escapes.high < got_away.low
    whole = [game.minutes for game in rating.games["careful", "slow"] if game.escaped]
    assert options.turns * turn_seconds(TORONTO, options) / 60 == pytest.approx(fmean(whole), 0.15)


def rate(*arguments):
    return CliRunner().invoke(board_command, ["rate", *arguments])


def test_one_seed_gives_one_rating_with_progress_apart_from_it():
    first, again, other = (rate("toronto", "--games=8", "--json", f"--seed={n}") for n in (1, 1, 2))
    figures = json.loads(first.stdout)
    assert first.stdout == again.stdout != other.stdout
    assert "Played 8 of 8 games" in first.stderr
    assert figures["options"] == {
        "turns": 5,
        "black_tickets": 1,
        "reveal_every": 2,
        "robbery_hidden": False,
        "headstart": 15,
        "stay_aboard": False,
    }
    for name in ("escapes", "caught_in_turn_1", "minutes"):
        low, high = figures["intervals"][name]
        assert low <= figures[name] <= high


def test_the_table_names_what_was_rated():
    table = rate("toronto", "--games=4", "--detectives=3", "--turns=1", "--stay-aboard").stdout
    assert "Detectives: 3. 1 turn, 1 black ticket" in table
    assert "Mr. X may stay aboard" in table


def test_a_missing_board_is_explained():
    result = rate("nowhere.toml")
    assert (result.exit_code, "nowhere.toml" in result.stderr) == (1, True)


def test_it_plays_by_the_rules_for_the_size_of_group_unless_told_otherwise(tmp_path):
    fair = FairRules(2, 6, 0, 1, 15, 0.5, 90), FairRules(5, 4, 2, 3, 20, 0.5, 90)
    (file := tmp_path / "town.toml").write_text(board_toml(replace(TOWN, fair_rules=fair)))

    def rules(*options):
        played = json.loads(rate(str(file), "--games=4", "--json", *options).stdout)["options"]
        return [played[name] for name in ("turns", "black_tickets", "reveal_every", "headstart")]

    assert rules("--detectives=2") == [6, 0, 1, 15]
    assert rules("--detectives=7", "--black-tickets=0", "--reveal-every=5") == [4, 0, 5, 20]


def test_a_match_is_not_played_by_the_boards_fair_rules():
    board = replace(street(7), fair_rules=(FairRules(1, 4, 0, 1, 0, 0.5, 90),))
    assert {game.turn for game in play(board, careless, BLIND, games=2, turns=2)} == {2}


def test_a_game_stopped_after_turn_1_counts_the_same_captures_in_it():
    def caught(**stop):
        match = Match(TORONTO, Options(TORONTO.hq, turns=2), 6, careless, SQUADS["keen"], **stop)
        return caught_in_turn_1([play_match(match, str(seed)) for seed in range(20)]).value

    assert caught(until_turn=1) == caught() > 0


def test_toronto_has_rules_for_every_size_and_keeps_the_original_ones_for_three():
    assert tuple(rules.detectives for rules in TORONTO.fair_rules) == SIZES
    assert usual_options(TORONTO, 3) == usual_options(replace(TORONTO, fair_rules=()))


@pytest.mark.deep
@pytest.mark.parametrize("detectives", [2, 8])
def test_torontos_stored_odds_are_still_those_of_the_bots(detectives):
    """If this fails after a change to the bots, the street or the board, search again."""
    _, low, high = rate_board(TORONTO, detectives=detectives, games=400).headline.escapes
    assert low - 0.04 < TORONTO.rules_for(detectives).escapes < high + 0.04
