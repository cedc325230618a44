"""The pages through the whole application, over a real Redis."""

import pytest

from scotland_yard_sms.language.wording.terms import kit_path, map_path, replay_path
from scotland_yard_sms.rules import commands as cmd
from tests.pages.toronto import AFTERNOON, begun

CLUES = ("Harbord", "mode streetcar", "could be at")


@pytest.fixture
def game(redis):
    return begun(redis)


def play(game, lines):
    for _, name, command in lines:
        game.do(name, command)


def test_a_poll_is_empty_until_there_is_news_for_that_seat(game):
    play(game, AFTERNOON[:2])
    news = map_path(game.view("Ana")) + "/news"
    have = {"If-None-Match": game.get(news).headers["ETag"]}

    play(game, AFTERNOON[2:3])
    unchanged = game.get(news, headers=have)
    assert (unchanged.status_code, unchanged.data) == (304, b"")

    play(game, AFTERNOON[3:4])
    assert "St Andrew" in game.get(news, headers=have).text


def test_a_link_dies_when_its_seat_moves_and_looks_like_any_wrong_link(game):
    old, seat = map_path(game.view("Priya")), game.view("Priya")
    assert game.get(old).status_code == 200
    game.text("Spare", f"REJOIN {seat.code} Priya {seat.pin}")

    wrong = [old, f"{old}/news", f"{old}/kit.pdf", f"/m/{seat.game}/é", "/m/nothing/here"]
    wrong.append(f"/r/{seat.game}/{game.view('Sam').link}")
    answers = {(r.status_code, r.data, tuple(r.headers)) for r in map(game.get, wrong)}
    assert [status for status, *_ in answers] == [404]


def test_a_link_copied_by_hand_still_opens(game):
    view = game.view("Ana")
    assert game.get(f"/m/{view.game.upper()}/{view.link.upper()}/").status_code == 200


def test_every_answer_is_kept_from_caches_referrers_and_search_engines(game):
    play(game, AFTERNOON)
    screen, replay = map_path(game.view("Ana")), replay_path(game.view("Ana"))
    for path in (screen, f"{screen}/news", f"{screen}/kit.pdf", replay, "/m/nothing/here"):
        headers = game.get(path).headers
        assert headers["Cache-Control"] == "no-store"
        assert headers["Referrer-Policy"] == "no-referrer"
        assert "noindex" in headers["X-Robots-Tag"]
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]


def test_the_kits_link_is_safe_to_forward(game):
    play(game, AFTERNOON[:3])
    path = kit_path(game.view("Sam"))
    assert path == kit_path(game.view("Dee"))
    assert path in game.get(map_path(game.view("Sam"))).text
    for kit in map(
        game.get, (path, path.removesuffix("/kit.pdf"), map_path(game.view("Sam")) + "/kit.pdf")
    ):
        assert (kit.mimetype, kit.data[:5]) == ("application/pdf", b"%PDF-")
    for page in ("/m/", "/r/"):
        assert game.get(path.removesuffix("/kit.pdf").replace("/k/", page)).status_code == 404


def test_a_detective_is_shown_the_clues_only_when_texted_them(game):
    game.do("Olga", cmd.Hints(on=True))
    play(game, AFTERNOON[:5])
    page = game.get(map_path(game.view("Dee")) + "/news").text
    assert "<b>Ana</b> has the clues" in page
    assert not [clue for clue in CLUES if clue in page]
    game.do("Ana", cmd.OptOut())
    assert all(clue in game.get(map_path(game.view("Dee")) + "/news").text for clue in CLUES)


def test_no_page_holds_a_phone_number_or_chat(game):
    game.text("Dee", "bring the umbrella")
    play(game, AFTERNOON)
    view = game.view("Ana")
    for path in (map_path(view), replay_path(view)):
        page = game.get(path).text
        assert "Kim tagged Mr. X" in page
        assert not [word for word in ("416555", "umbrella") if word in page]


def test_a_detective_who_is_out_is_shown_no_clue_or_hint_and_the_others_see_why(game):
    game.do("Olga", cmd.Hints(on=True))
    play(game, AFTERNOON[:5])
    game.do("Dee", cmd.Lost())
    hers, colleague = (
        game.get(map_path(game.view(name)) + "/news").text for name in ("Dee", "Ben")
    )
    assert "You are out" in hers
    assert ">Out<" in colleague
    for clue in CLUES:
        assert clue in colleague
        assert clue not in hers
