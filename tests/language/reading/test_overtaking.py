"""Searches Toronto for every name that could be two stops on one of Mr. X's plans."""

import pytest
from msgspec.structs import replace

from benchmarks.corpus.views import TORONTO, route_to, seen_by
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.reading.speech import hear_stop
from scotland_yard_sms.rules.chase.trail import PLANS, How, Step
from scotland_yard_sms.rules.commands import At, Doubt, Unclear
from scotland_yard_sms.rules.state import Held

MR_X = seen_by("Xavier")
NAMED = {name: stop.id for stop in TORONTO.stops for name in (stop.name, *stop.aliases)}
STREETS = {
    stop.id: {part for name in (stop.name, *stop.aliases) for part in name.split(" & ")}
    for stop in TORONTO.stops
}
SUBWAY, STREETCAR = Mode.SUBWAY, Mode.STREETCAR


def riding(start, modes, **changes):
    """With `modes` left of his turn."""
    secrets = replace(
        MR_X.secrets,
        route=route_to(start),
        plan=(*[SUBWAY] * (3 - len(modes)), *modes),
        moves_made=3 - len(modes),
        next_stops=frozenset(TORONTO.moves(start, modes[0])),
    )
    return replace(MR_X, secrets=replace(secrets, **changes))


def rides_on(start, modes):
    rides, starts = set(), {start}
    for mode in modes:
        step = {(each, end) for each in starts for end in TORONTO.moves(each, mode)}
        rides, starts = rides | step, {end for _, end in step}
    return rides


@pytest.fixture(params=[4, pytest.param(1, marks=pytest.mark.deep)])
def starts(request):
    """Every fourth stop, and in a deep run all of them."""
    return list(TORONTO.numbered)[:: request.param]


def every_plan(starts):
    for start in starts:
        for modes in {plan[made:] for plan in PLANS for made in range(3)}:
            if rides := rides_on(start, modes):
                yield riding(start, modes), rides


def test_the_name_of_any_stop_on_his_plan_is_that_stop_or_above_ground_may_be_asked_about(starts):
    for view, rides in every_plan(starts):
        ends = {end for _, end in rides}
        for name, stop in NAMED.items():
            if stop in ends and "&" not in name:
                first = read(f"at {name.lower()}", view)[0]
                may_ask = view.his.modes_left[0] is not SUBWAY and stop not in view.his.next_stops
                asked = isinstance(first, Unclear) and str(TORONTO.stop(stop)) in first.candidates
                assert first == At((stop,)) or (may_ask and asked), (view.his.stop, name)


def test_a_street_that_his_plan_meets_twice_is_never_taken_for_the_wrong_corner(starts):
    asked = 0
    for view, rides in every_plan(starts):
        ends = {end for _, end in rides}
        turnings = {(name, end) for start, end in rides for name in STREETS[end] - STREETS[start]}
        for street in {name for name, _ in turnings if NAMED.get(name) not in ends}:
            corners = {end for name, end in turnings if name == street}
            first = read(f"at {street.lower()}", view)[0]
            if isinstance(first, At) and first.stops[0] in ends:
                assert corners == set(first.stops), (view.his.stop, view.his.plan, street)
            asked += isinstance(first, Unclear)
    assert asked


def test_the_corners_are_named_in_the_question_but_a_call_reads_back_the_next():
    view = riding(64, [STREETCAR] * 2)
    corners = ("65 King & Spadina", "55 Queen & Spadina", "76 Queens Quay & Spadina")
    assert read("at spadina", view)[0] == Unclear(Doubt.WHICH_STOP, corners)
    assert read("at spadina", riding(64, [STREETCAR, SUBWAY])) == (At((65,)),)
    assert hear_stop("Spadina", view) == 65


def test_a_declaration_that_is_held_is_part_of_his_plan():
    view = riding(44, [SUBWAY], held=Held(plan=(SUBWAY,) * 3))
    assert read("at king", view) == (At((68,)),)


def test_a_partners_late_copy_is_no_new_move():
    route = (
        *route_to(57),
        Step(1, 68, How.PLANNED, 0, "Wanda"),
        Step(1, 71, How.PLANNED, 0, "Wanda"),
    )
    assert read("at king", riding(71, [SUBWAY], route=route)) == (At((68,)),)
