"""What we say when a text could not be read: the cause, the candidates, and what to type."""

from collections.abc import Sequence

from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.parts import HowTo, Words
from scotland_yard_sms.language.wording.prompts import next_move
from scotland_yard_sms.language.wording.service import NEEDS_INVITATION
from scotland_yard_sms.rules.commands import Doubt, Unclear
from scotland_yard_sms.rules.seen.views import View

_LONGEST_CODE = 24


def _type(what: str) -> HowTo:
    """Advice to type something, by text or in a page's box."""
    return HowTo(f"Text {what}", f"In Chat, type {what}")


_PLAIN: dict[Doubt, Words] = {
    Doubt.NEEDS_A_COLON: (
        "Not sent, as it would reach the other side. If it should, add a colon to its first word."
    ),
    Doubt.WHERE_TO: ("Go where?", _type("GO and one stop, by its number or name.")),
    Doubt.WHERE_STUCK: (
        "Off plan?",
        _type("STUCK and the stop you are at: the detectives will be told."),
    ),
    Doubt.HOW_TO_PAIR: "I need two players' names: PAIR <agent> <dispatcher>. PLAYERS lists them.",
    Doubt.HOW_TO_RENAME: _type("RENAME, the name as PLAYERS spells it, and then the new one."),
    Doubt.HOW_TO_SET: (
        "Nothing set. SET takes TURNS, BLACK, REVEAL, GRACE or HEADSTART <n>, HQ, MEET, "
        "ROBBERY HIDDEN/SHOWN or ABOARD/HINTS/DESKS ON/OFF."
    ),
    Doubt.HOW_TO_RULE: _type(
        "RULING TAG or RULING VOID for a claim, or RULING REOPEN for a result."
    ),
    Doubt.WHICH_HAND: ("Nothing thrown.", _type("just one of ROCK, PAPER or SCISSORS.")),
    Doubt.HOW_TO_REJOIN: HowTo(
        "I need the game's code and your name. Text REJOIN <code> <name>, then your PIN if known.",
        "To get a seat back, open the game's invitation.",
    ),
    Doubt.HOW_TO_OPT_OUT: "To get no more texts, send just the one word STOP. Your seat is kept.",
    Doubt.ATTACHMENT: "Pictures and location cards cannot be passed on. Say it in words instead.",
    Doubt.WHO_WON: ("Who won?", _type("SHOOTOUT WON or SHOOTOUT LOST for your own side.")),
}


def clarify(unclear: Unclear, view: View | None) -> Words:
    return _PLAIN.get(unclear.doubt) or _tailored(unclear, view)


def _tailored(unclear: Unclear, view: View | None) -> Words:
    candidates = unclear.candidates
    again = "Send it again with the stop's number."
    match unclear.doubt:
        case Doubt.WHICH_STOP if candidates:
            return _ask("Which stop:", candidates, again)
        case Doubt.WHICH_STOP:
            return "Which stop?", _type(f"{_report(view)}, with its number or name from the map.")
        case Doubt.NO_SUCH_STOP if candidates:
            return _ask("No such stop. Is it", candidates, again)
        case Doubt.NO_SUCH_STOP:
            return f"No such stop, so nothing was recorded. {again} MAP shows them all."
        case Doubt.OFF_THE_MAP:
            advice = HowTo(
                "Go to a stop, then text STUCK and its number.",
                "Go to a stop, tap it, and say that you are stuck.",
            )
            if candidates:
                return _ask("That is off the map. Near", candidates, advice)
            return "That is off the map.", advice
        case Doubt.WHICH_MODES if candidates:
            return _ask("Is that", candidates, _type("DECLARE and all three."))
        case Doubt.WHICH_MODES if view and view.directions.plans:
            return "Nothing declared: name one mode for each move.", next_move(view)
        case Doubt.WHICH_MODES:
            return f"Nothing declared. I need three modes in full, such as DECLARE {_plan(view)}."
        case Doubt.WHICH_PLAYER if candidates:
            return _ask("Which player:", candidates, "Send it again with the whole name.")
        case Doubt.WHICH_PLAYER:
            return "I need a player's name. Send it again with one as PLAYERS spells it."
        case Doubt.WHO_IS_WAITING:
            return "Nobody has asked you to let them in. Have them send their JOIN or REJOIN again."
        case Doubt.WHICH_CLOSURE if candidates:
            return _ask("Which line:", candidates, "Send it again with the whole name.")
        case Doubt.WHICH_CLOSURE:
            forms = "stops, LINE 1, or LINE 1 FROM a stop TO a stop"
            return "Nothing changed.", _type(f"CLOSE or OPEN, then just one of: {forms}.")
        case Doubt.HOW_TO_JOIN if candidates and len(candidates[0]) <= _LONGEST_CODE:
            return f"Add your name: reply with just that to join {candidates[0]}."
        case Doubt.HOW_TO_JOIN:
            return HowTo(
                "Text JOIN, the code from your invitation and your name.", NEEDS_INVITATION
            )
    return "Nothing sent.", _type(f"{''.join(candidates) or 'TEAM'} and then your message.")


def _ask(question: str, candidates: Sequence[str], advice: str | HowTo) -> Words:
    """As many candidates as fit in one text, but never fewer than two."""
    room = terms.BRIEF - len(advice if isinstance(advice, str) else advice.by_text)
    for count in range(len(candidates), 0, -1):
        shown = [*candidates[:count], *(["another"] if count < len(candidates) else [])]
        text = f"{question} {terms.listing(shown, 'or')}?"
        if len(text) < room or count <= 2:
            break
    return text, advice


def _report(view: View | None) -> str:
    return "<name> AT <stop>" if view and len(view.agents) > 1 else "AT <stop>"


def _plan(view: View | None) -> str:
    """An example that never depends on where he is."""
    modes = [view.board.mode_name(mode) for mode in view.board.modes] if view else ["bus"]
    return " ".join((modes * 3)[:3])
