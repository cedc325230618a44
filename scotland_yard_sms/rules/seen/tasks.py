"""What a seat should do next, from its own view. Every channel words the same answer."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

from scotland_yard_sms.rules.state import Phase, Role

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import Secrets, Standoff, View


class Task(Enum):
    # Around the chase
    AWAIT_ROLE = auto()
    BEGIN = auto()
    RESUME = auto()
    PLAY_AGAIN = auto()
    # In a showdown
    ANSWER_CLAIM = auto()
    AWAIT_ANSWER = auto()
    SHOOT_OUT = auto()  # face to face, or by throws
    THROW_OR_YIELD = auto()
    THROW = auto()
    AWAIT_THROW = auto()
    AWAIT_RULING = auto()
    RULE = auto()  # the organizer's, who has been asked to
    # Mr. X's
    ROB = auto()
    DECLARE = auto()
    DIVERT = auto()  # a closure has broken his plan
    RIDE = auto()
    RIDE_BLACK = auto()
    GO_OFF_PLAN = auto()  # his next mode does not leave this stop
    WALK_ON = auto()  # no mode does
    SHOW_HIMSELF = auto()  # his trail has been hidden
    AWAIT_RESULT = auto()
    # Everyone else's
    WATCH = auto()
    AWAIT_ROBBERY = auto()
    AWAIT_RELEASE = auto()
    HUNT = auto()
    RETURN_TO_HQ = auto()
    DISPATCH = auto()
    STAND_DOWN = auto()  # time is up, and another's claim holds the result


def next_step(view: View) -> Task:
    """The most pressing task, which a showdown or a pause may be."""
    if view.phase is Phase.LOBBY:
        return Task.BEGIN if view.organizing else Task.AWAIT_ROLE
    if view.phase is Phase.OVER:
        return Task.PLAY_AGAIN
    if view.paused:
        return Task.RESUME
    task = _in_standoff(view, view.standoffs[0]) if view.standoffs else next_move(view)
    return Task.RULE if view.appeals and task is not Task.ANSWER_CLAIM else task


def next_move(view: View) -> Task:
    """The task in the chase itself, which goes on while a claim is open."""
    return _in_flight(view.secrets) if view.secrets else _in_hunt(view)


def _in_standoff(view: View, standoff: Standoff) -> Task:
    if standoff.unanswered and view.me.on_x_side:
        return Task.ANSWER_CLAIM
    if standoff.thrown:
        return Task.AWAIT_THROW
    if standoff.appealed:
        return Task.AWAIT_RULING
    if standoff.unanswered:
        return Task.AWAIT_ANSWER
    if standoff.claim:
        return Task.THROW_OR_YIELD
    return Task.THROW if standoff.sealed else Task.SHOOT_OUT


def _in_flight(secrets: Secrets) -> Task:
    if secrets.finished:
        return Task.AWAIT_RESULT
    if secrets.stop is None:
        return Task.SHOW_HIMSELF if secrets.is_lost else Task.ROB
    if secrets.stranded:
        return Task.WALK_ON
    if not secrets.plan:
        return Task.DECLARE
    if secrets.boarding_black:
        return Task.RIDE_BLACK
    if secrets.diverted:
        return Task.DIVERT
    return Task.RIDE if secrets.next_stops else Task.GO_OFF_PLAN


def _in_hunt(view: View) -> Task:
    if not view.me.playing:
        return Task.WATCH
    if view.phase is Phase.ROBBERY:
        return Task.AWAIT_ROBBERY
    if not view.released:
        return Task.AWAIT_RELEASE
    if view.me.out:
        return Task.RETURN_TO_HQ
    if view.time_is_up:
        return Task.STAND_DOWN
    return Task.HUNT if view.me.role is Role.DETECTIVE else Task.DISPATCH
