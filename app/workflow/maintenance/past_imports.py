"""List past imports, and undo one."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, Table, exists, func, select, union

from app.formats import Notice
from app.formats.core.problems import listed
from app.workflow.core.change import Change
from app.workflow.core.coverage import refresh_coverage
from app.workflow.core.journal import IS_WORK_BY_HAND, operation
from app.workflow.core.layers import ANNOTATION_TABLES
from app.workflow.core.layers.identifiers import IDENTIFIER_TABLES
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.project import Project
from app.workflow.core.references import refresh_references
from app.workflow.core.relation_types import relation_type_usage
from app.workflow.core.rows import Values
from app.workflow.core.running_import import refuse_during_import
from app.workflow.core.splits import refresh_splits
from app.workflow.import_export.staging import discard_interrupted_import
from app.workflow.import_export.summaries import Summary
from app.workflow.maintenance.erasing import erase_records, models_of_removed_text
from app.workflow.training.invalidation import retrain_in_place_of
from cner.store.labels import RELATION_TYPES, current_label_ids
from cner_model.text import CnerError, Message
from db.tables import metadata
from db.tables.corpus import annotators, dictionary, imports, labels, records
from db.tables.history import changes, events
from db.tables.labelling import confirmations, entities, link_suggestions, suggestions

_LABEL_TABLES = (
    *ANNOTATION_TABLES,
    *IDENTIFIER_TABLES,
    confirmations,
    suggestions,
    link_suggestions,
)


class LaterWorkError(CnerError):
    """Undoing the import would also remove work that was done since."""


@dataclass(frozen=True, slots=True)
class PastImport:
    """One import, with the numbers of its rows that the project still has."""

    number: int
    """Its position in order of time, counting from 1."""
    id: str
    at: datetime
    source: str
    annotator: str
    records: int
    entities: int
    suggestions: int
    terms: int


@dataclass(frozen=True, slots=True)
class UndoneImport:
    records: int
    change: Change


def past_imports(project: Project) -> list[PastImport]:
    with project.read() as connection:
        rows = connection.execute(
            select(imports, annotators.c.name).join(annotators).order_by(imports.c.at, imports.c.id)
        ).all()
        counts = [
            dict(
                connection.execute(
                    select(table.c.import_id, func.count()).group_by(table.c.import_id)
                ).all()
            )
            for table in (records, entities, suggestions, dictionary)
        ]
    return [
        PastImport(
            number,
            row.id,
            datetime.fromtimestamp(row.at),
            row.source,
            row.name,
            *(count.get(row.id, 0) for count in counts),
        )
        for number, row in enumerate(rows, 1)
    ]


def import_numbered(project: Project, number: int) -> PastImport:
    for past in past_imports(project):
        if past.number == number:
            return past
    raise CnerError("There is no import {number}. `cner imports` lists them.", number=number)


def undo_import(
    project: Project, annotator_id: str, import_id: str, *, discard_work: bool = False
) -> UndoneImport:
    """Remove what the import brought, and put back what it replaced."""
    discard_interrupted_import(project)
    with operation(project, annotator_id, "undo_import", undoable=False) as journal:
        connection = journal.connection
        refuse_in_pack(connection)
        refuse_during_import(connection)
        if connection.scalar(select(imports.c.id).where(imports.c.id == import_id)) is None:
            raise CnerError("That import has already been undone.")
        if not discard_work and (names := _worked_on_since(connection, import_id)):
            raise LaterWorkError(
                "Records of this import have been worked on since ({count}): {names}. "
                "To undo the import, that work must be discarded too (--discard-work).",
                count=len(names),
                names=listed(names),
            )
        journal.note_unlogged_work()
        count = erase_records(connection, records.c.import_id == import_id)
        rows = (
            select(one.c.record_id).where(one.c.import_id == import_id) for one in _LABEL_TABLES
        )
        attached_to = {*connection.scalars(union(*rows))}
        for table in (*_LABEL_TABLES, dictionary):
            connection.execute(table.delete().where(table.c.import_id == import_id))
        attached_to |= _revert_side_effects(connection, import_id)
        for record_id in attached_to:
            refresh_coverage(connection, record_id)
            refresh_references(connection, record_id)
        connection.execute(imports.delete().where(imports.c.id == import_id))
        refresh_splits(connection)
        retrain_in_place_of(connection, models_of_removed_text(connection))
    return UndoneImport(count, journal.change)


def _worked_on_since(connection: Connection, import_id: str) -> list[str]:
    """Return the names of the import's records on which later work was done."""
    imported = select(records.c.id).where(records.c.import_id == import_id)
    others_rows = (
        select(table.c.record_id).where(
            table.c.record_id.in_(imported), func.coalesce(table.c.import_id, "") != import_id
        )
        for table in _LABEL_TABLES
    )
    labelled = (
        select(table.c.record_id).where(table.c.import_id == import_id)
        for table in ANNOTATION_TABLES
    )
    imported_at = select(imports.c.at).where(imports.c.id == import_id).scalar_subquery()
    own_event = select(changes.c.event_id).where(changes.c.row_id == import_id).correlate(None)
    import_events = select(changes.c.event_id).where(changes.c.row_id.in_(select(imports.c.id)))
    is_later_import = events.c.id.in_(import_events.correlate(None)) & events.c.id.not_in(own_event)
    edited = (
        select(changes.c.record_id)
        .join(events)
        .where(IS_WORK_BY_HAND | is_later_import, events.c.at > imported_at)
        .where(changes.c.record_id.in_(union(imported, *labelled)))
    )
    worked = select(records.c.name).where(records.c.id.in_(union(*others_rows, edited)))
    return list(connection.scalars(worked.order_by(records.c.position)))


def _revert_side_effects(connection: Connection, import_id: str) -> set[str]:
    """Put back the splits and annotations that the import replaced, and drop its unused labels.

    Return the ids of the records that got annotations back.
    """
    restored = set()
    event = select(changes.c.event_id).where(changes.c.row_id == import_id)
    steps = select(changes).where(changes.c.event_id.in_(event)).order_by(changes.c.step.desc())
    label_ids = current_label_ids(connection)
    users = [table for table in metadata.sorted_tables if "label_id" in table.c]
    for step in connection.execute(steps).all():
        if step.table_name == records.name:
            unchanged = (records.c.id == step.row_id, records.c.split == step.after["split"])
            connection.execute(
                records.update().where(*unchanged).values(split=step.before["split"])
            )
        elif metadata.tables[step.table_name] in ANNOTATION_TABLES:
            restored.add(step.record_id)
            _put_back(connection, metadata.tables[step.table_name], step.before, label_ids)
        elif step.row_id == RELATION_TYPES.key:
            _drop_unused_types(connection, step.before, step.after)
        elif step.table_name == labels.name and step.before is None:
            unused = (~exists().where(table.c.label_id == step.row_id) for table in users)
            connection.execute(labels.delete().where(labels.c.id == step.row_id, *unused))
    return restored


def _drop_unused_types(connection: Connection, before: Values | None, after: Values) -> None:
    """Remove the relation types that the import added, unless a relation has them."""
    added = {one["id"] for one in after["value"]}
    added -= {one["id"] for one in (before["value"] if before else ())}
    unused = added - relation_type_usage(connection).keys()
    kept = [one for one in RELATION_TYPES.get(connection) if one["id"] not in unused]
    if kept:
        RELATION_TYPES.set(connection, kept)
    else:
        RELATION_TYPES.clear(connection)


def _put_back(connection: Connection, table: Table, row: Values, label_ids: dict[str, str]) -> None:
    """Restore a replaced row, unless its own import or its label has gone since."""
    if connection.scalar(select(imports.c.id).where(imports.c.id == row["import_id"])) is None:
        return
    if "label_id" not in row:
        connection.execute(table.insert(), row)
    elif row["label_id"] in label_ids:
        connection.execute(table.insert(), row | {"label_id": label_ids[row["label_id"]]})


def undo_summary(undone: UndoneImport, number: int) -> Summary:
    headline = Message("Import {number} is undone.", number=number)
    if not undone.records:
        return Summary(headline)
    removed = Message("Records removed from the project and its history: {n:,}.", n=undone.records)
    backups = Message("Backups still hold them. To remove a record for good, purge it instead.")
    return Summary(
        Message("{first} {second}", first=headline, second=removed),
        [Notice(backups, needs_attention=True)],
    )
