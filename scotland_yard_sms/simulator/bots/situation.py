"""All that a bot is given, and what it makes of it."""

import re
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import takewhile
from random import Random

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules.commands import Topic
from scotland_yard_sms.rules.views import View
from scotland_yard_sms.simulator.street import Senses
from scotland_yard_sms.simulator.twilio.account import TwilioMessage


@dataclass(frozen=True)
class Situation:
    """One seat's view, its own phone's screen and its own eyes."""

    view: View
    screen: list[TwilioMessage]
    senses: Senses
    random: Random

    @property
    def caution(self) -> str | None:
        """The text that would go ahead with this phone's last report, if that was queried."""
        unanswered = takewhile(lambda each: not each.inbound, reversed(self.screen))
        found = (re.search(r'"((AT|STUCK) [\d ]+ANYWAY)"', each.body) for each in unanswered)
        return next((each[1] for each in found if each), None)

    @property
    def has_news(self) -> bool:
        """Whether a clue has come since this phone last texted more than a question."""
        sent = (each for each in self.screen if each.inbound)
        last_text = max(
            (each.at for each in sent if each.body.strip().lower() not in set(Topic)), default=0
        )
        return any(clue.at > last_text for clue in self.view.clues)


class Priority(IntEnum):
    """Who goes first, when several have something to do."""

    AT_ONCE = auto()
    DECLARATION = auto()
    DESK = auto()
    DETECTIVE = auto()
    MR_X = auto()


@dataclass(frozen=True)
class Option:
    """A text to send. An empty one lets the moment pass."""

    text: str
    note: str = ""


@dataclass(frozen=True)
class Cue:
    """A seat's turn to act. A bot takes the first option, and a person is shown them all."""

    order: Priority
    scene: str
    options: tuple[Option, ...]


def stop_option(word: str, board: Board, stop: int) -> Option:
    return Option(f"{word} {stop}", board.stop(stop).name)
