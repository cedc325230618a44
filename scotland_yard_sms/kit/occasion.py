"""What one kit is printed for."""

from collections import Counter
from dataclasses import dataclass

from scotland_yard_sms.board.model import Board, Line, Stop
from scotland_yard_sms.language.wording.terms import count, phone_number, reveals, tickets
from scotland_yard_sms.rules.chase.trail import PLANS
from scotland_yard_sms.rules.commands.base import MODE_KEYS
from scotland_yard_sms.rules.state import Options


@dataclass(frozen=True)
class Occasion:
    """The game that a kit is for, and the phrases about it that the pages print."""

    board: Board
    options: Options
    number: str | None  # in E.164
    code: str | None
    detectives: int = 2
    by_phone: bool = True  # false for a server that has only pages

    @property
    def hq(self) -> Stop:
        return self.board.stop(self.options.hq)

    @property
    def printed_number(self) -> str:
        """The game's number, or a blank to write it in."""
        return phone_number(self.number) if self.number else "_" * 16

    @property
    def join(self) -> str:
        return f"JOIN {self.code or '<code>'} <name>"

    @property
    def declaration(self) -> str:
        """An example that can be ridden somewhere on this board, with as many modes as can be."""
        board = self.board
        rideable = (plan for plan in PLANS if any(board.reach(at, plan) for at in board.numbered))
        return " ".join(map(board.mode_name, max(rideable, key=lambda plan: len(set(plan)))))

    @property
    def closure(self) -> str:
        """An example of closing part of a line: the line that is easiest to type."""
        names = {line.name: line.number for line in self.board.lines}
        numbers = Counter(names.values())

        def called(line: Line) -> str:
            return line.number if numbers[line.number] == 1 else line.name

        line = min(self.board.lines, key=lambda e: (not called(e).isascii(), len(called(e))))
        start, *later = dict.fromkeys(line.stops)
        return f"CLOSE LINE {called(line)} FROM {start} TO {later[:2][-1]}"

    @property
    def rules(self) -> str:
        """The handicaps in force, in brief."""
        options = self.options
        return (
            f"The game has {count(options.turns, 'turn')} and {tickets(options.black_tickets)}. "
            f"Mr. X is {reveals(options)}."
        )

    @property
    def mode_keys(self) -> str:
        """The key for each mode on a call, which is the same in every city."""
        keys = ((key, mode) for key, mode in MODE_KEYS.items() if mode in self.board.modes)
        return ", ".join(f"{key} {self.board.mode_name(mode)}" for key, mode in keys)
