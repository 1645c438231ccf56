"""Set whole records aside as a test set, to be labelled blind and used only for reporting."""

import random
from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, exists, select

from app.workflow.annotate.assistance import Assistance
from app.workflow.annotate.sentences import withdraw_confirmations
from app.workflow.journal import Change, Journal, operation
from app.workflow.people import add_annotator, all_annotators
from app.workflow.project import Project
from app.workflow.rows import AnyRow, How, confirmation_values, range_values
from app.workflow.splits import refresh_splits
from app.workflow.versions import EARLIER_LABELS, SentenceVersions, is_shared, versions_of_records
from cner_model.text import CnerError, Fragment, Split
from db.bulk import batches
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations, entities, suggestions

_RECORDS_AT_A_TIME = 200


def count_freezable(connection: Connection) -> int:
    return sum(map(len, _freezable(connection)))


def frozen_records(connection: Connection) -> list[str]:
    chosen = select(records.c.id).where(records.c.split == "test").order_by(records.c.position)
    return list(connection.scalars(chosen))


def freeze_test_set(project: Project, annotator_id: str, count: int, seed: int = 0) -> Change:
    """Add about `count` records, drawn at random by patient.

    Begun records are drawn too. Search and the queue choose by the text, so the records that they
    have left untouched are no fair sample.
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
        for ids in batches(chosen, _RECORDS_AT_A_TIME):
            _hide_assisted_work(journal, ids)
    return journal.change


def release_test_records(
    project: Project, annotator_id: str, record_ids: Collection[str]
) -> Change:
    """Return records to the pool. Their labels stay, and are trained on from now on."""
    with operation(project, annotator_id, "release_test_set") as journal:
        _set_split(journal, set(frozen_records(journal.connection)) & set(record_ids), None)
    return journal.change


def _freezable(connection: Connection) -> list[list[str]]:
    """A patient's records go together or not at all."""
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
    # Unlogged, because the log would take a copy of each record's text.
    for ids in batches(record_ids, _RECORDS_AT_A_TIME):
        journal.connection.execute(
            records.update().where(records.c.id.in_(ids)).values(split=split)
        )
        journal.note_unlogged_work()
    refresh_splits(journal.connection)


def _hide_assisted_work(journal: Journal, record_ids: Collection[str]) -> None:
    """Put what suggestions had a part in out of sight, so that every sentence is labelled blind.

    Merely leaving it out of the score would flatter the model, as the queue picks hard sentences.
    """
    connection = journal.connection
    # Two people's versions stay as they are, for agreement and adjudication.
    unshared = (records.c.id.in_(record_ids), ~is_shared(records.c.id))
    texts = dict(connection.execute(select(records.c.id, records.c.text).where(*unshared)).all())
    assistance = Assistance(connection, texts)
    for record_id, of_record in versions_of_records(connection, list(texts)).items():
        for versions in of_record:
            for draft in (one for one in versions.by_annotator.values() if not one.how):
                for row in filter(assistance.made, draft.rows):
                    _turn_into_suggestion(journal, row)
            is_single = len(versions.confirmed) == 1 and not versions.conflicts
            if is_single and not versions.earlier and assistance.helped_settle(versions):
                _keep_as_earlier(journal, versions, texts[record_id])


def _turn_into_suggestion(journal: Journal, row: AnyRow) -> None:
    """It is offered again if the record leaves the test set."""
    journal.delete(entities, entities.c.id == row.id)
    journal.insert(
        suggestions,
        range_values(row.record_id, Fragment(row.start, row.end))
        | {name: getattr(row, name) for name in ("label_id", "fragments", "note")}
        | {"attributes": {name: value for name, value in row.attributes.items() if value}}
        | {"confidence": None, "import_id": None},
    )


def _keep_as_earlier(journal: Journal, versions: SentenceVersions, text: str) -> None:
    sentence, (version,) = versions.sentence, versions.confirmed
    if EARLIER_LABELS not in all_annotators(journal.connection):
        add_annotator(journal.connection, EARLIER_LABELS)
    for row in journal.rows(entities, entities.c.id.in_([one.id for one in version.rows])):
        journal.update(entities, row, annotator_id=EARLIER_LABELS.id)
    withdraw_confirmations(journal, sentence, text)
    journal.insert(
        confirmations,
        confirmation_values(sentence.record_id, EARLIER_LABELS.id, sentence.span, How.ASSISTED),
    )
