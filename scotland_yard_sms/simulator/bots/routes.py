"""The ways to ride a turn, and where each would leave Mr. X standing. Both sides plan by them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.rules.chase.city import CHANGE_MINUTES
from scotland_yard_sms.rules.chase.transit import Closed, Ride, transit
from scotland_yard_sms.rules.seen.directions import Modes
from scotland_yard_sms.rules.seen.views import View

NEXT_TURN_MINUTES = 5  # to declare, and to wait for a ride that nobody knows yet


class Stand(NamedTuple):
    """A wait in plain view."""

    stop: int
    moves_made: int
    until: float  # minutes from setting out


class Itinerary(NamedTuple):
    """One way to ride a turn: where each move ends, and each wait."""

    stops: tuple[int, ...]
    stands: tuple[Stand, ...]  # the last is at its end


class Aboard(NamedTuple):
    """The vehicle that Mr. X came by."""

    start: int
    ride: Ride

    def goes_on(self, ride: Ride) -> bool:
        """Whether he could make this next ride without getting off."""
        return ride.line.name == self.ride.line.name and ride.end != self.start


@lru_cache(maxsize=8192)
def routes(
    board: Board,
    closed: Closed,
    stay_aboard: bool,
    start: int,
    modes: Modes,
    came: Aboard | None = None,
    after_ticket: bool = False,
) -> tuple[Itinerary, ...]:
    """Each way to ride `modes`, with the usual waits.

    After a black ticket, a mode that he cannot ride is no dead end: it ends the turn early.
    """
    running = transit(board, closed)

    def onward(stop: int, made: int, now: float, came: Aboard | None) -> Iterator[Itinerary]:
        if made == len(modes) or (after_ticket and not running.rides(stop, modes[made])):
            yield Itinerary((), (Stand(stop, made, now + NEXT_TURN_MINUTES),))
            return
        for ride in running.rides(stop, modes[made]):
            stays = stay_aboard and came and came.goes_on(ride)
            leaves = now if stays else now + CHANGE_MINUTES + ride.timing.wait
            here = () if stays else (Stand(stop, made, leaves),)
            for rest in onward(ride.end, made + 1, leaves + ride.timing.ride, Aboard(stop, ride)):
                yield Itinerary((ride.end, *rest.stops), (*here, *rest.stands))

    return tuple(onward(start, 0, 0, came))


def rides_to(board: Board, closed: Closed, start: int, end: int, mode: Mode | None) -> list[Ride]:
    """The rides from one stop to another, by any mode if none is given."""
    running, modes = transit(board, closed), [mode] if mode else Mode
    return [ride for each in modes for ride in running.rides(start, each) if ride.end == end]


def last_ride(view: View) -> Aboard | None:
    """The vehicle that brought Mr. X to his stop, if he rode there."""
    *earlier, last = view.his.route
    start = earlier[-1].stop if earlier else last.stop
    rides = rides_to(view.board, view.his.closed, start, last.stop, last.mode)
    return Aboard(start, rides[0]) if rides else None
