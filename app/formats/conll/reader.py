"""Read CoNLL files and their dialects, such as BIOES and BMES."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, repeat
from pathlib import Path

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
from app.formats.core.record_builder import RecordBuilder, Spans
from app.formats.shared.token_files import SCHEME_TAGS, split_of
from cner_model.schemes import OUTSIDE, SCHEMES
from cner_model.text import CnerError, Fragment, Message, Record
from cner_model.text.tokens import character_tokens

_RECOGNITION_LINES = 1_000
_OPENING_LINES = 5_000
_LONG_RUN = 10_000
"""More tokens than this without a blank line are not one sentence."""
_REMEMBERED_LINES = 100_000
_BIO_TAG = re.compile(r"O|[BI]-[^|\s]+")
_SENTENCE_ENDS = set("。！？!?.")
_WORD_BOUNDARY = re.compile(r"[^\W\d]{2}|\d{2}")

_standard_tag = lru_cache(maxsize=4096)(standard_tag)


_Token = tuple[str, tuple[str, ...] | None]
"""A token, and its tag in each chosen column, or None for a faulty line."""
_Row = tuple[int, str, tuple[str, ...] | None]
"""A line's number, then the same. Plain tuples are quicker, and a file has millions of rows."""


def looks_like(opening: str) -> bool:
    """Tell whether the start of a file is plainly tokens and tags."""
    lines = [line for line in opening.split("\n")[:_RECOGNITION_LINES] if not _holds_no_token(line)]
    return separator_of(lines) is not None


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    """Yield a record for each sentence, since the format has no record names or original text."""
    path, stem, split = source.path, source.path.stem, split_of(source.path)
    for number, rows in enumerate(_sentences(path, _rows(path, context)), 1):
        lines, words, tags = zip(*rows, strict=True)
        with context.at(path, lines[0]):
            text, tokens = _joined(words)
            builder = RecordBuilder(context, f"{stem}-{number}", text)
            tagged = not context.options.text_only and all(tags)
            if tagged:
                _add_entities(builder, path, lines[0], tokens, zip(*tags, strict=True))
            if text.strip():
                yield builder.record(None if tagged else (), split=split, is_numbered=True)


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
    # Most lines are repeats, which are parsed only once.
    parsed: dict[str, _Token] = {}
    for number, line in chain(opening[header:], lines):
        if known := parsed.get(line):
            yield number, known[0], known[1]
        # A spreadsheet saves a blank row as its separators.
        elif not _holds_no_token(line) and line.strip(f"{separator}\r\n"):
            cells = cells_of(line, separator)
            token, tags = _token(line, cells, columns)
            if tags and columns.sentence is None and len(parsed) < _REMEMBERED_LINES:
                parsed[line] = token, tags
            if (
                columns.sentence is not None
                and tags
                and cells[columns.sentence] not in ("", sentence)
            ):
                sentence = cells[columns.sentence]
                yield None
            if tags is None and not options.text_only:
                cause = Message(
                    "The line is not a token with a tag such as O or B-Disease, in the "
                    "{count} columns that the other lines have: “{line}”.",
                    count=columns.width,
                    line=excerpt(" ".join(line.split())),
                )
                context.report_problem(path, number, cause)
            yield number, token, tags
        elif not line.startswith("#"):
            yield None


def _token(line: str, cells: list[str], columns: Columns) -> _Token:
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
        return token, None
    tags = tuple(_standard_tag(cells[index], columns.bare_labels) or "" for index in columns.tags)
    return token, tags if all(tags) else None


def _sentences(path: Path, all_rows: Iterable[_Row | None]) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    is_long = False
    for row in chain(all_rows, [None]):
        if row is None:
            yield from _divided(rows) if is_long else filter(None, [rows])
            rows, is_long = [], False
            continue
        rows.append(row)
        if len(rows) <= _LONG_RUN:
            continue
        if _is_outside(row):
            *whole, rest = _divided(rows)
            yield from whole or [rest]
            rows, is_long = rest if whole else [], True
        elif len(rows) > limits.SENTENCE_TOKENS:
            cause = Message(
                "The sentence has more tokens than the limit of {limit:,}. "
                "Put blank lines between sentences.",
                limit=limits.SENTENCE_TOKENS,
            )
            raise FileError(path, rows[0][0], cause)


def _divided(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Divide a long run of tokens after each full stop that is outside entities and numbers."""
    start = 0
    for end, (row, (_, following, _)) in enumerate(pairwise(rows), 1):
        _, token, _ = row
        is_end = token in _SENTENCE_ENDS and not (token == "." and len(following) < 2)
        if is_end and _is_outside(row) and following not in "”’」）)":
            yield rows[start:end]
            start = end
    if rows:
        yield rows[start:]


def _is_outside(row: _Row) -> bool:
    _, _, tags = row
    return all(tag == OUTSIDE for tag in tags or ())


def _holds_no_token(line: str) -> bool:
    """Tell whether a line is blank, a comment or a `-DOCSTART-` line, and so holds no token."""
    if line.startswith("#"):
        words = re.split(r"[\s,;|]+", line.strip())
        is_token = len(words) > 1 and "=" not in words and len(words[0]) < 30
        return not (is_token and ("\t" in line or (_standard_tag(words[-1]) and words[-1] != "0")))
    return not line.strip() or line.startswith("-DOCSTART-")


def _joined(words: Sequence[str]) -> tuple[str, Sequence[Fragment]]:
    """Join tokens into a text, and return it with each token's offsets.

    Words are joined by spaces. In Chinese, only two Latin words or two numbers get a space.
    """
    if len(text := "".join(words)) == len(words):
        return text, character_tokens(len(text))
    is_verbatim = any(map(str.isspace, words))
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
    tokens: Sequence[Fragment],
    layers: Iterable[Sequence[str]],
) -> None:
    mentions = dict.fromkeys(one for tags in layers for one in _decoded(tokens, tags))
    builder.add_each(path, zip(repeat(line), mentions), lambda _, one: builder.add(*one))


def _decoded(tokens: Sequence[Fragment], tags: Sequence[str]) -> list[tuple[str, Spans]]:
    """Return the label and the spans of each entity, in reading order."""
    distinct = set(tags)
    if all(map(_BIO_TAG.fullmatch, distinct)):
        return _decoded_bio(tokens, tags)
    for name, pattern in SCHEME_TAGS.items():
        if all(map(pattern.fullmatch, distinct)):
            return [(one.label, one.fragments) for one in SCHEMES[name].decode(tokens, tags)]
    return _decoded_bio(tokens, _as_bio(tags))


def _decoded_bio(tokens: Sequence[Fragment], tags: Iterable[str]) -> list[tuple[str, Spans]]:
    """Decode as the scheme `bio` does, but quicker."""
    found: list[tuple[str, Spans]] = []
    start, label, continuing = 0, "", ""
    for at, tag in enumerate(chain(tags, [OUTSIDE])):
        if tag == continuing:
            continue
        if label:
            found.append((label, ((tokens[start].start, tokens[at - 1].end),)))
        start, label = at, tag[2:]
        continuing = f"I-{label}" if label else OUTSIDE
    return found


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
