"""The rules that a search chooses among, as steps from the hardest for Mr. X to the easiest.

Each step changes one thing, and those that alter the game least come nearest to the middle.
"""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from msgspec.structs import replace

from scotland_yard_sms.rules.limits import MAX_TURNS
from scotland_yard_sms.rules.state import Options

FEWEST_TURNS = 4
MINUTES = (60, 120)  # that a game should last, if he does
LONGEST_MINUTES = 150  # when nothing else will make it fair


class Step(NamedTuple):
    """A change of one option, from one value to another."""

    option: str
    start: int
    end: int

    def is_open_to(self, options: Options) -> bool:
        """Whether the rules have yet to reach this step's end, and are not short of its start."""
        value: int = getattr(options, self.option)
        return self.start <= value < self.end or self.end < value <= self.start

    def taken(self, options: Options) -> Options:
        change: dict[str, Any] = {self.option: self.end}
        return replace(options, **change)

    def halved(self, options: Options) -> "Step | None":
        value = getattr(options, self.option)
        halfway = value + int((self.end - value) / 2)
        return None if halfway == value else Step(self.option, value, halfway)


UP_TO_THE_ORIGINAL = (Step("black_tickets", 0, 1), Step("reveal_every", 1, 2))
BEYOND_THE_ORIGINAL = (
    Step("black_tickets", 1, 2),
    Step("black_tickets", 2, 3),
    Step("reveal_every", 2, 3),
    Step("headstart", 15, 20),
    Step("headstart", 20, 25),
    Step("reveal_every", 3, 4),
    Step("headstart", 25, 30),
    Step("black_tickets", 3, 5),
)


class Ladder(NamedTuple):
    middle: Options  # the original rules, or those with only their length put right
    below: list[Step]
    above: list[Step]
    usual_turns: range  # those that keep a game within `MINUTES`, or nearest to that

    def last_resorts(self, options: Options) -> int:
        """How many last resorts these rules use. There are two: no ticket, and an odd length."""
        return (not options.black_tickets) + (options.turns not in self.usual_turns)

    @property
    def up(self) -> list[Step]:
        return self.below + self.above

    @property
    def down(self) -> list[Step]:
        return _backwards(self.up)

    def towards_the_middle(self, options: Options) -> Step | None:
        """The step that gives up the farthest departure from the middle, if there is one."""
        steps = self.below + _backwards(self.above)
        return next((step for step in steps if step.is_open_to(options)), None)


def ladder_for(original: Options, turn_minutes: float) -> Ladder:
    """The ladder for a board on which a turn takes so long.

    Changing the turns comes first while the game stays within `MINUTES`, and otherwise last.
    """

    def most_turns(minutes: float) -> int:
        return max(min(int(minutes / turn_minutes), MAX_TURNS), FEWEST_TURNS)

    longest, most = most_turns(LONGEST_MINUTES), most_turns(MINUTES[1])
    fewest = min(max(ceil(MINUTES[0] / turn_minutes), FEWEST_TURNS), most)
    turns = min(max(original.turns, fewest), most)
    return Ladder(
        replace(original, turns=turns),
        [*_shortening(longest, most), *UP_TO_THE_ORIGINAL, *_shortening(most, turns)],
        [*_shortening(turns, fewest), *BEYOND_THE_ORIGINAL, *_shortening(fewest, FEWEST_TURNS)],
        range(fewest, most + 1),
    )


def _shortening(start: int, end: int) -> Iterator[Step]:
    return (Step("turns", turns, turns - 1) for turns in range(start, end, -1))


def _backwards(steps: list[Step]) -> list[Step]:
    return [Step(option, end, start) for option, start, end in reversed(steps)]
