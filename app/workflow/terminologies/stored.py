"""Add, load and remove a project's terminologies."""

import re
from collections.abc import Sequence
from threading import Lock

from sqlalchemy import Connection

from app.workflow.core.change import Change
from app.workflow.core.journal import Journal, operation
from app.workflow.core.layers import CODES
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.project import Project
from app.workflow.core.reopening import affected_sentences, reopen_layer
from app.workflow.core.rows import ConfirmationMode
from cner.store.labels import load_labels
from cner.store.terminologies import (
    StoredTerminology,
    list_terminologies,
    pack_rows,
    read_terminology,
)
from cner_model.codes.terminology import Terminology
from cner_model.text import CnerError
from db.ids import new_id
from db.tables.corpus import terminologies
from db.tables.labelling import confirmations

__all__ = ["StoredTerminology", "list_terminologies"]

_NAME = re.compile(r"\w[\w.-]{0,39}")
_KEPT_IN_MEMORY = 8

_loaded: dict[StoredTerminology, Terminology] = {}
_loading = Lock()


def terminologies_for(connection: Connection, label_id: str) -> list[StoredTerminology]:
    """Return the terminologies whose codes an entity with this label can take."""
    return [one for one in list_terminologies(connection) if label_id in one.labels]


def load_terminology(project: Project, stored: StoredTerminology) -> Terminology:
    """Return a terminology with its concepts. Only the first call in a process reads them."""
    with _loading:
        if stored not in _loaded:
            if len(_loaded) >= _KEPT_IN_MEMORY:
                del _loaded[next(iter(_loaded))]
            _loaded[stored] = read_terminology(project, stored)
        return _loaded[stored]


def check_terminology(connection: Connection, name: str, labels: Sequence[str]) -> list[str]:
    """Check a terminology's name, and return the ids of the labels, given by id or by name."""
    refuse_in_pack(connection)
    if not _NAME.fullmatch(name):
        raise CnerError(
            "“{name}” cannot name a terminology, because the name goes before each code, as in "
            "ICD10:R51. Use up to 40 letters, digits, hyphens and dots, without spaces.",
            name=name,
        )
    known = load_labels(connection)
    ids = {key.casefold(): one.id for one in known for key in (one.name, one.id)}
    ids |= {one.id: one.id for one in known}
    for label in labels:
        if label not in ids and label.casefold() not in ids:
            raise CnerError(
                "The project has no label “{label}”. Its labels are: {labels}.",
                label=label,
                labels=", ".join(one.id for one in known),
            )
    if not labels:
        raise CnerError("Choose at least one label whose entities take these codes.")
    return list(dict.fromkeys(ids.get(label) or ids[label.casefold()] for label in labels))


def add_terminology(
    project: Project,
    annotator_id: str,
    name: str,
    labels: Sequence[str],
    rows: Sequence[tuple[str, str]],
) -> Change:
    """Store pairs of a code and a name, in place of any terminology with the same name."""
    row = {"id": new_id(), "name": name, "size": len(rows), "concepts": pack_rows(rows)}
    with operation(project, annotator_id, "add_terminology") as journal:
        connection = journal.connection
        label_ids = check_terminology(connection, name, labels)
        _reopen_codes(journal, name, label_ids)
        connection.execute(terminologies.delete().where(terminologies.c.name == name))
        connection.execute(terminologies.insert(), row | {"labels": label_ids})
        journal.note_unlogged_work()
    return journal.change


def set_terminology_labels(
    project: Project, annotator_id: str, name: str, labels: Sequence[str]
) -> Change:
    """Choose the labels whose entities take a terminology's codes."""
    with operation(project, annotator_id, "set_terminology_labels") as journal:
        connection = journal.connection
        label_ids = check_terminology(connection, name, labels)
        same = terminologies.c.id == _named(connection, name).id
        _reopen_codes(journal, name, label_ids)
        connection.execute(terminologies.update().where(same).values(labels=label_ids))
        journal.note_unlogged_work()
    return journal.change


def remove_terminology(project: Project, annotator_id: str, name: str) -> Change:
    """Delete a terminology. Entities keep the codes that they have from it."""
    with operation(project, annotator_id, "remove_terminology") as journal:
        connection = journal.connection
        refuse_in_pack(connection)
        same = terminologies.c.id == _named(connection, name).id
        connection.execute(terminologies.delete().where(same))
        journal.note_unlogged_work()
    return journal.change


def _reopen_codes(journal: Journal, name: str, labels: Sequence[str]) -> None:
    """Offer again the sentences whose codes were confirmed before these labels took any.

    An imported corpus was coded without the project's terminologies, so it stays confirmed.
    """
    same = [one for one in list_terminologies(journal.connection) if one.name == name]
    if new := set(labels).difference(*(one.labels for one in same)):
        here = confirmations.c.how != ConfirmationMode.IMPORTED.value
        affected = affected_sentences(
            journal.connection, CODES, lambda found: not new.isdisjoint(found), here
        )
        reopen_layer(journal, CODES, affected, here)


def _named(connection: Connection, name: str) -> StoredTerminology:
    known = {one.name: one for one in list_terminologies(connection)}
    if name not in known:
        raise CnerError(
            "The project has no terminology “{name}”. `cner terminology list` shows their names.",
            name=name,
        )
    return known[name]
