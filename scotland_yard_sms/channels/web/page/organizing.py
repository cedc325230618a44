"""The roster and the rules as they stand, with the organizer's means of changing each in place."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.channels.web.page.controls import (
    Button,
    Control,
    button,
    if_legal,
    is_legal,
)
from scotland_yard_sms.channels.web.words import ROLES, span
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase.transit import listed
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.views import Asker, Seat, View
from scotland_yard_sms.rules.state import AGENTS, Phase, Post, Role

_WISHES = {Post.FIELD: "would like to ride", Post.DESK: "would like to dispatch", None: ""}


class Player(Struct, frozen=True):
    seat: Seat
    post: str
    notes: str
    controls: list[Control]
    partners: list[Button]  # each pairs this player with another


class Setting(Struct, frozen=True):
    name: str
    value: str
    choices: list[Button]  # the one in force is among them. None, if it cannot be changed


class Request(Struct, frozen=True):
    """Something that waits for this seat's decision, with the buttons that give it."""

    words: str
    controls: list[Control]


def roster(view: View) -> Iterator[Player]:
    """The players. In the lobby they are seated as BEGIN would deal, if this view has that."""
    seats = view.proposal or [seat for seat in view.seats if seat.playing]
    for seat in seats:
        agents = [each.name for each in seats if each.dispatcher == seat.name]
        partners = [seat.dispatcher] if seat.dispatcher else agents
        post = ROLES[seat.role] if seat.role else ""
        notes = (
            f"with {terms.listing(partners)}" if partners else "",
            _WISHES[seat.wish] if view.phase is Phase.LOBBY else "",
            "organizer" if seat.name == view.organizer else "",
            "out" if seat.out else "",
            "cannot be reached" if seat.opted_out or seat.trouble else "",
        )
        orders = _orders(view, seat) if view.organizing else []
        yield Player(seat, post, " · ".join(filter(None, notes)), orders, _pairs(view, seat))


def _orders(view: View, seat: Seat) -> list[Control]:
    """What the organizer can do with one player."""
    name, found = seat.name, list[Control]()
    if view.seat(name).role is not Role.MR_X:
        words = "Keep as Mr. X" if seat.role is Role.MR_X else "Make Mr. X"  # by lot, so far
        found += if_legal(view, cmd.CastMrX(name), words=words)
    if name != view.me.name:
        found += if_legal(view, cmd.Host(name), words="Make organizer")
        found += if_legal(view, cmd.Remove(name), words="Remove")
    return found


def _pairs(view: View, seat: Seat) -> list[Button]:
    """A button for each player who could be this one's dispatcher."""
    if cmd.Pair not in view.actions or not (view.phase is Phase.LOBBY or seat.role in AGENTS):
        return []
    orders = (cmd.Pair(seat.name, other.name) for other in view.seats if other.playing)
    return [
        replace(
            button(view, order, order.dispatcher), is_chosen=order.dispatcher == seat.dispatcher
        )
        for order in orders
        if is_legal(view, order)
    ]


def settings(view: View) -> Iterator[Setting]:
    """Each rule as it stands, with the values that this seat could change it to."""
    options = view.options

    def setting(name: str, field: str, values: Iterable[Any], say: Callable[[Any], str]) -> Setting:
        now = getattr(options, field)
        if (cmd.Hints if field == "hints" else cmd.Set) not in view.actions:
            return Setting(name, say(now), [])
        orders = {
            value: cmd.Hints(value) if field == "hints" else cmd.Set(**{field: value})
            for value in sorted({*values, now})
        }
        choices = [
            Button(
                label=say(value),
                says=f"{name}: {say(value)}",
                orders=(order,),
                is_chosen=value == now,
            )
            for value, order in orders.items()
            if is_legal(view, order)
        ]
        return Setting(name, say(now), choices)

    def switch(name: str, field: str, off: str, on: str) -> Setting:
        return setting(name, field, (False, True), lambda value: on if value else off)

    yield switch("Dispatchers", "desks", "None: all ride", "At HQ")
    yield setting("Turns", "turns", range(1, limits.MAX_TURNS + 1), str)
    yield setting("Head start", "headstart", range(0, limits.MAX_HEADSTART + 1, 5), "{} min".format)
    yield setting("Black tickets", "black_tickets", range(limits.MAX_BLACK_TICKETS + 1), str)
    yield setting("Mr. X is seen", "reveal_every", range(1, limits.MAX_REVEAL_EVERY + 1), _every)
    yield switch("The robbery", "robbery_hidden", "Shown", "Hidden")
    yield switch("After each move", "stay_aboard", "He steps off", "He may ride on")
    yield switch("Where he could be", "hints", "Not shown", "Shown")
    yield setting("Time for a late tag", "grace", (0, 60, 120, 300, 600), _grace)


def _every(turns: int) -> str:
    return "Every turn" if turns == 1 else f"Every {turns} turns"


def _grace(seconds: int) -> str:
    return span(seconds) if seconds and not seconds % 60 else f"{seconds} s"


def requests(view: View) -> Iterator[Request]:
    for name in view.claimants:
        rulings = (cmd.Adjudicate(upheld, name) for upheld in (False, True))
        yield Request(f"{name}'s claim is open.", if_legal(view, *rulings))
    for asker in view.askers:
        yield _request_of(view, asker)
    if view.nominee:
        words = f"{view.nominee} could be your dispatcher, and would see your secrets."
        yield Request(words, if_legal(view, cmd.Approve(view.nominee)))


def _request_of(view: View, asker: Asker) -> Request:
    who = f"{asker.name}, on a phone ending {asker.digits},"
    if asker.barred is Why.NO_REQUEST:
        return Request(f"{who} asked to be let in. That has expired, so they must ask again.", [])
    is_seated = any(seat.name == asker.name for seat in view.seats)
    wish = "wants their seat back" if is_seated else "asks to join"
    orders = (kind(asker.name, asker.digits) for kind in (cmd.Decline, cmd.Approve))
    return Request(f"{who} {wish}.", if_legal(view, *orders))


def removed(view: View) -> Iterator[Request]:
    """Those who were removed and could be allowed to join again."""
    asking_in = {asker.name for asker in view.askers if not asker.barred}
    for name in dict.fromkeys(view.removed):
        pardon = if_legal(view, cmd.Approve(name), words="Let them join again")
        if pardon and name not in asking_in:
            yield Request(f"{name} was removed.", pardon)


def closures(view: View) -> Iterator[Request]:
    for what in listed(view.board, view.closed):
        opening = if_legal(view, cmd.Open(what), words="Open")
        yield Request(f"Closed: {terms.closure(what, partial(terms.place, view))}", opening)


def lines_to_close(view: View) -> list[Button]:
    names = dict.fromkeys(line.name for line in view.board.lines if cmd.Close in view.actions)
    return [button(view, cmd.Close(name), name) for name in names if name not in view.closed.lines]
