"""Entities listed in a file beside their text, each with offsets and the words it covers."""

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
        raise CnerError("“{value}” stands where an offset is due.", value=excerpt(written))
    return int(written)


def parse_spans(written: str) -> Spans:
    """From `0 2;5 7`."""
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
    """Parse the lines and pass them to `add_standoff_entities`."""
    claims: list[StandoffEntity] = []
    builder.each(path, lines, lambda number, line: claims.append(parse(number, line)))
    problems = len(builder.context.problems)
    textless = add_standoff_entities(builder, path, claims, had_bom)
    encodings = builder.context.encodings
    refused = len(builder.context.problems) > problems
    if refused and encodings[text_path] == "gb18030" != encodings[path]:
        cause = Message(
            "The file was read as {own}, and its text as gb18030. "
            "If both are GBK, choose that encoding (--encoding).",
            own=encodings[path],
        )
        builder.context.fault(path, None, cause)
    return textless


def add_standoff_entities(
    builder: RecordBuilder, path: Path, claims: list[StandoffEntity], had_bom: bool = False
) -> set[str]:
    """Add the entities to the builder. `had_bom` tells that the text's file began with a BOM.

    An annotation of no width marks a place and can be no entity. Their ids are returned.
    """
    textless = set()

    def add(line: int, claim: StandoffEntity) -> None:
        wide = [(start, end) for start, end in claim.spans if start != end]
        if wide or (claim.quoted or "").strip():
            builder.add(
                claim.label,
                wide or claim.spans,
                claim.quoted,
                entity_id=claim.id,
                attributes=claim.attributes,
                note=claim.note,
            )
        else:
            textless.add(claim.id)
            what = Message(
                "Annotations that cover no text were left out, with whatever refers to them"
            )
            builder.context.warn(what, f"{path.name}:{line}")

    counted = _recounted(builder, path, claims, had_bom)
    builder.each(path, ((claim.line, claim) for claim in counted), add)
    return textless


def labelled_record(builder: RecordBuilder, confirmed: Spans | None = None) -> Record:
    """Make the record of a tool that saves an unread text just as one without entities.

    `confirmed` is given where a file of ours says which ranges are.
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
    """A draft of the file's text without a BOM, and whether it had one."""
    text = context.text(path)
    return RecordBuilder(context, name, text.removeprefix(BOM)), text.startswith(BOM)


def _recounted(
    builder: RecordBuilder, path: Path, claims: list[StandoffEntity], had_bom: bool
) -> list[StandoffEntity]:
    """Allow for a BOM or line ends that an editor changed after the offsets were counted.

    Another way of counting is taken only on the evidence of the mentions, and is reported.
    """
    text = builder.text
    if had_bom and count_matching(text, claims, _without_bom) >= count_matching(text, claims):
        claims = _moved(claims, _without_bom)
    correction = fitting_correction(text, claims, from_lf_line_ends, from_crlf_line_ends)
    if correction is None:
        return claims
    builder.context.remark(correction.notice, path.name)
    return _moved(claims, correction.move)


def _without_bom(start: int, end: int) -> tuple[int, int]:
    return max(start - 1, 0), max(end - 1, 0)


def _moved(claims: list[StandoffEntity], move: Move) -> list[StandoffEntity]:
    return [claim._replace(spans=list(starmap(move, claim.spans))) for claim in claims]
