import pytest
import segno

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.kit.briefing import join_qr
from scotland_yard_sms.kit.pdf import kit_pdf
from scotland_yard_sms.language.wording.terms import kit_path
from scotland_yard_sms.rules.state import Options
from tests.drawing import cities
from tests.game import Game
from tests.kit.reading import pages, texts

TORONTO = load_board("toronto")
NUMBER = "+14165550100"
MAP, INDEX, BRIEFING, X_CARDS, DETECTIVE_CARDS, LOG = range(6)


@pytest.fixture(scope="module")
def kit():
    return texts(kit_pdf(TORONTO, NUMBER, code="MAPLE", options=Options(TORONTO.hq)))


def test_the_kit_is_six_pages_and_each_names_the_boards_version(kit):
    assert len(kit) == 6
    assert all(TORONTO.version in page for page in kit)
    assert "Dispatcher's log" in kit[LOG]


def test_the_map_and_the_index_have_every_stop(kit):
    for stop in TORONTO.stops:
        assert str(stop).replace(" ", "") in kit[MAP].replace(" ", "")
        assert str(stop) in kit[INDEX]


def test_the_index_shows_that_the_subway_skips():
    board = cities.city(range(5), [("1", Mode.SUBWAY, range(1, 6))], list("EDCBA"))
    rows = texts(kit_pdf(board))[INDEX].replace("Stop Subway ", "")
    assert "5 A 3 4 B 2 3 C 1 5 2 D 4 1 E 3" in rows


def test_the_briefing_says_how_to_join_stay_safe_and_whose_rules_these_are(kit):
    for words in ("JOIN MAPLE", "+1 416-555-0100", "Traffic", "yellow", "SOS", "Creative Commons"):
        assert words in kit[BRIEFING]


def test_there_is_a_card_for_each_role_and_the_orange_one(kit):
    for words in ("Mr. X's dispatcher", "Organizer", "SHOOT OUT", "BLACK", "3 BLACK"):
        assert words in kit[X_CARDS]
    assert kit[DETECTIVE_CARDS].count("Detective's dispatcher") == 2
    assert "BLACK" not in kit[DETECTIVE_CARDS]


@pytest.mark.parametrize(("code", "body"), [("MAPLE", "JOIN MAPLE "), (None, "JOIN ")])
def test_the_qr_code_opens_a_text_that_joins(code, body):
    assert join_qr(NUMBER, code) == segno.make_qr(f"SMSTO:{NUMBER}:{body}", error="m")


def test_without_a_number_there_is_a_blank_and_no_qr_code():
    def squares(number):
        briefing = pages(kit_pdf(cities.two_stops(), number))[BRIEFING]
        return briefing.get_contents().get_data().count(b" m ")

    assert squares(NUMBER) > 300 > squares(None)
    assert "________" in texts(kit_pdf(cities.two_stops()))[BRIEFING]


def test_a_moved_hq_is_named_throughout():
    board = cities.tilted_grid(0)
    kit = texts(kit_pdf(board, options=Options(hq=7)))
    assert f"Headquarters {board.stop(7).name}" in kit[MAP]
    assert f"HQ is at {board.stop(7)}" in kit[BRIEFING]
    assert str(board.stop(7)) in kit[DETECTIVE_CARDS]


def test_a_city_without_a_subway_hears_nothing_of_one_and_keeps_the_usual_keys():
    kit = " ".join(texts(kit_pdf(cities.two_stops())))
    assert "subway" not in kit.lower()
    assert "in a row: 3 bus." in kit


def test_other_scripts_are_spelt_out_and_markup_stays_text():
    kit = texts(kit_pdf(cities.many_tongues()))
    for page in kit[MAP], kit[INDEX]:
        assert "Swietokrzyska" in page
        assert "Revolyutsii" in page
    assert '<script>"x"</script> & <b>' in kit[INDEX]
    assert "2 tramvay, 3 <u>bus" in kit[X_CARDS]
    assert "■" not in "".join(kit)


def test_a_long_index_runs_on_and_loses_no_stop():
    board = cities.one_line(1, size=130)
    kit = texts(kit_pdf(board))
    assert len(kit) == 7
    assert all(str(stop) in kit[1] + kit[2] for stop in board.stops)


@pytest.mark.parametrize(("way", "size"), [(1, (842, 595)), (1j, (595, 842))])
def test_the_map_page_turns_to_suit_the_city(way, size):
    first, *rest = pages(kit_pdf(cities.one_line(way, size=12), paper="a4"))
    assert (round(first.mediabox.width), round(first.mediabox.height)) == size
    assert {round(page.mediabox.width) for page in rest} == {595}


def test_the_kit_is_true_for_its_games_own_options():
    options = Options(1, turns=8, grace=45, robbery_hidden=True, meet="Sat 2pm")
    kit = texts(kit_pdf(cities.two_stops(), options=options, detectives=3))
    for fact in (
        "turns 3, 5 and 7",
        "finishing turn 8",
        "45 seconds",
        "STUCK",
        "CAUGHT",
        "Sat 2pm",
    ):
        assert fact in kit[BRIEFING]
    assert "1 2 3 4 5 6 7 8 Where" in kit[-1]
    assert " ".join(kit).count("Detective's dispatcher") == 3


def test_the_kit_shows_several_tickets_and_rarer_reveals_wherever_they_matter():
    kit = texts(kit_pdf(cities.two_stops(), options=Options(1, black_tickets=3, reveal_every=3)))
    assert "He has 3. Each lets him" in kit[BRIEFING]
    assert "turns 1 and 4" in kit[BRIEFING]
    for page, times in ((X_CARDS, 2), (DETECTIVE_CARDS, 4), (LOG, 1)):
        rules = "3 black tickets. Mr. X is revealed at the start of turns 1 and 4."
        assert kit[page].count(rules) == times


def test_a_game_with_no_ticket_offers_none():
    kit = texts(kit_pdf(cities.two_stops(), options=Options(1, black_tickets=0)))
    assert "No black ticket" in kit[BRIEFING]
    assert "BLACK" not in kit[X_CARDS].partition("SHOOT OUT")[0]
    assert "Black ticket" not in kit[LOG]


def test_every_card_has_a_box_for_a_pin(kit):
    assert [kit[page].count("My PIN") for page in (X_CARDS, DETECTIVE_CARDS)] == [3, 4]


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_cards_fit_without_being_shrunk_below_seven_points(paper):
    sizes = []

    def measure(text, matrix, _text_matrix, _font, size):
        sizes.extend([size * matrix[0]] if text.strip() else [])

    for page in pages(kit_pdf(TORONTO, NUMBER, paper=paper, options=Options(TORONTO.hq)))[3:5]:
        page.extract_text(visitor_text=measure)
    assert min(sizes) >= 7


def test_a_game_with_no_desks_has_a_kit_with_no_dispatchers():
    kit = texts(kit_pdf(cities.two_stops(), options=Options(1, turns=12, desks=False)))
    assert "Detective's log" in kit[-1]
    assert "dispatcher" not in kit[BRIEFING]
    assert "your dispatcher" not in " ".join(kit)


def test_a_games_poster_has_its_options_and_counts_its_detectives(redis):
    game = Game(redis).gather()
    game.text("Olga", "SET TURNS 8")
    view = game.view("Olga")
    poster = game.services.queries.poster(view.game, view.kit)
    assert (poster.options.turns, poster.detectives) == (8, 3)


def test_the_kits_link_gives_that_games_options(redis):
    game = Game(redis).gather()
    game.text("Olga", "SET TURNS 8")
    kit = texts(game.get(kit_path(game.view("Dee"))).data)
    assert "finishing turn 8" in kit[BRIEFING]
    assert " ".join(kit).count("Detective's dispatcher") == 3
