"""Store text in workbook cells so that it comes back unchanged."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from openpyxl.cell import Cell

CELL_CHARACTERS = 32_767
"""The longest text in a cell, in UTF-16 units. openpyxl silently cuts a longer one."""

# What XML cannot hold or would alter, and an underscore that would be read as an escape.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f])")
_NEEDS_ESCAPING = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff_&<>]")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_LONGEST_ESCAPE = len("_x0000_")
SURELY_FITS = CELL_CHARACTERS // _LONGEST_ESCAPE


def safe_cell(sheet: Any, value: str | float | None) -> "Cell":
    """Make a cell for `sheet.append`.

    Text stays text, so `=1+1` is no formula. Text too long for a cell is cut and ends in `…`;
    `cell_sized` divides it instead.
    """
    from openpyxl.cell import WriteOnlyCell

    if not isinstance(value, str):
        return WriteOnlyCell(sheet, value)
    cell = WriteOnlyCell(sheet, stored_text(value))
    cell.data_type = "s"
    return cell


def stored_text(text: str) -> str:
    """Escape a text as a cell stores it, and cut it to fit."""
    first, *rest = cell_sized(text)
    return _encoded(f"{first[:-1]}…" if rest else first)


def text_as_xml(text: str) -> str:
    """Return `stored_text` as it stands in a sheet's XML."""
    if len(text) <= SURELY_FITS and not _NEEDS_ESCAPING.search(text):
        return text
    return stored_text(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def cell_sized(text: str) -> list[str]:
    """Divide a text into the fewest pieces that each fit in a cell."""
    pieces = []
    while len(text) > SURELY_FITS:
        end = min(len(text), CELL_CHARACTERS)
        while (excess := _stored_length(text[:end]) - CELL_CHARACTERS) > 0:
            end -= -(-excess // _LONGEST_ESCAPE)
        if end == len(text):
            break
        pieces.append(text[:end])
        text = text[end:]
    return [*pieces, text]


def decoded(stored: str) -> str:
    """Undo the `_x000D_` escapes of a cell's stored text."""
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), stored) if "_x" in stored else stored


def _encoded(text: str) -> str:
    return _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _stored_length(text: str) -> int:
    return len(_encoded(text).encode("utf-16-le")) // 2
