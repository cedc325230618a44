import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.pages import html
from scotland_yard_sms.pages.words import verdict
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.state import Ending, Phase, Result
from tests.pages.chase import AFTERNOON, STOP, TORONTO, Chase, afternoon

MARKUP = "\"'><blink>"


def test_names_stay_text_whoever_chose_them():
    stops = tuple(replace(stop, name=stop.name + MARKUP) for stop in TORONTO.stops)
    chase = afternoon(board=replace(TORONTO, name=MARKUP, credit=MARKUP, stops=stops))
    chase.game.player("Cal").name = MARKUP
    for page in html.screen_page(chase.view("Cal")), html.replay_page(chase.replay(), saved=False):
        assert "&lt;blink&gt;" in page
        assert "<blink" not in page


def test_every_seat_has_a_screen_at_every_point_of_a_game():
    chase = Chase(hints=True, robbery_hidden=True)
    for _, name, command in AFTERNOON:
        for seat in ("Org", "Max", "Moe", "Ann", "Abe"):
            news = html.screen_news(chase.view(seat))
            assert ('id="route"' in news) == (seat[0] == "M" and bool(chase.game.trail.route))
        chase.do(name, command)


def test_the_lobby_s_screen_shows_who_has_joined():
    news = html.screen_news(replace(Chase().view("Org"), phase=Phase.LOBBY))
    assert "JOIN OTTER" in news
    assert "<b>Cy</b>" in news


def test_closures_and_claims_are_posted():
    chase = afternoon(4)
    line = TORONTO.lines[0].name
    chase.do("Org", cmd.Close(STOP["Bay"]), cmd.Close(line))
    chase.do("Ann", cmd.Tag())
    news = html.screen_news(chase.view("Moe"))
    assert f"Bay; the {line} line" in news
    assert "Ann claims a tag" in news


def test_modes_go_by_the_city_s_own_names():
    chase = afternoon(board=replace(TORONTO, mode_names={Mode.STREETCAR: "tram"}))
    assert "declared tram, tram, tram" in html.replay_page(chase.replay(), saved=False)
    assert ">tram<" in html.screen_news(chase.view("Abe"))


def test_a_replay_keeps_those_who_left_early():
    chase = afternoon(4)
    for name in ("Ann", "Max"):
        chase.do(name, cmd.Leave(anyway=True))
    page = html.replay_page(chase.replay(), saved=False)
    assert "The game was abandoned" in page
    assert "</i>Ann</li>" in page


@pytest.mark.parametrize("ending", Ending)
def test_every_ending_has_its_headline(ending):
    assert verdict(Result(ending, 0, "Ann"))[0].isupper()
