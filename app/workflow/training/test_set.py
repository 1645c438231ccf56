"""Set whole records aside as a test set, to be labelled blind and used only for reporting."""

import random
from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, exists, select

from app.workflow.core.change import Change
from app.workflow.core.journal import Journal, operation
from app.workflow.core.project import Project
from app.workflow.core.splits import refresh_splits
from app.workflow.queue.relabelling import hide_assisted_work
from cner_model.text import CnerError, Split
from db.bulk import batches
from db.tables.corpus import records, sentences


def count_freezable(connection: Connection) -> int:
    """Return how many records could be added to the test set."""
    return sum(map(len, _freezable(connection)))


def frozen_records(connection: Connection) -> list[str]:
    """Return the ids of the records in the test set."""
    chosen = select(records.c.id).where(records.c.split == "test").order_by(records.c.position)
    return list(connection.scalars(chosen))


def freeze_test_set(project: Project, annotator_id: str, count: int, seed: int = 0) -> Change:
    """Add about `count` records to the test set, drawn at random by patient.

    Started records can be drawn too. Search and the queue choose sentences by their text, so the
    untouched records alone are not a fair sample.
    """
    with operation(project, annotator_id, "freeze_test_set") as journal:
        groups = _freezable(journal.connection)
        available = sum(map(len, groups))
        if not 0 < count <= available:
            raise CnerError(
                "{count} records cannot be frozen: {available} are outside the test set and in no "
                "imported split. Ask for fewer, or import more records.",
                count=count,
                available=available,
            )
        random.Random(seed).shuffle(groups)
        chosen: list[str] = []
        while len(chosen) < count:
            chosen += groups.pop()
        _set_split(journal, chosen, "test")
        hide_assisted_work(journal, chosen)
    return journal.change


def release_test_records(
    project: Project, annotator_id: str, record_ids: Collection[str]
) -> Change:
    """Return records to the pool. Their labels stay, and are trained on from now on."""
    with operation(project, annotator_id, "release_test_set") as journal:
        _set_split(journal, set(frozen_records(journal.connection)) & set(record_ids), None)
    return journal.change


def _freezable(connection: Connection) -> list[list[str]]:
    """Return the ids of the records that can be frozen, grouped by patient.

    A patient is left out if any of their records already has a split.
    """
    rows = connection.execute(
        select(records.c.id, records.c.patient, records.c.split.is_not(None))
        .where(exists().where(sentences.c.record_id == records.c.id))
        .order_by(records.c.position)
    )
    groups, taken = defaultdict(list), set()
    for record_id, patient, is_taken in rows:
        groups[patient or record_id].append(record_id)
        if is_taken:
            taken.add(patient or record_id)
    return [ids for group, ids in groups.items() if group not in taken]


def _set_split(journal: Journal, record_ids: Collection[str], split: Split | None) -> None:
    # This is not logged, because the log would take a copy of each record's text.
    for ids in batches(record_ids, 500):
        journal.connection.execute(
            records.update().where(records.c.id.in_(ids)).values(split=split)
        )
        journal.note_unlogged_work()
    refresh_splits(journal.connection)
