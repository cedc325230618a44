"""Guesses at what the grammar's phrases missed, by its hints. A guessed order is only offered."""

from scotland_yard_sms.language.reading.free.context import Verdict, judge_rest
from scotland_yard_sms.language.reading.free.matching import Findings, mentions_of, read_each
from scotland_yard_sms.language.reading.free.merging import Found, combine
from scotland_yard_sms.language.reading.grammar import CONTEXT, HINTS, SAYINGS, Phrases
from scotland_yard_sms.language.reading.terms.term import Term, Terms, spans, spell
from scotland_yard_sms.rules.commands import Ask, At, Black, Command, Declare, Guess, Unclear, Undo
from scotland_yard_sms.rules.seen.views import View

_MOST_HINTS = 8  # more than one act is ever made of
_PARTS_OF_A_MOVE = ("hinted_stop", "hinted_modes", "black", "stuck", "undo", "disowned")
_MOVE_HINTS = [(rule, pattern) for rule, pattern in HINTS if rule.act in _PARTS_OF_A_MOVE]


def last_resort(terms: Terms, view: View) -> tuple[Command, ...]:
    """An offer of the one act that a text hints at, the answer to its question, or nothing."""
    plain = _without_preamble(terms, view)
    found = [each for _, each in _hinted(HINTS, plain, view, set(range(len(plain))))]
    match commands := combine(found, view):
        case (Guess((_,) | (Undo(), At())) | Ask(),):
            return commands
    return ()


def completed(findings: Findings, terms: Terms, view: View) -> list[Found]:
    """A move's phrases, and what is hinted beside them: "snuck to Union with the black ticket"."""
    kinds = {type(each.command) for each in findings.found}
    if not findings.unread or kinds.isdisjoint((At, Black, Declare, Undo, Unclear)):
        return findings.found
    more = _hinted(_MOVE_HINTS, terms, view, findings.unread)
    # Mr. X may give several stops, but beside a plain report a later one is where he is going.
    told = kinds - {At} if view.me.on_x_side else kinds
    earlier = [each for at, each in more if at < findings.start and type(each.command) not in told]
    told = kinds if any(each.sure for each in findings.found) else told
    later = [each for at, each in more if at >= findings.start and type(each.command) not in told]
    return [*earlier, *findings.found, *([] if Declare in kinds else later)]


def _hinted(hints: Phrases, terms: Terms, view: View, unread: set[int]) -> list[tuple[int, Found]]:
    """Where each hint among the unread terms starts, and what it is taken for."""
    spelled = spell(terms)
    sayings = {index for span in spans(SAYINGS, spelled) for index in range(*span)}
    mentions = [
        each
        for each in mentions_of(hints, terms, view)
        if sayings.isdisjoint(each.span) and not unread.isdisjoint(each.span)
    ]
    if len(mentions) > _MOST_HINTS or judge_rest(terms) is not Verdict.PLAIN:
        return []
    return [(mention.start, each) for mention, found in read_each(mentions) for each in found]


def _without_preamble(terms: Terms, view: View) -> Terms:
    """Puts "please" for a polite opening, since "Would you note that I am at 5?" asks nothing."""
    plain = list(terms)
    for start, end in reversed(list(spans(CONTEXT["passed_on"], spell(plain)))):
        teller = next(term for term in plain[start:end] if term.symbol == "US")
        if teller.name != view.me.name:
            plain[start:end] = [teller, Term("please")]
    preambles = list(spans(CONTEXT["preamble"], spell(plain)))
    for start, end in reversed(preambles):
        plain[start:end] = [*(term for term in plain[start:end] if term.name), Term("please")]
    return [Term("DOT") if preambles and term.symbol == "QUERY" else term for term in plain]
