"""What a seat may do: who may give a command and when, and then the command's own check.

The engine passes each command through `checked` before its rule runs. `View.actions` and every
button, key and offer are listed by the same checks, so whatever is offered is accepted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands.base import Action, Base, When, Who
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import Phase

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import View

Kind = type[Base]
C = TypeVar("C", bound=Base)


def checked(view: View, command: C) -> C:
    """The command, with its detective named if there is just one. Raises `Refusal`."""
    _need_usage(view, type(command))
    return command.checked(view)


def refusal_of(view: View, command: Base) -> Refused | None:
    return _refusal(lambda: checked(view, command))


def bar_to(view: View, kind: Kind) -> Refused | None:
    """Why no command of this kind would be taken now, whatever it named."""
    return _refusal(lambda: _need_kind(view, kind))


def actions_of(view: View) -> dict[Kind, Action]:
    actions: dict[Kind, Action] = {}
    for kind in cmd.typed_kinds():
        with suppress(Refusal):
            _need_kind(view, kind)
            if action := kind.action(view):
                actions[kind] = action
    return actions


def choices(view: View, kind: type[C]) -> list[C]:
    """Every command of this kind that is worth giving now and needs nothing typed or located."""
    return list(kind.choices(view)) if kind in view.actions else []


def is_for(view: View, who: Who) -> bool:
    return {
        Who.ANYONE: True,
        Who.PLAYERS: view.me.playing,
        Who.X_SIDE: view.me.on_x_side,
        Who.HUNTERS: view.me.playing and not view.me.on_x_side,
        Who.ORGANIZER: view.organizing,
    }[who]


def _need_kind(view: View, kind: Kind) -> None:
    _need_usage(view, kind)
    kind.check_kind(view)


def _refusal(check: Callable[[], object]) -> Refused | None:
    try:
        check()
    except Refusal as refusal:
        return Refused.of(refusal)
    return None


def _need_usage(view: View, kind: Kind) -> None:
    if why := next(_objections(view, kind.usage.who, kind.usage.when), None):
        raise Refusal(why)


def _objections(view: View, who: Who, when: When) -> Iterator[Why]:
    """The reasons why this seat may not give such a command now, the most helpful first."""
    phase = view.phase
    if who is Who.ORGANIZER and not view.organizing:
        yield Why.ORGANIZER_ONLY
    if when is not When.ALWAYS and (phase is Phase.OVER) != (when is When.OVER):
        yield Why.ENDED if phase is Phase.OVER else Why.NOT_ENDED
    if when is When.LOBBY and phase is not Phase.LOBBY:
        yield Why.ALREADY_BEGUN
    if when in (When.BEGUN, When.RELEASED, When.RUNNING) and phase is Phase.LOBBY:
        yield Why.NOT_BEGUN
    if not is_for(view, who):
        side = Why.X_ONLY if who is Who.X_SIDE else Why.HUNTERS_ONLY
        yield side if view.me.playing else Why.NOT_PLAYING
    if when in (When.RELEASED, When.RUNNING) and not view.released:
        yield Why.NOT_RELEASED
    if when is When.RUNNING and view.paused:
        yield Why.PAUSED
