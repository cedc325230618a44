"""Where the detectives are, as far as a bot can tell."""

from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Role


def detectives_in_play(view: View) -> dict[str, int]:
    """Where each detective in play was last reported. They all set out from HQ."""
    reported = {position.detective: position.stop for position in view.positions}
    return {
        seat.name: reported.get(seat.name, view.options.hq)
        for seat in view.cast(Role.DETECTIVE)
        if not seat.out
    }
