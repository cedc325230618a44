"""What a seat should do next. Most replies by text end with it, and a page has its own."""

from scotland_yard_sms.language.wording import directions, terms
from scotland_yard_sms.language.wording.offers import offering
from scotland_yard_sms.language.wording.parts import HowTo, TextOnly, Words
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import legal, limits
from scotland_yard_sms.rules.chase import pace
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Ending, usual_options

NO_DESKS = cmd.Set(desks=False)
THROW = "ROCK, PAPER or SCISSORS"
RESUME = "Text RESUME when all can play on."
HUNT = "Text AT <stop> as you go, TAG if you touch him."
TEAM = HowTo("TEAM <text> reaches your side.", "In Chat, you can write to your whole side.")
REACH_PLAYERS = HowTo(
    "TELL <name> <text> reaches one player, and ALL <text> everyone.",
    "Choose who gets it, above the message box.",
)

_PLAIN: dict[Task, Words] = {
    Task.AWAIT_ROLE: "Your role will come when the game begins.",
    Task.RESUME: RESUME,
    Task.PLAY_AGAIN: "Text REMATCH to play again.",
    Task.ANSWER_CLAIM: "Text CAUGHT to agree, or DISPUTE.",
    Task.AWAIT_ANSWER: "Wait for his answer, or WITHDRAW. APPEAL asks for a ruling.",
    Task.AWAIT_THROW: "Wait for the other throw.",
    Task.ROB: "Travel to any stop to rob it. Once there, text AT <stop>.",
    Task.RIDE_BLACK: "Text AT <stop> when you get off.",
    Task.WALK_ON: "No move leaves it: go to the next stop and text STUCK <stop>.",
    Task.SHOW_HIMSELF: "Text STUCK and the stop you are at, then DECLARE the turn afresh.",
    Task.AWAIT_RESULT: "That was the last move. Stay in view for the result.",
    Task.RULE: "Text RULING TAG or RULING VOID.",
    Task.STAND_DOWN: "Time is up. Wait for the result.",
    Task.WATCH: REACH_PLAYERS,
}


def next_step(view: View, *, brief: bool = False) -> Words:
    """The prompt for a seat's task. If `brief`, his directions may be cut to fit one segment."""
    return TextOnly(_prompt(view, view.next_step, brief))


def next_move(view: View, *, brief: bool = False) -> Words:
    return TextOnly(_prompt(view, view.next_move, brief))


def _prompt(view: View, task: Task, brief: bool) -> Words:
    match task:
        case Task.BEGIN:
            return _in_the_lobby(view)
        case Task.PLAY_AGAIN if not view.organizing:
            return f"Ask {terms.organizer(view)} for a rematch."
        case Task.PLAY_AGAIN if view.result and view.result.ending is Ending.UNDECIDED:
            return "Text RULING REOPEN to settle the claim, or REMATCH."
        case Task.SHOOT_OUT:
            return f"Text SHOOTOUT WON or SHOOTOUT LOST, or throw here{_against(view)}: {THROW}."
        case Task.THROW:
            return _throw(view)
        case Task.THROW_OR_YIELD:
            return f"{_throw(view)} Or {'CAUGHT' if view.secrets else 'WITHDRAW'}."
        case Task.AWAIT_RULING:
            throw = f" If none comes, you can both text {THROW}." * (cmd.Throw in view.actions)
            return f"Wait for the ruling.{throw}"
        case Task.DECLARE:
            lead = f"DECLARE {terms.turn(view, view.his.turn)}"
            return directions.exemption(view), directions.next_plan(view, lead, brief=brief)
        case Task.DIVERT:
            declare = directions.next_plan(view, "DECLARE the rest of the turn", brief=False)
            return "A closure breaks your plan, at no cost to you.", declare
        case Task.RIDE if view.directions.rides:
            return directions.exemption(view), directions.next_ride(view, brief=brief)
        case Task.RIDE:
            left = view.board.plan_name(view.his.modes_left)
            return f"No way from here rides {left}. Text {_ways_off(view)}. RIDES lists the ways."
        case Task.GO_OFF_PLAN:
            mode = view.board.mode_name(view.his.modes_left[0])
            return f"No {mode} from here: text {_ways_off(view)}."
        case Task.AWAIT_ROBBERY:
            return "Wait for the robbery.", directions.way_on(view)
        case Task.AWAIT_RELEASE:
            wait = f"Detectives wait at HQ for {terms.until_release(view)} more."
            return wait, directions.way_on(view)
        case Task.HUNT:
            return directions.way_on(view) or HUNT
        case Task.RETURN_TO_HQ:
            dispute = ", or DISPUTE" if cmd.Dispute in view.actions else ""
            return f"Go to {terms.hq(view)} and text HQ{dispute}. For the way, text AT <stop>."
        case Task.DISPATCH:
            return _at_a_desk(view)
    return _PLAIN[task]


def _throw(view: View) -> str:
    appeal = f', or "APPEAL" to have {terms.organizer(view)} rule'
    return f"Text {THROW}{_against(view)}{appeal if legal.choices(view, cmd.Appeal) else ''}."


def _against(view: View) -> str:
    """Whom a throw would be against, if several showdowns are open."""
    return f" against {view.standoffs[0].detective}" if view.standoffs[1:] else ""


def outlook(view: View) -> str:
    """The organizer's guess at the game's length, with odds if the rules are the board's own."""
    board, options, detectives = view.board, view.options, view.detectives_to_be
    if not detectives:
        return ""
    fair, chase = board.rules_for(detectives), options.turns * pace.turn_seconds(board, options)
    odds = ""
    if fair and options.plays_like(usual_options(board, detectives)):
        chase = fair.minutes * limits.MINUTE
        odds = f", and he escapes {round(10 * fair.escapes)} times in 10"
    length = terms.roughly(pace.robbery_seconds(board, options.hq) + chase)
    return f"Our guess with {terms.count(detectives, 'detective')}: about {length}{odds}."


def _in_the_lobby(view: View) -> Words:
    missing = view.quorum - view.joined
    if missing <= 0:
        return "Text BEGIN when ready."
    if view.options.desks and view.joined >= limits.DESKLESS_PLAYERS:
        after = " so that all ride. Then BEGIN."
        return f"Wait for {missing} more, or", offering(view, NO_DESKS, after, before="text")
    return f"{missing} more must join, then text BEGIN."


def _ways_off(view: View) -> str:
    return "BLACK <stop> or STUCK <stop>" if cmd.Black in view.actions else "STUCK <stop>"


def _at_a_desk(view: View) -> Words:
    match view.agents:
        case [agent] if view.seat(agent).out:
            return f"Text HQ when {agent} is back."
        case [agent]:
            return f"GO <stop> sends {agent}. WHERE lists his stops."
        case [agent, *_]:
            return f"Put the name first: {agent} GO <stop>. WHERE lists his stops."
    return "TEAM <text> reaches the detectives."
