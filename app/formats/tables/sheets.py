"""Open a `csv` file or a workbook as sheets of text."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.formats.core import limits
from app.formats.core.problems import FileError, listed
from app.formats.core.reading import ReadContext
from app.formats.shared.office_files import OLD_OR_ENCRYPTED, check_archive, damage_explained
from app.formats.shared.typography import STRUCK_OUT, WithoutStruckOut
from app.formats.tables.delimited import delimited_sheet
from app.formats.tables.grid import Row, Sheet, trimmed
from app.formats.tables.markup_workbooks import markup_sheets, open_document_sheets
from app.formats.tables.xls import xls_sheets
from app.formats.tables.xlsx import xlsx_sheets
from cner_model.text import CnerError, Message

__all__ = ["WORKBOOK_SUFFIXES", "Sheet", "open_sheets", "sheets_named"]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")


@contextmanager
def open_sheets(path: Path, file_format: str, context: ReadContext) -> Iterator[list[Sheet]]:
    """Open a file's sheets. The format `xlsx` means any workbook, and any other means text."""
    if file_format == "xlsx":
        opened = _workbook(path, context)
    else:
        opened = nullcontext([delimited_sheet(path, context)])
    with opened as sheets:
        yield [
            replace(one, stored_rows=partial(_checked_rows, one, path, context)) for one in sheets
        ]


def sheets_named(sheets: Sequence[Sheet], name: str | None) -> Sequence[Sheet]:
    """Return the sheet of that name, or without a name all that Excel shows."""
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


def _workbook(path: Path, context: ReadContext) -> AbstractContextManager[list[Sheet]]:
    """Open a workbook by its content, because web pages and text are often named .xls too."""
    with path.open("rb") as stream:
        signature = stream.read(4)
    if signature == OLD_OR_ENCRYPTED:
        return nullcontext(xls_sheets(path))
    if path.suffix.lower() == ".xls" and not signature.startswith(b"PK\3"):
        is_markup = context.opening(path, 1000).lstrip().startswith(("<", "MIME-Version"))
        sheets = (
            markup_sheets(context.text(path)) if is_markup else [delimited_sheet(path, context)]
        )
        return nullcontext(sheets)
    check_archive(path, streamed_parts=("xl/worksheets/", "xl/sharedStrings"))
    with path.open("rb") as stream, damage_explained(), zipfile.ZipFile(stream) as archive:
        parts = archive.namelist()
        if "content.xml" in parts:
            return nullcontext(open_document_sheets(archive.read("content.xml")))
    if "xl/workbook.bin" in parts:
        raise CnerError("An .xlsb workbook cannot be read. Open it in Excel, and save it as .xlsx.")
    return xlsx_sheets(path)


def _checked_rows(sheet: Sheet, path: Path, context: ReadContext) -> Iterator[Row]:
    for number, cells in sheet.stored_rows():
        if WithoutStruckOut in map(type, cells):
            context.warn(STRUCK_OUT, f"{path.name}:{number}")
        width = len(trimmed(cells))
        if width > limits.TABLE_COLUMNS:
            cause = Message(
                "There are more columns than the limit of {limit}.", limit=limits.TABLE_COLUMNS
            )
            raise FileError(path, number, cause)
        if width:
            yield number, cells
