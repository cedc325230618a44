"""A Mr. X with no map, who does only what his texts say, while lines close around him."""

import re
from random import Random

import pytest

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.channels.sms.segments import segments
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.clues import OffPlan
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Stretch, listed, transit
from scotland_yard_sms.rules.seen.whereabouts import Whereabouts
from tests.game import HUNTERS
from tests.pages.toronto import SHIPPED, TORONTO, begun
from tests.rules.test_whereabouts import small_board
from tests.town import TOWN

RIDE = re.compile(
    r"(?:north|south|east|west|towards [^,;(]*?|or [^,;(]*?) (?:to |\()(\d+)\b(?! ?min)"
)
PLANS = re.compile(r"DECLARE(?: .* as)?: (.*?)\.")


def obeying(game, chance):
    """What his last text tells him to send. If it has no room for the plans, he asks for them."""
    prompt = [each.body for each in game.sent if each.to.phone == game.phone("Sam")][-1]
    if "RIDES lists each plan" in prompt:
        [(_, prompt)] = game.text("Sam", "RIDES")
    if plans := PLANS.search(prompt):
        plan = chance.choice(re.split("; (?:or )?", plans[1])).partition(" to ")[0]
        moves = re.split(",? ", plan)
        choices = (list(Mode) if move == "any" else move.split("/") for move in moves)
        return "DECLARE " + " ".join(map(chance.choice, choices))
    return f"AT {chance.choice(RIDE.findall(prompt.partition('Next:')[2]))} ANYWAY"


def mishap(game, chance):
    """What the organizer does now and then, always close by."""
    line = chance.choice([line for line in game.board.lines if game.state.trail.stop in line.stops])
    what = chance.choice(
        [(chance.choice(line.stops),), line.name, Stretch(line.name, *chance.sample(line.stops, 2))]
    )
    reopening = [cmd.Finish(anyway=True), cmd.Overturn()]
    closed = chance.choice(listed(game.board, game.state.closed) or [what])
    return chance.choice([[cmd.Close(what)]] * 4 + [[cmd.Open(closed)]] * 2 + [reopening])


LONG_RUNS = [
    pytest.param(city, 25, marks=pytest.mark.deep) for city in ("toronto", "town", "random")
]


@pytest.mark.parametrize(("city", "games"), [("toronto", 6), *LONG_RUNS])
def test_directions_never_strand_him_and_never_reach_a_hunter(redis, city, games):
    amended = 0
    for seed in range(games):
        chance = Random(seed)
        board = {"toronto": TORONTO, "town": TOWN}.get(city) or small_board(chance)
        game = begun(redis, board, turns=4)
        game.text("Sam", f"AT {chance.choice([s for s in board.numbered if board.any_moves(s)])}")
        while not game.state.result:
            before = game.state.trail
            game.text("Sam", order := obeying(game, chance))
            state = game.state
            assert state.trail != before, (seed, order)
            assert (
                state.result
                or state.trail.stop in Whereabouts(board, state.options, state.clues).stops
            )
            if not state.result and chance.random() < 0.3:
                game.send("Olga", *mishap(game, chance))
            game.send(
                chance.choice(HUNTERS), chance.choice([cmd.Rides(), *map(cmd.Ask, cmd.Topic)])
            )
        assert game.state.trail.finished
        assert not any(isinstance(clue, OffPlan) for clue in game.state.clues)
        theirs = [message.body for message in game.off_x_side(game.sent)]
        assert [body for body in theirs if "Next:" in body or PLANS.search(body)] == []
        amended += sum(getattr(clue, "amended", False) for clue in game.state.clues)
    assert amended


@pytest.mark.parametrize("board", [TORONTO, TOWN], ids=lambda board: board.name)
def test_every_move_on_the_board_is_a_ride_and_no_other(board):
    running = transit(board, NOTHING_CLOSED)
    for stop in board.numbered:
        for mode in Mode:
            assert {ride.end for ride in running.rides(stop, mode)} == board.moves(stop, mode)


def test_nearly_all_of_his_prompts_in_toronto_are_one_segment(redis):
    costs = []
    for seed in range(10):
        chance, game = Random(seed), begun(redis, SHIPPED)
        order = f"AT {chance.choice([s for s in SHIPPED.numbered if SHIPPED.any_moves(s)])}"
        while (sent := game.text("Sam", order)) and not game.state.result:
            costs += [segments(body) for name, body in sent if name == "Sam"]
            order = obeying(game, chance)
    assert costs.count(1) >= 0.95 * len(costs) > 150
