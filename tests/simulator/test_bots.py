"""Bots against the real referee."""

from random import Random

import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.state import Ending, Phase
from scotland_yard_sms.simulator.bots.play import cue_for
from scotland_yard_sms.simulator.bots.situation import Senses, Situation
from scotland_yard_sms.simulator.cast import CAST, ORGANIZER
from scotland_yard_sms.simulator.party import Party
from scotland_yard_sms.simulator.screens import conversation_of, stops_meant
from tests.drawing import cities
from tests.simulator.playing import BEN, CLEO, GUS, HANA, party_on, play_on, say

TORONTO = load_board("toronto")
BOARDS = {
    "toronto": TORONTO,
    "old town": cities.old_town(40, seed=1),
    "no subway": cities.tilted_grid(0),
    "subway alone": cities.one_line(1),
    "ring": cities.ring_with_branches(),
    "two stops": cities.two_stops(),
}


@pytest.fixture(params=[1, pytest.param(5, marks=pytest.mark.deep)])
def turns(request):
    """For a game that is played to its end."""
    return request.param


def heard_by(party, player):
    return "\n".join(text.body for text in party.screen(player) if not text.inbound)


def follow_hints(party, *people, until=lambda moment: False):
    moment = play_on(party)
    while not (moment.over or until(moment)):
        player = next(each for each in people if each in moment.cues)
        moment = say(party, player, moment.cues[player].options[0].text)
    return moment


def in_chase(moment):
    return moment.views and all(view.phase is Phase.CHASE for view in moment.views.values())


def stop_of(moment, player):
    [stop] = [each.stop for each in moment.views[GUS].positions if each.detective == player.name]
    return stop


@pytest.mark.parametrize("board", BOARDS)
def test_bots_play_to_a_result_on_any_board(redis, board, turns):
    moment = play_on(party_on(redis, BOARDS[board], turns=turns))
    assert moment.views[GUS].result.ending in (Ending.ESCAPED, Ending.TAGGED, Ending.OUTDRAWN)


@pytest.mark.parametrize("stops", [2, pytest.param(6, marks=pytest.mark.deep)])
def test_one_seed_gives_one_game(redis, stops):
    def moves(seed):
        party = party_on(redis, TORONTO, seed)
        play_on(party, until=lambda moment: moment.clock[0] > stops)
        return [text for text in party.stack.said if not text[1].startswith("JOIN")]

    assert moves(1) == moves(1) != moves(2)


def test_what_the_hunters_do_does_not_depend_on_where_he_secretly_goes(redis, monkeypatch):
    # Every wait and ride is as long as any other, so that the same time passes whichever he takes.
    monkeypatch.setattr(Random, "uniform", lambda _, least, most: most)
    lines = tuple(
        replace(line, every=10, every_by_link=(), minutes=(3,) * len(line.minutes))
        for line in TORONTO.lines
    )

    def hunters_texts(choice):
        party = party_on(redis, replace(TORONTO, lines=lines), people=[GUS])
        follow_hints(party, GUS, until=lambda moment: GUS in moment.views)
        say(party, GUS, "AT Dufferin")  # too far from HQ for anyone to meet him in the street
        moment = say(party, GUS, "DECLARE bus bus bus")
        for _ in range(2):
            moves = [each for each in moment.cues[GUS].options if each.text.startswith("AT")]
            moment = say(party, GUS, moves[choice].text)
        texts = [text for text in party.stack.said if text[0] in hunters and "JOIN" not in text[1]]
        return texts, moment.views[GUS].secrets.stop

    hunters = {player.phone for player in CAST[2:]}
    (texts, stop), (other_texts, other_stop) = hunters_texts(0), hunters_texts(-1)
    assert stop != other_stop
    assert texts == other_texts


@pytest.mark.parametrize("person", [GUS, BEN, CLEO], ids=lambda player: player.name)
def test_a_person_who_takes_every_first_hint_finishes_a_game(redis, person, turns):
    party = party_on(redis, TORONTO, people=[person], turns=max(turns, 2))
    assert follow_hints(party, person).views[person].result
    assert sum(phone == person.phone for phone, _ in party.stack.said) > 2


@pytest.mark.parametrize("seed", range(3))
def test_people_who_take_any_hints_at_all_finish_a_game(redis, seed, turns):
    random, party = Random(seed), party_on(redis, TORONTO, seed, people=CAST, turns=turns)
    for _ in range(300):
        if (moment := party.now()).over:
            break
        player, cue = random.choice(list(moment.cues.items()))
        party.act(player, random.choice(cue.options).text, moment)
    assert moment.over


def test_mr_x_waits_for_a_person_to_move_or_to_stay(redis):
    party = party_on(redis, TORONTO, people=[BEN])
    waiting = follow_hints(party, BEN, until=in_chase)
    assert say(party, BEN, "STATUS").clock == waiting.clock
    assert say(party, BEN, "").clock[0] == waiting.clock[0] + 1


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("go to castle frank please", "Castle Frank"),
        ("go to king and spadina", "King & Spadina"),
        ("head for queens park", "Queen's Park"),
    ],
)
def test_a_detective_heads_for_the_stop_that_a_person_names(redis, words, name):
    goal = next(stop.id for stop in TORONTO.stops if stop.name == name)
    party = party_on(redis, TORONTO, people=[CLEO])
    follow_hints(party, CLEO, until=in_chase)
    moment = say(party, CLEO, words)
    assert f"Ben says: Will head for {goal} {name}" in heard_by(party, CLEO)
    to_go = city_of(TORONTO).minutes[goal]
    assert to_go[stop_of(moment, BEN)] < to_go[TORONTO.hq]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("status", "Turn 1 of 5"),
        ("where are you?", "Ben says: Hanging around near 71 Union"),
        ("try gerrard", "Ben says: Do you mean"),
    ],
)
def test_a_question_is_answered_and_does_not_cost_a_dispatcher_their_turn(redis, words, answer):
    party = party_on(redis, TORONTO, people=[CLEO])
    waiting = follow_hints(party, CLEO, until=in_chase)
    assert say(party, CLEO, words).clock == waiting.clock
    assert answer in heard_by(party, CLEO)


@pytest.mark.parametrize("agent", [GUS, HANA, BEN], ids=lambda player: player.name)
def test_every_bot_answers_a_person(redis, agent):
    party = party_on(redis, TORONTO, people=[agent])
    [partner] = follow_hints(party, agent, until=in_chase).views[agent].partners
    before = heard_by(party, agent).count(f"{partner} says")
    party.act(agent, "how are we doing?", party.now())
    party.step(party.now())
    assert heard_by(party, agent).count(f"{partner} says") == before + 1


def test_every_order_that_a_bot_gives_is_understood(redis):
    view = play_on(party_on(redis, TORONTO), until=in_chase).views[BEN]
    for stop in TORONTO.stops:
        assert stops_meant(f"He rides bus bus bus. Head for {stop}", view) == (stop.id,)


def test_bots_wait_for_a_text_that_the_server_has_put_off(redis, monkeypatch):
    party = party_on(redis, TORONTO)
    waiting = [[], ["a text"], ["a text"]]
    monkeypatch.setattr(party.stack.services.inbox, "waiting", waiting.pop)
    party.stack.check = lambda: None
    party.wait_for_delivery()
    assert not waiting


def test_undo_gives_the_detectives_no_move(redis):
    party = party_on(redis, TORONTO, people=[GUS])
    moment = follow_hints(party, GUS, until=lambda moment: moment.clock[0] == 2)
    stop, before = moment.views[GUS].secrets.stop, moment.views[GUS].positions
    say(party, GUS, "UNDO")
    moment = say(party, GUS, f"AT {stop}")
    assert (moment.views[GUS].secrets.stop, moment.views[GUS].positions) == (stop, before)


def test_a_detective_who_types_a_far_stop_is_not_there(redis):
    party = party_on(redis, TORONTO, people=[BEN])
    waiting = follow_hints(party, BEN, until=in_chase)
    moment = say(party, BEN, f"AT {waiting.views[GUS].secrets.stop}")
    assert moment.clock == waiting.clock
    assert "too far for one move. You are at 71 Union" in moment.cues[BEN].scene


def test_an_organizer_who_begins_too_early_can_begin_again(redis, turns):
    party = party_on(redis, TORONTO, people=[ORGANIZER], turns=turns)
    for text in ("NEW GAME", "BEGIN"):
        party.act(ORGANIZER, text, party.now())
    assert follow_hints(party, ORGANIZER).over


def test_a_game_begun_before_all_have_joined_is_played_out(redis, turns):
    party = party_on(redis, TORONTO, people=[ORGANIZER], turns=turns)
    party.act(ORGANIZER, "NEW GAME", party.now())
    play_on(party, until=lambda moment: len(moment.views) > 4)
    assert say(party, ORGANIZER, "BEGIN ANYWAY").over


def test_a_false_claim_is_disputed_and_a_true_one_is_conceded(redis):
    party = party_on(redis, TORONTO, people=[BEN])
    follow_hints(party, BEN, until=in_chase)
    say(party, BEN, "TAG")
    assert (GUS.phone, "DISPUTE") in party.stack.said

    party = party_on(redis, TORONTO, people=[GUS, BEN])
    follow_hints(party, GUS, BEN, until=lambda moment: not moment.in_lobby)
    for text in ("AT Union", "DECLARE subway subway subway"):
        party.act(GUS, text, party.now())
    party.people.remove(GUS)
    party.people.update(CAST[2:])  # so that no bot finds him first
    while BEN not in (moment := play_on(party)).cues:
        party.act(next(iter(moment.cues)), "", moment)
    party.act(BEN, "", moment)  # he stays at HQ, where Mr. X is waiting for a train
    assert party.now().cues[BEN].options[0].text == "TAG"
    assert say(party, BEN, "TAG").views[BEN].result.ending is Ending.TAGGED


def test_a_beaten_detective_travels_back_to_hq_and_plays_on(redis):
    party = party_on(redis, TORONTO, people=[GUS])
    away = follow_hints(party, GUS, until=lambda moment: moment.clock[0] == 3)
    assert stop_of(away, BEN) != TORONTO.hq
    beaten = say(party, GUS, "SHOOTOUT WON Ben")
    assert beaten.views[BEN].me.out
    party.people.remove(GUS)
    back = play_on(party, until=lambda moment: not moment.views[BEN].me.out)
    assert back.clock[0] > beaten.clock[0]
    assert stop_of(back, BEN) == TORONTO.hq
    cue = play_on(party, until=lambda moment: BEN in moment.cues).cues[BEN]
    assert cue.scene == "You are at 71 Union. Where next?"


def test_the_longer_mr_x_waits_for_a_train_the_more_moves_the_detectives_get(redis, monkeypatch):
    monkeypatch.setattr(Random, "uniform", lambda _, least, most: (least + most) / 2)

    def their_moves(every):
        lines = tuple(
            line if line.mode is not Mode.SUBWAY else replace(line, every=every, every_by_link=())
            for line in TORONTO.lines
        )
        party = party_on(redis, replace(TORONTO, lines=lines), people=[GUS])
        follow_hints(party, GUS, until=lambda moment: GUS in moment.views)
        for text in ("AT Broadview", "DECLARE subway subway subway"):
            say(party, GUS, text)
        return sum(text.startswith("AT") for phone, text in party.stack.said if phone != GUS.phone)

    assert their_moves(every=60) > their_moves(every=1)


def test_at_a_dead_end_with_no_ticket_mr_x_says_that_he_is_stuck(redis):
    party = party_on(redis, cities.ring_with_branches(), people=[GUS])
    follow_hints(party, GUS, until=lambda moment: GUS in moment.views)
    first_turn = "AT 1", "DECLARE tram tram tram", "BLACK 14"
    for text in (*first_turn, "DECLARE bus tram bus", "AT 1", "AT 18"):
        party.act(GUS, text, party.now())
    cue = cue_for(
        Situation(party.now().views[GUS], conversation_of([]), Senses(may_move=True), Random(0))
    )
    assert [option.text for option in cue.options] == ["STUCK 18"]


def test_a_stop_that_is_queried_is_confirmed(redis):
    party = party_on(redis, TORONTO, people=[GUS])
    follow_hints(party, GUS, until=lambda moment: GUS in moment.views)
    # The last two stops would also be legal the other way round.
    for text in ("AT Dupont & Bedford", "DECLARE bus subway subway", "AT Dupont", "AT St George"):
        moment = say(party, GUS, text)
    assert moment.cues[GUS].options[0].text == "AT 14 ANYWAY"


def test_bots_stand_still_in_a_pause(redis):
    party = party_on(redis, TORONTO, people=[BEN])
    follow_hints(party, BEN, until=in_chase)
    assert say(party, BEN, "PAUSE").cues == {}
    assert BEN in say(party, BEN, "RESUME").cues


@pytest.mark.parametrize(("player", "text"), [(ORGANIZER, "REMATCH"), (BEN, "Rematch?")])
def test_bots_take_their_new_roles_in_a_rematch(redis, player, text, turns):
    party = party_on(redis, TORONTO, turns=turns)
    play_on(party)
    rematch = say(party, player, text)
    assert rematch.over
    assert rematch.views[GUS].round == 2


def test_bots_join_the_organizers_next_game(redis):
    party = party_on(redis, cities.two_stops())
    first = play_on(party)
    second = say(party, ORGANIZER, "new game")
    assert second.over
    assert second.views[GUS].game != first.views[GUS].game


def test_a_game_given_up_frees_the_phones_for_another(redis, turns):
    first = party_on(redis, TORONTO, people=[BEN], turns=turns)
    given_up = follow_hints(first, BEN, until=in_chase).views[GUS].game
    first.disband()
    second = play_on(Party(first.stack, seed=2, grace=0))
    assert second.over
    assert second.views[GUS].game != given_up
