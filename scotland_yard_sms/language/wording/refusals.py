"""Why not, and what to do instead."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.directions import steps, way_back
from scotland_yard_sms.language.wording.offers import offering
from scotland_yard_sms.language.wording.parts import HowTo, Words
from scotland_yard_sms.language.wording.prompts import (
    NO_DESKS,
    REACH_PLAYERS,
    TEAM,
    next_move,
    next_step,
)
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import At, Black, Stuck
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.directions import routes_before_ticket
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import HUNTERS

JOIN = HowTo("Text JOIN, the code from your invitation and your name.", "Open your invitation.")
AGAIN = "Send it again with another name."


def _how_to_talk(view: View) -> Words:
    has_a_side = view.me.role in HUNTERS and len(view.cast(*HUNTERS)) > 1
    return TEAM if has_a_side else next_step(view)


def _who_has_the_clues(view: View) -> Words:
    return next_step(view) if view.me.out else f"Ask {view.me.dispatcher} where to go."


def _with_fewer(view: View) -> Words:
    anyway = f"BEGIN ANYWAY with {limits.MIN_PLAYERS} or more."
    if view.options.desks and view.joined >= limits.DESKLESS_PLAYERS:
        after = f" so that all ride, wait for more, or {anyway}"
        return offering(view, NO_DESKS, after, "Wait for more, or have everyone ride.")
    return HowTo(f"Wait for more, or text {anyway}", "Wait for more.")


def _instead_of_undo(view: View) -> Words:
    if Stuck not in view.actions:
        return next_step(view)
    return "If you are not where we think,", HowTo("text STUCK <stop>.", "say that you are stuck.")


# The reason names no command, so that a call can speak it.
REFUSALS: dict[Why, tuple[str, str | HowTo | Callable[[View], Words]]] = {
    Why.STRANGER: ("You are not in a game.", JOIN),
    Why.NO_GAME_YET: ("You have no game running.", HowTo("Text NEW GAME to make one.")),
    Why.NOT_AN_ORGANIZER: ("Only organizers make games.", JOIN),
    Why.WHICH_BOARD: ("Which board?", HowTo("Text NEW GAME and {name}.", "Choose {name}.")),
    Why.NO_SUCH_GAME: ("No game has that code.", JOIN),
    Why.TOO_MANY_ENTRIES: ("This phone has come and gone too often.", "Try again tomorrow."),
    Why.TOO_MANY_CODES: ("Too many wrong codes.", "Try again in a day."),
    Why.REMOVED: ("You were removed from that game.", "Only its organizer can undo that."),
    Why.ALREADY_IN: (
        "You are already in game {code}.",
        HowTo("Text STATUS, or {way_out} it first.", "Leave it first."),
    ),
    Why.GAME_FULL: (f"That game has its {limits.MAX_PLAYERS} players.", "Ask its organizer."),
    Why.BAD_NAME: (f"A name is a word or two, up to {limits.MAX_NAME} letters.", AGAIN),
    Why.NAME_TAKEN: (
        "{name} is taken.",
        HowTo(
            "Add an initial. If it is you on a new phone, use REJOIN.",
            "Add an initial. If it is you, choose I already have a seat.",
        ),
    ),
    Why.NAME_IS_COMMAND: ("{name} is one of the game's commands.", AGAIN),
    Why.SEEN_SECRETS: ("This phone has seen Mr. X's secrets.", "Wait for the next game."),
    Why.NO_SUCH_SEAT: ("Nobody in that game has that name.", "Send the name you joined with."),
    Why.WRONG_PIN: ("That PIN is wrong.", "Try again, or leave it out to ask your partner."),
    Why.PIN_LOCKED: ("Too many wrong PINs.", "Leave the PIN out to ask your partner."),
    Why.NOBODY_TO_APPROVE: ("Nobody is there to let you in.", "For your own seat, add your PIN."),
    Why.TOO_MANY_REQUESTS: ("You cannot ask again.", "For your own seat, REJOIN with your PIN."),
    Why.TWO_REQUESTS: (
        "More than one phone has asked as {name}.",
        HowTo(
            "Text APPROVE {name} and the last 4 digits of the right phone.",
            "Tap the one with the right digits.",
        ),
    ),
    Why.NO_REQUEST: (
        "No phone is waiting as {name}.",
        "Have them send their JOIN or REJOIN again.",
    ),
    Why.CANNOT_APPROVE: ("You cannot vouch for {name}.", "Their partner can, or their PIN."),
    Why.ORGANIZER_ONLY: ("Only {organizer} can do that.", next_step),
    Why.X_ONLY: ("Only Mr. X's side can do that.", next_step),
    Why.HUNTERS_ONLY: ("Only the detectives can do that.", next_step),
    Why.NOT_PLAYING: (
        "You have no seat.",
        HowTo("To play, text JOIN {code} and your name.", "To play, join by the invitation."),
    ),
    Why.NOT_BEGUN: ("The game has not begun.", next_step),
    Why.ALREADY_BEGUN: ("The game has already begun.", next_step),
    Why.ENDED: ("The game has ended.", next_step),
    Why.NOT_ENDED: ("This game is still on.", "That is for after its result, or after FINISH."),
    Why.NOT_RELEASED: ("The detectives are not out yet.", next_step),
    Why.PAUSED: ("The game is paused.", next_step),
    Why.NOT_PAUSED: ("The game is not paused.", next_step),
    Why.SOS_SINCE: ("An SOS came after that, so the game stays paused.", next_step),
    Why.NO_SUCH_PLAYER: ("{name} is not playing.", HowTo("Text PLAYERS for the names.")),
    Why.NO_SUCH_STOP: ("There is no stop {stop}.", "Check the map and send it again."),
    Why.NO_SUCH_LINE: ("There is no such line.", "Check the map and send it again."),
    Why.NO_SUCH_STRETCH: (
        "That line does not join those stops.",
        "Check the map and send it again.",
    ),
    Why.TOO_FEW: ("A game wants {quorum} players, and has {joined}.", _with_fewer),
    Why.NO_DETECTIVE: (
        "Nobody is left to be a detective.",
        "Wait for one more, or use MRX or PAIR.",
    ),
    Why.OWN_PARTNER: ("A pair is two people.", HowTo("Text PAIR <agent> <dispatcher>.")),
    Why.DESK_FULL: ("{name} can run Mr. X alone, or two detectives.", "Choose another dispatcher."),
    Why.NO_DESKS: ("Everyone rides in this game.", "SET DESKS ON, in the lobby, changes that."),
    Why.HAS_DISPATCHER: ("{name} dispatches for Mr. X.", "REMOVE {name} first."),
    Why.KNOWS_TOO_MUCH: ("{name} has seen Mr. X's secrets.", "Choose someone else."),
    Why.UNSETTLED: ("{name} is out, or has a showdown to settle.", "Wait, or choose someone else."),
    Why.LONG_MEET: ("That is too long.", f"Keep it to {limits.MAX_MEET} characters."),
    Why.NOTHING_TO_RULE_ON: ("No such claim is open.", "STATUS lists any that are."),
    Why.WHICH_CLAIM: ("Several claims are open.", "Send it again with the name: {claimants}."),
    Why.PLAYERS_GONE: ("Not everyone is there to play on.", next_step),
    Why.BAD_TURNS: (
        f"A game lasts 1 to {limits.MAX_TURNS} turns.",
        HowTo("Text SET TURNS 5, say."),
    ),
    Why.BAD_TICKETS: (
        f"Mr. X has 0 to {limits.MAX_BLACK_TICKETS} black tickets.",
        HowTo("Text SET BLACK 2, say."),
    ),
    Why.BAD_REVEAL: (
        f"He is revealed every 1 to {limits.MAX_REVEAL_EVERY} turns.",
        HowTo("Text SET REVEAL 3, say."),
    ),
    Why.BAD_GRACE: (
        f"Grace is 0 to {limits.MAX_GRACE} seconds.",
        HowTo("Text SET GRACE 120, say."),
    ),
    Why.BAD_HEADSTART: (
        f"A head start is 0 to {limits.MAX_HEADSTART} minutes.",
        HowTo("Text SET HEADSTART 10, say."),
    ),
    Why.ALREADY_CLOSED: ("That is already closed.", "STATUS lists the closures."),
    Why.NOT_CLOSED: ("That is not closed.", "STATUS lists the closures."),
    Why.HOST_AWAY: ("{name} has opted out of texts.", "Choose someone else."),
    Why.UNRIDEABLE: ("You cannot ride {modes} from {stop}.", next_move),
    Why.NOT_A_DETOUR: ("That does not finish the turn from {stop}.", next_move),
    Why.NO_WAY_OUT: (
        "No move leaves {stop}.",
        HowTo("Choose another stop and text AT <stop>.", "Choose another stop."),
    ),
    Why.NOT_A_MOVE: ("{stop} is not one {modes} move from {origin}.", ""),
    Why.NOT_A_BLACK_MOVE: ("{stop} is not one move from {origin}.", ""),
    Why.NOT_DECLARED: ("This turn is not declared yet.", next_move),
    Why.TRAIL_LOST: ("Your route is hidden, so first say where you are.", next_move),
    Why.PLAN_IS_SET: (
        "This turn is already declared.",
        HowTo(
            "UNDO if that was just now, else STUCK <stop>.",
            "Undo it if that was just now, or else say that you are stuck.",
        ),
    ),
    Why.ORDER_UNCLEAR: (
        "Your other stops fit either way round.",
        "Send them in order, in one text.",
    ),
    Why.TICKET_SPENT: (
        "You have no black ticket left.",
        HowTo(
            "Text AT <stop>, or STUCK <stop> if off plan.",
            "Report your stop, or say that you are stuck.",
        ),
    ),
    Why.NO_MOVES_LEFT: ("No moves are left.", "Stay in view for the result."),
    Why.NOTHING_TO_UNDO: (
        f"Only the last report can be taken back, for {limits.UNDO_SECONDS // 60} minutes.",
        _instead_of_undo,
    ),
    Why.NO_CLUES_HERE: ("The clues do not come to you.", _who_has_the_clues),
    Why.NO_WAY_THERE: ("Closures leave no way to {stop}.", "Choose another stop."),
    Why.WHICH_DETECTIVE: ("Which detective?", "Send it again with the name: {detectives}."),
    Why.NOT_A_DETECTIVE: ("{name} is not a detective.", HowTo("Text PLAYERS for the names.")),
    Why.NOT_YOUR_DETECTIVE: ("You report only for your own pair.", next_step),
    Why.IS_OUT: ("{name_is} out until back at HQ.", next_step),
    Why.NO_CLAIM: ("You have no claim open.", next_step),
    Why.CLAIM_OPEN: ("{name}'s claim comes first.", next_step),
    Why.NOTHING_TO_DISPUTE: ("There is nothing to dispute.", next_step),
    Why.NOTHING_TO_APPEAL: ("There is no claim to rule on.", next_step),
    Why.NOBODY_TO_RULE: ("There can be no ruling, as {organizer} has opted out.", next_step),
    Why.NO_SHOOTOUT: ("No shoot-out is open.", next_step),
    Why.ALREADY_THROWN: ("Your first throw stands.", next_step),
    Why.THROWS_ONLY: ("You two disagree, so throws or a ruling decide it.", next_step),
    Why.TIME_IS_UP: ("Time is up, so it is too late for that.", "Wait for the result."),
    Why.EMPTY: ("That text was empty.", next_step),
    Why.TOO_MUCH_CHAT: ("Not passed on: that is your limit for chat.", "Call your partner."),
    Why.TOO_MUCH_TEAM_CHAT: (
        "Not passed on: that is your limit for texts to many.",
        "Texts to your partner still go.",
    ),
    Why.TOO_MANY_ORDERS: ("Not done: that is your limit for commands.", "Ask your partner to."),
    Why.TOO_MANY_ALARMS: (
        "Everyone has had your SOS.",
        "If anyone is in danger, call emergency services (911 or 112) now.",
    ),
    Why.TOO_LONG: ("That is too long to pass on.", f"Keep it to {limits.MAX_CHAT} characters."),
    Why.NO_PARTNER: ("Not passed on: you have no partner.", _how_to_talk),
    Why.TELL_WHOM: ("Not passed on: say whom it is for.", REACH_PLAYERS),
    Why.TO_ONESELF: ("Not passed on: that is you.", REACH_PLAYERS),
    Why.PARTNER_AWAY: ("Not passed on: {name} has opted out.", next_step),
}


def reason(refused: Refused, view: View | None, place: Callable[[int], str] | None = None) -> str:
    """Why not, in one sentence. A call has its own way to give a `place`."""
    return REFUSALS[refused.why][0].format_map(_blanks(refused, view, place))


def refusal(refused: Refused, view: View | None) -> Words:
    """Why not, and what to do instead."""
    advice, blanks = REFUSALS[refused.why][1], _blanks(refused, view, None)
    words: Words = ""
    if view and (legs := way_back(view, refused)):
        words = *steps(view, legs), HowTo("Then text HQ.")
    elif isinstance(advice, HowTo):
        words = HowTo(advice.by_text.format_map(blanks), advice.on_page.format_map(blanks))
    elif isinstance(advice, str):
        words = _off_plan(refused, view) if view and refused.origin else advice.format_map(blanks)
    elif view:
        words = advice(view)
    return reason(refused, view), words


def _blanks(
    refused: Refused, view: View | None, place: Callable[[int], str] | None
) -> dict[str, object]:
    blanks: dict[str, object] = defaultdict(str, name=refused.name, stop=refused.stop)
    if view:
        stops = {"stop": refused.stop, "origin": refused.origin}
        named = place or partial(terms.place, view)
        blanks.update(
            {blank: named(n) for blank, n in stops.items() if n and n in view.board.numbered},
            name_is="You are" if refused.name == view.me.name else f"{refused.name} is",
            code=view.code,
            organizer=terms.organizer(view),
            way_out="FINISH" if view.organizing else "LEAVE",
            joined=view.joined,
            quorum=view.quorum,
            claimants=terms.listing(view.claimants, "or"),
            detectives=terms.listing([seat.name for seat in view.detectives], "or"),
            modes=view.board.plan_name(refused.modes),
        )
    return blanks


def _off_plan(refused: Refused, view: View) -> Words:
    """Advice for a stop that is no move from its origin."""
    stop = refused.stop
    if view.his.stop != refused.origin:
        return "None recorded: check them and send again."
    skipped = routes_before_ticket(view, stop) if refused.why is Why.NOT_A_BLACK_MOVE else ()
    if skipped:
        choices = ((At(route), Black(stop)) for route in skipped)
        return "If a report was skipped,", offering(view, choices, ".", "tap your route.", "text")
    has_ticket = (black := view.actions.get(Black)) and stop in black.stops
    return "Check it, or", HowTo(
        f"text {f'BLACK {stop} or ' if has_ticket else ''}STUCK {stop}.",
        f"tap it on the map to {'use the ticket or ' if has_ticket else ''}say you are stuck.",
    )
