"""Finds the game that an input is for, has the referee judge it, and files the outcome."""

import logging
import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial
from hmac import compare_digest
from random import Random, SystemRandom

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from redis import Redis, RedisError

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.language import codes
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.reading.seating import read_name
from scotland_yard_sms.letters import turn_away
from scotland_yard_sms.post import Letter, PostOffice, Text
from scotland_yard_sms.referee import Answer, Outcome, judge_call, judge_text, judge_time
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.lobby import empty_game
from scotland_yard_sms.rules.refusals import Refused, Why
from scotland_yard_sms.rules.replay import Replay, replay_of
from scotland_yard_sms.rules.state import Address, Game
from scotland_yard_sms.rules.table import Fresh, World
from scotland_yard_sms.rules.views import View, view_of
from scotland_yard_sms.storage import sent
from scotland_yard_sms.storage.games import Games, Transaction
from scotland_yard_sms.storage.strangers import Stranger

logger = logging.getLogger(__name__)

GAMES_A_TICK = 200
FAILED_TIMER_SECONDS = 60
NAME_FAULTS = (Why.BAD_NAME, Why.NAME_TAKEN, Why.NAME_IS_COMMAND)


class House(Struct, frozen=True):
    """What this server offers, and to whom."""

    board: Board
    organizers: frozenset[str]
    numbers: tuple[str, ...]
    public_url: str


class Clerk:
    def __init__(
        self, redis: Redis, post: PostOffice, house: House, chance: Random | None = None
    ) -> None:
        self._chance = chance or SystemRandom()
        self._redis = redis
        self._games = Games(redis)
        self._post = post
        self._house = house

    def receive(self, text: Text) -> None:
        """Deal with a text, once however often it is given."""
        self._games.transact(partial(self._receive, text))

    def act(
        self, phone: str, commands: Sequence[cmd.Command], once: str | None = None
    ) -> Answer | None:
        """Like a text, but the sender's reply is returned and not sent. None for a stranger."""
        return self._games.transact(
            partial(self._act, phone, commands, once or secrets.token_hex())
        )

    def ring_timers(self) -> int:
        due = self._games.due(time.time(), GAMES_A_TICK)
        for game_id in due:
            try:
                self._games.transact(partial(self._ring, game_id))
            except RedisError:
                raise
            except Exception:
                # It would stay first in line, and stop every other game's clock.
                logger.exception("Timers failed in game %s", game_id)
                self._games.put_off(game_id, time.time() + FAILED_TIMER_SECONDS)
        return len(due)

    def view(self, phone: str) -> View | None:
        return self._view(self._games.by_phone(phone), phone)

    def view_by_link(self, game_id: str, key: str) -> View | None:
        game = self._games.by_id(game_id)
        for player in game.players if game else ():
            if _unlocks(key, player.link):
                return self._view(game, player.address.phone)
        return None

    def replay(self, game_id: str, key: str) -> Replay | None:
        game = self._games.by_id(game_id)
        if not game or not game.result or not _unlocks(key, game.replay_key):
            return None
        return replay_of(game, self._board(game), self._games.log(game))

    def kit(self, game_id: str, key: str) -> tuple[Board, str, int, str] | None:
        """What the kit prints: the board, the number, HQ and the code. A seat's link will do."""
        game = self._games.by_id(game_id)
        keys = [game.kit_key, *(player.link for player in game.players)] if game else []
        if not game or not any(_unlocks(key, each) for each in keys):
            return None
        return self._board(game), game.number, game.options.hq, game.code

    def partner_phone(self, phone: str, partner: str) -> str | None:
        game = self._games.by_phone(phone)
        if not game or not (caller := game.by_phone(phone)):
            return None
        return next((p.address.phone for p in game.partners_of(caller) if p.name == partner), None)

    def _receive(self, text: Text, transaction: Transaction) -> None:
        phone = text.sender.phone
        seen, game = transaction.arrival(text.sid, phone)
        if seen:
            return
        view = self._view(game, phone)
        commands = _commands_in(text, view, partial(sent.was_sent, self._redis, phone))
        settled = view and view.me.playing and not view.result
        stranger = None if settled else Stranger(transaction, phone, time.time())
        match commands:
            case [cmd.Say(words), *_] if (
                stranger and stranger.owes_name_for and (name := read_name(words))
            ):
                commands = (cmd.Join(stranger.owes_name_for, name),)
        at_the_door = any(isinstance(command, cmd.Entrance) for command in commands)
        if not commands:
            transaction.write()
            refusal = None
        elif stranger and not (game and view and not (game.result and at_the_door)):
            refusal = self._answer_the_door(text, commands[0], stranger, transaction)
        else:
            assert game
            world = self._world_for(commands, game, transaction)
            outcome = judge_text(game, text, commands, world, self._house.public_url)
            transaction.write()
            self._file(game, outcome, transaction)
            refusal = outcome.refusal
        match commands if stranger else ():
            case [cmd.Unclear(cmd.Doubt.HOW_TO_JOIN, [code]), *_] if stranger:
                stranger.owe_name_for(code)
            case [cmd.Join(code), *_] if stranger:
                stranger.owe_name_for(code if refusal and refusal.why in NAME_FAULTS else None)
        transaction.mark_seen(text.sid)
        transaction.commit()

    def _answer_the_door(
        self, text: Text, command: cmd.Command, stranger: Stranger, transaction: Transaction
    ) -> Refused | None:
        """For a phone in no live game: make one, find one, or say how."""
        organizer, may_guess = text.sender.phone in self._house.organizers, stranger.may_try_a_code
        match command:
            case cmd.NewGame() if organizer:
                game: Game | None = empty_game(self._fresh(transaction), self._house.board)
            case cmd.Join(code) | cmd.Rejoin(code) if may_guess:
                game = transaction.by_code(code)
            case _:
                game = None
        transaction.write()
        if game:
            outcome = judge_text(game, text, [command], self._world(game), self._house.public_url)
            self._file(
                game, replace(outcome, letters=stranger.ration(outcome.letters)), transaction
            )
            return outcome.refusal
        if may_guess and isinstance(command, cmd.Join | cmd.Rejoin):
            stranger.gave_wrong_code()
        letters = turn_away(text.sender, command, organizer=organizer, may_guess=may_guess)
        self._send(stranger.ration(letters), [], transaction)
        return None

    def _act(
        self, phone: str, commands: Sequence[cmd.Command], once: str, transaction: Transaction
    ) -> Answer | None:
        seen, game = transaction.arrival(once, phone)
        if not game or not (caller := game.by_phone(phone)):
            return None
        world = self._world_for(commands, game, transaction)
        if seen:
            refusal = msgspec.json.decode(seen, type=Refused | None)
            return Answer(view_of(game, world.board, caller, world.now), (), refusal, repeated=True)
        outcome, answer = judge_call(game, caller, commands, world, self._house.public_url)
        transaction.write()
        self._file(game, outcome, transaction)
        transaction.mark_seen(once, msgspec.json.encode(answer.refusal))
        transaction.commit()
        return answer

    def _ring(self, game_id: str, transaction: Transaction) -> None:
        game = transaction.by_id(game_id)
        transaction.write()
        if game is None:
            transaction.drop_timer(game_id)
        else:
            self._file(
                game, judge_time(game, self._world(game), self._house.public_url), transaction
            )
        transaction.commit()

    def _file(self, before: Game, outcome: Outcome, transaction: Transaction) -> None:
        transaction.save(before, outcome.game, self._board(before), outcome.log)
        cut_off = [
            Address(phone, ours) for phone in outcome.cut_off for ours in self._house.numbers
        ]
        self._send(outcome.letters, cut_off, transaction)

    def _send(
        self, letters: list[Letter], cut_off: list[Address], transaction: Transaction
    ) -> None:
        sent.remember(transaction.pipeline, letters)
        self._post.queue(transaction.pipeline, letters, cut_off)

    def _board(self, game: Game) -> Board:
        board = self._house.board
        return board if game.board == board.version else self._games.board(game.board)

    def _view(self, game: Game | None, phone: str) -> View | None:
        player = game.by_phone(phone) if game else None
        return view_of(game, self._board(game), player, time.time()) if game and player else None

    def _world(self, game: Game) -> World:
        return World(self._board(game), time.time())

    def _world_for(
        self, commands: Sequence[cmd.Command], game: Game, transaction: Transaction
    ) -> World:
        """A finished game's players, and phones that wait for APPROVE, may have gone elsewhere."""
        if game.result:
            games = {p.address.phone: transaction.by_phone(p.address.phone) for p in game.players}
            gone = {phone for phone, its in games.items() if not its or its.id != game.id}
        elif isinstance(commands[0], cmd.Approve):
            knocks = (knock.address.phone for knock in game.knocks)
            gone = {
                phone for phone in knocks if (its := transaction.by_phone(phone)) and not its.result
            }
        else:
            return self._world(game)
        fresh = self._fresh(transaction) if isinstance(commands[0], cmd.Rematch) else None
        return World(self._board(game), time.time(), frozenset(gone), fresh)

    def _fresh(self, transaction: Transaction) -> Fresh:
        numbers = self._house.numbers
        return Fresh(
            id=self._chance.randbytes(5).hex(),
            code=next(
                code for code in codes.candidates(self._chance) if not transaction.by_code(code)
            ),
            number=numbers[self._games.count_game() % len(numbers)],
            seed=self._chance.randbytes(32).hex(),
        )


def _commands_in(
    text: Text, view: View | None, is_ours: Callable[[str], bool]
) -> tuple[cmd.Command, ...]:
    if text.keyword == "STOP":
        return (cmd.OptOut(),)
    # Twilio marks every "yes" as START, even from someone who never stopped.
    if text.keyword == "START" and (view is None or view.me.opted_out):
        return (cmd.OptIn(),)
    lost = (cmd.Unclear(cmd.Doubt.ATTACHMENT),) if text.has_attachment else ()
    if not text.body.strip():
        return lost or (cmd.Say(""),)
    commands = read(text.body, view, is_ours=is_ours)
    return (*commands, *lost) if commands else ()


def _unlocks(given: str, key: str) -> bool:
    return compare_digest(given.encode(errors="replace"), key.encode())
