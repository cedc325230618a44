"""Bots against the real referee."""

from random import Random

import pytest

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.rules.state import Ending, Phase
from scotland_yard_sms.simulator.bots.city import city_of
from scotland_yard_sms.simulator.bots.play import cue_for
from scotland_yard_sms.simulator.bots.situation import Situation
from scotland_yard_sms.simulator.cast import CAST, ORGANIZER
from scotland_yard_sms.simulator.party import Party
from scotland_yard_sms.simulator.street import Senses
from tests.drawing import cities
from tests.simulator.playing import BEN, CLEO, GUS, party_on, play_on, say

TORONTO = load_board("toronto")
BOARDS = {
    "toronto": TORONTO,
    "old town": cities.old_town(40, seed=1),
    "no subway": cities.tilted_grid(0),
    "subway alone": cities.one_line(1),
    "ring": cities.ring_with_branches(),
    "two stops": cities.two_stops(),
}


def follow_hints(party, player, until=lambda moment: False):
    moment = play_on(party)
    while not (moment.over or until(moment)):
        moment = say(party, player, moment.cues[player].options[0].text)
    return moment


def in_chase(moment):
    return moment.views and all(view.phase is Phase.CHASE for view in moment.views.values())


def stop_of(moment, player):
    [stop] = [each.stop for each in moment.views[GUS].positions if each.detective == player.name]
    return stop


@pytest.mark.parametrize("board", BOARDS)
def test_bots_play_to_a_result_on_any_board(redis, board):
    moment = play_on(party_on(redis, BOARDS[board]))
    assert moment.views[GUS].result.ending in (Ending.ESCAPED, Ending.TAGGED, Ending.OUTDRAWN)


def test_one_seed_gives_one_game(redis):
    def moves(seed):
        party = party_on(redis, TORONTO, seed)
        play_on(party, until=lambda moment: moment.clock[0] > 6)
        return [text for text in party.stack.said if not text[1].startswith("JOIN")]

    assert moves(1) == moves(1) != moves(2)


def test_what_the_hunters_do_does_not_depend_on_where_he_secretly_goes(redis):
    def hunters_texts(choice):
        party = party_on(redis, TORONTO, people=[GUS])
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
def test_a_person_who_takes_every_first_hint_finishes_a_game(redis, person):
    party = party_on(redis, TORONTO, people=[person])
    assert follow_hints(party, person).views[person].result
    assert sum(phone == person.phone for phone, _ in party.stack.said) > 2


@pytest.mark.parametrize("seed", range(3))
def test_people_who_take_any_hints_at_all_finish_a_game(redis, seed):
    random, party = Random(seed), party_on(redis, TORONTO, seed, people=CAST)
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


@pytest.mark.parametrize("name", ["Dufferin", "Castle Frank"])
def test_a_detective_heads_for_the_stop_that_a_person_names(redis, name):
    goal = next(stop.id for stop in TORONTO.stops if stop.name == name)
    party = party_on(redis, TORONTO, people=[CLEO])
    follow_hints(party, CLEO, until=in_chase)
    moment = say(party, CLEO, f"go to {name.lower()} please")
    to_go = city_of(TORONTO).minutes[goal]
    assert to_go[stop_of(moment, BEN)] < to_go[TORONTO.hq]


def test_asking_for_the_status_does_not_cost_a_dispatcher_their_turn(redis):
    party = party_on(redis, TORONTO, people=[CLEO])
    waiting = follow_hints(party, CLEO, until=in_chase)
    assert say(party, CLEO, "status").clock == waiting.clock


def test_a_false_claim_is_disputed_and_a_true_one_is_conceded(redis):
    party = party_on(redis, TORONTO, people=[BEN])
    follow_hints(party, BEN, until=in_chase)
    say(party, BEN, "TAG")
    assert (GUS.phone, "DISPUTE") in party.stack.said
    moment = say(party, BEN, "WITHDRAW")
    moment = say(party, BEN, f"AT {moment.views[GUS].secrets.stop}")
    assert moment.cues[BEN].options[0].text == "TAG"
    assert say(party, BEN, "TAG").views[BEN].result.ending is Ending.TAGGED


def test_a_beaten_detective_walks_back_to_hq_and_plays_on(redis):
    party = party_on(redis, TORONTO, people=[GUS])
    follow_hints(party, GUS, until=in_chase)
    moment = say(party, GUS, "SHOOTOUT WON Ben")
    assert moment.views[BEN].me.out
    back = follow_hints(party, GUS, until=lambda moment: not moment.views[BEN].me.out)
    assert (back.clock[0] - moment.clock[0], stop_of(back, BEN)) == (3, TORONTO.hq)


def test_at_a_dead_end_with_no_ticket_mr_x_says_that_he_is_stuck(redis):
    party = party_on(redis, cities.ring_with_branches(), people=[GUS])
    follow_hints(party, GUS, until=lambda moment: GUS in moment.views)
    first_turn = "AT 1", "DECLARE tram tram tram", "BLACK 14"
    for text in (*first_turn, "DECLARE bus tram bus", "AT 1", "AT 18"):
        party.act(GUS, text, party.now())
    cue = cue_for(Situation(party.now().views[GUS], [], Senses(), Random(0)))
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


def test_bots_take_their_new_roles_in_a_rematch(redis):
    party = party_on(redis, TORONTO)
    play_on(party)
    rematch = say(party, ORGANIZER, "REMATCH")
    assert rematch.over
    assert rematch.views[GUS].round == 2


def test_bots_join_the_organizers_next_game(redis):
    party = party_on(redis, cities.two_stops())
    first = play_on(party)
    second = say(party, ORGANIZER, "new game")
    assert second.over
    assert second.views[GUS].game != first.views[GUS].game


def test_a_game_given_up_frees_the_phones_for_another(redis):
    first = party_on(redis, TORONTO, people=[BEN])
    given_up = follow_hints(first, BEN, until=in_chase).views[GUS].game
    first.disband()
    second = play_on(Party(first.stack, seed=2, grace=0))
    assert second.over
    assert second.views[GUS].game != given_up
