"""Decides a call's next step from what the caller has just pressed or said."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from scotland_yard_sms.channels.voice import hearing, menu, orders, partner, state
from scotland_yard_sms.channels.voice.caller import Caller
from scotland_yard_sms.channels.voice.state import Exchange, Heard, Menu, Step
from scotland_yard_sms.language.speech import script
from scotland_yard_sms.language.speech.outcomes import refusal
from scotland_yard_sms.language.speech.status import headline, next_move, status, whereabouts
from scotland_yard_sms.language.speech.words import modes, sentences
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands import naming
from scotland_yard_sms.rules.commands.base import MODE_KEYS, PARTNER_KEY, SHOWDOWN_KEY, Arg
from scotland_yard_sms.rules.legal import bar_to, refusal_of
from scotland_yard_sms.rules.limits import PIN_DIGITS
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import HUNTERS

Choice = TypeVar("Choice")


def pick_up(view: View, *, vouched_for: bool) -> Exchange:
    """Starts a call by asking for the PIN, unless the carrier vouches for a hunter's number.

    Caller ID can be forged, so even the carrier's word does not open Mr. X's secrets.
    """
    if vouched_for and view.me.role in HUNTERS:
        return Exchange(Menu(), sentences(script.GREETING, headline(view)))
    return Exchange(state.AskPin(), script.GREETING)


def advance(caller: Caller, step: Step, heard: Heard, answer_id: str) -> Exchange:
    """The reply to one answer. By `answer_id`, the rules count it once however often it comes."""
    if isinstance(step, state.Ringing):
        return partner.after_ringing(caller, step, heard.dial_status, answer_id)
    if isinstance(step, state.AskPin):
        return _check_pin(caller, heard.keys, answer_id)
    if not heard.keys and not heard.speech:
        return Exchange(step, missed=True)
    if keys := heard.keys or hearing.keys_for(heard.speech, step, caller.view):
        return _pressed(caller, step, keys, answer_id)
    return _said(caller, step, heard.speech)


def with_news(exchange: Exchange, heard_last: str, view: View) -> Exchange:
    """Adds any news since the last prompt, because a caller cannot read texts meanwhile."""
    news = headline(view)
    if news == heard_last or (news and news in exchange.warning + exchange.news):
        return exchange
    if view.result:
        return Exchange(state.Over(), sentences(news, script.GOODBYE))
    answer = script.HOW_TO_ANSWER.format(SHOWDOWN_KEY) if view.standoffs else ""
    return replace(exchange, warning=sentences(news or script.PLAY_ON, answer, exchange.warning))


def _said(caller: Caller, step: Step, speech: str) -> Exchange:
    """The reply to speech that no key stands for."""
    match hearing.aside_in(speech):
        case hearing.Aside.REPEAT:
            return Exchange(step, again=True)
        case hearing.Aside.GOODBYE:
            unconfirmed = script.UNCONFIRMED if isinstance(step, state.Confirm) else ""
            return Exchange(state.Over(), sentences(unconfirmed, script.GOODBYE))
        case hearing.Aside.EMERGENCY:
            return orders.propose(caller.view, (cmd.Sos(),), Menu())
    if isinstance(step, Menu) and (said := hearing.orders_in(speech, caller.view)):
        return orders.propose(caller.view, said, step)
    # These were heard well enough, so they are no reason to stop listening.
    if hearing.is_a_figure(speech):
        return _ask_again(step, script.NOT_A_NUMBER)
    if hearing.answer_in(speech):
        return _ask_again(step, script.WRONG_KEY)
    return replace(_ask_again(step, script.UNCLEAR), keypad_only=True)


def _check_pin(caller: Caller, keys: str, answer_id: str) -> Exchange:
    if len(keys) != PIN_DIGITS:
        return _ask_again(state.AskPin(), script.WHERE_IS_PIN)
    refused = caller.act([cmd.GivePin(keys)], answer_id).refusal
    if not refused:
        return Exchange(Menu(), headline(caller.view) or next_move(caller.view))
    if refused.why is Why.WRONG_PIN:
        return _ask_again(state.AskPin(), script.WRONG_PIN)
    return Exchange(state.Over(), sentences(refusal(refused, caller.view), script.GOODBYE))


def _pressed(caller: Caller, step: Step, keys: str, answer_id: str) -> Exchange:
    names = menu.names_in(step, caller.view)
    match step:
        case _ if menu.BACK in keys:
            return Exchange(Menu(in_full=step == Menu()))
        case Menu():
            return _choose(caller, step, keys)
        case state.Enter(asks=Arg.MODES):
            return _enter_modes(caller, step, keys)
        case state.Enter():
            return _enter_stop(caller, step, keys)
        case state.Confirm() if keys == "1":
            return orders.commit(caller, step, answer_id)
        case state.Confirm() if keys == "2":
            return Exchange(step.origin)
        case state.WhichDetective() if name := _numbered(names, keys):
            return orders.propose(caller.view, (replace(step.order, detective=name),), step.origin)
        case state.WhichRoute() if route := _numbered(step.routes, keys):
            return orders.propose(caller.view, (cmd.At(route), *step.then), Menu())
        case state.WhichPartner() if name := _numbered(names, keys):
            return partner.ring(caller, name)
        case _:
            return _ask_again(step, script.WRONG_KEY)


def _choose(caller: Caller, step: Menu, key: str) -> Exchange:
    view, choice = caller.view, menu.choices(step, caller.view).get(key)
    if choice and choice.form.asks in (Arg.STOP, Arg.MODES):
        barred = bar_to(view, choice.kind)
        return (
            _ask_again(step, refusal(barred, view))
            if barred
            else Exchange(state.Enter(choice.form.keyword))
        )
    if choice and isinstance(choice.command, cmd.Order):
        return orders.propose(view, (choice.command,), step)
    if choice and (refused := refusal_of(view, choice.command)):
        return _ask_again(step, refusal(refused, view))
    if choice:
        is_where = choice.command == cmd.Ask(cmd.Topic.WHERE)
        return Exchange(Menu(), whereabouts(view) if is_where else status(view))
    if key == SHOWDOWN_KEY:
        showdown = Menu(showdown=True)
        shut = all(bar_to(view, each.kind) for each in menu.choices(showdown, view).values())
        return _ask_again(step, script.NO_SHOWDOWN) if shut else Exchange(showdown)
    return partner.choose(caller) if key == PARTNER_KEY else _ask_again(step, script.WRONG_KEY)


def _enter_modes(caller: Caller, step: state.Enter, keys: str) -> Exchange:
    view = caller.view
    plan = set(keys).issubset(MODE_KEYS) and view.declaration([MODE_KEYS[key] for key in keys])
    if not plan:
        return _ask_again(step, script.NOT_THE_MODES.format(modes(view.modes_to_declare)))
    return orders.propose(view, (cmd.Declare(plan),), step)


def _enter_stop(caller: Caller, step: state.Enter, keys: str) -> Exchange:
    stop = int(keys)
    if stop not in caller.view.board.numbered:
        return _ask_again(step, script.NO_SUCH_STOP.format(keys))
    order = naming(step.kind, step.kind.usage.forms[0], stop)
    return orders.propose(caller.view, (order,), step)


def _numbered(choices: Sequence[Choice], keys: str) -> Choice | None:
    return dict(enumerate(choices, 1)).get(int(keys))


def _ask_again(step: Step, why: str) -> Exchange:
    return Exchange(step, warning=why, missed=True)
