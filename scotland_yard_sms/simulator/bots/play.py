"""What any seat does next, once the game has begun."""

from scotland_yard_sms.rules.commands import Hand
from scotland_yard_sms.rules.state import AGENTS, Phase, Role
from scotland_yard_sms.rules.views import Standoff
from scotland_yard_sms.simulator.bots import hunters, mr_x
from scotland_yard_sms.simulator.bots.situation import Cue, Option, Order, Situation


def cue_for(situation: Situation) -> Cue | None:
    view = situation.view
    if view.phase is Phase.OVER or view.paused:
        return None
    if view.me.role is Role.MR_X and (text := situation.caution):
        return Cue(Order.AT_ONCE, "Your report was queried.", (Option(text, "It was right"),))
    if view.standoffs and view.me.role in AGENTS:
        return _face(situation, view.standoffs[0])
    if view.secrets and view.me.role is Role.MR_X:
        return _draw_or(situation, mr_x.flee(situation, view.secrets))
    if view.secrets:
        return mr_x.keep_watch(situation, view.secrets)
    if view.me.role is Role.DETECTIVE:
        return hunters.hunt(situation)
    return hunters.dispatch(situation)


def _draw_or(situation: Situation, flight: Cue | None) -> Cue | None:
    for name in situation.senses.spotted:
        options = (
            Option(f"SHOOTOUT {name}"),
            *(flight.options if flight else [Option("", "Lie low")]),
        )
        return Cue(Order.AT_ONCE, f"{name} is at your stop, and has not seen you.", options)
    return flight


def _face(situation: Situation, standoff: Standoff) -> Cue | None:
    is_mr_x = situation.view.me.role is Role.MR_X
    name = standoff.detective
    if standoff.throwing and not standoff.thrown:
        options = [Option(hand.name) for hand in situation.random.sample(list(Hand), len(Hand))]
        if standoff.claim and not is_mr_x:
            options.append(Option("WITHDRAW", "Take the claim back"))
        return Cue(Order.AT_ONCE, "A shoot-out! Throw your hand.", tuple(options))
    if standoff.throwing or not is_mr_x:
        return None
    if name in situation.senses.here:
        return Cue(Order.AT_ONCE, f"{name} has you.", (Option("CAUGHT"), Option("DISPUTE")))
    return Cue(Order.AT_ONCE, f"{name} is not at your stop.", (Option("DISPUTE"), Option("CAUGHT")))
