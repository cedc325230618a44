import pytest
from msgspec.structs import replace

from benchmarks.corpus.views import seen_by
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import commands as cmd

DEE = seen_by("Dee")


@pytest.mark.parametrize(
    "word", ["STOP", "stopall", "Unsubscribe", "cancel", " END\n", "quit", "REVOKE", "optout"]
)
def test_each_of_twilios_words_opts_out(word):
    assert read(word, None) == read(word, DEE) == (cmd.OptOut(),)


@pytest.mark.parametrize("text", ["cancel.", "Stop!!", "ARRET", "Arrêt", "stop texting me"])
def test_an_opt_out_that_twilio_may_not_have_seen_is_in_doubt(text):
    assert read(text, None) == read(text, DEE) == (cmd.OptOut(in_doubt=True),)


@pytest.mark.parametrize(
    "text", ["STOP please", "pls stop", "Stop now!", "unsubscribe me", "stop sending me texts"]
)
def test_whoever_nearly_opts_out_is_told_how(text):
    assert read(text, DEE) == (cmd.Unclear(cmd.Doubt.HOW_TO_OPT_OUT), cmd.Say(text))


@pytest.mark.parametrize("word", ["START", "unstop"])
def test_an_opt_in_word_never_starts_a_game(word):
    assert read(word, seen_by("Olive")) == read(word, None) == (cmd.OptIn(),)


def test_yes_opts_in_only_a_stranger_or_someone_who_opted_out():
    away = replace(DEE, me=replace(DEE.me, opted_out=True))
    assert read("YES", None) == read("yes", away) == (cmd.OptIn(),)
    assert read("Yes", DEE) == (cmd.Say("Yes"),)


@pytest.mark.parametrize("word", ["HELP", "info"])
def test_the_carriers_help_words_list_the_commands(word):
    assert read(word, DEE) == (cmd.Ask(cmd.Topic.COMMANDS),)
