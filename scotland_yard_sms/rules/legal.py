"""What a seat may do. It is judged from that seat's view, so no refusal can give a secret away.

The engine checks each command here before its rule runs, and `View.actions` lists what would pass.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.board.model import Plan
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import moves
from scotland_yard_sms.rules.refusals import Refusal, Refused, Why
from scotland_yard_sms.rules.state import Out, Phase, Role
from scotland_yard_sms.rules.usage import When, Who

if TYPE_CHECKING:
    from scotland_yard_sms.rules.views import Seat, Standoff, View

Kind = type[cmd.Command]


class Action(Struct, frozen=True):
    """A kind of command that is worth giving now, and what it could name."""

    detectives: tuple[str, ...] = ()
    stops: frozenset[int] = frozenset()  # where Mr. X's move could end, if the rules limit that
    plans: tuple[Plan, ...] = ()


def actions_of(view: View) -> dict[Kind, Action]:
    actions = {}
    for kind in cmd.typed_kinds():
        with suppress(Refusal):
            _need_usage(view, kind)
            if action := _action(view, kind):
                actions[kind] = action
    return actions


def checked(view: View, command: cmd.Command) -> cmd.Command:
    """The command, with its detective named if there is just one. Raises `Refusal`."""
    kind = type(command)
    _need_usage(view, kind)
    if isinstance(command, cmd.AboutDetective) and _has_detective(view, kind):
        command = replace(command, detective=_detective(view, kind, command.detective))
    elif not moves.is_repeat(view, command):
        _is_useful(view, kind)
    moves.need_possible(view, command)
    return command


def refusal_of(view: View, command: cmd.Command) -> Refused | None:
    return _refusal(lambda: checked(view, command))


def bar_to(view: View, kind: Kind) -> Refused | None:
    """Why no command of this kind would be taken now, whatever it named."""

    def check() -> None:
        _need_usage(view, kind)
        if _has_detective(view, kind):
            _able(view, kind, detectives_of(view))
        else:
            _is_useful(view, kind)

    return _refusal(check)


def is_for(view: View, who: Who) -> bool:
    return {
        Who.ANYONE: True,
        Who.PLAYERS: view.me.playing,
        Who.X_SIDE: view.me.on_x_side,
        Who.HUNTERS: view.me.playing and not view.me.on_x_side,
        Who.ORGANIZER: view.organizing,
    }[who]


def detectives_of(view: View) -> list[Seat]:
    """Whom this seat's orders could be about: Mr. X's opponents, or a hunter's own."""
    detectives = view.cast(Role.DETECTIVE)
    return [seat for seat in detectives if view.me.on_x_side or seat.name in view.agents]


def need_in_play(seat: Seat) -> None:
    if seat.out:
        raise Refusal(Why.IS_OUT, name=seat.name)


def within_earshot(view: View, names: tuple[str, ...]) -> list[Seat]:
    """Those of `names` whom this seat may talk to. A detective who is out is off the phone."""
    need_in_play(view.me)
    seats = [seat for seat in view.seats if seat.name in names]
    if not seats:
        raise Refusal(Why.NO_PARTNER)
    if all(seat.out for seat in seats):
        raise Refusal(Why.IS_OUT, name=seats[0].name)
    return [seat for seat in seats if not seat.out]


def _refusal(check: Callable[[], object]) -> Refused | None:
    try:
        check()
    except Refusal as refusal:
        return refusal.refused
    return None


def _need_usage(view: View, kind: Kind) -> None:
    if why := next(_objections(view, kind.usage.who, kind.usage.when), None):
        raise Refusal(why)


def _objections(view: View, who: Who, when: When) -> Iterator[Why]:
    """The most helpful first."""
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


def _action(view: View, kind: Kind) -> Action | None:
    if _has_detective(view, kind):
        able = _able(view, kind, detectives_of(view))
        names = tuple(seat.name for seat in able if _is_useful_about(view, kind, seat))
        return Action(names) if names else None
    if not _is_useful(view, kind):
        return None
    plans = moves.plans_from_here(view) if kind is cmd.Declare else ()
    return Action(stops=moves.ends_of(view, kind), plans=plans)


# The two `_is_useful` refuse what cannot be done now. They are false for what would be taken but
# is not worth a prompt, such as a claim that has been made already.


def _is_useful(view: View, kind: Kind) -> bool:
    if kind is cmd.Pause and view.paused:
        raise Refusal(Why.PAUSED)
    if kind is cmd.Resume and not view.paused:
        raise Refusal(Why.NOT_PAUSED)
    if kind is cmd.Undo and view.undo is None:
        raise Refusal(Why.NOTHING_TO_UNDO)
    if kind is cmd.Approve:
        return bool(view.waiting)
    if kind is cmd.Adjudicate and not view.claimants:
        raise Refusal(Why.NOTHING_TO_RULE_ON)
    return moves.is_useful(view, view.secrets, kind) if view.secrets else True


def _is_useful_about(view: View, kind: Kind, detective: Seat) -> bool:
    standoff = view.standoff_with(detective.name)
    match kind:
        case cmd.At | cmd.Lost:
            return not detective.out
        case cmd.Hq:
            return bool(detective.out)
        case cmd.Tag | cmd.Won | cmd.Shootout:
            return _may_confront(view, kind, detective, standoff)
        case cmd.Withdraw if not (standoff and standoff.claim):
            raise Refusal(Why.NO_CLAIM)
        case cmd.Dispute if not _is_disputable(view, detective, standoff):
            raise Refusal(Why.NOTHING_TO_DISPUTE)
        case cmd.Throw if not (standoff and standoff.throwing and not standoff.thrown):
            raise Refusal(Why.ALREADY_THROWN if standoff and standoff.thrown else Why.NO_SHOOTOUT)
    return True


def _may_confront(view: View, kind: Kind, detective: Seat, standoff: Standoff | None) -> bool:
    for each in view.standoffs if view.me.on_x_side else ():
        if each.unanswered:
            raise Refusal(Why.CLAIM_OPEN, name=each.detective)
    need_in_play(detective)
    if standoff is None:
        return True
    if kind is cmd.Shootout:
        return not standoff.throwing
    if standoff.sealed:
        raise Refusal(Why.THROWS_ONLY)
    return kind is cmd.Won and not standoff.unanswered


def _is_disputable(view: View, detective: Seat, standoff: Standoff | None) -> bool:
    if view.me.on_x_side:
        return standoff is not None and standoff.unanswered
    return detective.out is Out.BY_HIS_WORD


def _has_detective(view: View, kind: Kind) -> bool:
    return issubclass(kind, cmd.AboutDetective) and not (kind is cmd.At and view.me.on_x_side)


def _able(view: View, kind: Kind, detectives: list[Seat]) -> list[Seat]:
    """Those whom such a command may be about. With none, it is refused as for the first."""
    if not detectives:
        raise Refusal(Why.NOT_YOUR_DETECTIVE)
    refusals = [_refusal(partial(_is_useful_about, view, kind, seat)) for seat in detectives]
    if all(refusals):
        _is_useful_about(view, kind, detectives[0])
    return [seat for seat, refused in zip(detectives, refusals, strict=True) if not refused]


def _detective(view: View, kind: Kind, name: str | None) -> str | None:
    """Nobody need be named if only one can be meant."""
    meant = [seat for seat in detectives_of(view) if name in (None, seat.name)]
    if name and not meant and view.me.on_x_side:
        raise Refusal(Why.NOT_A_DETECTIVE, name=name)
    if kind is cmd.Hq:
        meant = [seat for seat in meant if seat.out] or meant
    elif kind in (cmd.Shootout, cmd.Won, cmd.Lost, cmd.Throw):
        meant = [seat for seat in meant if view.standoff_with(seat.name)] or meant
    first, *others = _able(view, kind, meant)
    if not others:
        return first.name
    if view.me.on_x_side and kind in (cmd.Dispute, cmd.Lost, cmd.Throw):
        return None  # he disputes them all, loses to whomever, or throws against the first
    raise Refusal(Why.WHICH_DETECTIVE)
