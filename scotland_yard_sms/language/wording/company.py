"""Notices about who is playing: the lobby, and comings and goings."""

from scotland_yard_sms.language.wording import roles, terms
from scotland_yard_sms.language.wording.answers import open_claims
from scotland_yard_sms.language.wording.offers import offering
from scotland_yard_sms.language.wording.parts import Greeting, HowTo, TextOnly, Words
from scotland_yard_sms.language.wording.prompts import TEAM, next_step, outlook
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import Approve, Ask, Set, Topic, Trouble, Unlock
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Phase, Role

TROUBLES = {
    None: "they opted out",
    Trouble.NO_SIGNAL: "their phone is off or has no signal",
    Trouble.NOT_A_MOBILE: "their number does not take texts",
    Trouble.FILTERED: "their carrier is blocking our texts",
    Trouble.ACCOUNT: "our Twilio account may not text them",
}


def lobby(view: View, event: ev.Event) -> Words:
    match event:
        case ev.Hosting():
            return HowTo(
                "Forward that invitation, and answer it yourself if you play. "
                "SET MEET adds a time. KIT has maps to print. Then BEGIN. More: COMMANDS",
            )
        case ev.Welcomed() if view.phase is Phase.LOBBY:
            wishes = "Text FIELD to ride or DESK to dispatch, or wait for a role."
            then = wishes if view.options.desks else "Everyone rides. Wait for your role."
            meeting = terms.meeting(view) if view.options.meet else ""
            return Greeting(f"you are in, {view.me.name}."), TextOnly((meeting, then))
        case ev.Welcomed():
            return Greeting(f"you are in, {view.me.name}."), "The game is on."
        case ev.Expiring():
            wait = terms.days(limits.LOBBY_WARNING_SECONDS)
            return (
                f"Game {view.code} has stood idle, and expires in {wait} "
                "with its players and wins.",
                offering(view, Ask(Topic.STATUS), " to keep it.", "Any tap keeps it."),
            )
        case ev.Gathered():
            rules = (terms.departures(view.options), outlook(view)) if event.with_rules else ()
            return f"{event.newest} makes {view.joined} players.", TextOnly(rules), next_step(view)
        case ev.SeatsChanged(name):
            # The same text may have gone on to remove them.
            lines = [roles.seat_line(view, seat) for seat in view.seats if seat.name == name]
            return f"Noted: {lines[0]}." if lines else "Noted."
        case ev.OptionsChanged(change):
            follows = HowTo("A new invitation follows.") if change.meet is not None else ""
            return f"Set: {_options(view, change)}.", follows, outlook(view) if change.turns else ""
        case ev.HintsSwitched(on=True):
            where = HowTo("WHERE and MAP show", "the map shows")
            return "Hints are on:", where, "where Mr. X could be, from the clues alone."
        case ev.HintsSwitched():
            return "Hints are off."
        case ev.Seated():
            return roles.role_text(view)
        case ev.MeetingChanged():
            return f"From {terms.organizer(view)}. {terms.meeting(view)}"
        case ev.RoundOpened():
            how = (HowTo("MRX and PAIR change that."), next_step(view)) if view.organizing else ""
            opened = f"Rematch! Round {view.round}"
            title = HowTo(f"{opened}, game {view.code}.", f"{opened}.")
            return title, roles.proposed(view), how
    return ""


def comings_and_goings(view: View, event: ev.Event) -> Words:
    match event:
        case ev.CameLate(name=name):
            yours = " You are their dispatcher." if name in view.partners else ""
            return f"{name} has joined as a detective.{yours}"
        case ev.Paired(agent=agent, dispatcher=dispatcher):
            return f"{dispatcher} now dispatches for {agent}."
        case ev.Unpaired():
            return "You have no dispatcher now, so clues come here.", TEAM
        case ev.Nominated(name=name) if view.me.role is Role.MR_X:
            after = " to share your secrets with them."
            offer = offering(view, Approve(name), after, f"Let them in{after}")
            return f"{name} could be your dispatcher.", offer
        case ev.Nominated(name=name):
            return f"{terms.mr_x(view)} is asked whether he will have {name}."
        case ev.SeatRequested(request=request, rivalled=rivalled, insider=insider):
            post = "dispatch for you" if insider else "join"
            wish = (
                f"to {post} as {request.name}"
                if request.latecomer
                else f"for {request.name}'s seat"
            )
            approval = Approve(request.name, request.digits if rivalled else None)
            after = " only if you know it is them, or else DECLINE."
            is_his = any(seat.name == request.name for seat in view.cast(Role.MR_X))
            is_costly = is_his and view.turn and not view.me.on_x_side
            return (
                f"{'Another' if rivalled else 'A'} phone ending {request.digits} asks {wish}.",
                offering(view, approval, after, "Let it in only if you know it is them."),
                "Mr. X must then say where he is." if is_costly else "",
            )
        case ev.Declined(name=name):
            return f"{name} is turned down."
        case ev.Renamed(name=name, new_name=new_name):
            return f"{name} is now called {new_name}."
        case ev.Recast(former):
            return f"{terms.mr_x(view)} takes over from {former}, and they trade seats."
        case ev.Pardoned(name, insider=True):
            return f"{name} has seen Mr. X's secrets, so may JOIN only as his dispatcher."
        case ev.Pardoned(name):
            return f"{name} may JOIN again."
        case ev.SeatMoved(name=view.me.name):
            return Greeting(), f"{view.me.name}'s seat is now on this phone."
        case ev.SeatMoved(name=name):
            return f"{name} is now on another phone."
        case ev.PinMissed(locked=True):
            return "Too many wrong PINs: your calls are locked.", offering(
                view, Unlock(), " to call again."
            )
        case ev.PinWorn():
            return "Someone keeps guessing your PIN.", offering(
                view, Unlock(), " for a new one.", "Unlock it for a new one."
            )
        case ev.Unlocked():
            return f"Unlocked. You have PIN {view.pin}."
        case ev.TrailHidden(name, approvers):
            how = f"on {terms.called(approvers[0])}'s word" if approvers else "with no proof"
            then = " He must now say where he is." if view.turn else ""
            return f"{name}'s seat moved {how}, so Mr. X's route is hidden.{then}"
        case ev.PinMissed():
            return "Someone gave a wrong PIN for your seat. If it was not you, tell the organizer."
        case ev.Left(name=name):
            return f"{name} has left the game.", _idle_desks(view)
        case ev.HostChanged() if view.organizing:
            more = HowTo("Text COMMANDS to see what you can do.")
            return "You are now the organizer.", open_claims(view), more
        case ev.HostChanged():
            return f"{view.organizer} is now the organizer."
        case ev.WentQuiet(name=name):
            standing_in = name == view.me.dispatcher and view.phase is not Phase.LOBBY
            then = "You get their texts meanwhile." if standing_in else "Their seat is kept."
            return f"{name} cannot be reached: {TROUBLES[event.trouble]}. {then}"
        case ev.CameBack(name=name):
            return f"{name} can be reached again."
    return ""


def _idle_desks(view: View) -> Words:
    """Word of dispatchers left with no detective, for them and for the organizer."""
    busy = {seat.dispatcher for seat in view.seats}
    idle = [seat.name for seat in view.cast(Role.DISPATCHER) if seat.name not in busy]
    if view.organizing and idle:
        return f"No detective is left for {terms.listing(idle)}.", HowTo("PAIR can reseat them.")
    if view.me.name in idle:
        return f"You have no detective now. Ask {terms.organizer(view)} for a new seat."
    return ""


def _options(view: View, change: Set) -> str:
    given = [
        (change.turns, terms.count(change.turns or 0, "turn")),
        (change.black_tickets, terms.tickets(change.black_tickets or 0)),
        (change.reveal_every, terms.reveal_rate(change.reveal_every or 0)),
        (change.grace, f"{change.grace} s of grace"),
        (change.hq, f"HQ at {view.board.numbered.get(change.hq or 0)}"),
        (change.robbery_hidden, f"robbery {'hidden' if change.robbery_hidden else 'revealed'}"),
        (change.headstart, terms.headstart(change.headstart or 0)),
        (change.stay_aboard, terms.aboard(bool(change.stay_aboard))),
        (change.desks, "dispatchers at HQ" if change.desks else "everyone rides"),
        (change.meet, f"{'the' if change.meet else 'no'} meeting"),
    ]
    return ", ".join(words for value, words in given if value is not None)
