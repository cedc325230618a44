"""Texts that come from the server and not from a move. Each goes once, whoever asks for it."""

from collections.abc import Callable, Iterable
from functools import partial

from scotland_yard_sms.games import quotas
from scotland_yard_sms.games.addressing import address_of
from scotland_yard_sms.games.messages import Address, Message, Setup, Sink, Urgency
from scotland_yard_sms.language.wording.service import SET_ASIDE
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.state import Contact, Game, Player
from scotland_yard_sms.storage.games import Damaged, Store, Transaction

QUIET_SECONDS = 15 * MINUTE  # before the same is said again


class Notices:
    def __init__(self, store: Store, outbox: Sink, setup: Setup) -> None:
        self._store = store
        self._outbox = outbox
        self._setup = setup

    def to_organizer(self, game_id: str, topic: str, words: str) -> None:
        self._tell(game_id, topic, words, lambda game: [game.named(game.organizer)])

    def to_player(self, game_id: str, contact: Contact, topic: str, words: str) -> None:
        self._tell(game_id, f"{topic}:{contact}", words, lambda game: [game.by_contact(contact)])

    def to_everyone(self, game_id: str, topic: str, words: str) -> None:
        self._tell(game_id, topic, words, lambda game: game.players)

    def set_aside(self, game_id: str) -> None:
        """Free the phones of a game that cannot be read, and tell them."""
        contacts = self._store.contacts_of(game_id)

        def work(transaction: Transaction) -> None:
            if transaction.set_aside(game_id, contacts):
                addresses = (Address(each, self._setup.numbers[0]) for each in contacts)
                told = [Message(to, SET_ASIDE, Urgency.SAFETY) for to in addresses]
                self._outbox.queue(transaction.pipeline, told)
                transaction.commit()

        self._store.transact(work)

    def _tell(
        self, game_id: str, topic: str, words: str, whom: Callable[[Game], Iterable[Player | None]]
    ) -> None:
        try:
            self._store.transact(partial(self._write, game_id, topic, words, whom))
        except Damaged:
            self.set_aside(game_id)

    def _write(
        self,
        game_id: str,
        topic: str,
        words: str,
        whom: Callable[[Game], Iterable[Player | None]],
        transaction: Transaction,
    ) -> None:
        mark = f"told:{game_id}:{topic}"
        if any(transaction.read(mark)) or not (record := transaction.by_id(game_id)):
            return
        game = record.game
        # As urgent as a clue, or word of a queue would wait in it.
        messages = [
            Message(address_of(record, player.contact), words, Urgency.CLUE, game.id)
            for player in whom(game)
            if player and not player.opted_out and not game.result
        ]
        quotas.charge(record, messages, self._setup.medium)
        transaction.write()
        transaction.save(game, record, self._store.board(game.board), ())
        transaction.pipeline.set(mark, 1, ex=QUIET_SECONDS)
        self._outbox.queue(transaction.pipeline, messages)
        transaction.commit()
