"""Read and write the CCKS 2017 layout.

`NAME.txtoriginal.txt` is the text, and `NAME.txt` lists its entities with inclusive ends.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from app.formats.core.file_names import FileNames
from app.formats.core.format import SourceFile
from app.formats.core.neighbours import Neighbours, missing_text
from app.formats.core.problems import failing_at
from app.formats.core.reading import ReadContext
from app.formats.core.writing import WriteContext, write_text
from app.formats.shared.standoff import StandoffEntity, builder_for, read_standoff_lines
from cner_model.text import CnerError, Message, Record
from cner_model.text.passages import canonical_entities

TEXT_SUFFIX = ".txtoriginal.txt"
ROW = re.compile(r"(.*?)\t *(\d{1,12}) *\t *(\d{1,12}) *\t([^\t]++)\s*", re.S)

_LABEL_IDS = {
    "症状和体征": "Symptom",
    "检查和检验": "Test",
    "疾病和诊断": "Disease",
    "治疗": "Treatment",
    "身体部位": "Body",
}
_CATEGORIES = {label_id: category for category, label_id in _LABEL_IDS.items()}


def find_pair(path: Path, neighbours: Neighbours) -> SourceFile | None:
    """Return the text and the list of entities that this file is one of, or None."""
    if path.name.lower().endswith(TEXT_SUFFIX):
        labels = neighbours.beside(path, f"{path.name[: -len(TEXT_SUFFIX)]}.txt")
        return SourceFile("ccks2017", path, labels)
    text = path.suffix.lower() == ".txt" and neighbours.beside(path, path.stem + TEXT_SUFFIX)
    return SourceFile("ccks2017", text, path) if text else None


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    if not source.path.name.lower().endswith(TEXT_SUFFIX):
        raise missing_text(source.path.stem + TEXT_SUFFIX)
    builder, had_bom = builder_for(context, source.path, source.path.name[: -len(TEXT_SUFFIX)])
    if source.labels is None or context.options.text_only:
        yield builder.record(confirmed=())
        return
    with failing_at(source.labels):
        lines = context.numbered_lines(source.labels, source.path)
        read_standoff_lines(
            builder, source.path, source.labels, lines, partial(_parse_entity, context), had_bom
        )
    yield builder.record()


def _parse_entity(context: ReadContext, number: int, line: str) -> StandoffEntity:
    row = ROW.fullmatch(line)
    if row is None:
        raise CnerError("The line is not a mention, start, end and category with tabs between.")
    label = row[4].strip()
    if label in _LABEL_IDS:
        label = context.labels.id_of(_LABEL_IDS[label], name=label)
    return StandoffEntity(number, "", label, [(int(row[2]), int(row[3]) + 1)], row[1])


def write(records: Iterable[Record], folder: Path, context: WriteContext) -> None:
    names = FileNames(folder, context)
    for record in context.wholly_labelled(records):
        entities = canonical_entities(record.text, record.entities)
        context.lose_entities(
            Message("Discontiguous entities were left out"),
            record,
            (entity for entity in entities if len(entity.fragments) > 1),
            Message("To keep them, export as brat or JSON lines."),
        )
        rows = [
            f"{_one_line(entity.surface(record.text))}\t{entity.start}\t{entity.end - 1}\t"
            f"{_one_line(_CATEGORIES.get(entity.label) or context.label(entity.label).name)}\r\n"
            for entity in entities
            if len(entity.fragments) == 1
        ]
        place, stem = names.place(record)
        write_text(place / f"{stem}{TEXT_SUFFIX}", record.text)
        write_text(place / f"{stem}.txt", "".join(rows))
        context.wrote(record, len(rows))


def _one_line(text: str) -> str:
    return re.sub(r"[^\S ]", " ", text)
