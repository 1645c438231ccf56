"""What goes into a pack. Whatever is not named here stays behind."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from app.workflow.core.annotator_versions import is_shared, versions_of_records
from app.workflow.core.coverage import refresh_coverage
from app.workflow.core.people import ADJUDICATION, Annotator
from app.workflow.core.rows import ConfirmationMode, FlagKind, Values, confirmation_values
from app.workflow.core.visibility import sees_colleagues
from app.workflow.maintenance.copying import copy_rows
from app.workflow.packs.log import rows_of
from app.workflow.packs.vocabulary import Wording
from cner_model.text import Message, Progress
from db.bulk import batches, insert_all
from db.ids import new_id
from db.tables.corpus import dictionary, label_aliases, labels, records, sentences, settings
from db.tables.labelling import confirmations, decisions, entities, marks, muted_terms
from db.tables.team import assignments

_SETTINGS = ("language", "project_id", "cues", "dev_share", "queue_strategy", "queue_mode")
_RECORDS_AT_A_TIME = 100


def copy_share(
    source: Connection,
    pack: Connection,
    owner: Annotator,
    record_ids: Collection[str],
    wording: Wording,
    progress: Progress,
) -> None:
    """Copy the records and the owner's work. Attributes and suggestions are added afterwards."""
    copy_rows(source, pack, settings, settings.c.id.in_(_SETTINGS))
    insert_all(pack, labels, (row | {"attributes": []} for row in rows_of(source, labels)))
    for table in (label_aliases, dictionary):
        copy_rows(source, pack, table)
    muted = rows_of(source, muted_terms, muted_terms.c.annotator_id == owner.id)
    insert_all(pack, muted_terms, (row for row in muted if row["term"] in wording))
    chunks = list(batches(sorted(record_ids), _RECORDS_AT_A_TIME))
    for done, chunk in enumerate(chunks):
        progress(Message("Packing records"), done, len(chunks))
        _copy_records(source, pack, owner, chunk)
        _copy_settled(source, pack, owner, chunk)
        for record_id in chunk:
            refresh_coverage(pack, record_id)


def _copy_records(
    source: Connection, pack: Connection, owner: Annotator, ids: Sequence[str]
) -> None:
    copy_rows(source, pack, records, records.c.id.in_(ids))
    copy_rows(source, pack, sentences, sentences.c.record_id.in_(ids))
    # The partner's assignment stays behind, so the pack cannot see that a record is shared.
    blind = (assignments.c.blind | is_shared(assignments.c.record_id)).label("blind")
    shares = source.execute(
        select(assignments.c.id, assignments.c.record_id, assignments.c.annotator_id, blind).where(
            assignments.c.record_id.in_(ids), assignments.c.annotator_id == owner.id
        )
    ).all()
    insert_all(pack, assignments, (row._asdict() for row in shares))
    for table in (entities, confirmations, decisions):
        copy_rows(source, pack, table, table.c.record_id.in_(ids), table.c.annotator_id == owner.id)
    for_owner = (marks.c.annotator_id == owner.id) | (marks.c.kind == FlagKind.RECHECK.value)
    theirs = rows_of(source, marks, marks.c.record_id.in_(ids), for_owner)
    insert_all(pack, marks, (row | {"annotator_id": owner.id} for row in theirs))
    # One that is here only for its unmerged work must stay out of the owner's queue.
    nobody = {"annotator_id": ADJUDICATION.id, "blind": False}
    taken_back = set(ids) - {row.record_id for row in shares}
    insert_all(pack, assignments, ({"id": new_id(), "record_id": i} | nobody for i in taken_back))


def _copy_settled(
    source: Connection, pack: Connection, owner: Annotator, ids: Sequence[str]
) -> None:
    """What colleagues finished before the record was assigned, so that it is not done twice."""
    assigned = select(assignments.c.record_id).where(assignments.c.annotator_id == owner.id)
    visible = select(records.c.id, records.c.text).where(
        records.c.id.in_(ids), records.c.id.in_(assigned), sees_colleagues(records.c.id, owner.id)
    )
    texts = dict(source.execute(visible).all())
    entity_rows: list[Values] = []
    confirmed = []
    for record_id, of_record in versions_of_records(source, list(texts)).items():
        for versions in of_record:
            settled = versions.settled(texts[record_id])
            if settled and owner.id not in versions.by_annotator:
                span = versions.sentence.span
                confirmed.append(
                    confirmation_values(record_id, ADJUDICATION.id, span, ConfirmationMode.REVIEWED)
                )
                entity_rows += [
                    row._asdict() | {"annotator_id": ADJUDICATION.id} for row in settled.rows
                ]
    insert_all(pack, entities, entity_rows)
    insert_all(pack, confirmations, confirmed)
