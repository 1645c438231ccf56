"""A token and its tag on each line, and a blank line between sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, repeat
from pathlib import Path
from typing import NamedTuple

from app.formats import limits
from app.formats.blocks import blocks
from app.formats.draft import Draft
from app.formats.format import Source
from app.formats.problems import FileError, excerpt
from app.formats.reading import Reading
from app.formats.split_files import SplitFiles, split_of
from app.formats.writing import Extra, Writing
from cner_model.schemes import OUTSIDE, SCHEMES
from cner_model.text import CnerError, Entity, Fragment, Message, Record
from cner_model.text.passages import canonical_entities
from cner_model.text.tokens import tokenize

_FLAT_TAG = re.compile(r"(?P<role>[BIMESLU])[-_](?P<label>[^|\s]+)")
_FLAT_TAG_REVERSED = re.compile(r"(?P<label>[^|\s]+)[-_](?P<role>[BIMES])")
_SCHEME_TAGS = {
    "biohd1234": re.compile(r"O|(H|D[1-4])?[BI]-[^|\s]+"),
    "multi-label": re.compile(r"(O|[BIGC]-[^|\s]+)(\|(O|[BIGC]-[^|\s]+))*"),
}
_COLUMN_GAP = re.compile(r"[ \t]+")
_UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_LOST = set(Extra) - {Extra.SPLIT}


class _Row(NamedTuple):
    line: int
    token: str
    tag: str


def looks_like(opening: str) -> bool:
    """Whether the start of a file is plainly tokens and tags."""
    rows = [_columns(line) for line in opening.split("\n")[:200] if not _is_other(line)]
    tagged = sum(len(row) > 1 and _is_tag(row[-1]) for row in rows)
    return tagged >= max(2, 0.7 * len(rows))


def read(source: Source, reading: Reading) -> Iterator[Record]:
    """A sentence is a record, since the format has neither names nor the original text."""
    names = (f"{source.path.stem}-{number}" for number in count(1))
    for name, rows in zip(names, _sentences(source.path, reading), strict=False):
        with reading.at(source.path, rows[0].line):
            text, tokens = _joined([row.token for row in rows])
            draft = Draft(reading, name, text)
            tagged = not reading.options.text_only and _add_entities(
                draft, source.path, rows, tokens
            )
            yield replace(draft.record(None if tagged else ()), split=split_of(source.path))


def _sentences(path: Path, reading: Reading) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    for number, line in enumerate(reading.lines(path), 1):
        if not _is_other(line):
            columns = _columns(line)
            if len(columns) == 1 and line[0] in " \t":
                columns.insert(0, " ")
            rows.append(_Row(number, columns[0], columns[-1] if len(columns) > 1 else ""))
            if len(rows) > limits.SENTENCE_TOKENS:
                cause = Message(
                    "The sentence has more tokens than the limit of {limit:,}. "
                    "Put blank lines between sentences.",
                    limit=limits.SENTENCE_TOKENS,
                )
                raise FileError(path, rows[0].line, cause)
        elif rows and not line.startswith("# "):
            yield rows
            rows = []
    if rows:
        yield rows


def _columns(line: str) -> list[str]:
    line = line.strip(" \t\r\n")
    return (
        [part.strip(" ") for part in line.split("\t")] if "\t" in line else _COLUMN_GAP.split(line)
    )


def _is_other(line: str) -> bool:
    is_comment = line.startswith("# ") and not _is_tag(line.split()[-1])
    return is_comment or not line.strip() or line.startswith("-DOCSTART-")


def _is_tag(tag: str) -> bool:
    patterns = (*_SCHEME_TAGS.values(), _FLAT_TAG, _FLAT_TAG_REVERSED)
    return any(pattern.fullmatch(tag) for pattern in patterns)


def _joined(words: Sequence[str]) -> tuple[str, list[Fragment]]:
    """Words are joined by spaces; characters, and words beside Chinese ones, by nothing."""
    by_character = all(len(word) == 1 for word in words)
    parts: list[str] = []
    tokens: list[Fragment] = []
    end = 0
    for word in words:
        spaced = bool(parts) and not (by_character or _UNSPACED.search(parts[-1][-1] + word[0]))
        parts.append(f" {word}" if spaced else word)
        end += len(parts[-1])
        tokens.append(Fragment(end - len(word), end))
    return "".join(parts), tokens


def _add_entities(draft: Draft, path: Path, rows: Sequence[_Row], tokens: list[Fragment]) -> bool:
    tags = [row.tag for row in rows]
    faulty = {tag for tag in set(tags) if not _is_tag(tag)}
    for row in (row for row in rows if row.tag in faulty):
        cause = Message(
            "The line does not end in a tag such as O or B-Disease: “{line}”.",
            line=excerpt(f"{row.token} {row.tag}".strip()),
        )
        draft.reading.fault(path, row.line, cause)
    if faulty:
        return False
    entities = zip(repeat(rows[0].line), _decoded(tokens, tags))
    draft.each(path, entities, lambda _, entity: draft.add(entity.label, entity.fragments))
    return True


def _decoded(tokens: list[Fragment], tags: list[str]) -> list[Entity]:
    distinct = set(tags)
    for name, pattern in _SCHEME_TAGS.items():
        if all(map(pattern.fullmatch, distinct)):
            return SCHEMES[name].decode(tokens, tags)
    return SCHEMES["bio"].decode(tokens, list(_as_bio(tags)))


def _as_bio(tags: Iterable[str]) -> Iterator[str]:
    """From BIOES, BMES and BILOU, with the role before or after the label."""
    closed = True
    for tag in tags:
        parts = _FLAT_TAG.fullmatch(tag) or _FLAT_TAG_REVERSED.fullmatch(tag)
        if parts is None and tag != OUTSIDE:
            raise CnerError("The sentence mixes the tags of different schemes.")
        if parts is None:
            yield OUTSIDE
            continue
        yield f"{'B' if closed or parts['role'] in 'BSU' else 'I'}-{parts['label']}"
        closed = parts["role"] in "ESLU"


def write(records: Iterable[Record], folder: Path, writing: Writing) -> None:
    with SplitFiles(folder, ".conll") as files:
        for record in records:
            lines: list[str] = []
            written = 0
            for span, entities in blocks(record, writing):
                if entities is not None:
                    rows, held = _rows_of(record, span, entities, writing)
                    lines += [*rows, ""]
                    written += held
            if not (record.wholly_confirmed or record.model_labelled):
                writing.losses.note(
                    Message("Records whose unconfirmed text was left out"), record.name
                )
            if lines:
                files.stream(record).write("\n".join([*lines, ""]))
                writing.wrote(record, written, without=_LOST)
    writing.caveats.append(Message("CoNLL holds no record names, label names or whitespace."))


def _rows_of(
    record: Record, span: Fragment, entities: Iterable[Entity], writing: Writing
) -> tuple[list[str], int]:
    """The lines of a sentence, and how many of its entities they hold."""
    text = span.of(record.text)
    inside = canonical_entities(text, (entity.shifted(-span.start) for entity in entities))
    cuts = {edge for entity in inside for fragment in entity.fragments for edge in fragment}
    tokens = [
        token
        for token in tokenize(text, writing.options.language, cuts)
        if not token.of(text).isspace()
    ]
    encoding = SCHEMES[writing.options.scheme].encode(text, tokens, inside)
    what = Message("Entities that {scheme} tags cannot hold", scheme=writing.options.scheme)
    writing.lose_entities(what, record, (entity.shifted(span.start) for entity in encoding.lost))
    rows = [f"{token.of(text)}\t{tag}" for token, tag in zip(tokens, encoding.tags, strict=True)]
    return rows, len(inside) - len(encoding.lost)
