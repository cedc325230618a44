"""What a bot makes of its turn."""

from typing import NamedTuple

from scotland_yard_sms.rules.commands import Command

Move = tuple[Command, ...]


class Cue(NamedTuple):
    """A seat's turn to act. A bot makes the first move, and a person is shown them all."""

    scene: str
    moves: tuple[Move, ...] = ()
    or_else: str = ""  # what doing nothing is called, if the seat may

    @property
    def choice(self) -> Move:
        return self.moves[0] if self.moves else ()

    def offers(self, kind: type[Command]) -> bool:
        """Whether the bot's choice is a command of this kind."""
        return any(isinstance(each, kind) for each in self.choice)
