"""The one exit for what a game knows. Texts, calls, pages and bots read nothing else.

A view is built up from what its seat may see, never by copying the game and deleting.
"""

from msgspec import Struct

from scotland_yard_sms.board.model import Board, Closures, Mode, Plan
from scotland_yard_sms.rules.clues import Clue
from scotland_yard_sms.rules.commands import Order, Post, Trouble
from scotland_yard_sms.rules.state import (
    X_SIDE,
    Claim,
    Game,
    Held,
    Options,
    Out,
    Phase,
    Player,
    Position,
    Result,
    Role,
    Showdown,
)
from scotland_yard_sms.rules.trail import Step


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


class Secrets(Struct, frozen=True):
    """For X's side alone."""

    stop: int | None
    turn: int
    plan: Plan | None
    modes_left: tuple[Mode, ...]
    next_stops: frozenset[int]
    stranded: bool  # at a station that the subway only passes through
    closed: Closures  # those that bind this turn
    has_ticket: bool
    boarding_black: bool
    finished: bool
    route: tuple[Step, ...]
    held: Held


class Standoff(Struct, frozen=True):
    """A showdown as one of its parties sees it: never the other's hand."""

    detective: str
    claim: Claim | None
    throwing: bool
    sealed: bool
    thrown: bool


class View(Struct, frozen=True):
    board: Board
    game: str
    code: str
    number: str  # the one that its invitation gives
    round: int
    phase: Phase
    options: Options
    paused: bool
    closed: Closures
    organizer: str
    seats: tuple[Seat, ...]
    me: Seat
    pin: str
    link: str
    partners: tuple[str, ...]
    agents: tuple[str, ...]  # whom this seat reports for
    question: tuple[Order, ...]  # what its OK would confirm
    clues: tuple[Clue, ...]
    hears_clues: bool  # a detective is told them by a dispatcher, and not by us
    positions: tuple[Position, ...]
    standoffs: tuple[Standoff, ...]
    secrets: Secrets | None
    result: Result | None
    route: tuple[Step, ...]  # the true one, once the game is over
    replay: str | None  # its key, once there is one
    spoken_to: bool = False  # a partner has just said something, which its next text may answer
    waiting: tuple[str, ...] = ()  # the names that its APPROVE could let in

    @property
    def organizing(self) -> bool:
        return self.organizer == self.me.name

    @property
    def joined(self) -> int:
        return sum(seat.playing for seat in self.seats)

    def cast(self, *roles: Role) -> list[Seat]:
        return [seat for seat in self.seats if seat.role in roles]


def view_of(game: Game, board: Board, player: Player) -> View:
    agents = tuple(agent.name for agent in game.agents_of(player))
    over = game.phase is Phase.OVER
    in_the_dark = player.out and not over
    return View(
        board=board,
        game=game.id,
        code=game.code,
        number=game.number,
        round=game.round,
        phase=game.phase,
        options=game.options,
        paused=game.paused_at is not None,
        closed=game.closed,
        organizer=game.organizer,
        seats=tuple(_seat(each) for each in game.players),
        me=_seat(player),
        pin=player.pin,
        link=player.link,
        partners=tuple(partner.name for partner in game.partners_of(player)),
        agents=agents,
        question=player.question.orders if player.question else (),
        clues=() if in_the_dark else tuple(game.clues),
        hears_clues=game.hears_clues(player),
        positions=() if in_the_dark else tuple(p.position for p in game.players if p.position),
        standoffs=tuple(
            _standoff(showdown, player)
            for showdown in game.showdowns
            if player.on_x_side or showdown.detective in agents
        ),
        secrets=_secrets(game, board) if player.on_x_side and game.phase != Phase.LOBBY else None,
        result=game.result,
        route=game.trail.route if over else (),
        replay=game.replay_key if over and game.clues else None,
    )


def _seat(player: Player) -> Seat:
    return Seat(
        name=player.name,
        playing=player.playing,
        role=player.role,
        dispatcher=player.dispatcher,
        wish=player.wish,
        out=player.out,
        opted_out=player.opted_out,
        trouble=player.trouble,
        wins=player.wins,
    )


def _standoff(showdown: Showdown, player: Player) -> Standoff:
    return Standoff(
        detective=showdown.detective,
        claim=showdown.claim,
        throwing=showdown.throwing,
        sealed=showdown.sealed,
        thrown=showdown.hand_of(player) is not None,
    )


def _secrets(game: Game, board: Board) -> Secrets:
    trail = game.trail
    return Secrets(
        stop=trail.stop,
        turn=trail.turn,
        plan=trail.plan,
        modes_left=trail.modes_left,
        next_stops=frozenset(trail.next_stops(board)),
        stranded=trail.stop is not None and not board.any_moves(trail.stop),
        closed=trail.closed,
        has_ticket=trail.ticket_turn is None,
        boarding_black=trail.boarding_black,
        finished=trail.finished,
        route=trail.route,
        held=game.held,
    )
