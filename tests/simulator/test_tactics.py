"""What the bots make of a view: the detectives' posts, and Mr. X's use of his tickets."""

from random import Random

import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Board, Line, Mode, Stop
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.whereabouts import Whereabouts
from scotland_yard_sms.rules.state import Options, Position
from scotland_yard_sms.simulator.bots.deduction import posts
from scotland_yard_sms.simulator.bots.evasion import careful
from scotland_yard_sms.simulator.bots.flights import flights_after
from scotland_yard_sms.simulator.bots.positions import detectives_in_play
from scotland_yard_sms.simulator.fairness.timed_game import Match, play_match
from scotland_yard_sms.simulator.street import Squad
from tests.game import Game

TORONTO = load_board("toronto")
# Three lines from stop 1, too far apart to walk between.
ARMS = {"east": (2, 3, 4, 5), "north": (6, 7, 8, 9), "west": (10, 11, 12, 13)}
FORK = Board(
    "Fork",
    "UTC",
    1,
    (
        Stop(1, "Fork", 0, 0),
        *(
            Stop(stop, f"{arm.title()} {far}", far * north / 50, far * east / 50)
            for (arm, stops), (north, east) in zip(
                ARMS.items(), [(0, 1), (1, 0), (0, -1)], strict=True
            )
            for far, stop in enumerate(stops, 1)
        ),
    ),
    tuple(
        Line(arm.title(), Mode.BUS, (1, *stops), every=10, minutes=(4,) * 4)
        for arm, stops in ARMS.items()
    ),
)


def views_of_mr_x(board, seed, detectives=3, **rulings):
    """Each view that he chooses from, with his choice, in a game where he is never seen."""
    seen = []

    def watched(view, random):
        choices = careful(view, random)
        seen.append((view, choices[0]))
        return choices

    match = Match(board, Options(board.hq, **rulings), detectives, watched, Squad(1, spots=0))
    play_match(match, str(seed))
    return seen


def test_detectives_who_have_just_missed_him_each_take_another_line(redis):
    view = Game(redis, FORK).gather().begin().rob(1, "bus bus bus").view("Olga")
    view = replace(view, now=view.now + 12 * 60)
    chosen = posts(view).values()
    lines = [arm for arm, stops in ARMS.items() for stop in chosen if stop in stops]
    assert len(set(lines)) == len(lines) >= 2  # one may wait for him to double back


def test_a_detective_leaves_a_line_that_another_has_covered(redis):
    view = Game(redis, FORK).gather().begin().rob(1, "bus bus bus").view("Olga")
    first, second, third = detectives_in_play(view)
    places = {first: 2, second: 6, third: 2}
    positions = tuple(Position(name, stop, view.now) for name, stop in places.items())
    chosen = posts(replace(view, now=view.now + 5 * 60, positions=positions))
    assert chosen[second] == 6
    assert {chosen[first], chosen[third]} in ({2, 1}, {2, 10})


@pytest.mark.parametrize(("tickets", "reveal_every"), [(0, 1), (1, 2), (3, 3), (5, 5)])
def test_the_hunters_imagine_only_ends_that_fit_the_clues(tickets, reveal_every):
    seen = views_of_mr_x(TORONTO, tickets, 6, black_tickets=tickets, reveal_every=reveal_every)
    declared = [view for view, _ in seen if view.his.plan and not view.his.moves_made]
    assert len(declared) == 5
    for view in declared:
        flights = flights_after(TORONTO, view.options, view.clues)
        assert set(flights.ends) <= Whereabouts(TORONTO, view.options, view.clues).ends
        assert bool(flights.ends_by_ticket) == view.his.has_ticket
        assert len(set(posts(view).values())) > 1


def test_with_more_tickets_he_uses_more():
    def used(tickets):
        games = (views_of_mr_x(TORONTO, seed, 6, black_tickets=tickets) for seed in range(4))
        return sum(isinstance(choice, cmd.Black) for seen in games for _, choice in seen)

    assert 0 == used(0) < used(1) <= 4 < used(4)


def test_he_keeps_his_ticket_while_nobody_is_near(redis):
    view = Game(redis, FORK).gather().begin("SET HEADSTART 30").rob(4, "bus bus bus").view("Sam")
    assert all(isinstance(careful(view, Random(seed))[0], cmd.At) for seed in range(20))
