"""Chooses which stop each name means, by where the sender's agent is and may go next."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.board.model import Board, Mode
from scotland_yard_sms.language.reading.stops.gazetteer import Likeness, NamedStops, gazetteer
from scotland_yard_sms.language.reading.words import Words, bare, words_of
from scotland_yard_sms.rules.chase.moves import partner_gave
from scotland_yard_sms.rules.chase.transit import transit
from scotland_yard_sms.rules.commands import Doubt, Unclear
from scotland_yard_sms.rules.seen.views import View


class Stops(Struct, frozen=True):
    """The stops chosen for some places, and whether they are sure enough to act on."""

    numbers: tuple[int, ...]
    sure: bool


def places_in(words: Words, board: Board) -> list[NamedStops]:
    """The places that `words` list, or none at all if they hold anything else."""
    index = gazetteer(board)
    # The board's own spellings first, or "Spadina Harbord & Spadina" would start with a corner.
    return _listed(words, index.spelled, board) or _listed(words, index.named, board)


def _listed(
    words: Words, name: Callable[[Words], NamedStops | None], board: Board
) -> list[NamedStops]:
    places = []
    while words:
        if place := name(words):
            places.append(place)
        elif words[0].isdigit():
            places.append(place := gazetteer(board).numbered(words[0]))
        elif bare(words[:1]) not in ((), ("#",)):
            return []
        words = words[len(place.words) if place else 1 :]
    return places


def last_stop(view: View, detective: str | None = None) -> int | None:
    """Where the sender's agent was last reported, if anywhere."""
    if view.secrets:
        return view.secrets.stop
    agents = [detective] if detective else view.agents
    own = [position for position in view.positions if position.detective in agents]
    return max(own, key=lambda position: position.at).stop if own else None


def without_positions(view: View) -> View:
    """The view with nobody's position, for a stop that is no report and so may be anywhere."""
    return replace(view, secrets=None, positions=())


def choose_stops(
    places: Sequence[NamedStops], view: View, detective: str | None = None, *, spoken: bool = False
) -> Stops | Unclear:
    """Picks one stop for each place, or asks which is meant.

    The stops ahead of the sender's own agent break a tie, so no one else's are given away. A text
    may have overtaken another, so its first place may be any on Mr. X's plan. A call cannot have.
    """
    board = view.board
    last = last_stop(view, detective) if detective or len(view.agents) == 1 else None
    ahead = view.secrets.next_stops if view.secrets else board.any_moves(last) if last else set()
    numbers: list[int] = []
    sure = True
    for place in _merged(places, view):
        if not place.stops:
            return Unclear(Doubt.NO_SUCH_STOP)
        street = _street(place, board)
        likely = [stop for stop in place.stops if stop in ahead]
        corners = [stop for stop in street if stop in ahead and last not in street]
        stops = likely or corners
        if view.secrets and stops and not numbers and not spoken:
            stops = _on_his_plan(place, stops, view)
        stops = stops or list(place.stops)
        if len(stops) > 1:
            return which_stop(stops, board)
        least = Likeness.MISSPELT if likely or not view.me.on_x_side else Likeness.EXACT
        sure &= stops == corners or (len(place.stops) == 1 and place.likeness >= least)
        numbers.append(last := stops[0])
        ahead = board.any_moves(last) if view.secrets else set()
    return Stops(tuple(numbers), sure)


def _on_his_plan(place: NamedStops, ahead: list[int], view: View) -> list[int]:
    """All that a name may mean from Mr. X's side, given that it fits these stops just ahead.

    The name of a next stop is that stop, and so is that of a later one while he is on the subway:
    two rides from St Patrick, "at king" is King, and is held until St Andrew is reported.
    Otherwise, if it could be two stops on his plan, he is asked which.
    """
    secrets, rides, street = view.his, _planned_rides(view), _street(place, view.board)
    # Nobody who is riding along a street calls a stop by the street's name.
    turnings = {end for start, end in rides if end in street and start not in street}
    # A stop of this very name may be reported early, by the black ticket, or after a partner did.
    near = {end for _, end in rides} | view.board.any_moves(secrets.route[-1].stop)
    whole = place.stops if place.likeness >= Likeness.MISSPELT else ()
    named = [stop for stop in whole if stop in near or partner_gave(view, stop)]
    # Underground, an early text is likelier than a cross street, and the rules will hold it.
    if named and (ahead[0] in named or secrets.modes_left[:1] == (Mode.SUBWAY,)):
        return named
    return [*ahead, *sorted({*named, *turnings} - {*ahead})]


def _planned_rides(view: View) -> set[tuple[int, int]]:
    """Where each ride starts and ends that Mr. X may yet take by the modes that he has given."""
    secrets, running = view.his, transit(view.board, view.his.closed)
    starts, rides = {secrets.route[-1].stop}, set[tuple[int, int]]()
    for mode in (*secrets.modes_left, *(secrets.held.plan or ())):
        step = {(start, end) for start in starts for end in running.moves(start, mode)}
        starts, rides = {end for _, end in step}, rides | step
    return rides


def _street(place: NamedStops, board: Board) -> tuple[int, ...]:
    """The corners of a cross street, which come before its station unless that is spelled out.

    One stop from King & Bathurst, "spadina" is King & Spadina, but "spadina station" is not.
    """
    if place.is_number or place.words[-1] in ("station", "stn"):
        return ()
    misspelt = place.likeness is Likeness.MISSPELT
    street = bare(words_of(board.stop(place.stops[0]).name)) if misspelt else place.words
    return gazetteer(board).along(street)


def which_stop(stops: Iterable[int], board: Board, doubt: Doubt = Doubt.WHICH_STOP) -> Unclear:
    return Unclear(doubt, tuple(str(board.stop(stop)) for stop in dict.fromkeys(stops)))


def _merged(places: Sequence[NamedStops], view: View) -> list[NamedStops]:
    merged = list(places[:1])
    for place in places[1:]:
        if both := _as_one(merged[-1], place, view, midway=len(places) > 2):
            merged[-1] = both
        else:
            merged.append(place)
    return merged


def _as_one(one: NamedStops, other: NamedStops, view: View, midway: bool) -> NamedStops | None:
    """The one place that two may really be: "65 Spadina", or "King, Spadina"."""
    index, secrets = gazetteer(view.board), view.secrets
    a_move_apart = any(view.board.any_moves(stop).intersection(other.stops) for stop in one.stops)
    if one.is_number != other.is_number:
        number, name = (one, other) if one.is_number else (other, one)
        agreeing = name.stops if a_move_apart else name.stops + index.along(name.words)
        return number if set(number.stops).intersection(agreeing) else None
    if one.is_number:
        return None
    if secrets and a_move_apart and (midway or secrets.next_stops.intersection(one.stops)):
        return None
    corner = index.named(one.words + other.words)
    whole = corner and corner.words == one.words + other.words
    return corner if corner and whole and corner.likeness >= Likeness.MISSPELT else None


def off_the_map(streets: Iterable[Words], view: View, doubt: Doubt = Doubt.OFF_THE_MAP) -> Unclear:
    """A question that lists the stops along these streets, the nearest to their corner first.

    A stop is as near as the other street's closest. With one street known, it is the sender's last
    stop that they are measured from.
    """
    board = view.board
    known = [stops for street in streets if (stops := gazetteer(board).along(street))]
    km: dict[int, float] = {}
    for stops in known:
        across = [each for others in known if others is not stops for each in others]
        for stop in stops:
            km[stop] = min(
                board.km(stop, to) for to in across or [last_stop(view) or view.options.hq]
            )
    return which_stop(sorted(km, key=km.__getitem__), board, doubt)
