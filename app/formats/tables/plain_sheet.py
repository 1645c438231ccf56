"""Write a sheet of plain text and numbers, several times faster than openpyxl's cells allow."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from openpyxl.utils import get_column_letter
from openpyxl.xml.constants import SHEET_MAIN_NS

from app.formats.tables.cells import text_as_xml

_FROZEN_ROW = (
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    '<selection pane="bottomLeft" activeCell="A1" sqref="A1"/>'
)
_FROZEN_ROW_AND_COLUMN = (
    '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>'
)
_MARGINS = '<pageMargins left="0.75" right="0.75" top="1" bottom="1" header="0.5" footer="0.5"/>'


@dataclass(frozen=True, slots=True)
class SheetLayout:
    """How a sheet looks. Its first row is always bold and frozen."""

    widths: Sequence[int] = ()
    """The widths of the first columns, in characters."""
    other_width: int = 16
    hidden: Sequence[int] = ()
    """The hidden ones among those columns, counted from 0."""
    freezes_column: bool = True
    has_filter: bool = False
    wraps: bool = False

    @property
    def filter_range(self) -> str | None:
        return f"A1:{get_column_letter(len(self.widths))}1" if self.has_filter else None


class PlainSheet:
    """A sheet's XML. Text is never taken for a formula."""

    def __init__(
        self, file: IO[bytes], layout: SheetLayout, heading_style: int, body_style: int
    ) -> None:
        self.file = file
        self.rows = 0
        self._layout = layout
        self._styles = [f' s="{one}"' if one else "" for one in (heading_style, body_style)]
        self._letters: list[str] = []
        file.write(_top(layout).encode())

    def append(self, row: Sequence[str | float | None]) -> None:
        self.rows += 1
        if len(row) > len(self._letters):
            self._letters = [get_column_letter(at + 1) for at in range(len(row))]
        rest = f'{self.rows}"{self._styles[self.rows > 1]}'
        cells = [
            f'<c r="{letter}{rest} t="inlineStr"><is><t xml:space="preserve">{text_as_xml(value)}'
            "</t></is></c>"
            if isinstance(value, str)
            else f'<c r="{letter}{rest}><v>{value}</v></c>'
            for letter, value in zip(self._letters, row, strict=False)
            if value is not None and value != ""
        ]
        self.file.write(f'<row r="{self.rows}">{"".join(cells)}</row>'.encode())

    def close(self) -> None:
        filtered = self._layout.filter_range
        auto_filter = f'<autoFilter ref="{filtered}"/>' if filtered else ""
        self.file.write(f"</sheetData>{auto_filter}{_MARGINS}</worksheet>".encode())


def _top(layout: SheetLayout) -> str:
    pane = _FROZEN_ROW_AND_COLUMN if layout.freezes_column else _FROZEN_ROW
    columns = "".join(
        f'<col min="{at + 1}" max="{at + 1}" width="{width}" customWidth="1" '
        f'hidden="{at in layout.hidden:d}"/>'
        for at, width in enumerate(layout.widths)
    )
    return (
        f'<worksheet xmlns="{SHEET_MAIN_NS}">'
        f'<sheetViews><sheetView workbookViewId="0">{pane}</sheetView></sheetViews>'
        f'<sheetFormatPr baseColWidth="{layout.other_width}" defaultRowHeight="15"/>'
        f"{columns and f'<cols>{columns}</cols>'}<sheetData>"
    )
