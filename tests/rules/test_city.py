"""A detective's way is one that can be followed, and none is quicker."""

from itertools import pairwise
from random import Random

import pytest

from scotland_yard_sms.rules.chase.city import city_of
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, closed_after, hop, hops_shut
from tests.pages.toronto import SHIPPED
from tests.seeds import seeds


@seeds(10, quick=3)
def test_a_way_joins_up_follows_its_signs_and_uses_nothing_that_is_closed(seed):
    chance, closed = Random(seed), NOTHING_CLOSED
    for _ in range(seed % 3 * 3):
        what = chance.choice(
            [(chance.choice(SHIPPED.stops).id,), chance.choice(SHIPPED.lines).name]
        )
        closed = closed_after(SHIPPED, closed, what, closing=True)
    city, shut = city_of(SHIPPED, closed), hops_shut(SHIPPED, closed)
    for _ in range(100):
        start, goal = chance.sample(sorted(SHIPPED.numbered), 2)
        legs = city.way(start, goal)
        assert [leg.stops[0] for leg in legs] + [goal] == [start] + [leg.stops[-1] for leg in legs]
        assert sum(leg.minutes for leg in legs) == pytest.approx(city.minutes_from(start)[goal])
        for leg in (each for each in legs if each.line):
            onward = set(pairwise(leg.stops)) <= set(pairwise(leg.line.stops))
            assert onward or set(pairwise(leg.stops[::-1])) <= set(pairwise(leg.line.stops))
            assert leg.sign == leg.line.sign(onward)
            assert closed.stops.isdisjoint((leg.stops[0], leg.stops[-1]))
            assert shut.isdisjoint(hop(leg.line.name, *pair) for pair in pairwise(leg.stops))


def test_the_subway_passes_through_a_closed_station():
    closed = closed_after(SHIPPED, NOTHING_CLOSED, (44,), closing=True)
    [leg] = city_of(SHIPPED, closed).way(71, 14)
    assert (44 in leg.stops, leg.sign) == (True, "Vaughan")
