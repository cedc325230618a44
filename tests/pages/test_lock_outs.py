"""A flood falls on its sender, and every seat has a way back that gives no secret away."""

import re
from collections import Counter
from types import SimpleNamespace

import pytest
from tornado.web import HTTPError

from scotland_yard_sms.channels.web import taps
from scotland_yard_sms.games.links import invitation_path
from scotland_yard_sms.language.wording.terms import map_path
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.state import Role
from tests.game import NOON, PLAYERS, Game
from tests.pages.browsers_only import without_twilio
from webhooks import entry_pace
from webhooks.play import COOKIE


@pytest.fixture
def lobby(redis):
    return Game(redis, now=NOON).gather()


@pytest.fixture
def chase(lobby):
    lobby.begin().rob(1, "subway streetcar bus").text("Sam", "AT 3")
    return lobby


def wrong_pin(game, name):
    return f"{(int(game.view(name).pin) + 1) % 10_000:04}"


def test_a_map_link_from_the_lobby_never_shows_secrets_but_a_page_carries_on(lobby):
    links = {name: map_path(lobby.view(name)) for name in ("Sam", "Priya", "Ana")}
    unopened = lobby.text("Priya", "WEB")[0][1].rpartition(lobby.url)[2]
    page = lobby.tab_of("Sam")
    lobby.begin()
    assert [lobby.get(link).status_code for link in links.values()] == [404, 404, 200]
    assert lobby.tab().post(unopened).status_code == 404
    assert "Top secret" in page.get().text
    assert "Top secret" in lobby.get(map_path(lobby.view("Sam"))).text


def test_asking_for_a_desk_does_not_choose_whose(redis):
    desks = Counter()
    for seed in range(24):
        redis.flushall()
        game = Game(redis, now=NOON)
        game._chance.seed(seed)
        game.invite(*PLAYERS[:6]).text("Ben", "DESK")
        told = dict(game.text("Olga", "BEGIN"))
        [his] = game.state.cast(Role.X_DISPATCHER)
        assert f"{his.name} is Mr. X's dispatcher" in told["Olga"]
        assert f"Dispatcher: {his.name}" in told[game.state.cast(Role.MR_X)[0].name]
        desks[game.view("Ben").me.role] += 1
    assert desks.keys() == {Role.DISPATCHER, Role.X_DISPATCHER}
    assert desks[Role.X_DISPATCHER] < 16  # a third is to be expected


@pytest.mark.parametrize("name", ["\u3164", "\u115f", "Sam\u3164", "\uffa0\u1160"])
def test_no_name_hides_behind_blank_letters(lobby, name):
    lobby.tab().post(invitation_path(lobby.state), name=name)
    assert len(lobby.state.roster) == len(PLAYERS)


@pytest.mark.parametrize("keeps_its_cookie", [True, False])
@pytest.mark.parametrize("fields", [{}, {"pin": ""}, {"pin": "wrong"}], ids=str)
def test_a_flood_at_the_invitation_keeps_nobody_else_out(chase, keeps_its_cookie, fields):
    path, flooder = invitation_path(chase.state), chase.tab()
    chase.unread()
    for _ in range(taps.ENTRIES_AN_HOUR + 5):
        (flooder if keeps_its_cookie else chase.tab()).post(path, name="Sam", **fields)
    assert len(chase.unread()) <= limits.REQUESTS_ANNOUNCED
    chase.guest("Zed")
    chase.text("Olga", "APPROVE Zed")
    assert chase.view("Zed").me.role is Role.DETECTIVE
    chase.guest("Sam", pin=chase.view("Sam").pin)
    assert chase.route == [1, 3]


def test_one_who_asks_amid_a_flood_is_told_how_to_be_picked_out(chase):
    path = invitation_path(chase.state)
    for _ in range(2 * limits.REQUESTS_KEPT):
        chase.tab().post(path, name="Sam", pin="")
    sam = chase.tab()
    digits = re.search(r"ending <b>(\d{4})", sam.post(path, name="Sam", pin="").text)[1]
    assert "More than one phone" in dict(chase.text("Priya", "APPROVE Sam"))["Priya"]
    chase.text("Priya", f"APPROVE Sam {digits}")
    assert "Top secret" in sam.get().text


def test_a_request_to_be_let_in_stays_beside_its_button(chase):
    priya = chase.tab_of("Priya")
    chase.tab().post(invitation_path(chase.state), name="Sam", pin="")
    priya.tap("STATUS")
    chase.wait(60)
    chase.text("Sam", "AT 5")

    def requests():
        return re.findall(r'(?s)<div class="request".*?Let Sam in', priya.get("/play/news").text)

    assert "wants their seat back" in requests()[0]
    priya.tap("APPROVE Sam")
    assert not requests()


def test_a_pin_that_may_have_been_guessed_opens_the_seat_but_not_its_secrets(chase):
    path, wrong = invitation_path(chase.state), wrong_pin(chase, "Sam")
    for _ in range(limits.WORN_PIN_GUESSES):
        chase.tab().post(path, name="Sam", pin=wrong)
    assert 'Text "UNLOCK" for a new one' in chase.messages()["Sam"][-1]
    safe = chase.copy()
    page = chase.guest("Sam", pin=chase.view("Sam").pin).get("/play/news").text
    assert "Top secret" in page
    assert "Queen" not in page

    pin = safe.view("Sam").pin
    safe.text("Sam", "UNLOCK")
    assert safe.view("Sam").pin != pin
    safe.guest("Sam", pin=safe.view("Sam").pin)
    assert safe.route == [1, 3]


def test_tries_are_slowed_only_for_the_address_that_floods():
    pace = entry_pace.EntryPace()
    assert not any(pace.delay("flood", 0) for _ in range(entry_pace.FREE_TRIES))
    assert [pace.delay("flood", 0) for _ in range(8)] == [3, 6, 9, 12, 15, 18, 21, 24]
    with pytest.raises(HTTPError):
        pace.delay("flood", 0)
    assert (pace.delay("friend", 0), pace.delay("flood", 30)) == (0, 0)


@pytest.mark.parametrize(
    ("peer", "forwarded", "sender"),
    [
        ("127.0.0.1", "1.1.1.1, 8.8.8.8", "8.8.8.8"),
        ("9.9.9.9", "8.8.8.8", "9.9.9.9"),
        ("10.0.0.1", "2a00:1:2:3:4::5", "2a00:1:2:3::/64"),
        ("127.0.0.1", "nonsense", ""),
    ],
)
def test_only_a_proxy_of_ours_says_where_a_try_is_from(peer, forwarded, sender):
    request = SimpleNamespace(remote_ip=peer, headers={"X-Forwarded-For": forwarded})
    assert entry_pace.sender_of(request) == sender


def test_an_organizer_who_is_mr_x_gets_back_by_the_organizers_link_at_a_price(redis):
    game, sam, dee = without_twilio(redis)
    sam.tap("AT 3")
    path, new = game.services.seats.organizer_path(), game.tab()
    page = new.post(path, game=game.view("Dee").game).text
    assert "Off plan here" in page
    assert "Queen" not in new.get("/play/news").text
    assert "route is hidden" in dee.lines()[-1]
    new.tap("STUCK 3", "DECLARE subway subway subway")
    assert "declares subway" in dee.lines()[-1]


def test_the_organizers_link_costs_one_who_is_not_playing_nothing(chase):
    page = chase.tab().post(chase.services.seats.organizer_path(), game=chase.state.id).text
    assert "Organizer" in page
    assert chase.route == [1, 3]


def test_a_rematch_keeps_every_pin(chase):
    pins = [chase.view(name).pin for name in PLAYERS]
    chase.text("Olga", "FINISH ANYWAY", "REMATCH", "BEGIN")
    assert [chase.view(name).pin for name in PLAYERS] == pins


def test_calls_that_a_forger_has_locked_are_unlocked_by_text(chase):
    for _ in range(limits.PIN_TRIES):
        chase.ring("Sam").press(wrong_pin(chase, "Sam"))
    assert "unlock" in chase.call("Sam").heard
    chase.text("Sam", re.search('"(.*)"', chase.messages()["Sam"][-1])[1])
    assert "press 1" in chase.call("Sam").heard


@pytest.mark.parametrize("alarm", ["SOS", "S.O.S", "🆘", "sos I fell"])
def test_an_sos_passes_the_limit_on_taps(chase, alarm):
    dee = chase.tab_of("Dee")
    statuses = [dee.post("/play", text="STATUS", quiet=1).status_code for _ in range(61)]
    assert statuses[-2:] == [204, 429]
    dee.tap(alarm)
    assert chase.view("Sam").alarm_from == "Dee"


@pytest.mark.parametrize("cookie", ['"\\377\\000"', "x" * 5000, "é", '"a b;', ""])
def test_an_odd_cookie_counts_as_none(lobby, cookie):
    response = lobby.get(invitation_path(lobby.state), headers={"Cookie": f"{COOKIE}={cookie}"})
    assert response.status_code == 200
    assert re.match(rf"{COOKIE}=[\w-]{{32}};", response.headers["Set-Cookie"])


def test_a_full_redis_is_named_as_the_cause(chase):
    dee = chase.tab_of("Dee")
    chase.redis.config_set("maxmemory", 1)
    try:
        response = dee.post("/play", text="TAG")
    finally:
        chase.redis.config_set("maxmemory", 0)
    assert (response.status_code, "disk or memory is full" in response.text) == (503, True)


def test_a_browsers_seat_and_alerts_last_as_long_as_its_lobby(lobby):
    zed = lobby.guest("Zed")
    assert lobby.redis.ttl(f"web:page:{zed.contact}") > limits.IDLE_LOBBY_SECONDS
    max_age = re.search(
        r"Max-Age=(\d+)", lobby.get(invitation_path(lobby.state)).headers["Set-Cookie"]
    )[1]
    assert int(max_age) > limits.IDLE_LOBBY_SECONDS
