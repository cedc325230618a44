"""Games on the Toronto board: one that is scripted, and any number at random."""

from itertools import product

from msgspec.structs import replace

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Line, Mode
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.trail import binding
from tests.game import NOON, Game

SHIPPED = load_board("toronto")
# The scripted game rides this bus, which comes too rarely to be on the shipped board.
YONGE = Line("97 Yonge", Mode.BUS, (8, 16, 25, 34, 46, 57, 68))
TORONTO = replace(SHIPPED, lines=(*SHIPPED.lines, YONGE))
STOP = {stop.name: stop.id for stop in TORONTO.stops}
SUBWAY, STREETCAR, BUS = Mode


def begun(redis, board=TORONTO, now=NOON, hints=False, **options):
    redis.flushdb()
    chase = Game(redis, board, now=now).gather()
    chase.do("Olga", cmd.Set(grace=0, **options), cmd.Hints(hints))
    return chase.begin()


def choices_of(chase):
    """Every move or declaration that is open to Mr. X."""
    board, state = chase.board, chase.state
    trail = state.trail
    if trail.plan:
        black = (
            ()
            if len(trail.ticket_turns) == state.options.black_tickets
            else board.any_moves(trail.stop, trail.closed)
        )
        planned = [cmd.At((stop,)) for stop in sorted(trail.planned_ends(board))]
        return planned + [cmd.Black(stop) for stop in sorted(black)]
    closed = binding(board, trail.stop, state.closed)
    plans = product(Mode, repeat=3)
    return [cmd.Declare(plan) for plan in plans if board.reach(trail.stop, plan, closed)]


def at(*names):
    return cmd.At(tuple(STOP[name] for name in names))


def declare(*modes):
    return cmd.Declare(modes)


# Minutes since the last line, who, and what.
AFTERNOON = [
    (0, "Sam", at("Harbord & Bathurst")),
    (0, "Sam", declare(STREETCAR, STREETCAR, STREETCAR)),
    (6, "Sam", at("College & Bathurst")),
    (1, "Dee", at("St Andrew")),
    (1, "Marco", at("King")),
    (1, "Kim", at("Queens Quay & Spadina")),
    (4, "Sam", at("College & Spadina")),
    (2, "Dee", at("St Patrick")),
    (2, "Marco", at("College")),
    (2, "Kim", at("King & Spadina")),
    (3, "Sam", at("Queen's Park")),
    (1, "Sam", declare(SUBWAY, BUS, BUS)),
    (3, "Dee", at("Queen's Park")),
    (5, "Sam", at("St George")),
    (2, "Kim", at("Dundas & Spadina")),
    (6, "Sam", cmd.Black(STOP["Bloor-Yonge"])),
    (2, "Dee", at("Museum")),
    (3, "Marco", at("College & Bay")),
    (5, "Sam", at("Wellesley")),
    (2, "Sam", declare(BUS, BUS, STREETCAR)),
    (3, "Marco", at("College")),
    (4, "Sam", at("Wellesley & Sherbourne")),
    (2, "Dee", at("Bloor-Yonge")),
    (2, "Kim", at("St Patrick")),
    (5, "Sam", at("Carlton & Sherbourne")),
    (3, "Marco", at("TMU")),
    (5, "Sam", at("Carlton & Parliament")),
    (2, "Sam", declare(BUS, BUS, STREETCAR)),
    (2, "Dee", at("Castle Frank")),
    (4, "Sam", at("Gerrard & Parliament")),
    (2, "Kim", at("Queen")),
    (2, "Marco", at("Dundas & Sherbourne")),
    (3, "Sam", at("Dundas & Parliament")),
    (3, "Dee", at("Carlton & Parliament")),
    (5, "Sam", at("Dundas & River")),
    (2, "Sam", declare(BUS, STREETCAR, STREETCAR)),
    (3, "Kim", at("King & Parliament")),
    (6, "Sam", at("Queen & River")),
    (2, "Kim", at("Queen & River")),
    (1, "Kim", cmd.Tag()),
    (1, "Sam", cmd.Caught()),
]


def afternoon(redis, lines=None, pace=60, **options):
    """That game, or its first so many lines, at `pace` seconds to its minute."""
    chase = begun(redis, **options)
    for minutes, name, command in AFTERNOON[:lines]:
        chase.do(name, command, after=minutes * pace)
    return chase


def wander(chase, chance):
    """Plays Mr. X at random, mishaps included. Yields each command from the first clue on."""
    board = chase.board
    open_stops = [stop for stop in board.numbered if board.any_moves(stop)]
    chase.do("Sam", cmd.At((chance.choice(open_stops),)))
    chase.do("Sam", first := chance.choice(choices_of(chase)))
    yield first
    while not chase.state.result:
        game, choices, roll = chase.state, choices_of(chase), chance.random()
        closure = chance.choice([*board.numbered, *(line.name for line in board.lines)])
        elsewhere = [stop for stop in open_stops if stop != game.trail.stop]
        planned = [choice for choice in choices if not isinstance(choice, cmd.Black)]
        if roll < 0.08 and closure not in game.closed.stops | game.closed.lines:
            name, command = "Olga", cmd.Close(closure if isinstance(closure, str) else (closure,))
        elif roll < 0.15 and game.checkpoint and game.checkpoint.clue_count:
            name, command = "Sam", cmd.Undo()
        elif roll < 0.22 or not choices:
            name, command = "Sam", cmd.Stuck(chance.choice(elsewhere))
        else:
            name, command = "Sam", chance.choice(planned if planned and roll < 0.7 else choices)
        chase.do(name, command)
        yield command
