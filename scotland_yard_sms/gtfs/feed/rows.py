"""One table's rows, with the line that each begins on."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import TextIO

MAX_ROW = 200_000
# The columns of whole numbers, which a spreadsheet may save as 1.0.
WHOLE = re.compile(r".*(_type|_sequence|_secs|date|day)")
OPEN_QUOTE = 'a quote (") opens here and is not closed on this line'


@dataclass
class Rows:
    """A table's rows, as `Feed.table` describes them."""

    name: str
    text: TextIO
    columns: list[str]
    optional: list[str]
    required: bool
    unreadable: dict[str, str] | None

    def __post_init__(self) -> None:
        lines = iter(partial(self.text.readline, MAX_ROW), "")
        self._reader = csv.reader(lines, skipinitialspace=True)
        self._line = 1

    @property
    def lines_read(self) -> int:
        return self._reader.line_num

    def blame(self, error: object) -> str:
        """An error's message, led by the table and the line of the current row."""
        overrun = isinstance(error, csv.Error) and self.lines_read > self._line
        return f"{self.name}, line {self._line}: {OPEN_QUOTE if overrun else error}."

    def __iter__(self) -> Iterator[Iterator[str]]:
        header = self._header()
        if not header:
            return
        # An absent column reads the blank cell that is added to the end of every row.
        wanted = self.columns + self.optional
        pick = itemgetter(*(header.index(name) if name in header else -1 for name in wanted))
        whole = [n for n, name in enumerate(header) if name in wanted and WHOLE.fullmatch(name)]
        reader, width = self._reader, len(header)
        self._line = reader.line_num + 1
        for row in reader:
            usual = len(row) == width and reader.line_num == self._line and row[0]
            if usual or self._mended(row, header):
                for n in whole:
                    if "." in row[n]:
                        row[n] = re.sub(r"(?<=\d)\.0*\s*$", "", row[n])
                row.append("")
                yield map(str.strip, pick(row))
            self._line = reader.line_num + 1

    def _header(self) -> list[str]:
        header = [cell.strip().lower() for cell in next(filter(any, self._reader), [])]
        if any("\n" in cell or "\r" in cell for cell in header):
            raise ValueError(OPEN_QUOTE)
        for column in self.columns if header or self.required else ():
            if column not in header:
                raise ValueError(
                    f"there is no {column} column. The first line must list the columns, "
                    f"with commas between, but it is {','.join(header)[:80]!r}"
                )
        return header

    def _mended(self, row: list[str], header: list[str]) -> bool:
        """Pads a short row, and returns whether it can be used: it is not blank or too long."""
        width = len(header)
        # A value may run over lines, but not over a row's worth of commas.
        for cell in (cell for cell in row if "\n" in cell or "\r" in cell):
            if len(row) != width or cell.count(",") >= width - 1:
                raise ValueError(OPEN_QUOTE)
        if any(map(str.strip, row[width:])):
            fault = f"{len(row)} values under {width} columns"
            if self.unreadable is None:
                raise ValueError(fault)
            self.unreadable[row[header.index(self.columns[0])].strip()] = self.blame(fault)
            return False
        row += [""] * (width - len(row))
        return any(map(str.strip, row))
