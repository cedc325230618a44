import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.corpus.scoring import CORPUS, load
from benchmarks.corpus.views import ROSTER, TORONTO, mr_x_at, seen_by
from scotland_yard_sms.language.reading.free.acts import COMMANDS, READERS
from scotland_yard_sms.language.reading.grammar import GRAMMAR_WORDS, KNOWN, RULES, SYMBOLS
from scotland_yard_sms.language.reading.invisible import visible
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.reading.speech import hear_modes, hear_stop
from scotland_yard_sms.language.wording.doubts import clarify
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.views import Standoff
from scotland_yard_sms.rules.state import Claim, Phase

DISPUTED = (Standoff("Dee", Claim.TAG, True, False, False),)
VIEWS = [
    *map(seen_by, ROSTER),
    *(seen_by(name, standoffs=DISPUTED, paused=True) for name in ("Xavier", "Dee")),
    seen_by("Olive", phase=Phase.LOBBY),
    mr_x_at(14),
]
WORDS = sorted({word for sample in load(CORPUS) for word in sample["text"].split(" ")} | KNOWN)
OPENINGS = ["", "AT ", "SET ", "CLOSE ", "PAIR ", "DECLARE ", "BLACK ", "JOIN ", "Marco AT ", "*"]
OPENINGS += ['"', "Edited to “", "TAG (", "UNDO, "]

salads = st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=8).map(" ".join)
texts = st.builds(str.__add__, st.sampled_from(OPENINGS), salads | st.text(st.characters()))


@pytest.mark.parametrize("examples", [150, pytest.param(600, marks=pytest.mark.deep)])
def test_any_text_reads_as_real_stops_and_real_players(examples):
    check = given(texts, st.sampled_from(VIEWS))(names_only_what_is_real)
    settings(max_examples=examples, derandomize=True, deadline=None)(check)()


def names_only_what_is_real(text, view):
    read(text, None)
    hear_modes(text, view)
    assert hear_stop(text, view) in (None, *TORONTO.numbered)
    commands = read(text, view)
    if any(isinstance(each, cmd.Say) for each in commands):
        assert commands[-1].text == visible(text)
    for command in commands:
        for order in command.orders if isinstance(command, cmd.Guess) else [command]:
            stops = {*getattr(order, "stops", ()), getattr(order, "stop", None)}
            assert stops <= {None, *TORONTO.numbered}
            assert getattr(order, "detective", None) in (None, *ROSTER)
        if isinstance(command, cmd.Unclear):
            assert clarify(command, view)


@pytest.mark.parametrize("every", [5, pytest.param(1, marks=pytest.mark.deep)])
def test_a_command_that_is_asked_denied_or_supposed_never_acts(every):
    orders = [sample for sample in load(CORPUS) if sample["means"]["act"] in ("arrive", "declare")]
    simple = [sample["text"] for sample in orders if sample["text"].replace(" ", "").isalnum()]
    assert len(simple) > 100
    for text in simple[::every]:
        for talk in (f"what if {text}", f"she said {text}", f'you wrote "{text}"', f"{text} jk"):
            assert not any(isinstance(each, cmd.Order) for each in read(talk, VIEWS[0])), talk


def test_no_word_of_the_grammar_is_one_that_the_lexicon_has_already_replaced():
    produced = {symbol for symbols in SYMBOLS.values() for symbol in symbols}
    assert {word for word in GRAMMAR_WORDS - produced if (word,) in SYMBOLS} == set()


def test_the_grammar_and_the_acts_agree():
    acts = {rule.act for rule in RULES}
    assert {"chat", *READERS} <= acts <= {"chat", *READERS, *COMMANDS}
