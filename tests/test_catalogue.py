"""A command or an event that lacks its rule, its words or a key of its own fails here."""

from collections import Counter
from enum import Enum
from itertools import combinations, product
from typing import get_args, get_origin, get_type_hints

import pytest
from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from scotland_yard_sms.language.speech.outcomes import outcome
from scotland_yard_sms.language.speech.readback import read_back
from scotland_yard_sms.language.speech.status import next_move
from scotland_yard_sms.language.wording.notices import notice, to_outsider
from scotland_yard_sms.language.wording.terms import Site
from scotland_yard_sms.language.wording.texts import relay
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import engine
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.commands.base import PARTNER_KEY, SHOWDOWN_KEY, Base
from scotland_yard_sms.rules.legal import is_for
from tests.game import PLAYERS, Game
from tests.settings import NUMBER

PLAIN = {str: "Dee", int: 3, float: 0.0, bool: True}
KEYED = [(kind, form) for kind, form in cmd.catalogue() if form.key]
# Event's own subclasses only say who may know.
EVENTS = [kind for audience in ev.Event.__subclasses__() for kind in audience.__subclasses__()]
CALLS_OWN_STEPS = (ev.Cautioned, ev.Offered, ev.Answered)


def sample(kind):
    if get_origin(kind) is tuple:
        return tuple(sample(each) for each in get_args(kind) if each is not ...)
    if choices := get_args(kind):
        return sample(choices[0])
    if issubclass(kind, Enum):
        return next(iter(kind))
    return next(samples(kind)) if issubclass(kind, Struct) else PLAIN[kind]


def samples(kind):
    """One for each member of any field that is an enum."""
    hints = get_type_hints(kind)
    types = (hints[name] for name in kind.__struct_fields__)
    fields = (each if isinstance(each, type(Enum)) else [sample(each)] for each in types)
    return (kind(*values) for values in product(*fields))


def leaves(kind):
    return [leaf for each in kind.__subclasses__() for leaf in leaves(each) or [each]]


def name_of(kind):
    return kind.__name__


@pytest.fixture(scope="module")
def views(redis_url):
    """Each seat's view of a chase."""
    with Redis.from_url(redis_url) as redis:
        redis.flushall()
        game = Game(redis).gather().begin().rob(1, "subway streetcar bus")
        game.text("Dee", "AT 2")
        return {name: game.view(name) for name in ("Olga", *PLAYERS)}


def test_every_command_is_in_the_union_and_has_a_rule():
    assert set(leaves(Base)) == set(get_args(cmd.Command))
    assert {*engine.DOORS, *engine.RULES} == set(get_args(cmd.Command))


@pytest.mark.parametrize("kind", EVENTS, ids=name_of)
def test_every_event_has_a_text(views, kind):
    view = views["Sam"]
    for event in samples(kind):
        if isinstance(event, ev.ForOutsider):
            assert to_outsider(event)
        elif isinstance(event, ev.Said):
            assert relay(event)
        else:
            assert notice(view, event, Site("https://game.example", NUMBER))


@pytest.mark.parametrize(
    "kind",
    [kind for kind in EVENTS if issubclass(kind, ev.CONVERSATION) and kind not in CALLS_OWN_STEPS],
    ids=name_of,
)
def test_whatever_a_caller_is_not_texted_is_spoken(views, kind):
    view = views["Sam"]
    for event in samples(kind):
        assert outcome([event], view, view) not in ("", next_move(view))


@pytest.mark.parametrize("name", ["Sam", "Dee"])
def test_every_keyed_order_is_read_back_in_words_of_its_own(views, name):
    view, heard = views[name], []
    for kind, form in KEYED:
        if kind is not cmd.Ask and is_for(view, kind.usage.who):  # STATUS changes nothing
            order = replace(sample(kind), **form.given)
            assert isinstance(order, cmd.Order), kind
            heard.append(read_back([order], view))
    assert all(words.strip(" .") for words in heard)
    assert [words for words, times in Counter(heard).items() if times > 1] == []


@pytest.mark.parametrize("name", ["Olga", "Sam", "Priya", "Dee", "Ana"])
def test_no_two_forms_that_a_seat_can_use_at_once_share_a_key(views, name):
    view = views[name]
    usable = [(kind, form) for kind, form in KEYED if is_for(view, kind.usage.who)]
    for (kind, form), (other_kind, other) in combinations(usable, 2):
        # Pause is refused whenever resume is not, and Mr. X's side has no use for WHERE's key.
        if {kind, other_kind} not in ({cmd.Pause, cmd.Resume}, {cmd.Black, cmd.Ask}):
            assert form.key != other.key, (form.typed, other.typed)
    assert not {form.key for _, form in usable} & {SHOWDOWN_KEY, PARTNER_KEY}
