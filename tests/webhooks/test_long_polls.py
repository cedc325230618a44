"""Which requests for news are let go, and by what."""

from types import SimpleNamespace

import pytest

from scotland_yard_sms.channels.web.seats import contact_of
from tests.game import NOON, Game
from webhooks import long_polls
from webhooks.play import COOKIE

WATCHERS = ("Priya", "Dee", "Ana")


@pytest.fixture
def chase(redis):
    return Game(redis, now=NOON).gather().begin().rob(1, "subway streetcar bus")


@pytest.fixture
def answered(chase):
    """Who has been answered, once the requests have been looked at again."""
    names = set()
    polls = long_polls.LongPolls(chase.services, lambda channel: names.add(channel.name))
    for name in WATCHERS:
        key = chase.text(name, "WEB")[0][1].rpartition("/")[2]
        with chase.clock():
            chase.services.seats.borrow(chase.state.id, key, contact_of(name))
        cookie = f"{COOKIE}={name}"
        version = chase.get("/play/news", headers={"Cookie": cookie}).headers["ETag"]
        request = SimpleNamespace(headers={"COOKIE": cookie, "IF_NONE_MATCH": version})
        assert polls.hold(SimpleNamespace(name=name, requests=[request]))

    def look(after=0):
        with chase.clock():
            polls.look(long_polls.time.monotonic() + after)
        return names

    assert not look() | look()
    return look


def test_a_secret_move_lets_go_only_of_his_own_side(chase, answered):
    chase.text("Sam", "AT 3")
    assert answered() == {"Priya"}


def test_chat_lets_go_of_its_listener(chase, answered):
    chase.text("Dee", "anything yet?")
    assert answered() - {"Dee"} == {"Ana"}


def test_with_no_news_all_are_answered_in_the_end(answered):
    assert answered(after=long_polls.HOLD_SECONDS) == set(WATCHERS)
