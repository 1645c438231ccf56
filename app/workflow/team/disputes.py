"""The sentences whose versions differ, and writing the lead's ruling on one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.workflow.core.annotator_versions import SentenceVersions, is_waiting, versions_in
from app.workflow.core.change import Change
from app.workflow.core.journal import operation
from app.workflow.core.labels import label_is_gone
from app.workflow.core.people import ADJUDICATION, Annotator, all_annotators
from app.workflow.core.project import Project
from app.workflow.core.rows import (
    ConfirmationMode,
    Provenance,
    Sentence,
    Values,
    confirmation_values,
    entity_values,
    starting_within,
    unpack_fragments,
)
from app.workflow.packs.sentence_work import SentenceWork
from app.workflow.team.comparable import comparable_records
from cner.store.labels import current_label_ids
from cner_model.text import CnerError, Entity, Progress, unwatched
from cner_model.text.records import in_reading_order
from db.tables.corpus import records
from db.tables.labelling import confirmations, entities
from db.tables.team import assignments, conflicts


class NamedVersion(NamedTuple):
    name: str
    entities: tuple[Entity, ...]
    set_aside: bool = False
    """A merge found it in conflict."""


@dataclass(frozen=True, slots=True)
class Dispute:
    record_name: str
    text: str
    """The whole record's."""
    sentence: Sentence
    opinions: tuple[NamedVersion, ...]
    ruling: tuple[Entity, ...] | None
    is_open: bool


def find_disputes(project: Project, progress: Progress = unwatched) -> list[Dispute]:
    """Open and adjudicated ones, in reading order. A record waits until its people finish."""
    with project.read() as connection:
        reader = _Reader(connection)
    return [
        reader.dispute(record.name, record.text, versions)
        for record in comparable_records(project, progress, ~is_waiting(records.c.id))
        for versions in record.sentences
        if versions.conflicts or not versions.is_unanimous(record.text)
    ]


def count_waiting(connection: Connection) -> int:
    waiting = select(func.count(assignments.c.record_id.distinct()))
    return connection.scalars(waiting.where(is_waiting(assignments.c.record_id))).one()


def reread(project: Project, dispute: Dispute) -> Dispute | None:
    """As it stands now; None if its record has gone, or has been sent back to its people."""
    with project.read() as connection:
        versions = _versions_now(connection, dispute.sentence)
        if versions is None:
            return None
        return _Reader(connection).dispute(dispute.record_name, dispute.text, versions)


def adjudicate(
    project: Project, by: Annotator, dispute: Dispute, ruling: Sequence[Entity]
) -> Change:
    """Store the ruling as a version of its own. An entity's id names the one that it came from."""
    record_id, span = dispute.sentence.record_id, dispute.sentence.span
    with operation(project, by.id, "adjudicate") as journal:
        connection = journal.connection
        versions, reader = _versions_now(connection, dispute.sentence), _Reader(connection)
        if (
            versions is None
            or reader.dispute(dispute.record_name, dispute.text, versions) != dispute
        ):
            raise CnerError(
                "Someone has changed this sentence since you opened it. Look at it again."
            )
        journal.note_place(record_id, span)
        rows = {row.id: row for one in versions.by_annotator.values() for row in one.rows}
        ruled = entities.c.annotator_id == ADJUDICATION.id
        journal.delete(entities, ruled, starting_within(entities, record_id, span))
        for entity in ruling:
            if entity.label not in reader.label_ids:
                raise label_is_gone(entity.label)
            values = entity_values(
                record_id, dispute.text, ADJUDICATION.id, entity, Provenance.PERSON
            )
            if row := rows.get(entity.id):
                values |= {"source": row.source, "copy_of": row.copy_of or row.id}
            journal.insert(entities, values)
        if versions.adjudicated is None:
            journal.insert(
                confirmations,
                confirmation_values(record_id, ADJUDICATION.id, span, ConfirmationMode.REVIEWED),
            )
        for aside in journal.rows(conflicts, starting_within(conflicts, record_id, span)):
            journal.update(conflicts, aside, settled=True)
    return journal.change


def _versions_now(connection: Connection, sentence: Sentence) -> SentenceVersions | None:
    found = versions_in(connection, sentence.record_id, sentence.span)
    if [one.sentence.span for one in found] != [sentence.span]:
        return None
    return None if connection.scalar(select(is_waiting(sentence.record_id))) else found[0]


class _Reader:
    def __init__(self, connection: Connection) -> None:
        self.label_ids = current_label_ids(connection)
        self._names = {one.id: one.name for one in all_annotators(connection)}

    def dispute(self, name: str, text: str, versions: SentenceVersions) -> Dispute:
        contested = {row.annotator_id for row in versions.conflicts}
        opinions = [
            NamedVersion(version.annotator.name, version.entities)
            for version in versions.by_annotator.values()
            if version in versions.originals or version.annotator.id in contested
        ]
        for row in versions.conflicts:
            aside = NamedVersion(
                self._names[row.annotator_id], self._entities_of(row.entities), True
            )
            # Work that arrived after the ruling is both in place and set aside.
            opinions = [*(one for one in opinions if one[:2] != aside[:2]), aside]
        ruling = versions.adjudicated
        return Dispute(
            name,
            text,
            versions.sentence,
            tuple(sorted(opinions, key=lambda one: (one.name, one.set_aside))),
            ruling.entities if ruling else None,
            bool(versions.conflicts) or versions.settled(text) is None,
        )

    def _entities_of(self, rows: list[Values]) -> tuple[Entity, ...]:
        return in_reading_order(
            Entity(
                row["label_id"],
                unpack_fragments(row["fragments"]),
                {name: value for name, value in row["attributes"].items() if value},
                row["note"],
            )
            for row in SentenceWork(rows).relabelled(self.label_ids).entities
        )
