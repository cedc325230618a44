import pytest

from benchmarks.corpus.views import seen_by
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.wording.roles import invitation
from scotland_yard_sms.language.wording.terms import Site
from scotland_yard_sms.rules.commands import Doubt, Join, NewGame, Rejoin, Say, Unclear
from scotland_yard_sms.rules.state import Phase


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("JOIN MAPLE Dee", "Dee"),
        ("join maple mary jo", "mary jo"),
        ('Join "Maple", Dee!', "Dee"),
        ("JOIN\nMAPLE\nDee", "Dee"),
        ("JOIN MAPLE and Dee", "Dee"),
        ("Hi! I'd like to join maple, my name is Andy", "Andy"),
        ("JOIN MAPLE D’Arcy 🕵", "D'Arcy"),
        ("JOIN MAPLE Zoë 🕵🏽‍♀️\nSent from my iPhone", "Zoe"),
        ("JOIN MAPLE Дмитрий", "Dmitriy"),
        ("JOIN MAPLE R2D2", "R2D2"),
    ],
)
def test_joining_gives_the_code_in_capitals_and_the_name_in_plain_letters(text, name):
    assert read(text, None) == (Join("MAPLE", name),)


def test_a_forwarded_invitation_needs_only_a_name():
    text = invitation(seen_by("Olive"), Site("", "+14165550100"))
    assert read(text, None) == (Unclear(Doubt.HOW_TO_JOIN, ("MAPLE",)),)
    assert read(f"{text}\nDee", None) == (Join("MAPLE", "Dee"),)


@pytest.mark.parametrize("text", ["JOIN MAPLE", "JOIN MAPLE <name>", "join maple 🕵"])
def test_a_missing_name_is_asked_for(text):
    assert read(text, None) == (Unclear(Doubt.HOW_TO_JOIN, ("MAPLE",)),)


@pytest.mark.parametrize("text", ["JOIN", "can i join please", "how do i join the game?"])
def test_a_missing_code_is_asked_for(text):
    assert read(text, None) == (Unclear(Doubt.HOW_TO_JOIN),)


@pytest.mark.parametrize(
    ("text", "name", "pin"),
    [
        ("REJOIN MAPLE Mary Jo", "Mary Jo", None),
        ("rejoin maple Mary Jo 0412", "Mary Jo", "0412"),
        ("Re-join MAPLE Sam 2, PIN 0412.", "Sam 2", "0412"),
        ("REJOIN MAPLE Dee\n0412", "Dee", "0412"),
    ],
)
def test_rejoining_tells_the_pin_from_the_name(text, name, pin):
    assert read(text, None) == (Rejoin("MAPLE", name, pin),)


@pytest.mark.parametrize(
    "text", ["join me at union", "should i join marco at union", "Join marco", "Join u all later"]
)
def test_join_is_an_everyday_word_to_a_player(text):
    assert [type(each) for each in read(text, seen_by("Dee"))] == [Say]


def test_a_player_whose_game_is_over_may_start_or_join_another():
    view = seen_by("Dee", phase=Phase.OVER)
    assert read("new game", view) == (NewGame(),)
    assert read("JOIN CEDAR Dee", view) == (Join("CEDAR", "Dee"),)


@pytest.mark.parametrize("text", ["AT 47", "STATUS", "OK", "SOS", "help", "hello"])
def test_anything_else_from_a_stranger_is_only_words(text):
    assert read(text, None) == (Say(text),)
