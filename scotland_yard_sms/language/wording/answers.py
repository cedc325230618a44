"""Answers to questions: STATUS, PLAYERS, RULES and the like."""

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.language.wording import clues, results, roles, terms
from scotland_yard_sms.language.wording.parts import HowTo, Link, Words
from scotland_yard_sms.language.wording.prompts import next_step, outlook
from scotland_yard_sms.language.wording.terms import kit_path, map_path
from scotland_yard_sms.rules.chase.pace import robbery_seconds, turn_seconds
from scotland_yard_sms.rules.commands import Topic, typed_kinds
from scotland_yard_sms.rules.commands.base import When, Who
from scotland_yard_sms.rules.legal import is_for
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.seen.views import Secrets, Standoff, View
from scotland_yard_sms.rules.state import Claim, Phase, Role

MOST_CLOSURES_LISTED = 8
CLAIMS = {Claim.TAG: "a tag", Claim.WIN: "a shoot-out win"}
_IN_LOBBY = {When.ALWAYS, When.LIVE, When.LOBBY}
_IN_PLAY = set(When) - {When.LOBBY}


def answer(view: View, topic: Topic, site: terms.Site) -> Words:
    url = site.url
    match topic:
        case Topic.STATUS:
            return status(view, url)
        case Topic.WHERE:
            return clues.whereabouts(view)
        case Topic.PLAYERS:
            score = roles.score(view) if view.round > 1 else ""
            return terms.join(
                f"Game {view.code}, run by {terms.organizer(view)}.", roles.roster(view), score
            )
        case Topic.COMMANDS:
            return _commands(view, site)
        case Topic.RULES:
            return _rules(view), next_step(view)
        case Topic.MAP:
            return "Your live map. Do not share it:", Link(url + map_path(view))
        case Topic.WEB:
            return "Play in a browser. This works once. Do not share it:", Link(
                url + site.seat_path
            )
        case Topic.KIT:
            return "The map, cards and briefing, to print:", Link(url + kit_path(view))
        case Topic.ROUTE:
            return results.route(view)
        case Topic.MEETING:
            return terms.meeting(view)
        case Topic.TIME_LEFT:
            return status(view, url) if view.result else _time_left(view)


def status(view: View, url: str, most_closures: int | None = MOST_CLOSURES_LISTED) -> Words:
    """The state of play for this seat, and what it should do next."""
    if view.result:
        ending = f"The game has ended: {results.outcome(view, view.result)}"
        return ending, results.aftermath(view, url)
    closures = _closures(view, most_closures)
    if view.phase is Phase.LOBBY:
        facts = f"Game {view.code}: {view.joined} joined. {terms.rulings(view.options)}"
        return facts, terms.meeting(view), closures, outlook(view), next_step(view)
    return (
        f"SOS from {view.alarm_from}!" if view.alarm_from else "",
        "Paused." if view.paused else "",
        _flight(view, view.secrets) if view.secrets else _hunt(view),
        f"Head start: {terms.until_release(view)} left." if _is_ahead(view) else "",
        _positions(view),
        closures,
        *map(standing, view.standoffs),
        open_claims(view),
        next_step(view),
    )


def open_claims(view: View) -> Words:
    """The claims that the organizer may rule on."""
    how = HowTo(
        "RULING TAG gives them the game, and RULING VOID rejects it.", "you may rule on it."
    )
    return tuple((f"{name}'s claim is open:", how) for name in view.claimants)


def standing(standoff: Standoff) -> str:
    if standoff.claim is None:
        return f"Shoot-out with {standoff.detective}."
    return f"{standoff.detective} claims {CLAIMS[standoff.claim]}."


def _is_ahead(view: View) -> bool:
    """Whether to tell his side of the head start. A hunter's next step tells of it anyway."""
    return view.me.on_x_side and view.headstart_left is not None


def _time_left(view: View) -> str:
    """How long is left, by the timetable and the clues' times, which is all that everyone knows."""
    turns, starts = view.options.turns, view.turn_starts
    turn = view.secrets.turn if view.secrets and starts else view.turn
    pace = turn_seconds(view.board, view.options)
    if not starts:
        seconds = robbery_seconds(view.board, view.options.hq) + turns * pace
        length = f"the robbery and {terms.count(turns, 'turn')} take about {terms.roughly(seconds)}"
        return f"The chase has not started. It has no clock, but {length}."
    more = turns - turn
    so_far = f"This is turn {turn}, with {more} more to come." if more else "This is the last turn."
    left = pace * (turns - len(starts)) + max(starts[-1] + pace - view.now, MINUTE)
    return f"{so_far} By the timetable, about {terms.roughly(left)} to go."


def _flight(view: View, secrets: Secrets) -> str:
    return terms.join(
        f"Turn {secrets.turn} of {view.options.turns}.",
        f"Mr. X is at {terms.place(view, secrets.stop)}." if secrets.stop else "",
        f"Left: {view.board.plan_name(secrets.modes_left)}." if secrets.plan else "",
        f"{terms.tickets(secrets.tickets_left).capitalize()} left.",
    )


def _hunt(view: View) -> str:
    if view.me.out:
        return "You are out."
    if not view.turn:
        return f"No clues yet. HQ is {terms.hq(view)}."
    turn = f"Turn {view.turn} of {view.options.turns}."
    if view.sees_clues:
        return terms.join(turn, clues.story_so_far(view))
    return f"{turn} {view.me.dispatcher} has the clues."


def _positions(view: View) -> str:
    if view.me.out or not (view.released or view.positions or view.destinations):
        return ""
    known = {each.detective: terms.sighting(view, each) for each in view.positions}
    detectives = view.cast(Role.DETECTIVE)
    lines = [f"{seat.name} is out" for seat in detectives if seat.out]
    lines += [known[seat.name] for seat in detectives if not seat.out and seat.name in known]
    if unknown := [seat.name for seat in detectives if not seat.out and seat.name not in known]:
        lines.append(f"No position yet for {terms.listing(unknown)}")
    goals = (each for each in view.destinations.items() if each[0] != view.me.name)
    lines += [f"{name} is heading for {terms.place(view, stop)}" for name, stop in goals]
    return ". ".join(lines) + "."


def _closures(view: View, most: int | None) -> str:
    closed = terms.closures(view)
    listed = closed[:most]
    if len(closed) > len(listed):
        listed.append(f"{len(closed) - len(listed)} more on the MAP")
    return f"Closed: {terms.listing(listed)}." if closed else ""


def _commands(view: View, site: terms.Site) -> Words:
    """All that this seat may type at this stage of the day, whether or not it could just now."""
    stages = _IN_LOBBY if view.phase is Phase.LOBBY else _IN_PLAY
    own: list[str] = []
    organizers: list[str] = []
    for usage in (kind.usage for kind in typed_kinds()):
        if is_for(view, usage.who) and usage.when in stages:
            (organizers if usage.who is Who.ORGANIZER else own).extend(f.typed for f in usage.forms)
    has_phone = not site.in_browser
    rejoin = f"On a new phone: REJOIN {view.code} {view.me.name} and your PIN."
    return (
        f"{', '.join(own)}.",
        "Other texts go to your partner." if view.partners else "",
        HowTo(f"You can also call this number, with PIN {view.pin}.") if has_phone else "",
        rejoin if has_phone else "",
        f"Organizer: {', '.join(organizers)}." if organizers else "",
    )


def _rules(view: View) -> str:
    subway = view.board.mode_name(Mode.SUBWAY)
    return terms.join(
        f"Mr. X wins by lasting {view.options.turns} turns of 3 moves untouched.",
        f"He declares each turn's modes, and is {terms.reveals(view.options)}.",
        "A move goes to the next stop on the map.",
        f"The {subway} skips a station." if Mode.SUBWAY in view.board.modes else "",
        terms.stepping_off(view.options),
        terms.release(view.options),
        f"He has {terms.tickets(view.options.black_tickets)}, to replace a move in secret.",
        "Off his plan, he is STUCK: he gives away his stop and declares the turn again.",
        "Detectives move freely, report their stops to him, and win by a tag.",
        "A disputed claim is settled by throws, or on APPEAL by the organizer.",
        "He may call a shoot-out (rock, paper, scissors): if he loses, they win;",
        "a losing detective is out until back at HQ. Mind traffic and trains.",
    )
