"""The pages through the whole application, over a real Redis."""

from itertools import count

import pytest

from scotland_yard_sms import links
from scotland_yard_sms.post import Text
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.state import Address
from scotland_yard_sms.wiring import assemble
from tests.pages.chase import AFTERNOON, PHONES, lobby
from tests.settings import NUMBER, settings_for
from webhooks.app import create_app


class Game:
    def __init__(self, services):
        self.clerk, self.get = services.clerk, create_app(services).test_client().get
        self.sids = count()
        self.text(PHONES["Org"], "NEW GAME")
        self.code = self.view("Org").code
        for name, command in lobby(self.code):
            if isinstance(command, cmd.Join):
                self.text(PHONES[name], f"JOIN {self.code} {name}")
            else:
                self.do(name, command)

    def text(self, phone, body):
        self.clerk.receive(Text(f"SM{next(self.sids)}", Address(phone, NUMBER), body))

    def do(self, name, *commands):
        assert not self.clerk.act(PHONES[name], commands).refusal

    def play(self, lines):
        for _, name, command in lines:
            self.do(name, command)

    def view(self, name):
        return self.clerk.view(PHONES[name])

    def screen(self, name):
        return links.map_path(self.view(name))


@pytest.fixture
def game(redis, redis_url):
    return Game(assemble(settings_for(redis_url)))


def test_a_poll_is_empty_until_there_is_news_for_that_seat(game):
    game.play(AFTERNOON[:2])
    news = game.screen("Abe") + "/news"
    have = {"If-None-Match": game.get(news).headers["ETag"]}

    game.play(AFTERNOON[2:3])
    unchanged = game.get(news, headers=have)
    assert (unchanged.status_code, unchanged.data) == (304, b"")

    game.play(AFTERNOON[3:4])
    assert "St Andrew" in game.get(news, headers=have).text


def test_a_link_dies_when_its_seat_moves_and_looks_like_any_wrong_link(game):
    old, seat = game.screen("Moe"), game.view("Moe")
    assert game.get(old).status_code == 200
    game.text("+14165550199", f"REJOIN {game.code} Moe {seat.pin}")

    wrong = [old, f"{old}/news", f"{old}/kit.pdf", f"/m/{seat.game}/é", "/m/nothing/here"]
    wrong.append(f"/r/{seat.game}/{game.view('Max').link}")
    answers = {(r.status_code, r.data, tuple(r.headers)) for r in map(game.get, wrong)}
    assert [status for status, *_ in answers] == [404]


def test_a_link_copied_by_hand_still_opens(game):
    view = game.view("Abe")
    assert game.get(f"/m/{view.game.upper()}/{view.link.upper()}/").status_code == 200


def test_every_answer_is_kept_from_caches_referrers_and_search_engines(game):
    game.play(AFTERNOON)
    screen, replay = game.screen("Abe"), links.replay_path(game.view("Abe"))
    for path in (screen, f"{screen}/news", f"{screen}/kit.pdf", replay, "/m/nothing/here"):
        headers = game.get(path).headers
        assert headers["Cache-Control"] == "no-store"
        assert headers["Referrer-Policy"] == "no-referrer"
        assert "noindex" in headers["X-Robots-Tag"]
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]


def test_the_kits_link_is_safe_to_forward(game):
    game.play(AFTERNOON[:3])
    path = links.kit_path(game.view("Max"))
    assert path == links.kit_path(game.view("Ann"))
    assert path in game.get(game.screen("Max")).text
    for kit in map(
        game.get, (path, path.removesuffix("/kit.pdf"), game.screen("Max") + "/kit.pdf")
    ):
        assert (kit.mimetype, kit.data[:5]) == ("application/pdf", b"%PDF-")
    for page in ("/m/", "/r/"):
        assert game.get(path.removesuffix("/kit.pdf").replace("/k/", page)).status_code == 404


def test_a_detective_is_shown_the_clues_only_when_texted_them(game):
    game.do("Org", cmd.Hints(on=True))
    game.play(AFTERNOON[:5])
    clues = ("Harbord", "streetcar", "could be")
    page = game.get(game.screen("Ann") + "/news").text
    assert "<b>Abe</b> has the clues" in page
    assert not [clue for clue in clues if clue in page]
    game.do("Abe", cmd.OptOut())
    assert all(clue in game.get(game.screen("Ann") + "/news").text for clue in clues)


def test_no_page_holds_a_phone_number_or_chat(game):
    game.text(PHONES["Ann"], "bring the umbrella")
    game.play(AFTERNOON)
    view = game.view("Abe")
    for path in (links.map_path(view), links.replay_path(view)):
        page = game.get(path).text
        assert "Cal tagged Mr. X" in page
        assert not [word for word in ("416555", "umbrella") if word in page]


def test_a_detective_who_is_out_is_shown_no_clue_or_hint_and_the_others_see_why(game):
    game.do("Org", cmd.Hints(on=True))
    game.play(AFTERNOON[:5])
    game.do("Ann", cmd.Lost())
    hers, colleague = (game.get(game.screen(name) + "/news").text for name in ("Ann", "Bob"))
    assert "You are out" in hers
    assert ">Out<" in colleague
    for clue in ("Harbord", "streetcar", "could be"):
        assert clue in colleague
        assert clue not in hers
