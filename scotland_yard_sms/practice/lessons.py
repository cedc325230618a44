"""What a newcomer is told. Each lesson is given once, when its subject first comes up."""

from collections.abc import Callable
from typing import NamedTuple

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, TicketUsed
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Ending
from scotland_yard_sms.simulator.bots.cue import Cue


class Moment(NamedTuple):
    """The game, each time that it stops for the person."""

    view: View
    cue: Cue | None
    clues: tuple[Clue, ...]  # which a detective has from their dispatcher
    heard: list[ev.Event]  # all that they have been told so far

    def offers(self, kind: type[cmd.Command]) -> bool:
        return self.cue is not None and self.cue.offers(kind)

    def has_heard(self, *kinds: type[ev.Event]) -> bool:
        return any(isinstance(each, kinds) for each in self.heard)

    def ended_by(self, ending: Ending) -> bool:
        return self.view.result is not None and self.view.result.ending is ending


class Lesson(NamedTuple):
    """One rule, explained to each side. `{subway}` stands for what the city calls its subway."""

    comes_up: Callable[[Moment], object]
    to_mr_x: str
    to_hunters: str

    def words(self, view: View) -> str:
        words = self.to_mr_x if view.me.on_x_side else self.to_hunters
        return words.format(subway=view.board.mode_name(Mode.SUBWAY))


def _rides_the_subway(now: Moment) -> bool:
    if now.view.secrets:
        return Mode.SUBWAY in now.view.his.modes_left[:1]
    return any(isinstance(each, Declaration) and Mode.SUBWAY in each.modes for each in now.clues)


def _has_a_ticket_to_use(now: Moment) -> bool:
    if now.view.secrets:
        his = now.view.his
        return bool(his.boarding_black or (now.view.directions.black and his.moves_made))
    return any(isinstance(each, TicketUsed) for each in now.clues)


DECLARING = Lesson(
    lambda now: now.offers(cmd.Declare) or now.clues,
    "Declaring: before each turn of three rides, you name their kinds of vehicle. The other side "
    "hears those, but not where they lead.",
    "Declaring: before each turn of three rides, Mr. X names their kinds of vehicle. That narrows "
    "down where he can be.",
)
SKIP = Lesson(
    _rides_the_subway,
    "The {subway} skips: one move takes you two stations, so you never get off at the next.",
    "The {subway} skips: one move takes Mr. X two stations, so he never gets off at the next.",
)
BLACK_TICKET = Lesson(
    _has_a_ticket_to_use,
    "A black ticket swaps one declared ride for any other. They hear of it only when the turn "
    "ends. Tap Ticket to use one.",
    "A black ticket lets Mr. X swap one declared ride for any other. You hear of it only when his "
    "turn ends.",
)
TAG = Lesson(
    lambda now: (
        now.offers(cmd.Tag)
        or now.has_heard(ev.Claimed)
        or now.ended_by(Ending.TAGGED)
        or now.view.turn == now.view.options.turns  # the last chance to learn how he is caught
    ),
    "A tag: a detective who touches you claims it. Admit it if it is true, and they win. Dispute "
    "it, and a shoot-out or the organizer decides.",
    "A tag: a detective who touches Mr. X claims it, and wins once he admits it. If he disputes "
    "it, a shoot-out or the organizer decides.",
)
SHOOT_OUT = Lesson(
    lambda now: (
        now.offers(cmd.Shootout)
        or now.has_heard(ev.Drew, ev.Disputed, ev.Shot)
        or now.ended_by(Ending.OUTDRAWN)
    ),
    "A shoot-out: see a detective first, show the orange card, and play rock, paper, scissors. "
    "Win, and they must go back to HQ. Lose, and you are caught.",
    "A shoot-out: if Mr. X shows the orange card before he is touched, it is rock, paper, "
    "scissors. A detective who wins has caught him. One who loses must go back to HQ.",
)
LESSONS = (SHOOT_OUT, TAG, DECLARING, SKIP, BLACK_TICKET)  # the most pressing first


class Tutor:
    """Keeps the lessons that one person has yet to be given."""

    def __init__(self, view: View) -> None:
        has_subway = Mode.SUBWAY in view.board.modes
        self.to_come = [lesson for lesson in LESSONS if has_subway or lesson is not SKIP]

    def tip(self, now: Moment) -> str:
        """What to explain now: one thing at a time, and at the end whatever is left."""
        due = [lesson for lesson in self.to_come if lesson.comes_up(now)]
        given = due if now.view.result else due[:1]
        self.to_come = [lesson for lesson in self.to_come if lesson not in given]
        words = [lesson.words(now.view) for lesson in given]
        if now.view.result and self.to_come:
            words += ["Also:", *(lesson.words(now.view) for lesson in self.to_come)]
            self.to_come = []
        return " ".join(words).removeprefix("Also: ")
