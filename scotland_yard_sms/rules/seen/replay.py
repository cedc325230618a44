"""The story of a finished game. It has names and stops, and neither phones nor chat."""

from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules.chase.clues import Clue
from scotland_yard_sms.rules.chase.trail import Step
from scotland_yard_sms.rules.state import Game, Options, Result, Role


class Deed(StrEnum):
    REPORTED = auto()
    TOOK_BACK = auto()
    CLAIMED = auto()
    SHOT = auto()
    RETURNED = auto()
    RENAMED = auto()


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A line of the detectives' log, kept apart from the game so that the game stays small."""

    at: float
    detective: str
    deed: Deed
    stop: int | None = None
    new_name: str = ""


class Replay(Struct, frozen=True):
    board: Board
    options: Options
    roles: dict[str, Role]
    route: tuple[Step, ...]
    clues: tuple[Clue, ...]
    log: tuple[Entry, ...]  # without the reports that were taken back
    result: Result


def replay_of(game: Game, board: Board, log: Iterable[Entry]) -> Replay | None:
    if game.result is None or not game.clues:
        return None
    kept: list[Entry] = []
    last_report: dict[str, Entry] = {}
    for entry in _by_last_names(log):
        if entry.deed is Deed.TOOK_BACK:
            if report := last_report.pop(entry.detective, None):
                kept.remove(report)
            continue
        if entry.deed is Deed.REPORTED:
            last_report[entry.detective] = entry
        kept.append(entry)
    return Replay(
        board=board,
        options=game.options,
        roles={player.name: player.role for player in game.players if player.role},
        route=game.trail.route,
        clues=tuple(game.clues),
        log=tuple(sorted(kept, key=lambda entry: entry.at)),
        result=game.result,
    )


def _by_last_names(log: Iterable[Entry]) -> list[Entry]:
    """The log with each detective under the name that they ended with."""
    entries, last_names = [], dict[str, str]()
    for entry in reversed([*log]):
        if entry.deed is Deed.RENAMED:
            last_names[entry.detective] = last_names.pop(entry.new_name, entry.new_name)
        else:
            name = last_names.get(entry.detective, entry.detective)
            entries.append(replace(entry, detective=name))
    return entries[::-1]
