"""How a board plays, for someone deciding whether it is ready."""

from collections.abc import Iterable
from itertools import pairwise, product
from statistics import median

from scotland_yard_sms.board.faults import some
from scotland_yard_sms.board.model import FREQUENT, MOVES_A_TURN, Board, Mode
from scotland_yard_sms.board.parts import connected_parts

FEW_STOPS = 20


def report(board: Board) -> str:
    """What `board check` prints: the board's size, its moves' minutes and its hiding places."""
    lines = [
        f"{board.name}: {len(board.stops)} stops, "
        f"HQ at {board.stop(board.hq)}, version {board.version}.",
        "",
        f"{'Mode':<12}{'Stops':>6}{'Links':>7}{'Minutes a move':>16}",
    ]
    for mode in board.modes:
        links = _links(board, mode)
        stops = {stop for link in links for stop in link}
        minutes = f"about {_typical_minutes(board, mode):.0f}"
        lines.append(f"{board.mode_name(mode):<12}{len(stops):>6}{len(links):>7}{minutes:>16}")
    lines += _timetable_notes(board)
    exits = {stop.id: len(board.any_moves(stop.id)) for stop in board.stops}
    lines += ["", f"Dead ends: {_listed(board, (n for n in exits if exits[n] == 1))}."]
    if 0 in exits.values():
        lines.append(f"Pass-through only: {_listed(board, (n for n in exits if not exits[n]))}.")
    lines.append("Stops where Mr. X could be, given a reveal and the modes he declared:")
    for label, counts in zip(("one turn", "two turns"), hiding_places(board), strict=True):
        lines.append(f"  after {label}, typically {median(counts):.0f}, at most {max(counts)}")
    return "\n".join(lines + _cautions(board))


def _typical_minutes(board: Board, mode: Mode) -> float:
    return median(
        board.timing(start, end, mode).total
        for start in board.numbered
        for end in board.moves(start, mode)
    )


def hiding_places(board: Board) -> tuple[list[int], list[int]]:
    """How many stops he could be at after one turn, and after two, for every start and plan."""
    turns = list(product(board.modes, repeat=MOVES_A_TURN))
    reach = {(n, turn): board.reach(n, turn) for n in board.numbered for turn in turns}
    first = [ends for ends in reach.values() if ends]
    second = [len(set().union(*(reach[n, turn] for n in ends))) for ends in first for turn in turns]
    return [len(ends) for ends in first], [count for count in second if count]


def _links(board: Board, mode: Mode) -> set[frozenset[int]]:
    lines = (line for line in board.lines if line.mode is mode)
    return {frozenset(link) for line in lines for link in pairwise(line.stops)}


def _timetable_notes(board: Board) -> list[str]:
    rare = {line.name: line.every for line in board.lines if line.every and line.every > FREQUENT}
    waits = some((f"{name} ({every:g})" for name, every in rare.items()), ", ")
    notes = [f"Over {FREQUENT} minutes between vehicles: {waits}."] if rare else []
    if not board.timed:
        notes.append("Minutes are estimates for lines that lack `every` or `minutes`.")
    return notes


def _cautions(board: Board) -> list[str]:
    cautions = []
    moves = ((start, end) for start in board.numbered for end in board.any_moves(start))
    for part in sorted(connected_parts(moves), key=len, reverse=True)[1:]:
        cautions.append(f"The skip keeps a Mr. X who starts here to: {_listed(board, part)}.")
    if len(board.stops) < FEW_STOPS:
        cautions.append(f"With under {FEW_STOPS} stops, Mr. X has little room to hide.")
    return cautions


def _listed(board: Board, numbers: Iterable[int]) -> str:
    return some((str(board.stop(number)) for number in sorted(numbers)), ", ") or "none"
