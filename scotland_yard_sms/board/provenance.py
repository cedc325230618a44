"""The heading of a built board: the command that made it, and a checksum that shows edits."""

import re
import shlex
from hashlib import sha256

from scotland_yard_sms.board.file import BadBoard, board_toml
from scotland_yard_sms.board.model import Board

COMMAND = "scotland-yard board build"
SEAL = "# Checksum, by which a build knows that this file has no edits to lose: "


def built_toml(board: Board, source: str, arguments: list[str]) -> str:
    """A built board's file. `source` says which service it follows, and `arguments` rebuild it."""
    heading = (
        f"{source}\n{COMMAND} {shlex.join(arguments)}\n"
        "For a new timetable, run: scotland-yard board rebuild FILE\n"
        "After editing, run: scotland-yard board check FILE"
    )
    return _sealed(board_toml(board, heading))


def is_as_built(text: str) -> bool:
    """Whether a file's checksum still holds, so that nobody has edited it."""
    return text == _sealed(text.partition("\n")[2])


def sealed_as_before(before: str, after: str) -> str:
    """Gives a file that the program has changed a new checksum, if its old one held."""
    return _sealed(after.partition("\n")[2]) if is_as_built(before) else after


def recorded_arguments(text: str) -> list[str]:
    """The arguments of the build that a file records, if it records one."""
    command = re.search(f"^# {COMMAND} (.*)", text, re.MULTILINE)
    try:
        return shlex.split(command[1]) if command else []
    except ValueError as error:
        raise BadBoard(f"The command in its heading cannot be read: {error}.") from None


def _sealed(body: str) -> str:
    return f"{SEAL}{sha256(body.encode()).hexdigest()[:12]}\n{body}"
