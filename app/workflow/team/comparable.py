"""The records in which some sentence has several versions."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select, union

from app.workflow.core.annotator_versions import SentenceVersions, versions_of_records
from app.workflow.core.project import Project
from cner_model.text import Message, Progress
from db.bulk import batches
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences
from db.tables.team import conflicts

_RECORDS_PER_READ = 40

_CONFIRMED_TWICE = (
    select(confirmed_sentences.c.sentence_id)
    .group_by(confirmed_sentences.c.sentence_id)
    .having(func.count() > 1)
)
_COMPARABLE = union(
    select(sentences.c.record_id).where(sentences.c.id.in_(_CONFIRMED_TWICE)),
    select(conflicts.c.record_id),
)


@dataclass(frozen=True, slots=True)
class ComparableRecord:
    name: str
    text: str
    sentences: list[SentenceVersions]


def comparable_records(
    project: Project, progress: Progress, *where: ColumnElement[bool]
) -> Iterator[ComparableRecord]:
    """In order, read in short transactions so that editing goes on."""
    wanted = select(records.c.id).where(records.c.id.in_(_COMPARABLE), *where)
    with project.read() as connection:
        chunks = list(
            batches(connection.scalars(wanted.order_by(records.c.position)), _RECORDS_PER_READ)
        )
    for done, chunk in enumerate(chunks):
        progress(Message("Comparing versions"), done, len(chunks))
        with project.read() as connection:
            rows = connection.execute(
                select(records.c.id, records.c.name, records.c.text)
                .where(records.c.id.in_(chunk))
                .order_by(records.c.position)
            ).all()
            versions = versions_of_records(connection, chunk)
        for row in rows:
            yield ComparableRecord(row.name, row.text, versions[row.id])
