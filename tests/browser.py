"""Chromium for tests. Outside tests/pages, use `from tests.browser import browser, page`."""

import os
import shutil
from contextlib import contextmanager
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}

# Each test has a new window, for which these would start processes that it never uses.
COSTLY_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Our list of disabled features replaces Playwright's, so it repeats those that matter here.
MEDDLING_FEATURES = "HttpsUpgrades,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding"
FLAGS = (
    f"--disable-features={COSTLY_FEATURES},{MEDDLING_FEATURES}",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)


@pytest.fixture
def browser(pytestconfig):
    """One Chromium serves every test in a process."""
    return _launch(pytestconfig)


@cache
def _launch(config):
    executable = next(filter(None, map(shutil.which, NAMES)), None)
    if not executable:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium on PATH (Debian: apt install chromium).")
    playwright = sync_playwright().start()
    config.add_cleanup(playwright.stop)
    return playwright.chromium.launch(executable_path=executable, args=FLAGS)


@pytest.fixture
def page(browser):
    """A page of laptop size, in a browser profile of its own."""
    with browser.new_context(viewport=LAPTOP) as context, no_errors_in(context):
        yield context.new_page()


@contextmanager
def no_errors_in(context):
    """Fails the test on a script error, or on a breach of a page's content policy."""
    errors = []

    def note_error(error):
        errors.append(str(error.error))

    def note_breach(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    context.on("weberror", note_error)
    context.on("console", note_breach)
    yield
    context.remove_listener("weberror", note_error)
    context.remove_listener("console", note_breach)
    assert not errors
