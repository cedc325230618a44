"""Reads and writes board files, which are TOML that people edit by hand."""

import os
import re
import tomllib
import unicodedata
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomlkit

from scotland_yard_sms.board.faults import BadBoard, validate
from scotland_yard_sms.board.model import Board, FairRules, Line, Mode, Stop

__all__ = ["BadBoard", "board_toml", "load_board", "shipped_boards", "write_whole"]

MAX_BYTES = 1_000_000

Part = TypeVar("Part", Board, Stop, Line, FairRules)


def shipped_boards() -> dict[str, Traversable]:
    folder = files("config") / "boards"
    return {
        file.name.removesuffix(".toml"): file
        for file in folder.iterdir()
        if file.name.endswith(".toml")
    }


def load_board(name_or_path: str | Path) -> Board:
    """A shipped board by its name, or else the board in a file. Raises `BadBoard`."""
    # Unlike Path's, this expanduser leaves an unknown ~name as it is, to be reported as missing.
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111
    source = shipped_boards().get(str(name_or_path).lower()) or path
    try:
        board = _parse(_read(source))
        validate(board)
    except BadBoard as fault:
        raise BadBoard(f"{name_or_path}: {fault}") from None
    return board


def load_boards(listed: str) -> dict[str, Board]:
    """The boards in a list with commas, by the names that organizers give: "riga" for riga.toml."""
    is_one = os.path.isfile(os.path.expanduser(listed))  # noqa: PTH111, PTH113 - as above
    boards = {}
    for entry in [listed] if is_one else filter(None, map(str.strip, listed.split(","))):
        if (name := Path(entry).stem.lower()) in boards:
            raise BadBoard(f"{listed}: two boards are called {name}. Rename one's file.")
        boards[name] = load_board(entry)
    return boards or {listed: load_board(listed)}


def _read(source: Traversable | Path) -> str:
    try:
        with source.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadBoard(f"a board file may be at most {MAX_BYTES:,} bytes.")
        return content.decode("utf-8-sig")
    except FileNotFoundError:
        shipped = ", ".join(sorted(shipped_boards()))
        raise BadBoard(f"there is no such file. The shipped boards are: {shipped}.") from None
    except OSError as error:
        raise BadBoard(f"it cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadBoard(f"line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def _parse(text: str) -> Board:
    try:
        table = tomllib.loads(unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " "))
    except RecursionError:
        raise BadBoard("it is not a board: its brackets nest too deeply.") from None
    except ValueError as error:
        raise BadBoard(f"it is not valid TOML: {error}{_quoted_line(text, error)}") from None
    # One entry at a time first, so that a mistake is blamed on its stop or line by name.
    for position, entry in _entries(table, "stops"):
        _convert(entry, Stop, _label("stop", position, entry))
    for position, entry in _entries(table, "lines"):
        if isinstance(entry.get("mode"), str):
            entry["mode"] = entry["mode"].strip().lower()
        _convert(entry, Line, _label("line", position, entry))
    for position, entry in _entries(table, "fair_rules") if table.get("fair_rules") else ():
        _convert(entry, FairRules, f"[[fair_rules]] entry {position}")
    return _convert(table, Board, "the board")


def _quoted_line(text: str, error: ValueError) -> str:
    lines = text.split("\n")
    place = re.search(r"at line (\d+)", str(error))
    return f": {lines[int(place[1]) - 1].strip()[:80]!r}" if place else ""


def _entries(table: dict[str, Any], key: str) -> list[tuple[int, dict[str, Any]]]:
    entries = table.get(key)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise BadBoard(f"it needs {key}, each under its own [[{key}]] heading.")
    return list(enumerate(entries, 1))


def _label(kind: str, position: int, entry: dict[str, Any]) -> str:
    known = " ".join(str(entry[key]) for key in ("id", "name") if key in entry)
    if not known:
        return f"[[{kind}s]] entry {position}"
    return f"line {known!r}" if kind == "line" else f"stop {known}"


def _convert(entry: dict[str, Any], kind: type[Part], label: str) -> Part:
    try:
        return msgspec.convert(entry, kind, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("Object ", "").replace("`$.", "`")
        if "enum" in cause:
            cause = f"{cause.replace('enum value', 'mode')}. The modes are {', '.join(Mode)}"
        raise BadBoard(f"{label}: {cause[0].lower()}{cause[1:]}.") from None


def board_toml(board: Board, heading: str = "") -> str:
    """The board as a file, with each line's stops spelled out for whoever edits it."""
    document = tomlkit.document()
    for remark in heading.splitlines():
        document.add(tomlkit.comment(remark))
    if heading:
        document.add(tomlkit.nl())
    plain = msgspec.to_builtins(board)
    for entry, line in zip(plain["lines"], board.lines, strict=True):
        # The long list goes last, so that the rest stands beside the line's name.
        del entry["stops"]
        entry.update({key: _without_point_zero(value) for key, value in entry.items()})
        entry["stops"] = stops = tomlkit.array()
        for number in line.stops:
            stops.add_line(number, comment=board.stop(number).name, indent="  ")
        stops.add_line(indent="")
    order = ("mode_names", "fair_rules", "stops", "lines")
    tables = {key: plain.pop(key) for key in order if key in plain}
    document.update(plain | tables)
    return tomlkit.dumps(document)


def _without_point_zero(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_without_point_zero, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def write_whole(path: Path, text: str) -> None:
    """Replaces the file in one step, so that a failure leaves the old one as it was."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
