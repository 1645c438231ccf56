"""Read CoNLL files and their dialects, such as BIOES and BMES."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, islice, pairwise, repeat
from pathlib import Path
from typing import NamedTuple

from app.formats.conll.columns import (
    CHINESE,
    FLAT_TAG,
    Columns,
    cells_of,
    find_columns,
    header_rows,
    separator_of,
    standard_tag,
)
from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import FileError, excerpt
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.shared.token_files import SCHEME_TAGS, split_of
from cner_model.schemes import OUTSIDE, SCHEMES
from cner_model.text import CnerError, Entity, Fragment, Message, Record

_RECOGNITION_LINES = 1_000
_OPENING_LINES = 5_000
_LONG_RUN = 10_000
"""More tokens than this without a blank line are not one sentence."""
_SENTENCE_ENDS = set("。！？!?.")
_WORD_BOUNDARY = re.compile(r"[^\W\d]{2}|\d{2}")

_standard_tag = lru_cache(maxsize=4096)(standard_tag)


class _Row(NamedTuple):
    line: int
    token: str
    tags: tuple[str, ...] | None
    """The tag in each chosen column, or None for a faulty line."""


def looks_like(opening: str) -> bool:
    """Tell whether the start of a file is plainly tokens and tags."""
    lines = [line for line in opening.split("\n")[:_RECOGNITION_LINES] if not _holds_no_token(line)]
    return separator_of(lines) is not None


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    """Yield a record for each sentence, since the format has no record names or original text."""
    names = (f"{source.path.stem}-{number}" for number in count(1))
    sentences = _sentences(source.path, _rows(source.path, context))
    for name, rows in zip(names, sentences, strict=False):
        with context.at(source.path, rows[0].line):
            text, tokens = _joined([row.token for row in rows])
            builder = RecordBuilder(context, name, text)
            tagged = not context.options.text_only and all(row.tags for row in rows)
            if tagged:
                layers = zip(*(row.tags or () for row in rows), strict=True)
                _add_entities(builder, source.path, rows[0].line, tokens, layers)
            if text.strip():
                yield replace(builder.record(None if tagged else ()), split=split_of(source.path))


def _rows(path: Path, context: ReadContext) -> Iterator[_Row | None]:
    """Yield the file's tokens, and None where a sentence ends."""
    lines = enumerate(context.lines(path), 1)
    opening = list(islice(lines, _OPENING_LINES))
    written = [(number, line) for number, line in opening if not _holds_no_token(line)]
    separator = separator_of([line for _, line in written[:_RECOGNITION_LINES]]) or ""
    filled = [(number, cells_of(line, separator)) for number, line in written]
    filled = [(number, cells) for number, cells in filled if any(cells)]
    rows, options = [cells for _, cells in filled], context.options
    above = header_rows(rows)
    header = filled[above - 1][0] if above else 0
    columns = find_columns(rows[above:], options.tag_columns, options.text_only)
    sentence = ""
    for number, line in chain(opening[header:], lines):
        # A spreadsheet saves a blank row as its separators.
        if not _holds_no_token(line) and line.strip(f"{separator}\r\n"):
            cells = cells_of(line, separator)
            row = _row(number, line, cells, columns)
            if (
                columns.sentence is not None
                and row.tags
                and cells[columns.sentence] not in ("", sentence)
            ):
                sentence = cells[columns.sentence]
                yield None
            if row.tags is None and not options.text_only:
                cause = Message(
                    "The line is not a token with a tag such as O or B-Disease, in the "
                    "{count} columns that the other lines have: “{line}”.",
                    count=columns.width,
                    line=excerpt(" ".join(line.split())),
                )
                context.report_problem(path, number, cause)
            yield row
        elif not line.startswith("#"):
            yield None


def _row(number: int, line: str, cells: list[str], columns: Columns) -> _Row:
    at = columns.token
    # A token that is a space cannot be told from the spaces around it.
    if len(cells) == columns.width - 1 and (line[0] == " " if at == 0 else "   " in line):
        cells.insert(at, " ")
    elif len(cells) > columns.width == 2 and at == 0 and "\t" not in line:
        is_phrase = not any(_standard_tag(cell) for cell in cells[1:-1])
        cells = [" ".join(cells[:-1]), cells[-1]] if is_phrase else cells
    token = cells[min(at, len(cells) - 1)] or " "
    if columns.numbered_characters:
        token = token[0]
    if len(cells) != columns.width:
        return _Row(number, token, None)
    tags = tuple(_standard_tag(cells[index], columns.bare_labels) or "" for index in columns.tags)
    return _Row(number, token, tags if all(tags) else None)


def _sentences(path: Path, all_rows: Iterable[_Row | None]) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    is_long = False
    for row in chain(all_rows, [None]):
        if row is None:
            yield from _divided(rows) if is_long else filter(None, [rows])
            rows, is_long = [], False
            continue
        rows.append(row)
        if len(rows) > _LONG_RUN and _is_outside(row):
            *whole, rest = _divided(rows)
            yield from whole or [rest]
            rows, is_long = rest if whole else [], True
        elif len(rows) > limits.SENTENCE_TOKENS:
            cause = Message(
                "The sentence has more tokens than the limit of {limit:,}. "
                "Put blank lines between sentences.",
                limit=limits.SENTENCE_TOKENS,
            )
            raise FileError(path, rows[0].line, cause)


def _divided(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Divide a long run of tokens after each full stop that is outside entities and numbers."""
    start = 0
    for end, (row, following) in enumerate(pairwise(rows), 1):
        is_end = row.token in _SENTENCE_ENDS and not (row.token == "." and len(following.token) < 2)
        if is_end and _is_outside(row) and following.token not in "”’」）)":
            yield rows[start:end]
            start = end
    if rows:
        yield rows[start:]


def _is_outside(row: _Row) -> bool:
    return all(tag == OUTSIDE for tag in row.tags or ())


def _holds_no_token(line: str) -> bool:
    """Tell whether a line is blank, a comment or a `-DOCSTART-` line, and so holds no token."""
    if line.startswith("#"):
        words = re.split(r"[\s,;|]+", line.strip())
        is_token = len(words) > 1 and "=" not in words and len(words[0]) < 30
        return not (is_token and ("\t" in line or (_standard_tag(words[-1]) and words[-1] != "0")))
    return not line.strip() or line.startswith("-DOCSTART-")


def _joined(words: Sequence[str]) -> tuple[str, list[Fragment]]:
    """Join tokens into a text, and return it with each token's offsets.

    Words are joined by spaces. In Chinese, only two Latin words or two numbers get a space.
    """
    is_verbatim = all(len(word) == 1 for word in words) or any(map(str.isspace, words))
    is_chinese = not is_verbatim and any(map(CHINESE.search, words))
    parts: list[str] = []
    tokens: list[Fragment] = []
    end, previous = 0, ""
    for word in words:
        spaced = bool(parts) and not is_verbatim
        if spaced and is_chinese:
            edge = previous[-1] + word[0]
            is_boundary = _WORD_BOUNDARY.fullmatch(edge) and not CHINESE.search(edge)
            spaced = bool(is_boundary) and len(previous + word) > 2
        parts.append(f" {word}" if spaced else word)
        end, previous = end + len(parts[-1]), word
        tokens.append(Fragment(end - len(word), end))
    return "".join(parts), tokens


def _add_entities(
    builder: RecordBuilder,
    path: Path,
    line: int,
    tokens: list[Fragment],
    layers: Iterable[Sequence[str]],
) -> None:
    entities = dict.fromkeys(one for tags in layers for one in _decoded(tokens, list(tags)))
    builder.add_each(
        path, zip(repeat(line), entities), lambda _, one: builder.add(one.label, one.fragments)
    )


def _decoded(tokens: list[Fragment], tags: list[str]) -> list[Entity]:
    distinct = set(tags)
    for name, pattern in SCHEME_TAGS.items():
        if all(map(pattern.fullmatch, distinct)):
            return SCHEMES[name].decode(tokens, tags)
    return SCHEMES["bio"].decode(tokens, list(_as_bio(tags)))


def _as_bio(tags: Iterable[str]) -> Iterator[str]:
    """Convert BIOES, BMES or BILOU tags to BIO."""
    closed = True
    for tag in tags:
        parts = FLAT_TAG.fullmatch(tag)
        if parts is None and tag != OUTSIDE:
            raise CnerError("The sentence mixes the tags of different schemes.")
        if parts is None:
            yield OUTSIDE
            continue
        yield f"{'B' if closed or parts['role'] in 'BSU' else 'I'}-{parts['label']}"
        closed = parts["role"] in "ESLU"
