"""Read terminologies: tables with a code and its name on each row."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from app.formats.core.headings import heading_key
from app.formats.core.problems import FaultyFilesError, FileError, excerpt, failing_at, listed
from app.formats.core.reading import ReadContext
from app.formats.tables.grid import Row
from app.formats.tables.sheets import WORKBOOK_SUFFIXES, open_sheets, sheets_named
from cner_model.text import CnerError, Message, Progress, no_progress

_CODE_HEADING = re.compile(
    r".*(编码|代码|编号|码|code|codigo)|(icd|cie|snomed|loinc|atc)\w{0,6}|(concept)?id|cui|sctid"
)
_NAME_HEADING = re.compile(
    ".*(名称|名稱|名|术语|描述|诊断|疾病|手术|操作|药品|name|term|title|description|display|label)|"
    "nombre|descripcion|termino|diagnosis|disease|procedure"
)
_TYPING_AID = re.compile(".*(助记|助記|拼音|五笔|五筆|简拼|首字母|速查|pinyin).*")
_SECOND_CODE = re.compile("(附加|附|星号)(编码|代码|码)")
_CODE = re.compile(r"(?=.*\d)[A-Za-z0-9][A-Za-z0-9.:_/+*†#-]{0,39}")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_SPOILT = re.compile(
    rf"(19|20)\d\d([-/])\d\d?\2\d\d?( [\d:]+)?|\d\d?/\d\d?/(19|20)\d\d|\d\d?月\d\d?日|"
    rf"\d\d?-{_MONTH}|{_MONTH}-\d\d|\d(\.\d+)?E\+\d\d",
    re.I,
)
"""What a spreadsheet makes of a code that it takes for a date or a long number."""
_HEADER_ROWS = 30
_SAMPLED_ROWS = 2000
_LONGEST_CELL = 1000
_ROWS_BETWEEN_REPORTS = 1000


@dataclass(frozen=True, slots=True)
class CodeSheet:
    """The rows of one sheet below its headings, and which columns have the codes and the names."""

    path: Path
    name: str
    headings: Sequence[str]
    """One for each column. A column without a heading has its number, counted from 1."""
    rows: Sequence[Row]
    code_column: int | None
    name_column: int | None

    def with_columns(self, code: str | None, name: str | None) -> "CodeSheet":
        """Return the sheet with the columns that a person chose, by heading or by number."""
        return replace(
            self,
            code_column=self.code_column if code is None else self._column(code),
            name_column=self.name_column if name is None else self._column(name),
        )

    def concepts(self, context: ReadContext) -> list[tuple[str, str]]:
        """Return the distinct pairs of a code and a name. A code may have several names."""
        if self.code_column is None or self.name_column in (None, self.code_column):
            raise CnerError(
                "{file}: a column of codes and a column of names were not found. Choose them "
                "from {columns}: one for the codes (--code-column), and one for the names "
                "(--name-column).",
                file=self.path,
                columns=listed(self.headings),
            )
        try:
            found = dict.fromkeys(filter(None, (self._concept(row, context) for row in self.rows)))
        except FileError as error:
            raise FaultyFilesError([*context.problems, error.problem]) from None
        if context.problems and not (context.options.skip_bad and found):
            raise FaultyFilesError(context.findings.problems, can_skip=bool(found))
        if not found:
            raise CnerError("{file}: no row has both a code and a name.", file=self.path)
        return list(found)

    def code_and_name(self, cells: Sequence[str]) -> tuple[str, str]:
        code = _cell(cells, self.code_column)
        # Chinese ICD tables put the second half of a code such as A01.001+K77.0* in its own column.
        following = (self.code_column or 0) + 1
        if following != self.name_column and _is_second_code(_cell(self.headings, following)):
            code += _cell(cells, following)
        return code, _cell(cells, self.name_column)

    def _concept(self, row: Row, context: ReadContext) -> tuple[str, str] | None:
        number, cells = row
        code, name = self.code_and_name(cells)
        if not (code and name):
            left_out = Message("Rows without a code or without a name were left out")
            context.warn(left_out, f"{self.path.name}:{number}")
        elif _SPOILT.fullmatch(code):
            cause = Message(
                "A spreadsheet seems to have turned a code into the date or rounded number "
                "“{code}”. Format the column as text, and enter the code again.",
                code=code,
            )
            context.report_problem(self.path, number, cause)
        elif len(code) + len(name) > _LONGEST_CELL:
            cause = Message("“{text}” is too long for a code and name.", text=excerpt(code + name))
            context.report_problem(self.path, number, cause)
        elif code != _cell(self.headings, self.code_column):
            return code, name
        return None

    def _column(self, wanted: str) -> int:
        keys = list(map(heading_key, self.headings))
        if wanted in self.headings:
            return self.headings.index(wanted)
        if heading_key(wanted) in keys:
            return keys.index(heading_key(wanted))
        if wanted.isdecimal() and 0 < int(wanted) <= len(keys):
            return int(wanted) - 1
        raise CnerError(
            "{file} has no column “{name}”. Its columns are: {columns}.",
            file=self.path,
            name=wanted,
            columns=listed(self.headings, 30),
        )


def read_code_sheets(
    path: Path, context: ReadContext, progress: Progress = no_progress
) -> list[CodeSheet]:
    """Read a file's sheets. The first is the longest one whose columns are recognised."""
    kind = "xlsx" if path.suffix.lower() in WORKBOOK_SUFFIXES else "csv"
    found = []
    try:
        with failing_at(path), open_sheets(path, kind, context) as sheets:
            for sheet in sheets_named(sheets, context.options.table.sheet):
                rows: list[Row] = []
                for row in sheet.rows():
                    if not len(rows) % _ROWS_BETWEEN_REPORTS:
                        progress(Message("Reading row {number}", number=row[0]), 0, 0)
                    rows.append(row)
                if rows:
                    found.append(_recognised(path, sheet.name, rows))
    except FileError as error:
        raise FaultyFilesError([error.problem]) from None
    if not found:
        raise CnerError("{file}: no row has both a code and a name.", file=path)
    return sorted(
        found, key=lambda one: (None in (one.code_column, one.name_column), -len(one.rows))
    )


def _recognised(path: Path, name: str, rows: list[Row]) -> CodeSheet:
    if 2 * sum(len(cells) == 1 for _, cells in rows) > len(rows):
        # A text file may have only a space between a code and its name.
        rows = [(number, ",".join(cells).split(maxsplit=1)) for number, cells in rows]
    top = next((at for at, (_, cells) in enumerate(rows[:_HEADER_ROWS]) if _is_header(cells)), -1)
    body = rows[top + 1 :]
    sample = [cells for _, cells in body[:: max(1, len(body) // _SAMPLED_ROWS)]]
    width = max(len(cells) for _, cells in rows)
    columns = [[text for cells in sample if (text := _cell(cells, at))] for at in range(width)]
    header = rows[top][1] if top >= 0 else []
    if header:
        codes, names = _headed(header, _CODE_HEADING), _headed(header, _NAME_HEADING)
    else:
        codes = [at for at in range(width) if _mostly(columns[at], _CODE.fullmatch)]
        names = [at for at in range(width) if at not in codes and _mostly(columns[at], _has_letter)]
    # Of chapter, category and diagnosis columns, the finest has the most distinct values.
    code = max(
        codes, key=lambda at: (not _is_serial(columns[at]), len({*columns[at]})), default=None
    )
    name_column = _best_name(columns, names, code or 0)
    if not header and code is not None:
        first = next(at for at, row in enumerate(rows) if _CODE.fullmatch(_cell(row[1], code)))
        body, header = rows[first:], rows[first - 1][1] if first else []
    headings = [_cell(header, at) or str(at + 1) for at in range(width)]
    return CodeSheet(path, name, headings, body, code, name_column)


def _best_name(columns: Sequence[Sequence[str]], names: Sequence[int], code: int) -> int | None:
    """Choose among the most varied columns: Chinese before Latin, then the next after the code."""
    most = max((len({*columns[at]}) for at in names), default=0)
    return max(
        (at for at in names if len({*columns[at]}) >= 0.9 * most),
        key=lambda at: (not _mostly(columns[at], str.isascii), at > code, -abs(at - code)),
        default=None,
    )


def _is_header(cells: Sequence[str]) -> bool:
    return bool(_headed(cells, _CODE_HEADING) and _headed(cells, _NAME_HEADING)) and not any(
        _CODE.fullmatch(cell.strip()) and not _CODE_HEADING.fullmatch(heading_key(cell))
        for cell in cells
    )


def _headed(cells: Sequence[str], heading: re.Pattern[str]) -> list[int]:
    keys = enumerate(map(heading_key, cells))
    return [at for at, key in keys if heading.fullmatch(key) and not _TYPING_AID.fullmatch(key)]


def _is_second_code(heading: str) -> bool:
    return bool(_SECOND_CODE.fullmatch(heading_key(heading)))


def _is_serial(column: Sequence[str]) -> bool:
    """Tell whether the column only numbers the rows."""
    numbers = [int(text) for text in column if text.isdecimal() and len(text) < 10]
    is_rising = numbers == sorted(numbers) and 2 * len(numbers) > len(column)
    return is_rising and column[0] in ("0", "1")


def _mostly(column: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(text)) for text in column) > len(column)


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _cell(cells: Sequence[str], column: int | None) -> str:
    """Return a cell on one line, without the invisible characters that pasting leaves in it."""
    text = " ".join(cells[column].split()) if column is not None and column < len(cells) else ""
    if text.isprintable():
        return text
    return "".join(
        one for one in text if unicodedata.category(one) not in ("Cc", "Cf", "Cs")
    ).strip()
