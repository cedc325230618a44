"""Reads the phrases that say how Mr. X travels: his modes, his ticket and his dead ends."""

from itertools import takewhile

from scotland_yard_sms.board.model import MOVES_A_TURN
from scotland_yard_sms.language.reading.free.mention import Mention, Reading
from scotland_yard_sms.language.reading.free.modes import (
    counts_beside_modes,
    is_counted,
    plan_in,
    rides_in,
)
from scotland_yard_sms.language.reading.stops.choosing import choose_stops, off_the_map
from scotland_yard_sms.language.reading.terms.term import is_filler, is_unknown, lead_of, spell
from scotland_yard_sms.rules.chase.clues import Declaration
from scotland_yard_sms.rules.commands import At, Black, Declare, Doubt, Stuck, Unclear


def black(mention: Mention) -> Reading:
    if not mention.places:
        stopless = not any(term.place for term in mention.text)
        return Reading((Black(),), mention.speaks_for_the_agent and stopless)
    stops = choose_stops(mention.places, mention.view)
    if isinstance(stops, Unclear):
        return Reading((stops,))
    symbols = [term.symbol for term in mention.terms]
    if any(term.place for term in mention.terms[: symbols.index("black")]):
        *earlier, last = stops.numbers
        commands = (At(tuple(earlier)), Black(last)) if earlier else (Black(last),)
        return Reading(commands, stops.sure and not earlier and "COMMA" not in symbols)
    first, *later = stops.numbers
    # "black ticket at 22" may be where he is boarding, not where it took him.
    sure = stops.sure and ("at" not in symbols or "used" in symbols)
    return Reading((Black(first), At(tuple(later))) if later else (Black(first),), sure)


def stuck(mention: Mention) -> Reading:
    stops = choose_stops(mention.places, mention.view)
    if isinstance(stops, Unclear):
        return Reading((stops,))
    return Reading((Stuck(stops.numbers[0]) if stops.numbers else Unclear(Doubt.WHERE_STUCK),))


def declaration(mention: Mention) -> Reading:
    declared = plan_in(mention.terms, mention.view)
    return Reading((declared,), not mention.has("ORDINAL") or len(rides_in(mention.terms)) == 3)


def bare_modes(mention: Mention) -> Reading:
    """Reads modes with no "declare", which may be advice, a complaint or what he is riding."""
    rides = rides_in(mention.terms)
    clause = list(takewhile(lambda term: term.symbol not in ("DOT", "COMMA"), mention.after))
    if rides_in([*lead_of(mention.before), *clause]):
        return Reading()
    if mention.has("LETTER") and not (mention.is_alone and len(rides) == MOVES_A_TURN):
        return Reading()
    reading = declaration(mention)
    if not isinstance(reading.commands[0], Declare):
        tried = len(rides) > 1 or (is_counted(mention.terms) and not mention.before)
        return reading if tried and is_filler(clause) else Reading()
    plain = mention.speaks_for_the_agent and spell(mention.terms) != "COUNT MODE "  # "3 trains!"
    plain &= mention.view.modes_to_declare == MOVES_A_TURN  # one or two are as likely to be talk
    return Reading(reading.commands, reading.sure and plain)


def hinted_modes(mention: Mention) -> Reading:
    declared = plan_in(counts_beside_modes(mention.terms), mention.view)
    whole = isinstance(declared, Declare) and not rides_in([*mention.before, *mention.after])
    return Reading((declared,) if whole else ())


def same_again(mention: Mention) -> Reading:
    declared = [clue.modes for clue in mention.view.clues if isinstance(clue, Declaration)]
    return Reading((Declare(declared[-1]) if declared else Unclear(Doubt.WHICH_MODES),))


def astray(mention: Mention) -> Reading:
    """Reads "stuck" at a corner that is not on the board. "Work and" is no street."""
    streets = [term for term in mention.terms[2:] if term.symbol != "and"]
    if not all(term.place or is_unknown(term) for term in streets):
        return Reading()
    return Reading((off_the_map([term.words for term in streets], mention.view),))
