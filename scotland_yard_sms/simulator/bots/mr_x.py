"""Mr. X's texts, and those of his dispatcher, who watches his back."""

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.tasks import Task
from scotland_yard_sms.rules.views import Secrets
from scotland_yard_sms.simulator.bots.city import city_of, detectives_in_play
from scotland_yard_sms.simulator.bots.evasion import Choice, careful
from scotland_yard_sms.simulator.bots.situation import Cue, Option, Priority, Situation, stop_option

CLOSE_MINUTES = 12
SHOWN = 4


def flee(situation: Situation, secrets: Secrets) -> Cue | None:
    view = situation.view
    match view.next_move:
        case Task.AWAIT_RESULT:
            return None
        case Task.ROB:
            order, scene = Priority.DECLARATION, "Choose a stop to rob."
        case Task.DECLARE | Task.DIVERT:
            order, scene = Priority.DECLARATION, "Say what you will ride this turn."
        case Task.RIDE | Task.RIDE_BLACK:
            mode = view.board.mode_name(secrets.modes_left[0])
            order, scene = Priority.MR_X, f"Here comes the {mode}. Where do you get off?"
        case _:
            order, scene = Priority.MR_X, "Your plan does not go on from here."
    choices = careful(view, situation.random)[:SHOWN]
    return Cue(order, scene, tuple(_option(view.board, choice) for choice in choices))


def keep_watch(situation: Situation, secrets: Secrets) -> Cue | None:
    view = situation.view
    detectives = detectives_in_play(view)
    if not (situation.has_news and detectives and (stop := secrets.stop)):
        return None
    minutes = city_of(view.board).minutes[stop]
    name = min(detectives, key=lambda each: minutes[detectives[each]])
    close = minutes[detectives[name]] < CLOSE_MINUTES
    warning = f"Careful, {name} is closing in" if close else f"All clear, {name} is nearest"
    options = Option(f"{warning}, around {view.board.stop(detectives[name])}"), _SILENCE
    return Cue(Priority.DESK, "Tell Mr. X where the danger is.", options)


_SILENCE = Option("", "Say nothing")


def _option(board: Board, choice: Choice) -> Option:
    match choice:
        case cmd.Declare(modes):
            return Option("DECLARE " + " ".join(map(board.mode_name, modes)))
        case cmd.At(stops):
            return stop_option("AT", board, stops[0])
    assert choice.stop
    return stop_option(cmd.form_of(choice).keyword, board, choice.stop)
