"""Read .ods workbooks, and the web pages and Excel 2003 XML that are saved under the name .xls."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from app.formats.core import limits
from app.formats.shared.office_files import damage_explained, damaged, parse_xml
from app.formats.shared.typography import Font, Run, WithoutStruckOut, text_of_runs
from app.formats.shared.web_pages import as_utf8, parse_page, shown_text
from app.formats.tables.grid import LAST_ROW, Merge, Row, Sheet, shown, with_merges
from cner_model.text import CnerError

CELLS = 5_000_000
"""The most cells in one sheet. A few bytes can ask for a cell to be repeated without end."""

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)
_EXCEL_2003 = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{_EXCEL_2003}}}"
_HTML = "{http://www.w3.org/TR/REC-html40}"
_ODS_MARKS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


class _Grid:
    """Collects the cells of one sheet. Rows count from 1, and columns from 0."""

    def __init__(self) -> None:
        self._rows: dict[int, list[str]] = {}
        self._merges: list[Merge] = []
        self._cells = 0

    def put(self, row: int, column: int, text: str, height: int = 1) -> None:
        if not _is_filled(text):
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
    """Return the sheets in the `content.xml` of an .ods workbook."""
    root = parse_xml(content)
    hidden = {
        one.getparent().get(f"{_STYLE}name")
        for one in root.iter(f"{_STYLE}table-properties")
        if one.get(f"{_TABLE}display") == "false"
    }
    styles = {
        one.getparent().get(f"{_STYLE}name"): one for one in root.iter(f"{_STYLE}text-properties")
    }
    return [
        _ods_grid(table, styles).sheet(
            table.get(f"{_TABLE}name"), table.get(f"{_TABLE}style-name") in hidden
        )
        for table in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    ]


def markup_sheets(text: str) -> list[Sheet]:
    """Return the tables of a web page, or the sheets of an Excel 2003 XML file."""
    if text.lstrip().startswith("MIME-Version"):
        raise damaged()
    with damage_explained():
        if _EXCEL_2003 in text[:2000] and not re.search(r"(?i)<html[\s>]", text[:2000]):
            return _excel_2003_sheets(parse_xml(as_utf8(text)))
        tables = enumerate(parse_page(text).iter("table"), 1)
        return [_html_grid(table).sheet(str(number)) for number, table in tables]


def _is_filled(text: str) -> bool:
    return bool(text) or isinstance(text, WithoutStruckOut)


def _count(element: Any, attribute: str, default: int = 1) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() else default


def _ods_grid(table: Any, styles: dict[str, Any]) -> _Grid:
    grid, number = _Grid(), 1
    for row in table.iter(f"{_TABLE}table-row"):
        column, rows = 0, _count(row, f"{_TABLE}number-rows-repeated")
        for cell in row:
            columns = _count(cell, f"{_TABLE}number-columns-repeated")
            text, height = _ods_value(cell, styles), _count(cell, f"{_TABLE}number-rows-spanned")
            for repeat in range(rows * columns if _is_filled(text) else 0):
                grid.put(number + repeat // columns, column + repeat % columns, text, height)
            column += columns
        number += rows
    return grid


def _ods_value(cell: Any, styles: dict[str, Any]) -> str:
    font = _ods_font(styles.get(cell.get(f"{_TABLE}style-name")), Font())
    runs: list[Run] = []
    for paragraph in cell.iterchildren(f"{_TEXT}p"):
        runs += [("\n", Font()), *_ods_runs(paragraph, font, styles)]
    text = text_of_runs(runs[1:])
    if font.is_struck:
        return text
    kind = cell.get(f"{_OFFICE}value-type")
    if kind == "date":
        return shown(datetime.fromisoformat(cell.get(f"{_OFFICE}date-value")))
    if kind == "float" and not re.fullmatch(r"0\d+|#.*", text):
        return shown(float(cell.get(f"{_OFFICE}value")))
    return text


def _ods_runs(element: Any, font: Font, styles: dict[str, Any]) -> Iterator[Run]:
    font = _ods_font(styles.get(element.get(f"{_TEXT}style-name")), font)
    yield element.text or "", font
    for child in element:
        if child.tag == f"{_TEXT}s":
            yield " " * min(_count(child, f"{_TEXT}c"), limits.NAME_CHARACTERS), font
        elif child.tag in _ODS_MARKS:
            yield _ODS_MARKS[child.tag], font
        else:
            yield from _ods_runs(child, font, styles)
        yield child.tail or "", font


def _ods_font(properties: Any, outer: Font) -> Font:
    if properties is None:
        return outer
    shift = outer.shift
    # A position is a word, or a percentage of the line's height.
    if position := properties.get(f"{_STYLE}text-position"):
        raised = "superscript" if re.match("super|[1-9]", position) else ""
        shift = "subscript" if position.startswith(("sub", "-")) else raised
    line = properties.get(f"{_STYLE}text-line-through-style")
    name = properties.get(f"{_STYLE}font-name", outer.name)
    return Font(name, shift, line != "none" if line else outer.is_struck)


def _excel_2003_sheets(root: Any) -> list[Sheet]:
    fonts = {
        one.getparent().get(f"{_SS}ID"): Font(
            one.get(f"{_SS}FontName", ""),
            one.get(f"{_SS}VerticalAlign", "").lower(),
            one.get(f"{_SS}StrikeThrough") == "1",
        )
        for one in root.iterfind(f"{_SS}Styles/{_SS}Style/{_SS}Font")
    }
    return [_excel_2003_sheet(sheet, fonts) for sheet in root.iter(f"{_SS}Worksheet")]


def _excel_2003_runs(element: Any, font: Font) -> Iterator[Run]:
    tag = str(element.tag).rpartition("}")[2]
    shift = {"Sup": "superscript", "Sub": "subscript"}.get(tag, font.shift)
    font = Font(element.get(f"{_HTML}Face", font.name), shift, font.is_struck or tag == "S")
    yield element.text or "", font
    for child in element:
        yield from _excel_2003_runs(child, font)
        yield child.tail or "", font


def _excel_2003_sheet(sheet: Any, fonts: dict[str, Font]) -> Sheet:
    grid, number = _Grid(), 0
    for row in sheet.iter(f"{_SS}Row"):
        number, column = _count(row, f"{_SS}Index", number + 1), 0
        for cell in row.iterchildren(f"{_SS}Cell"):
            column = _count(cell, f"{_SS}Index", column + 1)
            for data in cell.iterchildren(f"{_SS}Data"):
                # Text that is divided into runs says all about its own fonts.
                font = Font() if len(data) else fonts.get(cell.get(f"{_SS}StyleID"), Font())
                text = text_of_runs(_excel_2003_runs(data, font))
                if text and data.get(f"{_SS}Type") == "DateTime":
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
