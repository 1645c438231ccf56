"""Lease the sentence that an annotator is working on, to keep it out of others' queues."""

from sqlalchemy import Connection, select

from app.workflow.core.clock import shared_time
from app.workflow.core.rows import Sentence, overlapping
from db.tables.corpus import annotators
from db.tables.training import leases

LEASE_SECONDS = 300.0
_PAST_ANY_RECORD = 2**31 - 1


def put_lease(
    connection: Connection, annotator_id: str, sentence: Sentence, whole_record: bool
) -> None:
    """Lease a sentence or its whole record, in place of the annotator's previous lease."""
    start, end = (0, _PAST_ANY_RECORD) if whole_record else sentence.span
    drop_lease(connection, annotator_id)
    connection.execute(
        leases.insert(),
        {
            "annotator_id": annotator_id,
            "record_id": sentence.record_id,
            "start": start,
            "end": end,
            "text_key": sentence.text_key,
            "expires_at": shared_time(connection) + LEASE_SECONDS,
        },
    )


def drop_lease(connection: Connection, annotator_id: str) -> None:
    connection.execute(leases.delete().where(leases.c.annotator_id == annotator_id))


def colleague_with_lease(
    connection: Connection, annotator_id: str, sentence: Sentence
) -> str | None:
    """Return the name of a colleague who has a lease on the sentence, or None."""
    name: str | None = connection.scalar(
        select(annotators.c.name)
        .join(leases)
        .where(overlapping(leases, sentence.record_id, sentence.span))
        .where(leases.c.annotator_id != annotator_id, leases.c.expires_at > shared_time(connection))
    )
    return name
