"""Find and reopen the sentences that were confirmed before a relation type or terminology came."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce

from sqlalchemy import ColumnElement, Connection, select

from app.workflow.core.journal import Journal
from app.workflow.core.layers import Layer
from app.workflow.core.layers_in_use import LayerSettings
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.rows import Sentence, index_of, range_values
from app.workflow.core.visibility import Visibility
from cner_model.text import Fragment, Fragments, Message, Progress, no_progress
from cner_model.text.spans import canonical, covers, without
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations, entities

LabelTest = Callable[[Sequence[str]], bool]
"""Says whether a sentence with entities of these labels is affected."""


def awaiting_links(
    connection: Connection,
    visibility: Visibility,
    settings: LayerSettings,
    confirmed: Sequence[Sentence],
    text: str,
) -> set[str]:
    """Return the ids of those confirmed sentences of a record that wait for relations or codes."""
    layers = [layer for layer in LINK_LAYERS if layer in settings.layers]
    if not (layers and confirmed):
        return set()
    record_id, spans = confirmed[0].record_id, [one.span for one in confirmed]
    ranges = select(confirmations.c.start, confirmations.c.end).filter_by(record_id=record_id)
    if not visibility.sees_colleagues:
        ranges = ranges.filter_by(annotator_id=visibility.viewer.id)
    lacking = [
        (layer, sentence)
        for layer in layers
        for done in [canonical(text, connection.execute(ranges.filter_by(layer=layer.name)))]
        for sentence in confirmed
        if not covers(done, sentence.span)
    ]
    labels = _labels_in(connection, record_id, spans) if lacking else {}
    return {one.id for layer, one in lacking if settings.applies(layer, labels.get(one.span, ()))}


def affected_sentences(
    connection: Connection, layer: Layer, test: LabelTest, *whose: ColumnElement[bool]
) -> dict[str, list[Fragment]]:
    """Return, by record id, the sentences that pass the test and are confirmed in the layer."""
    confirmed: defaultdict[str, list[Fragment]] = defaultdict(list)
    of_layer = confirmations.c.layer == layer.name, *whose
    for row in connection.execute(select(confirmations).where(*of_layer)):
        confirmed[row.record_id].append(Fragment(row.start, row.end))
    passes, found = cache(test), {}
    for record_id, ranges in confirmed.items():
        cut = select(sentences.c.start, sentences.c.end).where(sentences.c.record_id == record_id)
        spans = sorted(Fragment(*row) for row in connection.execute(cut))
        labels = _labels_in(connection, record_id, spans)
        if affected := [
            span
            for span, of_sentence in sorted(labels.items())
            if passes(tuple(sorted(of_sentence))) and any(map(span.overlaps, ranges))
        ]:
            found[record_id] = affected
    return found


def reopen_layer(
    journal: Journal,
    layer: Layer,
    affected: Mapping[str, Sequence[Fragment]],
    *whose: ColumnElement[bool],
    progress: Progress = no_progress,
) -> None:
    """Withdraw the layer's confirmations from these sentences. Their annotations are kept."""
    stage = Message("Opening sentences again")
    for done, (record_id, spans) in enumerate(affected.items()):
        progress(stage, done, len(affected))
        text = journal.connection.scalars(
            select(records.c.text).where(records.c.id == record_id)
        ).one()
        here = confirmations.c.record_id == record_id, confirmations.c.layer == layer.name
        for row in journal.rows(confirmations, *here, *whose):
            whole: Fragments = (Fragment(row["start"], row["end"]),)
            if (rest := reduce(without, spans, whole)) != whole:
                journal.delete(confirmations, confirmations.c.id == row["id"])
                pieces = [row | range_values(record_id, one) for one in canonical(text, rest)]
                journal.insert_all(confirmations, pieces)


def _labels_in(
    connection: Connection, record_id: str, spans: Sequence[Fragment]
) -> dict[Fragment, list[str]]:
    """Return the labels of each sentence's entities. One that several people made counts once."""
    mentions = select(*entities.c["start", "label_id", "fragments"]).distinct()
    labels = defaultdict(list)
    for start, label, _ in connection.execute(mentions.filter_by(record_id=record_id)):
        if (span := spans[index_of(spans, start)]).start <= start < span.end:
            labels[span].append(label)
    return labels
