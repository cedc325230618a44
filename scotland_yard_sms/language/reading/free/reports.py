"""Reads the phrases that say where an agent is."""

from collections.abc import Sequence
from itertools import pairwise

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.language.reading.free.context import points_elsewhere
from scotland_yard_sms.language.reading.free.mention import Mention, Reading
from scotland_yard_sms.language.reading.grammar import CONTEXT
from scotland_yard_sms.language.reading.stops.choosing import (
    Stops,
    choose_stops,
    off_the_map,
    which_stop,
    without_positions,
)
from scotland_yard_sms.language.reading.stops.gazetteer import Likeness, NamedStops, gazetteer
from scotland_yard_sms.language.reading.terms.term import is_filler, is_unknown, lead_of, spell
from scotland_yard_sms.rules.commands import At, Doubt, Go, Hq, Unclear, Undo
from scotland_yard_sms.rules.state import Role

_FEW = 5  # a bare number up to this is more often a count or a choice


def arrival(mention: Mention) -> Reading:
    """Reads a report. "Back at 7" may be an hour, so it is offered unless 7 is one move away."""
    if _is_the_desk_itself(mention) or _is_advice(mention):
        return Reading()
    if corner := _corner_off_the_board(mention):
        return Reading((corner,))
    reading = _report(mention.places, mention)
    sure = reading.sure and not points_elsewhere(mention.before, mention.terms)
    if mention.places[-1].may_be_an_hour and not _is_next_door(mention):  # "back at 4"
        sure &= len(mention.places) > 1 or _cannot_be_a_time(mention)
    return Reading(reading.commands, sure)


def bare_stops(mention: Mention) -> Reading:
    """Reads a number or a name with no "at", which acts only if it can mean little else.

    It is only offered if the partner has just spoken or it comes from a dispatcher. So is a number
    with anything round it, or a small one that is not a move away. From Mr. X's dispatcher it is
    chat.
    """
    places, rest = mention.places, [*mention.before, *mention.after]
    if points_elsewhere(mention.before, mention.terms):
        return Reading()
    if any(not place.stops or place.likeness is Likeness.FAINT for place in places):
        return Reading()
    if any(one == other for one, other in pairwise(places)):  # "10/10"
        return Reading()
    lone = len(places) == 1 and not mention.has("stop")
    if lone and mention.view.me.role is Role.X_DISPATCHER and not mention.subject:
        return Reading()  # where to go next
    faint = any(place.likeness < Likeness.EXACT or place.may_be_an_hour for place in places)
    is_now = spell(mention.after).startswith("now ") or _is_said_on_the_spot(mention)
    if lone and faint and not mention.is_alone and not is_now:
        return Reading()
    reading = arrival(mention)
    if lone and places[0].is_number:
        plain = all(term.symbol == "DOT" for term in rest) and not mention.has("number")
    else:
        plain = not lone or (mention.is_alone and not faint)
    plain &= (
        mention.has("STOP", "stop")
        or _is_next_door(mention)
        or any(place.stops[0] > _FEW for place in places)
    )
    answers = mention.view.spoken_to and not mention.has("stop")
    if lone and not places[0].is_number and _is_said_on_the_spot(mention):
        plain, answers = places[0].likeness >= Likeness.MISSPELT, False
    return Reading(
        reading.commands, reading.sure and mention.speaks_for_the_agent and plain and not answers
    )


def hinted_stop(mention: Mention) -> Reading:
    """Reads a stop among strange words, where what is only like a stop is not one."""
    present = mention.subject or CONTEXT["present"].search(spell(lead_of(mention.before)))
    if points_elsewhere(mention.before, mention.terms) and not present:
        return Reading()
    places = mention.places
    vague = any(place.likeness < Likeness.EXACT and len(place.words) == 1 for place in places)
    vague |= all(place.may_be_an_hour for place in places) and not mention.has("stop")
    vague |= not all(place.stops for place in places)
    # As in "college kids everywhere" and "50/50".
    describes = not (mention.before or is_filler(mention.after[1:])) and is_unknown(
        mention.after[0]
    )
    return Reading() if vague or describes or len(set(places)) < len(places) else arrival(mention)


def destination(mention: Mention) -> Reading:
    """Reads "go to union"."""
    if not mention.after[2:] and (corner := _corner_off_the_board(mention)):
        return Reading((corner,))
    if mention.has("hq"):
        return Reading((Go(mention.view.options.hq, mention.detective),))
    place = mention.places[-1]
    stops = choose_stops([place], without_positions(mention.view))
    if isinstance(stops, Unclear):
        return Reading((stops,) if place.likeness > Likeness.FAINT and place.stops else ())
    return Reading((Go(stops.numbers[0], mention.detective),), stops.sure)


def still_here(mention: Mention) -> Reading:
    stop = mention.last_stop
    return Reading((At((stop,)) if stop else Unclear(Doubt.WHICH_STOP),))


def correction(mention: Mention) -> Reading:
    reading = _report(mention.places[:1], mention)
    if isinstance(reading.commands[0], Unclear):
        return reading if mention.places[0].likeness > Likeness.FAINT else Reading()
    # The stop being put right may be in this very text, or have been only chat.
    if any(term.place for term in mention.before):
        return Reading(reading.commands, sure=False)
    plain = not (mention.at_a_desk or mention.view.spoken_to or mention.places[0].may_be_an_hour)
    return Reading((Undo(), *reading.commands), reading.sure and plain)


def amendment(mention: Mention) -> Reading:
    """Reads "sorry, 53" as a correction, unless it is only a late report of the next stop."""
    secrets = mention.view.secrets
    if mention.last_stop is None:
        return Reading()
    if secrets and not secrets.next_stops.isdisjoint(mention.places[0].stops):
        return _report(mention.places, mention)
    return correction(mention)


def rather(mention: Mention) -> Reading:
    """Reads "53 not 35", which takes 35 back only if that is what was last recorded."""
    right, wrong = mention.places[:: -1 if mention.terms[0].symbol == "not" else 1]
    reading = _report([right], mention)
    if isinstance(reading.commands[0], Unclear) or mention.last_stop not in wrong.stops:
        return Reading(reading.commands, sure=False)
    return Reading((Undo(), *reading.commands), reading.sure and not mention.at_a_desk)


def disowned(mention: Mention) -> Reading:
    """Reads "not at 35" as an UNDO, if that is the last stop recorded."""
    return Reading((Undo(),) if mention.last_stop in mention.places[0].stops else ())


def at_hq(mention: Mention) -> Reading:
    if _is_the_desk_itself(mention):
        return Reading()
    return Reading((Hq(mention.detective),), not points_elsewhere(mention.before, mention.terms))


def _report(places: Sequence[NamedStops], mention: Mention) -> Reading:
    view = mention.view
    stops = choose_stops(places, view, mention.detective)
    if isinstance(stops, Unclear):
        return Reading((stops,))
    if view.me.on_x_side:
        return Reading((At(stops.numbers),), stops.sure and _is_a_route(stops, view.board))
    if len(set(stops.numbers)) > 1 and mention.has("now"):  # "was at King, now Union"
        return Reading((At(stops.numbers[-1:], mention.detective),), sure=False)
    if len(set(stops.numbers)) > 1:
        return Reading((which_stop(stops.numbers, view.board),))
    return Reading((At(stops.numbers[:1], mention.detective),), stops.sure)


def _is_a_route(stops: Stops, board: Board) -> bool:
    """Whether each stop is a move from the last. If not, they may be a time or an address."""
    return all(other in board.any_moves(one) for one, other in pairwise(stops.numbers))


def _cannot_be_a_time(mention: Mention) -> bool:
    clause = spell([*lead_of(mention.before), *mention.terms, *mention.after[:1]])
    return bool(CONTEXT["here_now"].search(clause)) or spell(mention.text) in (
        "NUMBER ",
        "NUMBER DOT ",
    )


def _is_next_door(mention: Mention) -> bool:
    last, board = mention.last_stop, mention.view.board
    return last is not None and not board.any_moves(last).isdisjoint(mention.places[0].stops)


def _is_said_on_the_spot(mention: Mention) -> bool:
    """Whether a stop leads a text that goes on to say how things are there: "King, nobody here"."""
    return is_filler(mention.before) and bool(CONTEXT["on_the_spot"].match(spell(mention.after)))


def _is_advice(mention: Mention) -> bool:
    """Whether it is a dispatcher's advice, such as "at 35 take the bus", and reports nobody."""
    nobody = mention.at_a_desk and all(term.symbol != "US" for term in mention.text)
    return nobody and not mention.is_alone


def _corner_off_the_board(mention: Mention) -> Unclear | None:
    """A question that lists the nearest stops, for a corner that is not on the board.

    "Bathurst and Niagara" is not Bathurst station, nor are "Queen and Bay" two stops.
    """
    board, rest = mention.view.board, mention.text[mention.start : mention.end + 2]
    for street, crossing, other in zip(rest, rest[1:], [*rest[2:], None], strict=False):
        if not street.place or street.place.is_number or crossing.symbol != "and":
            continue
        along = gazetteer(board).along(street.words)
        if len(along) > 1 and (not other or other.symbol == "STOP" or is_unknown(other)):
            streets = [street.words, other.words] if other else [street.words]
            return off_the_map(streets, mention.view, Doubt.NO_SUCH_STOP)
    return None


def _is_the_desk_itself(mention: Mention) -> bool:
    subject = mention.subject
    return mention.at_a_desk and subject is not None and subject.name == mention.view.me.name
