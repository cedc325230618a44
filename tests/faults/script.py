"""One game's texts, drawn from a seed, and what a server with no faults makes of them."""

from dataclasses import dataclass, field
from itertools import count, product
from random import Random

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.post import Text
from scotland_yard_sms.rules.state import Address
from scotland_yard_sms.simulator.twilio.stand_in import GAME_NUMBER

PAIRS = (("Xena", "Yuri"), ("Abel", "Dora"), ("Bea", "Emil"), ("Cyd", "Finn"))
NAMES = [name for pair in PAIRS for name in pair]
MR_X, ORGANIZER = PAIRS[0]

_sids = count()


@dataclass
class Script:
    phones: dict[str, str]
    texts: list[tuple[str, str]] = field(default_factory=list)  # a name, and what they send
    route: list[int] = field(default_factory=list)
    reports: list[tuple[str, int]] = field(default_factory=list)

    def tell(self, clerk, name, body):
        clerk.receive(Text(f"SM{next(_sids)}", Address(self.phones[name], GAME_NUMBER), body))

    def begin(self, clerk, turns):
        self.tell(clerk, ORGANIZER, "NEW GAME")
        code = clerk.view(self.phones[ORGANIZER]).code
        for name in NAMES:
            self.tell(clerk, name, f"JOIN {code} {name}")
        seats = [f"MRX {MR_X}", *(f"PAIR {agent} {desk}" for agent, desk in PAIRS)]
        for body in (*seats, f"SET TURNS {turns}", "SET GRACE 1", "BEGIN"):
            self.tell(clerk, ORGANIZER, body)

    def progress(self, clerk):
        """Changes with every text of the script but chat."""
        view = clerk.view(self.phones[MR_X])
        stops = [each.stop for each in view.positions]
        return len(view.secrets.route), len(view.clues), stops


def phones_of(game):
    return {name: f"+1647555{game:03}{seat}" for seat, name in enumerate(NAMES)}


def write(game, board, turns, seed):
    random = Random(f"{seed}/{game}")
    script = Script(phones_of(game))
    rounds = {agent: random.sample(sorted(board.numbered), turns) for agent, _ in PAIRS[1:]}
    script.route.append(random.choice([s.id for s in board.stops if board.any_moves(s.id)]))
    script.texts.append((MR_X, f"AT {script.route[0]}"))
    for turn in range(turns):
        plans = [plan for plan in product(Mode, repeat=3) if board.reach(script.route[-1], plan)]
        plan = random.choice(plans)
        script.texts.append((MR_X, f"DECLARE {' '.join(plan)}"))
        # The rules forgive a repeated move. Chat is relayed every time, so a doubled text shows.
        script.texts.append((random.choice(NAMES), f"feeling {'very ' * turn}cold today"))
        for move, (agent, stops) in enumerate(rounds.items()):
            ends = sorted(board.moves(script.route[-1], plan[move]))
            script.route.append(
                random.choice([e for e in ends if board.reach(e, plan[move + 1 :])])
            )
            script.reports.append((agent, stops[turn]))
            script.texts += [(agent, f"AT {stops[turn]}"), (MR_X, f"AT {script.route[-1]}")]
    return script


class Control:
    """A post office that only takes notes, for playing a script with nothing going wrong."""

    def __init__(self):
        self.letters = []

    def queue(self, transaction, letters, cut_off=()):
        self.letters += letters

    def play(self, script, clerk, turns):
        """The progress after each text, and the letters owed whatever the timing."""
        script.begin(clerk, turns)
        self.letters.clear()
        progress = []
        for name, body in script.texts:
            script.tell(clerk, name, body)
            progress.append(script.progress(clerk))
            if "ANYWAY" in self.letters[-1].body:  # a move that could be read two ways
                script.texts.insert(len(progress), (name, f"{body} ANYWAY"))
        assert clerk.view(script.phones[MR_X]).secrets.finished
        return progress, [letter for letter in self.letters if not letter.topic]
