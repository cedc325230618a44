"""Any command, from any phone, at any time.

A shadow game hears everything except Mr. X's secret moves, and in it he throws another hand. So the
two have the same clues and different secrets, and nobody off his side may tell them apart.
"""

import re
from collections import Counter
from itertools import pairwise, product
from random import Random
from typing import get_args

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import Phase as Stage
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.channels.sms.segments import is_gsm
from scotland_yard_sms.channels.web.taps import read_button
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import legal, limits
from scotland_yard_sms.rules.chase.trail import How
from scotland_yard_sms.rules.chase.transit import Stretch
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.directions import Directions, detours
from scotland_yard_sms.rules.seen.views import view_of
from scotland_yard_sms.rules.state import Held, Phase, Role
from scotland_yard_sms.storage import snapshots
from tests.game import NOON, PLAYERS, Game
from tests.pages.buttons import buttons_of, value_of
from tests.town import TOWN

PEOPLE = ("Olga", *PLAYERS, "Spare", "Zed")
PHONES = {name: f"+1416555{2001 + index}" for index, name in enumerate(PEOPLE)}
CODE = "right"  # like the PIN of that name, it is filled in once there is a game

people = st.sampled_from(PEOPLE)
maybe_someone = st.none() | people
stops = st.integers(0, len(TOWN.stops))
lines = st.sampled_from([line.name for line in TOWN.lines])
closable = (
    st.tuples(stops) | st.tuples(stops, stops) | lines | st.builds(Stretch, lines, stops, stops)
)
chat = st.sampled_from(["", "go north", "快点", "x" * 1600])
FIELDS = {
    "code": st.just(CODE),
    "name": people,
    "agent": people,
    "dispatcher": people,
    "partner": people,
    "new_name": st.sampled_from(["", "Dee", "Tag", "Zed", "Spare"]),
    "detective": maybe_someone,
    "pin": st.sampled_from(["0000", "right"]),
    "stop": stops,
    "stops": st.lists(stops, min_size=1, max_size=4).map(tuple),
    "what": closable,
    "text": chat,
    "turns": st.none() | st.integers(0, 13),
    "grace": st.none() | st.sampled_from([0, 120]),
    "headstart": st.none() | st.integers(-1, 31),
    "stay_aboard": st.none() | st.booleans(),
    "black_tickets": st.none() | st.integers(-1, 6),
    "reveal_every": st.none() | st.integers(0, 6),
    "hq": st.none() | stops,
    "claimant": maybe_someone,
    "to": maybe_someone,
    "desks": st.none() | st.booleans(),
    "on": st.booleans(),
    "digits": st.none() | st.sampled_from([phone[-4:] for phone in PHONES.values()]),
    "anyway": st.booleans(),
    "resembles": st.booleans(),
    "by_organizers_link": st.booleans(),
}


def any_of(kinds):
    return st.one_of(
        st.builds(kind, **{name: FIELDS[name] for name in kind.__struct_fields__ if name in FIELDS})
        for kind in kinds
    )


orders = any_of(get_args(cmd.Order))
guesses = st.lists(orders, min_size=1, max_size=3).map(tuple).map(cmd.Guess)
commands = st.one_of(
    any_of(kind for kind in get_args(cmd.Command) if kind is not cmd.Guess),
    guesses,
    st.builds(cmd.Rejoin, st.just(CODE), people),
    st.just(cmd.Black()),
)
rulings = st.builds(
    cmd.Set,
    turns=st.integers(1, 4),
    robbery_hidden=st.booleans(),
    headstart=st.sampled_from([0, 0, 1, 20]),
    stay_aboard=st.booleans(),
    black_tickets=st.integers(0, 3),
    reveal_every=st.integers(1, 3),
)
showdowns = any_of(
    [cmd.Tag, cmd.Dispute, cmd.Appeal, cmd.Shootout, cmd.Won, cmd.Throw, cmd.Withdraw, cmd.Hq]
)


class AnyCommandAnyTime(RuleBasedStateMachine):
    def __init__(self, lobby, real, shadow):
        super().__init__()
        real.catch_up_with(lobby)
        self.real, self.shadow = real, shadow
        self.harmless_links, self.was_hidden = set(), False

    @initialize(rulings=rulings, steps=st.integers(0, 8))
    def gather(self, rulings, steps):
        """Most runs start mid-chase, or few would live long enough to have a secret."""
        self.real.send("Olga", rulings)
        self.shadow.catch_up_with(self.real)
        self.results = Counter()
        if steps:
            self.say("Olga", cmd.Begin())
            self.mr_x_always_has_a_way_on(Random(steps), steps - 1)

    @rule(name=people, command=commands)
    def anyone_says_anything(self, name, command):
        if isinstance(command, cmd.NewGame) and not self.real.view(name):
            return  # a second game beside this one would be taken for it
        if isinstance(command, cmd.Join | cmd.Rejoin):
            command = replace(command, code=self.real.state.code)
        seat = isinstance(command, cmd.Rejoin) and self.real.state.named(command.name)
        if seat and command.pin == "right":
            command = replace(command, pin=seat.pin)
        self.say(name, command)

    @rule(name=people, acts=st.lists(showdowns | guesses | orders, min_size=2, max_size=3))
    def a_hunter_says_several_things_at_once(self, name, acts):
        view = self.real.view(name)
        if view and not view.me.on_x_side:
            self.say(name, *acts)

    @rule(name=people, chance=st.randoms(use_true_random=False))
    def whatever_a_seat_is_offered_is_taken(self, name, chance):
        view = self.real.view(name)
        if not view or view.game != self.real.state.id:
            return
        buttons = [read_button(value_of(button))[0] for button in buttons_of(view)]
        for command in (*taking_up(view, chance), *chance.sample(buttons, min(6, len(buttons)))):
            assert legal.refusal_of(view, command) is None, command
            events = self.real.would(name, command).events
            if isinstance(events[0], Refused):  # only a repeated SOS, while nobody is on the move
                assert events[0].why is Why.TOO_MANY_ALARMS, command
                assert view.paused or view.phase in (Phase.LOBBY, Phase.OVER)

    @precondition(lambda self: self.real.state.phase is Phase.CHASE)
    @rule(name=people, command=showdowns)
    def two_meet_in_the_street(self, name, command):
        self.say(name, command)

    @precondition(lambda self: self.real.state.phase in (Phase.ROBBERY, Phase.CHASE))
    @rule(chance=st.randoms(use_true_random=False), moves=st.integers(1, 4))
    def mr_x_always_has_a_way_on(self, chance, moves):
        for _ in range(moves):
            game = self.real.state
            if game.result or game.trail.finished:
                return
            phone = game.cast(Role.MR_X)[0].contact
            name = next(name for name in PEOPLE if PHONES[name] == phone)
            command = next((way for way in ways_on(game, chance) if self.gets_on(name, way)), None)
            assert command, "Mr. X has no legal command"
            self.say(name, command)

    def gets_on(self, name, command):
        before, after = self.real.state.trail, self.real.would(name, command).record.game.trail
        return (after.route, after.plan) != (before.route, before.plan)

    @precondition(lambda self: self.real.state.trail.stop)
    @rule(name=st.sampled_from(["Olga", "Dee", "Ana"]))
    def someone_names_his_true_stop(self, name):
        stop = self.real.state.trail.stop
        for probe in (
            cmd.Close((stop,)),
            cmd.Open((stop,)),
            cmd.Go(stop),
            cmd.At((stop,)),
            cmd.Black(stop),
            cmd.Ask(cmd.Topic.WHERE),
        ):
            self.say(name, probe)

    @precondition(lambda self: self.real.state.phase is Phase.CHASE)
    @rule(command=any_of([cmd.Close, cmd.Open, cmd.Pair, cmd.Remove, cmd.Adjudicate, cmd.Rename]))
    def the_organizer_mends_the_day(self, command):
        self.say("Olga", command)

    @rule(name=people, seat=people, approver=people)
    def a_new_phone_asks_twice_and_is_let_in(self, name, seat, approver):
        for seconds in (limits.UNANSWERED_SECONDS, 0):
            self.say(name, cmd.Rejoin(self.real.state.code, seat))
            self.time_passes(seconds)
        self.say(approver, cmd.Approve(seat))

    @precondition(lambda self: self.real.state.result)
    @rule()
    def the_result_is_taken_back(self):
        self.say("Olga", cmd.Overturn())

    @rule(seconds=st.sampled_from([1, 31, 121, 601, 901] * 4 + [limits.DAY]))
    def time_passes(self, seconds):
        self.compare(self.real.wait(seconds), self.shadow.wait(seconds))

    def say(self, name, *commands):
        view, clues = self.real.view(name), self.real.state.clues
        x_side, first = view and view.me.on_x_side, commands[0]
        record = self.real.would(name, *commands).record
        assert snapshots.load(snapshots.dump(record)) == record
        messages = self.real.send(name, *commands)
        if x_side and isinstance(first, cmd.Move):
            self.compare(messages, []) if self.real.state.clues == clues else self.note(messages)
        elif view and view.me.role is Role.MR_X and isinstance(first, cmd.Sos):
            self.note(messages)  # the organizer is owed his stop
        elif any("beats" in each.body or "A tie" in each.body for each in messages):
            assert any(isinstance(command, cmd.Throw) for command in commands)
            self.note(messages)
        elif x_side and isinstance(first, cmd.Throw):
            other = next(hand for hand in cmd.Hand if hand.beats(first.hand))
            self.compare(messages, self.shadow.send(name, replace(first, hand=other)))
        elif any("route is hidden" in each.body for each in messages):
            trail = self.real.state.trail
            assert (trail.route, trail.plan, self.real.state.held) == ((), None, Held())
            self.note(messages)
        else:
            self.compare(messages, self.shadow.send(name, *commands))

    def compare(self, messages, shadows):
        time_ran_out = self.real.state.time_is_up and not self.shadow.state.time_is_up
        if self.real.state.result or time_ran_out:
            self.note(messages)
            return
        assert self.real.off_x_side(messages) == self.shadow.off_x_side(shadows)
        assert self.real.hunters_views() == self.shadow.hunters_views()
        self.check(messages)

    def note(self, messages):
        """Something was rightly made public, so the shadow catches up."""
        self.shadow.catch_up_with(self.real)
        self.check(messages)

    def check(self, messages):
        for message in messages:
            assert message.body
            assert " says" in message.body or is_gsm(message.body)
            self.was_hidden |= "route is hidden" in message.body
            if message.public:
                assert not re.search(r"PIN \d|/[mw]/", message.body)
                reader = self.real.state.by_contact(message.to.phone)
                assert not (reader and reader.on_x_side) or message.body.startswith("SOS from")
            if "the result is taken back" in message.body:
                self.results.clear()
            if message.body.startswith("Game over"):
                self.results[message.game, message.to.phone] += 1

    @invariant()
    def each_phone_hears_each_result_once(self):
        assert set(self.results.values()) <= {1}

    @invariant()
    def his_route_is_legal(self):
        route = self.real.state.trail.route
        stretches = (
            [route] if not self.was_hidden else []
        )  # hiding gives an unannounced ticket back
        tickets = self.real.state.options.black_tickets
        assert all(sum(step.how is How.BLACK for step in each) <= tickets for each in stretches)
        for start, step in pairwise(route):
            if step.how is How.PLANNED:
                assert step.stop in TOWN.moves(start.stop, step.mode)
            elif step.how is How.BLACK:
                assert step.stop in TOWN.any_moves(start.stop)

    @invariant()
    def no_link_gains_secrets(self):
        game = self.real.state
        for view in (view_of(game, TOWN, each, self.real.now) for each in game.players):
            if not view.secrets:
                self.harmless_links.add(view.link)
            assert not view.secrets or view.link not in self.harmless_links

    @invariant()
    def directions_reach_no_hunter(self):
        assert all(view.directions == Directions() for view in self.real.hunters_views())

    @invariant()
    def destinations_reach_nobody_on_his_side(self):
        game = self.real.state
        his_side = (player for player in game.players if player.on_x_side)
        assert not any(view_of(game, TOWN, each, self.real.now).destinations for each in his_side)

    @invariant()
    def the_seats_make_a_game(self):
        game = self.real.state
        if game.phase in (Phase.ROBBERY, Phase.CHASE):
            (mr_x,) = game.cast(Role.MR_X)
            assert all(partner.on_x_side for partner in game.partners_of(mr_x))
            for hunter in game.cast(Role.DETECTIVE, Role.DISPATCHER):
                assert not any(partner.on_x_side for partner in game.partners_of(hunter))
            assert all(player.role for player in game.roster)
        assert game.result or game.next_timer


def taking_up(view, chance):
    """One command for each action of the chase that the view lists."""
    for kind, action in view.actions.items():
        stop = chance.choice(sorted(action.stops or TOWN.numbered))
        fields = {
            "stop": stop,
            "stops": (stop,),
            "modes": action.plans and chance.choice(action.plans),
            "detective": chance.choice(action.detectives or [None]),
            "hand": cmd.Hand.ROCK,
        }
        if kind.usage.forms[0].key and kind is not cmd.Ask:
            yield kind(**{name: fields[name] for name in kind.__struct_fields__ if name in fields})


def ways_on(game, chance):
    """What he might send. STUCK is offered only where he has no move or plan to make."""
    trail, anywhere = game.trail, chance.sample(sorted(TOWN.numbered), len(TOWN.stops))
    if trail.is_lost:
        return [cmd.Stuck(stop, anyway=True) for stop in anywhere]
    if trail.stop is None:
        return [cmd.At((stop,), anyway=True) for stop in anywhere]
    if trail.plan and (rests := detours(TOWN, trail, game.closed)) and chance.random() < 0.5:
        return [cmd.Declare((*trail.modes_ridden, *chance.choice(rests)))]
    if trail.plan:
        black = [cmd.Black(stop) for stop in anywhere] if chance.random() < 0.25 else []
        planned = [
            cmd.At((stop,), anyway=True) for stop in anywhere if stop in trail.planned_ends(TOWN)
        ]
        return black + (planned or [cmd.Stuck(anywhere[0], anyway=True)])
    if not TOWN.any_moves(trail.stop):
        return [cmd.Stuck(stop, anyway=True) for stop in anywhere]
    plans = list(product(Mode, repeat=3))
    return [cmd.Declare(plan) for plan in chance.sample(plans, len(plans))]


@pytest.mark.parametrize("examples", [10, pytest.param(200, marks=pytest.mark.deep)])
def test_any_command_any_time(redis, examples):
    lobby = Game(redis, now=NOON, phones=PHONES).gather()
    real, shadow = lobby.copy(1), lobby.copy(2)
    run_state_machine_as_test(
        lambda: AnyCommandAnyTime(lobby, real, shadow),
        settings=settings(
            max_examples=examples,
            stateful_step_count=60,
            derandomize=True,
            phases=[Stage.generate],  # shrinking a game takes many minutes
            database=None,
            deadline=None,
            suppress_health_check=[HealthCheck.too_slow],
        ),
    )


@pytest.mark.parametrize(
    ("name", "commands", "reply"),
    [
        ("Olga", [cmd.Pair("Kim", "Lee"), cmd.Remove("Kim")], "Noted."),
        ("Ana", [cmd.Ask(cmd.Topic.STATUS), cmd.Leave()], "You have left the game."),
        ("Olga", [cmd.Guess((cmd.Close((999,)),))], "999"),
        ("Olga", [cmd.Guess((cmd.Hints(True), cmd.Set(hq=999)))], "999"),
    ],
)
def test_a_text_is_answered_though_what_it_names_is_not_there(redis, name, commands, reply):
    game = Game(redis, now=NOON).gather()
    game.send(name, *commands)
    assert reply in game.messages()[name][0]
