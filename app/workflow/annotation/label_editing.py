"""Edit the labels, the cues and the muted terms. Each edit is one undoable step."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, Table, func, select

from app.workflow.annotation.entity_links import move_links
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.journal import Journal
from app.workflow.core.labels import check_label, label_is_gone, label_values, next_position
from app.workflow.core.layers import ENTITIES
from app.workflow.core.relation_types import replace_label
from app.workflow.core.rows import Values
from cner.store.labels import CUES, load_labels
from cner_model.attributes.cues import Cue
from cner_model.text import Attribute, CnerError, Label, Message, Progress, no_progress
from db.tables.corpus import dictionary, label_aliases, labels, settings
from db.tables.labelling import decisions, entities, muted_terms, suggestions

_DISPOSABLE = (decisions, suggestions, dictionary, label_aliases)


def label_usage(connection: Connection) -> dict[str, int]:
    """Return the number of entities with each label, by label id."""
    counted = select(entities.c.label_id, func.count().label("uses")).group_by(entities.c.label_id)
    return {row.label_id: row.uses for row in connection.execute(counted)}


def save_label(
    session: AnnotationSession, label: Label, was: str | None, progress: Progress = no_progress
) -> Change:
    """Add a label, or change the one whose id is `was`. If the id changes, its entities follow."""
    with session.operation("save_label") as journal:
        connection = journal.connection
        check_label(label, [other for other in load_labels(connection) if other.id != was])
        old = _label_row(journal, was) if was else None
        if was:
            _refuse_to_lose_values(connection, was, label)
        if old and was == label.id:
            journal.update(labels, old, **label_values(label))
        else:
            position = old["position"] if old else next_position(connection)
            journal.delete(label_aliases, label_aliases.c.id == label.id)
            journal.insert(labels, label_values(label) | {"position": position})
            if was:
                _move_to_label(journal, was, label.id, progress)
    return journal.change


def merge_labels(
    session: AnnotationSession, source_id: str, target_id: str, progress: Progress = no_progress
) -> Change:
    """Move the source label's entities, attributes and guideline to the target, and delete it."""
    with session.operation("merge_labels") as journal:
        _label_row(journal, source_id)
        row = _label_row(journal, target_id)
        known = {label.id: label for label in load_labels(journal.connection)}
        source, target = known[source_id], known[target_id]
        values: dict[str, tuple[str, ...]] = {}
        for attribute in (*target.attributes, *source.attributes):
            together = (*values.get(attribute.name, ()), *attribute.values)
            values[attribute.name] = tuple(dict.fromkeys(together))
        merged = replace(
            target,
            attributes=tuple(Attribute(*pair) for pair in values.items()),
            guideline=_joined(target.guideline, source.guideline),
        )
        if source_id != target_id:
            journal.update(labels, row, **label_values(merged))
            _move_to_label(journal, source_id, target_id, progress)
    return journal.change


def remove_label(session: AnnotationSession, label_id: str) -> Change:
    """Delete a label. One that an entity has is refused."""
    with session.operation("remove_label") as journal:
        if used := label_usage(journal.connection).get(label_id):
            raise CnerError(
                "“{label}” is on {count} entities, so it was kept. "
                "Merge it into another label instead.",
                label=_label_row(journal, label_id)["name"],
                count=used,
            )
        for table in _DISPOSABLE:
            journal.delete(table, table.c.label_id == label_id)
        journal.delete(labels, labels.c.id == label_id)
        replace_label(journal, label_id, None)
    return journal.change


def save_cues(session: AnnotationSession, cues: Sequence[Cue]) -> Change:
    value = [list(cue) for cue in cues]
    with session.operation("save_cues") as journal:
        if rows := journal.rows(settings, settings.c.id == CUES.key):
            journal.update(settings, rows[0], value=value)
        else:
            journal.insert(settings, {"id": CUES.key, "value": value})
    return journal.change


def muted(session: AnnotationSession) -> list[str]:
    """Return the terms that this annotator has asked never to have suggested."""
    mine = select(muted_terms.c.term).where(muted_terms.c.annotator_id == session.annotator.id)
    with session.project.read() as connection:
        return sorted(set(connection.scalars(mine)))


def unmute(session: AnnotationSession, terms: Sequence[str]) -> Change:
    with session.operation("unmute_term") as journal:
        mine = muted_terms.c.annotator_id == session.annotator.id
        journal.delete(muted_terms, mine, muted_terms.c.term.in_(terms))
    return journal.change


def _label_row(journal: Journal, label_id: str) -> Values:
    rows = journal.rows(labels, labels.c.id == label_id)
    if not rows:
        raise label_is_gone(label_id)
    return rows[0]


def _refuse_to_lose_values(connection: Connection, label_id: str, edited: Label) -> None:
    """Raise `CnerError` if the edit removes an attribute value that an entity has."""

    def pairs(label: Label) -> set[tuple[str, str]]:
        return {(one.name, value) for one in label.attributes for value in one.values}

    before = next(label for label in load_labels(connection) if label.id == label_id)
    for name, value in sorted(pairs(before) - pairs(edited)):
        has_it = (entities.c.label_id == label_id, entities.c.attributes[name].as_string() == value)
        if count := connection.scalar(select(func.count()).where(*has_it)):
            raise CnerError(
                "{count} entities have {attribute} = {value}, so nothing was saved. "
                "Keep that value, or change those entities first.",
                count=count,
                attribute=name,
                value=value,
            )


def _move_to_label(journal: Journal, source_id: str, target_id: str, progress: Progress) -> None:
    """Move everything from one label to another, leaving an alias for older models and packs."""

    def place(row: Values) -> tuple[str, str, str]:
        return row["record_id"], row["annotator_id"], row["fragments"]

    taken = {place(row): row for row in journal.rows(entities, entities.c.label_id == target_id)}
    moves: list[tuple[Table, Values]] = [
        (table, row)
        for table in (entities, *_DISPOSABLE)
        for row in journal.rows(table, table.c.label_id == source_id)
    ]
    stage = Message("Moving entities to the new label")
    for done, (table, row) in enumerate(moves):
        progress(stage, done, len(moves))
        if table is entities and (duplicate := taken.get(place(row))):
            journal.update(table, duplicate, **ENTITIES.combined(duplicate, row))
            move_links(journal, row, duplicate, None)
            journal.delete(table, table.c.id == row["id"])
        else:
            journal.update(table, row, label_id=target_id)
    journal.delete(labels, labels.c.id == source_id)
    journal.insert(label_aliases, {"id": source_id, "label_id": target_id})
    replace_label(journal, source_id, target_id)


def _joined(first: str, second: str) -> str:
    return "\n".join(filter(None, dict.fromkeys((first, second))))
