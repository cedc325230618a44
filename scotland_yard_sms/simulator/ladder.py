"""The rules that a search chooses among, in order from the hardest for Mr. X to the easiest.

Each rung changes one thing, and the changes that alter the game least come nearest to the middle.
"""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from scotland_yard_sms.rules.limits import MAX_TURNS
from scotland_yard_sms.rules.state import Options

FEWEST_TURNS = 4
MINUTES = (60, 120)  # that a game should last, if he does
LONGEST_MINUTES = 150  # when nothing else will make it fair

Change = tuple[str, int]  # an option, and its new value

FOR_THE_HUNTERS: tuple[Change, ...] = (("reveal_every", 1), ("black_tickets", 0))
FOR_MR_X: tuple[Change, ...] = (
    ("black_tickets", 2),
    ("black_tickets", 3),
    ("reveal_every", 3),
    ("headstart", 20),
    ("headstart", 25),
    ("reveal_every", 4),
    ("headstart", 30),
    ("black_tickets", 5),
)


class Ladder(NamedTuple):
    rungs: list[Options]
    middle: int  # the rung with the original rules, or with only their length put right


def ladder_for(original: Options, turn_minutes: float) -> Ladder:
    """Changing the turns comes first while the game stays within `MINUTES`, and otherwise last."""

    def most_turns(minutes: float) -> int:
        return max(min(int(minutes / turn_minutes), MAX_TURNS), FEWEST_TURNS)

    most = most_turns(MINUTES[1])
    fewest = min(max(ceil(MINUTES[0] / turn_minutes), FEWEST_TURNS), most)
    turns = min(max(original.turns, fewest), most)
    middle = replace(original, turns=turns)
    harder = _steps(
        middle,
        *_turns(range(turns + 1, most + 1)),
        *FOR_THE_HUNTERS,
        *_turns(range(most + 1, most_turns(LONGEST_MINUTES) + 1)),
    )
    easier = _steps(
        middle,
        *_turns(reversed(range(fewest, turns))),
        *FOR_MR_X,
        *_turns(reversed(range(FEWEST_TURNS, fewest))),
    )
    return Ladder([*reversed(harder), middle, *easier], len(harder))


def _turns(numbers: Iterable[int]) -> list[Change]:
    return [("turns", number) for number in numbers]


def _steps(options: Options, *changes: Change) -> list[Options]:
    """The rules after each change in turn."""
    steps = []
    for name, value in changes:
        steps.append(options := replace(options, **{name: value}))
    return steps
