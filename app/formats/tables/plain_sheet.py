"""Write a sheet of plain text and numbers, several times faster than openpyxl's cells allow."""

from collections.abc import Sequence
from typing import IO
from xml.sax.saxutils import escape

from openpyxl.utils import get_column_letter
from openpyxl.xml.constants import SHEET_MAIN_NS

from app.formats.tables.cells import stored_text

_TOP = (
    f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetViews><sheetView workbookViewId="0">'
    '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>'
    '</sheetView></sheetViews><sheetFormatPr baseColWidth="16" defaultRowHeight="15"/><sheetData>'
)


class PlainSheet:
    """A sheet's XML, with its first row and column frozen. Text is never taken for a formula."""

    def __init__(self, file: IO[bytes], heading_style: int) -> None:
        self.file = file
        self.rows = 0
        self._heading_style = heading_style
        file.write(_TOP.encode())

    def append(self, row: Sequence[str | float | None]) -> None:
        self.rows += 1
        style = f' s="{self._heading_style}"' if self.rows == 1 else ""
        cells = "".join(
            f'<c r="{get_column_letter(number)}{self.rows}"{style}{_content(value)}</c>'
            for number, value in enumerate(row, 1)
            if value is not None and value != ""
        )
        self.file.write(f'<row r="{self.rows}">{cells}</row>'.encode())

    def close(self) -> None:
        self.file.write(b"</sheetData></worksheet>")


def _content(value: str | float) -> str:
    if isinstance(value, str):
        return f' t="inlineStr"><is><t xml:space="preserve">{escape(stored_text(value))}</t></is>'
    return f"><v>{value}</v>"
