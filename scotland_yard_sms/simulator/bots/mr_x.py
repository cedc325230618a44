"""Mr. X's texts, and those of his dispatcher, who watches his back."""

from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import Secrets
from scotland_yard_sms.simulator.bots.city import detectives_in_play
from scotland_yard_sms.simulator.bots.evasion import careful
from scotland_yard_sms.simulator.bots.situation import (
    Cue,
    Priority,
    Situation,
    advice,
    answer,
    option,
)

CLOSE_MINUTES = 12
SHOWN = 4


def flee(situation: Situation, secrets: Secrets) -> Cue | None:
    view = situation.view
    if situation.asked and secrets.stop:
        return answer(f"Lying low near {view.board.stop(secrets.stop).name}, see the map")
    match view.next_move:
        case Task.AWAIT_RESULT:
            return None
        case Task.ROB:
            order, scene = Priority.DECLARATION, "Choose a stop to rob."
        case Task.DECLARE | Task.DIVERT:
            order, scene = Priority.DECLARATION, "Say what you will ride this turn."
        case _ if not situation.senses.may_move:
            return None
        case Task.RIDE | Task.RIDE_BLACK:
            mode = view.board.mode_name(secrets.modes_left[0])
            order, scene = Priority.MR_X, f"Here comes the {mode}. Where do you get off?"
        case _:
            order, scene = Priority.MR_X, "Your plan does not go on from here."
    choices = careful(view, situation.random)[:SHOWN]
    return Cue(order, scene, tuple(option(view, choice) for choice in choices))


def keep_watch(situation: Situation, secrets: Secrets) -> Cue | None:
    view = situation.view
    detectives = detectives_in_play(view)
    if not ((situation.has_news or situation.asked) and detectives and (stop := secrets.stop)):
        return None
    minutes = city_of(view.board).minutes[stop]
    name = min(detectives, key=lambda each: minutes[detectives[each]])
    close = minutes[detectives[name]] < CLOSE_MINUTES
    warning = f"Careful, {name} is closing in" if close else f"All clear, {name} is nearest"
    words = f"{warning}, around {view.board.stop(detectives[name])}"
    return advice(situation, "Tell Mr. X where the danger is.", words)
