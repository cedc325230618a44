"""A cue: what a seat could do with its turn."""

from typing import NamedTuple

from scotland_yard_sms.rules.commands import Command

Move = tuple[Command, ...]


class Cue(NamedTuple):
    """A seat's moves, best first. A bot makes the first, and a person is shown them all."""

    scene: str  # what is happening, in words for a person
    moves: tuple[Move, ...] = ()
    or_else: str = ""  # what doing nothing is called, if the seat may

    @property
    def choice(self) -> Move:
        return self.moves[0] if self.moves else ()

    def offers(self, kind: type[Command]) -> bool:
        """Whether the bot's choice is a command of this kind."""
        return any(isinstance(each, kind) for each in self.choice)
