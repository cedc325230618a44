"""What every rule is given while it deals with one command: the game, the time and the board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import AboutDetective
from scotland_yard_sms.rules.seen.replay import Deed, Entry
from scotland_yard_sms.rules.seen.views import View, view_of
from scotland_yard_sms.rules.state import Alarm, Contact, Game, Phase, Player, Timer


class GameKeys(Struct, frozen=True):
    """What a new game needs that pure rules cannot make up."""

    id: str
    code: str
    seed: str


class World(Struct, frozen=True):
    """What the rules are told of things outside the game."""

    board: Board
    now: float  # when the commands were sent
    elsewhere: frozenset[Contact] = frozenset()  # those that have since joined another game
    new_keys: GameKeys | None = None
    in_touch: bool = False  # the commands came by the way that messages go, so that way works


@dataclass
class Context:
    game: Game
    world: World
    events: list[ev.Event] = field(default_factory=list)
    log: list[Entry] = field(default_factory=list)

    @property
    def board(self) -> Board:
        return self.world.board

    @property
    def now(self) -> float:
        return self.world.now

    def tell(self, event: ev.Event) -> None:
        self.events.append(event)

    def tell_roles(self, players: Sequence[Player]) -> None:
        self.tell(ev.Seated(names(players)))
        for player in players:
            player.may_lack_role = True

    def count_roles_as_heard(self) -> None:
        """Stop resending roles, except to phones whose texts are failing."""
        failing = {timer.name for timer in self.game.timers if timer.alarm is Alarm.RESEND}
        for player in self.game.players:
            player.may_lack_role &= not player.reachable or player.name in failing

    def record(self, detective: Player, deed: Deed, stop: int | None = None) -> None:
        self.log.append(Entry(self.now, detective.name, deed, stop))

    def view(self, player: Player) -> View:
        return view_of(self.game, self.board, player, self.now, self.world.elsewhere)

    # Timers

    def start_timer(self, alarm: Alarm, seconds: float, name: str = "") -> None:
        self.stop_timer(alarm, name)
        # RESUME adds the whole pause to every frozen timer, so these count from its start.
        paused_at = self.game.paused_at
        start = paused_at if paused_at is not None and alarm.freezes else self.now
        self.game.timers.append(Timer(start + seconds, alarm, name))

    def stop_timer(self, alarm: Alarm, name: str = "") -> None:
        self.game.timers = [t for t in self.game.timers if (t.alarm, t.name) != (alarm, name)]

    def put_off_expiry(self) -> None:
        if self.game.phase is Phase.LOBBY:
            self.stop_timer(Alarm.IDLE)
            quiet = limits.IDLE_LOBBY_SECONDS - limits.LOBBY_WARNING_SECONDS
            self.start_timer(Alarm.WARNING, quiet)
        elif self.game.phase is not Phase.OVER:
            self.stop_timer(Alarm.WARNING)
            self.start_timer(Alarm.IDLE, limits.IDLE_GAME_SECONDS)

    def detective(self, command: AboutDetective) -> Player:
        """The detective whom a command is about, once its check has filled the name in."""
        return self.game.player(command.named or "")


def names(players: Iterable[Player]) -> tuple[str, ...]:
    return tuple(player.name for player in players)
