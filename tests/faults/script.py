"""One game's texts, drawn from a seed, and what a server with no faults makes of them."""

from dataclasses import dataclass, field
from itertools import product
from random import Random

from scotland_yard_sms.board.model import Mode
from tests.game import PAIRS, PLAYERS

ORGANIZER = "Priya"


@dataclass
class Script:
    phones: dict[str, str]
    texts: list[tuple[str, str]] = field(default_factory=list)  # a name, and what they send
    route: list[int] = field(default_factory=list)
    reports: list[tuple[str, int]] = field(default_factory=list)


def write(game, board, turns, seed):
    random = Random(f"{seed}/{game}")
    script = Script({name: f"+1647555{game:03}{seat}" for seat, name in enumerate(PLAYERS)})
    rounds = {agent: random.sample(sorted(board.numbered), turns) for agent, _ in PAIRS[1:]}
    script.route.append(random.choice([s.id for s in board.stops if board.any_moves(s.id)]))
    script.texts.append(("Sam", f"AT {script.route[0]}"))
    for turn in range(turns):
        plans = [plan for plan in product(Mode, repeat=3) if board.reach(script.route[-1], plan)]
        plan = random.choice(plans)
        script.texts.append(("Sam", f"DECLARE {' '.join(plan)}"))
        # The rules forgive a repeated move. Chat is relayed every time, so a doubled text shows.
        script.texts.append((random.choice(PLAYERS), f"feeling {'very ' * turn}cold today"))
        for move, (agent, stops) in enumerate(rounds.items()):
            ends = sorted(board.moves(script.route[-1], plan[move]))
            script.route.append(
                random.choice([e for e in ends if board.reach(e, plan[move + 1 :])])
            )
            script.reports.append((agent, stops[turn]))
            script.texts += [(agent, f"AT {stops[turn]}"), ("Sam", f"AT {script.route[-1]}")]
    return script


def begin(game, turns):
    game.gather(organizer=ORGANIZER)
    return game.begin(f"SET TURNS {turns}", "SET GRACE 1", organizer=ORGANIZER)


def progress(game):
    """Changes with every text of the script but chat."""
    view = game.view("Sam")
    return len(view.secrets.route), len(view.clues), [each.stop for each in view.positions]


def control(script, game):
    """With nothing going wrong: the progress after each text, and what is owed at any timing."""
    game.sent.clear()
    steps = []
    for name, body in script.texts:
        game.text(name, body)
        steps.append(progress(game))
        if "ANYWAY" in game.sent[-1].body:  # a move that could be read two ways
            script.texts.insert(len(steps), (name, f"{body} ANYWAY"))
    assert game.view("Sam").secrets.finished
    return steps, [message for message in game.sent if not message.topic]
