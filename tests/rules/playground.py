"""One game in memory, driven through the referee with no Redis: quick enough for properties."""

from scotland_yard_sms.post import Text
from scotland_yard_sms.referee import judge_text, judge_time
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.lobby import empty_game
from scotland_yard_sms.rules.state import Address
from scotland_yard_sms.rules.table import Fresh, World
from scotland_yard_sms.rules.views import view_of
from scotland_yard_sms.storage import snapshots

NUMBER = "+14165550100"
CODE = "OTTER"
PAIRS = (("Sam", "Priya"), ("Dee", "Ana"), ("Marco", "Ben"), ("Kim", "Lee"))
PLAYERS = tuple(name for pair in PAIRS for name in pair)
PEOPLE = ("Olga", *PLAYERS, "Spare", "Zed")
PHONES = {name: f"+1416555{1001 + index}" for index, name in enumerate(PEOPLE)}


class Playground:
    """A lobby that eight have joined, in pairs. Sam is to be Mr. X."""

    def __init__(self, board, organizer="Olga"):
        self.board, self.now, self.letters, self.texts = board, 1e9, [], 0
        self.game = empty_game(Fresh("id", CODE, NUMBER, "seed"), board)
        self.send(organizer, cmd.NewGame())
        for name in PLAYERS:
            self.send(name, cmd.Join(CODE, name))
        self.send(organizer, cmd.CastMrX("Sam"))
        for pair in PAIRS:
            self.send(organizer, cmd.Pair(*pair))

    def send(self, name, *commands):
        self.texts += 1
        text = Text("SM", Address(PHONES[name], NUMBER), repr(commands))
        fresh = Fresh(f"id{self.texts}", CODE, NUMBER, f"seed{self.texts}")
        world = World(self.board, self.now, fresh=fresh)
        before = snapshots.dump(self.game)
        outcome = judge_text(self.game, text, commands, world, "https://game.example")
        assert snapshots.dump(self.game) == before, "the referee changed the game that it was given"
        return self._take(outcome)

    def wait(self, seconds):
        self.now += seconds
        return self._take(
            judge_time(self.game, World(self.board, self.now), "https://game.example")
        )

    def view(self, name):
        player = self.game.by_phone(PHONES[name])
        return player and view_of(self.game, self.board, player, self.now)

    def hunters_views(self):
        others = (player for player in self.game.players if not player.on_x_side)
        return [view_of(self.game, self.board, player, self.now) for player in others]

    def off_x_side(self, letters):
        x_side = {player.address.phone for player in self.game.players if player.on_x_side}
        return [letter for letter in letters if letter.to.phone not in x_side]

    def _take(self, outcome):
        self.game = outcome.game
        self.letters = self.letters + outcome.letters  # not in place: a copy has its own
        return outcome.letters
