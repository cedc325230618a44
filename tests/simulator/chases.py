"""Chases in memory, with the demo's cast."""

from msgspec.structs import replace

from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.state import usual_options
from scotland_yard_sms.simulator.cast import PAIRS
from scotland_yard_sms.simulator.demo.party import demo_chase
from scotland_yard_sms.simulator.local_game import LocalGame, full_lobby
from tests.game import NOON


def game_on(board, **changes):
    """Its `told` is each event so far, with whoever caused it."""
    options, told = replace(usual_options(board), **changes), []
    pairs = [(agent.name, desk.name if options.desks else None) for agent, desk in PAIRS]

    def note(ruling, _, sender):
        told.extend((sender, event) for event in ruling.events)

    game = LocalGame(board, full_lobby(board, options, pairs, "seed", NOON), NOON, note)
    game.told = told
    return game


def demo_in_memory(board, seed, people=(), **changes):
    game = game_on(board, **changes)
    chase = demo_chase(game, game.view("Gus"), seed)
    chase.people = set(people)
    return chase


def play_out(chase, until=lambda: False):
    """Let the bots play until they must wait for a person. Returns Mr. X's view."""
    for _ in range(20_000):
        if until() or not chase.step():
            return chase.server.view("Gus")
    raise AssertionError("The bots are going round in circles.")


def tell(chase, name, text):
    """A person's text. Their partner may answer it, but the street has yet to move."""
    commands = read(text, chase.server.view(name))
    chase.server.send(name, commands)
    chase.overhear(name, commands)


def words_of(chase, name):
    return [e.text for _, e in chase.server.told if isinstance(e, ev.Said) and e.by == name]
