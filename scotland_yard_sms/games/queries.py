"""Reads that change nothing. They hand out views, and never a game."""

from collections.abc import Callable, Sequence
from math import inf

from msgspec import Struct

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.games import links
from scotland_yard_sms.games.links import unlocks
from scotland_yard_sms.language.wording.terms import path_to_replay
from scotland_yard_sms.rules.commands import Rejoin
from scotland_yard_sms.rules.seen.replay import Replay, replay_of
from scotland_yard_sms.rules.seen.views import View, view_of
from scotland_yard_sms.rules.state import Contact, Game, Options, Phase, Player, Role
from scotland_yard_sms.storage.games import Store
from scotland_yard_sms.storage.snapshots import Record


class Poster(Struct, frozen=True):
    """What anyone who is invited may know, which is all that the kit prints."""

    board: Board
    number: str
    options: Options
    code: str
    detectives: int


class Invitation(Struct, frozen=True):
    path: str
    game: str
    code: str
    number: str
    board: Board
    options: Options
    names: tuple[str, ...]  # of those who have joined
    phase: Phase
    replay: str | None  # its path, once the chase is over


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
        holders = (player for player in record.game.players if unlocks(key, player.map_key))
        return self._view(record.game, next(holders, None))

    def has_rematch(self, view: View) -> bool:
        record = self._store.by_id(view.game) if view.result else None
        return record is not None and self._latest_round(record.game) != view.game

    def replay(self, game_id: str, key: str) -> Replay | None:
        record = self._store.by_id(game_id)
        if not record or not record.game.result or not unlocks(key, record.game.replay_key):
            return None
        return replay_of(
            record.game, self._store.board(record.game.board), self._store.log(game_id)
        )

    def poster(self, game_id: str, key: str) -> Poster | None:
        """What the kit prints, given the kit's key or any seat's."""
        if not (record := self._store.by_id(game_id)):
            return None
        game = record.game
        if not any(
            unlocks(key, each) for each in (game.kit_key, *(p.map_key for p in game.players))
        ):
            return None
        # Before the deal, as many as the roster would make. It is often printed before all join.
        players = max(len(game.roster), game.quorum)
        agents = (players + 1) // 2 if game.options.desks else players
        detectives = max(agents - 1, len(game.cast(Role.DETECTIVE)))
        board = self._store.board(game.board)
        return Poster(board, record.number, game.options, game.code, detectives)

    def invitation(self, game_id: str) -> Invitation | None:
        """A game's invitation, for as long as the game is live."""
        record = self._store.by_id(game_id)
        return self._invitation(record) if record and not record.game.result else None

    def invitation_at(self, game_id: str, path: str) -> Invitation | None:
        """The invitation that a link opens: that of the latest rematch, if there is one."""
        record = self._store.by_id(game_id)
        if not record or not unlocks(path, links.invitation_path(record.game)):
            return None
        return self._invitation(self._store.by_id(self._latest_round(record.game)) or record)

    def invitations(self, most: int) -> list[Invitation]:
        """The invitations of the live games, which are those with a timer."""
        return list(filter(None, map(self.invitation, self._store.due(inf, most))))

    def organizer_rejoin(self, game_id: str) -> Rejoin | None:
        """The command by which the organizer's link takes the organizer's seat."""
        if not (record := self._store.by_id(game_id)):
            return None
        return Rejoin(record.game.code, record.game.organizer, by_organizers_link=True)

    def is_asking_in(self, game_id: str, contact: Contact) -> bool:
        record = self._store.by_id(game_id)
        seat_requests = record.game.seat_requests if record else ()
        return any(each.contact == contact and each.until > self._now() for each in seat_requests)

    def seat_at(self, game_id: str, key: str) -> Contact | None:
        """Whose seat a link from WEB opens."""
        record = self._store.by_id(game_id)
        player = links.seat_opened_by(record.game, key, self._now()) if record else None
        return player.contact if player else None

    def revisions(self, game_ids: Sequence[str]) -> list[int]:
        """How often each game has been saved. Secret moves count, so never send these out."""
        return self._store.revisions(game_ids)

    def partner_contact(self, contact: Contact, partner: str) -> Contact | None:
        record = self._store.by_contact(contact)
        if not record or not (player := record.game.by_contact(contact)):
            return None
        return next((p.contact for p in record.game.partners_of(player) if p.name == partner), None)

    def _invitation(self, record: Record) -> Invitation:
        game = record.game
        return Invitation(
            links.invitation_path(game),
            game.id,
            game.code,
            record.number,
            self._store.board(game.board),
            game.options,
            tuple(player.name for player in game.roster),
            game.phase,
            path_to_replay(game.id, game.replay_key) if game.result and game.clues else None,
        )

    def _latest_round(self, game: Game) -> str:
        """The id of the game's latest rematch, found by whoever has stayed, or its own."""
        ids = self._store.games_of(player.contact for player in game.players if game.result)
        others = filter(None, map(self._store.by_id, sorted(ids - {game.id})))
        rounds = [each.game for each in others if each.game.first_round == game.series]
        return max([game, *rounds], key=lambda each: each.round).id

    def _view(self, game: Game, player: Player | None) -> View | None:
        if not player:
            return None
        board, elsewhere = (
            self._store.board(game.board),
            gone_elsewhere(game, self._store.by_contact),
        )
        return view_of(game, board, player, self._now(), elsewhere)


def gone_elsewhere(game: Game, game_of: Callable[[Contact], Record | None]) -> frozenset[Contact]:
    """A finished game's players, and phones that asked to be let in, who are now in another."""
    gone = set()
    for player in game.players if game.result else ():
        if not (its := game_of(player.contact)) or its.game.id != game.id:
            gone.add(player.contact)
    for request in game.seat_requests:
        if (its := game_of(request.contact)) and not its.game.result:
            gone.add(request.contact)
    return frozenset(gone)
