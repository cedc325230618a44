from random import Random

import pytest

from scotland_yard_sms.board.model import Board, Line, Mode, Stop
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.clues import Declaration, Reveal, TicketUsed
from scotland_yard_sms.rules.seen.whereabouts import Whereabouts
from scotland_yard_sms.rules.state import Options
from tests.pages.toronto import BUS, SUBWAY, TORONTO, begun, wander
from tests.rules.brute_force import brute_force
from tests.seeds import seeds


def board_of(count, *lines):
    stops = tuple(Stop(number, f"Stop {number}", 0, 0) for number in range(1, count + 1))
    return Board("Small", "UTC", 1, stops, lines)


def small_board(chance):
    """Sparse, so that dead ends and short turns are common."""
    count = chance.randint(5, 9)
    lines = (
        Line(str(name), mode, tuple(chance.sample(range(1, count + 1), chance.randint(3, 5))))
        for name, mode in enumerate([*Mode, *chance.sample(list(Mode), chance.randint(0, 2))])
    )
    return board_of(count, *lines)


@pytest.mark.deep
def test_it_equals_a_brute_force_search_and_holds_his_stop_on_small_boards(redis):
    met = set()
    for seed in range(80):
        chance = Random(seed)
        board = small_board(chance)
        rules = {"turns": chance.randint(1, 6), "robbery_hidden": seed % 3 == 0}
        if seed % 2:
            rules |= {"black_tickets": chance.randint(0, 4), "reveal_every": chance.randint(1, 4)}
        chase = begun(redis, board, now=0, **rules)
        for command in wander(chase, chance):
            game = chase.state
            stops = Whereabouts(board, game.options, game.clues).stops
            assert game.trail.stop in stops, seed
            assert stops == brute_force(board, game.options, game.clues), seed
            met.add(type(command))
            this_turn = [step for step in game.trail.route[1:] if step.turn == game.clues[-1].turn]
            if isinstance(game.clues[-1], TicketUsed) and len(this_turn) < 3:
                met.add("short turn")
            if any(isinstance(clue, TicketUsed) and clue.count > 1 for clue in game.clues):
                met.add("two tickets")
    assert met >= {cmd.Black, cmd.Stuck, cmd.Undo, cmd.Close, "short turn", "two tickets"}


@seeds(10)
def test_it_always_holds_his_stop_in_toronto(redis, seed):
    chase = begun(redis, turns=6, robbery_hidden=seed % 2 == 0)
    for _ in wander(chase, Random(seed)):
        assert (
            chase.state.trail.stop
            in Whereabouts(TORONTO, chase.state.options, chase.state.clues).stops
        )


def test_with_no_clues_he_could_be_anywhere():
    assert Whereabouts(TORONTO, Options(hq=1), []).stops == set(TORONTO.numbered)


STREET = board_of(9, Line("1", BUS, tuple(range(1, 10))))
BUSES = (BUS, BUS, BUS)


def test_he_cannot_have_finished_a_turn_that_would_have_revealed_him():
    clues = [Reveal(1, 0, 1), Declaration(1, 0, BUSES), Declaration(2, 0, BUSES)]
    assert Whereabouts(STREET, Options(hq=1, turns=3), clues).stops == {1, 2, 3, 4, 5, 6}
    assert Whereabouts(STREET, Options(hq=1, turns=2), clues).stops == {1, 2, 3, 4, 5, 6, 7}


def test_a_black_ticket_can_strand_him_after_one_move():
    board = board_of(6, Line("1", BUS, (1, 2)), Line("2", SUBWAY, (1, 3, 4, 5, 6)))
    clues = [Reveal(1, 0, 1), Declaration(1, 0, BUSES), TicketUsed(1, 0)]
    assert Whereabouts(board, Options(hq=1), clues).stops == {2, 4}
