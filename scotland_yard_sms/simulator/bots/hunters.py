"""Dispatchers pass the clues on and spread their detectives over where Mr. X may be heading."""

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.language.wording.terms import listing
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.simulator.bots.city import detectives_in_play
from scotland_yard_sms.simulator.bots.deduction import posts
from scotland_yard_sms.simulator.bots.situation import (
    Cue,
    Option,
    Priority,
    Situation,
    advice,
    answer,
    option,
)
from scotland_yard_sms.simulator.screens import said_by, stops_meant

MOST_CHOICES = 4


def dispatch(situation: Situation) -> Cue | None:
    view = situation.view
    detective = next((name for name in view.agents if name in detectives_in_play(view)), None)
    if not (detective and view.clues and (situation.has_news or situation.asked)):
        return None
    turn = view.clues[-1].turn
    news = ", ".join(_in_words(clue, view.board) for clue in view.clues if clue.turn == turn)
    post = view.board.stop(posts(view)[detective])
    scene = f"A clue is in. Pass it on: {detective} will head for any stop that you name."
    return advice(situation, scene, f"He {news}. Head for {post}")


def hunt(situation: Situation) -> Cue | None:
    view, senses = situation.view, situation.senses
    if asked := situation.asked:
        return answer(_reply(view, senses.stop or view.options.hq, asked))
    if senses.spotted and cmd.Tag in view.actions:
        options = option(view, cmd.Tag()), Option("", "Let him go")
        return Cue(Priority.AT_ONCE, "A yellow shirt, right here! You reach him first.", options)
    if not (senses.may_move and view.released):
        return None
    if cmd.Hq in view.actions:
        return Cue(Priority.DETECTIVE, "You have made it back to HQ.", (option(view, cmd.Hq()),))
    city, others = city_of(view.board), detectives_in_play(view)
    here, reported = senses.stop, others.pop(view.me.name)
    goal = posts(view)[view.me.name] if view.sees_clues else _last_order(situation) or here
    stops = [*city.neighbours[here], here]
    stops.sort(key=lambda stop: (city.minutes[stop][goal], stop in others.values()))
    moves = tuple(
        Option("", "Stay here") if stop == here else option(view, cmd.At((stop,))) for stop in stops
    )
    too_far = f"{view.board.stop(reported)} is too far for one move. " if reported != here else ""
    scene = f"{too_far}You are at {view.board.stop(here)}. Where next?"
    return Cue(Priority.DETECTIVE, scene, moves)


def _last_order(situation: Situation) -> int | None:
    """The last stop that the dispatcher has named."""
    view = situation.view
    said = reversed(said_by(view.partners, situation.texts.entries))
    return next((stops[0] for words in said if len(stops := stops_meant(words, view)) == 1), None)


def _reply(view: View, here: int, asked: str) -> str:
    match [view.board.stop(stop) for stop in stops_meant(asked, view)]:
        case []:
            return f"Hanging around near {view.board.stop(here)}. Where should I head?"
        case [stop]:
            return f"Will head for {stop}"
        case stops:
            return f"Do you mean {listing(map(str, stops[:MOST_CHOICES]), 'or')}?"


def _in_words(clue: Clue, board: Board) -> str:
    match clue:
        case Reveal():
            return f"was seen at {board.stop(clue.stop)}"
        case Declaration():
            return "rides " + " ".join(map(board.mode_name, clue.modes))
        case TicketUsed():
            return "used the black ticket"
        case OffPlan():
            return f"got stuck at {board.stop(clue.stop)}"
