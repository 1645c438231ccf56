"""Write ranges, pairs and sections in one cell of our workbook, and read them back."""

import json
import re
from collections.abc import Iterable, Iterator

from app.formats.core.problems import excerpt
from cner_model.text import CnerError, Section

CONTINUED = "text continued"
"""From this column on, cells carry on a text that was too long for one."""
EXCEPT = " except for "
"""Stands between a record's status and its open layers."""
MODEL_LABELLED = "model-labelled"

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_NEEDS_QUOTING = re.compile(r'^["\s]|\s$|[\x00-\x09\x0b-\x1f]')
_PAIR = re.compile(rf"({_QUOTED}|[^=]*+)=({_QUOTED}|.*?)(?:; ?(?={_QUOTED}=|[^=;]*+=)|\Z)", re.S)
_UNQUOTED_PAIR = re.compile(r"([^=]*+)=(.*?)(?:; (?=[^=;]*+=)|\Z)", re.S)
_SECTION = re.compile(rf"({_QUOTED}|.*?) ?(\d{{1,9}})-(\d{{1,9}})(?:; ?|\Z)", re.S)
_RANGE = re.compile(r"\s*(\d{1,9})-(\d{1,9})\s*(?:[;；]|\Z)")
_POINTER = re.compile(r"… \[Long values (\d{1,9})\]\Z")
_LINE_ENDS = re.compile("[\r\n]+")


def quoted(value: str, separators: str = "") -> str:
    """Write a value as it is, or as a JSON string where it would not come back otherwise."""
    is_plain = not (_NEEDS_QUOTING.search(value) or any(map(value.__contains__, separators)))
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def unquoted(cell: str) -> str:
    if not cell.startswith('"'):
        return cell
    try:
        return str(json.loads(cell, strict=False))
    except ValueError:
        # Someone typed a quotation.
        return cell


def written_ranges(ranges: Iterable[tuple[int, int]]) -> str:
    return ";".join(f"{start}-{end}" for start, end in ranges)


def ranges_in(cell: str) -> list[tuple[int, int]]:
    return [(int(start), int(end)) for start, end in _items(_RANGE, cell, "0-2;5-7")]


def written_pairs(pairs: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{quoted(name, ';=')}={quoted(value, ';')}" for name, value in pairs)


def pairs_in(cell: str, has_quoting: bool) -> list[tuple[str, str]]:
    """Parse `name=value; name=value`. Workbooks of version 0.1 have no quoting."""
    if not has_quoting:
        return [(name, value) for name, value in _items(_UNQUOTED_PAIR, cell, "a=1; b=2")]
    return [(unquoted(name), unquoted(value)) for name, value in _items(_PAIR, cell, "a=1; b=2")]


def written_sections(sections: Iterable[Section]) -> str:
    return "; ".join(f"{quoted(name, ';')} {start}-{end}" for name, start, end in sections)


def sections_in(cell: str) -> list[Section]:
    items = _items(_SECTION, cell, "A 0-5; B 6-9")
    return [Section(unquoted(name), int(start), int(end)) for name, start, end in items]


def line_ends(text: str) -> str:
    """List a text's line ends if it has a CR, which a spreadsheet may drop when it saves."""
    if "\r" not in text:
        return ""
    return " ".join(_LINE_ENDS.findall(text)).replace("\r", "r").replace("\n", "n")


def with_line_ends(text: str, cell: str) -> str:
    """Put the listed line ends back, unless someone has since added or removed a line."""
    ends = cell.replace("r", "\r").replace("n", "\n").split(" ")
    lines = _LINE_ENDS.split(text)
    if len(ends) != len(lines) - 1 or not all(map(_LINE_ENDS.fullmatch, ends)):
        return text
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))


def long_value_pointer(value: str, number: int) -> str:
    """Return the start of a value, followed by its number in the sheet of long values."""
    return f"{value[:200]}… [Long values {number}]"


def long_value_number(cell: str) -> str | None:
    """Return the number that `long_value_pointer` put in a cell, or None."""
    found = _POINTER.search(cell[-40:]) if cell.endswith("]") else None
    return found[1] if found else None


def _items(pattern: re.Pattern[str], cell: str, example: str) -> Iterator[tuple[str, ...]]:
    position = 0
    while position < len(cell):
        found = pattern.match(cell, position)
        if not found:
            raise CnerError(
                "“{value}” cannot be read. Write it like this, as text: {example}",
                value=excerpt(cell),
                example=example,
            )
        yield found.groups()
        position = found.end()
