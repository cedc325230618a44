"""Dispatchers pass the clues on and spread their detectives over where Mr. X may be heading."""

import re
from functools import lru_cache

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.simulator.bots.city import city_of, detectives_in_play
from scotland_yard_sms.simulator.bots.deduction import posts
from scotland_yard_sms.simulator.bots.situation import Cue, Option, Priority, Situation, stop_option


def dispatch(situation: Situation) -> Cue | None:
    view = situation.view
    detective = next((name for name in view.agents if name in detectives_in_play(view)), None)
    if not (situation.has_news and detective):
        return None
    turn = view.clues[-1].turn
    news = ", ".join(_in_words(clue, view.board) for clue in view.clues if clue.turn == turn)
    post = view.board.stop(posts(view)[detective])
    options = Option(f"He {news}. Head for {post}"), Option("", "Say nothing")
    return Cue(
        Priority.DESK,
        f"A clue is in. Pass it on: {detective} will head for any stop that you name.",
        options,
    )


def hunt(situation: Situation) -> Cue | None:
    view, senses = situation.view, situation.senses
    if senses.spotted and cmd.Tag in view.actions:
        options = Option("TAG"), Option("", "Let him go")
        return Cue(Priority.AT_ONCE, "A yellow shirt, right here! You reach him first.", options)
    if not (senses.may_move and view.released):
        return None
    if cmd.Hq in view.actions:
        return Cue(Priority.DETECTIVE, "You have made it back to HQ.", (Option("HQ"),))
    city, others = city_of(view.board), detectives_in_play(view)
    here = others.pop(view.me.name)
    goal = posts(view)[view.me.name] if view.sees_clues else _errand(situation) or here
    stops = sorted(
        [*city.neighbours[here], here],
        key=lambda stop: (
            city.minutes[stop][goal],
            stop in others.values(),
        ),
    )
    moves = tuple(
        Option("", "Stay here") if stop == here else stop_option("AT", view.board, stop)
        for stop in stops
    )
    return Cue(Priority.DETECTIVE, f"You are at {view.board.stop(here)}. Where next?", moves)


def _errand(situation: Situation) -> int | None:
    """The last stop that the dispatcher has named."""
    view = situation.view
    lines = (
        line
        for message in situation.screen
        if not message.inbound
        for line in message.body.splitlines()
        if line.startswith(f"{view.me.dispatcher} says")
    )
    stops = [stop for line in lines if (stop := _last_stop_named(line, view.board))]
    return stops[-1] if stops else None


@lru_cache(maxsize=16)
def _last_stop_named(chat: str, board: Board) -> int | None:
    spellings = {
        spelling.casefold(): stop.id
        for stop in board.stops
        for spelling in (str(stop), str(stop.id), stop.name)
    }
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    found = re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", chat.casefold())
    return spellings[found[-1]] if found else None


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
