import re
from random import Random

import pytest

from scotland_yard_sms.channels.web.story import Kind, story_of
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.whereabouts import Whereabouts
from tests.pages.toronto import STOP, TORONTO, afternoon, at, begun, wander
from tests.seeds import seeds


def finished(chase):
    chase.do("Olga", cmd.Finish(anyway=True), after=1)
    return story_of(chase.replay())


def unnumbered(text):
    return re.sub(r"\d+ (?=[A-Z])", "", text)


def texts(story, kind):
    return [unnumbered(moment.text) for moment in story if moment.kind is kind]


@seeds(30, quick=6)
def test_every_move_is_told_in_order_and_inside_the_shading_even_if_the_clock_stood_still(
    redis, seed
):
    chase = begun(redis, robbery_hidden=seed % 2 == 0)
    list(wander(chase, Random(seed)))
    game, route, could_be = chase.state, [], None
    for moment in story_of(chase.replay()):
        route += [moment.leg.stop] if moment.leg else []
        could_be = moment.could_be or could_be
        assert route[-1] in could_be
    assert route == [step.stop for step in game.trail.route]
    assert set(could_be) == Whereabouts(TORONTO, game.options, game.clues).stops


def test_a_move_carries_the_clues_that_it_gave_away(redis):
    story = story_of(afternoon(redis).replay())
    stop = TORONTO.stop(STOP["Wellesley"])
    move = next(moment for moment in story if moment.leg and moment.leg.stop == stop.id)
    assert move.told == ("Used a black ticket", f"Seen at {stop}")
    assert move.could_be == [STOP["Wellesley"]]


def test_the_story_runs_from_the_robbery_to_the_result_by_the_clock(redis):
    story = story_of(afternoon(redis).replay())
    assert unnumbered(story[0].text) == "Mr. X struck at Harbord & Bathurst"
    assert [moment.text for moment in story[-2:]] == [
        "Kim claimed a capture, last at 60 Queen & River",
        "Kim tagged Mr. X",
    ]
    assert [moment.at for moment in story] == sorted(moment.at for moment in story)


def test_a_detective_goes_out_and_comes_back_without_moving_when_a_shoot_out_is_disputed(redis):
    chase = afternoon(redis, 4)
    chase.do("Sam", cmd.Won("Dee"), after=1)
    chase.do("Dee", cmd.Dispute(), after=1)
    hers = [(moment.stop, moment.out) for moment in finished(chase) if moment.detective == "Dee"]
    assert hers == [(STOP["St Andrew"], None), (None, True), (None, False)]


def test_near_misses_leave_out_the_stop_where_he_was_caught(redis):
    assert texts(story_of(afternoon(redis).replay()), Kind.MISS) == [
        "Dee reached Queen's Park 4 min after Mr. X",
        "Marco was one stop from Mr. X at Wellesley",
        "Marco was one stop from Mr. X at Dundas & Parliament",
    ]


def test_a_game_of_seconds_has_near_misses_on_its_own_scale(redis):
    misses = texts(story_of(afternoon(redis, pace=0.25).replay()), Kind.MISS)
    assert misses[0] == "Dee reached Queen's Park 1 s after Mr. X"


@pytest.mark.parametrize(
    ("meanwhile", "minutes", "told"),
    [
        ([], 5, ["Mr. X reached College & Bathurst while Dee was there"]),
        ([], 30, []),
        ([("Dee", cmd.Undo())], 5, []),
        ([("Dee", cmd.Lost())], 5, []),
    ],
    ids=["waiting", "long unheard from", "report taken back", "out"],
)
def test_a_stake_out_counts_only_while_the_report_stands(redis, meanwhile, minutes, told):
    chase = afternoon(redis, 2)
    chase.do("Dee", at("College & Bathurst"), after=60)
    for name, command in meanwhile:
        chase.do(name, command)
    chase.do("Sam", at("College & Bathurst"), after=minutes * 60)
    misses = texts(finished(chase), Kind.MISS)
    assert [miss for miss in misses if "reached" in miss] == told
