"""Reads that change nothing. They hand out views, and never a game."""

from collections.abc import Callable
from hmac import compare_digest

from msgspec import Struct

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules.replay import Replay, replay_of
from scotland_yard_sms.rules.state import Contact, Game, Options, Player, Role
from scotland_yard_sms.rules.views import View, view_of
from scotland_yard_sms.storage.games import Store


class Poster(Struct, frozen=True):
    """What anyone who is invited may know, which is all that the kit prints."""

    board: Board
    number: str
    options: Options
    code: str
    detectives: int


class Queries:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store = store
        self._now = now

    def view(self, contact: Contact) -> View | None:
        record = self._store.by_contact(contact)
        return self._view(record.game, record.game.by_contact(contact)) if record else None

    def view_by_link(self, game_id: str, key: str) -> View | None:
        if not (record := self._store.by_id(game_id)):
            return None
        holders = (player for player in record.game.players if _unlocks(key, player.link))
        return self._view(record.game, next(holders, None))

    def replay(self, game_id: str, key: str) -> Replay | None:
        record = self._store.by_id(game_id)
        if not record or not record.game.result or not _unlocks(key, record.game.replay_key):
            return None
        return replay_of(
            record.game, self._store.board(record.game.board), self._store.log(game_id)
        )

    def poster(self, game_id: str, key: str) -> Poster | None:
        """By the kit's key, or by any seat's."""
        if not (record := self._store.by_id(game_id)):
            return None
        game = record.game
        if not any(_unlocks(key, each) for each in (game.kit_key, *(p.link for p in game.players))):
            return None
        # Before the deal, as many as the roster would make. It is often printed before all join.
        players = max(len(game.roster), game.quorum)
        agents = (players + 1) // 2 if game.options.desks else players
        detectives = max(agents - 1, len(game.cast(Role.DETECTIVE)))
        board = self._store.board(game.board)
        return Poster(board, record.number, game.options, game.code, detectives)

    def partner_contact(self, contact: Contact, partner: str) -> Contact | None:
        record = self._store.by_contact(contact)
        if not record or not (player := record.game.by_contact(contact)):
            return None
        return next((p.contact for p in record.game.partners_of(player) if p.name == partner), None)

    def _view(self, game: Game, player: Player | None) -> View | None:
        return view_of(game, self._store.board(game.board), player, self._now()) if player else None


def _unlocks(given: str, key: str) -> bool:
    return compare_digest(given.encode(errors="replace"), key.encode())
