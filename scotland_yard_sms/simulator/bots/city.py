"""What any bot reckons by: where the detectives are, and whether they can be in time."""

from math import tanh

from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Role

DOUBT_MINUTES = 3  # how far out a guess at somebody's arrival tends to be


def in_time(minutes_to_spare: float) -> float:
    """The chance of being there before somebody leaves, by a guess at both their times."""
    return (1 + tanh(minutes_to_spare / (2 * DOUBT_MINUTES))) / 2  # the logistic curve


def detectives_in_play(view: View) -> dict[str, int]:
    """Where each detective in play was last reported. They all set out from HQ."""
    reported = {position.detective: position.stop for position in view.positions}
    return {
        seat.name: reported.get(seat.name, view.options.hq)
        for seat in view.cast(Role.DETECTIVE)
        if not seat.out
    }
