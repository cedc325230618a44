"""How fair a board is: many timed games, and what they add up to."""

from collections.abc import Callable, Sequence
from itertools import cycle, product
from math import ceil, floor, sqrt
from statistics import median
from typing import NamedTuple

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules.limits import USUAL_DETECTIVES
from scotland_yard_sms.rules.state import Options, usual_options
from scotland_yard_sms.simulator.bots.evasion import careful, careless
from scotland_yard_sms.simulator.fairness.pool import open_pool
from scotland_yard_sms.simulator.fairness.timed_game import Match, Played
from scotland_yard_sms.simulator.street import SQUADS, Squad

STYLES = {"careful": careful, "careless": careless}
USUAL_GAMES = 1000
Z = 1.96  # for intervals of 95%


class Estimate(NamedTuple):
    """A figure, with its 95% interval."""

    value: float
    low: float
    high: float


class Figures(NamedTuple):
    """What some games add up to."""

    escapes: Estimate
    caught_in_turn_1: Estimate
    minutes: Estimate  # the median

    @classmethod
    def of(cls, games: Sequence[Played]) -> "Figures":
        return cls(
            escapes(games),
            caught_in_turn_1(games),
            middle([game.minutes for game in games]),
        )


class Rating(NamedTuple):
    games: dict[tuple[str, str], list[Played]]  # by Mr. X's style and the detectives' squad

    def figures(self, style: str) -> Figures:
        return Figures.of([game for squad in SQUADS for game in self.games[style, squad]])

    @property
    def headline(self) -> Figures:
        """The careful Mr. X's escapes and minutes, with the careless one's captures in turn 1."""
        early = self.figures("careless").caught_in_turn_1
        return self.figures("careful")._replace(caught_in_turn_1=early)

    def __str__(self) -> str:
        escapes, early, minutes = self.headline
        return (
            f"A careful Mr. X escapes {percent(escapes)} of games, which last about "
            f"{minutes.value:.0f} minutes. A careless one is caught in turn 1 in {percent(early)}."
        )


def rate_board(
    board: Board,
    options: Options | None = None,
    detectives: int = USUAL_DETECTIVES,
    games: int = USUAL_GAMES,
    *,
    seed: int = 0,
    squads: dict[str, Squad] = SQUADS,
    on_game: Callable[[], object] = lambda: None,
) -> Rating:
    """Play games, shared evenly among the pairings of a style and a squad.

    One seed gives one rating, on any machine.
    """
    pairings = list(product(STYLES, squads))
    seeds = [f"{seed} {number}" for number in range(ceil(games / len(pairings)))]
    options = options or usual_options(board, detectives)
    matches = [Match(board, options, detectives, STYLES[x], squads[squad]) for x, squad in pairings]
    rating = Rating({pairing: [] for pairing in pairings})
    with open_pool() as play:
        results = play((match, each) for each in seeds for match in matches)
        for pairing, played in zip(cycle(pairings), results):
            rating.games[pairing].append(played)
            on_game()
    return rating


def escapes(games: Sequence[Played]) -> Estimate:
    return share([game.escaped for game in games])


def caught_in_turn_1(games: Sequence[Played]) -> Estimate:
    return share([not game.escaped and game.turn == 1 for game in games])


def share(outcomes: Sequence[bool]) -> Estimate:
    """The share that are true, with Wilson's interval, which holds near 0 and 1."""
    count, value = len(outcomes), sum(outcomes) / len(outcomes)
    centre = (count * value + Z**2 / 2) / (count + Z**2)
    spread = Z * sqrt(count * value * (1 - value) + Z**2 / 4) / (count + Z**2)
    return Estimate(value, max(centre - spread, 0), min(centre + spread, 1))


def middle(values: Sequence[float]) -> Estimate:
    """The median, with an interval from the ranks about it."""
    ranked = sorted(values)
    outside = max(floor((len(ranked) - Z * sqrt(len(ranked))) / 2) - 1, 0)
    return Estimate(median(ranked), ranked[outside], ranked[-1 - outside])


def percent(estimate: Estimate) -> str:
    return f"{estimate.value:.0%} ({100 * estimate.low:.0f} to {100 * estimate.high:.0f})"
