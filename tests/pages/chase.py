"""Games played through the real rules, with a clock that the test moves."""

from itertools import product

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.engine import play
from scotland_yard_sms.rules.lobby import empty_game
from scotland_yard_sms.rules.refusals import Refused
from scotland_yard_sms.rules.replay import replay_of
from scotland_yard_sms.rules.state import Address
from scotland_yard_sms.rules.table import Fresh, World
from scotland_yard_sms.rules.trail import binding
from scotland_yard_sms.rules.views import view_of
from tests.settings import NUMBER

TORONTO = load_board("toronto")
STOP = {stop.name: stop.id for stop in TORONTO.stops}
SUBWAY, STREETCAR, BUS = Mode
NOON = 1_780_761_600  # Saturday 6 June 2026, in Toronto
PAIRS = {"Max": "Moe", "Ann": "Abe", "Bea": "Bob", "Cal": "Cy"}
NAMES = [name for pair in PAIRS.items() for name in pair]
PHONES = {name: f"+1416555010{number}" for number, name in enumerate(["Org", *NAMES], 1)}
HUNTERS = NAMES[2:]


def lobby(code, hints=False, **options):
    """Who says what, from the first JOIN to BEGIN. Max is Mr. X."""
    return [
        *((name, cmd.Join(code, name)) for name in NAMES),
        ("Org", cmd.CastMrX("Max")),
        *(("Org", cmd.Pair(*pair)) for pair in PAIRS.items()),
        ("Org", cmd.Set(**{"grace": 0, **options})),
        ("Org", cmd.Hints(hints)),
        ("Org", cmd.Begin()),
    ]


class Chase:
    """Also stands in for the clerk, as far as the pages use one."""

    def __init__(self, board=TORONTO, now=NOON, **options):
        self.board, self.now, self.log = board, now, []
        self.game = empty_game(Fresh("game", "OTTER", NUMBER, "seed"), board)
        for name, command in [("Org", cmd.NewGame()), *lobby("OTTER", **options)]:
            self.do(name, command)

    def do(self, name, *commands, after=0):
        for command in commands:
            self.now += after
            sender = Address(PHONES[name], NUMBER)
            ruling = play(self.game, sender, [command], World(self.board, self.now), by_text=True)
            assert not [event for event in ruling.events if isinstance(event, Refused)]
            self.game = ruling.game
            self.log += ruling.log

    def view(self, name):
        return view_of(self.game, self.board, self.game.by_phone(PHONES[name]), self.now)

    def view_by_link(self, game, key):
        seats = [player for player in self.game.players if (game, key) == ("game", player.link)]
        return view_of(self.game, self.board, seats[0], self.now) if seats else None

    def replay(self, game="game", key=None):
        found = game == "game" and key in (None, self.game.replay_key)
        return replay_of(self.game, self.board, self.log) if found else None

    def choices(self):
        """Every move or declaration that is open to Mr. X."""
        board, trail = self.board, self.game.trail
        if trail.plan:
            black = () if trail.ticket_turn else board.any_moves(trail.stop, trail.closed)
            planned = [cmd.At((stop,)) for stop in sorted(trail.planned_ends(board))]
            return planned + [cmd.Black(stop) for stop in sorted(black)]
        closed = binding(board, trail.stop, self.game.closed)
        plans = product(Mode, repeat=3)
        return [cmd.Declare(plan) for plan in plans if board.reach(trail.stop, plan, closed)]


def at(*names):
    return cmd.At(tuple(STOP[name] for name in names))


def declare(*modes):
    return cmd.Declare(modes)


# Minutes since the last line, who, and what.
AFTERNOON = [
    (0, "Max", at("Harbord & Bathurst")),
    (0, "Max", declare(STREETCAR, STREETCAR, STREETCAR)),
    (6, "Max", at("College & Bathurst")),
    (1, "Ann", at("St Andrew")),
    (1, "Bea", at("King")),
    (1, "Cal", at("Queens Quay & Spadina")),
    (4, "Max", at("College & Spadina")),
    (2, "Ann", at("St Patrick")),
    (2, "Bea", at("College")),
    (2, "Cal", at("King & Spadina")),
    (3, "Max", at("Queen's Park")),
    (1, "Max", declare(SUBWAY, BUS, BUS)),
    (3, "Ann", at("Queen's Park")),
    (5, "Max", at("St George")),
    (2, "Cal", at("Dundas & Spadina")),
    (6, "Max", cmd.Black(STOP["Bloor-Yonge"])),
    (2, "Ann", at("Museum")),
    (3, "Bea", at("College & Bay")),
    (5, "Max", at("Wellesley")),
    (2, "Max", declare(BUS, BUS, STREETCAR)),
    (3, "Bea", at("College")),
    (4, "Max", at("Wellesley & Sherbourne")),
    (2, "Ann", at("Bloor-Yonge")),
    (2, "Cal", at("St Patrick")),
    (5, "Max", at("Carlton & Sherbourne")),
    (3, "Bea", at("TMU")),
    (5, "Max", at("Carlton & Parliament")),
    (2, "Max", declare(BUS, BUS, STREETCAR)),
    (2, "Ann", at("Castle Frank")),
    (4, "Max", at("Gerrard & Parliament")),
    (2, "Cal", at("Queen")),
    (2, "Bea", at("Dundas & Sherbourne")),
    (3, "Max", at("Dundas & Parliament")),
    (3, "Ann", at("Carlton & Parliament")),
    (5, "Max", at("Dundas & River")),
    (2, "Max", declare(BUS, STREETCAR, STREETCAR)),
    (3, "Cal", at("King & Parliament")),
    (6, "Max", at("Queen & River")),
    (2, "Cal", at("Queen & River")),
    (1, "Cal", cmd.Tag()),
    (1, "Max", cmd.Caught()),
]


def afternoon(lines=None, pace=60, **options):
    """That game, or its first so many lines, at `pace` seconds to its minute."""
    chase = Chase(**options)
    for minutes, name, command in AFTERNOON[:lines]:
        chase.do(name, command, after=minutes * pace)
    return chase


def wander(chase, chance):
    """Plays Mr. X at random, mishaps included. Yields each command from the first clue on."""
    board = chase.board
    open_stops = [stop for stop in board.numbered if board.any_moves(stop)]
    chase.do("Max", cmd.At((chance.choice(open_stops),)))
    chase.do("Max", first := chance.choice(chase.choices()))
    yield first
    while not chase.game.result:
        game, choices, roll = chase.game, chase.choices(), chance.random()
        closure = chance.choice([*board.numbered, *(line.name for line in board.lines)])
        elsewhere = [stop for stop in open_stops if stop != game.trail.stop]
        planned = [choice for choice in choices if not isinstance(choice, cmd.Black)]
        if roll < 0.08 and closure not in game.closed.stops | game.closed.lines:
            name, command = "Org", cmd.Close(closure)
        elif roll < 0.15 and game.checkpoint and game.checkpoint.clue_count:
            name, command = "Max", cmd.Undo()
        elif roll < 0.22 or not choices:
            name, command = "Max", cmd.Stuck(chance.choice(elsewhere))
        else:
            name, command = "Max", chance.choice(planned if planned and roll < 0.7 else choices)
        chase.do(name, command)
        yield command
