"""Texts that come from the server and not from a move. Each goes once, whoever asks for it."""

from collections.abc import Callable, Iterable
from functools import partial

from scotland_yard_sms.games import quotas
from scotland_yard_sms.games.addressing import address_of
from scotland_yard_sms.games.messages import Address, Message, Setup, Sink, Urgency, is_browser
from scotland_yard_sms.games.outages import NOTICEABLE_SECONDS, Outage
from scotland_yard_sms.games.timekeeper import Timekeeper
from scotland_yard_sms.language.wording import service
from scotland_yard_sms.language.wording.parts import Words
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.state import Contact, Game, Player
from scotland_yard_sms.storage.games import Damaged, Store, Transaction

QUIET_SECONDS = 15 * MINUTE  # before the same is said again


class Notices:
    def __init__(self, store: Store, outbox: Sink, setup: Setup) -> None:
        self._store = store
        self._outbox = outbox
        self._setup = setup

    def to_organizer(self, game_id: str, topic: str, words: Words) -> None:
        self._tell(game_id, topic, words, lambda game: [game.named(game.organizer)])

    def to_player(self, game_id: str, contact: Contact, topic: str, words: Words) -> None:
        self._tell(game_id, f"{topic}:{contact}", words, lambda game: [game.by_contact(contact)])

    def to_everyone(self, game_id: str, topic: str, words: Words) -> None:
        self._tell(game_id, topic, words, lambda game: game.players)

    def by_text(self, game_id: str, topic: str, words: Words) -> None:
        """Text one of a game's phones, the organizer's if possible, even if it has a page open."""

        def one_phone(game: Game) -> list[Player]:
            phones = (p for p in game.players if p.reachable and not is_browser(p.contact))
            return sorted(phones, key=lambda player: player.name != game.organizer)[:1]

        self._tell(game_id, topic, words, one_phone, past_pages=True)

    def of_lost_words(self, game_id: str, author: str, listener: Contact, attempt: str) -> None:
        """Tell an author that their chat failed. It is not kept, so only they can resend it."""
        record = self._store.by_id(game_id)
        if record and (unreached := record.game.by_contact(listener)):
            words = service.undelivered(unreached.name)
            self._tell(game_id, f"lost:{attempt}", words, lambda game: [game.named(author)])

    def of_outage(self, game_id: str, outage: Outage, timekeeper: Timekeeper) -> None:
        """Tell a game's players what the latest outage means for them, if they could notice it."""
        if not (record := self._store.by_id(game_id)):
            return
        is_over, holds = not timekeeper.reach.failing, timekeeper.holds(record, after=outage.ended)
        tell = partial(self.to_everyone, game_id)
        if not holds:
            if is_over and outage.seconds > MINUTE:
                tell(f"back:{outage.began:.0f}", service.back_after(outage.seconds))
        elif outage.seconds >= NOTICEABLE_SECONDS or outage.moved:
            if holds[-1].ended <= timekeeper.now:
                tell(f"back:{outage.began:.0f}", service.running_again(holds[-1].seconds))
            elif outage.moved:
                tell(f"moved:{outage.began:.0f}", service.MOVED)
            elif not is_over:
                tell(f"away:{outage.began:.0f}", service.STANDING_STILL)

    def set_aside(self, game_id: str) -> None:
        """Free the phones of a game that cannot be read, and tell them."""
        contacts = self._store.contacts_of(game_id)

        def work(transaction: Transaction) -> None:
            if transaction.set_aside(game_id, contacts):
                addresses = (Address(each, self._setup.numbers[0]) for each in contacts)
                told = [Message(to, service.SET_ASIDE, Urgency.SAFETY) for to in addresses]
                self._outbox.queue(transaction.pipeline, told)
                transaction.commit()

        self._store.transact(work)

    def _tell(
        self,
        game_id: str,
        topic: str,
        words: Words,
        whom: Callable[[Game], Iterable[Player | None]],
        *,
        past_pages: bool = False,
    ) -> None:
        """Send `words`, unless this game has lately been told of that topic."""
        mark, medium = f"told:{game_id}:{topic}", self._setup.medium
        about = "" if past_pages else game_id  # a page takes only its own game's messages
        # As urgent as a clue, or word of a queue would wait in it.
        message = partial(medium.message, urgency=Urgency.CLUE, game=about, public=True)

        def work(transaction: Transaction) -> None:
            if any(transaction.read(mark)) or not (record := transaction.by_id(game_id)):
                return
            game = record.game
            players = (each for each in whom(game) if each and not each.opted_out)
            messages = [message(address_of(record, each.contact), words) for each in players]
            quotas.charge(record, messages, medium)
            transaction.write()
            transaction.save(game, record, self._store.board(game.board), ())
            transaction.pipeline.set(mark, 1, ex=QUIET_SECONDS)
            self._outbox.queue(transaction.pipeline, messages)
            transaction.commit()

        try:
            self._store.transact(work)
        except Damaged:
            self.set_aside(game_id)
