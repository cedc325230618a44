"""Finds the grammar's phrases in a text, and reads those that are meant.

Sure phrases, offered ones and hints all go through `mentions_of` and `read_each`.
"""

from collections.abc import Iterator

from msgspec import Struct

from scotland_yard_sms.language.reading.free.acts import act_on
from scotland_yard_sms.language.reading.free.context import Verdict, judge
from scotland_yard_sms.language.reading.free.mention import Mention
from scotland_yard_sms.language.reading.free.merging import Found
from scotland_yard_sms.language.reading.grammar import (
    BREAKS,
    CONTEXT,
    FILLER,
    GLUE,
    LOADED,
    PHRASES,
    Phrases,
)
from scotland_yard_sms.language.reading.terms.term import Terms, lead_of, spans, spell
from scotland_yard_sms.rules.commands import Ask, At, Declare, Go, Rides, Unclear
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import AGENTS, HUNTERS, IN_PLAY, Phase, Role

_NO_MEANING = FILLER | BREAKS
_NO_REMARK = GLUE | BREAKS
_SHORT = 4  # terms
_MOST_PHRASES = 40  # each is judged against the whole text, so their number bounds the work


class Findings(Struct):
    """What a text's phrases come to, and what they leave over."""

    found: list[Found] = []
    resembles: bool = False  # a phrase was only talk, but its sender may think that it counted
    has_remark: bool = False  # the text also has words of the sender's own
    start: int = 0  # where the first phrase starts
    unread: set[int] = set()  # the terms that are in no phrase, and are more than filler


def find(terms: Terms, view: View) -> Findings:
    """Reads a text by all of the grammar but its hints.

    Beside a remark, only a report, a destination or a question can be sure.
    """
    mentions = mentions_of(PHRASES, terms, view)
    if len(mentions) > _MOST_PHRASES:
        return Findings(resembles=True)
    findings, unread = Findings(), set(range(len(terms)))
    for mention, found in read_each(mentions):
        if found:
            findings.start = findings.start if findings.found else mention.start
            findings.found += found
            findings.has_remark |= mention.rule.relay
            unread -= set(mention.span)
        elif mention.rule.notice and not findings.resembles:
            findings.resembles = _was_an_attempt(mention)
    findings.unread = {index for index in unread if terms[index].symbol not in _NO_MEANING}
    findings.has_remark |= any(terms[index].symbol not in _NO_REMARK for index in unread)
    if remark := [terms[index] for index in sorted(findings.unread)]:
        may_act = () if CONTEXT["unsettling"].search(spell(remark)) else (At, Go, Ask, Rides)
        findings.found = [
            Found(each.command, each.sure and isinstance(each.command, may_act))
            for each in findings.found
        ]
    return findings


def mentions_of(phrases: Phrases, terms: Terms, view: View) -> list[Mention]:
    """Every match that this seat could mean now: the earliest first, and then the longest."""
    true, spelled = _facts_about(view), spell(terms)
    mentions = (
        Mention(view, terms, start, end, rule)
        for rule, pattern in phrases
        if rule.needs <= true and pattern.search(spelled)
        for start, end in spans(pattern, spelled)
    )
    return sorted(mentions, key=lambda mention: (mention.start, -mention.end))


def read_each(mentions: list[Mention]) -> Iterator[tuple[Mention, list[Found]]]:
    """Each mention and its commands, if any. One that is meant, or a saying, uses up its words."""
    last_end = used = 0
    for mention in mentions:
        if mention.start < used:
            continue
        if mention.rule.act == "chat":
            used = mention.end
            continue
        found = _read(mention, mention.text[last_end : mention.start], _after(mention, mentions))
        if found:
            last_end = used = mention.end
        yield mention, found


def _read(mention: Mention, before: Terms, after: Terms) -> list[Found]:
    verdict = judge(mention, before, after)
    if verdict is Verdict.TALK:
        return []
    reading = act_on(mention)
    clear = all(term.sure for term in [*lead_of(before), *mention.terms])
    sure = mention.rule.sure and reading.sure and clear and verdict is Verdict.PLAIN
    if not sure and mention.is_buried:
        return []
    return [Found(command, sure) for command in reading.commands]


def _after(mention: Mention, mentions: list[Mention]) -> Terms:
    """What follows a phrase, less a second act that runs on from it: "47 bus bus subway"."""
    for other in mentions:
        repeats = other.rule is mention.rule and not other.rule.sure
        if other.start >= mention.end and (repeats or _stands_out(other)):
            return [*mention.text[mention.end : other.start], *other.after]
    return mention.after


def _stands_out(mention: Mention) -> bool:
    return mention.rule.act in ("declare", "modes", "black") and len(mention.span) > 2


def _was_an_attempt(mention: Mention) -> bool:
    """Whether the sender of a phrase that was only talk might think that it was recorded."""
    lead = {term.symbol for term in lead_of(mention.before)}
    if not mention.speaks_for_the_agent or lead & {"THEM", "OTHER", "you"}:
        return False
    commands = act_on(mention).commands
    if any(isinstance(command, Declare) for command in commands):
        return True
    plainly_talk = lead & LOADED - {"not", "almost", "nearly", "TIME"}
    if any(place.may_be_an_hour for place in mention.places) and len(mention.text) > _SHORT:
        return False
    return not plainly_talk and any(not isinstance(command, Unclear) for command in commands)


def _facts_about(view: View) -> set[str]:
    """Which of the things that a rule may need are true for this seat."""
    role = view.me.role if view.phase in IN_PLAY else None
    truths = {
        "playing": role is not None,
        "x": role is not None and view.me.on_x_side,
        "hunters": role in HUNTERS,
        "field": role in AGENTS,
        "desk": role is Role.DISPATCHER,
        "hears_clues": view.sees_clues,
        "out": any(seat.out for seat in view.seats if seat.name in view.agents),
        "claim": any(standoff.claim for standoff in view.standoffs),
        "throwing": any(standoff.throwing for standoff in view.standoffs),
        "paused": view.paused,
        "organizer": view.organizing,
        "lobby": view.phase is Phase.LOBBY,
        "over": view.phase is Phase.OVER,
    }
    return {fact for fact, true in truths.items() if true}
