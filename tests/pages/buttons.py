"""Everything that a seat's page lets it press."""

from itertools import chain

from msgspec import json
from msgspec.structs import replace

from scotland_yard_sms.channels.web.page import controls, organizing, stop_sheet
from scotland_yard_sms.channels.web.page.dock import dock_of
from scotland_yard_sms.channels.web.taps import read_button
from scotland_yard_sms.rules import commands as cmd


def buttons_of(view):
    dock = dock_of(view)
    for control in chain(*dock.rows, dock.tools, _in_the_game_tab(view)):
        yield from _within(control)
    for offer in (*stop_sheet.for_a_stop(view), *stop_sheet.closures(view)):
        for button in _within(offer.control):
            yield from _at(button, offer.stops or view.board.numbered, offer.closed)


def value_of(button):
    """What the page posts for it."""
    return json.encode(button.orders).decode()


def _in_the_game_tab(view):
    for player in organizing.roster(view):
        yield from (*player.controls, *player.partners)
    for setting in organizing.settings(view):
        yield from setting.choices
    for each in (*organizing.requests(view), *organizing.removed(view), *organizing.closures(view)):
        yield from each.controls
    yield from organizing.lines_to_close(view)
    kinds = (cmd.Pause, cmd.Caught, cmd.Open, cmd.Settle, cmd.Overturn, cmd.Finish, cmd.Leave)
    yield from controls.controls(view, *kinds)


def _within(control):
    return [control] if isinstance(control, controls.Button) else getattr(control, "answers", [])


def _at(button, stops, closed):
    """As stops.js fills it in, for the first and last of its stops."""
    here, before = min(stops), max(stops)
    if (before, here) not in closed:
        value = value_of(button).replace(str(stop_sheet.HERE), str(here))
        value = value.replace(str(stop_sheet.BEFORE), str(before))
        yield replace(button, orders=read_button(value))
