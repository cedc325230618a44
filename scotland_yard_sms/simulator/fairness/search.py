"""Finds a board's fair rules for each size of group, in as few simulated games as will do.

Each size starts on the ladder where the size below it ended, and goes through these stages:

1. The head start grows by 5 minutes until a careless Mr. X is seldom caught in turn 1.
2. It takes the ladder's steps in order, and stops at the first fair rules. A step that jumps over
   the band is halved, passed by, or made up for by giving back others.
3. It gives up any departure from the original rules that a fair game can do without.

Rules are fair once the interval of his escapes holds 50% and lies within `AIM`. An estimate within
it is enough to keep his last ticket, to keep a game to its usual length, or to end a search that
has run long. Games are added only while a verdict is in doubt, and their number never depends on
the clock or on the machine.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace as changed
from enum import Enum, auto
from statistics import fmean, median
from typing import NamedTuple

from msgspec.structs import replace

from scotland_yard_sms.board.model import Board, FairRules
from scotland_yard_sms.rules.limits import MAX_HEADSTART, MAX_PLAYERS
from scotland_yard_sms.rules.state import Options, usual_options
from scotland_yard_sms.simulator.bots.evasion import careful, careless
from scotland_yard_sms.simulator.fairness.ladder import ladder_for
from scotland_yard_sms.simulator.fairness.pool import Play
from scotland_yard_sms.simulator.fairness.rating import caught_in_turn_1, escapes
from scotland_yard_sms.simulator.fairness.timed_game import Match, Played
from scotland_yard_sms.simulator.street import KEEN, SQUADS

EVEN = 0.5
BAND = (0.40, 0.60)  # of games that a careful Mr. X escapes
MOST_CAUGHT_EARLY = 0.15  # of games, for a careless one in turn 1
# The search aims inside those, since its own figures and any check of them are both samples.
AIM = (0.42, 0.58)
AIM_CAUGHT_EARLY = 0.12
SLACK = 0.02  # on each side of the aim, for the original rules and for a step that goes just past
HEADSTART_STEP = 5

MOST_WITH_DESKS = MAX_PLAYERS // 2 - 1  # detectives, if every agent has a dispatcher
SIZES = (*range(1, MOST_WITH_DESKS + 1), 15, 21)
# The numbers of games after which a verdict is tried. Games of the largest groups are slow.
SAMPLE_SIZES = (40, 100, 200, 300, 400, 500, 600)
SAMPLE_SIZES_IF_LARGE = (40, 120)
SAMPLE_SIZES_AT_TURN_1 = SAMPLE_SIZES[1:5]
GAMES_FOR_A_FIGURE = 100  # at least, behind any that is kept
# A game's work is Mr. X's, and 1 for each detective. Once a size has had its share, any rules
# within the aim will do.
WORK_FOR_A_SIZE, WORK_OF_MR_X = 12_000, 5

Enough = Callable[[Sequence[Played]], bool]


class Lean(Enum):
    """Whom some rules favour."""

    HUNTERS = auto()
    NEITHER = auto()
    MR_X = auto()


class Finding(NamedTuple):
    """The result of the search for one size of group."""

    rules: FairRules
    caught_early: float  # the share of games in which a careless Mr. X is caught in turn 1


def find_fair_rules(
    board: Board, play: Play, sizes: Iterable[int] = SIZES, seed: int = 0
) -> Iterator[Finding]:
    """The fair rules nearest to the original, or else the fairest, for the smallest group first."""
    search = _Search(replace(board, fair_rules=()), play, seed)
    return map(search.next_size, sorted(sizes))


class _Search:
    def __init__(self, board: Board, play: Play, seed: int) -> None:
        self._board, self._play, self._seed = board, play, seed
        original = usual_options(board)
        unseen = Match(board, original, 1, careful, changed(KEEN, spots=0))
        games = play((unseen, self._seed_of(number)) for number in range(SAMPLE_SIZES[0]))
        self._turn_minutes = fmean(game.minutes for game in games) / original.turns
        self._ladder = ladder_for(original, self._turn_minutes)
        self._games: dict[Match, list[Played]] = defaultdict(list)
        self._detectives = self._games_left = 0
        # More detectives never help Mr. X, so what is learnt of one size is kept for the next.
        self._rules, self._least_headstart = self._ladder.middle, original.headstart
        self._favour_the_hunters: set[Options] = set()

    def next_size(self, detectives: int) -> Finding:
        self._detectives = detectives
        caught_early = self._protect_turn_1()
        self._games_left = WORK_FOR_A_SIZE // (detectives + WORK_OF_MR_X)
        fairest = self._towards_even_odds(self._protected(self._rules))
        self._rules = options = self._towards_the_middle(fairest)
        games = self._careful_games(options, until=_is_clearly_in_or_out)
        lasted = [game.minutes for game in games if game.escaped]
        rules = FairRules(
            detectives=detectives,
            turns=options.turns,
            black_tickets=options.black_tickets,
            reveal_every=options.reveal_every,
            head_start=options.headstart,
            escapes=round(len(lasted) / len(games), 2),
            minutes=round(median(lasted or [options.turns * self._turn_minutes])),
        )
        return Finding(rules, caught_early)

    def _protect_turn_1(self) -> float:
        """Lengthen the head start until few careless games end in turn 1. Returns their share."""
        while True:
            options = self._protected(self._ladder.middle)
            match = Match(self._board, options, self._detectives, careless, KEEN, until_turn=1)
            caught = caught_in_turn_1(
                self._sample(match, SAMPLE_SIZES_AT_TURN_1, _turn_1_is_clear)
            ).value
            if caught <= AIM_CAUGHT_EARLY or self._least_headstart >= MAX_HEADSTART:
                return caught
            self._least_headstart += HEADSTART_STEP

    def _protected(self, options: Options) -> Options:
        """The rules, with a head start that is long enough for turn 1."""
        return replace(options, headstart=max(options.headstart, self._least_headstart))

    def _towards_even_odds(self, start: Options) -> Options:
        """The first fair rules from here. If there are none, those that come nearest."""
        end, overshoots = self._climb(start)
        if not overshoots or self._lean(end) is Lean.NEITHER:
            return end
        # Only a step that is too big will reach even odds, so take it and give back others.
        too_big = min(overshoots, key=lambda option: self._off_even(overshoots[option]))
        other_end, others = self._climb(overshoots[too_big], keeping=too_big)
        if self._lean(other_end) is Lean.NEITHER:
            return other_end
        return min(end, other_end, *overshoots.values(), *others.values(), key=self._off_even)

    def _climb(self, options: Options, keeping: str = "") -> tuple[Options, dict[str, Options]]:
        """Take each step towards even odds until the rules are fair, halving any that goes past.

        Gives where that ends, and for each option that went past, the rules in which it did.
        """
        lean = self._lean(options)
        overshoots: dict[str, Options] = {}
        steps = deque(self._ladder.up if lean is Lean.HUNTERS else self._ladder.down)
        while steps and self._lean(options) is not Lean.NEITHER:
            step = steps.popleft()
            if step.option == keeping or not step.is_open_to(options):
                continue
            trial = self._protected(step.taken(options))
            if self._spares_a_last_resort(options, instead_of=trial):
                return options, {}
            if self._lean(trial) in (lean, Lean.NEITHER):
                options = trial
                continue
            if _verdict(self._careful_games(trial, _is_clearly_in_or_out), SLACK) is Lean.NEITHER:
                return trial, {}  # only just past, and any other way would change more
            overshoots[step.option] = trial
            if half := step.halved(options):
                steps.appendleft(half)
        return options, overshoots

    def _towards_the_middle(self, options: Options) -> Options:
        """Give up each departure from the original rules that a fair game can do without."""
        while step := self._ladder.towards_the_middle(options):
            trial = self._protected(step.taken(options))
            is_fair = (
                trial != options and self._games_left > 0 and self._lean(trial) is Lean.NEITHER
            )
            if not (is_fair or self._spares_a_last_resort(trial, instead_of=options)):
                break
            options = trial
        return options

    def _spares_a_last_resort(self, options: Options, instead_of: Options) -> bool:
        """Whether `options` are nearly fair, and need fewer last resorts than the other rules.

        That is worth more than the last few points towards even odds.
        """
        if self._ladder.last_resorts(options) >= self._ladder.last_resorts(instead_of):
            return False
        return AIM[0] < escapes(self._careful_games(options, _is_clearly_in_or_out)).value < AIM[1]

    def _lean(self, options: Options) -> Lean:
        if options in self._favour_the_hunters:
            return Lean.HUNTERS
        slack = SLACK if options == self._ladder.middle else 0
        games = self._careful_games(options, lambda games: _verdict(games, slack) is not None)
        if self._games_left <= 0 and AIM[0] < escapes(games).value < AIM[1]:
            return Lean.NEITHER
        lean = _verdict(games, slack) or Lean.NEITHER
        if lean is Lean.HUNTERS:
            self._favour_the_hunters.add(options)
        return lean

    def _off_even(self, options: Options) -> float:
        games = self._careful_games(options, lambda games: len(games) >= GAMES_FOR_A_FIGURE)
        return abs(escapes(games).value - EVEN)

    def _careful_games(self, options: Options, until: Enough) -> list[Played]:
        match = Match(self._board, options, self._detectives, careful, KEEN)
        sizes = SAMPLE_SIZES if self._detectives <= MOST_WITH_DESKS else SAMPLE_SIZES_IF_LARGE
        return self._sample(match, sizes, until)

    def _sample(self, match: Match, sizes: Sequence[int], until: Enough) -> list[Played]:
        """Add games, against each squad in turn, until there are enough or `sizes` run out."""
        games, matches = self._games[match], [changed(match, squad=s) for s in SQUADS.values()]
        for count in sizes:
            numbers = range(len(games), count)
            games += self._play((matches[n % len(matches)], self._seed_of(n)) for n in numbers)
            self._games_left -= len(numbers)
            if until(games):
                break
        return games

    def _seed_of(self, number: int) -> str:
        """The same whatever the rules, and never one that a rating uses."""
        return f"search {self._seed} {number}"


def _verdict(games: Sequence[Played], slack: float) -> Lean | None:
    """Whom the games favour, or None while that is in doubt.

    It is a side once the interval leaves out even odds, and neither once it is within the aim. By
    600 games the interval is half as wide as the aim, so one or the other is true.
    """
    _, low, high = escapes(games)
    if high < EVEN - slack:
        return Lean.HUNTERS
    if low > EVEN + slack:
        return Lean.MR_X
    return Lean.NEITHER if AIM[0] - slack < low and high < AIM[1] + slack else None


def _is_clearly_in_or_out(games: Sequence[Played]) -> bool:
    _, low, high = escapes(games)
    return len(games) >= GAMES_FOR_A_FIGURE and not any(low <= edge <= high for edge in BAND)


def _turn_1_is_clear(games: Sequence[Played]) -> bool:
    _, low, high = caught_in_turn_1(games)
    return high < MOST_CAUGHT_EARLY or low > AIM_CAUGHT_EARLY
