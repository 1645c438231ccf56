"""Read `icrc` files, taking the entities from their multi-label column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import excerpt, failing_at
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.icrc import escapes
from app.formats.icrc.tags import UNCONFIRMED_TAG
from app.formats.shared.token_files import SCHEME_TAGS, split_of
from cner_model.schemes import OUTSIDE, SCHEMES
from cner_model.text import CnerError, Message, Record

_OPENING = re.compile(r"\s*+(#[^\t\n]*+\n)*+[^\t\n]+\t0\t[^\t\n]+\t[^\t\n]+\n[^\t\n]+\t1\t")
_COMMENT = re.compile(r"#\s*(id|origin|label +(\S+))\s*= ?(.*)")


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


def looks_like(opening: str) -> bool:
    return _OPENING.match(opening) is not None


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
            value = escapes.unescaped(comment[3].strip(" "))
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
    character = columns[0] if len(columns[0]) == 1 else escapes.unescaped(columns[0])
    position = len(rows.characters)
    if len(columns) != 4 or len(character) != 1:
        cause = Message("The line is not one character, an offset and two tags with tabs between.")
    elif columns[1].strip() != str(position):
        cause = Message(
            "The offset is {found} but should be {expected}, so a line is missing or repeated.",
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
    context.report_problem(path, number, cause)


def _record(rows: _Rows, path: Path, context: ReadContext) -> Record:
    builder = RecordBuilder(context, rows.name, "".join(rows.characters))
    if context.options.text_only:
        return builder.record(confirmed=())
    confirmed = []
    for start, end in zip(
        rows.sentence_starts, [*rows.sentence_starts[1:], len(rows.tags)], strict=True
    ):
        for unknown, run in groupby(rows.tags[start:end], key=UNCONFIRMED_TAG.__eq__):
            tags = list(run)
            if not unknown and _add_entities(builder, rows, start, tags, path):
                confirmed.append((start, start + len(tags)))
            start += len(tags)
    return replace(builder.record([] if rows.by_model else confirmed), model_labelled=rows.by_model)


def _add_entities(
    builder: RecordBuilder, rows: _Rows, start: int, tags: list[str], path: Path
) -> bool:
    edged = [OUTSIDE, *tags, OUTSIDE]
    allowed = list(map(_may_follow, edged, edged[1:]))
    if not all(allowed):
        index = allowed.index(False)
        cause = Message(
            "“{tag}” is not a multi-label tag that can follow “{before}”.",
            tag=excerpt(edged[index + 1]),
            before=excerpt(edged[index]),
        )
        builder.context.report_problem(path, rows.lines[start + min(index, len(tags) - 1)], cause)
        return False
    mentions = sorted(SCHEMES["multi-label"].read(tags), key=lambda mention: mention[::-1])
    builder.add_each(
        path,
        ((rows.lines[start + one.fragments[0].start], one) for one in mentions),
        lambda _, one: builder.add(one.label, [part.shifted(start) for part in one.fragments]),
    )
    return True


@lru_cache(maxsize=4096)
def _may_follow(before: str, tag: str) -> bool:
    return bool(SCHEME_TAGS["multi-label"].fullmatch(tag)) and SCHEMES["multi-label"].may_follow(
        before, tag
    )
