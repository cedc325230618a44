"""What any seat does next, once the game has begun."""

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.legal import Action
from scotland_yard_sms.rules.state import AGENTS, Role
from scotland_yard_sms.rules.tasks import Task
from scotland_yard_sms.rules.views import Standoff
from scotland_yard_sms.simulator.bots import hunters, mr_x
from scotland_yard_sms.simulator.bots.situation import Cue, Option, Priority, Situation


def cue_for(situation: Situation) -> Cue | None:
    view = situation.view
    if view.next_step in (Task.PLAY_AGAIN, Task.RESUME):
        return None
    if view.me.role is Role.MR_X and (text := situation.caution):
        return Cue(Priority.AT_ONCE, "Your report was queried.", (Option(text, "It was right"),))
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
    opponents = situation.view.actions.get(cmd.Shootout, Action()).detectives
    for name in filter(opponents.__contains__, situation.senses.spotted):
        options = (
            Option(f"SHOOTOUT {name}"),
            *(flight.options if flight else [Option("", "Lie low")]),
        )
        return Cue(Priority.AT_ONCE, f"{name} is at your stop, and has not seen you.", options)
    return flight


def _face(situation: Situation, standoff: Standoff) -> Cue | None:
    actions, name = situation.view.actions, standoff.detective
    if cmd.Throw in actions:
        hands = situation.random.sample(list(cmd.Hand), len(cmd.Hand))
        options = [Option(hand.name) for hand in hands]
        if cmd.Withdraw in actions:
            options.append(Option("WITHDRAW", "Take the claim back"))
        return Cue(Priority.AT_ONCE, "A shoot-out! Throw your hand.", tuple(options))
    if situation.view.next_step is not Task.ANSWER_CLAIM:
        return None
    if name in situation.senses.here:
        return Cue(Priority.AT_ONCE, f"{name} has you.", (Option("CAUGHT"), Option("DISPUTE")))
    return Cue(
        Priority.AT_ONCE, f"{name} is not at your stop.", (Option("DISPUTE"), Option("CAUGHT"))
    )
