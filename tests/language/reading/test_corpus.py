from collections import Counter

import pytest

from benchmarks.corpus.scoring import CORPUS, Outcome, drew_a_reply, load, score


@pytest.fixture(scope="module")
def scored():
    return [(sample, *score(sample)) for sample in load(CORPUS)]


@pytest.fixture(scope="module")
def outcomes(scored):
    return [(sample, outcome) for sample, outcome, _ in scored]


def test_no_text_is_misread(outcomes):
    assert [sample for sample, outcome in outcomes if outcome is Outcome.MISREAD] == []


def test_nearly_every_command_is_understood_with_at_most_one_further_text(outcomes):
    tally = Counter(outcome for _, outcome in outcomes)
    assert tally[Outcome.MISSED] <= 0.02 * (tally[Outcome.AT_ONCE] + tally[Outcome.OFFERED])
    assert tally[Outcome.AT_ONCE] > tally[Outcome.OFFERED]


def test_chat_nearly_always_reaches_the_partner(outcomes):
    tally = Counter(outcome for _, outcome in outcomes)
    assert tally[Outcome.KEPT_BACK] <= 0.01 * tally[Outcome.LEFT_ALONE]


def test_even_chat_made_to_mislead_mostly_draws_no_reply(scored):
    chat = [commands for sample, _, commands in scored if sample["means"]["act"] == "chat"]
    assert sum(map(drew_a_reply, chat)) <= 0.25 * len(chat)


@pytest.mark.parametrize(
    ("text", "name", "outcome"),
    [
        ("my detective is at 12", "Dee", Outcome.AT_ONCE),
        ("my detective is at 12", "Marco", Outcome.MISREAD),
        ("Mary Jo is at 12", "Marco", Outcome.MISREAD),
    ],
)
def test_only_a_dispatchers_sole_detective_may_go_unnamed(text, name, outcome):
    means = {"act": "arrive", "stop": 12, "for": name}
    assert score({"role": "dispatcher", "text": text, "means": means})[0] is outcome


@pytest.mark.parametrize(
    ("text", "means", "outcome"),
    [
        ("at 12", {"act": "arrive", "stop": 12}, Outcome.AT_ONCE),
        ("at 12", {"act": "arrive", "stop": 21}, Outcome.MISREAD),
        ("at 12", {"act": "chat"}, Outcome.MISREAD),
        ("at 12", {"act": "ambiguous"}, Outcome.MISREAD),
        ("hello", {"act": "arrive", "stop": 12}, Outcome.MISSED),
        ("hello", {"act": "ignore"}, Outcome.RELAYED),
        ("got him", {"act": "ignore"}, Outcome.MISREAD),
        ("Liked “at 12”", {"act": "ignore"}, Outcome.LEFT_ALONE),
        ("Auto-reply: away", {"act": "chat"}, Outcome.MISREAD),
        ("got him", {"act": "tag"}, Outcome.OFFERED),
        ("got him", {"act": "undo"}, Outcome.MISSED),
        ("what turn is it", {"act": "ambiguous"}, Outcome.LEFT_ALONE),
        ("status", {"act": "chat"}, Outcome.KEPT_BACK),
    ],
)
def test_the_scorer_tells_the_outcomes_apart(text, means, outcome):
    assert score({"role": "detective", "text": text, "means": means})[0] is outcome
