"""What Mr. X's page knows ahead is what the rules would tell him, ride by ride."""

from random import Random

from scotland_yard_sms.channels.web import seat_pages
from scotland_yard_sms.channels.web.conversations import Conversation
from scotland_yard_sms.channels.web.page.flight import flight_of
from scotland_yard_sms.channels.web.seats import Holder
from scotland_yard_sms.rules import commands as cmd
from tests.pages.toronto import begun, wander
from tests.seeds import seeds


def ends_ahead(flight, stop, modes):
    return {move.end for move in flight.moves[" ".join((str(stop), *modes))]}


@seeds(6)
def test_the_rides_known_before_a_tap_are_those_offered_after_it(redis, seed):
    chase, before, compared = begun(redis), None, 0
    for command in wander(chase, Random(seed)):
        view = chase.view("Sam")
        if before and view.directions.rides and isinstance(command, cmd.At | cmd.Declare):
            key = " ".join((str(view.his.stop), *view.his.modes_left))
            # He may have ridden to a dead end or a closure, of which the page offers neither.
            if key in before.moves and not view.his.tickets_this_turn:
                ends = ends_ahead(before, view.his.stop, view.his.modes_left)
                assert ends == {ride.end for ride in view.directions.rides}
                compared += 1
        before = flight_of(view)
    assert compared


@seeds(3)
def test_every_seat_has_a_headline_through_any_mishap(redis, seed):
    chase = begun(redis, hints=True, turns=2)
    for _ in wander(chase, Random(seed)):
        for name in ("Olga", "Sam", "Priya", "Dee", "Ana"):
            seat = Holder(chase.phone(name), chase.view(name))
            state = seat_pages.PageState(seat, Conversation([], 0), lambda _: None, chase.url)
            assert seat_pages.seat_page(state).partition("<h1>")[2][0].isupper()
