"""The page that a friend opens first."""

import json
import re
from html import unescape

import pytest

from scotland_yard_sms.games.links import invitation_path
from tests.game import NOON, Game

MEET = "Sat 2pm, outside Jo's"


@pytest.fixture
def lobby(redis):
    game = Game(redis, now=NOON).invite("Sam", "Dee")
    game.text("Olga", f"SET MEET {MEET}")
    return game


def test_it_says_what_when_where_and_who_and_previews_in_a_chat(lobby):
    path = invitation_path(lobby.state)
    page = lobby.get(path).text
    for words in (MEET, "Union", "Sam and Dee", "A dispatcher", "transit pass"):
        assert words in unescape(page)
    assert f'href="{path}/practice"' in page
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', page))
    assert MEET in unescape(preview["description"])
    assert lobby.get(preview["image"].removeprefix(lobby.url)).mimetype == "image/png"


@pytest.mark.parametrize("tail", ["", "/", ".", ").", "?fbclid=x", "%20", "%E2%80%8B", "_", "!*"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_it_opens_however_a_chat_app_or_a_thumb_has_changed_it(lobby, tail, case):
    path, tab = case(invitation_path(lobby.state)) + tail, lobby.tab()
    assert "Sam and Dee" in tab.get(path).text
    assert tab.post(path, name="Kim").request.path == "/play"


def test_after_the_game_it_says_so_and_seats_nobody(lobby):
    path = invitation_path(lobby.state)
    lobby.text("Olga", "FINISH")
    for response in (lobby.tab().get(path), lobby.tab().post(path, name="Kim")):
        assert (response.status_code, "This game is over" in response.text) == (200, True)
    assert [player.name for player in lobby.state.roster] == ["Sam", "Dee"]


def test_the_home_screen_has_an_icon_and_starts_at_the_invitation(lobby):
    tab = lobby.guest("Zed")
    manifest = json.loads(tab.get("/play/app.json").text)
    assert manifest["start_url"] == invitation_path(lobby.state)
    touch_icon = re.search(r'rel="apple-touch-icon" href="([^"]+)', tab.get().text)[1]
    for icon in (touch_icon, *(each["src"] for each in manifest["icons"])):
        assert lobby.get(icon).data.startswith(b"\x89PNG")
