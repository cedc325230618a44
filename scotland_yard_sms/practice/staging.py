"""Bots that play so that each rule comes up. They still see only what their seats may."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import inf
from random import Random

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Role
from scotland_yard_sms.simulator.bots.evasion import Choice, careful, careless
from scotland_yard_sms.simulator.bots.positions import detectives_in_play
from scotland_yard_sms.simulator.street import Squad

ROBBERY_MINUTES = 25  # from HQ, so that the detective has somewhere to go
FIRST_TO_SEE = {2: Role.MR_X, 3: Role.DETECTIVE}  # by turn


@dataclass(frozen=True, kw_only=True)
class Staged(Squad):
    """A squad for which a meeting is nothing in turn 1, a shoot-out in turn 2 and a tag in 3."""

    turn: Callable[[], int]

    def first_to_act(self, random: Random) -> Role | None:
        return FIRST_TO_SEE.get(self.turn())


def showy(view: View, random: Random) -> list[Choice]:
    """A Mr. X who rides the subway and uses a black ticket, and then heads for a detective."""
    his, choices = view.his, careless(view, random) or careful(view, random)
    hunted_from = next(iter(detectives_in_play(view).values()), view.options.hq)
    minutes = city_of(view.board).minutes[hunted_from]

    def nearest_end(choice: Choice) -> float:
        ends: Collection[int] = choice.stops_named
        if isinstance(choice, cmd.Declare):
            ends = view.directions.ends[choice.modes]
        return min((minutes.get(end, inf) for end in ends), default=inf)

    if his.stop is None:
        return sorted(choices, key=lambda each: abs(nearest_end(each) - ROBBERY_MINUTES) > 5)
    if his.turn > 1:
        return sorted(choices, key=nearest_end)
    if not his.plan:
        return sorted(choices, key=lambda each: Mode.SUBWAY not in getattr(each, "modes", ()))
    if len(his.modes_left) == 1 and view.directions.black:
        return [cmd.Black(random.choice(view.directions.black).end), *choices]
    return choices
