"""Divide the lines of a `csv` or `tsv` file into cells."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from app.formats.core import limits
from app.formats.core.problems import FileError, failing_at
from app.formats.core.reading import ReadContext
from app.formats.tables.grid import OPENING_ROWS, Row, Sheet
from app.formats.tables.layout import is_lone_text_heading
from app.formats.txt import refuse_binary
from cner_model.text import Message

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.I)
_CODE = re.compile(r"[A-Za-z0-9_./#-]{1,60}")


def delimited_sheet(path: Path, context: ReadContext) -> Sheet:
    """Open a delimited text file as one sheet, recognising its separator."""
    opening = context.opening(path, 2**18)
    refuse_binary(opening, context)
    csv.field_size_limit(limits.RECORD_CHARACTERS)
    lines = re.findall(r".*\n|.+", opening)
    separator = _separator(lines)
    is_padded = _is_padded(lines, separator)
    return Sheet("", lambda: _rows(path, context, separator, is_padded))


def _separator(lines: list[str]) -> str:
    """Find the separator that gives the most rows the same width."""
    if lines and (hint := _SEPARATOR_HINT.fullmatch(lines[0])) and hint[1] not in '"\r\n':
        return hint[1]
    if is_lone_text_heading(lines[:OPENING_ROWS]):
        return _NO_SEPARATOR

    def fit(separator: str) -> tuple[bool, int, int]:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = [row for row in islice(reader, OPENING_ROWS) if "".join(row).strip()]
        widths = [len(row) for row in rows if len(row) > 1]
        if not widths:
            return False, 0, 0
        usual = max(widths, key=widths.count)
        top = next(row for row in rows if len(row) == usual)
        return max(map(len, top)) <= 60, widths.count(usual), usual

    return max(_SEPARATORS, key=fit) if any(map("".join(lines).__contains__, _SEPARATORS)) else ","


def _is_padded(lines: list[str], separator: str) -> bool:
    """Tell whether a space follows the separators. If not, a text's first space is its own."""
    rows = [row for row in islice(csv.reader(lines, delimiter=separator), OPENING_ROWS) if row[1:]]
    return separator != "\t" and (
        any(cell.startswith(' "') for row in rows for cell in row[1:])
        or 2 * sum(row[1].startswith(" ") for row in rows) > len(rows)
    )


def _rows(path: Path, context: ReadContext, separator: str, is_padded: bool) -> Iterator[Row]:
    source = context.lines(path)
    taken: list[str] = []
    put_back: deque[str] = deque()

    def next_line() -> str:
        taken.append(put_back.popleft() if put_back else next(source, ""))
        return taken[-1]

    def new_reader() -> Iterator[list[str]]:
        lines = iter(next_line, "")
        return csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=is_padded)

    reader, number, width = new_reader(), 1, 0
    while True:
        taken.clear()
        try:
            cells = next(reader, None)
            if cells is None:
                return
            if len(taken) > 1 and _are_whole_rows(taken, separator, width):
                raise csv.Error
        except csv.Error as error:
            # Databases write tabs without quoting, so there a quotation mark is only text.
            cells = taken[0].rstrip("\r\n").split(separator)
            is_text = (
                _is_unquoted(taken, width)
                if separator == "\t"
                else _quotes_a_word(taken, cells, width)
            )
            if not is_text:
                raise _refusal(error, path, number) from error
            put_back.extendleft(reversed([line for line in taken[1:] if line]))
            del taken[1:]
            reader = new_reader()
        if number > 1 or not _SEPARATOR_HINT.fullmatch(separator.join(cells)):
            yield number, cells
        if any(cells):
            width = len(cells)
        number += len(taken)


def _are_whole_rows(lines: list[str], separator: str, width: int) -> bool:
    """Tell whether the lines of a quoted cell are really rows, caught between two stray marks."""
    rows = [line.split(separator) for line in lines if line.strip()]
    fit = [len(row) == width for row in rows]
    if width < 2 or len(rows) < 2:
        return False
    if _have_like_ids(rows):
        return all(fit) or (separator == "\t" and fit[0] and fit[-1])
    return separator == "\t" and all(fit) and (width > 2 or not _CODE.fullmatch(rows[0][0]))


def _have_like_ids(rows: list[list[str]]) -> bool:
    shapes = {re.sub(r"\d+", "0", row[0]) for row in rows}
    return len(shapes) == 1 and "0" in shapes.pop() and all(_CODE.fullmatch(row[0]) for row in rows)


def _is_unquoted(lines: list[str], width: int) -> bool:
    """Tell whether each of these lines is evidently a row, if its quotation marks are only text."""
    rows = [line.split("\t") for line in lines if line.strip()]
    return (
        width > 1
        and all(len(row) == width for row in rows)
        and (len(rows) == 1 or width > 2 or _have_like_ids(rows))
    )


def _quotes_a_word(lines: list[str], cells: list[str], width: int) -> bool:
    """Tell whether one whole row has only paired marks inside its text, as in "高血压"病史."""
    return (
        len(lines) == 1
        and len(cells) == width
        and not any(cell.count('"') % 2 or re.fullmatch(r' *".*" *', cell) for cell in cells)
    )


def _refusal(error: csv.Error, path: Path, number: int) -> FileError:
    if "field limit" in str(error):
        with failing_at(path, number):
            limits.check_length(limits.LINE_CHARACTERS)
    cause = Message(
        "A quotation mark is not closed, or is not doubled inside a quoted cell. "
        "Mend it, or save the table as .xlsx."
    )
    return FileError(path, number, cause)
