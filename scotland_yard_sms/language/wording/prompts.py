"""What a seat should do next. Most replies end with it."""

from scotland_yard_sms.language.wording import directions, terms
from scotland_yard_sms.language.wording.offers import offering
from scotland_yard_sms.language.wording.parts import HowTo, Words
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase import pace
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Ending, usual_options

NO_DESKS = cmd.Set(desks=False)
THROW = "ROCK, PAPER or SCISSORS"
RESUME = HowTo("Text RESUME when all can play on.", "Resume when all can play on.")
_ON_THE_MAP = "Tap your stop on the map"
HUNT = HowTo("Text AT <stop> as you go, TAG if you touch him.", f"{_ON_THE_MAP} as you go.")
TEAM = HowTo("TEAM <text> reaches your side.", "Chat that starts with TEAM reaches your side.")
_PLAIN: dict[Task, Words] = {
    Task.AWAIT_ROLE: "Your role will come when the game begins.",
    Task.RESUME: RESUME,
    Task.AWAIT_ANSWER: HowTo("Wait for his answer, or WITHDRAW.", "Wait for his answer."),
    Task.SHOOT_OUT: HowTo(
        f"Text SHOOTOUT WON or SHOOTOUT LOST, or throw here: {THROW}.",
        "Say who won, or throw here.",
    ),
    Task.THROW: HowTo(f"Text {THROW}.", "Make your throw."),
    Task.AWAIT_THROW: "Wait for the other throw.",
    Task.ROB: HowTo("Text AT <stop> for the robbery.", "Tap the robbery's stop on the map."),
    Task.RIDE_BLACK: HowTo("Text AT <stop> when you get off.", f"{_ON_THE_MAP} when you get off."),
    Task.WALK_ON: HowTo(
        "No move leaves it: go to the next stop and text STUCK <stop>.",
        "No move leaves your stop: go to the next, tap it, and say that you are stuck.",
    ),
    Task.SHOW_HIMSELF: HowTo(
        "Text STUCK and the stop you are at, then DECLARE the turn afresh.",
        f"{_ON_THE_MAP} and say that you are stuck. Then declare the turn afresh.",
    ),
    Task.AWAIT_RESULT: "That was the last move. Stay in view for the result.",
    Task.WATCH: HowTo("ALL <text> reaches everyone."),
    Task.AWAIT_ROBBERY: "Wait for the robbery.",
    Task.HUNT: HUNT,
}


def next_step(view: View, *, brief: bool = False) -> Words:
    """If it is `brief`, a text may cut his directions short to keep to one segment."""
    return _prompt(view, view.next_step, brief)


def next_move(view: View, *, brief: bool = False) -> Words:
    return _prompt(view, view.next_move, brief)


def _prompt(view: View, task: Task, brief: bool) -> Words:
    match task:
        case Task.BEGIN:
            return _in_the_lobby(view)
        case Task.PLAY_AGAIN if not view.organizing:
            return f"Ask {terms.organizer(view)} for a rematch."
        case Task.PLAY_AGAIN if view.result and view.result.ending is Ending.UNDECIDED:
            return HowTo("Text RULING REOPEN to settle the claim, or REMATCH.")
        case Task.PLAY_AGAIN:
            return HowTo("Text REMATCH to play again.")
        case Task.ANSWER_CLAIM:
            whose = terms.listing(
                f"{each.detective}'s" for each in view.standoffs if each.unanswered
            )
            return HowTo("Text CAUGHT to agree, or DISPUTE.", f"Admit {whose} tag, or dispute it.")
        case Task.THROW_OR_YIELD:
            yielding = "CAUGHT" if view.secrets else "WITHDRAW"
            return HowTo(f"Text {THROW} to settle it, or {yielding}.", "Throw to settle it.")
        case Task.DECLARE:
            turn = terms.turn(view, view.his.turn)
            declare = HowTo(f"DECLARE {turn} as: {directions.plans(view)}.", f"Declare {turn} now.")
            return directions.exemption(view), declare
        case Task.DIVERT:
            declare = HowTo(
                f"DECLARE the rest of the turn as: {directions.plans(view)}.",
                "Declare the rest of the turn.",
            )
            return "A closure breaks your plan, at no cost to you.", declare
        case Task.RIDE if view.directions.rides:
            return directions.exemption(view), directions.next_ride(view, brief=brief)
        case Task.RIDE:
            left = view.board.plan_name(view.his.modes_left)
            how = HowTo(f"Text {_ways_off(view)}. RIDES lists the ways.", f"{_ON_THE_MAP}.")
            return f"No way from here rides {left}.", how
        case Task.GO_OFF_PLAN:
            mode = view.board.mode_name(view.his.modes_left[0])
            return f"No {mode} from here:", HowTo(
                f"text {_ways_off(view)}.", "tap where you get to."
            )
        case Task.AWAIT_RELEASE:
            return f"Detectives wait at HQ for {terms.until_release(view)} more."
        case Task.RETURN_TO_HQ:
            dispute = ", or DISPUTE" if cmd.Dispute in view.actions else ""
            return f"Go to {terms.hq(view)}", HowTo(f"and text HQ{dispute}.", "and report there.")
        case Task.DISPATCH:
            return _at_a_desk(view)
    return _PLAIN[task]


def outlook(view: View) -> str:
    """For the organizer. It has odds only for the rules that the board's figures are for."""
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
        return outlook(view), HowTo("Text BEGIN when ready.")
    if view.options.desks and view.joined >= limits.DESKLESS_PLAYERS:
        after, on_page = " so that all ride. Then BEGIN.", "have everyone ride."
        return f"Wait for {missing} more, or", offering(view, NO_DESKS, after, on_page, "text")
    return f"{missing} more must join,", HowTo("then text BEGIN.", "and then you can begin.")


def _ways_off(view: View) -> str:
    return "BLACK <stop> or STUCK <stop>" if cmd.Black in view.actions else "STUCK <stop>"


def _at_a_desk(view: View) -> Words:
    match view.agents:
        case [agent] if view.seat(agent).out:
            return HowTo(f"Text HQ when {agent} is back.", f"Report when {agent} is back at HQ.")
        case [agent]:
            return HowTo(f"AT <stop> reports for {agent}.")
        case [agent, *_]:
            return HowTo(f"Report with the name first: {agent} AT <stop>.")
    return HowTo("TEAM <text> reaches the detectives.")
