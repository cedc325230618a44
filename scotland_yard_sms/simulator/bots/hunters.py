"""Dispatchers pass the clues on and send their detectives with GO. Detectives go where sent."""

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.simulator.bots.cue import Cue, Move
from scotland_yard_sms.simulator.bots.deduction import posts
from scotland_yard_sms.simulator.bots.positions import detectives_in_play


def dispatch(view: View, detective: str, *, has_news: bool) -> Cue:
    """The cue for a dispatcher to send a detective somewhere."""
    post, here = posts(view)[detective], detectives_in_play(view)[detective]
    bound_for = view.destinations.get(detective, here)
    doing = "is at" if bound_for == here else "is heading for"
    scene = (
        f"{'A clue is in. ' if has_news else ''}{detective} {doing} {view.board.stop(bound_for)}."
    )
    order = cmd.Go(post, view.name_if_needed(detective))
    return Cue(f"{scene} Where to?", ((order,),) if post != bound_for else (), "Wait")


def pass_on(view: View, detective: str, news: tuple[Clue, ...], *, has_orders: bool) -> Move:
    """A dispatcher's chat that passes on new clues. With no orders, it says to stay put."""
    stay = "" if has_orders or detective in view.destinations else ". Keep watch there for now"
    return (cmd.Say(in_words(news, view.board) + stay, to=view.name_if_needed(detective)),)


def goal_of(view: View, here: int) -> int:
    """Where a detective who stands `here` should be. With no dispatcher they work it out."""
    if view.me.out:
        return view.options.hq
    if view.sees_clues:
        return posts(view)[view.me.name]
    return view.destinations.get(view.me.name, here)


def set_out(view: View, here: int) -> Cue:
    """The cue for a person who is a detective. One report stands for the whole ride there."""
    goal, stop = goal_of(view, here), view.board.stop
    if goal == here:
        return Cue(
            f"You are at {stop(here)}, watching for him.", ((cmd.At((here,)),),), "Wait here"
        )
    scene = f"You are at {stop(here)}, and wanted at {stop(goal)}."
    way = view.way_of(view.me.name)
    return Cue(scene, ((cmd.At((way[0].stops[-1] if way else goal,)),),), "Wait here")


def report_back(view: View) -> Cue:
    return Cue("You have made it back to HQ.", ((cmd.Hq(),),))


def in_words(clues: tuple[Clue, ...], board: Board) -> str:
    """The clues of the latest turn among these, as a friend would pass them on."""
    latest = (clue for clue in clues if clue.turn == clues[-1].turn or isinstance(clue, TicketUsed))
    return "He " + ", and ".join(_deed(clue, board) for clue in latest)


def _deed(clue: Clue, board: Board) -> str:
    match clue:
        case Reveal():
            return f"was seen at {board.stop(clue.stop)}"
        case Declaration():
            return "rides " + " then ".join(map(board.mode_name, clue.modes))
        case TicketUsed():
            return "used a black ticket"
        case OffPlan():
            return f"got stuck at {board.stop(clue.stop)}"
