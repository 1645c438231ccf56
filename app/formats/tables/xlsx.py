"""Stream the sheets of an .xlsx workbook."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import IO, Any

from lxml import etree

from app.formats.shared.office_files import damage_explained
from app.formats.shared.typography import Font, text_of_runs
from app.formats.tables.cells import decoded
from app.formats.tables.grid import LAST_ROW, Merge, Row, Sheet, shown, with_merges, zero_padded
from cner_model.text import CnerError

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_ROWS_AT_ONCE = 256
_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"

_StoredText = str | list[tuple[str, Font | None]]
"""Plain text, or runs. A run without a font of its own has the cell's."""


@contextmanager
def xlsx_sheets(path: Path) -> Iterator[list[Sheet]]:
    """Open the sheets of an .xlsx workbook, whose rows are read as they are needed."""
    with path.open("rb") as stream:
        with damage_explained():
            book = _load(stream)
        with closing(book):
            yield list(map(_sheet, book.worksheets))


def _load(stream: IO[bytes]) -> Any:
    # openpyxl is slow to import.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.xml.constants import SHARED_STRINGS

    class Reader(ExcelReader):
        def read_strings(self) -> None:
            """Keep the strings as stored. openpyxl half decodes them, so that `decoded` cannot."""
            package: Any = self.package
            strings: list[Any] = self.shared_strings
            if part := package.find(SHARED_STRINGS):
                with self.archive.open(part.PartName[1:]) as source:
                    for _, node in etree.iterparse(
                        source, tag=f"{_MAIN}si", resolve_entities=False
                    ):
                        strings.append(_stored_text(node))
                        node.clear()
                        if node.getprevious() is not None:
                            del node.getparent()[0]

    reader = Reader(stream, read_only=True, data_only=True, keep_links=False)
    reader.read()
    return reader.wb


def _stored_text(item: Any) -> _StoredText:
    plain: str = item.findtext(f"{_MAIN}t", "")
    runs = [
        (run.findtext(f"{_MAIN}t", ""), _run_font(run.find(f"{_MAIN}rPr")))
        for run in item.findall(f"{_MAIN}r")
    ]
    return [(plain, None), *runs] if runs else plain


def _run_font(properties: Any) -> Font | None:
    if properties is None:
        return None
    given = {str(one.tag).removeprefix(_MAIN): one.get("val", "1") for one in properties}
    is_struck = given.get("strike") in ("1", "true")
    return Font(given.get("rFont", ""), given.get("vertAlign", ""), is_struck)


def _cell_fonts(book: Any) -> dict[int, Font]:
    """Find the cell styles whose font changes what the cell reads as."""
    fonts = [Font(one.name or "", one.vertAlign or "", bool(one.strike)) for one in book._fonts]
    changing = {
        index: font for index, font in enumerate(fonts) if text_of_runs([("2m", font)]) != "2m"
    }
    styles = enumerate(book._cell_styles)
    return {index: changing[style.fontId] for index, style in styles if style.fontId in changing}


def _parsed_rows(sheet: Any) -> Iterator[Row]:
    """Run openpyxl's parser directly, because its streamed rows drop the runs of inline text."""
    from openpyxl.worksheet._reader import WorkSheetParser

    class Parser(WorkSheetParser):
        def parse_cell(self, element: Any) -> Any:
            if (inline := element.find(f"{_MAIN}is")) is None:
                return super().parse_cell(element)
            element.remove(inline)
            return {**super().parse_cell(element), "value": _stored_text(inline)}

    book, fonts = sheet.parent, _cell_fonts(sheet.parent)
    dates = book.epoch, book._date_formats, book._timedelta_formats
    with sheet._get_source() as source:
        for number, cells in Parser(source, sheet._shared_strings, True, *dates).parse():
            yield number, [_text(cell, fonts) for cell in sheet._get_row(cells)]


def _sheet(sheet: Any) -> Sheet:
    merges = cache(lambda: _merges(sheet))
    return Sheet(
        sheet.title, lambda: with_merges(_rows(sheet), merges()), sheet.sheet_state != "visible"
    )


def _rows(sheet: Any) -> Iterator[Row]:
    rows = _parsed_rows(sheet)
    while True:
        with damage_explained():
            batch = list(islice(rows, _ROWS_AT_ONCE))
        if not batch:
            return
        if batch[-1][0] > LAST_ROW:
            raise CnerError("The sheet has more rows than Excel allows.")
        yield from batch


def _merges(sheet: Any) -> set[Merge]:
    """Find the merged cells, which are listed after the rows and which streaming skips."""
    from openpyxl.utils import column_index_from_string

    merges, tail = set(), b""
    with damage_explained(), sheet._get_source() as source:
        while chunk := source.read(2**20):
            for column, first, last in _MERGE.findall(tail + chunk):
                merges.add(
                    Merge(column_index_from_string(column.decode()) - 1, int(first), int(last))
                )
            tail = chunk[-100:]
    return merges


def _text(cell: Any, fonts: dict[int, Font]) -> str:
    value = cell.value
    if value is None:
        return ""
    font = fonts.get(cell._style_id)
    if isinstance(value, list):
        return text_of_runs((decoded(text), own or font or Font()) for text, own in value)
    text = decoded(value) if isinstance(value, str) else _number(cell)
    return text_of_runs([(text, font)]) if font else text


def _number(cell: Any) -> str:
    text = shown(cell.value)
    return zero_padded(text, cell.number_format) if text[:1].isdigit() else text
