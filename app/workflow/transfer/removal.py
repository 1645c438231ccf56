"""Take an import back, or purge records, leaving no trace of their text in the project."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Select, exists, func, or_, select, union

from app.formats.problems import listed
from app.workflow.coverage import refresh_coverage
from app.workflow.journal import Change, EventState, Journal, operation
from app.workflow.project import Project
from app.workflow.purged import Fingerprint, PurgedTexts
from app.workflow.safety.backups import list_backups
from app.workflow.splits import refresh_splits
from app.workflow.team.pack_identity import packed_for, refuse_in_pack
from app.workflow.training.forgetting import forget_removed_text
from app.workflow.training.history import discard_versions
from cner_model.text import CnerError
from db.bulk import batches
from db.tables import metadata
from db.tables.corpus import annotators, dictionary, imports, labels, records, sentences
from db.tables.history import changes, events
from db.tables.labelling import confirmations, entities, links, muted_terms, suggestions
from db.tables.training import models

_KEPT_MODELS = select(models.c.number).where(models.c.kept).order_by(models.c.number)
_LABELLING = (entities, links, confirmations, suggestions)
_IDS_IN_A_QUERY = 500


class LaterWorkError(CnerError):
    """Undoing the import would also remove work that was done since."""


@dataclass(frozen=True, slots=True)
class PastImport:
    number: int
    """From 1, in order of time."""
    id: str
    at: datetime
    source: str
    annotator: str
    records: int
    entities: int
    suggestions: int
    terms: int


@dataclass(frozen=True, slots=True)
class Removal:
    """How many records went, and what may still hold them."""

    records: int = 0
    backups: tuple[Path, ...] = ()
    models: tuple[int, ...] = ()
    """Version numbers. A model keeps characters and terms of the text that it has read."""
    annotators: tuple[str, ...] = ()
    """Those whose packs have held them."""
    change: Change = field(default_factory=lambda: Change("removal"))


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
) -> Removal:
    with operation(project, annotator_id, "undo_import", undoable=False) as journal:
        connection = journal.connection
        if connection.scalar(select(imports.c.id).where(imports.c.id == import_id)) is None:
            raise CnerError("That import has already been undone.")
        if not discard_work and (names := _worked_on_since(connection, import_id)):
            raise LaterWorkError(
                "Work was done since on records of this import ({count}): {names}. "
                "Undoing the import removes that work too, so it needs your word (--discard-work).",
                count=len(names),
                names=listed(names),
            )
        removal = _remove(project, journal, records.c.import_id == import_id)
        confirmed = select(confirmations.c.record_id).where(confirmations.c.import_id == import_id)
        attached_to = set(connection.scalars(confirmed))
        for table in (*_LABELLING, dictionary):
            connection.execute(table.delete().where(table.c.import_id == import_id))
        for record_id in attached_to:
            refresh_coverage(connection, record_id)
        _revert_side_effects(connection, import_id)
        connection.execute(imports.delete().where(imports.c.id == import_id))
        refresh_splits(connection)
    return replace(removal, change=journal.change)


def purge_records(project: Project, annotator_id: str, names: Sequence[str]) -> Removal:
    with operation(project, annotator_id, "purge", undoable=False) as journal:
        connection = journal.connection
        chosen = records.c.name.in_(names)
        found = dict(
            connection.execute(select(records.c.name, records.c.import_id).where(chosen)).all()
        )
        if missing := [name for name in names if name not in found]:
            raise CnerError(
                "The project has no record called {names}. Nothing was purged.",
                names=listed(missing),
            )
        # A file is often named after its patient.
        connection.execute(
            imports.update().where(imports.c.id.in_(set(found.values()))).values(source="")
        )
        texts = connection.execute(select(records.c.text, records.c.patient).where(chosen))
        PurgedTexts(Fingerprint.of(*row) for row in texts.all()).store(connection)
        removal = _remove(project, journal, chosen)
    return replace(removal, change=journal.change)


def purge_models(project: Project, annotator_id: str, numbers: Sequence[int]) -> Change:
    """Delete the weights and vocabulary of these versions. Their scores stay."""
    with operation(project, annotator_id, "purge_models", undoable=False) as journal:
        connection = journal.connection
        if missing := sorted(set(numbers) - set(connection.scalars(_KEPT_MODELS))):
            raise CnerError(
                "The project keeps no model version {numbers}.", numbers=listed(missing)
            )
        chosen = select(models.c.id).where(models.c.number.in_(numbers))
        discard_versions(connection, connection.scalars(chosen).all())
        journal.note_unlogged_work()
    return journal.change


def _worked_on_since(connection: Connection, import_id: str) -> list[str]:
    brought = select(records.c.id).where(records.c.import_id == import_id)
    others_rows = (
        select(table.c.record_id).where(
            table.c.record_id.in_(brought), func.coalesce(table.c.import_id, "") != import_id
        )
        for table in _LABELLING
    )
    labelled = select(entities.c.record_id).where(entities.c.import_id == import_id)
    imported_at = select(imports.c.at).where(imports.c.id == import_id).scalar_subquery()
    edited = (
        select(changes.c.record_id)
        .join(events)
        .where(events.c.state == EventState.DONE.value, events.c.at > imported_at)
        .where(changes.c.record_id.in_(union(brought, labelled)))
    )
    worked = select(records.c.name).where(records.c.id.in_(union(*others_rows, edited)))
    return list(connection.scalars(worked.order_by(records.c.position)))


def _remove(project: Project, journal: Journal, which: ColumnElement[bool]) -> Removal:
    connection = journal.connection
    refuse_in_pack(connection)
    journal.note_unlogged_work()
    ids = select(records.c.id).where(which)
    arrival = select(func.min(func.coalesce(imports.c.at, 0))).select_from(
        records.outerjoin(imports, imports.c.id == records.c.import_id)
    )
    since = connection.scalar(arrival.where(which))
    if since is None:
        return Removal()
    people = packed_for(connection, connection.scalars(ids).all())
    _forget_history(connection, ids)
    _forget_derived(connection, which)
    count = connection.execute(records.delete().where(which)).rowcount
    forget_removed_text(connection)
    refresh_splits(connection)
    backups = list_backups(project.location.path) if project.location.path else []
    return Removal(
        count,
        tuple(backup.path for backup in backups if backup.taken.timestamp() >= int(since)),
        tuple(connection.scalars(_KEPT_MODELS.where(models.c.read_at >= since))),
        tuple(people),
    )


def _forget_history(connection: Connection, record_ids: Select[str]) -> None:
    """An event that also touched other records keeps those steps."""
    about = or_(changes.c.record_id.in_(record_ids), changes.c.row_id.in_(record_ids))
    touched = list(connection.scalars(select(changes.c.event_id).where(about).distinct()))
    connection.execute(changes.delete().where(about))
    connection.execute(events.delete().where(events.c.record_id.in_(record_ids)))
    _drop_emptied(connection, touched)


def _drop_emptied(connection: Connection, event_ids: list[str]) -> None:
    has_steps = exists().where(changes.c.event_id == events.c.id)
    for batch in batches(event_ids, _IDS_IN_A_QUERY):
        connection.execute(events.delete().where(events.c.id.in_(batch), ~has_steps))


def _forget_derived(connection: Connection, which: ColumnElement[bool]) -> None:
    """Rows that name no record, yet come from the text of these records alone."""
    ids = select(records.c.id).where(which)
    keys = select(sentences.c.text_key)
    only_here = keys.where(sentences.c.record_id.in_(ids)).except_(
        keys.where(sentences.c.record_id.not_in(ids))
    )
    for table in metadata.sorted_tables:
        if "text_key" in table.c and table.c.text_key.primary_key:
            connection.execute(table.delete().where(table.c.text_key.in_(only_here)))
    logged = select(changes.c.row_id, changes.c.event_id, changes.c.after).where(
        changes.c.table_name == muted_terms.name
    )
    steps = connection.execute(logged).all()
    terms = {step.row_id: step.after["term"] for step in steps if step.after}
    terms.update(connection.execute(select(muted_terms.c.id, muted_terms.c.term)).all())
    for term_id, term in terms.items():
        holds = (
            select(records.c.id)
            .where(func.lower(records.c.text).contains(term, autoescape=True))
            .limit(1)
        )
        if connection.scalar(holds.where(which)) and not connection.scalar(
            holds.where(records.c.id.not_in(ids))
        ):
            connection.execute(muted_terms.delete().where(muted_terms.c.id == term_id))
            connection.execute(changes.delete().where(changes.c.row_id == term_id))
            _drop_emptied(connection, [step.event_id for step in steps if step.row_id == term_id])


def _revert_side_effects(connection: Connection, import_id: str) -> None:
    """Give known records their split back, and drop the new labels that nothing uses."""
    event = select(changes.c.event_id).where(changes.c.row_id == import_id)
    steps = select(changes).where(changes.c.event_id.in_(event)).order_by(changes.c.step.desc())
    users = [table for table in metadata.sorted_tables if "label_id" in table.c]
    for step in connection.execute(steps).all():
        if step.table_name == records.name:
            unchanged = (records.c.id == step.row_id, records.c.split == step.after["split"])
            connection.execute(
                records.update().where(*unchanged).values(split=step.before["split"])
            )
        elif step.table_name == labels.name and step.before is None:
            unused = (~exists().where(table.c.label_id == step.row_id) for table in users)
            connection.execute(labels.delete().where(labels.c.id == step.row_id, *unused))
