import pytest

from benchmarks.corpus.views import seen_by
from scotland_yard_sms.channels.sms.writing import write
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


@pytest.mark.parametrize("with_link", [True, False])
def test_a_forwarded_invitation_needs_only_a_name(with_link):
    site = Site("https://game.example", "+14165550100", invitation_path="/j/0a1b/c2d3")
    text = write(invitation(seen_by("Olive"), site, with_link=with_link))
    assert read(text, None) == (Unclear(Doubt.HOW_TO_JOIN, ("MAPLE",)),)
    assert read(f"{text}\nDee", None) == (Join("MAPLE", "Dee"),)


@pytest.mark.parametrize("text", ["JOIN MAPLE", "JOIN MAPLE <name>", "join maple 🕵"])
def test_a_missing_name_is_asked_for(text):
    assert read(text, None) == (Unclear(Doubt.HOW_TO_JOIN, ("MAPLE",)),)


@pytest.mark.parametrize(
    "text", ["JOIN", "JOIN Lin", "can i join please", "how do i join the game?"]
)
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


@pytest.mark.parametrize(
    "text",
    [
        "REJOIN",
        "REJOIN Lin",
        "rejoin Lin 0412",
        "REJOIN Mary Jo",
        "REJOIN MAPLE",
        "REJOIN MAPLE 0412",
    ],
)
def test_a_rejoin_that_lacks_the_code_or_the_name_is_asked_for_them(text):
    assert read(text, None) == (Unclear(Doubt.HOW_TO_REJOIN),)


@pytest.mark.parametrize(
    "text",
    [
        "hi its Lin, joining mapleotter",
        "Hi, it’s Lin joining Maple Otter now",
        "Lin here, joining game MAPLEOTTER",
        "Lin joining MAPLEOTTER",
        "hey this is Lin. can i join mapleotter please",
        "I'm Lin and the code is MAPLEOTTER",
        "my name is Lin and I'd like to join with MAPLEOTTER",
        "joining MAPLEOTTER as Lin",
        "im joining MAPLEOTTER, its Lin",
        "JOIN Lin MAPLEOTTER",
        "its Lin, can i join MAPLEOTTER today",
    ],
)
def test_the_name_and_the_code_may_come_in_a_sentence(text):
    assert read(text, None) == (Join("MAPLEOTTER", "Lin"),)


@pytest.mark.parametrize(
    "text", ["REJOIN Lin MAPLEOTTER 0412", "its Lin, rejoining MAPLEOTTER pin 0412"]
)
def test_so_may_those_of_a_rejoin(text):
    assert read(text, None) == (Rejoin("MAPLEOTTER", "Lin", "0412"),)


@pytest.mark.parametrize(
    "text",
    [
        "im joining MAPLEOTTER",
        "hi its me, joining MAPLEOTTER now",
        "I'm trying to join MAPLEOTTER",
        "Olga told me to send MAPLEOTTER",
        "the code is MAPLEOTTER",
        "Morning! MAPLEOTTER",
        "Hi it's Olga. Text JOIN MAPLEOTTER and your name",
    ],
)
def test_a_sentence_with_a_code_and_no_sure_name_is_asked_for_one(text):
    assert read(text, None) == (Unclear(Doubt.HOW_TO_JOIN, ("MAPLEOTTER",)),)


@pytest.mark.parametrize("text", ["thanks for joining everyone", "I had a pumpkin muffin"])
def test_talk_after_a_game_joins_nothing(text):
    assert read(text, seen_by("Dee", phase=Phase.OVER)) == (Say(text),)


def test_a_player_whose_game_is_over_may_start_or_join_another():
    view = seen_by("Dee", phase=Phase.OVER)
    assert read("new game", view) == (NewGame(),)
    assert read("JOIN CEDAR Dee", view) == (Join("CEDAR", "Dee"),)


@pytest.mark.parametrize("text", ["AT 47", "STATUS", "OK", "SOS", "help", "hello"])
def test_anything_else_from_a_stranger_is_only_words(text):
    assert read(text, None) == (Say(text),)
