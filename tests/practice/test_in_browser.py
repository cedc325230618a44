"""Practice on a small phone, with scripts."""

from playwright.sync_api import expect

from scotland_yard_sms.games.links import invitation_path
from tests.browser import browser, page  # noqa: F401
from tests.game import Game
from tests.pages.conftest import serve  # noqa: F401
from tests.simulator.test_chase import TORONTO


def test_a_dispatcher_goes_from_the_invitation_to_the_replay(redis, serve, page):  # noqa: F811
    game = Game(redis, TORONTO).invite("Sam")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(serve(game) + invitation_path(game.state))
    page.get_by_role("link", name="Play a practice game").click()
    page.get_by_role("button", name="Be a dispatcher").click()
    expect(page.locator("#tip")).to_contain_text("Declaring")
    expect(page.locator("#tip")).to_be_in_viewport(ratio=1)
    while (buttons := page.locator(".banner button")).count():
        expect(buttons.last).to_be_in_viewport(ratio=1)
        before = page.locator("#state").get_attribute("data-state")
        buttons.first.click()
        expect(page.locator("#state")).not_to_have_attribute("data-state", before)
    with page.expect_popup() as replay:
        page.locator("#moves").get_by_role("link", name="Watch the replay").click()
    expect(replay.value.locator("#scrub")).to_be_visible()
    page.get_by_role("link", name="Leave").click()
    expect(page.get_by_role("link", name="Play a practice game")).to_be_visible()
