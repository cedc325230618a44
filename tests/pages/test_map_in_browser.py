"""The map and its marks, on the read-only page that MAP links to."""

import time

import pytest
from playwright.sync_api import expect

from scotland_yard_sms.language.wording.terms import map_path, replay_path
from scotland_yard_sms.rules import commands as cmd
from tests.browser import PHONE
from tests.pages.tapping import NEWS, SMALL_PHONE, find, headline, open_tab, press, stops
from tests.pages.toronto import AFTERNOON, STOP, TORONTO, afternoon, at


@pytest.fixture
def watch(shared_page, serve):
    def open_screen(chase, name, size=None, page=shared_page):
        if size:
            page.set_viewport_size(size)
        page.goto(serve(chase) + map_path(chase.view(name)))
        expect(page.locator(".pin").first).to_be_attached()
        return page

    return open_screen


def test_a_dispatcher_s_screen_follows_the_game_to_its_replay_and_a_rematch(redis, watch):
    chase = afternoon(redis, 0)
    screen = watch(chase, "Ana")
    expect(headline(screen)).to_have_text("Wait for the robbery")

    for _, name, command in AFTERNOON[:20]:
        chase.do(name, command)
    chase.do("Olga", cmd.Close((STOP["Bay"],)), cmd.Close("505 Dundas"), cmd.Pause())
    expect(headline(screen)).to_have_text("The game is paused")
    expect(screen.locator("#told li")).to_have_count(len(chase.state.clues))
    assert stops(screen, ".pin.seen") == {STOP["Wellesley"]}
    assert stops(screen, ".closure") == {STOP["Bay"]}
    assert STOP["Museum"] in stops(screen, ".pin.detective")
    assert screen.locator(".closed-hop").count()
    assert not stops(screen, ".pin.mr-x, .halo")
    expect(screen.locator("form, [name=command]")).to_have_count(0)

    chase.do("Olga", cmd.Resume(), cmd.Finish(anyway=True))
    expect(headline(screen)).to_have_text("The organizer ended the game")
    replay = screen.get_by_role("link", name="Watch the replay")
    expect(replay).to_have_attribute("href", replay_path(chase.view("Ana")))
    assert stops(screen, ".pin.mr-x") == {STOP["Wellesley"]}
    expect(screen.locator("main")).not_to_contain_text("min ago")

    chase.do("Olga", cmd.Rematch())
    expect(screen.locator(".banner")).to_contain_text("A rematch is on")


def test_his_side_s_screen_has_his_route_and_his_directions(redis, watch):
    screen = watch(afternoon(redis, 7), "Priya")
    assert stops(screen, ".pin.mr-x") == {STOP["College & Spadina"]}
    expect(screen.locator("#route li")).to_have_count(3)
    press(screen, "Queen's Park", "#flight-moves")
    expect(headline(screen)).to_contain_text("Get off at Queen's Park.")
    expect(screen.locator("[name=command]")).to_have_count(0)


def test_a_position_s_age_goes_by_the_server_s_clock(redis, watch, page):
    chase = afternoon(redis, 2, now=time.time() - 12.2 * 60)
    chase.do("Dee", at("King"))
    page.clock.install(time=time.time() + 3600)
    screen = watch(chase, "Ana", page=page)
    expect(screen.locator("#detectives time.stale")).to_have_text("12 min ago")
    expect(screen.locator(".pin.detective").first).to_have_text("Dee · 12 min")


def test_the_screen_says_when_it_has_lost_contact_and_when_its_link_has_died(redis, watch, page):
    chase = afternoon(redis, 2)
    screen = watch(chase, "Ana", page=page)
    contact = screen.locator("#contact")
    expect(contact).to_be_hidden()
    screen.route(NEWS, lambda route: route.fulfill(status=404, body="Tunnel not found"))
    expect(contact).to_contain_text("No contact")
    screen.unroute(NEWS)
    expect(contact).to_be_hidden()

    chase.do("Olga", cmd.Remove("Ana"))
    expect(screen.locator("h1")).to_have_text("The trail has gone cold")


def test_in_turn_2_every_stop_that_fits_is_in_view_and_listed(redis, watch):
    chase = afternoon(redis, 12, hints=True)
    screen, known = watch(chase, "Ana", SMALL_PHONE), chase.view("Ana").deduction
    assert stops(screen, "circle.bound-for") == known.ends
    assert stops(screen, ".halo") == known.stops
    listed = screen.locator("#whereabouts [data-pick] b").all_text_contents()
    assert sorted(map(int, listed)) == sorted(known.stops | known.ends)
    for stop in known.stops | known.ends:
        expect(screen.locator(f'.stop[data-stop="{stop}"] > rect').first).to_be_in_viewport(ratio=1)


def test_with_no_hints_a_trace_from_the_reveal_follows_every_move_since(redis, watch):
    chase = afternoon(redis, 12)
    screen, start = watch(chase, "Ana", SMALL_PHONE), STOP["Harbord & Bathurst"]
    ends = TORONTO.reach(start, [mode for clue in chase.state.clues[1:] for mode in clue.modes])
    find(screen, start)
    press(screen, "Trace")
    assert stops(screen, "circle.bound-for") == ends
    for stop in ends:
        expect(screen.locator("#traced")).to_contain_text(str(TORONTO.stop(stop)))
        expect(screen.locator(f'circle.bound-for[data-stop="{stop}"]')).to_be_in_viewport()
    press(screen, "Mark")
    screen.reload()
    expect(screen.locator(".marked")).to_have_attribute("data-stop", str(start))


def test_on_a_phone_the_map_opens_readable_on_what_matters_and_zooms(redis, watch):
    screen = watch(afternoon(redis, 35), "Ana", PHONE)
    sighting = screen.locator(".pin.seen circle")
    corners = [screen.locator(f'.stop[data-stop="{stop}"]') for stop in (1, 79)]
    expect(sighting).to_be_in_viewport(ratio=1)
    expect(corners[0]).not_to_be_in_viewport()
    assert screen.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    screen.get_by_label("Fit the map").click()
    for corner in corners:
        expect(corner).to_be_in_viewport(ratio=1)
    width = sighting.bounding_box()["width"]
    screen.locator("#viewport").press("+")
    assert sighting.bounding_box()["width"] > width
    screen.get_by_label("Fit the map").click()
    expect(corners[0]).not_to_be_in_viewport()


def test_two_fingers_zoom_the_map(redis, browser, serve):
    chase = afternoon(redis, 2)
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as phone:
        screen = phone.new_page()
        screen.goto(serve(chase) + map_path(chase.view("Ana")))
        sheet, touch = screen.locator("#viewport > svg"), phone.new_cdp_session(screen)
        width = sheet.bounding_box()["width"]
        for kind, reach in [("touchStart", 40), ("touchMove", 60), ("touchMove", 80)]:
            fingers = [{"x": 180 + side * reach, "y": 400} for side in (-1, 1)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert sheet.bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)


def test_no_tag_hides_another_nor_a_stop_once_its_number_can_be_read(redis, watch):
    chase = afternoon(redis, 0).rob(42, "streetcar streetcar bus")
    for name in ("Dee", "Marco", "Kim"):
        chase.do(name, cmd.At((68,)))
    screen = watch(chase, "Priya", PHONE)
    for key in "0+++++":
        screen.locator("#viewport").press(key)
        hidden = screen.evaluate("""() => {
          const boxes = (of) => [...document.querySelectorAll(of)]
            .map(e => e.getBoundingClientRect());
          const [tags, stops] = [boxes(".pin rect"), boxes("#viewport:not(.far) .stop > rect")];
          const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right
            && a.top < b.bottom && b.top < a.bottom;
          return tags.map(tag => [...tags, ...stops].filter(other => meet(tag, other)).length);
        }""")
        assert hidden == [0] * 4


def test_a_stop_is_found_as_people_type_it_or_by_a_tap_on_its_name(redis, watch):
    screen = watch(afternoon(redis, 2), "Ana", SMALL_PHONE)
    screen.locator(".round").click()
    for typed, first in {
        "king and spadina": "65 King & Spadina",
        "spadina n king": "65 King & Spadina",
        "saint george": "14 St George",
        "spadina": "13 Spadina",
        "dundas station": "46 TMU",
        "king & parliment": "70 King & Parliament",
        "1": "1 Dupont & Dufferin",
        "narnia": "No such stop. Try its number.",
    }.items():
        screen.locator("#search").fill(typed)
        expect(screen.locator("#found li").first).to_have_text(first)
    open_tab(screen, "map")
    screen.locator('.stop[data-stop="31"] .name').first.click()
    expect(screen.locator("#stop-name")).to_have_text("31 College & Spadina")
