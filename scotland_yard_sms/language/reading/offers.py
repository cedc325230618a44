"""Turns an order that reads as sure into an offer, where its setting casts doubt on it."""

from itertools import pairwise

from msgspec.structs import replace

from scotland_yard_sms.language.reading.noise import is_everyday
from scotland_yard_sms.language.reading.words import Words, is_emoji, words_of
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import AGENTS

Commands = tuple[cmd.Command, ...]

_NEVER_CASUAL = cmd.Sos | cmd.Black | cmd.Won  # final, but never said in passing


def is_sure(commands: Commands) -> bool:
    """Whether there are commands, and none of them is an offer or a question."""
    return bool(commands) and not any(isinstance(c, cmd.Guess | cmd.Unclear) for c in commands)


def offer_instead(
    commands: Commands, words: Words, view: View, *, capitals: bool
) -> cmd.Guess | None:
    """The offer to make in place of these commands, if they should not act.

    A final order is offered if it has an emoji or a remark beside it, or is in small letters just
    after a partner has spoken. So is a dispatcher's report then, since it may be advice.
    """
    orders = tuple(each for each in commands if isinstance(each, cmd.Order))
    if both := _for_both(commands, words, view):
        return cmd.Guess(both)
    if not orders or not is_sure(commands):
        return None
    final = any(each.usage.final and not isinstance(each, _NEVER_CASUAL) for each in orders)
    hedged = final and _is_hedged(commands, words)
    # "where do I get off?" "at st andrew". HQ is in capitals whomever it is for.
    advice = view.me.role not in AGENTS and any(isinstance(each, cmd.At) for each in orders)
    may_answer = ((final or advice) and not capitals) or _sends_to_hq(orders, view)
    return cmd.Guess(orders) if hedged or (view.spoken_to and may_answer) else None


def _is_hedged(commands: Commands, words: Words) -> bool:
    """Whether an order has an emoji or a remark beside it. A signature does not count."""
    cut = words.index("\n") if "\n" in words else len(words)
    line, below = words[:cut], words[cut:]
    remark = any(isinstance(each, cmd.Say) for each in commands)
    return any(map(is_emoji, line)) or (remark and (not below or is_everyday(below)))


def _sends_to_hq(orders: Commands, view: View) -> bool:
    """Whether a dispatcher's HQ may be telling the detective where to go, as nobody is out."""
    return orders == (cmd.Hq(),) and view.me.role not in AGENTS and cmd.Hq not in view.actions


def _for_both(commands: Commands, words: Words, view: View) -> tuple[cmd.At | cmd.Go, ...]:
    """An order for each detective in "Bob and Cal at 47", which the grammar takes for Cal's."""
    text = f" {' '.join(words).replace('&', 'and')} "
    names = [" ".join(words_of(name)) for name in view.agents]
    joined = any(f" {a} and {b} " in text or f" {b} and {a} " in text for a, b in pairwise(names))
    match commands:
        case [(cmd.At() | cmd.Go()) as order, *_] | [
            cmd.Guess([(cmd.At() | cmd.Go()) as order]),
            *_,
        ]:
            return tuple(replace(order, detective=name) for name in view.agents if joined)
    return ()
