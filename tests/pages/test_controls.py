"""Every button sends a command that the rules take, and no page speaks of texting."""

import re
from itertools import permutations

import pytest
from msgspec.structs import replace

from scotland_yard_sms.channels.web.page import stop_sheet
from scotland_yard_sms.channels.web.page.dock import dock_of
from scotland_yard_sms.channels.web.taps import read_button
from scotland_yard_sms.language.wording.offers import exact
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.transit import Stretch
from scotland_yard_sms.rules.legal import refusal_of
from scotland_yard_sms.rules.seen.tasks import Task
from tests.game import NOON, PLAYERS, TOWN, Game
from tests.pages.buttons import buttons_of, value_of
from tests.pages.toronto import begun

DAY = [
    ("Olga", "SET HEADSTART 0"),
    ("Olga", "BEGIN"),
    ("Olga", "PAIR Marco Ana"),
    ("Sam", "AT 1"),
    ("Sam", "DECLARE subway streetcar bus"),
    ("Sam", "AT 3"),
    ("Dee", "TAG"),
    ("Sam", "DISPUTE"),
    ("Dee", "WITHDRAW"),
    ("Sam", "SHOOTOUT Kim"),
    ("Kim", "SHOOTOUT LOST"),
    ("Ben", "PAUSE"),
    ("Olga", "FINISH ANYWAY"),
]


def texts_of(view):
    return {exact(view, *button.orders) for button in buttons_of(view) if not button.is_chosen}


def played(redis, steps):
    game = Game(redis, now=NOON).gather()
    for name, text in DAY[:steps]:
        game.text(name, text)
    return game


def through_the_day(redis):
    """The game before each step of the day, and after the last."""
    game = played(redis, 0)
    yield game
    for name, text in DAY:
        game.text(name, text)
        yield game


def test_no_button_is_refused(redis):
    for steps, game in enumerate(through_the_day(redis)):
        for view in map(game.view, ("Olga", *PLAYERS)):
            for button in buttons_of(view):
                [command] = read_button(value_of(button))
                assert refusal_of(view, command) is None, (steps, view.me.name)


def test_every_order_of_the_day_has_a_button(redis):
    """But for those that need typing, and for SOS, which the page always has."""
    for steps, game in enumerate(through_the_day(redis)):
        for view in map(game.view, ("Olga", "Sam", "Dee", "Ana", "Kim")):
            pressed = {type(button.orders[0]) for button in buttons_of(view)}
            orders = {kind for kind in view.actions if issubclass(kind, cmd.Order)}
            # These wait for whatever the page has him do first, such as the robbery.
            later = set() if view.next_step is Task.DECLARE else {cmd.Declare}
            later |= {cmd.Won, cmd.Lost} if view.secrets else set()  # he calls the shoot-out first
            later |= {cmd.Withdraw, cmd.Hq} if view.paused else set()
            assert orders - pressed <= {cmd.Sos, cmd.Rename} | later, (steps, view.me.name)


def test_a_stretch_is_offered_for_closing_only_if_some_of_it_is_open(redis):
    chase = begun(redis)
    chase.text("Olga", "CLOSE LINE 1 FROM 14 TO 56", "CLOSE LINE 1 FROM 71 TO 46")
    view, offered = chase.view("Olga"), 0
    for offer in stop_sheet.closures(view):
        [order] = offer.control.orders
        if isinstance(order.what, Stretch) and order.what.line.startswith("1 "):
            for ends in permutations(offer.stops, 2):
                refusal = refusal_of(view, cmd.Close(Stretch(order.what.line, *ends)))
                assert bool(refusal) == (ends in offer.closed)
            offered += len(offer.closed)
    assert offered == 4


def test_no_line_on_a_page_tells_its_reader_to_text(redis):
    game = played(redis, 0)
    tabs = {name: game.tab_of(name) for name in ("Olga", *PLAYERS)}
    mistakes = ("AT 999", "DECLARE bus", "ROCK", "REMATCH", "HQ", "STATUS", "HELP")
    half_said = ("AT", "STUCK", "SET TURNS x", "CLOSE foo", "RULING", "TEAM", "JOIN", "REJOIN")
    for name, text in DAY:
        tabs[name].tap(*mistakes, text)
        game.now += 60
        if text == "AT 3":
            tabs["Olga"].tap(*half_said)
            tabs["Priya"].tap(*half_said)
    lines = [line for tab in tabs.values() for line in tab.lines()]
    assert len(lines) > 100
    assert [line for line in lines if re.search(r"\b([Tt]ext|[Rr]eply) (\"|[A-Z]{2})", line)] == []


def test_a_stops_name_grows_no_button(redis):
    stops = [replace(s, name='Birch "MARKET" "SOS"') if s.id == 3 else s for s in TOWN.stops]
    game = Game(redis, replace(TOWN, stops=tuple(stops)), now=NOON).gather()
    sam = game.begin().rob(1, "subway streetcar bus").tab_of("Sam")
    sam.tap("AT 3")
    assert 'Birch "MARKET"' in sam.lines()[-1]
    labels = re.findall(r'(?s)<button[^>]*name="command"[^>]*>(.*?)</button>', sam.get().text)
    assert labels
    assert not [label for label in labels if label.strip().upper() == "MARKET"]


def test_a_button_is_obeyed_and_shown_as_what_it_did(redis):
    game = played(redis, 5)
    sam = game.tab_of("Sam")
    [ride, *_] = dock_of(game.view("Sam")).rows[0]
    assert sam.post("/play", command=value_of(ride), quiet=1).status_code == 204
    assert game.route == [1, *read_button(value_of(ride))[0].stops]


@pytest.mark.parametrize(
    "value",
    [
        *("AT 3", "[]", "[" * 900, '[{"type":"At","stops":[]}]', '[{"type":"GivePin","pin":"1"}]'),
        f'[{{"type":"At","stops":{[3, 5] * 31}}}]',
    ],
    ids=lambda value: value[:30],
)
def test_what_no_button_could_send_is_refused(redis, value):
    game = played(redis, 5)
    before, sam = game.route, game.tab_of("Sam")
    assert sam.post("/play", command=value, quiet=1).status_code == 400
    assert game.route == before


@pytest.mark.parametrize("topic", cmd.Topic)
def test_any_question_can_be_a_button(redis, topic):
    sam = played(redis, 5).tab_of("Sam")
    before = len(sam.lines())
    sam.post("/play", command=f'[{{"type":"Ask","topic":"{topic.value}"}}]', quiet=1)
    assert len(sam.lines()) > before + 1


def test_a_tap_that_is_repeated_is_never_taken_for_an_auto_reply(redis):
    dee = played(redis, 5).tab_of("Dee")
    dee.tap(*["AT 2"] * 6)
    assert "auto-reply" not in "".join(dee.lines())
    assert "Dee at 2" in dee.lines()[-1]


def test_with_two_claims_the_page_says_whose_is_unanswered(redis):
    game = played(redis, 7)
    game.text("Kim", "TAG")
    sam = game.tab_of("Sam")
    sam.tap("DISPUTE Dee")
    assert "<h1>Kim claims a tag</h1>" in sam.get().text


def test_an_option_is_offered_only_the_way_that_changes_it(redis):
    game = Game(redis, now=NOON).gather()
    for text, opposite in (("SET DESKS OFF", "SET DESKS ON"), ("SET HINTS OFF", "SET HINTS ON")):
        assert {text, opposite} & texts_of(game.view("Olga")) == {text}
        game.text("Olga", text)
        assert {text, opposite} & texts_of(game.view("Olga")) == {opposite}
