"""The one way in. Each input or tick is one transaction: its mark, the game and the messages."""

import logging
import time
from collections.abc import Sequence
from functools import partial
from random import Random, SystemRandom

import msgspec
from msgspec.structs import replace
from redis import RedisError

from scotland_yard_sms.games.judging import Outcome, judge, judge_time
from scotland_yard_sms.games.messages import Answer, Channel, Input, Setup, Sink
from scotland_yard_sms.games.strangers import Stranger
from scotland_yard_sms.language import codes
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.lobby import empty_game
from scotland_yard_sms.rules.refusals import Refused
from scotland_yard_sms.rules.state import Contact, Game
from scotland_yard_sms.rules.table import Fresh, World
from scotland_yard_sms.rules.views import View, view_of
from scotland_yard_sms.storage.games import Store, Transaction
from scotland_yard_sms.storage.snapshots import Record

GAMES_A_TICK = 200
FAILED_TIMER_SECONDS = 60

log = logging.getLogger(__name__)


class Referee:
    def __init__(
        self, store: Store, outbox: Sink, setup: Setup, chance: Random | None = None
    ) -> None:
        self._store = store
        self._outbox = outbox
        self._setup = setup
        self._chance = chance or SystemRandom()

    def take(self, input: Input) -> Answer | None:
        """There is an answer only for a caller who has a seat."""
        return self._store.transact(partial(self._take, input))

    def ring_timers(self) -> int:
        due = self._store.due(time.time(), GAMES_A_TICK)
        for game_id in due:
            try:
                self._store.transact(partial(self._ring, game_id))
            except RedisError:
                raise
            except Exception:
                # It would stay first in line, and stop every other game's clock.
                log.exception("Timers failed in game %s", game_id)
                self._store.put_off(game_id, time.time() + FAILED_TIMER_SECONDS)
        return len(due)

    def _take(self, input: Input, transaction: Transaction) -> Answer | None:
        seen, record = transaction.arrival(input.id, input.sender)
        view = self._view(record, input.sender)
        called = input.channel is Channel.CALL
        if seen:
            refusal = msgspec.json.decode(seen, type=Refused | None) if called else None
            return Answer(view, (), refusal, repeated=True) if called and view else None
        commands, stranger = input.read(view), None
        if input.channel is Channel.TEXT and (not view or view.result or not view.me.playing):
            stranger = Stranger(transaction, input, self._setup, time.time())
            commands = stranger.means(commands)
        if not commands:
            return None
        entering = not view or (view.result and isinstance(commands[0], cmd.Entrance))
        if entering:
            commands = commands[:1]
            record = self._game_to_enter(commands[0], stranger, transaction) if stranger else None

        answer = refusal = None
        if record:
            world = self._world(record.game, commands, transaction)
            outcome = judge(record, input, commands, world, self._setup)
            transaction.write()
            if stranger and entering:
                outcome = replace(outcome, messages=stranger.ration(outcome.messages))
            self._file(record, outcome, transaction)
            answer = outcome.answer_to(input.sender, world) if called else None
            refusal = outcome.refusal
        else:
            transaction.write()
            self._outbox.queue(
                transaction.pipeline, stranger.turn_away(commands[0]) if stranger else []
            )
        if stranger:
            stranger.note_name_owed(commands[0], refusal)
        transaction.mark_seen(input.id, msgspec.json.encode(refusal if called else None))
        transaction.commit()
        return answer

    def _ring(self, game_id: str, transaction: Transaction) -> None:
        record = transaction.by_id(game_id)
        transaction.write()
        if record is None:
            transaction.drop_timer(game_id)
        else:
            world = World(self._store.board(record.game.board), time.time())
            self._file(record, judge_time(record, world, self._setup), transaction)
        transaction.commit()

    def _file(self, before: Record, outcome: Outcome, transaction: Transaction) -> None:
        board = self._store.board(before.game.board)
        transaction.save(before.game, outcome.record, board, outcome.log)
        self._outbox.queue(transaction.pipeline, outcome.messages, outcome.cut_off)

    def _view(self, record: Record | None, contact: Contact) -> View | None:
        if not record or not (player := record.game.by_contact(contact)):
            return None
        return view_of(record.game, self._store.board(record.game.board), player, time.time())

    def _game_to_enter(
        self, command: cmd.Command, stranger: Stranger, transaction: Transaction
    ) -> Record | None:
        match command:
            case cmd.NewGame() if stranger.may_organize:
                numbers = self._setup.numbers
                number = numbers[self._store.count_game() % len(numbers)]
                return Record(empty_game(self._fresh(transaction), self._setup.board), number)
            case cmd.Join(code) | cmd.Rejoin(code) if stranger.may_try_a_code:
                return transaction.by_code(code)
        return None

    def _world(
        self, game: Game, commands: Sequence[cmd.Command], transaction: Transaction
    ) -> World:
        """A finished game's players, and phones that wait for APPROVE, may have gone elsewhere."""
        kinds, gone = set(map(type, commands)), set()
        for player in game.players if game.result else ():
            its = transaction.by_contact(player.contact)
            if not its or its.game.id != game.id:
                gone.add(player.contact)
        for knock in game.knocks if cmd.Approve in kinds else ():
            if (its := transaction.by_contact(knock.contact)) and not its.game.result:
                gone.add(knock.contact)
        may_be_over = game.result or len(commands) > 1  # one text might end it and start the next
        fresh = self._fresh(transaction) if cmd.Rematch in kinds and may_be_over else None
        return World(self._store.board(game.board), time.time(), frozenset(gone), fresh)

    def _fresh(self, transaction: Transaction) -> Fresh:
        free = (code for code in codes.candidates(self._chance) if not transaction.by_code(code))
        return Fresh(self._chance.randbytes(5).hex(), next(free), self._chance.randbytes(32).hex())
