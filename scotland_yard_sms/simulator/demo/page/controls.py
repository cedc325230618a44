"""What the page's buttons do."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from scotland_yard_sms.channels.web.taps import sent_by
from scotland_yard_sms.language.wording.offers import exact
from scotland_yard_sms.simulator.calls import Call
from scotland_yard_sms.simulator.cast import CAST, Character
from scotland_yard_sms.simulator.demo.page.room import Room
from scotland_yard_sms.simulator.demo.party import Party

PLAYERS = {player.name: player for player in CAST}


def controls(room: Room) -> Blueprint:
    routes = Blueprint("controls", __name__)

    @routes.post("/begin")
    def begin() -> Response:
        with room.lock:
            room.begin([_named(name) for name in request.form.getlist("seat")])
        return redirect("/", 303)

    @routes.post("/clear")
    def clear() -> Response:
        with room.lock:
            room.clear()
        return redirect("/", 303)

    @routes.post("/<name>/swap")
    def swap(name: str) -> Response:
        with seat_in(room, name) as (party, player):
            party.people ^= {player}
            room.ever_held.add(player)
            room.calls.pop(player, None)
        return _done()

    @routes.post("/<name>/play")
    def text(name: str) -> Response:
        """Send a text that was typed on the phone, or a tap on the seat's page as a text."""
        sent = sent_by(request.form)
        with seat_in(room, name) as (party, player):
            view = room.stack.queries.view(player.phone)
            if isinstance(sent, str):
                party.text(player, sent)
            elif view:
                party.text(player, exact(view, *sent))
        return _done()

    @routes.post("/<name>/call")
    def call(name: str) -> Response:
        with seat_in(room, name) as (_, player):
            if "hang_up" in request.form:
                room.calls.pop(player, None)
            elif player in room.calls:
                _carry_on(room.calls[player])
            else:
                room.calls[player] = room.stack.twilio.dial(player.phone)
        return _done()

    return routes


def _named(name: str) -> Character:
    return PLAYERS.get(name) or abort(404, "There is no such seat.")


@contextmanager
def seat_in(room: Room, name: str) -> Iterator[tuple[Party, Character]]:
    """Hold the room's lock, and give its party and the player of that name."""
    with room.lock:
        yield room.party or abort(409, "No game is being played."), _named(name)


def _carry_on(call: Call) -> None:
    form = request.form
    if "keys" in form:
        call.press(form["keys"])
    elif "speech" in form:
        call.say(form["speech"])
    elif "answered" in form:
        call.finish_dial("completed" if form["answered"] else "no-answer")


def _done() -> Response:
    """An empty answer, so that the browser stays where it is. Its next poll shows the change."""
    return Response(status=204)
