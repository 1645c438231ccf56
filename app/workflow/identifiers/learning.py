"""Train the identifier model on people's corrections and on imported corpora."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.identifiers.stored import (
    IS_CHECKED,
    RecordIdentifiers,
    each_record,
    joined,
    overlaps_any,
    record_ids,
)
from app.workflow.identifiers.stored_model import MODEL, store_model
from cner_model.identifiers import Identifier
from cner_model.identifiers.model import Example, IdentifierModel
from cner_model.text import Language, Progress
from db.tables.corpus import records
from db.tables.identifiers import identifier_checks, identifiers

Train = Callable[[Sequence[Example], Language, Progress], IdentifierModel]
"""The training function, which only the worker and the commands may import."""

_GROWTH = 0.1
"""The share by which the work must have changed before the model learns again."""
_QUIET_SECONDS = 15.0


class Work(NamedTuple):
    """How much people have done to identifiers, and when they last decided about one."""

    decisions: int
    checks: int
    last_at: float

    @classmethod
    def read(cls, connection: Connection) -> "Work":
        decided = select(func.count(), func.coalesce(func.max(identifiers.c.at), 0.0))
        decisions, last_at = connection.execute(decided).one()
        checks = connection.scalars(select(func.count()).select_from(identifier_checks)).one()
        return cls(decisions, checks, last_at)


def is_learning_due(connection: Connection, *, when_quiet: bool = False) -> bool:
    """Return whether there is enough new work to learn from.

    With `when_quiet`, it is not due while someone is in the middle of a review.
    """
    now, learnt = Work.read(connection), MODEL.get(connection)
    if not (now.decisions or learnt["id"]):
        return False
    if when_quiet and 0 <= time.time() - now.last_at < _QUIET_SECONDS:
        return False
    newer = select(func.count()).where(identifiers.c.at > learnt["last_at"])
    decided = max(connection.scalars(newer).one(), abs(now.decisions - learnt["decisions"]))
    changed = decided + abs(now.checks - learnt["checks"])
    return changed > _GROWTH * (learnt["decisions"] + learnt["checks"])


def learn(writer: PacedWriter, train: Train, progress: Progress) -> int:
    """Train and store the model, and return the number of records that it learnt from."""
    project = writer.project
    with project.read() as connection:
        work = Work.read(connection)
    ids = record_ids(project, IS_CHECKED | exists().where(identifiers.c.record_id == records.c.id))
    examples = [
        Example(one.text, joined(one.marked), _mistakes(one), one.is_checked)
        for one in each_record(project, ids)
    ]
    model = train(examples, project.language, progress)
    with writer.write() as connection:
        # Nothing may remain of a record that was purged meanwhile.
        if set(connection.scalars(select(records.c.id))).issuperset(ids):
            store_model(connection, model, *work)
    return len(examples)


def _mistakes(record: RecordIdentifiers) -> list[Identifier]:
    """Return what was dismissed, but not where a person only corrected the edges."""
    return [one for one in record.dismissed if not overlaps_any(one, record.marked)]
