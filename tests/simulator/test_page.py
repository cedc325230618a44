"""The demo's page."""

import dataclasses
import re
import socket

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.language.wording.terms import map_path
from scotland_yard_sms.simulator.cast import ORGANIZER
from scotland_yard_sms.simulator.demo import auto
from scotland_yard_sms.simulator.demo.page import room as rooms
from scotland_yard_sms.simulator.demo.page.app import create_app, serving
from scotland_yard_sms.simulator.demo.page.phones import display_of
from scotland_yard_sms.simulator.demo.party import is_over
from scotland_yard_sms.simulator.stack import Stack, Stalled
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from tests.browser import PHONE, browser, page  # noqa: F401
from tests.simulator.playing import BEN, CLEO, GUS, NoStack, suggestion

expect.set_options(timeout=20_000)

TORONTO = load_board("toronto")
on_the_real_stack = pytest.mark.parametrize("stack", ["real"], indirect=True)


@pytest.fixture(scope="module")
def real_stack():
    with StandIn() as twilio, Stack(twilio) as running:
        yield running


@pytest.fixture
def stack(request, redis):
    """A game with no processes around it, unless the test asks for the real ones."""
    is_real = hasattr(request, "param")
    return request.getfixturevalue("real_stack") if is_real else NoStack(redis, TORONTO)


@pytest.fixture
def room(stack):
    room = rooms.Room(stack, TORONTO, seed=3)
    yield room
    room.clear()


@pytest.fixture
def url(room):
    with socket.create_server(("127.0.0.1", 0)) as listener, serving(room, listener) as url:
        yield url


def bots_play(room):
    """Until they must wait for a person, or the game is over."""
    while room.tick() or not (room.party.cues or is_over(room.party.views())):
        pass
    return room.party.views()


def is_answer_to_a_text(response):
    return response.request.method == "POST" and response.url.endswith("/play")


def start(room, seat):
    """Seat a person, who joins under their seat's name, and play up to their first move."""
    client = create_app(room).test_client()
    client.post("/begin", data={"seat": seat.name})
    bots_play(room)
    client.post(f"/{seat.name}/play", data={"text": suggestion(room.party, seat)})
    return client, bots_play(room)


@pytest.mark.deep
@on_the_real_stack
def test_a_newcomer_plays_mr_x_by_its_hints_and_scrubs_the_replay(room, url, page):  # noqa: F811
    page.goto(url)
    page.get_by_role("button", name="Play Mr. X").click()
    expect(page.locator("#phone-Gus")).to_be_visible()
    seat_page = page.frame_locator("#page iframe")
    while not is_over(views := bots_play(room)):
        hint = suggestion(room.party, GUS)
        if GUS in views and views[GUS].secrets and len(views[GUS].his.route) == 2:
            expect(seat_page.locator(".pin.mr-x")).to_have_attribute(
                "data-stop", str(views[GUS].his.stop)
            )
        with page.expect_response(is_answer_to_a_text):
            page.locator(f'#cue-Gus .options:not([inert]) button[value="{hint}"]').click()
    route = views[GUS].route
    expect(page.locator("#texts-Gus")).to_contain_text("Game over")
    expect(seat_page.locator("#now")).to_contain_text(re.compile("wins?!"))

    with page.expect_popup() as popup:
        page.get_by_role("link", name="Watch the replay").click()
    replay = popup.value
    for key, step in (("End", route[-1]), ("Home", route[0])):
        replay.locator("#scrub").press(key)
        expect(replay.locator(".pin.mr-x")).to_have_attribute("data-stop", str(step.stop))


@on_the_real_stack
def test_a_detective_texts_and_calls_from_a_small_screen(room, url, page):  # noqa: F811
    start(room, BEN)
    page.set_viewport_size(PHONE)
    page.goto(url)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for text in ("<b>hello</b> there", "map"):
        page.get_by_label("Text from Ben").fill(text)
        page.keyboard.press("Enter")
    expect(page.locator("#texts-Cleo")).to_contain_text("<b>hello</b> there")
    link = room.stack.url + map_path(room.stack.queries.view(BEN.phone))
    expect(page.locator("#texts-Ben a").last).to_have_attribute("href", link)

    bots_play(room)
    page.get_by_role("button", name="Call").click()
    for key in f"{room.stack.queries.view(BEN.phone).pin}147#1":
        page.locator(".keypad").get_by_role("button", name=key).click()
    expect(page.locator("#call-Ben")).to_contain_text("forty-seven")
    expect(page.locator("#texts-Ben")).to_be_visible()
    expect(page.locator("#cue-Ben .scene")).to_contain_text("You are at")
    page.get_by_role("button", name="Hang up").click()
    expect(page.get_by_label("Text from Ben")).to_be_visible()
    positions = room.stack.queries.view(BEN.phone).positions
    assert ("Ben", 47) in [(each.detective, each.stop) for each in positions]


@on_the_real_stack
def test_the_phone_and_the_page_of_whoever_must_move_are_in_sight(room, url, page):  # noqa: F811
    room.begin([GUS, BEN, ORGANIZER])
    page.goto(url)
    expect(page.locator("#phone-Ada h2")).to_contain_text("organizer")
    for player in (ORGANIZER, GUS, ORGANIZER, BEN):
        while bots_play(room) is not None and [*room.party.cues] != [player]:
            up = next(iter(room.party.cues))
            with room.lock:
                room.party.text(up, suggestion(room.party, up))
        expect(page.locator(f"#cue-{player.name} .scene")).to_be_in_viewport(ratio=0.9)
    seat_page = page.frame_locator("#page iframe")
    expect(seat_page.locator("#now")).to_contain_text("Ben")
    seat_page.locator(".round").click()
    seat_page.locator("#search").fill("st andrew")
    seat_page.locator("#found button").first.click()
    seat_page.locator("#stop-buttons").get_by_role("button", name="I am here").click()
    expect(page.locator("#texts-Ben")).to_contain_text("Noted: Ben at 66 St Andrew")


@on_the_real_stack
def test_a_seats_page_has_a_pages_wording_of_what_its_phone_is_texted(room):
    client, _ = start(room, CLEO)
    assert "GO &lt;stop&gt; sends Ben" in client.get("/").text
    seat_page = client.get("/Cleo/play").text
    assert "The head start is over" in seat_page
    assert "GO &lt;stop&gt; sends Ben" not in seat_page


def test_mr_x_is_shown_a_bots_choice_first_and_warned_of_dead_ends(room):
    client, _ = start(room, GUS)
    for text in ("AT Dufferin", "DECLARE bus bus bus"):
        client.post("/Gus/play", data={"text": text})
    view = bots_play(room)[GUS]
    assert view.directions.black
    phone = display_of(room, room.party, peek=False, page_of="Gus").on_page
    assert phone.suggestions[0][0] in [f"AT {ride.end}" for ride in view.directions.rides]

    [ride, *_] = view.directions.rides
    at_a_dead_end = replace(view)
    vars(at_a_dead_end)["directions"] = replace(view.directions, rides=(), dead_ends=(ride,))
    notes = dict(dataclasses.replace(phone, view=at_a_dead_end).suggestions)
    assert notes[f"AT {ride.end}"].endswith("a dead end")


def test_once_the_demo_has_ended_its_page_says_so_and_offers_nothing(room, page):  # noqa: F811
    start(room, BEN)
    with socket.create_server(("127.0.0.1", 0)) as listener, serving(room, listener) as url:
        page.goto(url)
        expect(page.locator("#page iframe")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("The demo has ended")
    for offer in ("#page iframe", "#cue-Ben", "#banner"):
        expect(page.locator(offer)).to_be_hidden()


def test_a_hunter_is_sent_nothing_of_the_other_side_without_asking(room):
    client, _ = start(room, BEN)
    secrets = ['id="phone-Gus"', 'id="phone-Hana"', "DECLARE", "/Gus/play"]
    assert all(secret in client.get("/?peek&page=Gus").text for secret in secrets)
    assert not any(secret in client.get("/?page=Gus").text for secret in secrets)
    client.post("/Ben/swap")
    assert not any(secret in client.get("/").text for secret in secrets)


def test_bad_requests_are_refused_and_change_nothing(room):
    client = create_app(room).test_client()
    assert client.post("/Ben/play", data={"text": "hello"}).status_code == 409
    assert client.post("/begin", data={"seat": "Nobody"}).status_code == 404
    assert client.post("/begin", headers={"Origin": "https://other.example"}).status_code == 403
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400
    assert room.party is None
    client.post("/begin")
    assert client.post("/Ben/play", data={"text": "x" * 1601}).status_code == 413
    assert room.party.screen(BEN) == []


@on_the_real_stack
def test_a_game_that_stands_still_says_whom_it_waits_for(room, monkeypatch):
    monkeypatch.setattr(auto, "PATIENCE_SECONDS", 0.5)
    room.begin([BEN])
    bots_play(room)
    with pytest.raises(Stalled, match="waiting for Ben"):
        list(auto.play(room.party))
