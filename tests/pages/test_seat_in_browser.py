"""A seat's page with a wrong clock, a poor signal or alerts that lapse, against the app alone."""

import json
import re
import time
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from scotland_yard_sms.channels.web import push
from scotland_yard_sms.rules.limits import DAY, HOUR
from tests.game import Game
from tests.pages.tapping import NEWS, SMALL_PHONE, open_tab, say, sit
from tests.processes import eventually

# It stands in for the browser's own, so that no push service is asked for anything.
PUSH_MANAGER = """
self.pushes = { made: 0, key: null, isDown: false };
PushManager.prototype.getSubscription = async () => ({ unsubscribe: () => (pushes.key = null) });
PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
  if (pushes.isDown) throw new DOMException("", "AbortError");
  if (pushes.key && pushes.key !== key) throw new DOMException("", "InvalidStateError");
  if (!pushes.key) Object.assign(pushes, { key, made: pushes.made + 1 });
  const keys = { p256dh: "B".repeat(87), auth: "A".repeat(22) };
  return { endpoint: `https://fcm.googleapis.com/wp/${pushes.made}`, keys };
};
undefined;
"""
DEE = '.pin.detective[data-stop="3"]'
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


class Seat:
    """Zed's page. He dispatches for Dee, who reported 12 minutes ago."""

    def __init__(self, redis, page, serve):
        self.game, self.page = Game(redis, now=time.time() - 12.2 * 60).gather(), page
        self.zed = self.game.guest("Zed")
        self.game.begin("PAIR Dee Zed").text("Sam", "AT 1")
        self.game.text("Dee", "AT 3")
        self.game.now, self.url = None, serve(self.game)
        redis.hset(push.KEYS, "public", "key")
        page.add_init_script(PUSH_MANAGER)

    def open(self):
        return sit(self.page, self.zed, self.url)

    @property
    def subscription(self):
        return self.game.redis.hget(f"web:page:{self.zed.contact}", "push")

    def is_pushed_at(self, number):
        endpoint = json.loads(self.subscription or "{}").get("endpoint", "")
        return endpoint.endswith(f"/{number}")

    def end_subscription(self):
        self.game.redis.set(push._ended(self.subscription), 1)


@pytest.fixture
def seat(redis, page, serve):
    return Seat(redis, page, serve)


def test_no_age_is_shown_until_the_server_has_told_the_time(seat, page):
    page.clock.install(time=time.time() + DAY)
    asked = []
    page.route(NEWS, lambda route: asked.append(route))
    seat.open()
    expect(page.locator(DEE)).to_have_text(re.compile(r"Dee · \d\d:\d\d"))
    expect(page.locator("#detectives [data-key=Dee] time")).to_have_text(re.compile(r"^\d\d:\d\d$"))
    eventually(lambda: page.title() and asked)  # routes are handled only during a call
    assert asked[0].request.url.endswith("?now"), "the server would hold it"
    asked[0].continue_()
    expect(page.locator(DEE)).to_have_text("Dee · 12 min")


@pytest.mark.parametrize("jump", [HOUR, -HOUR], ids=["a sleep or a jump ahead", "a jump back"])
def test_ages_grow_with_no_signal_until_the_phone_s_clocks_disagree(seat, page, jump):
    page.clock.install()
    pin = seat.open().locator(DEE)
    expect(pin).to_have_text("Dee · 12 min")
    page.route(NEWS, lambda route: route.abort())
    expect(page.locator("#contact")).to_be_visible()
    page.clock.fast_forward("05:00")
    expect(pin).to_have_text("Dee · 17 min")
    page.clock.set_system_time(time.time() + jump)
    page.evaluate(WAKE)
    expect(pin).to_have_text(re.compile(r"Dee · \d\d:\d\d"))


def test_an_answer_with_no_news_sets_the_clock(seat, page):
    page.clock.install()
    expect(seat.open().locator(DEE)).to_have_text("Dee · 12 min")
    page.clock.fast_forward("05:00")  # both of the phone's clocks, and not the server's
    page.wait_for_event("response", lambda response: response.status == 304)
    expect(page.locator(DEE)).to_have_text("Dee · 12 min")


def test_after_a_minute_out_of_touch_the_banner_tells_the_way_back(seat, page):
    page.clock.install()
    page.route(NEWS, lambda route: route.fulfill(status=530))
    banner = seat.open().locator("#contact")
    expect(banner).to_contain_text("No signal")
    expect(banner).not_to_contain_text("invitation")
    page.clock.fast_forward("01:01")
    expect(banner).to_contain_text("ask the organizer for a new invitation")


@pytest.mark.parametrize(
    ("sos", "hangs"), [("SOS", False), (" s.o.s. my ankle", True)], ids=["refused", "hanging"]
)
def test_an_sos_goes_ahead_of_taps_that_wait(seat, page, dead_connection, sos, hangs):
    sent, others = [], dead_connection if hangs else lambda route: route.fulfill(status=429)

    def answer(route):
        sent.append(parse_qs(route.request.post_data))
        return route.continue_() if sent[-1]["text"] == [sos] else others(route)

    seat.open().route("**/play", answer)
    for text in ("RULES", "STATUS", sos):
        say(page, text)
    expect(page.locator("#lines .own")).to_contain_text([sos.strip()])
    assert page.evaluate("Object.values(localStorage).join()").count("token") >= 2
    assert {tuple(sorted(fields)) for fields in sent} == {("game", "quiet", "text", "token")}


def test_an_sos_made_with_no_signal_is_the_first_to_go(seat, page):
    seat.open().context.set_offline(True)
    for text in ("RULES", "🆘"):
        say(page, text)
    expect(page.locator("#contact")).to_contain_text("Nobody has had your SOS")
    page.context.set_offline(False)
    expect(page.locator("#lines .own")).to_contain_text(["🆘", "RULES"])


def test_a_button_that_news_has_just_brought_ignores_a_tap_for_a_moment(seat, page):
    page.clock.install()
    seat.open()
    page.clock.pause_at(time.time() + 60)
    seat.game.text("Olga", "PAUSE")
    page.evaluate(WAKE)
    resume = page.locator("#moves [name=command]")
    resume.dispatch_event("click")
    expect(page.locator("#contact")).not_to_contain_text("Sending")
    assert seat.game.view("Zed").paused
    page.clock.run_for(600)
    resume.dispatch_event("click")
    eventually(lambda: not seat.game.view("Zed").paused)


def test_taps_that_are_refused_do_not_stop_requests_for_news_being_held(seat, page):
    seat.open().route("**/play", lambda route: route.fulfill(status=429))
    say(page, "RULES")
    expect(page.locator("#contact")).to_contain_text("RULES")
    for _ in range(2):
        asked = page.wait_for_event("request", lambda request: NEWS.search(request.url))
    assert asked.url.endswith("/news")


@pytest.fixture
def alerted(seat, page):
    page.context.grant_permissions(["notifications"])
    open_tab(seat.open(), "chat")  # this clears the notes, which would hide the alerts' own
    open_tab(page, "map")
    eventually(lambda: seat.is_pushed_at(1))
    return seat


def test_a_subscription_is_renewed_once_it_has_ended_or_the_key_has_changed(alerted, page, redis):
    alerted.end_subscription()
    page.evaluate(WAKE)
    eventually(lambda: alerted.is_pushed_at(2))
    redis.hset(push.KEYS, "public", "another")
    page.evaluate(WAKE)
    eventually(lambda: alerted.is_pushed_at(3))
    expect(page.locator("#alerts")).to_be_hidden()


def test_a_page_that_cannot_renew_says_so_and_a_tap_tries_again(alerted, page):
    alerted.end_subscription()
    page.evaluate(f"pushes.isDown = true; {WAKE}")
    expect(page.locator("#alerts")).to_contain_text("Alerts have stopped")
    page.evaluate("pushes.isDown = false")
    page.locator("#alerts button").first.click()
    expect(page.locator("#alerts")).to_be_hidden()
    assert alerted.is_pushed_at(2)


@pytest.fixture
def worker(alerted, page):
    state = "navigator.serviceWorker.ready.then(({ active }) => active.state)"
    eventually(lambda: page.evaluate(state) == "activated" and page.context.service_workers)
    [worker] = page.context.service_workers
    worker.evaluate(PUSH_MANAGER)
    return worker


def notifications_after(worker, *events):
    """Chromium deletes any that are still on their way when asked, so they are read only once."""
    for event in events:
        worker.evaluate(f"""() => new Promise((done) => {{
          dispatchEvent(Object.assign({event}, {{ waitUntil: done }}));
        }})""")
    shown = "registration.getNotifications().then(all => all.map(n => [n.body, n.renotify]))"
    return sorted(worker.evaluate(shown))


def test_pushes_that_only_say_there_is_news_are_one_notification_that_rings_again(worker):
    alerts = [push.NEWS, {"body": "SOS"}, push.NEWS, {"body": "Seen at 13"}]
    events = [f"new PushEvent('push', {{ data: '{json.dumps(each)}' }})" for each in alerts]
    shown = notifications_after(worker, *events)
    assert shown == [["SOS", False], ["Seen at 13", False], [push.NEWS["body"], True]]


def test_the_worker_renews_a_subscription_that_the_browser_drops_or_says_so(alerted, worker):
    change = "new ExtendableEvent('pushsubscriptionchange')"
    worker.evaluate("pushes.made = 7")
    assert notifications_after(worker, change) == []
    assert alerted.is_pushed_at(8)
    worker.evaluate("pushes.isDown = true")
    [[words, _]] = notifications_after(worker, change)
    assert words.startswith("Alerts have stopped")


def test_news_from_a_spell_with_no_signal_is_not_wiped_by_a_tap_that_came_after_it(seat, page):
    page.set_viewport_size(SMALL_PHONE)
    seat.open().context.set_offline(True)
    seat.game.text("Olga", "CLOSE STOP 9")
    seat.zed.tap("STATUS")
    page.context.set_offline(False)
    expect(page.locator("#news li")).to_contain_text(["Closed: 9", "No clues yet"])
