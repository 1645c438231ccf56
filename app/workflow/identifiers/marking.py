"""What a person does to identifiers: accept, dismiss and mark them, and check a record."""

import time
from collections.abc import Mapping, Sequence

from app.workflow.core.change import Change
from app.workflow.core.journal import Journal, operation
from app.workflow.core.layers.identifiers import IDENTIFIERS
from app.workflow.core.project import Project
from app.workflow.core.rows import Decision, Provenance, Values, ownership_values
from app.workflow.identifiers.stored import RecordIdentifiers, lies_in, overlaps_any
from cner_model.identifiers import Identifier
from cner_model.text import CnerError
from cner_model.text.spans import trimmed
from db.bulk import batches
from db.ids import new_id
from db.tables.identifiers import identifier_checks, identifiers

Places = Mapping[str, Sequence[Identifier]]
"""Identifiers by the id of their record."""


def accept(project: Project, annotator_id: str, places: Places) -> Change:
    """Mark these identifiers, each with the kind that it is given."""
    with operation(project, annotator_id, "accept_identifiers") as journal:
        _decide(journal, places, Decision.ACCEPTED)
    return journal.change


def dismiss(project: Project, annotator_id: str, places: Places) -> Change:
    """Say that these identify nobody, so that they are not found again or replaced."""
    with operation(project, annotator_id, "dismiss_identifiers") as journal:
        _decide(journal, places, Decision.REJECTED)
    return journal.change


def mark(project: Project, annotator_id: str, record: RecordIdentifiers, new: Identifier) -> Change:
    """Mark a selection. Inside a longer identifier, it corrects that one's edges."""
    start, end = trimmed(record.text, (new.start, new.end))
    if start == end:
        raise CnerError("Select the words of the identifier first.")
    new = Identifier(start, end, new.kind)
    longer = [one for one in record.all if lies_in(new, [one]) and not lies_in(one, [new])]
    with operation(project, annotator_id, "mark_identifier") as journal:
        _decide(journal, {record.id: longer}, Decision.REJECTED)
        _decide(journal, {record.id: [new]}, Decision.ACCEPTED)
    return journal.change


def check(project: Project, annotator_id: str, record: RecordIdentifiers) -> Change:
    """Say that a person has read the whole record, and accept what was found in it."""
    with operation(project, annotator_id, "check_identifiers") as journal:
        found = [one for one in record.all if overlaps_any(one, record.found)]
        _decide(journal, {record.id: found}, Decision.ACCEPTED)
        if not journal.rows(identifier_checks, identifier_checks.c.record_id == record.id):
            journal.insert(identifier_checks, check_values(record.id, annotator_id))
    return journal.change


def uncheck(project: Project, annotator_id: str, record_id: str) -> Change:
    with operation(project, annotator_id, "uncheck_identifiers") as journal:
        journal.delete(identifier_checks, identifier_checks.c.record_id == record_id)
    return journal.change


def check_values(record_id: str, annotator_id: str) -> Values:
    place = {"id": new_id(), "record_id": record_id}
    return place | {"annotator_id": annotator_id, "at": time.time(), "import_id": None}


def _decide(journal: Journal, places: Places, verdict: Decision) -> None:
    """Store the verdict on each range, in place of those on anything inside it."""
    for ids in batches(places, 500):
        wanted = {
            (record_id, *IDENTIFIERS.key(row, ""), row["kind"], row["verdict"]): row
            for record_id in ids
            for start, end, kind in places[record_id]
            for row in [
                ownership_values(record_id, journal.annotator_id, Provenance.PERSON)
                | {"start": start, "end": end, "kind": kind.value, "verdict": verdict.value}
            ]
        }
        for row in journal.rows(identifiers, identifiers.c.record_id.in_(ids)):
            key = row["record_id"], *IDENTIFIERS.key(row, ""), row["kind"], row["verdict"]
            if not wanted.pop(key, None) and lies_in(key[1:3], places[row["record_id"]]):
                journal.delete(identifiers, identifiers.c.id == row["id"])
        journal.insert_all(identifiers, list(wanted.values()))
