"""Judges a phrase by the words around it: as a plain statement, a doubtful one or only talk.

A phrase is plain only with filler or an aside beside it. Any other, and any hint, is talk if its
clause has one of the marks in marks.toml, and is otherwise doubtful.
"""

from enum import Enum, auto
from itertools import takewhile

from scotland_yard_sms.language.reading.free.mention import Mention
from scotland_yard_sms.language.reading.grammar import CONTEXT, MARKS, Fit
from scotland_yard_sms.language.reading.terms.term import (
    Term,
    Terms,
    is_filler,
    lead_of,
    spans,
    spell,
    tail_of,
)

_SHORT_ENDING = 4  # terms
_JOINS = ("and", "but", "so", "then")
# These marks govern a statement that runs on from theirs, as in "what if im at 31".
_FAR_REACHING = {"question", "supposing", "quotation"}


class Verdict(Enum):
    TALK = auto()
    DOUBTFUL = auto()
    PLAIN = auto()


def judge(mention: Mention, before: Terms, after: Terms) -> Verdict:
    """How plainly a phrase is meant.

    `before` and `after` reach to the nearest other command, or to the ends of the text.
    """
    fit, lead, tail = mention.rule.fit, lead_of(before), tail_of(after)
    if fit is Fit.ALWAYS:
        return Verdict.PLAIN
    if fit.is_hint:
        return _by_marks(mention, lead_of(mention.before), mention.after)
    if _is_ruled_out(mention, lead, after):
        return Verdict.TALK
    open_ended = fit in (Fit.START, Fit.ANYWHERE)
    plain_tail = is_filler(tail) or (open_ended and CONTEXT["aside"].match(spell(tail)))
    hedged = CONTEXT["hedge"].fullmatch(spell(tail))
    if is_filler(lead) and plain_tail and not hedged:
        return Verdict.DOUBTFUL if _ends_in_doubt(after) else Verdict.PLAIN
    follows_a_clause = len(mention.before) > len(lead)
    if follows_a_clause and CONTEXT["correcting"].fullmatch(spell(lead)) and is_filler(tail):
        return Verdict.DOUBTFUL
    if hedged or CONTEXT["remark"].match(spell(tail)):  # their marks are not the phrase's
        tail, after = [], after[len(tail) :]
    opening = [term for term in _own_lead(mention, lead) if term.symbol not in ("but", "it")]
    fits = (fit is Fit.ANYWHERE or is_filler(opening)) and (open_ended or is_filler(tail))
    return _by_marks(mention, lead, after) if fits else Verdict.TALK


def judge_rest(rest: Terms) -> Verdict:
    """How far the rest of a text lets a command stand, be it a phrase, a hint or an exact form."""
    if "retract " in spell(rest) or CONTEXT["taken_back"].match(spell(rest[len(tail_of(rest)) :])):
        return Verdict.TALK
    if CONTEXT["put_right"].search(spell(rest)):
        return Verdict.TALK
    return Verdict.DOUBTFUL if CONTEXT["doubted"].search(spell(rest)) else Verdict.PLAIN


def points_elsewhere(before: Terms, phrase: Terms) -> bool:
    """Whether a phrase with no subject may be about another: "he ran off, at Union now"."""
    subject = any(term.symbol == "US" for term in [*lead_of(before), *phrase])
    return not subject and bool(CONTEXT["elsewhere"].search(spell(before)))


def _is_ruled_out(mention: Mention, lead: Terms, after: Terms) -> bool:
    """Whether a phrase is talk, however little stands beside it."""
    return bool(
        (mention.rule.fit is Fit.ALONE and not mention.is_alone)
        or _has_the_wrong_mood(mention, lead, after)
        or (mention.terms[-1].place and CONTEXT["time_of_day"].match(spell(after[:2])))
        or CONTEXT["put_off"].fullmatch(spell(tail_of(after)))
        or judge_rest(after) is Verdict.TALK
    )


def _ends_in_doubt(after: Terms) -> bool:
    """Whether a short last clause casts doubt, as in "at 31, maybe". A long one is a remark."""
    ending = after[-_SHORT_ENDING:]
    return judge_rest(ending[len(tail_of(ending)) :]) is not Verdict.PLAIN


def _has_the_wrong_mood(mention: Mention, lead: Terms, after: Terms) -> bool:
    """Whether a question is stated, or a statement is asked: "at 31?", "am i at 31"."""
    if mention.rule.fit is Fit.ASKING:
        return bool(CONTEXT["stated"].match(spell([*lead[-1:], mention.terms[0]])))
    tail = tail_of(after)
    has_a_mark = spell(after[len(tail) :]).startswith("QUERY")
    asked = has_a_mark and not CONTEXT["question"].search(spell(tail))
    return asked or bool(CONTEXT["inverted"].match(spell([*lead, *mention.terms[:2]])))


def _own_lead(mention: Mention, lead: Terms) -> Terms:
    """The part of `lead` in the phrase's own statement, as texts run on: "no sign im at 31"."""
    spelled = spell([*lead, *mention.terms[:2]])
    starts = (start for start, _ in spans(CONTEXT["restart"], spelled))
    return lead[max((start for start in starts if start <= len(lead)), default=0) :]


def _by_marks(mention: Mention, lead: Terms, after: Terms) -> Verdict:
    """Judges a phrase that is not plain, or a hint: it is talk if it is marked as talk."""
    fit, marks = mention.rule.fit, _marks_on(mention, lead, after)
    if fit is Fit.ASKED_HINT:
        is_talk = marks.isdisjoint({"question", "request"}) or "supposing" in marks
        return Verdict.TALK if is_talk else Verdict.DOUBTFUL
    if fit is Fit.HINT:
        marks |= set() if mention.speaks_for_the_agent else {"desk"}
        marks -= mention.rule.despite
    # "He got off and is at 31" is all one statement.
    elif not spell(own := _own_lead(mention, lead)).startswith(("and ", "now ")):
        marks &= _FAR_REACHING | _marks_on(mention, own, after)
    harmless = {"request", "question"} if fit is Fit.ASKING else {"request"}
    return Verdict.DOUBTFUL if marks <= harmless else Verdict.TALK


def _marks_on(mention: Mention, lead: Terms, after: Terms) -> set[str]:
    """The kinds of mark in a phrase's clause: a question, a denial, a plan and so on."""
    tail = tail_of(after)
    ending = after[len(tail) :][:1]
    tail = list(takewhile(lambda term: term.symbol not in _JOINS, tail))
    up_to = spell([Term("START"), *lead, Term("IT"), *mention.terms[:2]])
    onward = spell([Term("IT"), *mention.terms[-1:], *tail, Term("END"), *ending])
    marks = {
        kind
        for kind, (early, late) in MARKS.items()
        if any(start <= len(lead) + 1 for start, _ in spans(early, up_to)) or late.search(onward)
    }
    if any(term.symbol == "now" for term in [*lead[-1:], *mention.terms, *tail[:1]]):
        marks -= {"amount", "memory"}  # "in 46 now" is no number of minutes
    return marks if mention.at_a_desk else marks - {"order"}
