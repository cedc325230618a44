"""What a seat should type next. Most replies end with it."""

from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.tasks import Task
from scotland_yard_sms.rules.views import View

THROW = "ROCK, PAPER or SCISSORS"


def next_step(view: View) -> str:
    return _prompt(view, view.next_step)


def next_move(view: View) -> str:
    return _prompt(view, view.next_move)


def _prompt(view: View, task: Task) -> str:
    match task:
        case Task.AWAIT_ROLE:
            return "Your role will come when the game begins."
        case Task.BEGIN:
            missing = limits.USUAL_PLAYERS - view.joined
            wait = f"{missing} more must join, then text BEGIN."
            return wait if missing > 0 else "Text BEGIN when ready."
        case Task.RESUME:
            return "Text RESUME when all can play on."
        case Task.PLAY_AGAIN:
            ask = f"Ask {terms.organizer(view)} for a rematch."
            return "Text REMATCH to play again." if cmd.Rematch in view.actions else ask
        case Task.ANSWER_CLAIM:
            return "Text CAUGHT to agree, or DISPUTE."
        case Task.AWAIT_ANSWER:
            return "Wait for his answer, or WITHDRAW."
        case Task.SHOOT_OUT:
            return f"Text SHOOTOUT WON or SHOOTOUT LOST, or throw here: {THROW}."
        case Task.THROW_OR_YIELD:
            return f"Text {THROW} to settle it, or {'CAUGHT' if view.secrets else 'WITHDRAW'}."
        case Task.THROW:
            return f"Text {THROW}."
        case Task.AWAIT_THROW:
            return "Wait for the other throw."
        case Task.ROB:
            return "Text AT <stop> for the robbery."
        case Task.DECLARE if not view.clues:
            choices = terms.listing(map(view.board.mode_name, view.board.modes), "or")
            return f"Text DECLARE and your first 3 rides: {choices}."
        case Task.DECLARE:
            return f"Text DECLARE and 3 modes for turn {view.his.turn}."
        case Task.RIDE:
            return f"Next: {view.board.mode_name(view.his.modes_left[0])}, then text AT <stop>."
        case Task.RIDE_BLACK:
            return "Text AT <stop> when you get off."
        case Task.GO_OFF_PLAN:
            ways = "BLACK <stop> or STUCK <stop>" if cmd.Black in view.actions else "STUCK <stop>"
            return f"No {view.board.mode_name(view.his.modes_left[0])} from here: text {ways}."
        case Task.WALK_ON:
            return "No move leaves it: go to the next stop and text STUCK <stop>."
        case Task.AWAIT_RESULT:
            return "That was the last move. Stay in view for the result."
        case Task.WATCH:
            return "ALL <text> reaches everyone."
        case Task.AWAIT_ROBBERY:
            return "Wait for the robbery."
        case Task.HUNT:
            return "Text AT <stop> as you go, TAG if you touch him."
        case Task.RETURN_TO_HQ:
            dispute = ", or DISPUTE" if cmd.Dispute in view.actions else ""
            return f"Go to {terms.hq(view)} and text HQ{dispute}."
        case Task.DISPATCH:
            return _at_a_desk(view)


def _at_a_desk(view: View) -> str:
    match view.agents:
        case [agent] if view.seat(agent).out:
            return f"Text HQ when {agent} is back."
        case [agent]:
            return f"AT <stop> reports for {agent}."
        case [agent, *_]:
            return f"Report with the name first: {agent} AT <stop>."
    return "TEAM <text> reaches the detectives."
