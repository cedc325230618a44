"""The cues of Mr. X and of his dispatcher, who watches his back."""

from random import Random

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.simulator.bots.cue import Cue
from scotland_yard_sms.simulator.bots.evasion import Choice, Style
from scotland_yard_sms.simulator.bots.positions import detectives_in_play

CLOSE_MINUTES = 12
MOST_MOVES = 5


def flee(view: View, style: Style, random: Random) -> Cue:
    """The cue for his next move, with his style's choice first."""
    match view.next_move:
        case Task.ROB:
            scene = "Choose a stop to rob."
        case Task.DECLARE | Task.DIVERT:
            scene = "Say what you will ride this turn."
        case Task.RIDE | Task.RIDE_BLACK:
            mode = view.board.mode_name(view.his.modes_left[0])
            scene = f"Here comes the {mode}. Where do you get off?"
        case _:
            scene = "Your plan does not go on from here."
    own, *others = (_as_meant(choice, view) for choice in style(view, random))
    # A ticket is worth showing last, and only to where his plan does not go.
    tickets = [each for each in others if isinstance(each, cmd.Black)]
    others = [each for each in others if each not in tickets]
    others += [each for each in tickets if each.stop not in view.his.next_stops]
    return Cue(scene, tuple((choice,) for choice in [own, *others][:MOST_MOVES]))


def _as_meant(choice: Choice, view: View) -> Choice:
    """Add ANYWAY to a second STUCK at one stop, which would be taken for a late copy."""
    is_queried = isinstance(choice, cmd.Stuck) and choice.caution(view)
    return replace(choice, anyway=True) if is_queried else choice


def keep_watch(view: View) -> Cue:
    return Cue("Tell Mr. X where the danger is.", ((cmd.Say(danger(view)),),), "Say nothing")


def danger(view: View) -> str:
    """Words for Mr. X about the nearest detective."""
    detectives = detectives_in_play(view)
    if not (detectives and view.his.stop and view.released):
        return "All clear, nobody is on the street"
    minutes = city_of(view.board).minutes[view.his.stop]
    name = min(detectives, key=lambda each: minutes[detectives[each]])
    is_close = minutes[detectives[name]] < CLOSE_MINUTES
    warning = f"Careful, {name} is closing in" if is_close else f"All clear, {name} is nearest"
    return f"{warning}, around {view.board.stop(detectives[name])}"
