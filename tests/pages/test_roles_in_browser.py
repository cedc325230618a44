"""Each role's page on a small phone, while the rest of the game is played by text."""

import re
import time

import pytest
from playwright.sync_api import expect

from scotland_yard_sms.games.links import invitation_path
from scotland_yard_sms.rules import commands as cmd
from tests.game import Game
from tests.pages.tapping import (
    SMALL_PHONE,
    confirm,
    declare,
    find,
    headline,
    open_tab,
    press,
    say,
    sit,
    skip_settling,
    stops,
)
from tests.pages.toronto import STOP, TORONTO, begun
from tests.processes import eventually


@pytest.fixture
def seat(shared_page, serve):
    return lambda chase, name, page=shared_page: sit(page, chase.tab_of(name), serve(chase))


@pytest.fixture
def chase(redis):
    return begun(redis, now=None, hints=True).rob(65, "streetcar subway subway")


def places_of(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


def expect_room_for_the_map(page):
    """And that neither the headline nor a button has to be scrolled to."""
    assert page.locator("#map").bounding_box()["height"] >= 0.45 * SMALL_PHONE["height"]
    for each in (headline(page), *page.locator(".dock .act:visible").all()):
        expect(each).to_be_in_viewport(ratio=0.99)


# Mr. X


def test_he_chooses_a_plan_by_where_it_ends(redis, seat):
    chase = begun(redis, now=None)
    chase.text("Sam", "AT 65")
    sam, ends = seat(chase, "Sam"), chase.view("Sam").directions.ends
    assert stops(sam, "circle.bound-for") == set().union(*ends.values())
    expect_room_for_the_map(sam)
    find(sam, "Museum")
    expect(sam.locator("#stop .plan")).to_have_count(sum(23 in each for each in ends.values()))
    press(sam, "streetcarsubwaysubway", "#stop")
    assert stops(sam, "circle.bound-for") == ends["streetcar", "subway", "subway"]
    press(sam, "Declare it")
    assert eventually(lambda: chase.view("Sam").his.plan) == ("streetcar", "subway", "subway")
    press(sam, "I got off at")
    expect(sam.locator(".ride", has_text="for Museum")).to_have_text(re.compile("To 44"))


def test_his_directions_stay_through_messages_and_a_reload_until_he_reports(chase, seat):
    chase.text("Sam", "AT 66")
    sam, directions = seat(chase, "Sam"), "Ride Line 1 towards Finch. Get off at King."
    expect_room_for_the_map(sam)
    press(sam, "To 68 King")
    chase.text("Priya", "nobody near king")
    chase.text("Dee", "AT 44")
    expect(sam.locator("#news")).to_contain_text("nobody near king")
    expect(headline(sam)).to_have_text(directions)
    sam.reload()
    expect(headline(sam)).to_have_text(directions)
    expect_room_for_the_map(sam)


def test_he_declares_and_rides_a_whole_turn_with_no_signal_and_can_undo(
    redis, seat, page, dead_connection
):
    chase = begun(redis, now=None)
    chase.text("Sam", "AT 65")
    skip_settling(page)
    sam = seat(chase, "Sam", page)
    sam.context.route("**/play", dead_connection)
    declare(sam, "streetcar", "subway", "subway")
    expect(sam.locator("#contact")).to_contain_text("Declare streetcar, subway, subway")
    press(sam, "I got off at")
    for words in (
        "To 68 King",
        "I got off at",
        "Undo",
        "To 44",
        "I got off at",
        "To 23",
        "got off",
    ):
        press(sam, words, "#flight-moves")
    expect(headline(sam)).to_have_text("Find a signal before riding on")
    assert chase.route == [65]
    sam.context.unroute("**/play")
    sam.reload()
    expect(headline(sam)).to_have_text("Plan the first ride")
    assert chase.route == [65, 66, 44, 23]


def test_he_rides_on_the_black_ticket_and_goes_off_plan(chase, seat):
    chase.text("Sam", "AT 66")
    sam = seat(chase, "Sam")
    confirm(sam, "Ticket")
    expect(headline(sam)).to_contain_text("on the ticket")
    press(sam, "To 67")
    press(sam, "I got off at")
    expect(sam.locator("#route li").first).to_contain_text("black ticket to 67")
    press(sam, "Off plan", "#tools")
    expect(sam.locator("#tip")).to_contain_text("Tap the stop that you are at")
    find(sam, "Osgoode")
    confirm(sam, "Off plan here")
    expect(sam.locator("#told")).to_contain_text("Went off plan at 56 Osgoode")


def test_a_shoot_out_is_at_hand_and_his_directions_stay_in_sight(chase, seat):
    sam = seat(chase, "Sam")
    confirm(sam, "Shoot-out", answer="Kim")
    expect(sam.locator("#now")).to_contain_text("to 66 St Andrew")
    expect_room_for_the_map(sam)
    press(sam, "Rock")
    expect(headline(sam)).to_have_text("Wait for Kim to throw")
    chase.text("Kim", "SCISSORS")
    expect(headline(sam)).to_contain_text("Get off at St Andrew")


# The hunters


def test_whoever_sent_an_sos_can_tell_both_sides_what_is_wrong(chase, seat):
    sam, dee = chase.tab_of("Sam"), seat(chase, "Dee")
    chase.text("Dee", "SOS")
    open_tab(dee, "chat")
    dee.get_by_label("Who gets it").select_option(label="To everyone, as an SOS")
    say(dee, "twisted my ankle at union")
    assert eventually(lambda: "twisted my ankle at union" in sam.get().text)


def test_a_dispatcher_sends_a_detective_with_a_tap_and_her_side_sees_it(chase, seat):
    ana = seat(chase, "Ana")
    expect_room_for_the_map(ana)
    ana.locator('.stop[data-stop="46"] > rect').click(force=True)
    press(ana, "Send Dee here")
    expect(headline(ana)).to_have_text("Dee is heading to TMU")
    chase.text("Ben", "GO 23")
    expect(ana.locator(".way .goal")).to_have_count(2)
    assert stops(ana, ".way .goal") == {46, 23}


def test_a_detective_s_buttons_keep_their_places_and_a_claim_takes_two_taps(chase, seat):
    chase.text("Ana", "GO 54")
    dee = seat(chase, "Dee")
    expect_room_for_the_map(dee)
    before = places_of(dee, "#tools > .row > *, #moves .act")
    for leg in chase.view("Dee").way_of("Dee"):
        expect(headline(dee)).to_contain_text(TORONTO.stop(leg.stops[-1]).name)
        press(dee, "I am at")
    expect(headline(dee)).to_have_text("Watch for Mr. X at Queen & Bathurst")
    expect(dee.locator("#tools")).to_contain_text("Undo Queen & Bathurst")
    assert places_of(dee, "#tools > .row > *, #moves .act") == before

    dee.locator("#tools summary").first.evaluate(
        "summary => { summary.click(); summary.parentElement.querySelector('button').click(); }"
    )
    expect(dee.locator(".menu[open]")).to_be_visible()
    expect(dee.locator("#lines .own").last).not_to_contain_text("tagged")
    press(dee, "I tagged him")
    expect(headline(dee)).to_have_text("Wait for Mr. X to answer")


def test_a_detective_who_is_out_gets_the_way_to_hq_that_a_text_would_give(chase, seat):
    chase.do("Dee", cmd.Lost())
    [(_, by_text)] = chase.text("Dee", "AT 54")
    dee = seat(chase, "Dee")
    expect_room_for_the_map(dee)
    press(dee, "Way to HQ")
    expect(dee.get_by_text("Tap the stop that you are at.")).to_be_visible()
    find(dee, "Queen & Bathurst")
    way = by_text.partition("back at HQ. ")[2].removesuffix(" Then text HQ.")
    expect(dee.locator("#stop-buttons")).to_have_text(f"To HQ: {way}")


def test_the_tab_that_pauses_also_resumes(chase, seat):
    dee = seat(chase, "Dee")
    open_tab(dee, "game")
    confirm(dee, "Pause the game", "#game")
    press(dee, "Resume", "#game")
    expect(dee.locator("#game [data-key=pause]")).to_be_visible()


def test_news_closes_no_menu_and_wipes_no_typing_and_back_closes_what_is_open(chase, seat):
    dee = seat(chase, "Dee")
    open_tab(dee, "chat")
    dee.get_by_label("Message").fill("half a thou")
    chase.text("Ana", "GO 23")
    expect(headline(dee)).to_contain_text("Museum")
    expect(dee.get_by_label("Message")).to_be_focused()
    expect(dee.get_by_label("Message")).to_have_value("half a thou")

    open_tab(dee, "map")
    press(dee, "Shoot-out")
    chase.text("Ana", "AT 66")
    expect(dee.locator("#tools")).to_contain_text("Undo St Andrew")
    expect(dee.locator(".menu[open]")).to_be_visible()
    dee.go_back()
    expect(dee.locator(".menu[open]")).to_have_count(0)
    find(dee, "Union")
    dee.go_back()
    expect(dee.locator("#stop")).to_be_hidden()
    assert dee.url.endswith("/play")


def test_a_role_is_read_whole_and_a_guess_is_one_tap_from_done(redis, seat):
    chase = Game(redis, TORONTO).gather()
    dee = seat(chase, "Dee")
    chase.begin()
    expect(dee.locator("#news li", has_text="You are a detective")).to_be_in_viewport(ratio=1)
    chase.rob(65, "streetcar subway subway")
    say(dee, "got him!")
    press(dee, "I tagged him", "#lines")
    eventually(lambda: chase.view("Sam").standoffs)


def test_the_head_start_counts_down_by_the_server_s_clock(redis, seat):
    chase = Game(redis, TORONTO, now=time.time()).gather().begin("SET HEADSTART 10")
    dee = seat(chase.rob(65, "streetcar subway subway"), "Dee")
    expect(headline(dee)).to_have_text("Wait at HQ, 71 Union")
    expect(dee.locator(".eyebrow")).to_contain_text(re.compile(r"Head start 9:[2-5]\d"))
    chase.wait(600)
    expect(headline(dee)).to_contain_text("Go!")


def test_if_allowed_the_page_reports_a_stop_by_itself_but_never_a_poor_fix(chase, seat, page):
    def stand_at(name, accuracy):
        stop = TORONTO.stop(STOP[name])
        fix = {"latitude": stop.lat + 0.0002, "longitude": stop.lon, "accuracy": accuracy}
        page.context.set_geolocation(fix)

    sent = []
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    page.context.grant_permissions(["geolocation"])
    page.clock.install()
    stand_at("King", accuracy=300)
    dee = seat(chase, "Dee", page)
    press(dee, "Report a stop")
    dee.get_by_label("Report my stops by GPS").check()
    expect(dee.locator("#tracking-note")).to_contain_text("too poor")
    page.clock.run_for(6000)
    stand_at("Osgoode", accuracy=15)
    expect(dee.locator("#tracking-note")).to_be_empty()
    page.clock.run_for(12_000)
    expect(dee.locator("#lines .own")).to_have_text([re.compile("At 56 Osgoode")])
    press(dee, "Near me")
    expect(dee.locator("#found li").first).to_contain_text("56 Osgoode")
    assert not [request for request in sent if re.search(r"43\.6|79\.3", request)]


# The organizer


def unfold(page, player):
    page.locator(f'#players [data-key="{player}"] > .fold > summary').click()


def test_the_organizer_renames_replaces_a_no_show_removes_and_hands_over(redis, seat):
    chase = begun(redis, now=None)
    olga = seat(chase, "Olga")
    open_tab(olga, "game")
    unfold(olga, "Kim")
    olga.locator("[data-key=Kim]").get_by_label("Name").fill("Kimi")
    press(olga, "Rename")
    unfold(olga, "Kimi")
    confirm(olga, "Make Mr. X")
    expect(olga.locator("#players [data-key=Kimi] .tag")).to_have_text("Mr. X")
    unfold(olga, "Sam")
    confirm(olga, "Remove", "[data-key=Sam]")
    confirm(olga, "Let them join again")
    expect(olga.get_by_text("Sam was removed.")).to_have_count(0)
    confirm(olga, "Make organizer", "[data-key=Kimi]")
    expect(olga.locator("h1")).to_have_text("This browser has no seat")
    assert chase.state.organizer == "Kimi"


def test_the_organizer_lets_one_in_and_turns_another_away(chase, seat):
    olga, path = seat(chase, "Olga"), invitation_path(chase.state)
    friend, stranger = chase.tab(), chase.tab()
    for tab in (friend, stranger):
        tab.post(path, name="Zed")
    open_tab(olga, "game")
    expect(olga.locator("#game-tab .badge")).to_have_text("2")
    press(olga, "Turn Zed away", f'.request[data-key*="{stranger.contact[-4:]}"]')
    expect(olga.locator("#game-tab .badge")).to_have_text("1")
    confirm(olga, "Let Zed in", ".request")
    eventually(lambda: friend.get(f"{path}?asked").request.path == "/play")
    assert 'class="notice"' in stranger.get(f"{path}?asked").text


def test_the_organizer_rules_on_one_of_two_claims(chase, seat):
    olga = seat(chase, "Olga")
    for name in ("Dee", "Kim"):
        chase.do(name, cmd.Tag())
    confirm(olga, "Throw out Dee's claim", "#moves")
    expect(headline(olga)).to_have_text("A claim by Kim is open")
    confirm(olga, "Uphold Kim's claim", "#moves")
    expect(headline(olga)).to_have_text("Kim tagged Mr. X")


def test_an_organizer_who_is_asked_to_rule_on_her_own_detective_is_told_to(chase, seat):
    chase.text("Olga", "HOST Ana")
    ana = seat(chase, "Ana")
    for name, text in (("Dee", "TAG"), ("Sam", "DISPUTE"), ("Dee", "APPEAL")):
        chase.text(name, text)
    expect(headline(ana)).to_have_text("Rule on Dee's claim")
    expect(ana.locator("#news > li", has_text="Uphold")).to_have_count(1)
    confirm(ana, "Uphold Dee's claim", "#moves")
    expect(headline(ana)).to_have_text("Dee tagged Mr. X")


def test_the_organizer_closes_a_stretch_on_the_map_and_opens_it(chase, seat):
    olga = seat(chase, "Olga")
    find(olga, "St George")
    confirm(olga, "Closure", answer="Close 1 Yonge-University from here")
    find(olga, "Union")
    press(olga, "from 14 St George to 71 Union", "#stop")
    expect(olga.locator(".closed-hop")).to_have_count(6)
    find(olga, "Union")
    confirm(olga, "Closure", answer="Close 1 Yonge-University from here")
    find(olga, "St George")
    expect(olga.locator("#stop-buttons")).to_contain_text("closed already")
    open_tab(olga, "game")
    press(olga, "Open", "#closures .request")
    expect(olga.locator(".closed-hop")).to_have_count(0)


def test_the_lobby_shows_each_rule_as_it_stands_and_moves_hq_on_the_map(redis, seat):
    chase = Game(redis, TORONTO).gather()
    olga = seat(chase, "Olga")
    chase.text("Olga", "SET TURNS 7")
    expect(olga.get_by_label("Turns").first.locator(":checked")).to_have_text("7")
    press(olga, "Change")
    find(olga, "Museum")
    press(olga, "Make it HQ")
    expect(olga.locator('.stop[data-stop="23"]')).to_contain_text("HQ")
