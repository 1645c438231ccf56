"""CCKS 2017: `NAME.txtoriginal.txt` is the text; `NAME.txt` lists entities, ends inclusive."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from app.formats.file_names import FileNames
from app.formats.format import Source
from app.formats.problems import placed
from app.formats.reading import Reading
from app.formats.standoff import Claim, draft_of, read_claims
from app.formats.writing import Extra, Writing, write_text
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


def read(source: Source, reading: Reading) -> Iterator[Record]:
    draft, had_bom = draft_of(reading, source.path, source.path.name[: -len(TEXT_SUFFIX)])
    if source.labels is None or reading.options.text_only:
        yield draft.record(confirmed=())
        return
    with placed(source.labels):
        lines = reading.short_lines(source.labels, source.path)
        read_claims(draft, source.path, source.labels, lines, partial(_claim, reading), had_bom)
    yield draft.record()


def _claim(reading: Reading, number: int, line: str) -> Claim:
    row = ROW.fullmatch(line)
    if row is None:
        raise CnerError("The line is not a mention, start, end and category with tabs between.")
    label = row[4].strip()
    if label in _LABEL_IDS:
        label = reading.labels.id_of(_LABEL_IDS[label], name=label)
    return Claim(number, "", label, [(int(row[2]), int(row[3]) + 1)], row[1])


def write(records: Iterable[Record], folder: Path, writing: Writing) -> None:
    names = FileNames(folder, writing)
    for record in writing.wholly_labelled(records):
        entities = canonical_entities(record.text, record.entities)
        writing.lose_entities(
            Message("Discontiguous entities were left out"),
            record,
            (entity for entity in entities if len(entity.fragments) > 1),
            Message("To keep them, export as brat or JSON lines."),
        )
        rows = [
            f"{_one_line(entity.surface(record.text))}\t{entity.start}\t{entity.end - 1}\t"
            f"{_one_line(_CATEGORIES.get(entity.label) or writing.label(entity.label).name)}\r\n"
            for entity in entities
            if len(entity.fragments) == 1
        ]
        place, stem = names.place(record)
        write_text(place / f"{stem}{TEXT_SUFFIX}", record.text)
        write_text(place / f"{stem}.txt", "".join(rows))
        writing.wrote(record, len(rows), without=Extra)


def _one_line(text: str) -> str:
    return re.sub(r"[^\S ]", " ", text)
