"""Read and write the eHealth-KD layout.

`input_X.txt` is the text, `output_a_X.txt` has key phrases and `output_b_X.txt` has relations.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from app.formats.core.file_names import FileNames, safe_stem
from app.formats.core.format import SourceFile
from app.formats.core.json_files import JsonObject, string
from app.formats.core.links import (
    lose_link,
    valid_links,
    writable_links,
)
from app.formats.core.neighbours import Neighbours
from app.formats.core.problems import failing_at
from app.formats.core.reading import BOM, ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.core.record_details import confirmed_in
from app.formats.core.writing import WriteContext, write_text
from app.formats.shared.sidecar import read_sidecar, sidecar_of, write_sidecar
from app.formats.shared.standoff import (
    StandoffEntity,
    labelled_record,
    parse_spans,
    read_standoff_lines,
)
from cner_model.text import CnerError, Link, Record
from cner_model.text.ehealthkd import words
from cner_model.text.passages import canonical_entities
from cner_model.text.spans import trimmed

TEXT_PREFIX = "input_"
LABELS_PREFIX = "output_a_"
RELATIONS_PREFIX = "output_b_"

_FILE_NAME = re.compile(r"(?:input_|output_[ab]_)(.*\.txt)", re.I | re.S)
_ROW = re.compile(r"([^\t]++)\t++([^\t]++)\t++([^\t]++)\t++(.*)", re.S)
_LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|\Z)")


class _ScoredText:
    """A text as the challenge's scorer counts it: each line stripped, and ended by one LF."""

    def __init__(self, text: str) -> None:
        self.origins: list[int] = []
        """For each of its characters, the offset in the record's own text."""
        for line in _LINE.finditer(text):
            self.origins += range(*trimmed(text, line.span(1)))
            self.origins += [line.start(2)] * bool(line[2])
        self.text = "".join(text[offset] for offset in self.origins).replace("\r", "\n")


def find_pair(path: Path, neighbours: Neighbours) -> SourceFile | None:
    """Return the text and the key phrases of the record that this file belongs to, or None."""
    found = _FILE_NAME.fullmatch(path.name)
    labels = found and neighbours.beside(path, LABELS_PREFIX + found[1])
    if not (found and labels):
        return None
    return SourceFile("ehealthkd", neighbours.text_for(labels, TEXT_PREFIX + found[1]), labels)


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    if not source.path.name.lower().startswith(TEXT_PREFIX):
        raise CnerError("An ehealthkd text must be named input_X.txt.")
    written = context.text(source.path)
    text, sidecar = written.removeprefix(BOM), sidecar_of(source.path)
    with failing_at(sidecar):
        details = read_sidecar(sidecar, context)
        name = string(details, "id", "") or source.path.stem[len(TEXT_PREFIX) :]
        original = string(details, "text", "")
        scored = _ScoredText(original)
        origins = scored.origins if original and scored.text == written else None
        builder = RecordBuilder(context, name, original if origins else text)
        confirmed = confirmed_in(details, original or text) if origins or not original else None
    if source.labels is None or context.options.text_only:
        yield builder.record(confirmed=())
        return
    ids: dict[str, str] = {}

    def entry(number: int, line: str) -> StandoffEntity:
        row = _ROW.fullmatch(line)
        if row is None:
            raise CnerError("The line is not an id, offsets, label and text with tabs between.")
        ids[row[1].strip()] = f"T{number}"
        spans = parse_spans(row[2])
        if origins and all(start < end <= len(origins) for start, end in spans):
            spans = [(origins[start], origins[end - 1] + 1) for start, end in spans]
        return StandoffEntity(number, f"T{number}", row[3].strip(), spans, row[4])

    with failing_at(source.labels):
        lines = context.numbered_lines(source.labels, source.path)
        read_standoff_lines(
            builder, source.path, source.labels, lines, entry, text != written and not origins
        )
    relations_name = RELATIONS_PREFIX + source.labels.name[len(LABELS_PREFIX) :]
    links: tuple[Link, ...] = ()
    if relations := context.neighbours.beside(source.labels, relations_name):
        with failing_at(relations):
            links = _read_relations(relations, source.path, builder, ids)
    yield replace(labelled_record(builder, confirmed), links=links)


def _read_relations(
    path: Path, text_path: Path, builder: RecordBuilder, ids: dict[str, str]
) -> tuple[Link, ...]:
    links = []
    for number, line in builder.context.numbered_lines(path, text_path):
        with builder.context.at(path, number):
            kind, *ends = (column.strip() for column in line.strip().split("\t"))
            if len(ends) != 2:
                raise CnerError("The line is not a relation and two ids with tabs between.")
            arguments = (("Arg1", ids.get(ends[0], "")), ("Arg2", ids.get(ends[1], "")))
            links.append(Link(f"R{number}", "relation", kind, arguments))
    return valid_links(builder, links, path, {link.id: int(link.id[1:]) for link in links})


def write(records: Iterable[Record], folder: Path, context: WriteContext) -> None:
    names = FileNames(folder, context)
    for record in context.wholly_labelled(records):
        scored = _ScoredText(record.text)
        line_ends = [found.end() for found in re.finditer("\n", scored.text)]
        rows, numbers, lines = [], {}, {}
        for number, entity in enumerate(canonical_entities(record.text, record.entities), 1):
            fragments = words(record.text, entity.fragments)
            spans = [[bisect_left(scored.origins, edge) for edge in span] for span in fragments]
            offsets = ";".join(f"{start} {end}" for start, end in spans)
            quoted = " ".join(fragment.of(record.text) for fragment in fragments)
            rows.append(f"{number}\t{offsets}\t{entity.label}\t{quoted}\n")
            numbers[entity.mention(record.text)] = number
            lines[number] = bisect_right(line_ends, spans[0][0])
        by_id = {one.id: numbers.get(one.mention(record.text), 0) for one in record.entities}
        # The scorer finds the other two files by what stands between the first two underscores.
        place, stem = names.place(record, safe_stem(record.name).replace("_", "-"))
        text_path = place / f"{TEXT_PREFIX}{stem}.txt"
        write_text(text_path, scored.text)
        write_text(place / f"{LABELS_PREFIX}{stem}.txt", "".join(rows))
        relations = _relation_rows(record, by_id, lines, context)
        write_text(place / f"{RELATIONS_PREFIX}{stem}.txt", "".join(relations))
        write_sidecar(sidecar_of(text_path), _sidecar(record, stem, scored.text))
        context.wrote(record, len(rows))


def _sidecar(record: Record, stem: str, written: str) -> JsonObject:
    is_empty_gold = not (record.entities or record.model_labelled)
    details = {
        "id": record.name if stem != record.name else "",
        "text": record.text if written != record.text or written.startswith(BOM) else "",
        "confirmed": record.confirmed if is_empty_gold else (),
    }
    return {key: value for key, value in details.items() if value}


def _relation_rows(
    record: Record, numbers: dict[str, int], lines: dict[int, int], context: WriteContext
) -> Iterator[str]:
    """Yield the lines of the relations file, and report the links that it cannot hold.

    `numbers` gives each entity's key phrase, and `lines` each key phrase's line of the text.
    """
    links = writable_links(record, context)
    events = (link for link in links if link.kind == "event" and link.arguments)
    numbers = numbers | {link.id: numbers.get(link.arguments[0][1], 0) for link in events}
    for link in links:
        pairs = [
            (kind, numbers.get(one, 0), numbers.get(other, 0)) for kind, one, other in _pairs(link)
        ]
        # The scorer stops at a relation that leaves its line.
        kept = [pair for pair in pairs if lines.get(pair[1], -1) == lines.get(pair[2])]
        if len(kept) < len(pairs) or not (pairs or link.kind == "event"):
            lose_link(link, record, context)
        for kind, one, other in kept:
            yield f"{'_'.join(kind.split()) or 'relation'}\t{one}\t{other}\n"


def _pairs(link: Link) -> Sequence[tuple[str, str, str]]:
    """Divide a link into relations from its first argument, as the challenge did with brat's."""
    if link.kind not in ("relation", "equivalence", "event") or not link.arguments:
        return []
    (_, first), *others = link.arguments
    return [
        (role.rstrip("0123456789").lower() if link.kind == "event" else link.type, first, other)
        for role, other in others
    ]
