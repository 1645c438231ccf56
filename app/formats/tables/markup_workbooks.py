"""Read .ods workbooks, and the web pages and Excel 2003 XML that are saved under the name .xls.

calamine reads .ods too, but without its merged cells and the leading zeros of its ids.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from app.formats.core import limits
from app.formats.shared.office_files import damage_explained, damaged, parse_xml
from app.formats.shared.web_pages import as_utf8, parse_page, shown_text
from app.formats.tables.grid import LAST_ROW, Merge, Row, Sheet, shown, with_merges
from cner_model.text import CnerError

CELLS = 5_000_000
"""Of one sheet. A few bytes can ask for a cell to be repeated without end."""

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)
_EXCEL_2003 = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{_EXCEL_2003}}}"
_ODS_MARKS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


class _Grid:
    """Collects the cells of one sheet. Rows count from 1, and columns from 0."""

    def __init__(self) -> None:
        self._rows: dict[int, list[str]] = {}
        self._merges: list[Merge] = []
        self._cells = 0

    def put(self, row: int, column: int, text: str, height: int = 1) -> None:
        if not text:
            return
        cells = self._rows.setdefault(row, [])
        missing = max(column + 1 - len(cells), 0)
        self._cells += missing + 1
        if self._cells > CELLS or row > LAST_ROW:
            raise CnerError(
                "The sheet has more cells than the limit of {limit:,}. Save it as .xlsx.",
                limit=CELLS,
            )
        cells += [""] * missing
        cells[column] = text
        if height > 1:
            self._merges.append(Merge(column, row, row + height - 1))

    def sheet(self, name: str, hidden: bool = False) -> Sheet:
        rows: list[Row] = sorted(self._rows.items())
        return Sheet(name, partial(with_merges, rows, self._merges), hidden)


def open_document_sheets(content: bytes) -> list[Sheet]:
    root = parse_xml(content)
    hidden = {
        one.getparent().get(f"{_STYLE}name")
        for one in root.iter(f"{_STYLE}table-properties")
        if one.get(f"{_TABLE}display") == "false"
    }
    return [
        _ods_grid(table).sheet(
            table.get(f"{_TABLE}name"), table.get(f"{_TABLE}style-name") in hidden
        )
        for table in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    ]


def markup_sheets(text: str) -> list[Sheet]:
    if text.lstrip().startswith("MIME-Version"):
        raise damaged()
    with damage_explained():
        if _EXCEL_2003 in text[:2000] and "<html" not in text[:2000].lower():
            return list(map(_excel_2003_sheet, parse_xml(as_utf8(text)).iter(f"{_SS}Worksheet")))
        tables = enumerate(parse_page(text).iter("table"), 1)
        return [_html_grid(table).sheet(str(number)) for number, table in tables]


def _count(element: Any, attribute: str, default: int = 1) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() else default


def _ods_grid(table: Any) -> _Grid:
    grid, number = _Grid(), 1
    for row in table.iter(f"{_TABLE}table-row"):
        column, rows = 0, _count(row, f"{_TABLE}number-rows-repeated")
        for cell in row:
            columns = _count(cell, f"{_TABLE}number-columns-repeated")
            text, height = _ods_value(cell), _count(cell, f"{_TABLE}number-rows-spanned")
            for repeat in range(rows * columns if text else 0):
                grid.put(number + repeat // columns, column + repeat % columns, text, height)
            column += columns
        number += rows
    return grid


def _ods_value(cell: Any) -> str:
    text = "\n".join("".join(_ods_text(one)) for one in cell.iterchildren(f"{_TEXT}p"))
    kind = cell.get(f"{_OFFICE}value-type")
    if kind == "date":
        return shown(datetime.fromisoformat(cell.get(f"{_OFFICE}date-value")))
    if kind == "float" and not re.fullmatch(r"0\d+|#.*", text):
        return shown(float(cell.get(f"{_OFFICE}value")))
    return text


def _ods_text(element: Any) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{_TEXT}s":
            yield " " * min(_count(child, f"{_TEXT}c"), limits.NAME_CHARACTERS)
        elif child.tag in _ODS_MARKS:
            yield _ODS_MARKS[child.tag]
        else:
            yield from _ods_text(child)
        yield child.tail or ""


def _excel_2003_sheet(sheet: Any) -> Sheet:
    grid, number = _Grid(), 0
    for row in sheet.iter(f"{_SS}Row"):
        number, column = _count(row, f"{_SS}Index", number + 1), 0
        for cell in row.iterchildren(f"{_SS}Cell"):
            column = _count(cell, f"{_SS}Index", column + 1)
            for data in cell.iterchildren(f"{_SS}Data"):
                text = "".join(data.itertext())
                if data.get(f"{_SS}Type") == "DateTime":
                    text = shown(datetime.fromisoformat(text))
                grid.put(number, column - 1, text, 1 + _count(cell, f"{_SS}MergeDown", 0))
            column += _count(cell, f"{_SS}MergeAcross", 0)
        number += _count(row, f"{_SS}Span", 0)
    hidden = (sheet.findtext("{*}WorksheetOptions/{*}Visible") or "").endswith("Hidden")
    return grid.sheet(sheet.get(f"{_SS}Name", "1"), hidden)


def _html_grid(table: Any) -> _Grid:
    grid = _Grid()
    taken_until: dict[int, int] = {}
    for number, row in enumerate(table.xpath("tr|*[not(self::table)]/tr"), 1):
        column = 0
        for cell in row.iterchildren("td", "th"):
            while taken_until.get(column, 0) >= number:
                column += 1
            height, width = _count(cell, "rowspan"), _count(cell, "colspan") or 1
            grid.put(number, column, shown_text(cell), height)
            if height > 1:
                covered = range(column, min(column + width, limits.TABLE_COLUMNS))
                taken_until |= dict.fromkeys(covered, number + height - 1)
            column += width
    return grid
