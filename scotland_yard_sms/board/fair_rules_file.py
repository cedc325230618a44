"""Writes fair rules into a board file, and leaves its comments and layout as they are."""

from collections.abc import Iterable
from pathlib import Path

import tomlkit
from msgspec.structs import asdict
from tomlkit.items import AoT

from scotland_yard_sms.board.file import BadBoard, load_board, write_whole
from scotland_yard_sms.board.model import Board, FairRules
from scotland_yard_sms.board.provenance import sealed_as_before

KEY = "fair_rules"


def save_fair_rules(path: Path, board: Board, fair_rules: Iterable[FairRules]) -> None:
    """Saves the rules, or raises `BadBoard` if the file no longer holds their `board`."""
    if load_board(path.absolute()).version != board.version:
        raise BadBoard(f"{path} was changed during the search. Run: board rate {path} --write")
    content = path.read_bytes()
    before = content.decode("utf-8-sig").replace("\r\n", "\n")
    after = sealed_as_before(before, with_fair_rules(before, fair_rules))
    write_whole(path, after.replace("\n", "\r\n") if b"\r\n" in content else after)


def with_fair_rules(text: str, fair_rules: Iterable[FairRules]) -> str:
    """A board file's text with the rules added. Any for the same size of group are replaced."""
    # A word processor's spaces are forgiven when a board is loaded, but are not TOML.
    document = tomlkit.parse(text.replace("\N{NO-BREAK SPACE}", " ").removesuffix("\n") + "\n")
    if not isinstance(document.get(KEY), AoT):
        document.pop(KEY, None)
        document[KEY] = tomlkit.aot()
    entries = document[KEY]
    assert isinstance(entries, AoT)
    known = {int(entry["detectives"]): entry for entry in entries}
    for rules in fair_rules:
        if rules.detectives in known:
            known[rules.detectives].update(asdict(rules))
        else:
            entries.append(asdict(rules))
    return tomlkit.dumps(document)
