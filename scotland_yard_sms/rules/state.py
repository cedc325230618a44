"""One game, whole: this is what is stored. Only the rules and the views may read its secrets."""

from base64 import b32encode
from enum import StrEnum, auto
from hashlib import sha256

from msgspec import Struct, field
from msgspec.structs import replace

from scotland_yard_sms.board.model import Board, Plan
from scotland_yard_sms.rules.chase.clues import Clue
from scotland_yard_sms.rules.chase.trail import Step, Trail
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Closed
from scotland_yard_sms.rules.limits import (
    DESKLESS_PLAYERS,
    MIN_PLAYERS,
    UNDO_SECONDS,
    USUAL_DETECTIVES,
    USUAL_PLAYERS,
)


class Phase(StrEnum):
    LOBBY = auto()
    ROBBERY = auto()
    CHASE = auto()
    OVER = auto()


IN_PLAY = (Phase.ROBBERY, Phase.CHASE)


class Role(StrEnum):
    MR_X = auto()
    X_DISPATCHER = auto()
    DETECTIVE = auto()
    DISPATCHER = auto()


X_SIDE = (Role.MR_X, Role.X_DISPATCHER)
HUNTERS = (Role.DETECTIVE, Role.DISPATCHER)
AGENTS = (Role.MR_X, Role.DETECTIVE)


class Post(StrEnum):
    FIELD = auto()
    DESK = auto()


class Hand(StrEnum):
    ROCK = auto()
    PAPER = auto()
    SCISSORS = auto()

    def beats(self, other: "Hand") -> bool:
        hands = list(Hand)
        return hands[hands.index(self) - 1] is other


class Trouble(StrEnum):
    """Why a message did not reach a player."""

    NO_SIGNAL = auto()
    NOT_A_MOBILE = auto()
    FILTERED = auto()
    ACCOUNT = auto()
    HELD_BACK = auto()  # our number is sending too much


class Out(StrEnum):
    """Why a detective is out. Only Mr. X's word can be disputed."""

    BY_HIS_WORD = auto()
    BEYOND_DOUBT = auto()


class Claim(StrEnum):
    TAG = auto()
    WIN = auto()


class Ending(StrEnum):
    TAGGED = auto()
    OUTDRAWN = auto()
    ESCAPED = auto()
    UNDECIDED = auto()
    ABANDONED = auto()
    FINISHED = auto()
    EXPIRED = auto()


WINNERS = {Ending.TAGGED: HUNTERS, Ending.OUTDRAWN: HUNTERS, Ending.ESCAPED: X_SIDE}


class Alarm(StrEnum):
    RELEASE = auto()
    POSITIONS = auto()
    HELD = auto()
    STALL = auto()
    STALE = auto()
    SHOOTOUT = auto()
    DISPUTE = auto()  # the least time that a detective has to deny his word on a shoot-out
    GRACE = auto()
    VERDICT = auto()
    RESEND = auto()
    WARNING = auto()  # that an idle lobby will expire
    IDLE = auto()

    @property
    def freezes(self) -> bool:
        """Whether a pause stops its clock. A game that is left paused still expires."""
        return self not in (Alarm.IDLE, Alarm.RESEND)


# Whatever holds a seat, such as a phone, by its channel's name for it. The rules only compare it.
Contact = str


class Options(Struct, frozen=True):
    """A game's rules. The defaults are for games stored without them: see `usual_options`."""

    hq: int
    turns: int = 5
    grace: int = 120
    robbery_hidden: bool = False
    hints: bool = False
    desks: bool = True  # without them everyone rides
    meet: str = ""  # when and where, in the organizer's words
    headstart: int = 0  # minutes for which the detectives wait at HQ after the robbery
    stay_aboard: bool = False  # between the moves of a turn
    black_tickets: int = 1
    reveal_every: int = 2  # turns

    @property
    def reveals(self) -> list[int]:
        """The turns that start with his stop made known."""
        return [*range(1, self.turns + 1, self.reveal_every)][self.robbery_hidden :]

    def plays_like(self, other: "Options") -> bool:
        """Whether the two differ in nothing that bears on the odds."""
        odds = (*HANDICAPS, "hq", "robbery_hidden", "stay_aboard", "hints")
        return all(getattr(self, name) == getattr(other, name) for name in odds)


# The options that a board's fair rules decide, unless the organizer does.
HANDICAPS = frozenset({"turns", "black_tickets", "reveal_every", "headstart"})


def usual_options(board: Board, detectives: int = USUAL_DETECTIVES) -> Options:
    """The rules that a new game of that size gets: the board's fair ones, if it has any."""
    if not (fair := board.rules_for(detectives)):
        return Options(board.hq, hints=True, headstart=15)
    return Options(
        board.hq,
        hints=True,
        turns=fair.turns,
        black_tickets=fair.black_tickets,
        reveal_every=fair.reveal_every,
        headstart=fair.head_start,
    )


class Position(Struct, frozen=True, array_like=True):
    detective: str
    stop: int
    at: float


class SeatRequest(Struct, frozen=True):
    """A new phone, asking to be let in. It is remembered after its time, to tell it from others."""

    name: str
    contact: Contact
    until: float
    shown_to: tuple[str, ...]
    latecomer: bool = False  # it wants a new seat, and not the one of that name

    @property
    def digits(self) -> str:
        """As much of its contact as an approver is shown."""
        return self.contact[-4:]


class Player(Struct, omit_defaults=True):
    name: str
    contact: Contact
    pin: str
    link: str  # it changes whenever the seat changes hands
    playing: bool = True  # an organizer who has not joined is not
    role: Role | None = None
    dispatcher: str | None = None
    wish: Post | None = None
    secret_link: str = ""  # for the screen of Mr. X's side, since the lobby's may have been shared
    position: Position | None = None
    position_before: Position | None = None
    destination: int | None = None  # kept for one report past it, so that UNDO can bring it back
    can_undo: bool = False
    has_moved_on: bool = False  # its last order was not a report, so UNDO may not mean one
    out: Out | None = None
    opted_out: bool = False
    trouble: Trouble | None = None
    resends: int = 0
    may_lack_role: bool = False  # it went out since the last clue, or texts have failed since
    wrong_pins: tuple[float, ...] = ()  # on calls
    guesses: int = 0  # wrong PINs in REJOINs
    guessed_by: tuple[Contact, ...] = ()  # the latest of them
    spoken_to_at: float = 0
    nudges: int = 0
    wins: int = 0
    last_round_as_x: int = 0
    rode_last_round: bool = False
    last_dispatcher: str | None = None
    joined_as: str = ""  # if they have since been renamed

    @property
    def lot(self) -> str:
        """What stands for them in a draw, so that mending a name moves nobody."""
        return self.joined_as or self.name

    @property
    def on_x_side(self) -> bool:
        return self.role in X_SIDE

    @property
    def heading_for(self) -> int | None:
        """A detective's destination, until they have got there."""
        return (
            None if self.position and self.position.stop == self.destination else self.destination
        )

    @property
    def map_key(self) -> str:
        return self.secret_link or self.link

    @property
    def reachable(self) -> bool:
        return not self.opted_out and self.trouble is None


class Showdown(Struct, omit_defaults=True):
    """Unsettled business between Mr. X and one detective: a claim, a shoot-out, or both."""

    detective: str
    claim: Claim | None = None
    throwing: bool = False
    sealed: bool = False  # the two gave different accounts, so no winner's word will do
    contested: bool = False  # the detective has a stake in it, so it holds up the result
    appealed: bool = False  # one of them would rather have the organizer rule
    x_hand: Hand | None = None
    detective_hand: Hand | None = None

    def hand_of(self, player: Player) -> Hand | None:
        return self.x_hand if player.on_x_side else self.detective_hand


class Held(Struct, frozen=True, omit_defaults=True):
    """What arrived ahead of its place, out of a burst of texts."""

    stops: tuple[int, ...] = ()
    plan: Plan | None = None
    plan_in_doubt: bool = False  # it might instead have been a change of mind


class Checkpoint(Struct, frozen=True):
    """What UNDO goes back to. Only the last step of a route can change, so only that is kept."""

    trail: Trail
    earlier_steps: int
    clue_count: int
    at: float


class Timer(Struct, frozen=True, array_like=True):
    due: float
    alarm: Alarm
    name: str = ""


class Result(Struct, frozen=True):
    ending: Ending
    at: float
    detective: str | None = None


class LooseEnds(Struct, frozen=True):
    """What a result cut short, in case it is taken back."""

    out: dict[str, Out] = {}
    contests: tuple[Showdown, ...] = ()
    headstart_left: float | None = None


class LastRound(Struct, frozen=True):
    """The chase before a rematch, which is no longer a secret."""

    game: str
    replay_key: str
    route: tuple[Step, ...]


class Game(Struct, omit_defaults=True):
    id: str
    code: str
    seed: str  # secret: PINs, links and the draw for Mr. X all come from it
    board: str  # the version of the board that it began with
    organizer: str
    options: Options
    unset: frozenset[str] = frozenset()  # the handicaps that follow the board's fair rules
    round: int = 1
    phase: Phase = Phase.LOBBY
    players: list[Player] = []
    insiders: set[Contact] = set()  # those that have seen Mr. X's secrets
    removed: dict[Contact, str] = {}  # those that the organizer put out, and the names they had
    seat_requests: tuple[SeatRequest, ...] = field(default=(), name="knocks")  # as it is stored
    nominee: str | None = None  # whom the organizer would make Mr. X's dispatcher, if he agrees
    trail: Trail = Trail()
    hidden_route: tuple[Step, ...] = ()  # what came before the trail, which no seat may now see
    held: Held = Held()
    checkpoint: Checkpoint | None = None
    clues: list[Clue] = []
    closed: Closed = NOTHING_CLOSED
    showdowns: list[Showdown] = []
    unsent: dict[str, int] = {}  # each detective's reports that X's desk has yet to hear
    paused_at: float | None = None
    alarm_from: str = ""  # whose SOS the pause is for
    timers: list[Timer] = []
    result: Result | None = None
    loose_ends: LooseEnds | None = None
    first_round: str = ""  # in a rematch, the id of the game that began it all
    last_round: LastRound | None = None  # until this one begins

    def copy(self) -> "Game":
        """A copy to change. It shares all that is frozen, so a long route costs no more."""
        return replace(
            self,
            players=[replace(player) for player in self.players],
            insiders=set(self.insiders),
            removed=dict(self.removed),
            clues=list(self.clues),
            showdowns=[replace(showdown) for showdown in self.showdowns],
            unsent=dict(self.unsent),
            timers=list(self.timers),
        )

    def draw(self, purpose: str) -> bytes:
        """Secret random bytes: always the same for one purpose, and no help in guessing another."""
        return sha256(f"{self.seed}/{purpose}".encode()).digest()

    def draw_key(self, purpose: str) -> str:
        """Eighty secret bits for a link, in letters that survive any phone."""
        return b32encode(self.draw(purpose)[:10]).decode().lower()

    @property
    def series(self) -> str:
        """The id that a game shares with its rematches."""
        return self.first_round or self.id

    @property
    def route(self) -> tuple[Step, ...]:
        return self.hidden_route + self.trail.route

    @property
    def replay_key(self) -> str:
        return self.draw_key("replay")

    @property
    def kit_key(self) -> str:
        """The key to the kit. It is no seat's own, so that the link can be passed round."""
        return self.draw_key("kit")

    def named(self, name: str | None) -> Player | None:
        return next((player for player in self.players if player.name == name), None)

    def player(self, name: str) -> Player:
        return next(player for player in self.players if player.name == name)

    def by_contact(self, contact: Contact) -> Player | None:
        return next((player for player in self.players if player.contact == contact), None)

    @property
    def is_under_way(self) -> bool:
        return self.phase in IN_PLAY and self.paused_at is None

    @property
    def ticking(self) -> list[Timer]:
        """The timers that no pause has frozen."""
        return [t for t in self.timers if self.paused_at is None or not t.alarm.freezes]

    @property
    def next_timer(self) -> Timer | None:
        return min(self.ticking, key=lambda timer: timer.due, default=None)

    def cast(self, *roles: Role) -> list[Player]:
        return [player for player in self.players if player.role in roles]

    @property
    def roster(self) -> list[Player]:
        return [player for player in self.players if player.playing]

    @property
    def quorum(self) -> int:
        """How many a plain BEGIN needs. A rematch is for whoever has stayed."""
        if self.round > 1:
            return MIN_PLAYERS
        return USUAL_PLAYERS if self.options.desks else DESKLESS_PLAYERS

    @property
    def contests(self) -> list[Showdown]:
        return [showdown for showdown in self.showdowns if showdown.contested]

    @property
    def time_is_up(self) -> bool:
        """Whether his moves and the grace period are over. A pause keeps that from showing."""
        is_shown = self.paused_at is None or self.is_running(Alarm.VERDICT)
        return self.trail.finished and not self.is_running(Alarm.GRACE) and is_shown

    @property
    def just_shot(self) -> tuple[str, ...]:
        """The detectives who are out by his word, and may deny it even if time is up."""
        names = (timer.name for timer in self.timers if timer.alarm is Alarm.DISPUTE)
        return tuple(name for name in names if self.player(name).out is Out.BY_HIS_WORD)

    def agents_of(self, player: Player) -> list[Player]:
        """Whom a player may report for: an agent for themselves, a dispatcher for their agents."""
        if player.role in AGENTS:
            return [player]
        return [agent for agent in self.players if agent.dispatcher == player.name]

    def partners_of(self, player: Player) -> list[Player]:
        return [
            other
            for other in self.players
            if other.dispatcher == player.name or other.name == player.dispatcher
        ]

    def listeners_of(self, player: Player) -> list[Player]:
        """Who gets a player's chat."""
        others = [each for each in self.players if each is not player]
        partners = self.partners_of(player)
        if self.phase is Phase.LOBBY:
            return [each for each in others if each in partners or each.name == self.organizer]
        if not self.options.desks and player.role is Role.DETECTIVE:
            return [each for each in others if each.role is Role.DETECTIVE]
        return partners

    def desk_of(self, agent: Player) -> Player:
        """Who gets the texts meant for an agent's dispatcher."""
        dispatcher = self.named(agent.dispatcher)
        return dispatcher if dispatcher and dispatcher.reachable else agent

    def sees_clues(self, player: Player) -> bool:
        """Whether a player gets the clues. A detective does only when no dispatcher can."""
        if player.role is not Role.DETECTIVE or self.phase is Phase.OVER:
            return True
        return not player.out and self.desk_of(player) is player

    def last_step(self, now: float) -> Checkpoint | None:
        """What Mr. X's UNDO would go back to, if it is not too late."""
        if self.trail.finished and not self.is_running(Alarm.GRACE):
            return None  # a claimant has been told that the result waits only for them
        checkpoint = self.checkpoint
        return checkpoint if checkpoint and _can_undo(checkpoint.at, now) else None

    def last_report(self, hunter: Player, now: float) -> Position | None:
        """What a hunter's UNDO would take back, if it is not too late."""
        reports = [agent.position for agent in self.agents_of(hunter) if agent.can_undo]
        last = max(filter(None, reports), key=lambda position: position.at, default=None)
        return last if last and _can_undo(last.at, now) else None

    def is_running(self, alarm: Alarm) -> bool:
        return any(timer.alarm is alarm for timer in self.timers)

    def headstart_left(self, now: float) -> float | None:
        """The seconds of head start left, or None unless the detectives are waiting it out."""
        due = next((timer.due for timer in self.timers if timer.alarm is Alarm.RELEASE), None)
        return None if due is None else max(due - (self.paused_at or now), 0)

    def showdown_with(self, detective: str) -> Showdown | None:
        return next((each for each in self.showdowns if each.detective == detective), None)


def _can_undo(at: float, now: float) -> bool:
    """Whether an UNDO sent `now` is in time for a step made `at`, and was not sent before it."""
    return at <= now <= at + UNDO_SECONDS


def same_name(name: str, other: str) -> bool:
    return name.casefold() == other.casefold()
