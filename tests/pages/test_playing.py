"""The browser as a channel, through plain forms."""

import re
from html import unescape

import pytest

from scotland_yard_sms.channels.web import conversations, taps
from scotland_yard_sms.games.links import SEAT_LINK_SECONDS, invitation_path
from scotland_yard_sms.games.outages import Reach
from scotland_yard_sms.language.wording.terms import kit_path, map_path
from scotland_yard_sms.rules.limits import KEEP_SECONDS, MAX_TEXT
from tests.game import NOON, Game
from tests.kit.reading import texts
from tests.pages.browsers_only import without_twilio


@pytest.fixture
def lobby(redis):
    return Game(redis, now=NOON).gather()


@pytest.fixture
def chase(lobby):
    return lobby.begin().rob(1, "subway streetcar bus")


def web_link(game, name):
    [(_, reply)] = game.text(name, "WEB")
    return reply.rpartition(game.url)[2]


def test_a_game_needs_no_twilio(redis):
    game, sam, dee = without_twilio(redis)
    assert "robbery at 1 Union" in dee.lines()[-2]
    dee.tap("COMMANDS")
    for words in (dee.lines()[-1], " ".join(texts(dee.get(kit_path(game.view("Dee"))).data))):
        assert "WITHDRAW" in words
        assert not re.search("Or call|by calling|call this|REJOIN", words)
    dee.post("/play", text="TAG")
    assert "Dee tagged Mr. X" in sam.post("/play", text="CAUGHT").text
    assert not game.unread()
    assert not any("STOP" in line or "$" in line for line in sam.lines() + dee.lines())
    assert sam.post("/sms").status_code == sam.post("/voice").status_code == 404
    sam.tap("REMATCH")
    assert [line[:8] for line in dee.lines()] == ["Rematch!"]


def test_phones_and_browsers_share_a_game(lobby):
    zed = lobby.guest("Zed")
    lobby.text("Olga", "PAIR Dee Zed")
    lobby.begin().rob(1, "subway streetcar bus")
    assert "robbery at 1 Union" in zed.lines()[-1]
    zed.tap("go north", "STOP")
    assert lobby.unread() == [("Dee", "Zed says: go north"), ("Dee", "Zed says: STOP")]
    assert "Zed plays from a browser" in str(vars(lobby.call("Dee", "0")))


def test_taps_and_texts_that_wait_out_a_gap_are_judged_in_order(chase):
    sam = chase.tab_of("Sam")
    chase.redis.hset("post:gaps", mapping={"asked_at": NOON, "looked_at": NOON})
    chase.services.outages.change(Reach.note_missed, NOON)
    sam.tap("AT 3")
    chase.now += 1
    chase.text("Priya", "UNDO")
    chase.now += 1
    sam.tap("BLACK 12")
    assert chase.route == [1]
    chase.redis.hset("post:gaps", "heard_until", chase.now)
    with chase.clock():
        chase.services.move_on()
    assert chase.route == [1, 12]


def test_a_tap_counts_once_however_often_it_is_sent(chase):
    ana = chase.tab_of("Ana")
    ana.tap("hello", "hello", token="one")
    ana.tap("hello", token="two")
    assert chase.unread()[1:] == [("Dee", "Ana says: hello")] * 2
    assert ana.lines() == ["hello"] * 2


def test_a_tap_for_another_game_does_nothing(chase):
    chase.tab_of("Dee").tap("TAG", game="earlier")
    assert not chase.view("Sam").standoffs


def test_what_a_page_has_shown_is_not_texted_and_the_rest_is(chase):
    ana = chase.tab_of("Ana")
    assert chase.text("Dee", "first thing") == []
    assert "Dee says: first thing" in ana.get().text
    assert chase.text("Dee", "second thing") == chase.wait(9) == []
    assert [each.body for each in chase.wait(1)] == ["Dee says: second thing"]
    chase.text("Dee", "third thing")
    assert [each.body for each in chase.wait(0)] == ["Dee says: third thing"]
    ana.post("/play/shown", game=chase.state.id, count=3)
    assert chase.text("Dee", "fourth thing") == chase.wait(5) == []


def test_no_line_is_dropped_before_it_is_shown_or_texted(chase, monkeypatch):
    monkeypatch.setattr(conversations, "LINES_KEPT", 2)
    ana = chase.tab_of("Ana")
    chase.text("Dee", "one thing", "another thing", "a third thing")
    assert len(ana.lines()) == 2
    assert len(chase.wait(10)) == 3


def test_a_link_from_web_survives_previews_and_then_works_once(chase):
    link, owner, other = web_link(chase, "Sam"), chase.tab(), chase.tab()
    assert other.get(link).status_code == 200
    assert "Top secret" in owner.post(link).text
    assert "Top secret" in owner.post(link).text
    assert other.get(link).status_code == other.post(link).status_code == 404
    assert "Top secret" not in other.get().text


def test_no_other_key_opens_a_seat(chase):
    link, tab, view = web_link(chase, "Sam"), chase.tab(), chase.view("Sam")
    issued, _, key = link.rpartition("/")[2].partition("-")
    for wrong in (view.link, f"{issued}-{view.link}", f"{issued}0-{key}", "f" * 5000, "é"):
        assert tab.post(f"/w/{view.game}/{wrong}").status_code == 404
    assert tab.post(map_path(view), text="AT 3").status_code == 405
    chase.now += SEAT_LINK_SECONDS + 1
    assert tab.post(link).status_code == 404


def test_a_lost_page_is_replaced_as_by_rejoin_and_the_old_one_goes_blank(chase):
    old = chase.tab_of("Sam")
    chase.text("Priya", "wear the red wig")
    new = chase.guest("Sam", pin=chase.view("Sam").pin)
    assert "Top secret" in new.get().text
    assert old.get("/play/news").status_code == 205
    assert "red wig" not in old.get().text + "".join(each.body for each in chase.wait(10))
    old.tap("AT 3")
    assert chase.route == [1]


def test_a_latecomer_waits_to_be_let_in(chase):
    zed, path = chase.guest("Zed"), invitation_path(chase.state)
    [(_, request)] = chase.unread()
    digits = re.search(r"ending (\d{4}) ", request)[1]
    assert f"ending <b>{digits}</b>" in zed.get(f"{path}?asked").text
    chase.text("Olga", "APPROVE Zed")
    assert zed.get(f"{path}?asked").request.path == "/play"


def test_a_refused_name_is_explained_every_time(lobby):
    tab, path = lobby.tab(), invitation_path(lobby.state)
    for name in ["Sam"] * 6 + ["Lost"]:
        page = tab.post(path, name=name).text
    assert "Lost is one of the game's commands" in unescape(page)


def test_a_games_code_lets_no_browser_in(redis):
    game, sam, dee = without_twilio(redis)
    sam.tap("FINISH ANYWAY")
    host = game.tab()
    host.post(game.services.seats.organizer_path())
    view = game.services.queries.view(host.contact)
    dee.tap(f"JOIN {view.code} Dee", "NEW GAME")
    assert game.view("Dee").result
    for path in (f"/j/{view.game}/{view.code}", f"/j/{view.game}/{view.kit}", "/o/guess"):
        assert dee.post(path, name="Dee").status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://other.example"},
        {"Origin": "null"},
    ],
)
def test_no_other_site_can_act(chase, headers):
    assert chase.tab_of("Dee").post("/play", headers, text="TAG").status_code == 403
    assert not chase.view("Sam").standoffs


def test_a_page_cannot_be_framed_and_its_cookie_cannot_be_read(lobby):
    headers = lobby.get(invitation_path(lobby.state), base_url=lobby.url).headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert {"HttpOnly", "Secure", "SameSite=Lax"} <= set(headers["Set-Cookie"].split("; "))


def test_chat_stays_text_and_makes_no_button(chase):
    ana = chase.tab_of("Ana")
    chase.text("Dee", '<img src=x> and then "LEAVE ANYWAY" https://other.example/k/a')
    ana.tap("KIT")
    page = ana.get().text
    assert "&lt;img src=x&gt;" in page
    assert "form=" not in re.search(r'(?s)<ol id="lines".*?</ol>', page)[0]
    ours = (kit_path(chase.view("Ana")), invitation_path(chase.state))
    assert set(re.findall(r'href="(http[^"]+)', page)) == {chase.url + path for path in ours}


def test_posts_and_joins_are_limited(lobby, monkeypatch):
    monkeypatch.setattr(taps, "TAPS_A_MINUTE", 2)
    monkeypatch.setattr(taps, "ENTRIES_AN_HOUR", 2)
    dee, path = lobby.tab_of("Dee"), invitation_path(lobby.state)
    assert dee.post("/play", text="x" * (MAX_TEXT + 1)).status_code == 413
    assert [dee.post("/play", text="STATUS").status_code for _ in range(3)] == [200, 200, 429]
    tab = lobby.tab()
    joins = [tab.post(path, name=name).status_code for name in ("Xi", "Yo", "Zed")]
    assert joins == [200, 200, 429]


def test_a_conversation_is_kept_only_for_a_page_and_goes_with_its_game(chase):
    ana = chase.tab_of("Ana")
    chase.text("Olga", "FINISH ANYWAY")
    chase.redis.expire(f"game:{chase.state.id}", 100)
    ana.tap("good game")
    [key] = chase.redis.keys("web:lines:*")
    assert 0 < chase.redis.ttl(key) <= 100 < KEEP_SECONDS


@pytest.mark.parametrize("path", ["/m/abc", "/M/ABC/DEF", "/j/"])
def test_a_link_that_leads_nowhere_says_what_to_do(lobby, path):
    response = lobby.get(path)
    assert (response.status_code, "for a new link" in response.text) == (404, True)


def test_a_rematch_keeps_the_invitation_and_the_last_replay(redis):
    game, sam, dee = without_twilio(redis)
    invitation = re.search(r"/j/\w+/\w+", dee.get().text)[0]
    sam.tap("CAUGHT ANYWAY")
    [link] = re.findall(r'href="(/r/[^"]+)', game.tab().get(invitation).text)
    assert "tagged Mr. X" in game.tab().get(link).text
    sam.tap("REMATCH")
    [replay] = re.findall(r'id="replay" href="([^"]+)', dee.get().text)
    assert "tagged Mr. X" in dee.get(replay).text
    assert "3 joined" in game.tab().post(invitation, name="Kim").text
