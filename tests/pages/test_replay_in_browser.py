import pytest
from playwright.sync_api import expect

from scotland_yard_sms.language.wording.terms import replay_path
from scotland_yard_sms.rules import commands as cmd
from tests.browser import PHONE
from tests.pages.toronto import BUS, STOP, afternoon, begun


@pytest.fixture
def url(redis, serve):
    chase = afternoon(redis)
    return serve(chase) + replay_path(chase.view("Dee"))


@pytest.fixture
def replay(shared_page, url):
    shared_page.goto(url)
    return shared_page


def expect_mr_x_at(replay, name):
    expect(replay.locator(".pin.mr-x")).to_have_attribute("data-stop", str(STOP[name]))


def test_the_keyboard_scrubs_both_ways(replay):
    expect_mr_x_at(replay, "Harbord & Bathurst")
    expect(replay.locator(".halo")).to_have_count(1)
    for _ in range(2):
        replay.keyboard.press("ArrowRight")
    expect_mr_x_at(replay, "College & Bathurst")
    assert replay.locator(".halo").count() > 1

    replay.locator("#scrub").press("End")
    expect(replay.locator("#caption")).to_contain_text("Kim tagged Mr. X")
    expect(replay.locator(".pin.detective")).to_have_count(3)
    expect(replay.locator(".leg.black")).to_have_count(1)

    replay.locator("#scrub").press("Home")
    expect(replay.locator(".leg, .track, .pin.detective")).to_have_count(0)


def test_it_plays_pauses_and_stops_at_the_result(page, url):
    page.clock.install()
    page.goto(url)
    page.keyboard.press(" ")
    page.clock.run_for(5000)
    page.get_by_label("Pause").click()
    paused_at = page.locator("#scrub").input_value()
    page.clock.run_for(5000)
    assert page.locator("#scrub").input_value() == paused_at != "0"

    page.get_by_label("Play").click()
    page.clock.run_for(90_000)
    expect(page.locator("#moments li").last).to_have_attribute("aria-current", "step")
    expect(page.get_by_label("Play")).to_be_visible()


def test_choosing_a_near_miss_shows_it_even_on_a_phone(replay):
    replay.set_viewport_size(PHONE)
    replay.locator("#near-misses button").first.click()
    expect_mr_x_at(replay, "Queen's Park")
    expect(replay.locator(".spotlight")).to_be_in_viewport()
    assert replay.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_saved_replay_works_from_disk_and_asks_for_nothing(page, url, tmp_path):
    page.goto(url)
    key, saved, asked = page.url.rsplit("/")[-1], tmp_path / "saved.html", []
    with page.expect_download() as download:
        page.locator("#save").click()
    download.value.save_as(saved)
    assert key not in saved.read_text(encoding="utf-8")

    page.on("request", lambda request: asked.append(request.url))
    page.goto(saved.as_uri())
    page.locator("#scrub").press("End")
    expect_mr_x_at(page, "Queen & River")
    assert [url for url in asked if not url.startswith("data:")] == [saved.as_uri()]


def test_it_opens_on_the_robbery_even_if_detectives_reported_before_it(redis, page, serve):
    chase = begun(redis)
    for name in ("Dee", "Marco"):
        chase.do(name, cmd.At((STOP["Union"],)), after=60)
    chase.do("Sam", cmd.At((STOP["Dufferin"],)), cmd.Declare((BUS,) * 3), cmd.Lost(), after=60)
    page.clock.install()
    page.goto(serve(chase) + replay_path(chase.view("Dee")))
    expect_mr_x_at(page, "Dufferin")
    page.keyboard.press(" ")
    page.clock.run_for(90_000)
    expect(page.locator("#moments li").last).to_have_attribute("aria-current", "step")
    expect(page.locator(".pin.detective")).to_have_count(2)


def test_a_near_miss_is_listed_once(replay):
    first = replay.locator("#near-misses span").first.text_content()
    expect(replay.get_by_text(first, exact=True)).to_have_count(1)
