"""Read .xls and .xlsb workbooks with calamine, in a process of its own.

Given a damaged file, calamine can panic or ask for gigabytes, which must not end the window.
"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

from app.formats.core import limits
from app.formats.tables.grid import Merge, Sheet, shown, with_merges
from cner_model.text import CnerError

_SECONDS = 120
_HAS_PASSWORD = 3
_PROGRAM = f"""
import io, json, sys
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

try:
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
except PasswordError:
    sys.exit({_HAS_PASSWORD})
for about in book.sheets_metadata:
    if about.typ == SheetTypeEnum.WorkSheet:
        sheet = book.get_sheet_by_name(about.name)
        numbered = enumerate(sheet.to_python(skip_empty_area=False), 1)
        rows = [(number, row) for number, row in numbered if row.count("") < len(row)]
        hidden = about.visible != SheetVisibleEnum.Visible
        print(json.dumps([about.name, hidden, sheet.merged_cell_ranges, rows], default=str))
"""


def binary_sheets(path: Path) -> list[Sheet]:
    """Return the sheets of an .xls or .xlsb workbook."""
    limits.check_size(path, limits.WHOLE_FILE_BYTES)
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _PROGRAM],
            input=path.read_bytes(),
            capture_output=True,
            timeout=_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired as error:
        raise _unreadable() from error
    if done.returncode == _HAS_PASSWORD:
        raise CnerError("The workbook has a password. Save a copy without the password.")
    if done.returncode:
        raise _unreadable()
    return [_sheet(*json.loads(line)) for line in done.stdout.splitlines()]


def _unreadable() -> CnerError:
    return CnerError(
        "The workbook is damaged or protected. Open it in Excel, and save it as .xlsx without a "
        "password."
    )


def _sheet(name: str, hidden: bool, ranges: Any, values: list[tuple[int, list[object]]]) -> Sheet:
    rows = [(number, list(map(shown, row))) for number, row in values]
    merges = [Merge(left, top + 1, bottom + 1) for (top, left), (bottom, _) in ranges or ()]
    return Sheet(name, partial(with_merges, rows, merges), hidden, knows_merges=ranges is not None)
