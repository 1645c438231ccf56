"""A character a line with its biohd1234 and multi-label tags, after the ICRC_CNER paper."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import excerpt, failing_at
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.core.writing import Extra, WriteContext
from app.formats.icrc.tags import NO_ENTITY, tagged
from app.formats.shared.sentence_blocks import SentenceBlock, sentence_blocks
from app.formats.shared.split_files import SplitFiles, split_of
from cner_model.schemes import OUTSIDE, SCHEMES
from cner_model.text import CnerError, Entity, Message, Record
from cner_model.text.records import overlap_groups

UNKNOWN = "_"

_ESCAPED = re.compile(r"[\s\\\x00-\x1f\x7f-\x9f\ufeff]")
_ESCAPED_IN_NAMES = re.compile(r"[^\S ]|[\\\x00-\x1f\x7f-\x9f]|^ | \Z")
_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})")
_COMMENT = re.compile(r"#\s*(id|origin|label +(\S+))\s*= ?(.*)")
_TAG = re.compile(r"(O|[BIGC]-[^|\s]+)(\|(O|[BIGC]-[^|\s]+))*")
_LOST = set(Extra) - {Extra.SPLIT, Extra.ORIGIN}


@dataclass(slots=True)
class _Rows:
    """The lines of one record."""

    name: str
    line: int
    by_model: bool = False
    characters: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    sentence_starts: list[int] = field(default_factory=lambda: [0])
    broken: bool = False


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    for rows in _records_rows(source.path, context):
        if not rows.broken:
            with context.at(source.path, rows.line):
                yield replace(_record(rows, source.path, context), split=split_of(source.path))


def _records_rows(path: Path, context: ReadContext) -> Iterator[_Rows]:
    rows = unnamed = _Rows(path.stem, 1)
    for number, line in enumerate(context.lines(path), 1):
        line = line.rstrip()
        if "\t" in line:
            _add_row(rows, line, path, number, context)
        elif not line:
            rows.sentence_starts.append(len(rows.characters))
        elif comment := _COMMENT.fullmatch(line.lstrip()):
            value = _unescaped(comment[3].strip(" "))
            if comment[1] == "id":
                if rows is not unnamed or rows.characters:
                    yield rows
                rows = _Rows(value or f"{path.stem}-{number}", number)
            elif comment[1] == "origin":
                rows.by_model = value == "model"
            else:
                context.labels.describe({comment[2]: value}, {})
        elif not line.lstrip().startswith("#"):
            context.warn(
                Message("Lines without a tab were taken as comments"),
                f"{path.name}:{number}",
                Message("Check that they hold no text of a record."),
            )
    if rows is not unnamed or rows.characters:
        yield rows
    elif path.stat().st_size:
        raise CnerError("No line has a character, an offset and two tags with tabs between.")


def _add_row(rows: _Rows, line: str, path: Path, number: int, context: ReadContext) -> None:
    if rows.broken:
        return
    columns = line.split("\t")
    character = columns[0] if len(columns[0]) == 1 else _unescaped(columns[0])
    position = len(rows.characters)
    if len(columns) != 4 or len(character) != 1:
        cause = Message("The line is not one character, an offset and two tags with tabs between.")
    elif columns[1].strip() != str(position):
        cause = Message(
            "The offset is {found} where {expected} is due, so a line is missing or repeated.",
            found=excerpt(columns[1]),
            expected=position,
        )
    else:
        if position == limits.RECORD_CHARACTERS:
            with failing_at(path, rows.line):
                limits.check_length(position + 1)
        rows.characters.append(character)
        rows.tags.append(columns[3])
        rows.lines.append(number)
        return
    # Without this character the text is unknown, so the whole record is left.
    rows.broken = True
    context.fault(path, number, cause)


def _record(rows: _Rows, path: Path, context: ReadContext) -> Record:
    builder = RecordBuilder(context, rows.name, "".join(rows.characters))
    if context.options.text_only:
        return builder.record(confirmed=())
    confirmed = []
    for start, end in zip(
        rows.sentence_starts, [*rows.sentence_starts[1:], len(rows.tags)], strict=True
    ):
        for unknown, run in groupby(rows.tags[start:end], key=UNKNOWN.__eq__):
            tags = list(run)
            if not unknown and _add_entities(builder, rows, start, tags, path):
                confirmed.append((start, start + len(tags)))
            start += len(tags)
    return replace(builder.record([] if rows.by_model else confirmed), model_labelled=rows.by_model)


def _add_entities(
    builder: RecordBuilder, rows: _Rows, start: int, tags: list[str], path: Path
) -> bool:
    edged = [OUTSIDE, *tags, OUTSIDE]
    verdicts = list(map(_may_follow, edged, edged[1:]))
    if not all(verdicts):
        index = verdicts.index(False)
        cause = Message(
            "“{tag}” is no multi-label tag that can follow “{before}”.",
            tag=excerpt(edged[index + 1]),
            before=excerpt(edged[index]),
        )
        builder.context.fault(path, rows.lines[start + min(index, len(tags) - 1)], cause)
        return False
    mentions = sorted(SCHEMES["multi-label"].read(tags), key=lambda mention: mention[::-1])
    builder.each(
        path,
        ((rows.lines[start + one.fragments[0].start], one) for one in mentions),
        lambda _, one: builder.add(one.label, [part.shifted(start) for part in one.fragments]),
    )
    return True


@lru_cache(maxsize=4096)
def _may_follow(before: str, tag: str) -> bool:
    return bool(_TAG.fullmatch(tag)) and SCHEMES["multi-label"].may_follow(before, tag)


def write(records: Iterable[Record], folder: Path, context: WriteContext) -> None:
    named: set[tuple[str, str]] = set()
    with SplitFiles(folder, ".icrc") as files:
        for record in records:
            stream = files.stream(record)
            lines = [f"# id = {_escaped(record.name, _ESCAPED_IN_NAMES)}"]
            if record.model_labelled:
                lines.append("# origin = model")
            for label in map(context.label, sorted({one.label for one in record.entities})):
                if label.name != label.id and (stream.name, label.id) not in named:
                    named.add((stream.name, label.id))
                    lines.append(f"# label {label.id} = {_escaped(label.name, _ESCAPED_IN_NAMES)}")
            divided = list(sentence_blocks(record, context))
            entities = [entity for block in divided for entity in block.entities or ()]
            rows = _rows_of(record.text, _tag_columns(record, divided, entities, context))
            for (start, end), _ in divided:
                lines += [*rows[start:end], ""]
            stream.writelines(f"{line}\n" for line in lines)
            context.wrote(record, len(entities), without=_LOST)


def _tag_columns(
    record: Record,
    divided: Iterable[SentenceBlock],
    entities: Sequence[Entity],
    context: WriteContext,
) -> list[str]:
    columns: list[str] = []
    for (start, end), inside in divided:
        columns += [f"{UNKNOWN}\t{UNKNOWN}" if inside is None else NO_ENTITY] * (end - start)
    for tangle in overlap_groups(entities):
        start, tags, lost = tagged(record.text, tangle)
        columns[start : start + len(tags)] = tags
        if lost:
            what = Message(
                "Some entities are only in the multi-label column, because biohd1234 tags "
                "cannot hold them"
            )
            context.lose_entities(
                what, record, lost, Message("Read the multi-label column to get them all.")
            )
    return columns


def _rows_of(text: str, columns: Sequence[str]) -> list[str]:
    characters = list(text)
    for found in _ESCAPED.finditer(text):
        characters[found.start()] = _escape(found)
    return [
        f"{character}\t{offset}\t{tags}"
        for character, offset, tags in zip(characters, range(len(text)), columns, strict=True)
    ]


def _escaped(text: str, special: re.Pattern[str]) -> str:
    return special.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04X}"


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
