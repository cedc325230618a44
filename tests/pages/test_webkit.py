"""A whole game in WebKit, which is Safari's engine, and in Chromium less what Safari 15 lacks."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from tests.pages import tapping
from tests.pages.toronto import begun
from tests.processes import Command, eventually

# What came after Safari 15.0, of all that a page like ours might use.
SAFARI_15 = """
for (const [owner, names] of [
  [AbortSignal, "timeout any"], [Array.prototype, "at findLast toSorted toReversed with"],
  [String.prototype, "at"], [Object, "hasOwn groupBy"], [SubmitEvent.prototype, "submitter"],
  [HTMLFormElement.prototype, "requestSubmit"], [Navigator.prototype, "locks vibrate"],
  [Crypto.prototype, "randomUUID"], [ServiceWorkerRegistration.prototype, "sync pushManager"],
  [window, "structuredClone PushManager Notification BroadcastChannel requestIdleCallback"],
]) for (const name of names.split(" ")) delete owner[name];
"""


class Phone:
    """One WebKit window, as near to a phone's size as it will go."""

    def __init__(self, driver, url):
        self._driver = driver
        driver.set_window_size(360, 700)
        driver.get(url)

    def _until(self, condition):
        wait = WebDriverWait(self._driver, 30, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition())

    def find(self, selector, words=""):
        def shown():
            found = self._driver.find_elements(By.CSS_SELECTOR, selector)
            ready = (each for each in found if not each.get_attribute("aria-disabled"))
            return next(
                (
                    each
                    for each in ready
                    if each.is_displayed() and words in each.get_property("textContent")
                ),
                None,
            )

        return self._until(shown)

    def press(self, words, selector=".act"):
        self._until(lambda: self.find(selector, words).click() is None)

    def confirm(self, words):
        self.press(words, ".dock summary")
        self.press("", ".menu[open] .answers .act")

    def type(self, selector, text):
        self.find(selector).send_keys(text, Keys.ENTER)

    def expect_in_the_middle(self, selector):
        spot, map = self.find(selector), self.find("#map")
        self._until(lambda: abs(spot.rect["x"] - map.rect["width"] / 2) < 50)

    def join(self, name):
        self.type("[name=name]", name)
        self.find(".scripted .eyebrow", name)
        return self


@pytest.fixture
def webkit():
    """Opens windows that share no cookies, on a display of their own."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("This needs WebKit (Debian: apt install webkit2gtk-driver xvfb).")
    with ExitStack() as exits:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
        xvfb = exits.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        exits.callback(xvfb.terminate)
        display = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}

        def open_at(url):
            service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=display)
            return Phone(exits.enter_context(WebKitGTK(WebKitGTKOptions(), service)), url)

        yield open_at


@pytest.mark.deep
def test_a_whole_game_in_webkit(webkit, tmp_path):
    with Command("play", tmp_path, PUBLIC_URL="") as server:
        eventually(lambda: server.health() == 200)
        sam = webkit(eventually(lambda: re.search(r"http\S+/o/\w+", server.log))[0])
        sam.press("Start a game")
        invitation = sam.find("#invitation").text
        sam.join("Sam")
        dee, ana = (webkit(invitation).join(name) for name in ("Dee", "Ana"))
        sam.press("Chat", "nav a")
        sam.type("[name=text]", "MRX Sam, PAIR Dee Ana, SET HEADSTART 0")
        dee.find('[data-key="Head start"]', "0 min")
        sam.press("Lobby", "nav a")
        sam.confirm("Begin")

        sam.press("Find a stop")
        sam.type("#search", "king n spadina")
        for words in ("Rob this stop", "streetcar", "subway", "subway", "Declare it", "got off"):
            sam.press(words)
        ana.press("", '.stop[data-stop="44"] > text')
        ana.press("Send Dee here")
        dee.find("h1", "Ride Line 1 towards Vaughan. Get off at St Patrick.")
        dee.press("I am at")
        dee.find("h1", "Watch for Mr. X")
        dee.expect_in_the_middle('.stop[data-stop="44"] > rect')
        sam.find('.pin.detective[data-stop="44"]')
        for words in ("To 44", "got off"):
            sam.press(words)
        dee.confirm("Claim a tag")
        sam.confirm("I was caught")
        ana.find("h1", "Dee tagged Mr. X")


def test_the_page_needs_nothing_that_safari_15_lacks(redis, page, serve):
    chase = begun(redis, now=None).rob(65, "streetcar subway subway")
    page.add_init_script(SAFARI_15)
    tapping.skip_settling(page)
    sam = tapping.sit(page, chase.guest("Sam", pin=chase.view("Sam").pin), serve(chase))
    tapping.press(sam, "I got off at")
    tapping.find(sam, "st patrick")
    tapping.press(sam, "I got off here")
    tapping.confirm(sam, "SOS", "nav")
    expect(tapping.headline(sam)).to_have_text("SOS from Sam!")
    assert chase.route == [65, 66, 44]
