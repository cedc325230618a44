"""One sentence or two for each event, as one seat should hear it."""

from functools import partial

from scotland_yard_sms.language.wording import chase, company, results, roles, terms
from scotland_yard_sms.language.wording.answers import answer, open_claims, status
from scotland_yard_sms.language.wording.doubts import clarify
from scotland_yard_sms.language.wording.offers import caution, offer
from scotland_yard_sms.language.wording.parts import Greeting, HowTo, TextOnly, Words
from scotland_yard_sms.language.wording.prompts import RESUME
from scotland_yard_sms.language.wording.refusals import refusal
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.commands.base import PARTNER_KEY
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.limits import UNANSWERED_SECONDS
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Phase


def notice(view: View, event: ev.Event, site: terms.Site) -> Words:
    match event:
        case ev.Invited():
            return roles.invitation(view, site)
        case ev.Answered(topic):
            return answer(view, topic, site)
        case ev.LinkLost() if view.organizing and view.phase is Phase.LOBBY:
            return roles.invitation(view, site, with_link=False)  # it is what must not be lost
        case ev.Briefed():
            return status(view, site.url)
        case ev.Ended(result, hands):
            verdict = f"Game over{chase.hands_shown(hands)}: {results.outcome(view, result)}"
            return verdict, results.aftermath(view, site.url)
    return news(view, event)


def news(view: View, event: ev.Event) -> Words:
    """A notice with no link in it. Each topic has nothing for an event that is not its own."""
    return (
        _answer(view, event)
        or company.lobby(view, event)
        or company.comings_and_goings(view, event)
        or chase.flight(view, event)
        or chase.hunt(view, event)
        or chase.showdown(view, event)
        or _the_day(view, event)
    )


def to_outsider(event: ev.Event) -> Words:
    """For a phone with no seat, which may never have heard from us before."""
    match event:
        case ev.CutOff():
            return "Your seat has moved to another phone. If that was not you, tell your partner."
        case ev.SeenOff(removed=removed):
            if removed:
                return "The organizer removed you from the game."
            return "You have left the game.", HowTo("It will send you no more texts.")
        case ev.Readmitted(code=code):
            words: Words = "You may join again.", HowTo(f"Text JOIN {code} and your name.")
        case ev.TurnedAway(by=by):
            words = f"You were not let in. Talk to {terms.called(by)} before you ask again."
        case ev.OptedOut():
            return "You have opted out, and your seat is kept.", HowTo(
                "Reply START to get texts again."
            )
        case ev.KeptWaiting():
            ask = f"Ask {terms.listing(map(terms.called, event.approvers), 'or')} to let you in"
            approval = terms.join("APPROVE", event.name, event.digits)
            words = (
                HowTo(f"{ask} with {approval}.", f"{ask}."),
                f"No luck in {terms.minutes(UNANSWERED_SECONDS)}? Ask again." * event.can_widen,
            )
        case ev.Puzzled(unclear):
            words = clarify(unclear, None)
        case Refused():
            words = refusal(event, None)
        case _:
            raise TypeError(type(event))
    return Greeting(), words


def _answer(view: View, event: ev.Event) -> Words:
    match event:
        case Refused():
            return refusal(event, view)
        case ev.Offered():
            return offer(view, event)
        case ev.Cautioned():
            return caution(view, event)
        case ev.Puzzled(unclear):
            return clarify(unclear, view)
        case ev.OnlyChat(urgent=True) if view.alarm_from == view.me.name:
            return "Passed on as chat.", HowTo(
                "SOS <text> reaches everyone.", "To reach everyone, choose that above the box."
            )
        case ev.OnlyChat(urgent=True):
            advice = "PAUSE to hold the game, or SOS if someone is hurt."
            how = HowTo(f"Text {advice}", f"Use {advice}")
            return "Passed on as chat.", how
        case ev.OnlyChat():
            return "Passed on as chat; nothing recorded."
        case ev.Announced([name]):
            return f"Sent to {terms.called(name)}."
        case ev.Announced(hearers):
            return f"Sent to {len(hearers)} players."
    return ""


def _the_day(view: View, event: ev.Event) -> Words:
    match event:
        case ev.Paused(by):
            return f"{by} paused the game. Stay where you are.", TextOnly(RESUME)
        case ev.Resumed(by):
            return f"{by} resumed the game. Play on!"
        case ev.Alarmed(by):
            paused = " The game is paused." if view.paused else ""
            advice = "If anyone is in danger, call emergency services (911 or 112) now."
            return f"SOS from {by}!{paused} {advice}"
        case ev.Located(name=name, position=None):
            return f"SOS: {name} has reported no position."
        case ev.Located(position=position) if position:
            return f"SOS: last position was {terms.sighting(view, position)}."
        case ev.Exposed():
            return f"For safety, {terms.organizer(view)} has been told Mr. X's last stop."
        case ev.ClosureChanged(what, closed):
            change = "Closed" if closed else "Open again"
            return f"{change}: {terms.closure(what, partial(terms.place, view))}."
        case ev.Ruled(name, upheld):
            verdict = "stands." if upheld else "is void."
            return f"Ruling by {terms.organizer(view)}: {name}'s claim {verdict}"
        case ev.Overturned(grace):
            return (
                f"Ruling by {terms.organizer(view)}: the result is taken back. Play on!",
                "Mr. X's route was open to all, so he is revealed." if view.turn else "",
                f"His moves are over, so a new claim has {grace} s." if grace else "",
                open_claims(view),
            )
        case ev.LinkLost():
            over = f"Game over: {results.outcome(view, view.result)}" if view.result else ""
            return terms.join(
                "A text with a link did not reach you. Some carriers block them.", over
            )
        case ev.Rang(by=by):
            how = HowTo(f"Text here, or call this number and press {PARTNER_KEY}.")
            return f"{by} tried to call you.", how
    raise TypeError(type(event))
