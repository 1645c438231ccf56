"""eHealth-KD: `input_X.txt` is the text; `output_a_X.txt` lists key phrases, a fragment a word."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from app.formats.file_names import FileNames
from app.formats.format import Source
from app.formats.problems import placed
from app.formats.reading import Reading
from app.formats.standoff import Claim, draft_of, parse_spans, read_claims
from app.formats.writing import Extra, Writing, write_text
from cner_model.text import CnerError, Record
from cner_model.text.ehealthkd import words
from cner_model.text.passages import canonical_entities

TEXT_PREFIX = "input_"
LABELS_PREFIX = "output_a_"

_ROW = re.compile(r"[^\t]++\t++([^\t]++)\t++([^\t]++)\t++(.*)", re.S)


def read(source: Source, reading: Reading) -> Iterator[Record]:
    draft, had_bom = draft_of(reading, source.path, source.path.stem[len(TEXT_PREFIX) :])
    if source.labels is None or reading.options.text_only:
        yield draft.record(confirmed=())
        return
    with placed(source.labels):
        read_claims(
            draft,
            source.path,
            source.labels,
            reading.short_lines(source.labels, source.path),
            _claim,
            had_bom,
        )
    yield draft.record()


def _claim(number: int, line: str) -> Claim:
    row = _ROW.fullmatch(line)
    if row is None:
        raise CnerError("The line is not an id, offsets, label and text with tabs between.")
    return Claim(number, "", row[2].strip(), parse_spans(row[1]), row[3])


def write(records: Iterable[Record], folder: Path, writing: Writing) -> None:
    names = FileNames(folder, writing)
    for record in writing.wholly_labelled(records):
        rows = []
        for number, entity in enumerate(canonical_entities(record.text, record.entities), 1):
            fragments = words(record.text, entity.fragments)
            offsets = ";".join(f"{start} {end}" for start, end in fragments)
            quoted = " ".join(fragment.of(record.text) for fragment in fragments)
            rows.append(f"{number}\t{offsets}\t{entity.label}\t{quoted}\n")
        place, stem = names.place(record)
        write_text(place / f"{TEXT_PREFIX}{stem}.txt", record.text)
        write_text(place / f"{LABELS_PREFIX}{stem}.txt", "".join(rows))
        writing.wrote(record, len(rows), without=Extra)
