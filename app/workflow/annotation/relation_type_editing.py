"""Add, change, merge and remove relation types. Each edit is one undoable step."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.journal import Journal
from app.workflow.core.layers import RELATIONS
from app.workflow.core.layers_in_use import label_pairs
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.relation_types import (
    check_relation_type,
    relation_type_is_gone,
    relation_type_usage,
    write_relation_types,
)
from app.workflow.core.reopening import affected_sentences, reopen_layer
from app.workflow.core.running_import import refuse_during_import
from cner.store.labels import load_labels, load_relation_types
from cner_model.text import CnerError, Fragment, Message, Progress, RelationType, no_progress
from db.tables.labelling import decisions, relations


def save_relation_type(
    session: AnnotationSession,
    new: RelationType,
    was: str | None = None,
    progress: Progress = no_progress,
    *,
    reopen: bool = True,
) -> Change:
    """Add a type, or change the one whose id is `was`. If the id changes, its relations follow.

    With `reopen`, the sentences that `count_affected` counts are offered again for relations.
    Otherwise they teach the model that this type does not hold there.
    """
    with session.operation("save_relation_type") as journal:
        connection = journal.connection
        known = _editable_types(connection)
        old = _find(known, was) if was else None
        label_ids = [label.id for label in load_labels(connection)]
        check_relation_type(new, [one for one in known if one is not old], label_ids)
        if reopen:
            reopen_layer(journal, RELATIONS, _affected(connection, new, old), progress=progress)
        changed = [new if one is old else one for one in known] if old else [*known, new]
        write_relation_types(journal, changed)
        if old and old.id != new.id:
            _move_relations(journal, old.id, new.id, progress)
    return journal.change


def count_affected(session: AnnotationSession, new: RelationType, was: str | None) -> int:
    """Count the sentences, confirmed for relations, with two entities that the type newly fits."""
    with session.project.read() as connection:
        old = _find(load_relation_types(connection), was) if was else None
        return sum(map(len, _affected(connection, new, old).values()))


def merge_relation_types(
    session: AnnotationSession, source_id: str, target_id: str, progress: Progress = no_progress
) -> Change:
    """Give the source type's relations, labels and guideline to the target, and delete it."""
    with session.operation("merge_relation_types") as journal:
        known = _editable_types(journal.connection)
        source, target = _find(known, source_id), _find(known, target_id)
        if source is not target:
            guidelines = filter(None, dict.fromkeys((target.guideline, source.guideline)))
            merged = replace(target.widened(source), guideline="\n".join(guidelines))
            rest = [merged if one is target else one for one in known if one is not source]
            write_relation_types(journal, rest)
            _move_relations(journal, source_id, target_id, progress)
    return journal.change


def remove_relation_type(session: AnnotationSession, type_id: str) -> Change:
    """Delete a type. One that a relation has is refused."""
    with session.operation("remove_relation_type") as journal:
        known = _editable_types(journal.connection)
        old = _find(known, type_id)
        if used := relation_type_usage(journal.connection).get(type_id):
            raise CnerError(
                "“{type}” is the type of {count} relations, so it was kept. Merge it into another "
                "type instead.",
                type=old.name,
                count=used,
            )
        write_relation_types(journal, [one for one in known if one is not old])
    return journal.change


def _editable_types(connection: Connection) -> list[RelationType]:
    refuse_in_pack(connection)
    refuse_during_import(connection)
    return load_relation_types(connection)


def _find(known: Sequence[RelationType], type_id: str) -> RelationType:
    for one in known:
        if one.id == type_id:
            return one
    raise relation_type_is_gone(type_id)


def _affected(
    connection: Connection, new: RelationType, old: RelationType | None
) -> dict[str, list[Fragment]]:
    def newly_fits(labels: Sequence[str]) -> bool:
        pairs = label_pairs(labels)
        return any(new.joins(*pair) and not (old and old.joins(*pair)) for pair in pairs)

    if old and (old.heads, old.tails) == (new.heads, new.tails):
        return {}
    return affected_sentences(connection, RELATIONS, newly_fits)


def _move_relations(journal: Journal, old_id: str, new_id: str, progress: Progress) -> None:
    """Retype the relations and the decisions on them. One that the new type has is deleted."""
    taken = {
        (row["annotator_id"], *RELATIONS.ends(row))
        for row in journal.rows(relations, relations.c.type == new_id)
    }
    rows = journal.rows(relations, relations.c.type == old_id)
    for done, row in enumerate(rows):
        progress(Message("Moving relations to the new type"), done, len(rows))
        if (row["annotator_id"], *RELATIONS.ends(row)) in taken:
            journal.delete(relations, relations.c.id == row["id"])
        else:
            journal.update(relations, row, type=new_id)
    of_type = decisions.c.choice.startswith(f"{old_id}\t", autoescape=True)
    for row in journal.rows(decisions, decisions.c.layer == RELATIONS.name, of_type):
        # SQLite's LIKE ignores case.
        if row["choice"].startswith(old_id):
            journal.update(decisions, row, choice=new_id + row["choice"].removeprefix(old_id))
