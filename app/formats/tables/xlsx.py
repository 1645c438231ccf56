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
from app.formats.tables.cells import decoded
from app.formats.tables.grid import LAST_ROW, Merge, Row, Sheet, shown, with_merges
from cner_model.text import CnerError

_ZERO_PADDED = re.compile(r"(0{2,40})(?:_.|;.*)?")
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_ROWS_AT_ONCE = 256


@contextmanager
def xlsx_sheets(path: Path) -> Iterator[list[Sheet]]:
    with path.open("rb") as stream:
        with damage_explained():
            book = _load(stream)
        with closing(book):
            yield list(map(_sheet, book.worksheets))


def _load(stream: IO[bytes]) -> Any:
    # openpyxl is slow to import.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

    item, plain, run = (f"{{{SHEET_MAIN_NS}}}{name}" for name in ("si", "t", "r"))

    class Reader(ExcelReader):
        def read_strings(self) -> None:
            """Keep the strings as stored. openpyxl half decodes them, so that `decoded` cannot."""
            package: Any = self.package
            if part := package.find(SHARED_STRINGS):
                with self.archive.open(part.PartName[1:]) as source:
                    for _, node in etree.iterparse(source, tag=item, resolve_entities=False):
                        holders = (node, *node.findall(run))
                        text = "".join(one.findtext(plain, "") for one in holders)
                        self.shared_strings.append(text)
                        node.clear()
                        if node.getprevious() is not None:
                            del node.getparent()[0]

    reader = Reader(stream, read_only=True, data_only=True, keep_links=False)
    reader.read()
    return reader.wb


def _sheet(sheet: Any) -> Sheet:
    merges = cache(lambda: _merges(sheet))
    return Sheet(
        sheet.title, lambda: with_merges(_rows(sheet), merges()), sheet.sheet_state != "visible"
    )


def _rows(sheet: Any) -> Iterator[Row]:
    # Many programs state a wrong size, and openpyxl would stop at it.
    sheet.reset_dimensions()
    numbered = enumerate(sheet.iter_rows(), 1)
    while True:
        with damage_explained():
            batch = [(n, list(map(_text, cells))) for n, cells in islice(numbered, _ROWS_AT_ONCE)]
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


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return decoded(value or "")
    text = shown(value)
    padded = text.isdigit() and _ZERO_PADDED.fullmatch(cell.number_format)
    return text.zfill(len(padded[1])) if padded else text
