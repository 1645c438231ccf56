"""Each annotator's version of a sentence, and the rule that settles between them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sqlalchemy import ColumnElement, Connection, FromClause, bindparam, exists, select

from app.workflow.core.people import ADJUDICATION, Annotator, Role, all_annotators
from app.workflow.core.rows import (
    AnyRow,
    ConfirmationMode,
    Sentence,
    bound_range,
    entity_from,
    in_bound_range,
    sentence_from,
)
from cner_model.text import Entity, Fragment
from cner_model.text.records import in_reading_order
from db.tables.corpus import sentences
from db.tables.labelling import confirmed_sentences, entities
from db.tables.team import assignments, conflicts

EARLIER_LABELS = Annotator("earlier-labels", "(earlier labels)", Role.ADJUDICATION)
"""Owns what was confirmed with suggestions in text that then joined the dev or test set.

Annotators meet such a sentence as unconfirmed, so that they label it again, blind. Until one of
them has, export still writes this version.
"""


@dataclass(slots=True)
class AnnotatorVersion:
    """One annotator's entities that start in one sentence."""

    annotator: Annotator
    how: ConfirmationMode | None = None
    """None until it is confirmed."""
    rows: list[AnyRow] = field(default_factory=list)

    @property
    def entities(self) -> tuple[Entity, ...]:
        return in_reading_order(map(entity_from, self.rows))

    def claims(self, text: str) -> set[object]:
        return {claim_of(text, entity) for entity in self.entities}


def claim_of(text: str, entity: Entity) -> object:
    """What two entities must share to agree: the mention and the attributes, but not the note."""
    return entity.mention(text), *sorted(entity.attributes.items())


@dataclass(slots=True)
class SentenceVersions:
    sentence: Sentence
    by_annotator: dict[str, AnnotatorVersion] = field(default_factory=dict)
    conflicts: list[AnyRow] = field(default_factory=list)
    """Versions that a merge set aside, and that nobody has adjudicated."""

    @property
    def confirmed(self) -> list[AnnotatorVersion]:
        return [version for _, version in sorted(self.by_annotator.items()) if version.how]

    @property
    def adjudicated(self) -> AnnotatorVersion | None:
        version = self.by_annotator.get(ADJUDICATION.id)
        return version if version and version.how else None

    @property
    def earlier(self) -> AnnotatorVersion | None:
        """The version from before the sentence was held out, while no other is confirmed."""
        version = self.by_annotator.get(EARLIER_LABELS.id)
        return version if version and self.confirmed == [version] else None

    @property
    def originals(self) -> list[AnnotatorVersion]:
        """The confirmed versions that adjudication chooses between."""
        confirmed = [one for one in self.confirmed if one.annotator.role != Role.ADJUDICATION]
        return [one for one in confirmed if one.annotator.is_person] or confirmed

    def settled(self, text: str) -> AnnotatorVersion | None:
        """The adjudicated version, else a single or unanimous one."""
        if adjudicated := self.adjudicated:
            return adjudicated
        if self.conflicts or not self.is_unanimous(text):
            return None
        return next(iter(self.originals), self.earlier if self.sentence.split == "train" else None)

    def is_unanimous(self, text: str) -> bool:
        return all(a.claims(text) == b.claims(text) for a, b in pairwise(self.originals))


_SENTENCES = (
    select(sentences, confirmed_sentences.c.annotator_id, confirmed_sentences.c.how)
    .outerjoin(confirmed_sentences)
    .order_by(sentences.c.record_id, sentences.c.start)
)
_SENTENCES_IN_RANGE = _SENTENCES.where(in_bound_range(sentences))
_ENTITIES_IN_RANGE = select(entities).where(
    in_bound_range(entities), entities.c.start >= bindparam("start")
)
_OPEN_CONFLICTS = select(conflicts).where(~conflicts.c.settled).order_by(conflicts.c.id)
_CONFLICTS_IN_RANGE = _OPEN_CONFLICTS.where(
    in_bound_range(conflicts), conflicts.c.start >= bindparam("start")
)


def versions_of_records(
    connection: Connection, record_ids: Sequence[str]
) -> dict[str, list[SentenceVersions]]:
    """For each record that has sentences, all of them in order."""
    annotators = _annotators_by_id(connection)
    rows = connection.execute(_SENTENCES.where(sentences.c.record_id.in_(record_ids))).all()
    by_record = {
        record_id: _unfilled(found, annotators) for record_id, found in _by_record(rows).items()
    }
    found, aside = (
        _by_record(connection.execute(query.where(table.c.record_id.in_(by_record))).all())
        for table, query in ((entities, select(entities)), (conflicts, _OPEN_CONFLICTS))
    )
    for record_id, ordered in by_record.items():
        _fill(ordered, found[record_id], aside[record_id], annotators)
    return by_record


def versions_in(connection: Connection, record_id: str, span: Fragment) -> list[SentenceVersions]:
    """For each sentence that the span touches, in order."""
    annotators = _annotators_by_id(connection)
    rows = connection.execute(_SENTENCES_IN_RANGE, bound_range(record_id, span))
    ordered = _unfilled(rows, annotators)
    if ordered:
        whole = Fragment(ordered[0].sentence.span.start, ordered[-1].sentence.span.end)
        found, aside = (
            connection.execute(query, bound_range(record_id, whole)).all()
            for query in (_ENTITIES_IN_RANGE, _CONFLICTS_IN_RANGE)
        )
        _fill(ordered, found, aside, annotators)
    return ordered


def is_in_force(done: FromClause, sentence: FromClause = sentences) -> ColumnElement[bool]:
    """The row of `confirmed_sentences` is not one of a held-out sentence's earlier labels."""
    return (done.c.annotator_id != EARLIER_LABELS.id) | (sentence.c.split == "train")


def is_shared(record_id: ColumnElement[str] | str) -> ColumnElement[bool]:
    """The record is assigned to several people."""
    one, other = assignments.alias(), assignments.alias()
    return exists().where(
        one.c.record_id == record_id, other.c.record_id == one.c.record_id, other.c.id != one.c.id
    )


def has_unconfirmed(
    record_id: ColumnElement[str], annotator_id: ColumnElement[str]
) -> ColumnElement[bool]:
    """The record has a sentence that the annotator has not confirmed."""
    sentence, done = sentences.alias(), confirmed_sentences.alias()
    is_done = exists().where(
        done.c.sentence_id == sentence.c.id, done.c.annotator_id == annotator_id
    )
    is_open = exists().where(sentence.c.record_id == record_id, ~is_done.correlate_except(done))
    return is_open.correlate_except(sentence)


def is_waiting(record_id: ColumnElement[str] | str) -> ColumnElement[bool]:
    """The record is shared and one of its people has not finished, so it must feed nothing."""
    share = assignments.alias()
    return exists().where(
        share.c.record_id == record_id,
        is_shared(share.c.record_id),
        has_unconfirmed(share.c.record_id, share.c.annotator_id),
    )


def _annotators_by_id(connection: Connection) -> dict[str, Annotator]:
    return {annotator.id: annotator for annotator in all_annotators(connection)}


def _unfilled(rows: Iterable[AnyRow], annotators: dict[str, Annotator]) -> list[SentenceVersions]:
    ordered: list[SentenceVersions] = []
    for row in rows:
        if not ordered or ordered[-1].sentence.id != row.id:
            ordered.append(SentenceVersions(sentence_from(row)))
        if row.how:
            version = AnnotatorVersion(annotators[row.annotator_id], ConfirmationMode(row.how))
            ordered[-1].by_annotator[row.annotator_id] = version
    return ordered


def _by_record(rows: Iterable[AnyRow]) -> defaultdict[str, list[AnyRow]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.record_id].append(row)
    return grouped


def _fill(
    ordered: list[SentenceVersions],
    entity_rows: Iterable[AnyRow],
    conflict_rows: Iterable[AnyRow],
    annotators: dict[str, Annotator],
) -> None:
    ends = [one.sentence.span.end for one in ordered[:-1]]
    for row in entity_rows:
        versions, owner_id = ordered[bisect_right(ends, row.start)].by_annotator, row.annotator_id
        if owner_id not in versions:
            versions[owner_id] = AnnotatorVersion(annotators[owner_id])
        versions[owner_id].rows.append(row)
    for row in conflict_rows:
        ordered[bisect_right(ends, row.start)].conflicts.append(row)
