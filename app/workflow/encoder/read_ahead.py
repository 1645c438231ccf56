"""Choose the sentences that get the strong model's suggestions: those that people reach next."""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Connection, Select, exists, select

from app.workflow.core.gold import bare_record
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, Sentence
from app.workflow.jobs.queue import JobKind, add_job, latest_job
from app.workflow.models.active import active_model
from app.workflow.models.tasks import ENTITY_TASK
from cner_model.text import Fragment, Passage
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences
from db.tables.training import predictions

QUEUE_HEAD = 20
_NEXT_IN_QUEUE = 3
"""These come before the open record, because Enter leads to them."""
_CHARACTERS_OF_RECORD = 1000
"""How far to read in the open record, from the current sentence on."""


def request_read_ahead(
    project: Project, queue_head: Sequence[Sentence], current: Sentence | None
) -> None:
    """Queue a job for those of the next sentences that have only the fast model's suggestions.

    Nothing is queued if the last request had them all, even if that job failed or found no encoder.
    """
    with project.read() as connection:
        ids = [sentence.id for sentence in queue_head]
        ids[_NEXT_IN_QUEUE:_NEXT_IN_QUEUE] = _following(connection, current) if current else ()
        unread = [row.id for row in _unread(connection, ids)]
        model_id = active_model(connection).model_id
        last = latest_job(connection, JobKind.READ_AHEAD)
    requested = last.request["sentences"] if last and last.request["model"] == model_id else ()
    if not set(unread).issubset(requested):
        with project.write() as connection:
            add_job(connection, JobKind.READ_AHEAD, {"model": model_id, "sentences": unread})


def unread_passages(connection: Connection, sentence_ids: Sequence[str]) -> dict[int, Passage]:
    """Return the sentences that the strong model has yet to read, in order, by text key."""
    rows = list(_unread(connection, sentence_ids))
    query = select(records).where(records.c.id.in_({row.record_id for row in rows}))
    by_id = {row.id: bare_record(row) for row in connection.execute(query)}
    return {
        row.text_key: Passage(
            Fragment(row.start, row.end).of(record.text), (), record.section_at(row.start)
        )
        for row in rows
        for record in [by_id[row.record_id]]
    }


def _following(connection: Connection, current: Sentence) -> Sequence[str]:
    start = current.span.start
    query = select(sentences.c.id).where(
        sentences.c.record_id == current.record_id,
        sentences.c.start.between(start, start + _CHARACTERS_OF_RECORD),
    )
    return connection.scalars(query.order_by(sentences.c.start)).all()


def _unread(connection: Connection, sentence_ids: Sequence[str]) -> Iterator[AnyRow]:
    query = _unread_query(sentence_ids, active_model(connection).model_id)
    by_id = {row.id: row for row in connection.execute(query)}
    return (by_id[one] for one in dict.fromkeys(sentence_ids) if one in by_id)


def _unread_query(sentence_ids: Collection[str], model_id: str) -> Select[tuple[object, ...]]:
    is_read = exists().where(
        predictions.c.task == ENTITY_TASK,
        predictions.c.text_key == sentences.c.text_key,
        predictions.c.model_id == model_id,
        predictions.c.with_encoder,
    )
    is_confirmed = exists().where(confirmed_sentences.c.sentence_id == sentences.c.id)
    return select(sentences).where(
        sentences.c.id.in_(sentence_ids), sentences.c.split == "train", ~is_confirmed, ~is_read
    )
