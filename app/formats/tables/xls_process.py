"""Turn the .xls workbook on standard input into plain values on standard output.

This runs as a process of its own, because xlrd can loop and fill the memory on a damaged file.
The only argument is the most memory that it may use, in bytes.
"""

import marshal
import os
import sys
import time
from functools import partial
from threading import Thread
from typing import Any

import psutil
import xlrd

HAS_PASSWORD = 3
_SHIFTS = {1: "superscript", 2: "subscript"}


def _end_above(memory: int) -> None:
    process = psutil.Process()
    while process.memory_info().rss < memory:
        time.sleep(0.05)
    os._exit(1)


def _sheet(sheet: Any) -> tuple[object, ...]:
    rows = []
    for row in range(sheet.nrows):
        cells = [
            (column, cell.ctype, cell.value, cell.xf_index, runs)
            for column, cell in enumerate(sheet.row(row))
            if cell.value != ""
            for runs in [sheet.rich_text_runlist_map.get((row, column))]
        ]
        if cells:
            rows.append((row + 1, cells))
    return sheet.name, bool(sheet.visibility), sheet.merged_cells, rows


def _main() -> None:
    Thread(target=_end_above, args=[int(sys.argv[1])], daemon=True).start()
    # A long text is stored in pieces, which xlrd decodes one by one. The two halves of a rare
    # character may lie in different pieces, so they are let through, to be joined later.
    xlrd.book.unicode = xlrd.sheet.unicode = partial(str, errors="surrogatepass")
    content = sys.stdin.buffer.read()
    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=sys.stderr
        )
    except xlrd.XLRDError as error:
        # An .xlsx with a password is stored in the same kind of container as an .xls.
        is_locked = "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in content
        sys.exit(HAS_PASSWORD if is_locked else 1)
    fonts = [
        (font.name, _SHIFTS.get(font.escapement, ""), bool(font.struck_out))
        for font in book.font_list
    ]
    formats = {key: one.format_str or "" for key, one in book.format_map.items()}
    styles = [(style.font_index, formats.get(style.format_key, "")) for style in book.xf_list]
    sheets = list(map(_sheet, book.sheets()))
    sys.stdout.buffer.write(marshal.dumps((fonts, styles, book.datemode, sheets)))


if __name__ == "__main__":
    _main()
