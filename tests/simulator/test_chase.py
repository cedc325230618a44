"""Bots and people on the street, straight against the rules."""

from random import Random

import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.state import Ending
from scotland_yard_sms.simulator.bots.evasion import careful
from scotland_yard_sms.simulator.chase import Chase
from scotland_yard_sms.simulator.fairness.timed_game import Match, play_match
from scotland_yard_sms.simulator.street import Squad
from tests.drawing import cities
from tests.simulator.chases import demo_in_memory, game_on, play_out, tell, words_of

TORONTO = load_board("toronto")
STOP = {stop.name: stop.id for stop in TORONTO.stops}
BOARDS = {
    "toronto": TORONTO,
    "old town": cities.old_town(40, seed=1),
    "no subway": cities.tilted_grid(0),
    "subway alone": cities.one_line(1),
    "ring": cities.ring_with_branches(),
    "two stops": cities.two_stops(),
}


def from_a_far_corner(*people, board=TORONTO, **changes):
    """Mr. X has declared, too far away to be met soon. The first of `people` is up."""
    chase = demo_in_memory(board, 1, ["Gus", *people], headstart=0, **changes)
    play_out(chase)
    for text in ("AT Dufferin", "DECLARE bus bus bus"):
        tell(chase, "Gus", text)
    chase.people = set(people)
    play_out(chase)
    return chase


def reports_of(chase, name):
    told = chase.server.told
    return [e.position.stop for by, e in told if by == name and isinstance(e, ev.Placed)]


def do_nothing_more(chase):
    while chase.waiting_for:
        chase.let_pass(chase.waiting_for.name)
        play_out(chase)


@pytest.mark.parametrize("desks", [True, False])
@pytest.mark.parametrize("board", BOARDS)
def test_bots_play_to_a_result_on_any_board_and_are_never_refused(board, desks):
    chase = demo_in_memory(BOARDS[board], 1, desks=desks)
    assert play_out(chase).result.ending in (Ending.ESCAPED, Ending.TAGGED, Ending.OUTDRAWN)
    assert not [e for _, e in chase.server.told if isinstance(e, ev.Refused | ev.Cautioned)]


def test_one_seed_gives_one_game_and_another_gives_another():
    first, again, other = (play_out(demo_in_memory(TORONTO, seed)).route for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("games", [20, pytest.param(400, marks=pytest.mark.deep)])
def test_each_side_wins_at_least_a_quarter_of_demos(games):
    endings = [play_out(demo_in_memory(TORONTO, seed)).result.ending for seed in range(games)]
    assert games / 4 <= endings.count(Ending.ESCAPED) <= games * 3 / 4


@pytest.mark.parametrize("stay_aboard", [False, True])
@pytest.mark.parametrize("seed", "abcd")
def test_bots_alone_play_the_very_game_that_the_rating_counts(seed, stay_aboard):
    squad = Squad(minutes_to_hear=2, spots=0.7, outdrawn=0)  # the rating tosses for a shoot-out
    game = game_on(TORONTO, desks=False, grace=0, stay_aboard=stay_aboard)
    began = game.view("Gus")
    ended = play_out(Chase(game, began, seed, careful, squad))
    rated = play_match(Match(TORONTO, began.options, 3, careful, squad), seed)
    assert (ended.result.ending is Ending.ESCAPED) == rated.escaped
    assert (ended.result.at - began.now) / 60 == pytest.approx(rated.minutes)


def test_what_the_hunters_do_does_not_depend_on_where_he_secretly_goes(monkeypatch):
    # Every wait and ride is as long as any other, so that the same time passes whichever he takes.
    monkeypatch.setattr(Random, "uniform", lambda _, least, most: most)
    lines = tuple(
        replace(line, every=10, every_by_link=(), minutes=(3,) * len(line.minutes))
        for line in TORONTO.lines
    )

    def hunters_deeds(choice):
        chase = from_a_far_corner("Gus", board=replace(TORONTO, lines=lines))
        for _ in range(2):
            tell(chase, "Gus", f"AT {chase.server.view('Gus').directions.rides[choice].end}")
            stop = play_out(chase).his.stop
        return [each for each in chase.server.told if each[0] not in ("Gus", "Hana")], stop

    (deeds, stop), (other_deeds, other_stop) = hunters_deeds(0), hunters_deeds(-1)
    assert stop != other_stop
    assert deeds == other_deeds
    assert any(isinstance(event, ev.Placed) for _, event in deeds)


def test_dispatchers_pass_the_clues_on_and_send_their_detectives_apart():
    chase = from_a_far_corner("Gus")
    while len(sent_to := chase.server.view("Cleo").destinations) < 3:
        chase.people = ()
        assert chase.step()
    assert len(set(sent_to.values())) == 3
    [words] = words_of(chase, "Cleo")
    assert "Dufferin" in words
    assert "bus then bus then bus" in words


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("GO 65", "King & Spadina"),
        ("go to castle frank please", "Castle Frank"),
        ("go to king and spadina", "King & Spadina"),
        ("head for queens park", "Queen's Park"),
    ],
)
def test_a_detective_goes_where_a_person_sends_them_and_stays_there(words, name):
    chase = from_a_far_corner("Cleo")
    tell(chase, "Cleo", words)
    play_out(chase)
    do_nothing_more(chase)
    assert name in words_of(chase, "Ben")[0]
    assert reports_of(chase, "Ben")[-1] == STOP[name]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("try the queen car west", "Which stop"),
        ("don't go to queens park", "Which stop"),
        ("dont go to king and spadina", "Which stop"),
        ("stay away from castle frank", "Which stop"),
        ("he was at dufferin", "Which stop"),
        ("where are you?", "71 Union"),
        ("gerrard maybe", "Do you mean"),
    ],
)
def test_a_detective_asks_rather_than_guess_and_the_dispatcher_keeps_their_turn(words, answer):
    chase = from_a_far_corner("Cleo")
    turn = chase.waiting_for
    tell(chase, "Cleo", words)
    play_out(chase)
    assert chase.waiting_for == turn
    assert answer in words_of(chase, "Ben")[0]
    do_nothing_more(chase)
    assert reports_of(chase, "Ben") == []


def test_a_detective_who_is_told_not_to_go_where_they_are_going_stops():
    chase = from_a_far_corner("Cleo")
    tell(chase, "Cleo", "GO Castle Frank")
    play_out(chase, until=lambda: reports_of(chase, "Ben"))
    tell(chase, "Cleo", "don't go to castle frank")
    play_out(chase)
    do_nothing_more(chase)
    assert STOP["Castle Frank"] not in reports_of(chase, "Ben")


def test_all_that_bots_say_is_read_as_chat_and_nothing_more():
    chase = from_a_far_corner("Cleo", "Gus")
    for stop in TORONTO.stops:
        for name, text in (("Cleo", f"GO {stop.id}"), ("Cleo", f"{stop.name}?"), ("Gus", "hello")):
            tell(chase, name, text)
            chase.step()
    for each in (chase, *(demo_in_memory(TORONTO, seed) for seed in range(3))):
        each.people = ()
        views = {}
        while each.step() and not each.server.view("Gus").result:
            if each.server.view("Gus").released and not views:
                views = {name: each.server.view(name) for name in ("Hana", "Ben", "Cleo")}
        for name, view in views.items():
            for words in words_of(each, name):
                assert read(words, view) == (cmd.Say(words),)


def test_a_detective_who_reports_a_far_stop_takes_the_time_to_get_there():
    chase = from_a_far_corner("Ben")
    before = chase.server.view("Ben").now
    tell(chase, "Ben", "AT Broadview")
    play_out(chase)
    assert chase.waiting_for.cue.scene.startswith(f"You are at {STOP['Broadview']} Broadview")
    assert chase.server.view("Ben").now > before + 10 * 60


def test_a_question_does_not_cost_a_person_their_turn():
    chase = from_a_far_corner("Ben")
    before = chase.server.view("Ben").now
    tell(chase, "Ben", "STATUS")
    assert play_out(chase).now == before


def test_a_false_claim_is_disputed():
    chase = from_a_far_corner("Ben")
    tell(chase, "Ben", "TAG")
    play_out(chase)
    assert ("Gus", ev.Disputed("Ben")) in chase.server.told
    assert {type(move) for [move] in chase.waiting_for.cue.moves} == {cmd.Throw}


def test_a_true_claim_is_conceded():
    game = game_on(TORONTO, headstart=0)
    chase = Chase(game, game.view("Gus"), "a", careful, Squad(1, spots=1, outdrawn=0), {"Gus"})
    play_out(chase)
    for text in ("AT Union", "DECLARE subway subway subway"):  # and they are all at HQ with him
        tell(chase, "Gus", text)
    play_out(chase)
    assert chase.waiting_for.cue.choice == (cmd.Caught(),)
    chase.people = ()
    assert play_out(chase).result.ending is Ending.TAGGED


def test_a_chance_to_start_a_showdown_ends_with_that_showdown():
    game = game_on(TORONTO, headstart=0)
    chase = Chase(game, game.view("Gus"), "a", careful, Squad(1, spots=1, outdrawn=1), {"Gus"})
    play_out(chase)
    for text in ("AT Union", "DECLARE subway subway subway"):
        tell(chase, "Gus", text)
    play_out(chase)
    name = chase.waiting_for.meeting
    game.send("Gus", [cmd.Shootout(name)])  # as on a call, which the bots do not overhear
    play_out(chase)
    game.send("Gus", [cmd.Won(name)])
    play_out(chase)
    assert chase.waiting_for.meeting != name


def test_a_win_that_he_reports_after_his_last_move_still_leads_to_a_result():
    chase = from_a_far_corner("Gus", turns=1, grace=0)
    chase.server.send("Ben", [cmd.Tag()])
    for _ in range(3):
        tell(chase, "Gus", f"AT {chase.server.view('Gus').directions.rides[0].end} ANYWAY")
    for text in ("DISPUTE", "SHOOTOUT WON Ben"):
        tell(chase, "Gus", text)
    assert play_out(chase).result.ending is Ending.ESCAPED


def test_a_beaten_detective_travels_back_to_hq_and_plays_on():
    chase = from_a_far_corner("Gus")
    chase.people = ()
    play_out(chase, until=lambda: reports_of(chase, "Ben"))
    tell(chase, "Gus", "SHOOTOUT WON Ben")
    beaten_at = chase.server.view("Gus").now
    back = play_out(chase, until=lambda: not chase.server.view("Ben").me.out)
    assert not back.result
    assert back.now > beaten_at
    assert chase.street.stops["Ben"] == TORONTO.hq


def test_a_beaten_detective_who_is_back_in_play_meets_mr_x_if_he_is_waiting_at_hq():
    lines = tuple(replace(line, every=600, every_by_link=()) for line in TORONTO.lines)
    game = game_on(replace(TORONTO, lines=lines), headstart=0)
    people = {"Gus", "Cleo", "Fay", "Ada"}
    chase = Chase(game, game.view("Gus"), "a", careful, Squad(0, spots=0), people)
    for text in ("AT Union", "DECLARE subway subway subway"):
        play_out(chase)
        tell(chase, "Gus", text)
    play_out(chase)
    tell(chase, "Cleo", "GO St Andrew")
    chase.people = {"Gus", "Fay", "Ada"}
    while not play_out(chase, until=lambda: reports_of(chase, "Ben")).positions:
        chase.let_pass(chase.waiting_for.name)
    tell(chase, "Gus", "SHOOTOUT WON Ben")
    chase.squad = Squad(0, spots=1, outdrawn=0)
    assert play_out(chase).standoffs[0].detective == "Ben"


def test_a_person_waits_for_each_vehicle_as_a_bot_would():
    def seconds_waited(every):
        lines = tuple(replace(line, every=every, every_by_link=()) for line in TORONTO.lines)
        view = from_a_far_corner("Gus", board=replace(TORONTO, lines=lines)).server.view("Gus")
        return view.now - view.clues[0].at

    assert 60 <= seconds_waited(every=1) <= 120 < seconds_waited(every=90)


def test_at_a_dead_end_with_no_ticket_mr_x_says_that_he_is_stuck():
    chase = demo_in_memory(cities.ring_with_branches(), 1, ["Gus"], headstart=30)
    first_turn = "AT 1", "DECLARE tram tram tram", "BLACK 14"
    for text in (*first_turn, "DECLARE bus tram bus", "AT 1", "AT 18 ANYWAY"):
        tell(chase, "Gus", text)
    play_out(chase)
    assert chase.waiting_for.cue.moves == ((cmd.Stuck(18),),)
