"""List the project's records with the progress of each, and a record's entities."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, bindparam, cast, exists, func, or_, select, true

from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import is_in_force, versions_in
from app.workflow.core.people import Annotator, Role
from app.workflow.core.rows import FlagKind, bound_range, in_bound_range
from app.workflow.core.visibility import Visibility, sees_colleagues
from cner_model.text import Entity, Fragment
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences, entities, sentence_flags
from db.tables.team import assignments
from db.tables.training import models

_FIRST_START = select(func.min(entities.c.start)).where(in_bound_range(entities))


@dataclass(frozen=True, slots=True)
class RecordSummary:
    """A record's name and progress, as the record list shows them."""

    id: str
    name: str
    sentences: int
    confirmed: int
    flagged: bool


class RecordFilter(Enum):
    """Which records the record list shows."""

    ALL = auto()
    UNFINISHED = auto()
    FINISHED = auto()
    FLAGGED = auto()
    SKIPPED = auto()
    ASSIGNED = auto()


def record_ids(
    session: AnnotationSession,
    words: str = "",
    record_filter: RecordFilter = RecordFilter.ALL,
    limit: int | None = None,
) -> list[str]:
    """Return the ids of the records that pass the filter, in the order of import.

    Each of the words must be in a record's name, patient id or metadata.
    """
    query = (
        select(records.c.id)
        .where(_passes(session.annotator, record_filter))
        .order_by(records.c.position)
    )
    fields = (records.c.name, records.c.patient, cast(records.c.metadata, Text))
    for word in words.split():
        query = query.where(or_(*(field.icontains(word, autoescape=True) for field in fields)))
    with session.project.read() as connection:
        return list(connection.scalars(query.limit(limit)))


def patient_record_ids(session: AnnotationSession, patient: str) -> list[str]:
    """Return the ids of a patient's records, in the order of import."""
    query = select(records.c.id).where(records.c.patient == patient).order_by(records.c.position)
    with session.project.read() as connection:
        return list(connection.scalars(query))


def summaries(session: AnnotationSession, ids: Sequence[str]) -> dict[str, RecordSummary]:
    with session.project.read() as connection:
        rows = connection.execute(_summaries_for(session.annotator), {"ids": list(ids)})
        return {row.id: RecordSummary(*row) for row in rows}


def progress_counts(session: AnnotationSession) -> tuple[int, int]:
    """Return the number of sentences that anyone has confirmed, and the number of all sentences."""
    done = select(confirmed_sentences.c.sentence_id).distinct().subquery()
    with session.project.read() as connection:
        confirmed = connection.scalars(select(func.count()).select_from(done)).one()
        return confirmed, connection.scalars(select(func.count()).select_from(sentences)).one()


def has_record(session: AnnotationSession, record_id: str) -> bool:
    with session.project.read() as connection:
        return connection.scalar(select(records.c.id).where(records.c.id == record_id)) is not None


def model_number(session: AnnotationSession, model_id: str) -> int | None:
    """Return a model's number, or None if the model is only in another copy of the project."""
    with session.project.read() as connection:
        number: int | None = connection.scalar(
            select(models.c.number).where(models.c.id == model_id)
        )
    return number


def record_entities(session: AnnotationSession, record_id: str, text: str) -> list[Entity]:
    """Return the stored entities that the annotator sees in a record. Any thread may call it."""
    with session.project.read() as connection:
        visibility = Visibility.of(connection, session.annotator, record_id)
        found = versions_in(connection, record_id, Fragment(0, len(text)))
    return [entity for versions in found for entity in visibility.shown(versions, text).entities]


def earliest_reaching(session: AnnotationSession, record_id: str, offset: int) -> int:
    """Return the start of the first entity that crosses the offset, or else the offset."""
    with session.project.read() as connection:
        where = bound_range(record_id, Fragment(offset, offset))
        start: int | None = connection.scalar(_FIRST_START, where)
    return offset if start is None else start


@lru_cache(maxsize=4)
def _summaries_for(me: Annotator) -> Select[*tuple[Any, ...]]:
    """Build the query for `summaries`. It is cached, as building takes longer than running it."""
    counted = select(func.count()).where(sentences.c.record_id == records.c.id)
    return select(
        records.c.id,
        records.c.name,
        counted.scalar_subquery(),
        counted.where(_is_confirmed(me)).scalar_subquery(),
        _passes(me, RecordFilter.FLAGGED),
    ).where(records.c.id.in_(bindparam("ids", expanding=True)))


def _passes(me: Annotator, record_filter: RecordFilter) -> ColumnElement[bool]:
    has_flag, mine = (
        exists().where(sentence_flags.c.record_id == records.c.id),
        sentence_flags.c.annotator_id == me.id,
    )
    match record_filter:
        case RecordFilter.ALL:
            return true()
        case RecordFilter.UNFINISHED:
            return exists().where(sentences.c.record_id == records.c.id, ~_is_confirmed(me))
        case RecordFilter.FINISHED:
            return ~_passes(me, RecordFilter.UNFINISHED)
        case RecordFilter.FLAGGED:
            asked = has_flag.where(sentence_flags.c.kind == FlagKind.QUESTION.value)
            return asked if me.role == Role.LEAD else asked.where(mine)
        case RecordFilter.SKIPPED:
            return has_flag.where(sentence_flags.c.kind == FlagKind.SKIP.value, mine)
        case RecordFilter.ASSIGNED:
            return exists().where(
                assignments.c.record_id == records.c.id, assignments.c.annotator_id == me.id
            )


def _is_confirmed(me: Annotator) -> ColumnElement[bool]:
    return exists().where(
        confirmed_sentences.c.sentence_id == sentences.c.id,
        is_in_force(confirmed_sentences),
        (confirmed_sentences.c.annotator_id == me.id)
        | sees_colleagues(sentences.c.record_id, me.id),
    )
