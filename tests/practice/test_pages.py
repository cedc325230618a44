"""Practice as a browser with no scripts has it, beside a real game."""

import re
from html import unescape

import pytest

from scotland_yard_sms.games.links import invitation_path
from scotland_yard_sms.practice import store
from tests.game import NOON, Game
from webhooks.app import create_app
from webhooks.play import COOKIE


@pytest.fixture
def game(redis):
    game = Game(redis, now=NOON).invite("Sam", "Priya")
    game.invitation = invitation_path(game.state)
    return game


def practise(game, role="detective", tab=None, start=None):
    tab = tab or game.tab()
    tab.page = tab.post(f"{start or game.invitation}/practice", role=role)
    tab.path = tab.page.request.path
    return tab


def joined(game, name="Dee"):
    tab = game.tab()
    tab.post(game.invitation, name=name)
    return tab


def play_to_the_end(tab):
    """By the bar's first button, or else the last of the dock's that is not behind a question."""
    for _ in range(60):
        page = tab.get(tab.path).text
        if "Practice is over" in page:
            return page
        top = page[page.index('id="now"') : page.index('id="flight-now"')]
        dock = page[page.index('id="moves"') : page.index('id="flight-moves"')]
        [command, *_] = re.findall(r"""name="command" value=["'](.+?)["'][ >]""", top + dock)
        [token, *_] = re.findall(r'name="token" value="(\w+)"', page)
        assert tab.post(tab.path, command=unescape(command), token=token).status_code == 200
    raise AssertionError("The game went round in circles.")


def real_keys(redis):
    return {key: redis.dump(key) for key in redis.scan_iter() if not key.startswith(b"practice:")}


@pytest.mark.parametrize("role", ["mrx", "detective", "dispatcher"])
def test_plain_forms_play_each_role_to_its_replay_and_touch_nothing_real(game, redis, role):
    tab = joined(game)
    game.unread()
    seat_page, before = tab.get("/play/news").text, real_keys(redis)
    assert f'name="role" value="{role}"' in tab.get(f"{game.invitation}/practice").text
    practise(game, role, tab)
    tab.post(tab.path, text="SOS")
    page = play_to_the_end(tab)
    assert real_keys(redis) == before
    assert tab.get("/play/news").text == seat_page
    assert f'<a href="{game.invitation}">Leave</a>' in page
    links = set(re.findall(r'href="[^"]*?(/[^"/]+/\w+/replay|/r/[^"]+)"', page))
    assert links == {f"{tab.path}/replay"}
    assert f'href="{tab.path}"' in tab.get(f"{tab.path}/replay").text


def test_a_lesson_is_shown_with_no_scripts(game):
    page = practise(game, "dispatcher").page.text
    assert "Declaring:" in re.search(r'(?s)<ol class="plain latest">.*?</ol>', page)[0]


def test_it_starts_from_the_lobby_and_the_organizers_link_and_has_the_groups_hq(game):
    game.text("Olga", "SET HQ 3")
    for start in ("/play", game.services.seats.organizer_path()):
        tab = practise(game, tab=joined(game, f"Dee{len(start)}"), start=start)
        assert tab.path.startswith("/practice/")
        assert '"hq":3' in tab.page.text
    assert practise(game, start=game.services.seats.organizer_path()).page.status_code == 200


def test_a_wrong_link_role_or_origin_starts_nothing(game, redis):
    for start in ("/play", "/o/wrong", f"{game.invitation}x"):
        assert practise(game, start=start).page.status_code == 404
    assert "Choose Mr. X, detective or dispatcher" in practise(game, "organizer").page.text
    foreign = {"Origin": "https://other.example"}
    assert game.tab().post(f"{game.invitation}/practice", foreign, role="mrx").status_code == 403
    assert not redis.keys("practice:*")


def test_only_its_own_browser_opens_it_since_it_links_to_the_organizers_link(game):
    own, other = practise(game, start=game.services.seats.organizer_path()), game.tab()
    for path in ("", "/replay", "/map.svg"):
        assert other.get(own.path + path).status_code == 404
    other.post(own.path, text="hello from elsewhere")
    assert "elsewhere" not in own.get(own.path).text


def test_a_persons_words_stay_text(game):
    tab = practise(game)
    page = tab.post(tab.path, text="<i>hi</i>").text
    assert "&lt;i&gt;hi" in page
    assert "<i>hi" not in page


def test_news_of_the_real_game_is_shown_and_is_still_owed_to_the_real_seat(game, redis):
    tab = joined(game)
    tab.get("/play")
    game.now += 1
    practise(game, tab=tab)
    version = {"If-None-Match": tab.get(f"{tab.path}/news").headers["ETag"]}
    assert tab.get(f"{tab.path}/news", headers=version).status_code == 304
    game.now += 1
    game.text("Olga", "ALL we start at noon")
    assert "we start at noon" in tab.get(f"{tab.path}/news", headers=version).text
    count, settled = redis.hmget(f"web:page:{tab.contact}", "count", "settled")
    assert int(settled) == int(count) - 1

    game.text("Sam", "SOS")
    game.text("Olga", "ALL never mind the time")
    assert re.search("In your real game: [^<]*SOS", tab.get(tab.path).text)


def test_any_web_process_carries_a_game_on(game):
    tab, elsewhere = practise(game, "mrx"), create_app(game.services).test_client()
    elsewhere.set_cookie(COOKIE, tab._client.get_cookie(COOKIE).value)
    tab.post(tab.path, text="AT 1")
    with game.clock():
        elsewhere.post(tab.path, data={"text": "DECLARE subway subway subway"})
        there = elsewhere.get(f"{tab.path}/news").text
    assert "Turn 1 declared" in there
    assert tab.get(f"{tab.path}/news").text == there


def test_past_the_limit_a_newcomer_is_refused_until_a_game_is_idle_or_over(game, monkeypatch):
    monkeypatch.setattr(store, "MOST_GAMES", 2)
    idle, busy = practise(game), practise(game)
    refused = practise(game).page
    assert (refused.status_code, "Try again in a few minutes" in refused.text) == (429, True)

    game.now += store.IDLE_SECONDS + 1
    busy.post(busy.path, text="STATUS")
    newcomer = practise(game)
    assert [tab.get(tab.path).status_code for tab in (idle, busy, newcomer)] == [404, 200, 200]
    assert idle.get(f"{idle.path}/news").status_code == 205

    play_to_the_end(busy)
    game.now += store.ENDED_SECONDS + 1
    assert practise(game).page.status_code == 200


def test_a_browser_has_one_game_and_only_so_many_starts_and_taps(game, redis, monkeypatch):
    monkeypatch.setattr(store, "STARTS_AN_HOUR", 2)
    monkeypatch.setattr(store, "MOST_TAPS", 2)
    tab = practise(game)
    first, second = tab.path, practise(game, tab=tab).path
    assert [tab.get(path).status_code for path in (first, second)] == [404, 200]
    assert [tab.post(second, text="STATUS").status_code for _ in range(3)] == [200, 200, 429]
    assert practise(game, tab=tab).page.status_code == 429
    assert all(0 < redis.ttl(key) <= store.KEEP_SECONDS for key in redis.keys("practice:*"))
