"""A feed's tables, streamed from a zip or a folder."""

import codecs
import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO, NamedTuple, cast

from scotland_yard_sms.gtfs.feed.rows import Rows

MAX_BYTES = 4_000_000_000
# Timetables zip to about a tenth of their size. What shrinks far more than that is padding.
MAX_SHRINKAGE = 200
SMALL_BYTES = 20_000_000

REQUIRED = ("agency.txt", "stops.txt", "routes.txt", "trips.txt", "stop_times.txt")
CALENDARS = ("calendar.txt", "calendar_dates.txt")
TABLES = (*REQUIRED, *CALENDARS, "frequencies.txt", "transfers.txt", "translations.txt")

# Wraps a table as it is opened, given its name and size, to show progress.
ProgressHook = Callable[[BinaryIO, str, int], BinaryIO]


class BadFeed(Exception):
    """No board can be made. The message says why."""


class _Table(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]


@dataclass
class Feed:
    """An open feed. Its readers add to `notes` whatever they had to pass over."""

    path: Path
    tables: dict[str, _Table]
    encoding: str
    on_open: ProgressHook
    notes: list[str] = field(default_factory=list)

    @contextmanager
    def table(
        self, name: str, columns: str, optional: str = "", unreadable: dict[str, str] | None = None
    ) -> Iterator[Rows]:
        """Opens a table. Each row gives the values of `columns`, and then of the `optional` ones.

        A `ValueError` in the block becomes a `BadFeed` that names the row's line. Given
        `unreadable`, a row with too many values is skipped, and its fault put there under its id.
        """
        table = self.tables.get(name, _Table(0, io.BytesIO))
        # GTFS allows a byte-order mark.
        codec = "utf-8-sig" if codecs.lookup(self.encoding).name == "utf-8" else self.encoding
        try:
            with table.open() as raw:
                watched = self.on_open(cast(BinaryIO, raw), name, table.size)
                text = io.TextIOWrapper(watched, encoding=codec, newline="")
                rows = Rows(
                    name, text, columns.split(), optional.split(), name in REQUIRED, unreadable
                )
                yield rows
        except UnicodeDecodeError as error:
            # Text is decoded a block ahead of the rows.
            line = rows.lines_read + len((error.object[: error.start] + b".").splitlines())
            raise BadFeed(
                f"{name}, line {line}: it is not in the {self.encoding.upper()} encoding. "
                "Name the feed's own with --encoding, such as cp1252 or shift_jis."
            ) from None
        except (ValueError, OverflowError, csv.Error) as error:
            raise BadFeed(rows.blame(error)) from None
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise BadFeed(f"{name} cannot be read: {error}. Download the feed again.") from None


@contextmanager
def open_feed(
    path: Path, encoding: str = "utf-8", on_open: ProgressHook = lambda file, name, size: file
) -> Iterator[Feed]:
    """Opens a folder or a zip, and refuses one that lacks a table or is too large."""
    if path.is_dir():
        files = {file.relative_to(path).as_posix(): file for file in path.rglob("*.txt")}
        found = {name: files[member] for name, member in _locate(path, list(files)).items()}
        tables = {n: _Table(f.stat().st_size, partial(_open, f)) for n, f in found.items()}
        _check_size(tables, path, packed=None)
        yield Feed(path, tables, encoding, on_open)
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BadFeed(f"{path} is not a folder or a whole zip file. Download it again.") from None
    with archive:
        tables = {
            name: _Table(archive.getinfo(member).file_size, partial(archive.open, member))
            for name, member in _locate(path, archive.namelist()).items()
        }
        _check_size(tables, path, packed=path.stat().st_size)
        yield Feed(path, tables, encoding, on_open)


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _locate(feed: Path, members: Sequence[str]) -> dict[str, str]:
    """Finds the feed's tables, which publishers often put in a folder inside the zip."""
    paths = {m: PurePosixPath(m.replace("\\", "/").lower()) for m in members}
    homes = sorted({path.parent for path in paths.values() if path.name in REQUIRED})
    if not homes:
        inner = [member for member, path in paths.items() if path.suffix == ".zip"]
        hint = f" Unzip it and try {inner[0]}." if inner else ""
        raise BadFeed(f"{feed} is not a GTFS feed: it has no {', '.join(REQUIRED)}.{hint}")
    if len(homes) > 1 and homes[0].parts:
        raise BadFeed(
            f"{feed} has feeds in both {homes[0]} and {homes[1]}. Unzip it and name them."
        )
    found = {p.name: m for m, p in paths.items() if p.parent == homes[0] and p.name in TABLES}
    if missing := [name for name in REQUIRED if name not in found]:
        raise BadFeed(f"{feed} is missing {', '.join(missing)}.")
    if found.keys().isdisjoint(CALENDARS):
        raise BadFeed(f"{feed} is missing both calendar.txt and calendar_dates.txt.")
    return found


def _check_size(tables: dict[str, _Table], path: Path, packed: int | None) -> None:
    size = sum(table.size for table in tables.values())
    if size > MAX_BYTES:
        raise BadFeed(
            f"{path} is too large: its tables hold {size / 1e9:,.1f} GB, "
            f"and the limit is {MAX_BYTES / 1e9:.0f} GB."
        )
    if packed and size > max(SMALL_BYTES, packed * MAX_SHRINKAGE):
        raise BadFeed(
            f"{path} is too large: it unzips to {size // packed:,} times its size, "
            f"and the limit is {MAX_SHRINKAGE}."
        )
