"""The buttons under the thumb: those for the step in hand, above a row that never moves."""

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.channels.web.page.controls import (
    Control,
    Link,
    ask_first,
    button,
    buttons,
    controls,
    if_legal,
    menu,
)
from scotland_yard_sms.channels.web.words import undoing
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.directions import vehicle
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import IN_PLAY, Post, Role

FIND = Link(label="Find a stop", href="#find")
OFF_PLAN = Link(
    label="Off plan", href="#map", hint="Tap the stop that you are at, then Off plan here."
)
WAY_TO_HQ = Link(label="Way to HQ", href="#map", hint="Tap the stop that you are at.")
RULES = Link(label="How to play", href="#how-to-play")


class Dock(Struct, frozen=True):
    rows: list[list[Control]]  # for the step in hand
    tools: list[Control]  # the same all game, and each takes two taps


def dock_of(view: View, replay: str | None = None) -> Dock:
    if view.result:
        return Dock([[*_replay(replay), *controls(view, cmd.Rematch)] or [RULES]], [])
    return Dock([row for row in _rows(view) if row], _tools(view))


def read_only_dock(view: View, replay: str | None) -> Dock:
    """The dock of a page that cannot act, which has only links."""
    return Dock([_replay(replay) if view.result else [*_clues(view), FIND]], [])


def _rows(view: View) -> list[list[Control]]:
    match view.next_step:
        case Task.BEGIN:
            return [[Link(label="Invite friends", href="#invite"), _begin(view)]]
        case Task.AWAIT_ROLE:
            return [_wishes(view) if view.options.desks else [RULES]]
        case Task.RESUME:
            resume = button(view, cmd.Resume(), is_main=True)
            return [[ask_first(view, resume) if view.alarm_from else resume]]
        case Task.RULE:
            rulings = (cmd.Adjudicate(upheld, view.appeals[0]) for upheld in (False, True))
            return [if_legal(view, *rulings)]
        case Task.ANSWER_CLAIM:
            return [controls(view, cmd.Dispute, cmd.Appeal, cmd.Caught)]
        case Task.AWAIT_ANSWER | Task.AWAIT_THROW:
            return [controls(view, cmd.Withdraw, cmd.Appeal) or [FIND]]
        case Task.SHOOT_OUT:
            return [controls(view, cmd.Throw), _outcomes(view)]
        case Task.THROW | Task.THROW_OR_YIELD | Task.AWAIT_RULING:
            yielding = cmd.Caught if view.secrets else cmd.Withdraw
            return [controls(view, cmd.Throw), controls(view, yielding, cmd.Appeal)]
    return _in_flight(view) if view.secrets else [_in_the_hunt(view)]


def _begin(view: View) -> Control:
    if not (begin := buttons(view, cmd.Begin)):
        return Control(label="Begin")
    return ask_first(view, replace(begin[0], label="Begin", is_main=True))


def _wishes(view: View) -> list[Control]:
    """The buttons by which a player in the lobby asks to ride or to dispatch."""
    details = {Post.FIELD: "as Mr. X or a detective", Post.DESK: "from a table at HQ"}
    return [
        replace(button(view, cmd.Prefer(post), detail=detail), is_chosen=view.me.wish is post)
        for post, detail in details.items()
    ]


def _replay(path: str | None) -> list[Control]:
    return [Link(label="Watch the replay", href=path, is_main=True)] if path else []


def _outcomes(view: View) -> list[Control]:
    """The buttons that say who won a shoot-out that was played face to face."""
    rival = view.name_if_needed(view.standoffs[0].detective)
    return if_legal(view, cmd.Won(rival), cmd.Lost(rival))


def _in_flight(view: View) -> list[list[Control]]:
    """His plans and rides as plain buttons. With scripts, flight.js has him choose in steps."""
    directions, task = view.directions, view.next_step
    if task in (Task.DECLARE, Task.DIVERT):
        plans = filter(None, map(view.declaration, directions.plans))
        answers = (button(view, cmd.Declare(plan)) for plan in plans)
        return [[menu("Declare a plan", "Which rides?", answers)]]
    rides = {Task.RIDE: directions.rides, Task.RIDE_BLACK: directions.black}.get(task)
    if not rides:
        return [[] if task is Task.AWAIT_RESULT else [replace(FIND, is_main=True)]]
    return [[button(view, cmd.At((ride.end,)), detail=vehicle(view.board, ride))] for ride in rides]


def _in_the_hunt(view: View) -> list[Control]:
    match view.next_step:
        case Task.WATCH if view.claimants:
            return controls(view, cmd.Adjudicate)
        case Task.AWAIT_ROBBERY | Task.AWAIT_RELEASE if view.me.role is Role.DETECTIVE:
            tracking = Link(label="Report stops by GPS", href="#tracking")
            return [*(_clues(view) or [RULES]), tracking]
        case Task.HUNT:
            return _on_the_street(view)
        case Task.RETURN_TO_HQ:
            back = button(view, cmd.Hq(), is_main=True)
            return [*controls(view, cmd.Dispute), WAY_TO_HQ, back]
    return [*(_clues(view) or [RULES]), *(controls(view, cmd.Hq, cmd.Dispute) or [FIND])]


def _on_the_street(view: View) -> list[Control]:
    way = view.way_of(view.me.name)
    stop = way[0].stops[-1] if way else view.stop_of(view.me.name)
    words, place = "I am at" if way else "Still at", terms.place(view, stop)
    return [
        Link(label="Another stop" if way else "Report a stop", href="#find", is_main=not way),
        button(view, cmd.At((stop,)), words, detail=place, is_main=bool(way)),
    ]


def _clues(view: View) -> list[Control]:
    """A link to the clues, for a hunter who has some."""
    if view.secrets or not view.clues:
        return []
    if count := len(view.whereabouts | view.deduction.ends) if view.deduction else 0:
        detail = f"{terms.count(count, 'stop')} {'fit' if count > 1 else 'fits'}"
        return [Link(label="Where is he?", detail=detail, href="#whereabouts", is_main=True)]
    return [Link(label="The clues", href="#clues", is_main=True)]


def _tools(view: View) -> list[Control]:
    """The bottom row, whose buttons keep their places all game."""
    if view.phase not in IN_PLAY or not (view.secrets or view.agents):
        return []
    if view.secrets:
        can_stray = cmd.Stuck in view.actions
        off_plan = OFF_PLAN if can_stray else Control(label="Off plan")
        return [_ticket(view), off_plan, _his_shootout(view), _undo(view)]
    tags = buttons(view, cmd.Tag)
    return [
        menu(
            "Claim a tag", "Was Mr. X touched?", tags, "He is asked to agree, which ends the game."
        ),
        menu(
            "Shoot-out",
            "Who won the shoot-out?",
            buttons(view, cmd.Won, cmd.Lost),
            "If he shows the orange card, play rock, paper, scissors. To lose is to be out.",
        ),
        _undo(view),
    ]


def _ticket(view: View) -> Control:
    left = f"{view.his.tickets_left} left" if view.options.black_tickets else "none today"
    if cmd.Black not in view.actions or view.his.boarding_black:
        return Control(label="Ticket", detail=left)
    return ask_first(view, button(view, cmd.Black(), "Ticket", detail=left))


def _his_shootout(view: View) -> Control:
    note = "Rock, paper, scissors. If Mr. X loses, the game is over."
    return menu("Shoot-out", "Show the orange card?", buttons(view, cmd.Shootout), note)


def _undo(view: View) -> Control:
    if cmd.Undo not in view.actions:
        return Control(label="Undo")
    # The button names what it takes back, so it needs no second look from the rules.
    order = cmd.Undo(anyway=view.has_moved_on)
    return ask_first(view, button(view, order, "Undo", detail=undoing(view)))
