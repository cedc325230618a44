"""Whatever Mr. X does in secret, the hunters are served and pushed the same bytes."""

from random import Random

import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.channels.web import seat_pages
from scotland_yard_sms.channels.web.seats import contact_of
from scotland_yard_sms.games.links import invitation_path
from scotland_yard_sms.language.wording.terms import map_path
from scotland_yard_sms.rules import commands as cmd
from tests.game import HUNTERS, NOON, Game
from tests.pages.toronto import STOP, TORONTO, afternoon, at, begun, choices_of
from tests.seeds import seeds
from webhooks.play import COOKIE

CARS = (Mode.STREETCAR,) * 3
PARTS = ("", "/news", "/map.svg")


def served(chase, names):
    paths = [map_path(chase.view(name)) + tail for name in names for tail in PARTS]
    responses = [chase.get(path) for path in paths]
    for name in names:
        cookie = {"Cookie": f"{COOKIE}={name}"}
        responses += [chase.get(f"/play{tail}", headers=cookie) for tail in PARTS]
    assert {response.status_code for response in responses} == {200}
    assert all('id="lines"' in response.text for response in responses[len(paths) :: len(PARTS)])
    return [(list(response.headers), response.data) for response in responses]


def with_pages(chase):
    """Each is opened in a browser whose cookie is the seat's name, and so is alike in a copy."""
    for name in ("Olga", "Priya", *HUNTERS):
        link = chase.text(name, "WEB")[0][1].rpartition("/")[2]
        with chase.clock():
            assert chase.services.seats.borrow(chase.state.id, link, contact_of(name))
    return chase


def pushed(chase, names):
    """What a worker would push next to each, if these pages were closed browsers', and when."""
    conversations, due = chase.services.conversations, []
    for contact in (chase.phone(name) for name in names):
        conversations.subscribe(contact, b"{}")
        while unshown := conversations.next_to_push(contact):
            due.append(unshown)
            conversations.note_shown(contact, unshown.number)
    return due


def public_after(chase, command):
    outcome = chase.would("Sam", command)
    assert not outcome.refusal
    return outcome.record.game.clues, outcome.record.game.result


def twins_of(chase, public):
    return [each for each in choices_of(chase) if public_after(chase, each) == public]


@seeds(8)
def test_two_games_with_the_same_clues_serve_hunters_the_same_bytes(redis, seed):
    """The second takes any other way that gives the same clues, for as long as there is one."""
    chance = Random(seed)
    one = with_pages(begun(redis, hints=seed % 4 > 0, robbery_hidden=seed % 2 == 0))
    one.do("Sam", cmd.At((chance.choice(TORONTO.stops).id,)))
    other, differed = one.copy(), 0
    while choices := choices_of(one):
        one.now = other.now = one.now + 60
        choice = chance.choice(choices)
        public = public_after(one, choice)
        if not twins_of(other, public):
            other.catch_up_with(one)
        one.do("Sam", choice)
        other.do("Sam", chance.choice(twins_of(other, public)))
        if one.state.result:
            break
        report = cmd.At((chance.choice(TORONTO.stops).id,))
        for game in (one, other):
            game.do("Dee", report)
        watchers = ["Olga", chance.choice(HUNTERS)]
        pushes = pushed(one, HUNTERS)
        assert pushes == pushed(other, HUNTERS)
        assert pushes, "the report is passed on to Dee's dispatcher"
        assert served(one, watchers) == served(other, watchers)
        differed += one.state.trail.route != other.state.trail.route
    assert differed


@pytest.mark.parametrize(
    "secret",
    [
        at("Dundas & Bathurst"),
        cmd.Black(),
        cmd.Black(STOP["Harbord & Bathurst"]),
        cmd.Undo(),
        at("Queen & Bathurst"),
    ],
    ids=["a move", "boarding black", "a black move", "an undo", "a stop out of order"],
)
def test_a_secret_changes_nothing_for_the_hunters_or_the_organizer(redis, secret):
    chase = with_pages(afternoon(redis, 3, hints=True))
    chase.now += 30
    before = served(chase, ["Olga", *HUNTERS])
    chase.do("Sam", secret)
    assert pushed(chase, ["Olga", *HUNTERS]) == []
    assert served(chase, ["Olga", *HUNTERS]) == before


@pytest.mark.parametrize("seed", range(4))
def test_a_lock_screen_shows_the_same_whatever_his_moves_and_pins(redis, seed):
    """From the lobby on, for every seat."""

    def lock_screens(chance):
        redis.flushall()
        game = Game(redis, TORONTO, now=NOON)
        game._chance.seed(chance.random())
        game.gather().begin("SET ROBBERY HIDDEN", "SET TURNS 2")
        start = chance.choice([stop for stop in TORONTO.numbered if TORONTO.reach(stop, CARS)])
        game.rob(start, " ".join(CARS))
        end = chance.choice(game.view("Sam").directions.rides).end
        game.text("Priya", f"get off at {end}", "MAP", "COMMANDS")
        game.text("Sam", f"AT {end}", "SOS")
        return [(each.to, each.public and each.body) for each in game.sent]

    one, other = (lock_screens(Random(f"{seed}/{twin}")) for twin in "ab")
    assert one == other
    assert any(words and "Mr. X declares" in words for _, words in one)


def test_his_own_side_does_see_a_secret_move(redis):
    chase = with_pages(afternoon(redis, 3))
    before = served(chase, ["Priya"])
    chase.do("Sam", at("Dundas & Bathurst"))
    assert served(chase, ["Priya"]) != before


def test_where_a_detective_is_sent_changes_nothing_for_his_side(redis):
    chase = with_pages(afternoon(redis, 3, hints=True))
    before, hunters = served(chase, ["Priya"]), served(chase, ["Marco"])
    chase.do("Ana", cmd.Go(STOP["Museum"]))
    assert served(chase, ["Priya"]) == before
    assert served(chase, ["Marco"]) != hunters


def test_a_map_link_shows_nothing_that_would_open_a_seat(redis):
    """Not even a version that a PIN could be worked out from."""
    chase = afternoon(redis, 3)
    view = chase.view("Ana")
    pages = [
        seat_pages.seat_page(seat_pages.screen_of(each, map_path(view), has_rematch=False))
        for each in (view, replace(view, pin="other", key="other"))
    ]
    assert pages[0] == pages[1]
    assert invitation_path(chase.state) not in chase.get(map_path(view)).text
