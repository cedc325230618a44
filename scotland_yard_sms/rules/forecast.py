"""What to expect of a game, from public facts and with no game played: its length, and its odds."""

from enum import Enum, auto
from functools import lru_cache
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from scotland_yard_sms.board.model import MOVES_A_TURN, Board
from scotland_yard_sms.rules.limits import MAX_HEADSTART, MINUTE
from scotland_yard_sms.rules.state import Options

CHANGE_MINUTES = 1  # to cross the road or the station, before any boarding
DECLARE_MINUTES = 1
BOARDINGS_IF_HE_STAYS_ON = 1.6  # in a turn
EVEN = (0.35, 0.65)  # the chances of escape that favour neither side


class Odds(Enum):
    MR_X = auto()
    EVEN = auto()
    DETECTIVES = auto()

    @classmethod
    def of(cls, escapes: float) -> "Odds":
        return cls.DETECTIVES if escapes < EVEN[0] else cls.MR_X if escapes > EVEN[1] else cls.EVEN


class Factors(NamedTuple):
    """What the log of his odds is a weighted sum of."""

    base: float
    detectives: float
    turns: float
    stay_aboard: float
    robbery_hidden: float
    headstart: float
    stops: float
    wait_a_km: float  # a long wait for a short ride lets a detective walk after him


# Fitted to simulated games by benchmarks/forecast.py. Fit them again if the bots change.
WEIGHTS = Factors(0, 0, 0, 0, 0, 0, 0, 0)


class _Move(NamedTuple):
    wait: float
    ride: float
    km: float


def turn_seconds(board: Board, options: Options) -> float:
    move = _usual_move(board)
    boardings = BOARDINGS_IF_HE_STAYS_ON if options.stay_aboard else MOVES_A_TURN
    waiting = DECLARE_MINUTES + boardings * (CHANGE_MINUTES + move.wait)
    return (waiting + MOVES_A_TURN * move.ride) * MINUTE


def escapes(factors: Factors, weights: Factors = WEIGHTS) -> float:
    """The chance that a careful Mr. X gets away."""
    return 1 / (1 + exp(-sum(each * weight for each, weight in zip(factors, weights, strict=True))))


def factors_of(board: Board, options: Options, detectives: int) -> Factors:
    move = _usual_move(board)
    return Factors(
        base=1,
        detectives=log(detectives),
        turns=log(options.turns),
        stay_aboard=options.stay_aboard,
        robbery_hidden=options.robbery_hidden,
        headstart=options.headstart / MAX_HEADSTART,
        stops=log(len(board.stops)),
        wait_a_km=log((CHANGE_MINUTES + move.wait) / max(move.km, 0.1)),
    )


@lru_cache(maxsize=16)
def _usual_move(board: Board) -> _Move:
    """The mean of all moves, each weighted by how often it runs, since he shuns long waits."""
    moves = [
        _Move(timing.wait, timing.ride, board.km(start, end))
        for start in board.numbered
        for mode in board.modes
        for end in board.moves(start, mode)
        for timing in [board.timing(start, end, mode)]
    ]
    weights = [1 / move.wait for move in moves]
    return _Move(*(fmean(column, weights) for column in zip(*moves, strict=True)))
