"""Notices about the chase: Mr. X's flight, the hunt, and showdowns."""

from functools import partial

from scotland_yard_sms.language.wording import clues, directions, terms
from scotland_yard_sms.language.wording.answers import CLAIMS, standing
from scotland_yard_sms.language.wording.offers import offering
from scotland_yard_sms.language.wording.parts import HowTo, Words, parts_of
from scotland_yard_sms.language.wording.prompts import next_move, next_step
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase import patience
from scotland_yard_sms.rules.commands import Adjudicate, At, Declare, Hand
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Claim, Held, Position, Role


def flight(view: View, event: ev.Event) -> Words:
    match event:
        case ev.Robbing(stop):
            return f"Robbery at {terms.place(view, stop)}."
        case ev.Moved(stop, black):
            at = "At" if view.me.role is Role.MR_X else "Mr. X at"
            return f"{'Black ticket to' if black else at} {terms.place(view, stop)}."
        case ev.Declared(turn, modes):
            return f"Turn {turn} declared: {view.board.plan_name(modes)}."
        case ev.WentOffPlan(stop):
            return f"Off plan at {terms.place(view, stop)}. The detectives are told."
        case ev.TookBack(stop, modes, published):
            what = terms.place(view, stop) if stop else view.board.plan_name(modes)
            return f"Undone: {what}.{' Correction sent.' if published else ''}"
        case ev.BoardingBlack():
            return "Your next stop will be on the black ticket."
        case ev.KeptTicket():
            return "You still have the black ticket."
        case ev.AlreadyHad(stop, modes):
            return (
                f"Already have {terms.place(view, stop) if stop else view.board.plan_name(modes)}."
            )
        case ev.Holding(held, False, routes) if routes:
            choices = ((At(route),) for route in routes)
            offer = offering(view, choices, ". Or UNDO.", "tap the way that you rode.", "text")
            return f"Holding {_held(view, held)}. If reports were skipped,", offer
        case ev.Holding(held, can_redeclare):
            return _holding(view, held, can_redeclare)
        case ev.Directed(modes):
            return _directed(view, modes)
        case ev.Dropped(held):
            return f"Dropped, not recorded: {_held(view, held)}."
        case ev.Nudged():
            wait = patience.with_mr_x(view.board, view.options, view.his)
            return f"No word from Mr. X for {terms.minutes(wait)}."
        case ev.Published(published):
            return clues.clue_text(view, published)
        case ev.Corrected(withdrawn):
            return clues.correction(view, withdrawn)
        case ev.Released():
            return _released(view)
    return ""


def _directed(view: View, modes: Modes) -> Words:
    here = f"From {terms.place(view, view.his.stop)}" if view.his.stop else ""
    plan = view.declaration(modes)
    if plan and (ends := directions.plan_ends(view, plan, partial(terms.place, view))):
        lead = f"{here}, {view.board.plan_name(plan[-view.modes_to_declare :])} ends at {ends}."
        return lead, offering(view, Declare(plan), " to take it.")
    if view.directions.plans:
        lead = terms.join(directions.exemption(view), f"{here} you can DECLARE:")
        return lead, directions.every_plan(view), directions.in_full(view)
    # It was asked for, so a page is told too.
    return here and f"{here}.", *parts_of(next_move(view)), directions.in_full(view)


def _released(view: View) -> Words:
    news = "The head start is over!" if view.options.headstart else "Robbery!"
    if view.me.role is not Role.DETECTIVE:
        return f"{news} The detectives are released.", "" if view.secrets else next_move(view)
    helps = HowTo("Also: WHERE, GO <stop>." if view.sees_clues else "Lost? GO <stop>.")
    lead = f"{news} You are released: go after {terms.mr_x(view)}."
    return lead, next_move(view), "" if view.me.name in view.destinations else helps


def _held(view: View, held: Held) -> str:
    return terms.reports(view, held.stops, held.plan)


def _holding(view: View, held: Held, can_redeclare: bool) -> Words:
    secrets = view.secrets
    if can_redeclare:
        how = HowTo("text UNDO twice.", "undo twice.")
        return f"Holding {_held(view, held)} for next turn. To change this one,", how
    if secrets and secrets.plan and secrets.stop:
        mode = view.board.mode_name(secrets.modes_left[0])
        missing = f"the {mode} move from {terms.place(view, secrets.stop)}"
        how = HowTo("Text AT <stop>, or UNDO.", "Report it, or undo.")
        return f"Holding {_held(view, held)}. Missing: {missing}.", how
    return f"Holding {_held(view, held)}.", next_move(view)


def hunt(view: View, event: ev.Event) -> Words:
    match event:
        case ev.Placed(position, arrived):
            where = f"{position.detective} at {terms.place(view, position.stop)}"
            return f"Noted: {where}.", _arrival(view) if arrived else ""
        case ev.Routed(name, stop) | ev.Sent(detective=name, stop=stop):
            return _sent(view, name, stop, by_partner=isinstance(event, ev.Sent))
        case ev.Unplaced(position):
            return f"Undone: {position.detective} at {terms.place(view, position.stop)}."
        case ev.Spotted(positions=positions):
            return "; ".join(_seen(view, position) for position in positions) + "."
        case ev.Shared(position=position, undone=False, arrived=arrived):
            return f"{_seen(view, position)}.", _arrival(view) if arrived else ""
        case ev.Shared(position=position):
            return _correction(view, position)
        case ev.GoneStale(detective=name):
            return _stale(view, name)
    return ""


def _correction(view: View, wrong: Position) -> str:
    """It gives Mr. X's desk the stop before too, which they may never have been sent."""
    name, place = wrong.detective, terms.place(view, wrong.stop)
    before = (each for each in view.positions if each.detective == name and view.secrets)
    last_word = (f"Last word: {_seen(view, each)}." for each in before)
    return terms.join(f"Correction: {name} was not at {place}.", *last_word)


def _arrival(view: View) -> str:
    return "You have arrived." if view.me.role is Role.DETECTIVE else "They have arrived."


def _sent(view: View, name: str, stop: int, *, by_partner: bool) -> str:
    """The news of a destination. A detective's prompt goes on to give the way."""
    place, is_me = terms.place(view, stop), name == view.me.name
    if not (legs := view.way_of(name)):
        who = "You were" if is_me else f"{name} was"
        where = f"{who} last at {place}. If that is old, report first."
        return (
            f"{view.me.dispatcher} wants you at {place}: stay there."
            if is_me and by_partner
            else where
        )
    if is_me:
        lead = f"{view.me.dispatcher} sends you to" if by_partner else "To"
    else:
        lead = f"{name} is {'heading for' if by_partner else 'sent to'}"
    return f"{lead} {place}, about {directions.minutes_of(legs)} min away."


def _stale(view: View, name: str) -> Words:
    last = next((each for each in view.positions if each.detective == name), None)
    silence = terms.minutes(patience.with_detective(view.board, view.options, last))
    if view.secrets:
        return f"No word from {name} for {silence}, since {terms.place(view, view.stop_of(name))}."
    if name == view.me.name:
        still = offering(
            view, At((view.stop_of(name),)), " if you are still there.", before="Text AT <stop>, or"
        )
        return f"Where are you? Mr. X is owed your stop, and it is {silence} old.", still
    command = "AT" if len(view.agents) == 1 else f"{name} AT"
    return f"No position for {name} in {silence}.", HowTo(f"Text {command} <stop>.")


def _seen(view: View, position: Position) -> str:
    time = terms.clock(position.at, view.board)
    return f"{position.detective} at {terms.place(view, position.stop)} ({time})"


def showdown(view: View, event: ev.Event) -> Words:
    match event:
        case ev.Claimed(name, Claim.TAG):
            return f"{name} claims to have tagged Mr. X."
        case ev.Claimed(name):
            return f"{name} claims to have won a shoot-out."
        case ev.Appealed(name, by):
            about = "" if by == name else f" on the showdown with {name}"
            return f"{by} asks {terms.organizer(view)} to rule{about}."
        case ev.Referred():
            return _referred(view, event)
        case ev.Withdrew(name) | ev.Unreferred(detective=name):
            return f"{name} withdrew the claim."
        case ev.Disputed(name):
            return f"Mr. X disputes {name}'s claim."
        case ev.Drew(name):
            return f"Shoot-out: Mr. X and {name}!"
        case ev.Lapsed(name):
            return f"The shoot-out between Mr. X and {name} is off, as no result came."
        case ev.StillOpen(name):
            standoffs = [standing(each) for each in view.standoffs if each.detective == name]
            return terms.join("Already have that.", *standoffs)
        case ev.Threw(hand):
            return f"Sealed: {hand}."
        case ev.Tied(hand=hand):
            return f"A tie: both threw {hand}."
        case ev.ResultHeld(name):
            wait = terms.minutes(limits.VERDICT_SECONDS)
            return f"The result waits {wait} for {name}'s claim, or for a RULING."
        case ev.TimeUp():
            return "Time is up, so stop the hunt. The result waits on a showdown."
        case ev.Shot(name, hands):
            if name == view.me.name:
                return f"You lost the shoot-out{hands_shown(hands)}. You are out.", next_step(view)
            return f"{name} lost a shoot-out{hands_shown(hands)} and is out until back at HQ."
        case ev.Reopened(name):
            party = any(standoff.detective == name for standoff in view.standoffs)
            return f"{name} disputes the shoot-out.", next_step(view) if party else ""
        case ev.Returned(name):
            return f"{'You are' if name == view.me.name else f'{name} is'} back in the chase."
    return ""


def _referred(view: View, event: ev.Referred) -> Words:
    name = event.detective
    shootout = "denies losing a shoot-out" if event.sealed else "has an unfinished shoot-out"
    what = f"claims {CLAIMS[event.claim]}" if event.claim else shootout
    state = "You are asked to rule." if event.appealed else "Throws settle it unless you rule."
    if event.holds_the_result:
        wait = terms.minutes(limits.VERDICT_SECONDS)
        state = f"Time is up: unless it is settled in {wait}, nobody wins."
    # The offer names the claim, or by the time that it is sent it could fall on another.
    choices = ((Adjudicate(upheld, name),) for upheld in (True, False))
    after = f": the first gives {name} the game."
    return f"Dispute: {name} {what}. {state}", offering(view, choices, after)


def hands_shown(hands: tuple[Hand, Hand] | None) -> str:
    return f" ({hands[0]} beats {hands[1]})" if hands else ""
