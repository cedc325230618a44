"""Two whole games on the Toronto board, with the same clues and different routes."""

import re
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.channels.sms.segments import is_routine, segments
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.transit import Stretch
from tests.game import NOON, PLAYERS, Game
from tests.seeds import seeds

TORONTO = load_board("toronto")
PLANS = list(product(Mode, repeat=3))
TURNS = 5


def ways(start, plan, tickets, spent=False):
    """Every way to ride out a turn, as its reports. It must use so many `tickets`."""
    if not plan or (spent and not TORONTO.moves(start, plan[0])):
        yield from () if tickets else [()]
        return
    for stop in sorted(TORONTO.moves(start, plan[0])):
        yield from ((cmd.At((stop,)), *rest) for rest in ways(stop, plan[1:], tickets, spent))
    for stop in sorted(TORONTO.any_moves(start)) if tickets else ():
        yield from ((cmd.Black(stop), *rest) for rest in ways(stop, plan[1:], tickets - 1, True))


def end_of(way):
    return way[-1].stop if isinstance(way[-1], cmd.Black) else way[-1].stops[0]


def twin_turn(chance, starts, tickets, revealed):
    """One plan and a way for each twin, ending at the same stop if that is to be revealed."""
    twins = [
        (plan, pair)
        for plan in PLANS
        if all(TORONTO.reach(start, plan) for start in starts)
        for pair in product(*(list(ways(start, plan, tickets)) for start in starts))
        if not revealed or end_of(pair[0]) == end_of(pair[1])
    ]
    return chance.choice([each for each in twins if each[1][0] != each[1][1]] or twins or [None])


def twin_games(chance, tickets=1, reveal_every=2):
    while True:
        robbery = chance.choice(TORONTO.stops).id
        ticket_turns = chance.choices(range(1, TURNS + 2), k=tickets)
        starts, turns = (robbery, robbery), []
        for turn in range(1, TURNS + 1):
            twin = twin_turn(chance, starts, ticket_turns.count(turn), turn % reveal_every == 0)
            if twin is None:
                break
            turns.append(twin)
            starts = tuple(map(end_of, twin[1]))
        else:
            return robbery, turns


def hunters_carry_on(chance, games):
    for _ in range(chance.randint(0, 3)):
        name, stop = chance.choice(("Olga", *PLAYERS[2:])), chance.choice(TORONTO.stops).id
        command = chance.choice(
            [
                *map(cmd.Ask, cmd.Topic),
                *(cmd.At((stop,)), cmd.Guess((cmd.At((stop,)),)), cmd.Undo()),
                *(cmd.Tag(), cmd.Withdraw(), cmd.Team("here"), cmd.Open((stop,)), cmd.Black(stop)),
                *(
                    cmd.Rides(),
                    cmd.Adjudicate(upheld=False),
                    cmd.Overturn(),
                    cmd.Pair("Sam", "Ana"),
                ),
                *(cmd.Pair("Dee", "Ben"), cmd.Pair("Dee", "Ana"), cmd.Say("go", to="Dee")),
                *(cmd.Go(stop), cmd.Appeal(), cmd.ToOrganizer("hello"), cmd.Tell("Sam", "hello")),
            ]
        )
        seconds = chance.choice([0, 5, 40, 400, 1000])
        for game in games:
            game.send(name, command)
            game.wait(seconds)


def report(game, command):
    game.send("Sam", replace(command, anyway=True) if isinstance(command, cmd.At) else command)


@seeds(30, quick=5)
def test_nobody_off_his_side_can_tell_two_routes_apart(redis, seed):
    chance = Random(seed)
    tickets, reveal_every = chance.randint(0, 3), chance.randint(2, 4)
    robbery, turns = twin_games(chance, tickets, reveal_every)
    rulings = f"SET HEADSTART {seed % 3 * 10}", f"SET ABOARD {'ON' if seed % 2 else 'OFF'}"
    rulings += (f"SET TURNS {TURNS}", f"SET BLACK {tickets}", f"SET REVEAL {reveal_every}")
    first = Game(redis, TORONTO, now=NOON).gather().begin(*rulings)
    games = first, first.copy()
    for game in games:
        game.send("Sam", cmd.At((robbery,)))
    for plan, pair in turns:
        for game in games:
            game.send("Priya", cmd.Declare(plan))
        # Ways may differ in length. They are lined up by their last move, which may be announced.
        for left in (3, 2, 1):
            hunters_carry_on(chance, games)
            for game, way in zip(games, pair, strict=True):
                if len(way) >= left:
                    report(game, way[-left])
            assert games[0].hunters_views() == games[1].hunters_views()

    one, other = games
    assert one.state.trail.finished
    assert other.state.trail.finished
    assert one.state.trail.route != other.state.trail.route
    assert one.off_x_side(one.sent) == other.off_x_side(other.sent)


@seeds(10, quick=2)
def test_his_side_cannot_tell_where_the_detectives_are_sent(redis, seed):
    chance = Random(seed)
    told = Game(redis, TORONTO, now=NOON).gather().begin().rob(63, "streetcar streetcar streetcar")
    untold = told.copy()
    for _ in range(10):
        name, stop = chance.choice(PLAYERS[2:]), chance.choice(TORONTO.stops).id
        told.send(name, cmd.Go(stop), cmd.Ask(cmd.Topic.WHERE))
        report, seconds = cmd.At((chance.choice([stop, 71]),)), chance.choice([5, 40, 900])
        for game in (told, untold):
            game.send(name, report)
            game.wait(seconds)
            game.send("Priya", cmd.Ask(cmd.Topic.STATUS))
        assert told.view("Sam") == untold.view("Sam")
    his_side = [[m for m in g.sent if m not in g.off_x_side(g.sent)] for g in (told, untold)]
    assert his_side[0] == his_side[1]


@seeds(10)
def test_a_game_of_eight_sends_at_most_250_segments_and_its_routine_texts_are_short(redis, seed):
    chance = Random(seed)
    robbery, turns = twin_games(chance)
    game = Game(redis, TORONTO, now=NOON, organizers=["Lee"])
    game.gather(organizer="Lee").begin(organizer="Lee")
    game.send("Sam", cmd.At((robbery,)))
    for plan, (way, _) in turns:
        game.send("Sam", cmd.Declare(plan))
        for move in range(3):
            for detective in ("Dee", "Marco", "Kim"):
                game.send(detective, cmd.At((chance.choice(TORONTO.stops).id,)))
                game.wait(100)  # far enough apart that no two are gathered into one text
            if move < len(way):
                report(game, way[move])
    game.wait(120)

    bodies = [message.body for message in game.sent]
    assert game.state.result
    assert sum(map(segments, bodies)) <= 250
    # A list of plans or rides is never cut short, since what was left would be advice.
    # The invitation and a role's text each come once, and a guess once for each size of group.
    long = re.compile("DECLARE turn|Next: .*( or |; )|chase Mr. X!|More: COMMANDS|Our guess")
    assert [body for body in bodies if not is_routine(body) and not long.search(body)] == []


@pytest.mark.parametrize(
    "closure", ["1 Yonge-University", (68, 44), Stretch("1 Yonge-University", 14, 71)], ids=str
)
def test_a_new_declaration_after_a_closure_does_not_tell_how_far_he_had_got(redis, closure):
    waiting = Game(redis, TORONTO, now=NOON).gather().begin().rob(65, "streetcar subway subway")
    under_way = waiting.copy()
    under_way.send("Sam", cmd.At((66,)))
    for game, rest in ((waiting, 3), (under_way, 2)):
        game.send("Olga", cmd.Close(closure))
        assert game.view("Sam").secrets.diverted
        game.text("Sam", "DECLARE" + " streetcar" * rest)
        assert game.state.clues[-1].amended
    assert waiting.off_x_side(waiting.sent) == under_way.off_x_side(under_way.sent)
    assert waiting.hunters_views() == under_way.hunters_views()


def test_a_hunter_who_becomes_his_dispatcher_loses_the_link_that_others_may_have_open(redis):
    game = Game(redis).gather().begin().rob(1, "subway streetcar bus")
    before = game.view("Ben")
    game.text("Olga", "REMOVE Priya", "PAIR Sam Ben")
    assert game.view("Ben").secrets is None
    game.text("Sam", "APPROVE Ben")
    assert game.view("Ben").secrets
    assert game.services.queries.view_by_link(before.game, before.link) is None


def acts_for(chance):
    stop, hand = chance.choice(TORONTO.stops).id, chance.choice(list(cmd.Hand))
    plain = (cmd.Tag, cmd.Withdraw, cmd.Dispute, cmd.Appeal, cmd.Hq, cmd.Won, cmd.Lost)
    plain += (cmd.Undo, cmd.Caught)
    kinds = [cmd.At((stop,)), cmd.Shootout("Dee"), cmd.Pause(), *(kind() for kind in plain)]
    acts = chance.choices([*kinds, *[cmd.Throw(hand)] * 6], k=chance.randint(1, 3))
    sure = chance.randint(0, len(acts))
    guess = [cmd.Guess(tuple(acts[sure:])), cmd.Say("hmm")] if acts[sure:] else []
    return *acts[:sure], *guess


@seeds(60, quick=8)
@pytest.mark.parametrize(("thrower", "others"), [("Sam", ("Dee", "Ana")), ("Dee", PLAYERS[:2])])
def test_no_reply_refusal_or_offer_tells_a_sealed_throw(redis, seed, thrower, others):
    chance, start = Random(seed), Game(redis, TORONTO, now=NOON).gather().begin()
    start.send("Sam", cmd.At((65,)), cmd.Declare((Mode.STREETCAR,) * 3))
    if chance.random() < 0.5:
        start.send("Dee", cmd.Tag())
        start.send("Sam", cmd.Dispute())
    start.send("Sam", cmd.Shootout("Dee"))
    games = [start, start.copy(1), start.copy(2)]
    for game, hand in zip(games, cmd.Hand, strict=True):
        assert "Sealed" in game.send(thrower, cmd.Throw(hand))[0].body

    for _ in range(4):
        name, commands = chance.choice(others), acts_for(chance)
        replies = [game.send(name, *commands) for game in games]
        shown = (re.search("beats|A tie", str(messages)) for messages in replies)
        if all(shown):  # they threw for real, and are bound by it
            assert any(isinstance(command, cmd.Throw) for command in commands)
            return
        assert replies[0] == replies[1] == replies[2]
        assert games[0].view(name) == games[1].view(name) == games[2].view(name)
