"""Checks a caller's order, reads it back, and gives it to the rules once it is confirmed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scotland_yard_sms.channels.voice.caller import Caller
from scotland_yard_sms.channels.voice.state import (
    Confirm,
    Enter,
    Exchange,
    Menu,
    Over,
    WhichDetective,
    WhichRoute,
)
from scotland_yard_sms.language.speech import script
from scotland_yard_sms.language.speech.outcomes import outcome, refusal
from scotland_yard_sms.language.speech.readback import caveat, read_back
from scotland_yard_sms.language.speech.status import plans, status
from scotland_yard_sms.language.speech.words import sentences
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import legal
from scotland_yard_sms.rules.commands.base import Form
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.directions import routes_before_ticket
from scotland_yard_sms.rules.seen.views import View

# News that a caller who keys ahead must not skip.
_WARNINGS = ev.AlreadyHad | ev.Holding | ev.StillOpen | Refused | ev.Dropped | ev.Tied | ev.Alarmed
# The refusals after which another stop, or other modes, might be taken.
_MISTAKES = (Why.NOT_A_MOVE, Why.NOT_A_BLACK_MOVE, Why.NO_WAY_OUT, Why.UNRIDEABLE, Why.NOT_A_DETOUR)


def propose(view: View, orders: tuple[cmd.Order, ...], origin: Menu | Enter) -> Exchange:
    """Reads orders back to be confirmed, unless the first is refused or needs a name."""
    first, *rest = orders
    refused = legal.refusal_of(view, first)
    if not rest and _needs_a_name(first, refused, view):
        return Exchange(WhichDetective(first, origin))
    if refused:
        return _turn_down(view, orders, refused, origin)
    # Whoever confirms after hearing the caution has had their second look.
    confirmed = replace(first, anyway=True) if first.caution(view) else first
    step = Confirm((confirmed, *rest), read_back(orders, view), origin)
    return Exchange(step, warning=caveat(first, view))


def commit(caller: Caller, step: Confirm, answer_id: str) -> Exchange:
    """Gives confirmed orders to the rules, and says what came of them."""
    before = caller.view
    answer = caller.act(step.orders, answer_id)
    view = caller.view
    if answer.repeated:  # the server died between the rules' answer and its own
        said = refusal(answer.refusal, view) if answer.refusal else script.ALREADY_HEARD
        return Exchange(Menu(), status(view), warning=said)
    if answer.refusal and answer.events[0] == answer.refusal:  # overtaken since its read-back
        return _turn_down(view, step.orders, answer.refusal, step.origin)
    said = outcome(answer.events, before, view)
    if view.result:
        return Exchange(Over(), sentences(said, script.GOODBYE))
    match answer.events:
        case [*_, ev.Holding(routes=[_, _, *_] as routes)]:
            return Exchange(WhichRoute(tuple(routes)), warning=said)
    if unsettled := _still_to_confirm(answer.events):
        again = propose(view, unsettled, Menu())
        return Exchange(again.step, warning=sentences(said, again.warning))
    if any(isinstance(event, _WARNINGS) for event in answer.events):
        return Exchange(Menu(), warning=said)
    return Exchange(Menu(), said)


def _needs_a_name(order: cmd.Order, refused: Refused | None, view: View) -> bool:
    if refused:
        return refused.why is Why.WHICH_DETECTIVE
    # The rules might infer it, but a dispatcher of two should hear whom the order is about.
    return len(view.agents) > 1 and getattr(order, "detective", "") is None


def _still_to_confirm(events: Sequence[ev.Event]) -> tuple[cmd.Order, ...]:
    for event in events:
        match event:
            case ev.Cautioned(order):
                return (replace(order, anyway=False),)
            case ev.Offered([orders]):
                return orders
            case ev.Holding(routes=[route]):
                return (cmd.At(route),)
    return ()


def _turn_down(
    view: View, orders: Sequence[cmd.Order], refused: Refused, origin: Menu | Enter
) -> Exchange:
    """Says why an order is refused, and asks again for a stop or modes that may be a mistake.

    Back at the menu, the digits of a second try would be taken for choices.
    """
    why, mistaken = refusal(refused, view), refused.why in _MISTAKES
    if refused.why in (Why.UNRIDEABLE, Why.NOT_A_DETOUR):
        why = sentences(why, plans(view))
    if refused.why is Why.NOT_A_BLACK_MOVE and (
        skipped := routes_before_ticket(view, refused.stop)
    ):
        return Exchange(WhichRoute(skipped, (cmd.Black(refused.stop),)), warning=why)
    if mistaken and len(orders) == 1:
        origin = Enter(orders[0].form.keyword)  # even if it was said whole, at the menu
    if isinstance(origin, Menu):
        return Exchange(origin, warning=why, missed=True)
    ways = ", or ".join(f"{form.key} to {form.help}" for form in _other_ways(view, refused))
    advice = sentences(
        script.TRY_AGAIN if mistaken or ways else "", script.OTHER_WAYS.format(ways) if ways else ""
    )
    return Exchange(origin, advice, warning=why, missed=True)


def _other_ways(view: View, refused: Refused) -> Iterator[Form]:
    """The main menu's keys that would get further."""
    black = view.actions.get(cmd.Black)
    helps: dict[legal.Kind, object] = {
        cmd.Black: black and refused.stop in black.stops,
        cmd.Undo: refused.why is Why.PLAN_IS_SET,
        cmd.Stuck: refused.why not in (Why.UNRIDEABLE, Why.NOT_A_DETOUR),
    }
    return (kind.usage.forms[0] for kind in helps if helps[kind] and kind in view.actions)
