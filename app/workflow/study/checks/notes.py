"""Read a table's notes again, from the project or from their files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from sqlalchemy import select

from app.formats import CorpusReader, ReadOptions, TableOptions
from app.workflow.core.gold import bare_record
from app.workflow.core.project import Project
from app.workflow.study.checks.stored import Check
from app.workflow.study.table import checksum
from cner_model.text import Message, Progress, Record
from db.bulk import batches
from db.tables.corpus import records

_TEXT_OPTIONS = ("format", "encoding", "table", "keep_markup", "decode_html")
_RECORDS_PER_READ = 200


def stored_options(options: ReadOptions) -> dict[str, Any]:
    """Return the options that decide a record's text and patient, as JSON values."""
    return {name: value for name, value in asdict(options).items() if name in _TEXT_OPTIONS}


def options_from(stored: Mapping[str, Any]) -> ReadOptions:
    table: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in stored["table"].items()
    }
    given: dict[str, Any] = {**stored, "table": TableOptions(**table)}
    return ReadOptions(text_only=True, skip_bad=True, **given)


def notes_in(
    project: Project, paths: Sequence[Path], reading: Mapping[str, Any] | None, progress: Progress
) -> Iterator[Record]:
    """Yield the records of the files, or without `reading` those of the project."""
    if reading is not None:
        options = replace(options_from(reading), language=project.language)
        yield from CorpusReader(paths, options, progress) if paths else ()
        return
    with project.read() as connection:
        ids = connection.scalars(select(records.c.id)).all()
    for number, batch in enumerate(batches(ids, _RECORDS_PER_READ)):
        progress(Message("Reading the records"), number * _RECORDS_PER_READ, len(ids))
        with project.read() as connection:
            rows = connection.execute(select(records).where(records.c.id.in_(batch))).all()
        yield from map(bare_record, rows)


def sampled_notes(
    project: Project, check: Check, paths: Sequence[Path], progress: Progress
) -> dict[int, list[Record]]:
    """Return each sampled patient's records, by the patient's place in the sample.

    A patient is left out if any record has been purged or changed, or is not in the files.
    """
    wanted = {key for cell in check.cells for key in cell.records}
    found = {}
    for record in notes_in(project, paths, check.reading, progress):
        if (key := checksum(record)) in wanted:
            found[key] = record
    return {
        place: [found[key] for key in cell.records]
        for place, cell in enumerate(check.cells)
        if cell.records.keys() <= found.keys()
    }
