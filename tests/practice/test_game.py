"""A practice game, with no server around it."""

import os
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from scotland_yard_sms.practice import lessons
from scotland_yard_sms.practice.game import NO_SOS, NOT_HERE, Practice, Start, Tap
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.state import Ending, Role, usual_options
from tests.game import NOON
from tests.simulator.test_chase import BOARDS, TORONTO

ROLES = (Role.MR_X, Role.DETECTIVE, Role.DISPATCHER)


def begun(role, seed="a", board=TORONTO, **changes):
    options = replace(usual_options(board), **changes)
    return Practice(Start(str(seed), role, board.version, options, NOON, "/back"), board, "")


def send(game, sent):
    words, chosen = (sent, ()) if isinstance(sent, str) else ("", sent)
    game.take(Tap(str(len(game.taps)), words, chosen))
    return game.snapshot()


def snapshots(game, choose=lambda cue: cue.choice):
    """Each that the person has, from now to the result."""
    seen = [game.snapshot()]
    while not seen[-1].view.result:
        assert len(seen) < 60
        seen.append(send(game, choose(seen[-1].cue)))
    return seen


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("board", BOARDS)
def test_any_choices_at_all_lead_to_a_result_and_a_replay(board, role):
    random = Random(board)
    game = begun(role, board=BOARDS[board], desks=random.random() < 0.5)
    *_, last = snapshots(game, lambda cue: random.choice(cue.moves + ((),) * bool(cue.or_else)))
    assert last.view.result.ending in (Ending.ESCAPED, Ending.TAGGED, Ending.OUTDRAWN)
    assert last.replay.route == last.view.route


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("seed", range(4))
def test_each_lesson_is_given_once(role, seed):
    seen = snapshots(begun(role, seed))
    tips = " ".join(snapshot.tip for snapshot in seen)
    assert [tips.count(lesson.words(seen[0].view)) for lesson in lessons.LESSONS] == [1] * 5


def test_a_lesson_comes_with_its_subject_and_outlasts_a_question():
    game = begun(Role.MR_X)
    assert game.snapshot().tip == ""
    assert send(game, "AT St Andrew").tip.startswith("Declaring")
    assert send(game, "STATUS").tip.startswith("Declaring")
    assert send(game, "DECLARE subway subway subway").tip.startswith("The subway skips")
    assert send(game, "AT St Patrick").tip.startswith("A black ticket")


def test_a_city_with_no_subway_has_no_skip_but_a_lobby_with_no_ticket_yet_has_one():
    game = begun(Role.DISPATCHER, board=BOARDS["no subway"], black_tickets=0)
    tips = " ".join(snapshot.tip for snapshot in snapshots(game))
    assert "Declaring" in tips
    assert "skips" not in tips
    assert "black ticket" in tips


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("games", [10, pytest.param(200, marks=pytest.mark.deep)])
def test_a_newcomer_usually_has_a_showdown_of_their_own_and_never_before_turn_2(role, games):
    ends = [snapshots(begun(role, seed))[-1] for seed in range(games)]
    assert all(each.view.turn >= 2 for each in ends)
    met = [
        each.view.result.detective or any(e.stop is None for e in each.replay.log) for each in ends
    ]
    assert sum(map(bool, met)) >= 0.7 * games


def test_a_hunter_is_told_nothing_that_only_mr_x_knows():
    for snapshot in snapshots(begun(Role.DISPATCHER))[:-1]:
        assert (snapshot.view.secrets, snapshot.view.route, snapshot.replay) == (None, (), None)
        assert {
            line.message.to.phone for line in snapshot.conversation.entries if line.message
        } == {"Cleo"}


def test_a_tap_that_is_sent_again_counts_once():
    game = begun(Role.DISPATCHER)
    game.take(Tap("same"))
    once = game.snapshot()
    game.take(Tap("same"))
    assert game.snapshot() == once


@pytest.mark.parametrize(
    ("sent", "reply"),
    [
        ("SOS I fell", NO_SOS),
        ((cmd.Sos(),), NO_SOS),
        *((text, NOT_HERE) for text in ("LEAVE ANYWAY", "STOP", "MAP", "WEB", "NEW GAME")),
    ],
)
def test_what_only_a_real_game_can_do_is_answered_and_changes_nothing(sent, reply):
    game = begun(Role.DETECTIVE)
    before, after = game.snapshot(), send(game, sent)
    assert after.conversation.entries[-1].message.body == reply
    assert (after.view, after.cue) == (before.view, before.cue)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.deep) for n in range(1, 40))]
)
def test_no_run_of_legal_commands_leaves_the_person_with_nothing_to_do(role, seed):
    random, game = Random(seed), begun(role, seed)
    for _ in range(40):
        if (snapshot := game.snapshot()).view.result:
            break
        assert snapshot.cue or snapshot.view.paused
        kind = random.choice(
            [kind for kind in snapshot.view.actions if issubclass(kind, cmd.Choice)]
        )
        stop = random.choice(sorted(snapshot.view.actions[kind].stops or TORONTO.numbered))
        forms = [form for form in kind.usage.forms if form.asks is cmd.base.Arg.STOP]
        choices = [*kind.choices(snapshot.view), *(cmd.naming(kind, form, stop) for form in forms)]
        moves = [(each.confirmed(snapshot.view),) for each in choices]
        send(
            game, random.choice([*moves, snapshot.cue.choice if snapshot.cue else (cmd.Resume(),)])
        )
    send(game, "RESUME")
    assert snapshots(game)[-1].view.result


def conversations():
    return "".join(repr(snapshots(begun(role))[-1].conversation) for role in ROLES)


def test_another_process_gets_the_same_game_from_the_same_taps():
    script = "from tests.practice.test_game import conversations; print(conversations(), end='')"
    other_hashes = os.environ | {"PYTHONHASHSEED": "random"}
    there = subprocess.check_output([sys.executable, "-c", script], env=other_hashes, text=True)
    assert "Game over" in there
    assert there == conversations()
