"""Refuse the rows that a separator, a line break or a spreadsheet has damaged."""

import re
from collections.abc import Sequence

from app.formats.core.problems import excerpt
from app.formats.tables.grid import EXACT_DIGITS, trimmed
from cner_model.text import CnerError

_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d\d", re.I)
_ERROR_VALUE = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|N/A)|Err:5\d\d")
_ID = re.compile(r"[A-Za-z_./#-]{0,20}\d[A-Za-z0-9_./#-]{0,60}")
_SENTENCE_MARK = re.compile("[，。；、：！？]|[.,;:] ")
_FOOTER = re.compile(
    r"[#(（*\s]*(合计|总计|小计|共|制表|填表|打印|导出|统计|审核|备?注|说明|(数据)?来源|第.*页|"
    r"(grand |sub)?total|notes?\b|source|generated|exported|printed|page|end of|fuente|notas?\b|"
    r"[\d,]+ (rows?|records?|filas|行|条))",
    re.I,
)
_TOTAL = re.compile(r"\s*([合总小共] ?计|(grand |sub)?total)[:：]?\s*", re.I)


class DelimitedRows:
    """Checks a `csv` file's rows against its header, since nothing else holds a cell together."""

    def __init__(
        self, header: list[str], body: Sequence[list[str]], text_columns: Sequence[int]
    ) -> None:
        self._named = len(trimmed(header))
        self._text_is_last = text_columns[0] == self._named - 1
        self._text_is_first = text_columns[0] == 0
        # Some programs end every row but the header with a separator.
        usual = min(map(len, body)) if len(body) > 1 else 0
        self._widest = max(len(header), usual)

    def check(self, cells: list[str], following: list[str] | None) -> None:
        # An empty cell too many may be a blank last column that was pushed out.
        is_pushed_out = len(cells) > self._widest and not self._text_is_last
        if len(trimmed(cells)) > self._named or (is_pushed_out and cells[self._named - 1].strip()):
            raise too_many_cells()
        if following is not None and self.goes_on(cells, following):
            raise CnerError(
                "The row seems to go on in the next line, at “{words}”. "
                "Put quotation marks round a text that holds a line break.",
                words=excerpt(following[0], 20),
            )

    def goes_on(self, cells: list[str], following: list[str]) -> bool:
        """Tell whether the next line continues this row, because it has words in place of an id."""
        start = following[0].strip()
        if self._text_is_first or not any(map(str.isalnum, start)) or _ID.fullmatch(start):
            return False
        if not _ID.fullmatch(cells[0].strip()) or start.startswith('="'):
            return False
        is_short = len(following) < self._named
        return (is_short or bool(_SENTENCE_MARK.search(start))) and not _FOOTER.match(start)


def is_total(cells: list[str], texts: Sequence[str]) -> bool:
    """Tell whether a row only counts the rows above it."""
    is_count = all(len(text) < 15 and re.search(r"\d", text) for text in texts)
    return is_count and _TOTAL.fullmatch(next(filter(str.strip, cells), "")) is not None


def too_many_cells() -> CnerError:
    return CnerError(
        "The row has more cells than the header. "
        "Put quotation marks round a text that holds the separator."
    )


def identifier(cell: str) -> str:
    """Read an id. Hospital systems keep its leading zeros from Excel by writing `="007"`."""
    value = cell.strip()
    if value.startswith('="') and value.endswith('"'):
        return value[2:-1]
    if _ROUNDED_NUMBER.fullmatch(value):
        raise _rounded(value)
    check_no_error(value)
    return value


def check_long_ids(ids: Sequence[str]) -> None:
    """Refuse ids that a spreadsheet rounded and then wrote out in full, with zeros at the end."""
    long = {one for one in map(str.strip, ids) if one.isdecimal() and len(one) > EXACT_DIGITS}
    ends = [one.lstrip("0")[EXACT_DIGITS:] for one in long]
    # Four zeros by chance are one case in 10,000.
    if sum(map(len, ends)) > 3 and not "".join(ends).strip("0"):
        raise _rounded(min(long))


def check_no_error(cell: str) -> None:
    """Raise if a cell holds a spreadsheet's error value, such as `#NAME?`."""
    if _ERROR_VALUE.fullmatch(cell):
        raise CnerError(
            "A spreadsheet has put the error {value} in place of the text or the id. "
            "Export the table again, with the column as text.",
            value=cell,
        )


def _rounded(value: str) -> CnerError:
    return CnerError(
        "A spreadsheet has rounded the id to {value}. Export the column as text.",
        value=excerpt(value),
    )
