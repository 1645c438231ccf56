"""Prepare text that has just joined the dev or test set to be labelled blind."""

from collections.abc import Collection, Iterable

from sqlalchemy import select

from app.workflow.core.annotator_versions import (
    EARLIER_LABELS,
    SentenceVersions,
    is_shared,
    versions_of_records,
)
from app.workflow.core.assistance import UNAIDED_SOURCES, Assistance
from app.workflow.core.confirmations import add_confirmations, withdraw_confirmations
from app.workflow.core.journal import Journal
from app.workflow.core.layers import ENTITY_LAYERS, Layer
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.people import add_annotator, all_annotators
from app.workflow.core.rows import AnyRow, ConfirmationMode, Sentence, range_values, starting_within
from cner_model.text import Fragment
from db.bulk import batches
from db.tables.corpus import records
from db.tables.labelling import entities, suggestions


def hide_assisted_work(journal: Journal, record_ids: Iterable[str]) -> None:
    """Hide the labels that were made with suggestions in the records' held-out sentences.

    The sentences are then labelled again, blind. Only leaving them out of the score would make the
    model look too good, because the queue picks hard sentences.
    """
    for ids in batches(record_ids, 200):
        _hide_in(journal, ids)


def _hide_in(journal: Journal, record_ids: Collection[str]) -> None:
    connection = journal.connection
    # Two people's versions stay as they are, for agreement and adjudication.
    unshared = (records.c.id.in_(record_ids), ~is_shared(records.c.id))
    texts = dict(connection.execute(select(records.c.id, records.c.text).where(*unshared)).all())
    assistance = Assistance(connection, texts)
    for record_id, of_record in versions_of_records(
        connection, list(texts), all_layers=True
    ).items():
        for versions in (one for one in of_record if one.sentence.split != "train"):
            _hide_links(journal, versions, texts[record_id])
            for unconfirmed in (one for one in versions.by_annotator.values() if not one.mode):
                for row in filter(assistance.made, unconfirmed.rows):
                    _turn_into_suggestion(journal, row)
            is_single = len(versions.confirmed) == 1 and not versions.conflicts
            if is_single and not versions.earlier and assistance.helped_with_gold(versions):
                _keep_as_earlier(journal, versions, texts[record_id])


def _hide_links(journal: Journal, versions: SentenceVersions, text: str) -> None:
    """Hide the relations and codes that were accepted from suggestions in a sentence."""
    sentence = versions.sentence
    for layer in LINK_LAYERS:
        table, modes = layer.table, list(versions.modes(layer, text).values())
        if modes in ([ConfirmationMode.ASSISTED], [ConfirmationMode.BULK]):
            _ensure_owner(journal)
            _keep_links_as_earlier(journal, layer, sentence, text)
        elif not modes and versions.by_annotator:
            accepted = table.c.source.not_in([one.value for one in UNAIDED_SOURCES])
            mine = table.c.annotator_id != EARLIER_LABELS.id
            journal.delete(
                table, starting_within(table, sentence.record_id, sentence.span), accepted, mine
            )


def _keep_links_as_earlier(journal: Journal, layer: Layer, sentence: Sentence, text: str) -> None:
    table = layer.table
    for row in journal.rows(table, starting_within(table, sentence.record_id, sentence.span)):
        journal.update(table, row, annotator_id=EARLIER_LABELS.id)
    withdraw_confirmations(journal, sentence, text, layers=[layer])


def _ensure_owner(journal: Journal) -> None:
    if EARLIER_LABELS not in all_annotators(journal.connection):
        add_annotator(journal.connection, EARLIER_LABELS)


def _turn_into_suggestion(journal: Journal, row: AnyRow) -> None:
    """Replace an entity by a suggestion, which is shown if the record returns to training."""
    journal.delete(entities, entities.c.id == row.id)
    journal.insert(
        suggestions,
        range_values(row.record_id, Fragment(row.start, row.end))
        | {name: getattr(row, name) for name in ("label_id", "fragments", "note")}
        | {"attributes": {name: value for name, value in row.attributes.items() if value}}
        | {"confidence": None, "import_id": None},
    )


def _keep_as_earlier(journal: Journal, versions: SentenceVersions, text: str) -> None:
    """Move a confirmed version to `EARLIER_LABELS`, so that the sentence is open again."""
    sentence, (version,) = versions.sentence, versions.confirmed
    _ensure_owner(journal)
    for layer in LINK_LAYERS:
        _keep_links_as_earlier(journal, layer, sentence, text)
    for row in journal.rows(entities, entities.c.id.in_([one.id for one in version.rows])):
        journal.update(entities, row, annotator_id=EARLIER_LABELS.id)
    withdraw_confirmations(journal, sentence, text)
    add_confirmations(
        journal, sentence, EARLIER_LABELS.id, ConfirmationMode.ASSISTED, ENTITY_LAYERS
    )
