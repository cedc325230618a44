"""What a thumb does on a seat's page, for the tests that run in Chromium."""

import re

from playwright.sync_api import expect

from webhooks.play import COOKIE

SMALL_PHONE = {"width": 360, "height": 640}
NEWS = re.compile(r"/news(\?|$)")

expect.set_options(timeout=20_000)


def skip_settling(page):
    """A new button ignores taps for 600 ms (SETTLE in dom.js). This ends that wait at once."""
    page.add_init_script("""{
      const later = setTimeout;
      self.setTimeout = (act, delay, ...more) => later(act, delay === 600 ? 0 : delay, ...more);
    }""")


def press(page, words, within=""):
    page.locator(f"{within} :is(.act, .stop-name, summary):visible", has_text=words).first.click()


def confirm(page, words, within="", answer=""):
    """Both taps of a button that asks a question."""
    press(page, words, within)
    press(page, answer, ".menu[open] .answers")


def open_tab(page, name):
    page.locator(f'nav > a[href="#{name}"]').click()


def find(page, typed):
    """Opens a stop's sheet."""
    page.locator(".round").click()
    page.locator("#search").fill(str(typed))
    page.locator("#found button").first.click()


def say(page, text):
    open_tab(page, "chat")
    page.get_by_label("Message").fill(text)
    page.get_by_role("button", name="Send", exact=True).click()


def declare(page, *modes):
    for mode in modes:
        press(page, mode, "#flight-moves")
    press(page, "Declare it")


def headline(page):
    return page.locator(".top h1:visible")


def stops(page, selector):
    return set(page.locator(selector).evaluate_all("all => all.map(each => +each.dataset.stop)"))


def sit(page, tab, url):
    """Opens on a small phone the seat that a scriptless tab of tests.game holds."""
    page.context.add_cookies([{"name": COOKIE, "value": tab.cookie, "url": url}])
    page.set_viewport_size(SMALL_PHONE)
    page.goto(url + "/play")
    expect(page.locator("#viewport > svg")).to_be_attached()
    return page
