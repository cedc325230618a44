"""The one exit for what a game knows. Texts, calls, pages and bots read nothing else.

A view is built up from what its seat may see, never by copying the game and deleting.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from operator import attrgetter

from msgspec import Struct, convert
from msgspec.structs import asdict

from scotland_yard_sms.board.model import MOVES_A_TURN, Board, Mode, Plan
from scotland_yard_sms.rules import legal
from scotland_yard_sms.rules.chase.city import Leg, city_of
from scotland_yard_sms.rules.chase.clues import Clue
from scotland_yard_sms.rules.chase.trail import PLANS, Step, Trail
from scotland_yard_sms.rules.chase.transit import Closed
from scotland_yard_sms.rules.commands.base import Action
from scotland_yard_sms.rules.limits import CONVERSATION_SECONDS
from scotland_yard_sms.rules.lobby import admission, seating
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen import tasks
from scotland_yard_sms.rules.seen.directions import Directions, detours, directions_of
from scotland_yard_sms.rules.seen.whereabouts import Whereabouts
from scotland_yard_sms.rules.state import (
    HUNTERS,
    IN_PLAY,
    X_SIDE,
    Checkpoint,
    Claim,
    Contact,
    Game,
    Held,
    LastRound,
    Options,
    Out,
    Phase,
    Player,
    Position,
    Post,
    Result,
    Role,
    Showdown,
    Trouble,
)


class Seat(Struct, frozen=True):
    """What everyone in a game knows about a player. Roles are dealt at BEGIN."""

    name: str
    playing: bool
    role: Role | None
    dispatcher: str | None
    wish: Post | None
    out: Out | None
    opted_out: bool
    trouble: Trouble | None
    wins: int

    @property
    def on_x_side(self) -> bool:
        return self.role in X_SIDE


class Secrets(Trail, frozen=True, kw_only=True):
    """His trail and what follows from it, for X's side alone."""

    tickets_left: int
    next_stops: frozenset[int]
    stranded: bool  # at a station that the subway only passes through
    diverted: bool  # a closure has broken his plan, so he may declare the rest of it again
    held: Held
    checkpoint: Checkpoint | None  # while UNDO can go back to it

    @property
    def has_ticket(self) -> bool:
        """Whether he has a black ticket left."""
        return self.tickets_left > 0


class Undoable(Struct, frozen=True):
    """What UNDO would take back. With neither, it is his boarding on the black ticket."""

    stops: tuple[int, ...] = ()
    plan: Plan | None = None


class Standoff(Struct, frozen=True):
    """A showdown as one of its parties sees it: never the other's hand."""

    detective: str
    claim: Claim | None
    throwing: bool
    sealed: bool
    thrown: bool
    appealed: bool = False

    @property
    def unanswered(self) -> bool:
        return self.claim is not None and not self.throwing


class Asker(Struct, frozen=True):
    """A phone that asks to be let in, as someone who may answer sees it."""

    name: str
    digits: str
    barred: Why | None


class View(Struct, frozen=True, dict=True):
    """All that one seat may know of its game, at one moment."""

    board: Board
    now: float
    game: str
    code: str
    round: int
    phase: Phase
    options: Options
    paused: bool
    alarm_from: str  # whose SOS the pause is for
    headstart_left: float | None  # seconds, while the detectives wait it out
    time_is_up: bool  # for new claims
    just_shot: tuple[str, ...]  # the detectives who may dispute a shoot-out all the same
    closed: Closed
    organizer: str
    seats: tuple[Seat, ...]
    quorum: int
    proposal: tuple[Seat, ...]  # as BEGIN would deal them: for the organizer, or in a rematch
    me: Seat
    pin: str
    key: str  # it changes whenever the seat changes hands
    link: str  # the key of its screen
    kit: str  # its key
    partners: tuple[str, ...]
    listeners: tuple[str, ...]  # who gets its chat
    agents: tuple[str, ...]  # whom this seat reports for
    spoken_to: bool  # a partner has just said something, which its next text may answer
    askers: tuple[Asker, ...]
    vouches_for: tuple[str, ...]  # the seats whose new phones it would be asked about
    nominee: str | None  # for Mr. X: the dispatcher that he is asked to take
    removed: tuple[str, ...]  # for the organizer
    has_lost_players: bool  # to another game, since this one ended
    turn: int  # that of the latest clue, or 0 before the first
    turn_starts: tuple[float, ...]  # when each turn so far had its first clue
    sees_clues: bool
    clues: tuple[Clue, ...]
    positions: tuple[Position, ...]
    destinations: dict[str, int]  # for the hunters: where each detective is heading
    standoffs: tuple[Standoff, ...]  # the most pressing first
    claimants: tuple[str, ...]  # for the organizer: the detectives whose claims are open
    appeals: tuple[str, ...]  # those of them on whose claims a ruling has been asked for
    undo: Undoable | None
    has_moved_on: bool  # it has given another order since that report
    secrets: Secrets | None
    result: Result | None
    route: tuple[Step, ...]  # the true one, once a chase is over
    last_round: LastRound | None  # in the lobby of a rematch
    replay: str | None  # its key, once there is one

    @cached_property
    def actions(self) -> dict[legal.Kind, Action]:
        """All that this seat can usefully do now."""
        return legal.actions_of(self)

    @cached_property
    def directions(self) -> Directions:
        """What Mr. X may ride. They are empty for all but his side."""
        return directions_of(self)

    @cached_property
    def deduction(self) -> Whereabouts | None:
        """What follows from the clues, for a seat that gets them in a game with hints."""
        is_given = self.clues and self.options.hints and not self.result
        return Whereabouts(self.board, self.options, self.clues) if is_given else None

    @property
    def whereabouts(self) -> frozenset[int]:
        """The stops that fit the clues."""
        return self.deduction.stops if self.deduction else frozenset()

    @property
    def detectives_to_be(self) -> int:
        """For the organizer in the lobby, how many BEGIN would deal."""
        return sum(seat.role is Role.DETECTIVE for seat in self.proposal) if self.organizing else 0

    def stop_of(self, detective: str) -> int:
        """A detective's last reported stop. They all set out from HQ."""
        return next((p.stop for p in self.positions if p.detective == detective), self.options.hq)

    def way_of(self, detective: str) -> tuple[Leg, ...]:
        """A detective's way from their last stop to their destination, by what is open now."""
        goal = self.destinations.get(detective)
        return city_of(self.board, self.closed).way(self.stop_of(detective), goal) if goal else ()

    @property
    def next_step(self) -> tasks.Task:
        return tasks.next_step(self)

    @property
    def next_move(self) -> tasks.Task:
        return tasks.next_move(self)

    @property
    def his(self) -> Secrets:
        """The secrets, for code that only X's side reaches."""
        assert self.secrets
        return self.secrets

    @property
    def modes_to_declare(self) -> int:
        return len(self.his.modes_left) if self.secrets and self.his.diverted else MOVES_A_TURN

    def declaration(self, modes: Sequence[Mode]) -> Plan | None:
        """The turn that these modes make. After a closure he need give only those that are left."""
        if self.secrets and len(modes) == self.modes_to_declare < MOVES_A_TURN:
            modes = (*self.secrets.modes_ridden, *modes)
        return next((plan for plan in PLANS if plan == tuple(modes)), None)

    @property
    def released(self) -> bool:
        return self.phase is Phase.CHASE and self.headstart_left is None

    @property
    def organizing(self) -> bool:
        return self.organizer == self.me.name

    @property
    def addressable(self) -> tuple[str, ...]:
        """Those whom its chat can single out by name."""
        if self.phase is Phase.LOBBY and self.organizing:
            return tuple(seat.name for seat in self.seats if seat != self.me)
        return self.agents if len(self.agents) > 1 else ()

    @property
    def waiting(self) -> tuple[str, ...]:
        """The names that its APPROVE could be about."""
        asking = (asker.name for asker in self.askers if asker.barred is not Why.NO_REQUEST)
        names = (*asking, self.nominee, *self.removed)
        return tuple({name.casefold(): name for name in names if name}.values())

    @property
    def detectives(self) -> list[Seat]:
        """Whom its orders could be about: Mr. X's opponents, or a hunter's own."""
        return [s for s in self.cast(Role.DETECTIVE) if self.me.on_x_side or s.name in self.agents]

    def name_if_needed(self, detective: str) -> str | None:
        return detective if len(self.detectives) > 1 else None

    @property
    def joined(self) -> int:
        return sum(seat.playing for seat in self.seats)

    def cast(self, *roles: Role) -> list[Seat]:
        return [seat for seat in self.seats if seat.role in roles]

    def seat(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def standoff_with(self, detective: str) -> Standoff | None:
        return next((each for each in self.standoffs if each.detective == detective), None)


def view_of(
    game: Game, board: Board, player: Player, now: float, elsewhere: Collection[Contact] = ()
) -> View:
    """A player's view. `elsewhere` are the contacts that have since joined another game."""
    agents = tuple(agent.name for agent in game.agents_of(player))
    over, sees_clues = game.phase is Phase.OVER, game.sees_clues(player)
    has_secrets = player.on_x_side and game.phase is not Phase.LOBBY
    standoffs = (
        _standoff(showdown, player)
        for showdown in game.showdowns
        if player.on_x_side or showdown.detective in agents
    )
    organizing = player.name == game.organizer
    contests = game.contests if organizing else []
    rematch = game.round > 1
    dealt = seating.proposal(game) if game.phase is Phase.LOBBY and (rematch or organizing) else []
    return View(
        board=board,
        now=now,
        game=game.id,
        code=game.code,
        round=game.round,
        phase=game.phase,
        options=game.options,
        paused=game.paused_at is not None,
        headstart_left=game.headstart_left(now),
        time_is_up=game.time_is_up,
        just_shot=game.just_shot,
        alarm_from=game.alarm_from,
        closed=game.closed,
        organizer=game.organizer,
        seats=tuple(_seat(each) for each in game.players),
        quorum=game.quorum,
        proposal=tuple(map(_seat, dealt)),
        me=_seat(player),
        pin=player.pin,
        key=player.link,
        link=player.map_key,
        kit=game.kit_key,
        partners=tuple(partner.name for partner in game.partners_of(player)),
        listeners=tuple(each.name for each in game.listeners_of(player)),
        agents=agents,
        spoken_to=0 < player.spoken_to_at >= now - CONVERSATION_SECONDS,
        askers=tuple(_askers(game, player, now, elsewhere)),
        vouches_for=admission.vouches_for(game, player),
        nominee=game.nominee if player.role is Role.MR_X else None,
        removed=tuple(game.removed.values()) if organizing else (),
        has_lost_players=any(each.contact in elsewhere for each in game.players),
        turn=game.clues[-1].turn if game.clues else 0,
        turn_starts=_turn_starts(game.clues),
        sees_clues=sees_clues,
        clues=tuple(game.clues) if sees_clues else (),
        positions=() if player.out else tuple(p.position for p in game.players if p.position),
        destinations=_destinations(game) if player.role in HUNTERS and not player.out else {},
        standoffs=tuple(sorted(standoffs, key=_least_pressing)),
        claimants=tuple(each.detective for each in contests),
        appeals=tuple(each.detective for each in contests if each.appealed),
        undo=_undoable(game, player, now),
        has_moved_on=player.has_moved_on,
        secrets=_secrets(game, board, now) if has_secrets else None,
        result=game.result,
        route=game.trail.route if over and game.clues else (),
        last_round=game.last_round,
        replay=game.replay_key if over and game.clues else None,
    )


def _seat(player: Player) -> Seat:
    """The fields of a player that `Seat` lists, and no others."""
    return convert(player, Seat, from_attributes=True)


def _turn_starts(clues: Sequence[Clue]) -> tuple[float, ...]:
    """When each turn had its first clue. Clues are in the order of their turns."""
    turns = range(1, clues[-1].turn + 1) if clues else ()
    return tuple(clues[bisect_left(clues, turn, key=attrgetter("turn"))].at for turn in turns)


def _destinations(game: Game) -> dict[str, int]:
    players = game.players if game.phase in IN_PLAY else []
    return {player.name: stop for player in players if (stop := player.heading_for)}


def _askers(
    game: Game, player: Player, now: float, elsewhere: Collection[Contact]
) -> Iterator[Asker]:
    for request in (
        each for each in game.seat_requests if admission.may_answer(game, each, player)
    ):
        is_open = player.name in request.shown_to and admission.stands(
            game, request, now, elsewhere
        )
        barred = admission.bar_to(game, request.contact, game.named(request.name))
        yield Asker(request.name, request.digits, barred if is_open else Why.NO_REQUEST)


def _least_pressing(standoff: Standoff) -> tuple[bool, ...]:
    """A sort key: a claim to answer comes first, and then a throw that would settle a dispute."""
    return standoff.throwing, standoff.thrown, not (standoff.claim or standoff.sealed)


def _standoff(showdown: Showdown, player: Player) -> Standoff:
    return Standoff(
        detective=showdown.detective,
        claim=showdown.claim,
        throwing=showdown.throwing,
        sealed=showdown.sealed,
        appealed=showdown.appealed,
        thrown=showdown.hand_of(player) is not None,
    )


def _undoable(game: Game, player: Player, now: float) -> Undoable | None:
    if not player.on_x_side:
        report = game.last_report(player, now)
        return Undoable((report.stop,)) if report else None
    trail, checkpoint = game.trail, game.last_step(now)
    if game.held != Held() or trail.boarding_black:
        return Undoable(game.held.stops, game.held.plan)
    if checkpoint is None:
        return None
    moved = trail.route[checkpoint.earlier_steps :] != checkpoint.trail.route
    return Undoable((trail.route[-1].stop,)) if moved else Undoable(plan=trail.plan)


def _secrets(game: Game, board: Board, now: float) -> Secrets:
    trail = game.trail
    return Secrets(
        **asdict(trail),
        tickets_left=game.options.black_tickets - len(trail.ticket_turns),
        next_stops=frozenset(trail.planned_ends(board)),
        stranded=trail.stop is not None and not board.any_moves(trail.stop),
        diverted=bool(detours(board, trail, game.closed)),
        held=game.held,
        checkpoint=game.last_step(now),
    )
