import json

import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.channels.web import html, seat_pages
from scotland_yard_sms.channels.web.seats import Holder
from scotland_yard_sms.channels.web.words import verdict
from scotland_yard_sms.language.wording.terms import map_path
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.state import Ending, Result
from tests.game import NOON, PAIRS, Game
from tests.pages.toronto import AFTERNOON, STOP, TORONTO, afternoon, begun

MARKUP = "\"'><blink>"
# Two tests share this board, since each new one takes over a second to draw.
RENAMED = replace(
    TORONTO,
    name=MARKUP,
    credit=MARKUP,
    stops=tuple(replace(stop, name=stop.name + MARKUP) for stop in TORONTO.stops),
    mode_names={Mode.STREETCAR: "tram"},
)


def screen(view):
    return seat_pages.seat_page(seat_pages.screen_of(view, map_path(view), has_rematch=False))


def test_names_stay_text_whoever_chose_them(redis):
    chase = afternoon(redis, board=RENAMED)
    key = f"game:{chase.state.id}"  # no JOIN would take such a name
    redis.set(key, redis.get(key).replace(b'"Kim"', json.dumps(MARKUP).encode()))
    for page in screen(chase.view("Kim")), html.replay_page(chase.replay(), saved=False):
        assert "&lt;blink&gt;" in page
        assert "<blink" not in page


def test_modes_go_by_the_city_s_own_names(redis):
    chase = afternoon(redis, board=RENAMED)
    assert "declared tram, tram, tram" in html.replay_page(chase.replay(), saved=False)
    assert ">tram<" in screen(chase.view("Ana"))


def test_every_seat_has_a_screen_at_every_point_of_a_game(redis):
    chase = begun(redis, hints=True, robbery_hidden=True)
    for _, name, command in AFTERNOON:
        for seat in ("Olga", "Sam", "Priya", "Dee", "Ana"):
            news = screen(chase.view(seat))
            assert ('id="route"' in news) == (seat in PAIRS[0] and bool(chase.state.trail.route))
        chase.do(name, command)


def test_his_side_sees_what_the_hunters_can_work_out(redis):
    chase = begun(redis, hints=True).rob(65, "streetcar subway subway")
    *others, last = sorted(chase.view("Ana").whereabouts)
    assert f"could be at {', '.join(map(str, others))} or {last}." in screen(chase.view("Priya"))


def test_he_has_a_page_for_a_game_that_ended_before_the_robbery(redis):
    chase = begun(redis)
    sam = chase.tab_of("Sam")
    chase.text("Olga", "FINISH ANYWAY")
    assert "The organizer ended the game" in sam.get().text


def test_the_lobby_s_screen_shows_who_has_joined(redis):
    view = Game(redis, TORONTO).gather().view("Olga")
    news = screen(view)
    assert "<b>Lee</b>" in news


def test_closures_and_claims_are_posted(redis):
    chase = afternoon(redis, 4)
    line = TORONTO.lines[0].name
    chase.do("Olga", cmd.Close((STOP["Bay"],)), cmd.Close(line))
    chase.do("Dee", cmd.Tag())
    news = screen(chase.view("Priya"))
    assert f"Closed: line {line}" in news
    assert "Closed: 15 Bay" in news
    assert "Dee claims a tag" in news


def test_a_replay_keeps_those_who_left_early(redis):
    chase = afternoon(redis, 4)
    for name in ("Dee", "Sam"):
        chase.do(name, cmd.Leave(anyway=True))
    page = html.replay_page(chase.replay(), saved=False)
    assert "The game was abandoned" in page
    assert "</i>Dee</li>" in page


@pytest.mark.parametrize("ending", Ending)
def test_every_ending_has_its_headline(ending):
    assert verdict(Result(ending, 0, "Dee"))[0].isupper()


def test_a_closed_stretch_is_named_on_the_screen(redis):
    chase = begun(redis)
    chase.text("Olga", "CLOSE LINE 1 FROM 14 TO 71")
    assert "line 1 Yonge-University from 14 St George to 71 Union" in screen(chase.view("Ana"))


def test_an_sos_and_a_head_start_are_shown_for_what_they_are(redis):
    game = Game(redis).gather()
    game.text("Olga", "BEGIN")
    game.rob(1, "subway streetcar bus").text("Dee", "SOS")
    page = game.get(map_path(game.view("Ana"))).text
    assert ("SOS from Dee" in page, "Head start" in page) == (True, True)
    game.text("Dee", "RESUME", "PAUSE")
    assert "SOS from" not in game.get(map_path(game.view("Ana"))).text


def test_a_page_has_no_news_as_the_head_start_ticks_away(redis):
    game = Game(redis, now=NOON).gather()
    game.text("Olga", "BEGIN")
    game.rob(1, "subway streetcar bus")
    versions = []
    for seconds in (1, 30, 900):
        game.wait(seconds)
        versions.append(Holder("", game.view("Dee")).version(0))
    assert versions[0] == versions[1] != versions[2]
