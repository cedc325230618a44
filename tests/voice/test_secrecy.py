"""Two games with the same clues and different routes sound the same to everyone off X's side."""

import re
from collections import defaultdict
from random import Random

import pytest

from scotland_yard_sms.board.model import Mode
from tests.seeds import seeds
from tests.voice.smalltown import BOARD

OUTSIDERS = ("Dee", "Ana", "Marco", "Ben", "Olga", "anonymous")
# Between them these go down every branch of the menus, and commit a few things too.
PROBES = ("", "5", "4", "2", "3", "6", "7", "0", "1 47# 1", "1 2#", "4 1", "4 4", "4 7", "8")
KEYS = {Mode.SUBWAY: "1", Mode.STREETCAR: "2", Mode.BUS: "3"}


def rides(start, plan, black_at=None):
    routes = [(start,)]
    for move, mode in enumerate(plan):
        ends = (
            BOARD.any_moves if move == black_at else lambda stop, mode=mode: BOARD.moves(stop, mode)
        )
        routes = [(*route, end) for route in routes for end in sorted(ends(route[-1]))]
    return routes


def twin_games(random):
    """Two ways through two turns, as the keys of each call, that owe the same clues."""
    while True:
        start, plan = random.choice(BOARD.stops).id, random.choices(list(Mode), k=6)
        by_reveal = defaultdict(dict)
        for black_at in random.choice([(None,), (0, 1, 2), (3, 4, 5)]):
            for route in rides(start, plan, black_at):
                if rides(start, plan[:3]) and rides(route[3], plan[3:]):
                    by_reveal[route[-1]][route] = keys_for(route, plan, black_at)
        if twins := [ways for _, ways in sorted(by_reveal.items()) if len(ways) > 1]:
            return random.sample(list(random.choice(twins).values()), 2)


def keys_for(route, plan, black_at):
    moves = [f"{3 if move == black_at else 1} {stop}# 1" for move, stop in enumerate(route[1:])]
    modes = "".join(KEYS[mode] for mode in plan)
    return [f"1 {route[0]}# 1  2 {modes[:3]} 1", *moves[:3], f"2 {modes[3:]} 1", *moves[3:]]


def overhear(game, who, keys):
    call = game.call(who, keys) if who in game.phones else game.ring(who)
    return [re.sub("/voice/[0-9a-f]+", "", document) for document in call.documents]


def play(game, calls, seed):
    random, overheard = Random(seed), []
    for keys in calls:
        game.call("Sam", keys)
        overheard.append({k: v for k, v in game.messages().items() if k in OUTSIDERS})
        overheard.append(overhear(game, "Ana", "5"))
        for _ in range(3):
            overheard.append(overhear(game, random.choice(OUTSIDERS), random.choice(PROBES)))
    return game.route, overheard


@seeds(6, quick=1)
def test_different_routes_with_the_same_clues_sound_the_same(start_from, seed):
    (route, heard), (other_route, other_heard) = (
        play(start_from("robbery"), calls, seed) for calls in twin_games(Random(seed))
    )
    assert len(route) == len(other_route) == 7
    assert route != other_route
    assert heard == other_heard


def test_status_just_after_a_black_ticket_is_the_same_as_before_it(robbery):
    robbery.text("Sam", "AT 47", "DECLARE streetcar bus bus")
    before = [overhear(robbery, who, "5") for who in OUTSIDERS]
    assert "Recorded" in robbery.call("Sam", "3 12# 1").heard
    assert [overhear(robbery, who, "5") for who in OUTSIDERS] == before


@pytest.mark.parametrize("thrower", ["Sam", "Dee"])
def test_a_sealed_throw_changes_nothing_that_the_opponent_hears_before_throwing(
    start_from, thrower
):
    opponent = "Dee" if thrower == "Sam" else "Sam"
    heard = set()
    for throw in ("STATUS", "ROCK", "PAPER", "SCISSORS"):
        game = start_from("chase")
        game.text("Sam", "SHOOTOUT Dee")
        game.text(thrower, throw)
        call = game.call(opponent)
        heard.add(" ".join(map(call.press, "5472829")))
        assert call.heard.startswith("Throw scissors.")
    assert len(heard) == 1


@pytest.mark.parametrize("speech", ["Paper. Dee is at 47", "Paper, then Dee HQ", "paper and tag"])
def test_several_orders_said_at_once_are_read_back_alike_whatever_he_has_thrown(start_from, speech):
    heard = set()
    for throw in ("STATUS", "ROCK", "PAPER", "SCISSORS"):
        game = start_from("chase")
        game.text("Sam", "SHOOTOUT Dee", throw)
        heard.add(game.call("Ana").say(speech))
    assert len(heard) == 1
