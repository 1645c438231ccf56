"""Represent a sheet as rows of text, whatever kind of file it comes from."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from typing import NamedTuple

Row = tuple[int, list[str]]
"""The row's number as its program shows it, and its cells."""

OPENING_ROWS = 60
"""How many rows that hold something decide the layout."""
LAST_ROW = 1_048_576
EXACT_DIGITS = 15
"""A spreadsheet keeps this many digits of a number."""
_ZERO_PADDED = re.compile(r"(0{1,40})(?:\.(0{1,15}))?(?:_.|;.*)?")


@dataclass(frozen=True, slots=True)
class Sheet:
    """A sheet of a workbook, or a `csv` file, whose rows can be read any number of times."""

    name: str
    """The sheet's name, which is empty for a `csv` file."""
    stored_rows: Callable[[], Iterator[Row]]
    """Yields the rows that hold something. Each call starts from the top."""
    hidden: bool = False

    def rows(self) -> Iterator[Row]:
        """Yield the rows without the blank cells at their ends."""
        return ((number, trimmed(cells)) for number, cells in self.stored_rows())

    def opening(self) -> list[Row]:
        """Return the first rows, from which the layout is decided."""
        return list(islice(self.rows(), OPENING_ROWS))


class Merge(NamedTuple):
    """A cell that is merged down several rows. Rows count from 1, and columns from 0."""

    column: int
    first_row: int
    last_row: int


class Repeated(str):
    """The value of a merged cell, in one of the rows below its first."""


def trimmed(cells: list[str]) -> list[str]:
    """Remove the blank cells at the end of a row."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def with_merges(rows: Iterable[Row], merges: Iterable[Merge]) -> Iterator[Row]:
    """Give a merged cell's value to each row that it reaches and that holds anything else."""
    starting = defaultdict(list)
    for merge in merges:
        starting[merge.first_row].append(merge)
    reaching: dict[int, tuple[int, str]] = {}
    for number, cells in rows:
        if not any(map(str.strip, cells)):
            yield number, cells
            continue
        reaching = {column: one for column, one in reaching.items() if one[0] >= number}
        if reaching:
            cells = cells + [""] * (max(reaching) + 1 - len(cells))
        for column, (_, value) in reaching.items():
            cells[column] = value
        for column, _, last_row in starting.get(number, ()):
            if column < len(cells):
                reaching[column] = last_row, Repeated(cells[column])
        yield number, cells


def shown(value: object) -> str:
    """Write a cell's value as a spreadsheet shows it, as far as an id or a date depends on that."""
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if abs(value) >= 10**EXACT_DIGITS:
            return f"{value:.{EXACT_DIGITS - 1}E}"
        return f"{value:.{EXACT_DIGITS}g}"
    return "" if value is None else str(value)


def zero_padded(text: str, number_format: str) -> str:
    """Give a number the zeros that a format such as 000000 or 00.00 shows. Nothing is rounded."""
    whole, _, decimals = text.partition(".")
    padded = (whole + decimals).isdigit() and _ZERO_PADDED.fullmatch(number_format)
    if not padded:
        return text
    return f"{whole.zfill(len(padded[1]))}.{decimals.ljust(len(padded[2] or ''), '0')}".rstrip(".")
