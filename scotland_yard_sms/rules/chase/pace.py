"""How long a game takes, by the timetable and public facts alone."""

from functools import lru_cache
from statistics import fmean, median

from scotland_yard_sms.board.model import MOVES_A_TURN, Board
from scotland_yard_sms.rules.chase.city import CHANGE_MINUTES, city_of
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.state import Options

DECLARE_MINUTES = 1
BOARDINGS_IF_HE_STAYS_ON = 1.6  # in a turn
HASTE = 0.9  # in simulated games, a careful Mr. X is this much quicker than the usual move


def turn_seconds(board: Board, options: Options) -> float:
    wait, ride = _usual_move(board)
    boardings = BOARDINGS_IF_HE_STAYS_ON if options.stay_aboard else MOVES_A_TURN
    waiting = DECLARE_MINUTES + boardings * (CHANGE_MINUTES + wait)
    return HASTE * (waiting + MOVES_A_TURN * ride) * MINUTE


@lru_cache(maxsize=64)
def robbery_seconds(board: Board, hq: int) -> float:
    """How long he takes from HQ to a robbery at the usual distance."""
    return median(city_of(board).minutes_from(hq).values()) * MINUTE


@lru_cache(maxsize=16)
def _usual_move(board: Board) -> tuple[float, float]:
    """The mean wait and ride, each move weighted by how often it runs, as he shuns long waits."""
    moves = [
        board.timing(start, end, mode)
        for start in board.numbered
        for mode in board.modes
        for end in board.moves(start, mode)
    ]
    weights = [1 / max(move.wait, 0.5) for move in moves]
    return fmean((m.wait for m in moves), weights), fmean((m.ride for m in moves), weights)
