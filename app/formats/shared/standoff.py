"""Add entities that a file lists apart from their text, each with offsets and its words."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from app.formats.core.problems import excerpt
from app.formats.core.reading import BOM, ReadContext
from app.formats.core.record_builder import RecordBuilder, Spans
from app.formats.shared.offsets import (
    Move,
    count_matching,
    fitting_correction,
    from_crlf_line_ends,
    from_lf_line_ends,
)
from cner_model.text import CnerError, Message, Record


class StandoffEntity(NamedTuple):
    """An entity as a file lists it, before it has been checked against the text."""

    line: int
    id: str
    label: str
    spans: Spans
    quoted: str | None
    attributes: Mapping[str, str] | None = None
    note: str = ""


Parser = Callable[[int, str], StandoffEntity]

_SPAN = re.compile(r"\s*(\d{1,12})\s+(\d{1,12})\s*")


def whole_number(written: str) -> int:
    """Parse one offset or length."""
    if not (written.strip().isdecimal() and len(written.strip()) <= 12):
        raise CnerError(
            "An offset was expected, but the file has “{value}”.", value=excerpt(written)
        )
    return int(written)


def parse_spans(written: str) -> Spans:
    """Parse offsets that are written as `0 2;5 7`."""
    start, _, end = written.partition(" ")
    if start.isdecimal() and end.isdecimal() and len(written) < 20:
        return [(int(start), int(end))]
    spans = []
    for part in written.split(";"):
        match = _SPAN.fullmatch(part)
        if match is None:
            raise CnerError("The offsets are not written as “start end” or “start end;start end”.")
        spans.append((int(match[1]), int(match[2])))
    return spans


def read_standoff_lines(
    builder: RecordBuilder,
    text_path: Path,
    path: Path,
    lines: Iterable[tuple[int, str]],
    parse: Parser,
    had_bom: bool,
) -> set[str]:
    """Parse each line as an entity and add it. Return the ids of those that cover no text."""
    entries: list[StandoffEntity] = []
    builder.add_each(path, lines, lambda number, line: entries.append(parse(number, line)))
    problems = len(builder.context.problems)
    textless = add_standoff_entities(builder, path, entries, had_bom)
    encodings = builder.context.encodings
    refused = len(builder.context.problems) > problems
    if refused and encodings[text_path] == "gb18030" != encodings[path]:
        cause = Message(
            "The file was read as {own}, and its text as gb18030. "
            "If both are GBK, choose that encoding (--encoding).",
            own=encodings[path],
        )
        builder.context.report_problem(path, None, cause)
    return textless


def add_standoff_entities(
    builder: RecordBuilder, path: Path, entries: list[StandoffEntity], had_bom: bool = False
) -> set[str]:
    """Add the entities to the builder, and return the ids of those that cover no text.

    `had_bom` means that the text's file began with a BOM, which the offsets may have counted.
    """
    textless = set()

    def add(line: int, entry: StandoffEntity) -> None:
        _, entity_id, label, spans, quoted, attributes, note = entry
        wide = [span for span in spans if span[0] != span[1]]
        if wide or (quoted or "").strip():
            builder.add(
                label, wide or spans, quoted, entity_id=entity_id, attributes=attributes, note=note
            )
        else:
            textless.add(entity_id)
            what = Message(
                "Annotations that cover no text were left out, with whatever refers to them"
            )
            builder.context.warn(what, f"{path.name}:{line}")

    counted = _recounted(builder, path, entries, had_bom)
    builder.add_each(path, ((entry.line, entry) for entry in counted), add)
    return textless


def labelled_record(builder: RecordBuilder, confirmed: Spans | None = None) -> Record:
    """Return the record, which counts as unread if it has no entities.

    Many tools save an unread text just as they save one without entities. `confirmed` is given when
    one of our own files says which ranges are confirmed.
    """
    record = builder.record(confirmed)
    has_labels = builder.entities or not record.wholly_confirmed
    if has_labels or confirmed is not None or builder.context.options.empty_ann == "confirmed":
        return record
    what = Message("Records without any entity were taken as unread")
    builder.context.warn(
        what,
        builder.name,
        Message(
            "If someone has read them and found none, import them again as having no "
            "entities (--empty-ann confirmed)."
        ),
    )
    return builder.record(confirmed=())


def builder_for(context: ReadContext, path: Path, name: str) -> tuple[RecordBuilder, bool]:
    """Return a builder for the file's text without a BOM, and whether the file had one."""
    text = context.text(path)
    return RecordBuilder(context, name, text.removeprefix(BOM)), text.startswith(BOM)


def _recounted(
    builder: RecordBuilder, path: Path, entries: list[StandoffEntity], had_bom: bool
) -> list[StandoffEntity]:
    """Correct the offsets for a BOM or line ends that an editor changed after labelling.

    Line ends are corrected only if that puts every mention in place, and that is reported.
    """
    text = builder.text
    if had_bom and count_matching(text, entries, _without_bom) >= count_matching(text, entries):
        entries = _moved(entries, _without_bom)
    correction = fitting_correction(text, entries, from_lf_line_ends, from_crlf_line_ends)
    if correction is None:
        return entries
    builder.context.remark(correction.notice, path.name)
    return _moved(entries, correction.move)


def _without_bom(start: int, end: int) -> tuple[int, int]:
    return max(start - 1, 0), max(end - 1, 0)


def _moved(entries: list[StandoffEntity], move: Move) -> list[StandoffEntity]:
    return [entry._replace(spans=list(starmap(move, entry.spans))) for entry in entries]
