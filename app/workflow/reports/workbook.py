"""Write tables as a workbook, with one sheet and one heading row for each table."""

import math
import unicodedata
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from app.formats.core.replacing import check_output, replacing
from app.formats.tables.cells import safe_cell
from app.formats.tables.saving import save_workbook
from app.workflow.reports.sheet_plots import add_plots
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Excerpt, Table
from cner_model.text import CnerError, Message

Translate = Callable[[Message], str]
_Value = str | float | date | None

_NUMBER_FORMATS = {
    ColumnKind.COUNT: "#,##0",
    ColumnKind.DECIMAL: "#,##0.0",
    ColumnKind.RATIO: "0.000",
    ColumnKind.SHARE: "0.0%",
    ColumnKind.DAY: "yyyy-mm-dd",
    ColumnKind.TIME: "yyyy-mm-dd hh:mm",
}
_LEAST_WIDTHS = {ColumnKind.DAY: 15, ColumnKind.TIME: 21}
_MOST_WIDTHS = {ColumnKind.TEXT: 36, ColumnKind.PROSE: 70}
_MARGINS = 4
_RULE = Border(bottom=Side("thin", color="DFE2E8"))
_LINE_POINTS = 15
_MOST_LINES = 20


def check_target(out: Path, overwrite: bool) -> None:
    """Refuse a path that is not an .xlsx file, or that may not be overwritten."""
    if out.suffix.lower() != ".xlsx" or out.is_dir():
        raise CnerError("{out} cannot be a report. Name a file that ends in .xlsx.", out=out)
    check_output(out, is_file=True, overwrite=overwrite)


def write_workbook(tables: Sequence[Table], out: Path, translate: Translate = str) -> None:
    """Write the workbook atomically. `translate` puts messages into the reader's language."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for table in tables:
        _fill(book.create_sheet(translate(table.title)), table, translate)
    with replacing(out, is_file=True, overwrite=True) as temporary:
        save_workbook(book, temporary)


def _fill(sheet: Worksheet, table: Table, translate: Translate) -> None:
    headings = [translate(column.heading) for column in table.columns]
    rows = [[_value(cell, translate) for cell in row] for row in table.rows]
    widths = [
        _width(column, heading, [row[place] for row in rows])
        for place, (column, heading) in enumerate(zip(table.columns, headings, strict=True))
    ]
    lines: list[Sequence[_Value]] = [headings, *rows]
    for number, row in enumerate(lines, 1):
        sheet.append([one if isinstance(one, date) else safe_cell(sheet, one) for one in row])
        sheet.row_dimensions[number].height = _LINE_POINTS * _lines(row, widths) + 3
    for number, (column, width) in enumerate(zip(table.columns, widths, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
        _format_column(sheet, number, column)
    add_plots(sheet, table)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToPage = True
    sheet.page_setup.fitToHeight = 0


def _format_column(sheet: Worksheet, number: int, column: Column) -> None:
    heading, *body = next(sheet.iter_cols(number, number))
    heading.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    heading.fill = PatternFill("solid", fgColor="2559D6")
    if column.kind in _MOST_WIDTHS:
        heading.alignment = Alignment("left", "center", indent=1)
        alignment, number_format = Alignment("left", "center", wrap_text=True, indent=1), "General"
    else:
        # The heading is indented to clear the filter button. Numbers are padded to match through
        # their format, because LibreOffice draws an indent on them unevenly.
        heading.alignment = Alignment("right", "center", indent=2)
        alignment, number_format = (
            Alignment("right", "center"),
            f"{_NUMBER_FORMATS[column.kind]}_W_i",
        )
    for cell in body:
        cell.alignment = alignment
        cell.border = _RULE
        cell.number_format = number_format


def _value(cell: Cell, translate: Translate) -> _Value:
    if isinstance(cell, Message):
        return translate(cell)
    return cell.text if isinstance(cell, Excerpt) else cell if cell != "" else None


def _width(column: Column, heading: str, values: Sequence[_Value]) -> int:
    longest = max((_length(one) for one in values if isinstance(one, str)), default=0)
    needed = min(longest + _MARGINS, _MOST_WIDTHS.get(column.kind, 0))
    return max(needed, _length(heading) + _MARGINS + 2, _LEAST_WIDTHS.get(column.kind, 13))


def _lines(row: Sequence[_Value], widths: Sequence[int]) -> int:
    """Estimate how many lines a row needs, because Excel does not fit it until it is edited."""
    needed = (
        sum(math.ceil(max(1, _length(line)) / (width - _MARGINS)) for line in value.splitlines())
        for value, width in zip(row, widths, strict=True)
        if isinstance(value, str)
    )
    return min(max(needed, default=1), _MOST_LINES)


def _length(text: str) -> int:
    """Return the text's width, counting a wide character as two."""
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in text)
