"""The clues. Texts can arrive in any order, so each names its turn and makes sense alone."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.seen.views import View

MOST_NAMED = 8  # stops in the first list. Any more go by number alone


def clue_text(view: View, clues: Sequence[Clue]) -> str:
    """The text for clues that were published together."""
    last = clues[-1]
    match clues:
        case [Reveal(turn=1, stop=stop), Declaration(modes=modes)]:
            facts = (
                f"Turn 1: robbery at {terms.place(view, stop)}! "
                f"Mr. X will ride {view.board.plan_name(modes)}"
            )
        case _:
            facts = ". ".join(f"Turn {clue.turn}: {_fact(view, clue)}" for clue in clues)
    is_last = last.turn == view.options.turns and not isinstance(last, TicketUsed)
    held = last.turn == 1 and view.headstart_left is not None
    return terms.join(
        f"{facts} {_time(view, last)}.",
        "Last turn!" if is_last else "",
        f"Detectives wait {terms.until_release(view)}." if held else "",
    )


def correction(view: View, withdrawn: Sequence[Clue]) -> str:
    facts = [f"turn {clue.turn} {_label(view, clue)}" for clue in withdrawn]
    return f"Correction: ignore {' and '.join(facts)}."


def story_so_far(view: View) -> str:
    """All that still says where he might be: his last known stop, his rides since, the ticket."""
    seen, tickets = "", []
    rides: dict[int, str] = {}
    for clue in view.clues:
        match clue:
            case Reveal() | OffPlan():
                how = "off plan" if isinstance(clue, OffPlan) else "last seen"
                where = f"{terms.place(view, clue.stop)} {_time(view, clue)}"
                seen, rides = f"Mr. X {how} in turn {clue.turn} at {where}{_left(view, clue)}.", {}
            case Declaration():
                modes = view.board.plan_name(clue.modes)
                rides[clue.turn] = f"Turn {clue.turn}: {modes} {_time(view, clue)}."
            case TicketUsed():
                tickets.append(
                    f"He used {terms.tickets_used(view, clue.count)} in turn {clue.turn}."
                )
    return terms.join(seen, *rides.values(), *tickets)


def whereabouts(view: View, place: Callable[[int], str] | None = None) -> str:
    """The stops that fit the clues, by what they would mean. A call has its own `place`."""
    if not (deduction := view.deduction):
        hints = "" if view.options.hints or not view.clues else "Hints are off."
        return terms.join(hints, story_so_far(view) or "There are no clues yet.")
    ends, by_ticket = deduction.ends, deduction.by_ticket
    groups = {
        "His declared rides end at": ends,
        "On the way, he could be at" if ends else "He could be at": deduction.stops
        - ends
        - by_ticket,
        "With a black ticket, also": by_ticket,
    }

    sentences: list[str] = []
    for lead, stops in groups.items():
        if stops:
            is_named = not sentences and len(stops) <= MOST_NAMED
            name = (place or partial(terms.place, view)) if is_named else str
            sentences.append(f"{lead} {terms.listing(map(name, sorted(stops)), 'or')}.")
    return terms.join(*sentences)


def _replaces_another(view: View, clue: Declaration) -> bool:
    """Whether its turn was declared before. It must say so, as carriers may swap two texts."""
    earlier = takewhile(lambda each: each is not clue, view.clues)
    return any(isinstance(each, Declaration) and each.turn == clue.turn for each in earlier)


def _time(view: View, clue: Clue) -> str:
    return f"({terms.clock(clue.at, view.board)})"


def _left(view: View, clue: Clue) -> str:
    left = clue.modes_left if isinstance(clue, Reveal) else None
    return f", with {view.board.plan_name(left)} to ride" if left else ""


def _label(view: View, clue: Clue) -> str:
    match clue:
        case Reveal():
            return f"location ({terms.place(view, clue.stop)})"
        case Declaration():
            return f"modes ({view.board.plan_name(clue.modes)})"
        case TicketUsed():
            return "black ticket"
        case OffPlan():
            return f"going off plan ({terms.place(view, clue.stop)})"


def _fact(view: View, clue: Clue) -> str:
    match clue:
        case Reveal(modes_left=None):
            return f"Mr. X starts at {terms.place(view, clue.stop)}"
        case Reveal():
            return f"Mr. X is at {terms.place(view, clue.stop)}{_left(view, clue)}"
        case Declaration(amended=False) if _replaces_another(view, clue):
            return f"replacing his earlier modes, Mr. X declares {view.board.plan_name(clue.modes)}"
        case Declaration(amended=True):
            return f"for a closure, Mr. X changes his modes to {view.board.plan_name(clue.modes)}"
        case Declaration():
            return f"Mr. X declares {view.board.plan_name(clue.modes)}"
        case TicketUsed():
            return f"Mr. X used {terms.tickets_used(view, clue.count)}"
        case OffPlan():
            times = "1 time" if clue.times == 1 else f"{clue.times} times"
            where = terms.place(view, clue.stop)
            return f"Mr. X went off plan ({times} so far) and declares afresh from {where}"
