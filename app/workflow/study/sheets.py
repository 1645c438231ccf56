"""Write the table's sheets row by row, as one workbook or as CSV files."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from app.formats.core.replacing import check_output, replacing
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
        self._parts = [book.new_plain_sheet(title)]
        self._headings: Sequence[Value] = ()

    def add_row(self, row: Sequence[Value]) -> None:
        self._headings = self._headings or row
        if self._parts[-1].rows == SHEET_ROWS:
            self._parts.append(self._book.new_plain_sheet(f"{self._title} {len(self._parts) + 1}"))
            self._parts[-1].append(self._headings)
        self._parts[-1].append(row)
