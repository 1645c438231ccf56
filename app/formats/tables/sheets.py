"""The rows of a `csv` or `xlsx` file as text, sheet by sheet."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

from app.formats import limits
from app.formats.problems import FileError, listed, placed
from app.formats.reading import Reading
from app.formats.tables.cells import decoded
from app.formats.tables.layout import OPENING_ROWS, Row, is_lone_text_heading
from app.formats.txt import refuse_binary
from app.formats.zipped import check_archive, damage_explained
from cner_model.text import CnerError, Message

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.I)
_ZERO_PADDED = re.compile(r"0{2,40}")
_LAST_EXCEL_ROW = 1_048_576
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    """Empty for a `csv` file."""
    rows: Callable[[], Iterator[Row]]
    """Each call starts from the top. Rows that hold nothing are left out."""
    hidden: bool = False

    def opening(self) -> list[Row]:
        return list(islice(self.rows(), OPENING_ROWS))


@contextmanager
def open_sheets(path: Path, file_format: str, reading: Reading) -> Iterator[list[Sheet]]:
    if file_format != "xlsx":
        separator = _separator(path, reading)
        yield [Sheet("", lambda: _filled(path, _csv_rows(path, reading, separator)))]
        return
    from openpyxl import load_workbook

    check_archive(path, streamed_parts=("xl/worksheets/", "xl/sharedStrings"))
    with path.open("rb") as stream:
        with damage_explained():
            book = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            yield [_excel_sheet(path, sheet) for sheet in book.worksheets]


def sheets_named(sheets: Sequence[Sheet], name: str | None) -> Sequence[Sheet]:
    """The sheet of that name, or without a name all that Excel shows."""
    if name is None or not any(sheet.name for sheet in sheets):
        return [sheet for sheet in sheets if not sheet.hidden] or sheets
    named = [sheet for sheet in sheets if sheet.name == name]
    if not named:
        raise CnerError(
            "There is no sheet “{name}”. The sheets are: {sheets}.",
            name=name,
            sheets=listed([sheet.name for sheet in sheets], 30),
        )
    return named


def _filled(path: Path, rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        while cells and not cells[-1].strip():
            cells.pop()
        if len(cells) > limits.TABLE_COLUMNS:
            cause = Message(
                "There are more columns than the limit of {limit}.", limit=limits.TABLE_COLUMNS
            )
            raise FileError(path, number, cause)
        if cells:
            yield number, cells


def _separator(path: Path, reading: Reading) -> str:
    """The one that gives the most rows a common width. A text column is full of the others."""
    opening = reading.opening(path, 2**18)
    refuse_binary(opening, reading)
    lines = re.findall(r".*\n|.+", opening)
    csv.field_size_limit(limits.RECORD_CHARACTERS)
    if lines and (hint := _SEPARATOR_HINT.fullmatch(lines[0])) and hint[1] not in '"\r\n':
        return hint[1]
    if is_lone_text_heading(lines[:OPENING_ROWS]):
        return _NO_SEPARATOR

    def fit(separator: str) -> tuple[bool, int, int]:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = [row for row in islice(reader, OPENING_ROWS) if "".join(row).strip()]
        widths = [len(row) for row in rows if len(row) > 1]
        if not widths:
            return False, 0, 0
        usual = max(widths, key=widths.count)
        top = next(row for row in rows if len(row) == usual)
        return max(map(len, top)) <= 60, widths.count(usual), usual

    return max(_SEPARATORS, key=fit) if any(map(opening.__contains__, _SEPARATORS)) else ","


def _csv_rows(path: Path, reading: Reading, separator: str) -> Iterator[Row]:
    lines = reading.lines(path)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=separator != "\t")
    number = 1
    try:
        for cells in reader:
            if number > 1 or not _SEPARATOR_HINT.fullmatch(separator.join(cells)):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            with placed(path, number):
                limits.check_length(limits.LINE_CHARACTERS)
        cause = Message(
            "A quotation mark is not closed, or is not doubled inside a quoted cell. "
            "Mend it, or save the table as .xlsx."
        )
        raise FileError(path, number, cause) from error


def _excel_sheet(path: Path, sheet: Any) -> Sheet:
    def rows() -> Iterator[Row]:
        # Many programs state a wrong size, and openpyxl would stop at it.
        sheet.reset_dimensions()
        numbered = enumerate(sheet.iter_rows(), 1)
        while True:
            with damage_explained():
                batch = [
                    (n, list(map(_shown, cells))) for n, cells in islice(numbered, _ROWS_AT_ONCE)
                ]
            if not batch:
                return
            if batch[-1][0] > _LAST_EXCEL_ROW:
                raise CnerError("The sheet has more rows than Excel allows.")
            yield from batch

    return Sheet(sheet.title, lambda: _filled(path, rows()), sheet.sheet_state != "visible")


def _shown(cell: Any) -> str:
    """The cell as Excel shows it, as far as an id or a date depends on that."""
    value = cell.value
    if value is None or isinstance(value, str):
        return decoded(value or "")
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return str(value)
