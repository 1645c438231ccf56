"""Copy what belongs in a pack. Anything that is not named here is left out."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from app.workflow.core.annotation_rows import LayerRow
from app.workflow.core.annotator_versions import is_shared
from app.workflow.core.coverage import refresh_coverage
from app.workflow.core.layers import ANNOTATION_TABLES, ENTITIES, OTHER_LAYERS, Layer
from app.workflow.core.people import ADJUDICATION, Annotator
from app.workflow.core.record_versions import RecordVersions
from app.workflow.core.references import refresh_references
from app.workflow.core.rows import ConfirmationMode, FlagKind, confirmation_values, rows_of
from app.workflow.core.visibility import sees_colleagues
from app.workflow.maintenance.copying import copy_rows
from app.workflow.packs.vocabulary import RecordTexts
from cner_model.text import Fragment, Message, Progress
from db.bulk import batches, insert_all
from db.ids import new_id
from db.tables.corpus import (
    dictionary,
    label_aliases,
    labels,
    records,
    sentences,
    settings,
    terminologies,
)
from db.tables.labelling import confirmations, decisions, muted_terms, sentence_flags
from db.tables.team import assignments

_SETTINGS = (
    *("language", "project_id", "cues", "relation_types"),
    *("dev_share", "queue_strategy", "queue_mode"),
)
_RECORDS_AT_A_TIME = 100


def copy_share(
    source: Connection,
    pack: Connection,
    owner: Annotator,
    record_ids: Collection[str],
    record_texts: RecordTexts,
    progress: Progress,
) -> None:
    """Copy the records and the owner's work. Attributes and suggestions are added afterwards."""
    copy_rows(source, pack, settings, settings.c.id.in_(_SETTINGS))
    insert_all(pack, labels, (row | {"attributes": []} for row in rows_of(source, labels)))
    for table in (label_aliases, dictionary, terminologies):
        copy_rows(source, pack, table)
    muted = rows_of(source, muted_terms, muted_terms.c.annotator_id == owner.id)
    insert_all(pack, muted_terms, (row for row in muted if row["term"] in record_texts))
    chunks = list(batches(sorted(record_ids), _RECORDS_AT_A_TIME))
    for done, chunk in enumerate(chunks):
        progress(Message("Packing records"), done, len(chunks))
        _copy_records(source, pack, owner, chunk)
        _copy_gold(source, pack, owner, chunk)
        for record_id in chunk:
            refresh_coverage(pack, record_id)
            refresh_references(pack, record_id)


def _copy_records(
    source: Connection, pack: Connection, owner: Annotator, ids: Sequence[str]
) -> None:
    copy_rows(source, pack, records, records.c.id.in_(ids))
    copy_rows(source, pack, sentences, sentences.c.record_id.in_(ids))
    # The partner's assignment is left out, so the pack cannot see that a record is shared.
    blind = (assignments.c.blind | is_shared(assignments.c.record_id)).label("blind")
    assigned = source.execute(
        select(assignments.c.id, assignments.c.record_id, assignments.c.annotator_id, blind).where(
            assignments.c.record_id.in_(ids), assignments.c.annotator_id == owner.id
        )
    ).all()
    insert_all(pack, assignments, (row._asdict() for row in assigned))
    for table in (*ANNOTATION_TABLES, confirmations, decisions):
        copy_rows(source, pack, table, table.c.record_id.in_(ids), table.c.annotator_id == owner.id)
    for_owner = (sentence_flags.c.annotator_id == owner.id) | (
        sentence_flags.c.kind == FlagKind.RECHECK.value
    )
    flags = rows_of(source, sentence_flags, sentence_flags.c.record_id.in_(ids), for_owner)
    insert_all(pack, sentence_flags, (row | {"annotator_id": owner.id} for row in flags))
    # A record that is here only for its unmerged work must stay out of the owner's queue.
    placeholder = {"annotator_id": ADJUDICATION.id, "blind": False}
    taken_back = set(ids) - {row.record_id for row in assigned}
    insert_all(
        pack, assignments, ({"id": new_id(), "record_id": i} | placeholder for i in taken_back)
    )


def _copy_gold(source: Connection, pack: Connection, owner: Annotator, ids: Sequence[str]) -> None:
    """Copy what colleagues finished before the record was assigned, so it is not done twice."""
    assigned = select(assignments.c.record_id).where(assignments.c.annotator_id == owner.id)
    visible = select(records.c.id).where(
        records.c.id.in_(ids), records.c.id.in_(assigned), sees_colleagues(records.c.id, owner.id)
    )
    rows: list[LayerRow] = []
    confirmed = []
    for record in RecordVersions.read(source, source.scalars(visible).all()):
        gold, complete = _gold_for(record, owner)
        rows += gold
        confirmed += [
            confirmation_values(
                record.record.id, ADJUDICATION.id, span, ConfirmationMode.REVIEWED, layer.name
            )
            for layer, span in complete
        ]
    for table in ANNOTATION_TABLES:
        own = (row | {"annotator_id": ADJUDICATION.id} for of, row in rows if of.table is table)
        insert_all(pack, table, own)
    insert_all(pack, confirmations, confirmed)


def _gold_for(
    record: RecordVersions, owner: Annotator
) -> tuple[list[LayerRow], list[tuple[Layer, Fragment]]]:
    """Return the gold that the owner has no version of, and where each layer of it is complete."""
    entity_rows: list[LayerRow] = []
    others: list[LayerRow] = []
    complete = []
    for sentence in record.sentences:
        gold, layers = sentence.gold(record.text), []
        if gold and owner.id not in sentence.by_annotator:
            entity_rows += [(ENTITIES, row._asdict()) for row in gold.rows]
            layers = sentence.layers_confirmed([gold], record.text)
        for layer in OTHER_LAYERS:
            if all(version.annotator != owner for version in record.versions(layer, sentence)):
                is_complete = record.is_complete(layer, sentence)
                layers += [layer] * is_complete
                if gold or is_complete:
                    others += [(layer, row) for row in record.gold(layer, sentence)]
        complete += [(layer, sentence.sentence.span) for layer in layers]
    packed = {row["id"] for _, row in entity_rows}
    packed |= {key for key, row in record.entities.items() if row["annotator_id"] == owner.id}
    return entity_rows + record.attached(others, packed), complete
