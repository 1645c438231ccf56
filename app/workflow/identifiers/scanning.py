"""Look for identifiers in the project's records, and store where they are."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from sqlalchemy import ColumnElement, Connection, exists, select

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.project import Project
from app.workflow.core.rows import Values, unpack_fragments
from app.workflow.identifiers.stored import (
    BY_A_PERSON,
    RECORDS_PER_READ,
    RecordIdentifiers,
    clipped,
    each_record,
    is_distinctive,
    marked_values,
    matcher_of,
    record_ids,
    searched_text,
    unpacked,
)
from app.workflow.identifiers.stored_model import MODEL, load_model
from cner_model.identifiers import Identifier, Known, Source, find_identifiers
from cner_model.text import Fragment, Language, Message, Progress, no_progress
from db.bulk import insert_all
from db.tables.corpus import records
from db.tables.identifiers import identifier_scans
from db.tables.labelling import entities

if TYPE_CHECKING:
    from cner_model.identifiers.model import IdentifierModel


def scan(
    writer: PacedWriter, progress: Progress = no_progress, only: Collection[str] | None = None
) -> None:
    """Scan the records that are new, or that the current model has not read.

    A patient's records are scanned together. No transaction is open while text is searched.
    """
    project = writer.project
    with project.read() as connection:
        groups = _groups_to_scan(connection, only)
        model_id = MODEL.get(connection)["id"]
        model = load_model(connection) if groups else None
    done, total = 0, sum(map(len, groups))
    for ids in groups:
        progress(Message("Looking for identifiers"), done, total)
        with project.read() as connection:
            from_columns, clinical = _from_columns(connection, ids), _clinical(connection, ids)
        read = list(each_record(project, ids))
        found = find_in(read, project.language, from_columns, model)
        rows = [
            {"record_id": record.id, "model_id": model_id}
            | {"found": list(clipped(spans, clinical[record.id]))}
            for record, spans in zip(read, found, strict=True)
        ]
        writer.write_in_batches(rows, _store)
        done += len(ids)


def scanned_records(project: Project, progress: Progress) -> Iterator[RecordIdentifiers]:
    """Scan what is due, and yield every record with the values that people marked found in it."""
    scan(PacedWriter(project), progress)
    ids = record_ids(project)
    with project.read() as connection:
        matcher = matcher_of(marked_values(connection, BY_A_PERSON))
    for done, record in enumerate(each_record(project, ids, matcher)):
        progress(Message("Collecting identifiers"), done, len(ids))
        yield record


def is_scan_due(connection: Connection) -> bool:
    return bool(connection.scalar(select(records.c.id).where(_is_outdated(connection)).limit(1)))


def find_in(
    read: Sequence[RecordIdentifiers],
    language: Language,
    from_columns: dict[str, list[tuple[int, int, str]]],
    model: "IdentifierModel | None" = None,
) -> list[list[Identifier]]:
    """Find the identifiers in each record's text and metadata."""
    sources = [Source(searched_text(one.text, one.metadata), one.patient_key) for one in read]
    known = {
        Known(source.text[start:end], kind, source.patient)
        for record, source in zip(read, sources, strict=True)
        for start, end, kind in (*record.marked, *unpacked(from_columns.get(record.id, ())))
    }
    known.update(one for record in read for one in record.own_ids())
    found = find_identifiers(sources, language, sorted(filter(is_distinctive, known)), model)
    return [
        [one._replace(end=min(one.end, size)) if one.start < size else one for one in spans]
        for spans, size in zip(found, (len(record.text) for record in read), strict=True)
    ]


def _is_outdated(connection: Connection) -> ColumnElement[bool]:
    is_current = identifier_scans.c.model_id == MODEL.get(connection)["id"]
    return ~exists().where(identifier_scans.c.record_id == records.c.id, is_current)


def _groups_to_scan(connection: Connection, only: Collection[str] | None) -> list[list[str]]:
    if not is_scan_due(connection):
        return []
    wanted = None if only is None else set(only)
    by_patient, due = defaultdict(list), {}
    rows = select(records.c.id, records.c.patient, _is_outdated(connection))
    for record_id, patient, is_outdated in connection.execute(rows.order_by(records.c.position)):
        by_patient[patient or record_id].append(record_id)
        if is_outdated and (wanted is None or record_id in wanted):
            due[patient or record_id] = by_patient[patient or record_id]
    return list(_in_batches(list(due.values())))


def _in_batches(patients: Sequence[list[str]]) -> Iterator[list[str]]:
    batch: list[str] = []
    for ids in patients:
        batch += ids
        if len(batch) >= RECORDS_PER_READ or ids is patients[-1]:
            yield batch
            batch = []


def _from_columns(
    connection: Connection, ids: Sequence[str]
) -> dict[str, list[tuple[int, int, str]]]:
    columns = select(identifier_scans.c.record_id, identifier_scans.c.from_columns)
    return dict(connection.execute(columns.where(identifier_scans.c.record_id.in_(ids))).all())


def _clinical(connection: Connection, ids: Sequence[str]) -> defaultdict[str, list[Fragment]]:
    spans: defaultdict[str, list[Fragment]] = defaultdict(list)
    labelled = select(entities.c.record_id, entities.c.fragments)
    for record_id, fragments in connection.execute(labelled.where(entities.c.record_id.in_(ids))):
        spans[record_id] += unpack_fragments(fragments)
    return spans


def _store(connection: Connection, rows: Sequence[Values]) -> None:
    ids = [row["record_id"] for row in rows]
    # A record may have been purged, or imported again, since it was read.
    present = set(connection.scalars(select(records.c.id).where(records.c.id.in_(ids))))
    from_columns = _from_columns(connection, ids)
    connection.execute(identifier_scans.delete().where(identifier_scans.c.record_id.in_(ids)))
    insert_all(
        connection,
        identifier_scans,
        (
            row | {"from_columns": from_columns.get(row["record_id"], [])}
            for row in rows
            if row["record_id"] in present
        ),
    )
