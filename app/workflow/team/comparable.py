"""Read the records in which some sentence has several versions."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, func, select, union

from app.workflow.core.layers import OTHER_LAYERS
from app.workflow.core.project import Project
from app.workflow.core.record_versions import RecordVersions
from cner_model.text import Message, Progress
from db.bulk import batches
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations, confirmed_sentences
from db.tables.team import conflicts

_RECORDS_PER_READ = 40

_CONFIRMED_TWICE = (
    select(confirmed_sentences.c.sentence_id)
    .group_by(confirmed_sentences.c.sentence_id)
    .having(func.count() > 1)
)
_COMPARABLE = union(
    select(sentences.c.record_id).where(sentences.c.id.in_(_CONFIRMED_TWICE)),
    select(confirmations.c.record_id)
    .where(confirmations.c.layer.in_([layer.name for layer in OTHER_LAYERS]))
    .group_by(confirmations.c.record_id, confirmations.c.layer)
    .having(func.count(confirmations.c.annotator_id.distinct()) > 1),
    select(conflicts.c.record_id),
)


def comparable_records(
    project: Project, progress: Progress, *where: ColumnElement[bool]
) -> Iterator[RecordVersions]:
    """Yield those records in order, using short transactions so that others can keep editing."""
    wanted = select(records.c.id).where(records.c.id.in_(_COMPARABLE), *where)
    with project.read() as connection:
        chunks = list(
            batches(connection.scalars(wanted.order_by(records.c.position)), _RECORDS_PER_READ)
        )
    for done, chunk in enumerate(chunks):
        progress(Message("Comparing versions"), done, len(chunks))
        with project.read() as connection:
            found = RecordVersions.read(connection, chunk)
        yield from found
