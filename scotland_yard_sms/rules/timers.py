"""What happens when time runs out. A timer lives in its game, so a stale one cannot ring."""

from scotland_yard_sms.rules.chase import bursts, flight, hunt
from scotland_yard_sms.rules.context import Context
from scotland_yard_sms.rules.lobby import opting_out, setup
from scotland_yard_sms.rules.showdowns import endings
from scotland_yard_sms.rules.state import Alarm, Ending, Timer


def ring_due(context: Context) -> None:
    while (timer := context.game.next_timer) and timer.due <= context.now:
        context.game.timers.remove(timer)
        _ring(context, timer)


def _ring(context: Context, timer: Timer) -> None:  # noqa: C901 - one case for each alarm
    match timer.alarm:
        case Alarm.RELEASE:
            hunt.release(context)
        case Alarm.POSITIONS:
            hunt.send_positions(context)
        case Alarm.HELD:
            bursts.drop(context)
        case Alarm.STALL:
            flight.nudge(context)
        case Alarm.STALE:
            hunt.nudge(context, context.game.player(timer.name))
        case Alarm.RESEND:
            opting_out.resend(context, context.game.player(timer.name))
        case Alarm.SHOOTOUT:
            endings.lapse(context)
        case Alarm.GRACE | Alarm.DISPUTE:
            endings.settle(context)
        case Alarm.VERDICT:
            endings.end(context, Ending.UNDECIDED)
        case Alarm.WARNING:
            setup.warn_of_expiry(context)
        case Alarm.IDLE:
            endings.end(context, Ending.EXPIRED)
