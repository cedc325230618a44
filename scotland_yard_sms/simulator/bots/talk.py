"""How a bot answers a person who is its partner. It hears their text as the reader read it."""

from collections.abc import Sequence

from scotland_yard_sms.language.reading.stops.gazetteer import Likeness
from scotland_yard_sms.language.reading.terms.analysis import analyse
from scotland_yard_sms.language.reading.words import words_of
from scotland_yard_sms.language.wording.terms import listing
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Role
from scotland_yard_sms.simulator.bots import hunters, mr_x
from scotland_yard_sms.simulator.bots.cue import Move

# Taken in turn, since the server stops relaying a phone that keeps sending the same text.
OPENERS = ("Copy", "Roger", "Right", "Got it")
AGAINST = frozenset({"not", "no", "avoid", "away", "forget", "cancel", "skip"})
NOT_A_DESTINATION = frozenset({"THEM", "MODE", "ROUTE"})  # a place beside these is a clue or a line
MOST_CHOICES = 4


def answer(view: View, heard: Sequence[cmd.Command], here: int, answers_given: int) -> Move:
    """A bot's reply to its partner's commands, if any. `here` is where a detective really is."""
    opener = OPENERS[answers_given % len(OPENERS)]
    for_it = (None, view.me.name)
    said = " ".join(each.text for each in heard if isinstance(each, cmd.Say) and each.to in for_it)
    is_sent = any(isinstance(each, cmd.Go) and each.detective in for_it for each in heard)
    orders: Move = ()
    match view.me.role:
        case Role.DETECTIVE if is_sent:
            words = _progress(view, here)
        case _ if not said:
            return ()
        case Role.DETECTIVE:
            words, orders = _to_plain_words(view, said, here)
        case Role.DISPATCHER:
            words = hunters.in_words(view.clues, view.board) if view.clues else "No clues yet"
        case Role.MR_X:
            words = "Lying low, keep your eyes on them for me"
        case _:
            words = mr_x.danger(view)
    return (*orders, cmd.Say(f"{opener}. {words}"))


def _to_plain_words(view: View, said: str, here: int) -> tuple[str, Move]:
    """A detective's reply to chat that holds no order. They ask, and never set off on a guess."""
    terms = analyse(words_of(said), view)
    places = [term.place for term in terms if term.place and term.place.likeness > Likeness.FAINT]
    named = [stop for place in places for stop in place.stops]
    is_against = any(term.symbol in AGAINST for term in terms)
    if is_against and view.destinations.get(view.me.name) in named:
        return f"Stopping near {view.board.stop(here)}. Where to instead?", (cmd.Go(here),)
    if is_against or not named or any(term.symbol in NOT_A_DESTINATION for term in terms):
        return f"{_progress(view, here)}. Which stop do you want me to head for?", ()
    stops = [str(view.board.stop(stop)) for stop in dict.fromkeys(named)][:MOST_CHOICES]
    return f'Do you mean {listing(stops, "or")}? Say "go to" and its number', ()


def _progress(view: View, here: int) -> str:
    goal = view.destinations.get(view.me.name, here)
    if goal == here:
        return f"Waiting around near {view.board.stop(here)}"
    return f"On my way, making for {view.board.stop(goal)}"
