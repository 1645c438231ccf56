"""The project's records, and how far each has got."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, exists, func, select

from app.workflow.annotate.session import AnnotationSession
from app.workflow.annotate.standing import sees_colleagues
from app.workflow.people import Role
from app.workflow.rows import MarkKind
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences, marks


@dataclass(frozen=True, slots=True)
class RecordSummary:
    id: str
    name: str
    sentences: int
    confirmed: int
    flagged: bool


def record_ids(
    session: AnnotationSession, name: str = "", *, unfinished: bool = False
) -> list[str]:
    """In import order, those whose name holds `name`."""
    query = select(records.c.id).order_by(records.c.position)
    if name:
        query = query.where(records.c.name.icontains(name, autoescape=True))
    if unfinished:
        open_sentence = (sentences.c.record_id == records.c.id, ~_is_confirmed(session))
        query = query.where(exists().where(*open_sentence))
    with session.project.read() as connection:
        return list(connection.scalars(query))


def summaries(session: AnnotationSession, ids: Sequence[str]) -> dict[str, RecordSummary]:
    counted = select(func.count()).where(sentences.c.record_id == records.c.id)
    flagged = exists().where(
        marks.c.record_id == records.c.id, marks.c.kind == MarkKind.QUESTION.value
    )
    if session.annotator.role != Role.LEAD:
        flagged = flagged.where(marks.c.annotator_id == session.annotator.id)
    query = select(
        records.c.id,
        records.c.name,
        counted.scalar_subquery(),
        counted.where(_is_confirmed(session)).scalar_subquery(),
        flagged,
    ).where(records.c.id.in_(ids))
    with session.project.read() as connection:
        return {row.id: RecordSummary(*row) for row in connection.execute(query)}


def progress_counts(session: AnnotationSession) -> tuple[int, int]:
    """The sentences that anyone has confirmed, and all sentences."""
    done = select(confirmed_sentences.c.sentence_id).distinct().subquery()
    with session.project.read() as connection:
        confirmed = connection.scalars(select(func.count()).select_from(done)).one()
        return confirmed, connection.scalars(select(func.count()).select_from(sentences)).one()


def _is_confirmed(session: AnnotationSession) -> ColumnElement[bool]:
    me = session.annotator.id
    return exists().where(
        confirmed_sentences.c.sentence_id == sentences.c.id,
        (confirmed_sentences.c.annotator_id == me) | sees_colleagues(sentences.c.record_id, me),
    )
