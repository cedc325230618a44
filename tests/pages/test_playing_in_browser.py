"""Whole games by taps alone, at phone size, against the real processes."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from scotland_yard_sms.simulator.stack import ORGANIZER, Stack
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from tests.browser import no_errors_in
from tests.game import Game
from tests.pages.tapping import SMALL_PHONE, confirm, declare, find, headline, press, say
from tests.pages.toronto import STOP
from tests.processes import Command, eventually


@pytest.fixture
def new_phone(browser):
    with ExitStack() as exits:

        def open_at(url, **options):
            context = browser.new_context(viewport=SMALL_PHONE, has_touch=True, **options)
            exits.enter_context(context)
            exits.enter_context(no_errors_in(context))
            page = context.new_page()
            page.goto(url)
            return page

        yield open_at


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Each test starts a game of its own on it."""
    with Command("play", tmp_path_factory.mktemp("play"), PUBLIC_URL="") as server:
        eventually(lambda: server.health() == 200)
        server.link = eventually(lambda: re.search(r"http\S+/o/\w+", server.log))[0]
        yield server


def join(page, name):
    page.locator("[name=name]").first.fill(name)
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page.locator(".eyebrow")).to_contain_text(name)
    return page


def choose(page, setting, value):
    page.locator(f'form[data-key="{setting}"] select:visible').select_option(label=value)


def unfold(page, player):
    page.locator(f'#players [data-key="{player}"] > .fold > summary').click()


@pytest.mark.deep
def test_a_whole_game_through_a_tunnel_and_a_restart(server, new_phone):
    sam = new_phone(server.link)
    press(sam, "Start a game")
    invitation = sam.locator("#invitation").get_attribute("href")
    join(sam, "Sam")
    dee, ana = (join(new_phone(invitation), name) for name in ("Dee", "Ana"))
    unfold(sam, "Sam")
    press(sam, re.compile("(Make|Keep as) Mr. X"), "#players")  # the lot may have drawn him
    unfold(sam, "Sam")
    unfold(sam, "Dee")
    choose(sam, "Dispatcher", "Ana")
    choose(sam, "Turns", "1")
    choose(sam, "Head start", "0 min")
    expect(dee.locator('[data-key="Head start"]')).to_contain_text("0 min")
    confirm(sam, "Begin", "#moves")

    expect(headline(sam)).to_contain_text("rob it")
    find(sam, "King & Spadina")
    press(sam, "Rob this stop")
    declare(sam, "streetcar", "subway", "subway")
    press(ana, "Where is he?")
    press(ana, "Send Dee", '#bound-for [data-key="23"]')
    expect(headline(dee)).to_have_text("Ride Line 1 towards Vaughan. Get off at Museum.")
    say(ana, "he is on the university line")
    expect(dee.locator("#news")).to_contain_text("Ana says: he is on the university line")
    press(dee, "I am at")
    expect(sam.locator(".pin.detective")).to_have_attribute("data-stop", str(STOP["Museum"]))

    sam.context.set_offline(True)
    press(sam, "I got off at")
    press(sam, "St Patrick", "#flight-moves")
    press(sam, "I got off at")
    server.__exit__()
    sam.context.set_offline(False)
    sam.reload()
    expect(sam.locator("#contact")).to_contain_text("At 66 St Andrew; At 44 St Patrick")
    expect(sam.locator(".pin.mr-x")).to_have_attribute("data-stop", str(STOP["St Patrick"]))
    expect(sam.locator("#flight-moves")).to_contain_text("Museum")
    confirm(dee, "Claim a tag")
    server.start()

    expect(sam.locator("#route li").first).to_contain_text("44 St Patrick")
    expect(sam.locator("#lines .own", has_text="At 66")).to_have_count(1)
    expect(headline(sam)).to_have_text("Dee claims a tag")
    confirm(sam, "I was caught", "#moves")
    expect(headline(dee)).to_have_text("Dee tagged Mr. X")

    press(sam, "Play again")
    expect(dee.locator("#players [data-key=Dee]")).to_contain_text("1 win")


@pytest.fixture
def organizer(server, new_phone):
    page = new_phone(server.link)
    press(page, "Start a game")
    eventually(lambda: page.evaluate("caches.match('/play').then(Boolean)"))
    page.evaluate("navigator.serviceWorker.ready")
    return page


def test_taps_made_in_two_tabs_with_no_signal_are_all_sent(organizer):
    other = organizer.context.new_page()
    other.goto(organizer.url)
    organizer.context.set_offline(True)
    say(organizer, "SOS my ankle")
    say(other, "RULES")
    expect(organizer.locator("#contact")).to_contain_text("call 911 or 112")
    organizer.close()
    other.context.set_offline(False)
    expect(other.locator("#lines .own")).to_contain_text(["SOS my ankle", "RULES"])


def test_the_taps_of_a_page_that_is_closed_are_sent_in_the_background(organizer, server):
    invitation = organizer.locator("#invitation").get_attribute("href")
    organizer.context.set_offline(True)
    organizer.get_by_label("Meeting").fill("by the clock")
    press(organizer, "Save")
    expect(organizer.locator("#contact")).to_contain_text("Waiting to send: by the clock")
    eventually(lambda: organizer.evaluate("caches.has('taps')"))
    organizer.goto("about:blank")
    organizer.context.set_offline(False)
    eventually(lambda: "by the clock" in organizer.request.get(invitation).text())


def test_with_no_signal_the_invitation_leads_to_the_seat_and_any_other_link_to_our_page(organizer):
    invitation = organizer.locator("#invitation").get_attribute("href")
    eventually(lambda: organizer.evaluate("caches.match('/offline').then(Boolean)"))
    organizer.context.route("**", lambda route: route.abort())
    organizer.goto(invitation)
    expect(headline(organizer)).to_have_text("Invite your friends")
    organizer.goto(invitation.replace("/j/", "/r/"))
    expect(organizer.locator("h1")).to_have_text("No signal")


def test_a_page_that_loses_its_seat_keeps_no_copy_of_it(organizer):
    confirm(organizer, "Give up your seat")
    expect(organizer.locator("h1")).to_have_text("This browser has no seat")
    assert not organizer.evaluate("caches.match('/play').then(Boolean)")


def test_a_game_of_one_page_one_phone_that_texts_and_one_that_calls(new_phone):
    with StandIn() as twilio, Stack(twilio) as stack:
        game = Game.on(stack, {"Olga": ORGANIZER}).invite("Sam", "Dee")
        invitation = stack.queries.invitation(game.view("Olga").game)
        ana = join(new_phone(stack.url + invitation.path), "Ana")
        game.text("Olga", "MRX Sam", "PAIR Dee Ana", "SET HEADSTART 0", "BEGIN ANYWAY")

        def sam_calls(keys):
            twilio.dial(game.phone("Sam")).press(f"{game.view('Sam').pin} {keys}")

        sam_calls("1 65# 1 2 211 1")
        expect(ana.locator("#now")).to_contain_text("Seen at 65 King & Spadina")
        say(ana, "he is heading east")
        eventually(
            lambda: "Ana says: he is heading east" in "".join(twilio.inbox(game.phone("Dee")))
        )
        game.text("Dee", "TAG")
        sam_calls("4 1 1")
        expect(headline(ana)).to_have_text("Dee tagged Mr. X")


def test_a_whole_game_with_no_script(server, new_phone):
    sam = new_phone(server.link, java_script_enabled=False)
    press(sam, "Start a game")
    invitation = sam.locator("#invitation").get_attribute("href")
    dee = join(new_phone(invitation, java_script_enabled=False), "Dee")
    join(sam, "Sam")
    choose(sam, "Head start", "0 min")
    press(sam, "Set", '[data-key="Head start"]')
    say(sam, "MRX Sam")
    confirm(sam, "Begin", "#moves")

    sam.get_by_label("Stop", exact=True).fill("king n spadina")
    press(sam, "OK")
    confirm(sam, "Declare a plan", answer="streetcar, subway, subway")
    press(sam, "At 66 St Andrew")
    expect(sam.locator("#now")).to_contain_text("Line 1 towards Finch to 68 King")
    dee.get_by_text("Reload for news").click()
    confirm(dee, "Claim a tag")
    sam.reload()
    confirm(sam, "I was caught", "#moves")
    expect(headline(sam)).to_have_text("Dee tagged Mr. X")
