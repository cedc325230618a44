"""The demo's players, texting the real referee."""

from random import Random

import pytest

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.games.outages import Reach
from scotland_yard_sms.rules.state import Ending, Phase, usual_options
from scotland_yard_sms.simulator.cast import CAST, ORGANIZER
from scotland_yard_sms.simulator.demo.party import Party, is_over
from scotland_yard_sms.simulator.demo.phones import as_text, wait_for_delivery
from tests.drawing import cities
from tests.simulator.chases import demo_in_memory, play_out
from tests.simulator.playing import BEN, CLEO, GUS, HANA, follow_hints, party_on, play_on, say

TORONTO = load_board("toronto")


@pytest.fixture(params=[1, pytest.param(5, marks=pytest.mark.deep)])
def turns(request):
    """For a game that is played to its end."""
    return request.param


def heard_by(party, player):
    return "\n".join(text.body for text in party.screen(player) if not text.inbound)


def in_chase(views):
    return views and all(view.phase is Phase.CHASE for view in views.values())


def at_a_desk(redis):
    party = party_on(redis, TORONTO, people=[CLEO])
    follow_hints(party, until=in_chase)
    return party


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.deep) for n in (2, 3, 4))])
def test_a_demo_is_the_game_that_its_seed_gives_in_memory_by_the_usual_rules(redis, seed):
    party = party_on(redis, TORONTO, seed)
    by_text, in_memory = play_on(party)[GUS], play_out(demo_in_memory(TORONTO, seed))
    assert by_text.options == usual_options(TORONTO)
    assert by_text.result.ending is in_memory.result.ending
    assert [step.stop for step in by_text.route] == [step.stop for step in in_memory.route]
    assert [p.stop for p in by_text.positions] == [p.stop for p in in_memory.positions]
    assert any(text.startswith("GO ") for phone, text in party.stack.said if phone == CLEO.phone)


@pytest.mark.parametrize("person", [GUS, HANA, BEN, CLEO], ids=lambda player: player.name)
def test_a_person_who_takes_every_first_hint_finishes_a_game(redis, person, turns):
    party = party_on(redis, TORONTO, people=[person], turns=max(turns, 2))
    assert follow_hints(party)[person].result
    assert sum(phone == person.phone for phone, _ in party.stack.said) > 1


@pytest.mark.parametrize("seed", range(3))
def test_people_who_take_any_hints_at_all_finish_a_game(redis, seed, turns):
    random, party = Random(seed), party_on(redis, TORONTO, seed, people=CAST, turns=turns)
    while not is_over(views := play_on(party)):
        assert len(party.stack.said) < 500, party.cues
        player, cue = random.choice(list(party.cues.items()))
        texts = [as_text(views.get(player), each) for move in cue.moves for each in move]
        party.text(player, random.choice(texts + [""] * bool(cue.or_else)))
    assert views[GUS].result.ending in (Ending.ESCAPED, Ending.TAGGED, Ending.OUTDRAWN)


@pytest.mark.parametrize("order", ["go to castle frank please", "try the queen car west"])
def test_a_bot_answers_the_same_order_however_often_it_is_given(redis, order):
    party = at_a_desk(redis)
    for times in range(1, 13):
        party.text(CLEO, order)
        assert heard_by(party, CLEO).count("Ben says") == times


@pytest.mark.parametrize("agent", [GUS, HANA, BEN, CLEO], ids=lambda player: player.name)
def test_every_bot_answers_a_person(redis, agent):
    party = party_on(redis, TORONTO, people=[agent])
    [partner] = follow_hints(party, until=in_chase)[agent].partners
    before = heard_by(party, agent).count(f"{partner} says")
    party.text(agent, "how are we doing?")
    assert heard_by(party, agent).count(f"{partner} says") == before + 1


def test_the_head_start_is_over_for_the_server_when_it_is_on_the_street(redis):
    party = party_on(redis, TORONTO, people=[BEN])
    assert follow_hints(party, until=in_chase)[BEN].released
    assert usual_options(TORONTO).headstart


def test_bots_wait_for_a_text_that_the_server_has_put_off(redis, monkeypatch):
    stack, waiting = party_on(redis, TORONTO).stack, [[], ["a text"], ["a text"]]
    monkeypatch.setattr(stack.services.inbox, "waiting", waiting.pop)
    wait_for_delivery(stack)
    assert not waiting


def test_an_organizer_who_begins_too_early_can_begin_again(redis, turns):
    party = party_on(redis, TORONTO, people=[ORGANIZER], turns=turns)
    for text in ("NEW GAME", "BEGIN"):
        party.text(ORGANIZER, text)
    assert is_over(follow_hints(party))


def test_a_game_begun_before_all_have_joined_is_played_out(redis, turns):
    party = party_on(redis, TORONTO, people=[ORGANIZER], turns=turns)
    party.text(ORGANIZER, "NEW GAME")
    play_on(party, until=lambda views: len(views) > 4)
    assert is_over(say(party, ORGANIZER, "BEGIN ANYWAY"))


def test_the_others_play_on_when_a_detective_leaves(redis, turns):
    party = party_on(redis, TORONTO, people=[BEN], turns=max(turns, 2))
    follow_hints(party, until=in_chase)
    assert say(party, BEN, "LEAVE ANYWAY")[GUS].result


def test_a_bot_carries_on_from_where_a_person_left_its_seat(redis, turns):
    party = party_on(redis, TORONTO, people=[GUS, BEN], turns=max(turns, 2))
    follow_hints(party, until=lambda views: BEN in party.cues and in_chase(views))
    party.people.clear()
    assert is_over(play_on(party))


@pytest.mark.parametrize("person", [BEN, CLEO], ids=lambda player: player.name)
def test_a_persons_turn_waits_however_long_they_think(redis, person):
    party = party_on(redis, TORONTO, people=[person])
    follow_hints(
        party, until=lambda views: in_chase(views) and views[BEN].stop_of("Ben") != TORONTO.hq
    )
    cue, said = party.cues[person], len(party.stack.said)
    party.stack.services.outages.change(Reach.set_clock, party.stack.account.clock_ahead + 100)
    play_on(party)
    assert (party.cues[person], len(party.stack.said)) == (cue, said)


def test_bots_stand_still_in_a_pause(redis):
    party = party_on(redis, TORONTO, people=[BEN])
    follow_hints(party, until=in_chase)
    say(party, BEN, "PAUSE")
    assert party.cues == {}
    say(party, BEN, "RESUME")
    assert BEN in party.cues


@pytest.mark.parametrize(("player", "text"), [(ORGANIZER, "REMATCH"), (BEN, "Rematch?")])
def test_bots_take_their_new_roles_in_a_rematch(redis, player, text, turns):
    party = party_on(redis, TORONTO, turns=turns)
    play_on(party)
    rematch = say(party, player, text)
    assert is_over(rematch)
    assert rematch[GUS].round == 2


def test_bots_join_the_organizers_next_game(redis):
    party = party_on(redis, cities.two_stops())
    first = play_on(party)
    second = say(party, ORGANIZER, "new game")
    assert is_over(second)
    assert second[GUS].game != first[GUS].game


def test_a_game_given_up_frees_the_phones_for_another(redis, turns):
    first = party_on(redis, TORONTO, people=[GUS], turns=turns)
    given_up = follow_hints(first, until=in_chase)[GUS].game
    first.disband()
    second = play_on(Party(first.stack, seed=2))
    assert is_over(second)
    assert second[GUS].game != given_up
