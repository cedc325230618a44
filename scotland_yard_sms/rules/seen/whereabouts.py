"""Where Mr. X could be, worked out from the public clues alone.

It allows for a turn that is partly ridden or that ended unannounced, for a black ticket on any
move until its use is announced, and for the closures that bound each declaration.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from scotland_yard_sms.board.model import MOVES_A_TURN, Board, Mode
from scotland_yard_sms.rules.chase.clues import Clue, Declaration, OffPlan, Reveal, TicketUsed
from scotland_yard_sms.rules.chase.trail import binding
from scotland_yard_sms.rules.chase.transit import NOTHING_CLOSED, Closed, Transit, transit
from scotland_yard_sms.rules.state import Options


class _Lead(NamedTuple):
    """One way that things might stand."""

    stop: int
    black: int = 0  # the tickets that he has used this turn, of which nobody has been told


class Whereabouts:
    """Every lead that the clues so far leave open."""

    def __init__(self, board: Board, options: Options, clues: Iterable[Clue] = ()) -> None:
        self._board = board
        self._options = options
        self._tickets = options.black_tickets  # those whose use has not been announced
        self._closed = NOTHING_CLOSED  # as he last declared
        self._start(1, {_Lead(stop.id) for stop in board.stops})
        for clue in clues:
            self.hear(clue)

    @property
    def stops(self) -> frozenset[int]:
        """The stops that could be the last one he reported."""
        reveal_owed = self._turn + 1 in self._options.reveals
        under_way = frozenset(lead.stop for lead in self._under_way)
        return under_way if reveal_owed else under_way | self.ends

    @property
    def ends(self) -> frozenset[int]:
        """Where the rides that he has declared for this turn can end."""
        return frozenset(lead.stop for lead in self._ended_with(tickets=0))

    @property
    def by_ticket(self) -> frozenset[int]:
        """Those of `stops` that fit only if he has used a black ticket this turn, unannounced."""
        return self.stops - self.ends - {lead.stop for lead in self._under_way if not lead.black}

    def hear(self, clue: Clue) -> None:
        """Follow the leads on by one more clue."""
        match clue:
            case Reveal(turn, _, stop, left) if left:
                leads = self._seen_at(turn, stop)
                self._start(turn, set())
                for closed in (self._closed, NOTHING_CLOSED):  # either may be binding him
                    self._ride(leads, left, closed)
            case Reveal() | OffPlan():
                self._start(clue.turn, self._seen_at(clue.turn, clue.stop))
            case TicketUsed():
                self._tickets -= clue.count
                ends = {_Lead(lead.stop) for lead in self._ended_with(tickets=clue.count)}
                self._start(clue.turn + 1, ends)
            case Declaration(amended=True):
                self._divert(clue)
            case Declaration():
                self._set_out(clue)

    def _start(self, turn: int, leads: set[_Lead]) -> None:
        self._turn = turn
        self._under_way = leads
        self._ended: set[_Lead] = set()
        self._by_modes_left: defaultdict[tuple[Mode, ...], set[_Lead]] = defaultdict(set)

    def _seen_at(self, turn: int, stop: int) -> set[_Lead]:
        """The leads once he is seen, which does not tell how many tickets he used this turn."""
        return {_Lead(stop), *(_Lead(stop, lead.black) for lead in self._leads_in(turn))}

    def _ended_with(self, *, tickets: int) -> set[_Lead]:
        return {lead for lead in self._ended if lead.black == tickets}

    def _leads_in(self, turn: int) -> set[_Lead]:
        """The leads that a clue of `turn` starts from. A new turn says the last had no ticket."""
        return self._under_way if turn == self._turn else self._ended_with(tickets=0)

    def _set_out(self, plan: Declaration) -> None:
        starts: defaultdict[Closed, set[_Lead]] = defaultdict(set)
        for lead in self._leads_in(plan.turn):
            closed = binding(self._board, lead.stop, plan.closed)
            if transit(self._board, closed).reach(lead.stop, plan.modes):
                starts[plan.in_force if closed == plan.closed else closed].add(lead)
        self._start(plan.turn, set())
        self._closed = plan.in_force
        for closed, leads in starts.items():
            self._ride(leads, plan.modes, closed)

    def _divert(self, plan: Declaration) -> None:
        """Ride an amended plan from every point that he may have reached in the turn."""
        part_way, running = self._by_modes_left, transit(self._board, plan.closed)
        self._start(plan.turn, set())
        self._closed = plan.in_force
        for modes, leads in part_way.items():
            left = plan.modes[MOVES_A_TURN - len(modes) :]
            self._ride(
                {each for each in leads if running.reach(each.stop, left)}, left, plan.in_force
            )

    def _ride(self, leads: set[_Lead], modes: tuple[Mode, ...], closed: Closed) -> None:
        running = transit(self._board, closed)
        for move, mode in enumerate(modes):
            cut_short = {
                each for each in leads if each.black and not running.moves(each.stop, mode)
            }
            self._ended |= cut_short
            self._under_way |= leads - cut_short
            self._by_modes_left[modes[move:]] |= leads - cut_short
            leads = self._move(leads - cut_short, mode, running)
        self._ended |= leads

    def _move(self, leads: set[_Lead], mode: Mode, running: Transit) -> set[_Lead]:
        moved: set[_Lead] = set()
        for stop, black in leads:
            moved.update(_Lead(end, black) for end in running.moves(stop, mode))
            if black < self._tickets:
                moved.update(_Lead(end, black + 1) for end in running.any_moves(stop))
        return moved
