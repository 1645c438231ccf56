"""Write the table's sheets row by row, as one workbook or as CSV files."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from app.formats.core.replacing import check_output, replacing
from app.formats.tables.cells import safe_cell, safe_value
from app.formats.tables.saving import StreamedWorkbook, streamed_workbook
from cner_model.text import CnerError

Value = str | float | None
AddRow = Callable[[Sequence[Value]], None]

SHEET_COLUMNS = 16_384
SHEET_ROWS = 1_048_576
"""Excel's limits."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def check_table_file(out: Path, titles: Sequence[str], overwrite: bool) -> None:
    """Refuse a path that is neither .xlsx nor .csv, or that may not be overwritten."""
    if out.suffix.lower() not in (".xlsx", ".csv"):
        raise CnerError("{out} cannot be a table. Name a file that ends in .xlsx or .csv.", out=out)
    for file in _csv_files(out, titles).values() if is_csv(out) else [out]:
        check_output(file, is_file=True, overwrite=overwrite)


def is_csv(out: Path) -> bool:
    return out.suffix.lower() == ".csv"


@contextmanager
def writing_sheets(
    out: Path, titles: Sequence[str], overwrite: bool
) -> Iterator[dict[str, AddRow]]:
    """Yield a function for each sheet that adds a row, the first being the headings.

    The files appear when the block ends without an error.
    """
    with ExitStack() as stack:
        if is_csv(out):
            files = _csv_files(out, titles).items()
            yield {title: stack.enter_context(_csv_sheet(file, overwrite)) for title, file in files}
        else:
            draft = stack.enter_context(replacing(out, is_file=True, overwrite=overwrite))
            book = stack.enter_context(streamed_workbook(draft))
            yield {title: _WorkbookSheet(book, title).add_row for title in titles}


def _csv_files(out: Path, titles: Sequence[str]) -> dict[str, Path]:
    first, *others = titles
    return {first: out} | {one: out.with_stem(f"{out.stem}-{one.lower()}") for one in others}


@contextmanager
def _csv_sheet(file: Path, overwrite: bool) -> Iterator[AddRow]:
    # Excel reads a CSV file as UTF-8 only if it has a byte order mark.
    with (
        replacing(file, is_file=True, overwrite=overwrite) as draft,
        draft.open("w", encoding="utf-8-sig", newline="") as stream,
    ):
        writer = csv.writer(stream)
        yield lambda row: writer.writerow([one and _not_a_formula(one) for one in row])


def _not_a_formula(value: str | float) -> str | float:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


class _WorkbookSheet:
    """A sheet that goes on in a further one when it is full."""

    def __init__(self, book: StreamedWorkbook, title: str) -> None:
        self._book, self._title = book, title
        self._sheet: Any = book.new_sheet(title)
        self._headings: Sequence[Value] = ()
        self._rows = 0

    def add_row(self, row: Sequence[Value]) -> None:
        if not self._headings:
            self._headings = row
            self._add_headings()
            return
        if self._rows and not self._rows % (SHEET_ROWS - 1):
            part = self._rows // (SHEET_ROWS - 1) + 1
            self._sheet = self._book.new_sheet(f"{self._title} {part}")
            self._add_headings()
        self._sheet.append(
            [one and safe_value(self._sheet, one) if one != "" else None for one in row]
        )
        self._rows += 1

    def _add_headings(self) -> None:
        from openpyxl.styles import Font

        sheet = self._sheet
        sheet.freeze_panes = "B2"
        sheet.sheet_format.baseColWidth = 16
        cells = [safe_cell(sheet, heading) for heading in self._headings]
        for cell in cells:
            cell.font = Font(name="Calibri", size=11, bold=True)
        sheet.append(cells)
