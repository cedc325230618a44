"""Who is who: the invitation, each player's role, and the roster."""

from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.parts import Greeting, HowTo, Link, TextOnly, Words
from scotland_yard_sms.language.wording.prompts import HUNT, next_move
from scotland_yard_sms.rules.chase.pace import robbery_seconds
from scotland_yard_sms.rules.commands import Post
from scotland_yard_sms.rules.seen.views import Seat, View
from scotland_yard_sms.rules.state import Phase, Role


def invitation(view: View, site: terms.Site, *, with_link: bool = True) -> Words:
    lead, link = (
        (Greeting("chase Mr. X!"), terms.meeting(view)),
        Link(site.url + site.invitation_path),
    )
    if site.in_browser:
        return TextOnly((lead, "Join at", link))
    by_text = f"Text JOIN {view.code} and your name to {terms.phone_number(site.number)}"
    return lead, (f"{by_text}, or join at", link) if with_link else f"{by_text}."


def role_text(view: View) -> Words:
    """A player's role, their first steps and their PIN."""
    # So that the organizer can object before there is a secret.
    his_desk = view.cast(Role.X_DISPATCHER) if view.organizing and not view.me.on_x_side else []
    meet = f"Meet: {view.options.meet}." if view.options.meet and not view.turn else ""
    return (
        _role(view),
        *(f"{seat.name} is Mr. X's dispatcher." for seat in his_desk),
        TextOnly(_first_steps(view)),
        _wait(view),
        TextOnly((terms.departures(view.options), meet, f"PIN {view.pin}.")),
        HowTo("" if view.organizing else "More: COMMANDS"),  # the organizer has been told
    )


def _role(view: View) -> str:
    partner = terms.listing(view.partners)
    desk = f"Dispatcher: {partner}." if view.partners else "No dispatcher."
    if not view.options.desks:
        desk = "You ride alone." if view.me.on_x_side else "Clues come here."
    return {
        Role.MR_X: f"You are Mr. X. {desk}",
        Role.X_DISPATCHER: f"You dispatch for {terms.mr_x(view)}.",
        Role.DETECTIVE: f"You are a detective. {desk}",
        Role.DISPATCHER: f"You dispatch for {partner}.",
        None: f"The game has begun, with {terms.mr_x(view)}.",
    }[view.me.role]


def _first_steps(view: View) -> Words:
    match view.me.role:
        case Role.MR_X if view.phase is Phase.ROBBERY:
            return next_move(view), "" if view.options.stay_aboard else "Step off after each move."
        case Role.MR_X:
            return "Text AT <stop> each move, DECLARE each turn."
        case Role.X_DISPATCHER:
            return "You or he can text AT <stop> and DECLARE."
        case Role.DETECTIVE:
            return HUNT if view.released else f"Wait at HQ, {terms.hq(view)}."
        case Role.DISPATCHER if len(view.partners) > 1:
            return f"Only you get clues. {view.partners[0]} GO <stop> sends one."
        case Role.DISPATCHER:
            return f"Only you get clues. GO <stop> sends {terms.listing(view.partners)}."
    return ""


def _wait(view: View) -> str:
    """How long the others have until the chase, by the timetable and no secret."""
    if view.phase is not Phase.ROBBERY or view.me.role is Role.MR_X:
        return ""
    robbery = terms.roughly(robbery_seconds(view.board, view.options.hq))
    minutes = view.options.headstart
    return f"Robbery in about {robbery}{f', then {minutes} min head start' if minutes else ''}."


def roster(view: View) -> str:
    playing = view.proposal or [seat for seat in view.seats if seat.playing]
    desks = {seat.dispatcher for seat in playing}
    agents = sorted(
        (seat for seat in playing if seat.name not in desks),
        key=lambda seat: seat.role is not Role.MR_X,
    )
    if not agents:
        return "Nobody has joined yet."
    lines = "; ".join(seat_line(view, seat) for seat in agents)
    return f"Proposed: {lines}." if view.proposal else f"{lines}."


def proposed(view: View) -> Words:
    seat = next((seat for seat in view.proposal if seat.name == view.me.name), None)
    if view.organizing or not seat:
        return roster(view)
    posts = {Role.MR_X: "be Mr. X", Role.DETECTIVE: "be a detective"}
    post = posts.get(seat.role or Role.DISPATCHER, "dispatch")
    wishes = HowTo("Text FIELD or DESK to choose.") if view.options.desks else ""
    return f"You are down to {post}.", wishes


def seat_line(view: View, seat: Seat) -> str:
    title = {Role.MR_X: "Mr. X ", Role.DISPATCHER: "dispatcher "}.get(
        seat.role or Role.DETECTIVE, ""
    )
    desks = [_name(view, each) for each in view.seats if each.name == seat.dispatcher]
    return title + " with dispatcher ".join([_name(view, seat), *desks])


def score(view: View) -> str:
    leaders = sorted((seat for seat in view.seats if seat.wins), key=lambda seat: -seat.wins)
    return f"Wins: {', '.join(f'{seat.name} {seat.wins}' for seat in leaders) or 'none yet'}."


def _name(view: View, seat: Seat) -> str:
    wishes = {Post.FIELD: "wants the field", Post.DESK: "wants a desk", None: ""}
    notes = [
        wishes[seat.wish] if view.phase is Phase.LOBBY else "",
        "out" if seat.out else "",
        "opted out" if seat.opted_out else "unreachable" if seat.trouble else "",
    ]
    return seat.name + "".join(f" ({note})" for note in notes if note)
