"""The one way in. Each input or tick is one transaction: its mark, the game and the messages."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from random import Random, SystemRandom

import msgspec
from msgspec.structs import replace
from redis import RedisError

from scotland_yard_sms.games.judging import Outcome, judge, judge_hold, judge_time
from scotland_yard_sms.games.messages import Answer, Channel, Input, Message, Setup, Sink
from scotland_yard_sms.games.notices import Notices
from scotland_yard_sms.games.queries import gone_elsewhere
from scotland_yard_sms.games.strangers import Stranger
from scotland_yard_sms.games.timekeeper import Timekeeper, TooSoon, decides
from scotland_yard_sms.language import codes
from scotland_yard_sms.language.wording.service import RESULT_WAITS
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.context import GameKeys, World
from scotland_yard_sms.rules.events import Alarmed, Located, Refused
from scotland_yard_sms.rules.lobby.setup import empty_game
from scotland_yard_sms.rules.seen.views import View, view_of
from scotland_yard_sms.rules.state import Contact, Game, Timer
from scotland_yard_sms.storage.games import Damaged, Note, Store, Transaction
from scotland_yard_sms.storage.snapshots import Record

GAMES_A_TICK = 200
FAILED_TIMER_SECONDS = 60
TALK_SECONDS = 3  # how long talk waits its turn, before it is sent out of turn
RESULT_SECONDS = 10  # how long a result waits, before the organizer is asked

_TALK = cmd.Talk | cmd.Ask | cmd.Guess | cmd.Unclear
_NEVER_WAITS = cmd.Settle | cmd.GivePin | cmd.MissedCall | cmd.OptOut

log = logging.getLogger(__name__)


class Referee:
    def __init__(
        self,
        store: Store,
        outbox: Sink,
        setup: Setup,
        timekeeper: Callable[[], Timekeeper],
        chance: Random | None = None,
    ) -> None:
        self._store = store
        self._outbox = outbox
        self._setup = setup
        self.timekeeper = timekeeper
        self._chance = chance or SystemRandom()
        self.notices = Notices(store, outbox, setup)

    def take(self, input: Input, timekeeper: Timekeeper | None = None) -> Answer | None:
        """Judge an input, once. Only a caller with a seat gets an answer. Raises `TooSoon`."""
        timekeeper = timekeeper or self.timekeeper()
        try:
            return self._store.transact(partial(self._take, input, timekeeper))
        except Damaged as damaged:
            self._set_aside(damaged)
            return self.take(input, timekeeper)

    def ring_timers(self, timekeeper: Timekeeper | None = None) -> None:
        timekeeper = timekeeper or self.timekeeper()
        for game_id in self._store.due(timekeeper.now, GAMES_A_TICK):
            self.move_on(game_id, timekeeper)

    def move_on(self, game_id: str, timekeeper: Timekeeper) -> None:
        """Run a game's clocks as far as has been heard."""
        try:
            if timer := self._store.transact(partial(self._ring_due, game_id, timekeeper)):
                self._ask_organizer(game_id, timer, timekeeper)
        except Damaged as damaged:
            self._set_aside(damaged)
        except RedisError:
            raise
        except Exception:
            # It would stay first in line, and stop every other game's clock.
            log.exception("Timers failed in game %s", game_id)
            self._store.put_off(game_id, timekeeper.now + FAILED_TIMER_SECONDS)

    def _take(
        self, input: Input, timekeeper: Timekeeper, transaction: Transaction
    ) -> Answer | None:
        at, called = input.sent_at or timekeeper.now, input.channel is Channel.CALL
        seen, spoken, record = transaction.arrival(input.id, input.sender)
        while record and not seen and self._ring_next(record, at, timekeeper, transaction):
            seen, spoken, record = transaction.arrival(input.id, input.sender)
        view = self._view(record, input.sender, at)
        if seen:
            refusal = msgspec.json.decode(seen, type=Refused | None) if called else None
            return Answer(view, (), refusal, repeated=True) if called and view else None
        commands = input.read(view)
        is_sequel = bool(view and not called and commands and commands[0].is_sequel(view))
        if _waits(input, commands) and not timekeeper.may_judge(record, input, is_sequel=is_sequel):
            if record and not spoken and _cannot_be_kept_back(commands, timekeeper.now - at):
                self._speak_out_of_turn(record, input, commands, timekeeper, transaction)
            raise TooSoon(record.game.id if record else "")
        if not commands:
            transaction.write()
            transaction.mark_seen(input.id, b"null")
            transaction.commit()
            return None
        return self._judge(record, view, input, commands, timekeeper, transaction, spoken=spoken)

    def _judge(
        self,
        record: Record | None,
        view: View | None,
        input: Input,
        commands: Sequence[cmd.Command],
        timekeeper: Timekeeper,
        transaction: Transaction,
        *,
        spoken: Note,
    ) -> Answer | None:
        at, called, stranger = input.sent_at or timekeeper.now, input.channel is Channel.CALL, None
        if input.channel.is_written and (not view or view.result or not view.me.playing):
            stranger = Stranger(transaction, input, self._setup, at)
            commands = stranger.means(commands)
        entering = not view or (view.result and isinstance(commands[0], cmd.Entrance))
        if entering:
            commands = commands[:1]
            record = self._game_to_enter(commands[0], stranger, transaction) if stranger else None

        answer = refusal = None
        if record:
            world = self._world(record.game, commands, timekeeper.now, transaction)
            if not timekeeper.hold(record, at):
                record.run_until = max(record.run_until, min(at, timekeeper.reach.heard_until))
            outcome = judge(record, input, commands, world, self._setup)
            transaction.write()
            if stranger and entering:
                stranger.note_request(outcome.events)
                outcome = replace(outcome, messages=stranger.let_in(outcome.messages))
            if spoken and _cannot_be_kept_back(commands, inf):
                outcome = replace(outcome, messages=_left_to_say(outcome, spoken))
            self._file(record, outcome, transaction)
            answer = outcome.answer_to(input.sender, world) if called else None
            refusal = outcome.refusal
        else:
            transaction.write()
            turned_away = stranger.turn_away(commands[0]) if stranger else []
            self._outbox.queue(transaction.pipeline, turned_away)
        if stranger:
            stranger.note_name_owed(commands[0], refusal)
        transaction.mark_seen(input.id, msgspec.json.encode(refusal if called else None))
        transaction.commit()
        return answer

    def _speak_out_of_turn(
        self,
        record: Record,
        input: Input,
        commands: Sequence[cmd.Command],
        timekeeper: Timekeeper,
        transaction: Transaction,
    ) -> None:
        """Send an input's messages now. What it does to the game still waits its turn."""
        world = self._world(record.game, commands, timekeeper.now, transaction)
        outcome = judge(record, input, commands, world, self._setup)
        transaction.write()
        metered = replace(record, meters=outcome.record.meters)
        self._file(record, replace(outcome, record=metered, log=[]), transaction)
        transaction.mark_spoken(input.id, _grounds(outcome))
        transaction.commit()

    def _ring_due(
        self, game_id: str, timekeeper: Timekeeper, transaction: Transaction
    ) -> Timer | None:
        """Ring a game's timers that are due. Gives any that must wait with the result."""
        record = transaction.by_id(game_id)
        while record and self._ring_next(record, timekeeper.now, timekeeper, transaction):
            record = transaction.by_id(game_id)
        timer = record.game.next_timer if record else None
        if record and timer and timer.due <= timekeeper.now:
            return timer if decides(record.game, timer) else None
        transaction.write()
        transaction.schedule(game_id, timer)
        transaction.commit()
        return None

    def _ring_next(
        self, record: Record, until: float, timekeeper: Timekeeper, transaction: Transaction
    ) -> bool:
        """Ring the next timer, or stand the clocks still for an outage that came before it."""
        timer, hold = record.game.next_timer, timekeeper.hold(record, until)
        if hold and not (timer and timer.due <= hold.began):
            if timekeeper.is_behind(record, hold.ended) or not timekeeper.has_heard(
                record, hold.ended
            ):
                return False
            outcome = judge_hold(record, hold)
        elif timer and timer.due <= until and timekeeper.may_ring(record, timer):
            world = World(self._store.board(record.game.board), timekeeper.now)
            outcome = judge_time(record, timer.due, world, self._setup)
        else:
            return False
        transaction.write()
        self._file(record, outcome, transaction)
        transaction.commit()
        return True

    def _ask_organizer(self, game_id: str, timer: Timer, timekeeper: Timekeeper) -> None:
        since = max(timer.due, timekeeper.reach.back_at())
        if timekeeper.now > since + RESULT_SECONDS:
            self.notices.to_organizer(game_id, "result", RESULT_WAITS)

    def _set_aside(self, damaged: Damaged) -> None:
        log.error("Game %s cannot be read, and is set aside", damaged.game_id, exc_info=damaged)
        self.notices.set_aside(damaged.game_id)

    def _file(self, before: Record, outcome: Outcome, transaction: Transaction) -> None:
        board = self._store.board(before.game.board)
        transaction.save(before.game, outcome.record, board, outcome.log)
        self._outbox.queue(transaction.pipeline, outcome.messages, outcome.cut_off)

    def _view(self, record: Record | None, contact: Contact, at: float) -> View | None:
        if not record or not (player := record.game.by_contact(contact)):
            return None
        return view_of(record.game, self._store.board(record.game.board), player, at)

    def _game_to_enter(
        self, command: cmd.Command, stranger: Stranger, transaction: Transaction
    ) -> Record | None:
        match command:
            case cmd.NewGame(name) if stranger.may_organize:
                if not (board := self._setup.board_called(name)):
                    return None
                numbers = self._setup.numbers
                number = numbers[self._store.count_game() % len(numbers)]
                return Record(empty_game(self._new_keys(transaction), board), number)
            case cmd.Join(code) | cmd.Rejoin(code) if stranger.may_try_a_code:
                return transaction.by_code(code)
        return None

    def _world(
        self, game: Game, commands: Sequence[cmd.Command], now: float, transaction: Transaction
    ) -> World:
        kinds = set(map(type, commands))
        may_be_over = game.result or len(commands) > 1  # one text might end it and start the next
        new_keys = self._new_keys(transaction) if cmd.Rematch in kinds and may_be_over else None
        return World(
            self._store.board(game.board),
            now,
            gone_elsewhere(game, transaction.by_contact),
            new_keys,
        )

    def _new_keys(self, transaction: Transaction) -> GameKeys:
        free = (code for code in codes.candidates(self._chance) if not transaction.by_code(code))
        return GameKeys(
            self._chance.randbytes(5).hex(), next(free), self._chance.randbytes(32).hex()
        )


def _waits(input: Input, commands: Sequence[cmd.Command]) -> bool:
    """Whether an input can be made to wait. A call cannot be repeated, so its SOS cannot."""
    kinds = _NEVER_WAITS | cmd.Sos if input.channel is Channel.CALL else _NEVER_WAITS
    urgent = all(isinstance(command, kinds) for command in commands)
    return input.channel is not Channel.RECEIPT and not urgent


def _grounds(outcome: Outcome) -> bytes:
    """What the messages of an SOS rest on: the last RESUME, and then where its sender was."""
    places = [event.position for event in outcome.events if isinstance(event, Located)]
    return b"%f %b" % (outcome.record.resumed_at, msgspec.json.encode(places))


def _left_to_say(outcome: Outcome, spoken: bytes) -> list[Message]:
    """The messages that an input still owes, when its turn comes after it was spoken out of turn.

    An SOS goes again to all if play has since resumed, and to the organizer if its sender moved.
    """
    grounds, game = _grounds(outcome), outcome.record.game
    if grounds == spoken or not any(isinstance(event, Alarmed) for event in outcome.events):
        return []
    has_resumed = grounds.split()[0] != spoken.split()[0]
    organizer = game.player(game.organizer).contact
    return [each for each in outcome.messages if has_resumed or each.to.phone == organizer]


def _cannot_be_kept_back(commands: Sequence[cmd.Command], waited: float) -> bool:
    kinds = _TALK | cmd.Sos if waited > TALK_SECONDS else cmd.Sos
    return all(isinstance(command, kinds) for command in commands)
