"""Read the sheets of a binary .xls workbook, with its fonts and number formats."""

import marshal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import xlrd

from app.formats.core import limits
from app.formats.shared.office_files import damage_explained
from app.formats.shared.typography import Font, Run, text_of_runs
from app.formats.tables import xls_process
from app.formats.tables.grid import Merge, Row, Sheet, shown, with_merges, zero_padded
from cner_model.text import CnerError

SECONDS = 120
MEMORY_BYTES = 1024 * limits.MEGABYTE


def xls_sheets(path: Path) -> list[Sheet]:
    """Return the sheets of an .xls workbook."""
    fonts, styles, counts_from_1904, sheets = _parsed(path)
    book = _Book(
        {index: Font(*font) for index, font in enumerate(fonts)},
        dict(enumerate(styles)),
        bool(counts_from_1904),
    )
    return [
        Sheet(name, partial(book.rows, rows, merged), hidden)
        for name, hidden, merged, rows in sheets
    ]


def _parsed(path: Path) -> Any:
    limits.check_size(path, limits.WHOLE_FILE_BYTES)
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(
            [sys.executable, "-P", xls_process.__file__, str(MEMORY_BYTES)],
            input=path.read_bytes(),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        if done.returncode == xls_process.HAS_PASSWORD:
            raise CnerError("The workbook has a password. Save a copy without the password.")
        if not done.returncode:
            with damage_explained():
                return marshal.loads(done.stdout)
    raise CnerError(
        "The workbook is damaged or protected. Open it in Excel, and save it as .xlsx without a "
        "password."
    )


@dataclass(frozen=True, slots=True)
class _Book:
    """Holds what the sheets of a workbook share, and writes their cells as they are shown."""

    fonts: dict[int, Font]
    styles: dict[int, tuple[int, str]]
    """The font and the number format of each cell style."""
    counts_from_1904: bool

    def rows(self, stored: list[Any], merged: list[Any]) -> Iterator[Row]:
        merges = [Merge(left, top + 1, bottom) for top, bottom, left, _ in merged]
        return with_merges(((number, self._cells(cells)) for number, cells in stored), merges)

    def _cells(self, stored: list[Any]) -> list[str]:
        texts = {column: self._text(*cell) for column, *cell in stored}
        return [texts.get(column, "") for column in range(max(texts) + 1)]

    def _text(self, kind: int, value: Any, style: int, changes: Any) -> str:
        font, number_format = self.styles.get(style, (0, ""))
        text = value if isinstance(value, str) else self._number(kind, value, number_format)
        return text_of_runs(self._runs(text, [(0, font), *sorted(changes or ())]))

    def _runs(self, text: str, changes: list[tuple[int, int]]) -> Iterator[Run]:
        """Divide a text where its font changes. The places are counted in UTF-16 units."""
        units = text.encode("utf-16-le", "surrogatepass")
        for (start, font), (end, _) in pairwise([*changes, (len(units), 0)]):
            run = units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
            yield run, self.fonts.get(font, Font())

    def _number(self, kind: int, value: float, number_format: str) -> str:
        if kind == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(value, "#N/A"))
        if kind == xlrd.XL_CELL_BOOLEAN:
            return shown(bool(value))
        if kind == xlrd.XL_CELL_DATE:
            # A number that is too large for a date stays a number.
            with suppress(OverflowError, ValueError):
                moment = xlrd.xldate_as_datetime(value, self.counts_from_1904)
                return shown(moment.time() if 0 <= value < 1 else moment)
        return zero_padded(shown(value), number_format)
