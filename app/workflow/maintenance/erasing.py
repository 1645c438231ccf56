"""Delete records with their history and everything else that was made from their text."""

import json

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Text,
    cast,
    exists,
    func,
    or_,
    select,
)

from app.workflow.core.rows import Values, text_key
from app.workflow.core.splits import refresh_splits
from app.workflow.identifiers.stored_model import forget_model
from app.workflow.models.registry import SEEN_DATA
from app.workflow.models.seen_data import SeenData
from app.workflow.models.starting import starting_ids
from app.workflow.training.invalidation import forget_removed_text
from cner.store.labels import load_cues
from cner.store.settings import LANGUAGE
from cner_model.text.labels import FLAG_VALUE
from db.bulk import batches
from db.tables import metadata
from db.tables.corpus import labels, records, sentences
from db.tables.history import changes, events
from db.tables.labelling import entities, muted_terms, suggestions
from db.tables.training import blobs, models

_IDS_IN_A_QUERY = 500
_AttributeValue = tuple[str, str]


def erase_records(connection: Connection, which: ColumnElement[bool]) -> int:
    """Delete the records, and return their number. Clinical model versions stay."""
    ids = select(records.c.id).where(which)
    values = _attribute_values(connection, ids)
    _delete_history(connection, ids)
    _delete_derived(connection, which)
    count = connection.execute(records.delete().where(which)).rowcount
    _delete_attribute_values(connection, values)
    forget_removed_text(connection)
    forget_model(connection)
    refresh_splits(connection)
    return count


def models_of_removed_text(connection: Connection) -> list[str]:
    """Return the ids of the kept model versions that read a record which is no longer there."""
    present = {text_key(record_id) for record_id in connection.scalars(select(records.c.id))}
    found = []
    trained_here = models.c.id.not_in(starting_ids(connection).values())
    for model_id in connection.scalars(
        select(models.c.id).where(models.c.kept, trained_here)
    ).all():
        pieces = select(blobs.c.data).where(blobs.c.owner_id == model_id, blobs.c.name == SEEN_DATA)
        read = SeenData.from_bytes(b"".join(connection.scalars(pieces.order_by(blobs.c.position))))
        if not read.blocks or any(record not in present for record, _ in read.blocks):
            found.append(model_id)
    return found


def _delete_history(connection: Connection, record_ids: Select[str]) -> None:
    """Delete the records' history. An event that also changed other records keeps those steps."""
    about = or_(changes.c.record_id.in_(record_ids), changes.c.row_id.in_(record_ids))
    touched = list(connection.scalars(select(changes.c.event_id).where(about).distinct()))
    connection.execute(changes.delete().where(about))
    connection.execute(events.delete().where(events.c.record_id.in_(record_ids)))
    _delete_empty_events(connection, touched)


def _delete_empty_events(connection: Connection, event_ids: list[str]) -> None:
    has_steps = exists().where(changes.c.event_id == events.c.id)
    for batch in batches(event_ids, _IDS_IN_A_QUERY):
        connection.execute(events.delete().where(events.c.id.in_(batch), ~has_steps))


def _delete_derived(connection: Connection, which: ColumnElement[bool]) -> None:
    """Delete the rows that have no record id, but come from the text of these records alone."""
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
        containing = (
            select(records.c.id)
            .where(func.lower(records.c.text).contains(term, autoescape=True))
            .limit(1)
        )
        if connection.scalar(containing.where(which)) and not connection.scalar(
            containing.where(records.c.id.not_in(ids))
        ):
            connection.execute(muted_terms.delete().where(muted_terms.c.id == term_id))
            connection.execute(changes.delete().where(changes.c.row_id == term_id))
            _delete_empty_events(
                connection, [step.event_id for step in steps if step.row_id == term_id]
            )


def _attribute_values(connection: Connection, record_ids: Select[str]) -> set[_AttributeValue]:
    """Return the values that imports added to the labels and that these records have used."""
    used = [
        attributes
        for table in (entities, suggestions)
        for attributes in connection.scalars(
            select(table.c.attributes).where(table.c.record_id.in_(record_ids))
        )
    ]
    edited = select(changes.c.before).where(
        changes.c.record_id.in_(record_ids), changes.c.table_name == entities.name
    )
    used += [row["attributes"] for row in connection.scalars(edited) if row]
    imported: set[_AttributeValue] = set()
    steps = select(changes).join(events).where(events.c.operation == "import")
    for step in connection.execute(steps.where(changes.c.table_name == labels.name)):
        imported |= _values_of(step.after) - _values_of(step.before)
    return imported & {pair for attributes in used for pair in attributes.items()}


def _delete_attribute_values(connection: Connection, values: set[_AttributeValue]) -> None:
    """Remove the given values from the labels and their history, unless they are still in use.

    A file can put any text into a value, such as a patient's name.
    """
    general = {FLAG_VALUE, *(cue.value for cue in load_cues(connection, LANGUAGE.get(connection)))}
    values = {pair for pair in values if pair[1] not in general}
    for table in (entities, suggestions) if values else ():
        for stored in connection.scalars(select(cast(table.c.attributes, Text)).distinct()):
            values -= json.loads(stored).items()
    if not values:
        return

    def kept(row: Values | None) -> Values | None:
        if row is None:
            return None
        choices = (
            [name, [one for one in options if (name, one) not in values]]
            for name, options in row["attributes"]
        )
        return row | {"attributes": [choice for choice in choices if choice[1]]}

    for label in connection.execute(select(labels)).all():
        connection.execute(labels.update().where(labels.c.id == label.id), kept(label._asdict()))
    for step in connection.execute(
        select(changes).where(changes.c.table_name == labels.name)
    ).all():
        connection.execute(
            changes.update().where(
                changes.c.event_id == step.event_id, changes.c.step == step.step
            ),
            {"before": kept(step.before), "after": kept(step.after)},
        )


def _values_of(label_row: Values | None) -> set[_AttributeValue]:
    choices = label_row["attributes"] if label_row else ()
    return {(name, value) for name, values in choices for value in values}
