"""Store a project's relation types, and check that they are valid."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Connection, func, select

from app.workflow.core.journal import Journal
from cner.store.labels import (
    RELATION_TYPES,
    current_label_ids,
    load_relation_types,
    stored_relation_types,
)
from cner_model.text import CnerError, RelationType
from db.tables.corpus import settings
from db.tables.labelling import relations

_LONGEST_NAME = 100


def relation_type_usage(connection: Connection) -> dict[str, int]:
    """Return the number of relations of each type, by the type's id."""
    counted = select(relations.c.type, func.count()).group_by(relations.c.type)
    return dict(connection.execute(counted).all())


def write_relation_types(journal: Journal, types: Sequence[RelationType]) -> None:
    """Store the types as a step of an operation."""
    if rows := journal.rows(settings, settings.c.id == RELATION_TYPES.key):
        journal.update(settings, rows[0], value=stored_relation_types(types))
    elif types:
        journal.insert(settings, {"id": RELATION_TYPES.key, "value": stored_relation_types(types)})


def restore_relation_types(connection: Connection, lost: Sequence[RelationType]) -> None:
    """Add again the types that were removed or renamed while a pack was still using them."""
    known, ids = load_relation_types(connection), current_label_ids(connection)
    for one in lost:
        heads, tails = (
            tuple(ids.get(label, label) for label in end) for end in (one.heads, one.tails)
        )
        is_taken = any(one.name == other.name for other in known)
        name = f"{one.name} ({one.id})" if is_taken else one.name
        known.append(replace(one, name=name, heads=heads, tails=tails))
    RELATION_TYPES.set(connection, stored_relation_types(known))


def replace_label(journal: Journal, old_id: str, new_id: str | None) -> None:
    """Make the types follow a label that is renamed, merged or, without a new id, removed.

    An unused type that is left with no label at one end is removed, because it would fit any.
    """

    def followed(labels: tuple[str, ...]) -> tuple[str, ...]:
        renamed = (new_id if one == old_id else one for one in labels)
        return tuple(dict.fromkeys(filter(None, renamed)))

    kept = []
    for one in load_relation_types(journal.connection):
        if new_id or (old_id,) not in (one.heads, one.tails):
            kept.append(replace(one, heads=followed(one.heads), tails=followed(one.tails)))
        elif one.id in relation_type_usage(journal.connection):
            kept.append(one)
    write_relation_types(journal, kept)


def check_relation_type(
    new: RelationType, others: Sequence[RelationType], label_ids: Collection[str]
) -> None:
    """Raise `CnerError` if the type is invalid or clashes with one of the others."""
    for text in (new.name, new.id):
        if not (text.strip() and text.isprintable() and len(text) <= _LONGEST_NAME):
            raise CnerError(
                "A relation type needs a name and an id, each of at most {limit} characters on "
                "one line.",
                limit=_LONGEST_NAME,
            )
    for other in others:
        if new.id == other.id or new.name == other.name:
            raise CnerError(
                "The relation type “{type}” already has that name or id. Choose another, or merge "
                "them.",
                type=other.name,
            )
    for label in (*new.heads, *new.tails):
        if label not in label_ids:
            raise CnerError(
                "There is no label “{name}”. Choose from: {names}.",
                name=label,
                names=", ".join(label_ids),
            )


def relation_type_is_gone(type_id: str) -> CnerError:
    return CnerError("The relation type {type} no longer exists. Choose another.", type=type_id)
