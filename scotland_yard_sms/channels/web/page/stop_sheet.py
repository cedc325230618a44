"""What a tap on a stop offers. Each button is made once, and the page fills in the stop."""

from collections.abc import Collection, Iterator
from itertools import permutations

from msgspec import Struct

from scotland_yard_sms.channels.web.page.controls import Button, Control, ask_first, is_legal
from scotland_yard_sms.channels.web.words import subject
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.directions import steps
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Hop, Stretch, hops_of, hops_shut
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View

# No board has these numbers. stops.js puts in the stop that was tapped, and the one before it.
HERE, BEFORE = -1, -2


class ForStops(Struct, frozen=True):
    """A control on a stop's sheet, and the stops at which it is offered."""

    control: Control
    stops: Collection[int] | None = None  # those that it is for, if not all
    keyword: str = ""  # how it is typed, for a page with no scripts
    closed: Collection[tuple[int, ...]] = ()  # the ends of stretches that are closed already


def for_a_stop(view: View) -> list[ForStops]:
    return [*(_his(view) if view.secrets else _hunters(view)), *_headquarters(view)]


def closures(view: View) -> Iterator[ForStops]:
    """The organizer's buttons that close or open a stop or a stretch."""
    if cmd.Close not in view.actions:
        return
    board, closed = view.board, view.closed
    running = board.numbered.keys() - closed.stops
    yield ForStops(_button("Close this stop", "Close {stop}", cmd.Close((HERE,))), running)
    if closed.stops:
        yield ForStops(_button("Open this stop", "Open {stop}", cmd.Open((HERE,))), closed.stops)
    shut = hops_shut(board, closed)
    for name in dict.fromkeys(line.name for line in board.lines):
        if stops := _ends_of(hops_of(board, name) - shut):
            order = cmd.Close(Stretch(name, BEFORE, HERE))
            says = f"Close {name} from {{before}} to {{stop}}"
            # Only two stops that each have the line closed on one side can have none open between.
            pairs = permutations(sorted(stops & _ends_of(hops_of(board, name) & shut)), 2)
            refused = [
                pair for pair in pairs if not is_legal(view, cmd.Close(Stretch(name, *pair)))
            ]
            yield ForStops(_button(f"Close {name} from here", says, order), stops, closed=refused)


def ways_to_hq(view: View) -> dict[int, str]:
    """For a detective who is out, the directions from each stop. Nobody knows which is theirs."""
    if not view.me.out or view.result:
        return {}
    city = city_of(view.board, view.closed)
    ways = {stop: city.way(stop, view.options.hq) for stop in view.board.numbered}
    directions = {stop: terms.join(*steps(view, way)) for stop, way in ways.items() if way}
    arrived = 'This is it. Once you are here, close this and tap "I am back at HQ".'
    return directions | {view.options.hq: arrived}


def _ends_of(hops: set[Hop]) -> set[int]:
    return {stop for _, *ends in hops for stop in ends}


def _his(view: View) -> Iterator[ForStops]:
    actions, his = view.actions, view.his
    if cmd.At in actions and view.next_move is Task.ROB:
        rob = _button("Rob this stop", "Rob {stop}", cmd.At((HERE,)), is_main=True)
        yield ForStops(rob, actions[cmd.At].stops, "AT")
    elif cmd.At in actions:
        words = f"{subject(view, 'I')} got off here"
        arrive = _button(words, "At {stop}", cmd.At((HERE,)), is_main=True)
        yield ForStops(arrive, actions[cmd.At].stops, "AT")
    elif his.stop and not view.clues and not view.result:
        others = {stop for stop in view.board.numbered if view.board.any_moves(stop)} - {his.stop}
        rob = _button("Move the robbery here", "Rob {stop} instead", cmd.At((HERE,), anyway=True))
        yield ForStops(ask_first(view, rob), others, "AT")
    if cmd.Black in actions and not his.boarding_black:
        black = _button("Black ticket to here", "Use a black ticket to {stop}", cmd.Black(HERE))
        yield ForStops(ask_first(view, black), actions[cmd.Black].stops, "BLACK")
    if cmd.Stuck in actions:
        stuck = _button("Off plan here", "Go off plan at {stop}", cmd.Stuck(HERE))
        yield ForStops(ask_first(view, stuck), None, "STUCK")


def _hunters(view: View) -> Iterator[ForStops]:
    for kind in (cmd.At, cmd.Go) if view.me.name in view.agents else (cmd.Go, cmd.At):
        for name in view.actions[kind].detectives if kind in view.actions else ():
            named, is_me, stops = view.name_if_needed(name), name == view.me.name, None
            if kind is cmd.At:
                words, keyword = "I am here" if is_me else f"{name} is here", "AT"
                pressed = _button(
                    words, f"{name} at {{stop}}", cmd.At((HERE,), named), is_main=is_me
                )
            else:
                words, keyword = "Show me the way" if is_me else f"Send {name} here", "GO"
                says = f"Send {name} to {{stop}}"
                pressed = _button(words, says, cmd.Go(HERE, named), is_main=not is_me)
                stops = None if view.closed == NOTHING_CLOSED else cmd.Go.reach(view, name)
            yield ForStops(pressed, stops, f"{named} {keyword}" if named else keyword)


def _headquarters(view: View) -> Iterator[ForStops]:
    if cmd.Set in view.actions:
        move = _button("Make it HQ", "Move HQ to {stop}", cmd.Set(hq=HERE), is_main=True)
        yield ForStops(move, view.board.numbered.keys() - {view.options.hq}, "SET HQ")


def _button(words: str, says: str, order: cmd.Choice, *, is_main: bool = False) -> Button:
    return Button(label=words, says=says, orders=(order,), is_main=is_main)
