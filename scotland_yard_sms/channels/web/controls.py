"""A seat's actions as buttons and forms. Each only sends a text that the seat could have typed."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import asdict

from scotland_yard_sms.channels.web.conversations import Bubble
from scotland_yard_sms.channels.web.scene import Hops, hops_ahead
from scotland_yard_sms.games.quotas import TALK
from scotland_yard_sms.language.wording.offers import exact
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.directions import Modes
from scotland_yard_sms.rules.legal import Kind, detectives_of
from scotland_yard_sms.rules.limits import MIN_PLAYERS
from scotland_yard_sms.rules.tasks import Task
from scotland_yard_sms.rules.usage import Form, Who
from scotland_yard_sms.rules.views import View

# What is under the thumb. All else that needs no words is a tap further off.
_AT_HAND: dict[Task, tuple[Kind, ...]] = {
    Task.AWAIT_ROLE: (cmd.Prefer,),
    Task.BEGIN: (cmd.Begin,),
    Task.RESUME: (cmd.Resume,),
    Task.PLAY_AGAIN: (cmd.Rematch,),
    Task.ANSWER_CLAIM: (cmd.Caught, cmd.Dispute),
    Task.AWAIT_ANSWER: (cmd.Withdraw,),
    Task.SHOOT_OUT: (cmd.Throw, cmd.Won, cmd.Lost),
    Task.THROW_OR_YIELD: (cmd.Throw, cmd.Caught, cmd.Withdraw),
    Task.THROW: (cmd.Throw,),
    Task.HUNT: (cmd.Tag, cmd.Undo),
    Task.RETURN_TO_HQ: (cmd.Hq, cmd.Dispute),
    Task.DISPATCH: (cmd.Hq, cmd.Undo),
    Task.WATCH: (cmd.Adjudicate,),
}
_FINAL = (cmd.Caught, cmd.Lost, cmd.Won, cmd.Leave, cmd.Finish, cmd.Adjudicate, cmd.Overturn)
_SURE = (cmd.Caught, cmd.Leave, cmd.Finish)  # the second tap is their ANYWAY
_ELSEWHERE = (cmd.At, cmd.Declare, cmd.Approve, cmd.Sos)
_LABELS = {"CLOSE": "Close stops or a line", "OPEN": "Open them again"}  # their help says "that"
_OFFER = re.compile(r'"([A-Z]{2,}[^"]*)"')
_BLANK = re.compile(r"<(.+?)>")


class Button(Struct, frozen=True):
    label: str
    text: str
    final: bool = False  # it takes a second tap
    stops: frozenset[int] = frozenset()  # those that its {stop} may be, if not all


class PlanButton(Struct, frozen=True):
    modes: Modes
    text: str
    hops: Hops


class Blanks(Struct, frozen=True):
    """A command that needs words: each blank is a hint and, for a name, the choices."""

    label: str
    keyword: str
    blanks: list[tuple[str, tuple[str, ...]]]


def at_hand(view: View, latest: Iterable[Bubble] = ()) -> list[Button]:
    """What the `latest` lines offered comes first."""
    kinds = _AT_HAND.get(view.next_step, (cmd.Undo,))
    approvals = (
        Button(f"Let {name} in", exact(view, cmd.Approve(name)), final=True)
        for name in view.waiting
    )
    usual = chain.from_iterable(_buttons(view, kind) for kind in kinds)
    buttons = chain(_offers(view, latest), _rides(view), usual, approvals)
    return [*{button.text: button for button in buttons}.values()]


def further_off(view: View, *, organizers: bool) -> list[Button]:
    near = at_hand(view)
    buttons = (_buttons(view, kind) for kind in _kinds(view, organizers))
    return [button for button in chain.from_iterable(buttons) if button not in near]


def forms(view: View, *, organizers: bool) -> list[Blanks]:
    names = tuple(seat.name for seat in view.seats if seat.playing)
    return [
        Blanks(
            _label(form),
            form.keyword,
            [(hint, names if hint in ("name", "agent", "dispatcher") else ()) for hint in hints],
        )
        for kind in _kinds(view, organizers)
        for form in kind.usage.forms
        if (hints := _BLANK.findall(form.typed)) and kind is not cmd.Shootout
    ]


def plans(view: View) -> list[PlanButton]:
    if view.next_step not in (Task.DECLARE, Task.DIVERT):
        return []
    return [
        PlanButton(modes, exact(view, cmd.Declare(plan)), hops_ahead(view, modes))
        for modes in view.directions.plans
        if (plan := view.declaration(modes))
    ]


def for_a_stop(view: View) -> Iterator[Button]:
    """What a tap on the map offers."""

    def button(label: str, command: cmd.Command, *, final: bool = False) -> Iterator[Button]:
        if action := view.actions.get(type(command)):
            text = exact(view, command).replace(" 0", " {stop}", 1)
            yield Button(label, text, final, action.stops)

    if view.secrets:
        yield from button("Rob it" if view.next_move is Task.ROB else "At this stop", cmd.At((0,)))
        yield from button("Black ticket to here", cmd.Black(0), final=True)
        yield from button("Stuck here: they learn where", cmd.Stuck(0), final=True)
    elif reports := view.actions.get(cmd.At):
        for name in reports.detectives:
            label = "I am here" if name == view.me.name else f"{name} is here"
            yield from button(label, cmd.At((0,), _if_needed(view, name)))
    if cmd.Set in view.actions:
        yield from button("Make it HQ", cmd.Set(hq=0))


def _offers(view: View, lines: Iterable[Bubble]) -> Iterator[Button]:
    """In our own words, only an offer is in double quotes."""
    ours = (line.message for line in lines if line.message and line.message.urgency not in TALK)
    for text in chain.from_iterable(_OFFER.findall(message.body) for message in ours):
        if view.waiting or not text.startswith("APPROVE"):
            yield Button(text, text, not text.startswith("AT "))


def _kinds(view: View, organizers: bool) -> list[Kind]:
    kinds = (kind for kind in view.actions if kind not in _ELSEWHERE)
    return [kind for kind in kinds if (kind.usage.who is Who.ORGANIZER) == organizers]


def _rides(view: View) -> Iterator[Button]:
    ends = (ride.end for ride in view.directions.rides if view.next_step is Task.RIDE)
    for end in dict.fromkeys(ends):
        yield Button(f"At {view.board.stop(end)}", exact(view, cmd.At((end,))))


def _buttons(view: View, kind: Kind) -> Iterator[Button]:
    if not (action := view.actions.get(kind)):
        return
    if kind is cmd.Begin and view.joined < view.quorum:
        if view.joined >= MIN_PLAYERS:
            yield Button(f"Begin with {view.joined}", exact(view, cmd.Begin(True)), final=True)
        return
    sure = {"anyway": True} if kind in _SURE else {}
    for form in kind.usage.forms:
        if ("<" in form.typed and not action.detectives) or _is_so_already(view, form):
            continue
        for name in action.detectives or (None,):
            about = {"detective": _if_needed(view, name)} if name else {}
            label = f"{_label(form)}: {name}" if len(action.detectives) > 1 else _label(form)
            command = cmd.given_by(kind, form, **about, **sure)
            yield Button(label, exact(view, command), kind in _FINAL)


def _is_so_already(view: View, form: Form) -> bool:
    settings = asdict(view.options) | {"on": view.options.hints, "post": view.me.wish}
    return any(settings.get(name) is value for name, value in form.given.items())


def _if_needed(view: View, detective: str) -> str | None:
    return detective if len(detectives_of(view)) > 1 else None


def _label(form: Form) -> str:
    return _LABELS.get(form.keyword) or form.help[0].upper() + form.help[1:]
