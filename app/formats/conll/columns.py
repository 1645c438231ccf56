"""Work out which columns of a CoNLL file hold its tokens and its tags."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, pairwise

from app.formats.checks.inline_labels import COMMON_LABEL
from app.formats.core.problems import listed
from app.formats.shared.token_files import SCHEME_TAGS
from cner_model.schemes import OUTSIDE
from cner_model.text import CnerError

FLAT_TAG = re.compile(r"(?P<role>[BIMESLU])-(?P<label>[^|\t]+)")
CHINESE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
UNTYPED_LABEL = "Entity"

_SPELLINGS = (
    re.compile(r"(?P<role>[BIMESLU])[-_](?P<label>[^|]+)", re.I),
    re.compile(r"(?P<label>[^|\s]+)[-_](?P<role>[BIMES])"),
)
_BARE_LABEL = re.compile(r"[^\W\d][\w.-]+")
_BLOOD_GROUP = re.compile("(A|B|AB)[型+-]?")
_NUMBER = re.compile(r"\d+([-.:]\d+)?")
_SEPARATORS = ("", ",", ";", "|", "\u3000")
_COLUMN_GAP = re.compile(" +")
# CoNLL-2003 tags phrases, and Chinese corpora tag words, in the same way as entities.
_SYNTAX = re.compile("NP|VP|PP|ADJP|ADVP|SBAR|PRT|CONJP|INTJ|LST|UCP|SEG|CWS|WORD", re.I)
_HEADING = re.compile(
    r"(tokens?|words?|chars?|characters?|text|form|字符?|词语?|单词)|"
    r"((ner|bio|gold|true|pred\w*)_?)?(tags?|labels?)|ner|gold|pred\w*|标签|标注",
    re.I,
)

Cells = Sequence[str]


@dataclass(frozen=True, slots=True)
class Columns:
    """Says which columns of a CoNLL file are read. Positions are counted from 0."""

    width: int
    token: int
    tags: tuple[int, ...]
    bare_labels: bool = False
    """The tags are labels without `B-` and `I-`."""
    numbered_characters: bool = False
    """Each character has its position in its word joined to it, as in `患0`."""
    sentence: int | None = None
    """The column that numbers the sentences, on every row or only on the first of each."""


def cells_of(line: str, separator: str = "") -> list[str]:
    """Split a line at the separator, or without one at tabs or spaces."""
    line = line.rstrip(" \t\r\n")
    if not separator and "\t" not in line:
        return _COLUMN_GAP.split(line.lstrip(" "))
    separator = separator or "\t"
    # Doubled separators stand for a token that is the separator itself.
    if separator != "\t" and line.startswith(2 * separator) and line.count(separator) == 2:
        return [separator, line[2:]] if line[2:] else [""]
    return [cell.strip(" ") for cell in _quoted_cells(line, separator)]


def _quoted_cells(line: str, separator: str) -> list[str]:
    """Split a line whose cells a spreadsheet may have quoted.

    In other files a quotation mark is a token like any other.
    """
    is_token = separator == "\t" and '"' in line.split("\t")
    if '"' in line and not is_token:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, strict=True))
    return line.split(separator)


def separator_of(lines: Sequence[str]) -> str | None:
    """Return the separator under which the lines are clearly tokens and tags, or None.

    An empty separator stands for whitespace.
    """
    for separator in _SEPARATORS:
        if sum(separator in line for line in lines[:20]) > len(lines[:20]) / 2:
            rows = [cells_of(line, separator) for line in lines if line.strip(f"{separator}\r\n")]
            rows = rows[header_rows(rows) :]
            # A table under other headings is left to the reader of tables.
            if _are_clearly_tagged(rows) and (not separator or any(map(standard_tag, rows[0]))):
                return separator
    return None


def header_rows(rows: Sequence[Cells]) -> int:
    """Count the rows at the top that hold a title and the names of the columns."""
    for count, cells in enumerate(rows[:10], 1):
        if sum(bool(_HEADING.fullmatch(cell)) for cell in cells) > 1:
            return count
        if any(map(standard_tag, cells)):
            break
    return 0


def standard_tag(tag: str, bare_labels: bool = False) -> str | None:
    """Spell a tag as `O` or `B-Disease`. Return None for something that is no tag."""
    if tag in ("O", "o", "0"):
        return OUTSIDE
    if any(pattern.fullmatch(tag) for pattern in SCHEME_TAGS.values()):
        return tag
    if tag in ("B", "I", "M", "E", "S"):
        return f"{tag}-{UNTYPED_LABEL}"
    for spelling in _SPELLINGS:
        if parts := spelling.fullmatch(tag):
            return f"{parts['role'].upper()}-{parts['label']}"
    return f"I-{tag}" if bare_labels and _BARE_LABEL.fullmatch(tag) else None


def _are_clearly_tagged(rows: Sequence[Cells]) -> bool:
    """Tell whether rows are tokens with entity tags, and not a list or a table of results."""
    columns = _columns(rows)
    # A row whose token is a space is one cell short.
    fitting = sum(
        len(row) == len(columns) or (len(row) == len(columns) - 1 and bool(standard_tag(row[-1])))
        for row in rows
    )
    if not columns or fitting < 0.7 * len(rows):
        return False
    tagged = [index for index, cells in enumerate(columns) if _surely_holds_tags(cells)]
    others = [index for index in range(len(columns)) if index not in tagged]
    if not tagged or not others:
        return False
    tokens = columns[_token_column(columns, others)]
    # A column of O alone could be blood groups beside names.
    if all(set(columns[index]) == {OUTSIDE} for index in tagged):
        singles = [one for one in tokens if len(one) == 1 and not (one.isascii() and one.isalnum())]
        return len(tokens) > 1 and bool(singles)
    phrases = sum(len(one) > (8 if CHINESE.search(one) else 40) or " " in one for one in tokens)
    return phrases <= len(tokens) / 2


def find_columns(rows: Sequence[Cells], chosen: Sequence[int], text_only: bool) -> Columns:
    """Find the token and tag columns from a file's first rows.

    `chosen` are the tag columns that the person named, counted from 1.
    """
    columns = _columns(rows)
    if not columns:
        return Columns(2, 0, (1,))
    width = len(columns)
    if not all(1 <= number <= width for number in chosen) or len(set(chosen)) == width:
        raise CnerError(
            "The lines have {count} columns. Choose tag columns (--tag-column) among them, "
            "and leave the column of tokens.",
            count=width,
        )
    tagged = [index for index, cells in enumerate(columns) if _holds_tags(cells)][1 - width :]
    tags = sorted({number - 1 for number in chosen}) or _entity_columns(columns, tagged)
    if len(tags) > 1 and not (chosen or text_only):
        raise CnerError(
            "The columns {columns} all hold tags, perhaps a person's and a model's. Choose the one "
            "to read (--tag-column), or several if they are layers of nested entities.",
            columns=listed([index + 1 for index in tags]),
        )
    untagged = [index for index in range(width) if index not in tags]
    token = _token_column(columns, [one for one in untagged if one not in tagged] or untagged)
    tokens = columns[token]
    if {"[CLS]", "[SEP]", "[UNK]"} & set(tokens) or any(re.match(r"##\w", one) for one in tokens):
        raise CnerError(
            "The tokens are a model's word pieces, such as [CLS] or ##ing, so the text cannot be "
            "restored. Import the file that they were made from."
        )
    numbered = all(re.fullmatch(r".\d{1,2}", one) for one in tokens) and any(
        CHINESE.match(one) and one[1:] == "0" for one in tokens
    )
    bare = any(_holds_bare_labels(columns[index]) for index in tags)
    numbering = [
        index for index in untagged if index < token and _numbers_sentences(columns[index])
    ]
    return Columns(width, token, tuple(tags), bare, numbered, max(numbering, default=None))


def _numbers_sentences(cells: Cells) -> bool:
    runs = [cell for cell, _ in groupby(filter(None, cells))]
    is_counted = all(re.fullmatch(r"\D{0,20}\d+", run) for run in runs)
    return is_counted and 0 < len(runs) == len(set(runs)) <= len(cells) / 3


def _columns(rows: Sequence[Cells]) -> list[Cells]:
    """Return the columns of the rows that have the usual width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    return list(zip(*(row for row in rows if len(row) == usual), strict=True))


def _holds_tags(cells: Cells) -> bool:
    counts = Counter(cells)
    tags = sum(count for cell, count in counts.items() if standard_tag(cell))
    is_numbers = all(map(_NUMBER.fullmatch, counts))
    return (tags >= 0.7 * len(cells) and not is_numbers) or _holds_bare_labels(cells)


def _holds_bare_labels(cells: Cells) -> bool:
    labels = set(cells) - {OUTSIDE}
    return (
        bool(labels)
        and cells.count(OUTSIDE) >= max(2, len(cells) / 3)
        and all(_BARE_LABEL.fullmatch(one) and not standard_tag(one) for one in labels)
        and not any(map(_BLOOD_GROUP.fullmatch, labels))
    )


def _surely_holds_tags(cells: Cells) -> bool:
    """Tell whether a column surely holds entity tags.

    S-100 and B-ALL look like tags, but have no O among them and continue no entity.
    """
    if not _holds_tags(cells):
        return False
    if _holds_bare_labels(cells):
        return True
    tags = [standard_tag(cell) or "" for cell in cells]
    if all(len(cell) <= 2 for cell in cells):
        return {"B", "O"} < set(cells) <= set("BIOMES") or set(cells) == {OUTSIDE}
    if any(COMMON_LABEL.fullmatch(tag[2:]) for tag in set(tags) if tag[:1] in ("B", "S")):
        return True
    return OUTSIDE in tags or any(
        first[:1] == "B" and second[:1] in ("I", "M", "E", "L") and first[1:] == second[1:]
        for first, second in pairwise(tags)
    )


def _entity_columns(columns: Sequence[Cells], tagged: Sequence[int]) -> list[int]:
    def is_syntax(cells: Cells) -> bool:
        tags = {tag for cell in set(cells) if (tag := standard_tag(cell))}
        labels = {tag[2:] for tag in tags - {OUTSIDE}}
        is_segmentation = labels == {UNTYPED_LABEL} and OUTSIDE not in tags
        return is_segmentation or (bool(labels) and all(map(_SYNTAX.fullmatch, labels)))

    entities = [index for index in tagged if not is_syntax(columns[index])]
    return entities or list(tagged) or [len(columns) - 1]


def _token_column(columns: Sequence[Cells], candidates: Sequence[int]) -> int:
    """Choose the column of tokens, preferring one with Chinese in it.

    Columns that number the tokens or name their sentence come last.
    """

    def preference(index: int) -> tuple[bool, bool, bool]:
        cells = columns[index]
        changes = sum(first != second for first, second in pairwise(cells))
        return (
            not all(map(_NUMBER.fullmatch, cells)) and not _numbers_sentences(cells),
            changes >= (len(cells) - 1) / 2,
            any(map(CHINESE.search, cells)),
        )

    return max(candidates, key=preference)
