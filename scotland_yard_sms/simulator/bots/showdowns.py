"""When Mr. X and a detective meet. Bots are honest: they claim and admit only what happened."""

from collections.abc import Collection
from random import Random

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Claim
from scotland_yard_sms.simulator.bots.cue import Cue


def start(view: View, detective: str) -> Cue:
    """The cue for Mr. X or a detective who has seen the other first, and may start a showdown."""
    if view.me.on_x_side:
        scene = f"{detective} is at your stop, and has not seen you."
        return Cue(scene, ((cmd.Shootout(detective),),), "Lie low")
    return Cue("A yellow shirt, right here! You reach him first.", ((cmd.Tag(),),), "Let him go")


def respond(view: View, with_mr_x: Collection[str], random: Random) -> Cue | None:
    """The cue for Mr. X or a detective in a showdown, or None while they wait for the other."""
    if any(each.throwing for each in view.standoffs) and cmd.Throw in view.actions:
        hands = random.sample(list(cmd.Hand), len(cmd.Hand))
        return Cue("A shoot-out! Throw your hand.", tuple((cmd.Throw(hand),) for hand in hands))
    if view.next_step is not Task.ANSWER_CLAIM:
        return None
    name, claim = view.standoffs[0].detective, view.standoffs[0].claim
    if name in with_mr_x and claim is Claim.TAG:  # no shoot-out here is ever played face to face
        return Cue(f"{name} has you.", ((cmd.Caught(),), (cmd.Dispute(),)))
    return Cue(f"What {name} claims did not happen.", ((cmd.Dispute(),), (cmd.Caught(),)))
