"""Read the training, dev and test data of attributes, relations or codes."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from sqlalchemy import exists, select

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.gold import GoldRecord, gold_records
from app.workflow.core.layers import Layer
from app.workflow.core.project import Project
from app.workflow.core.rows import ConfirmationMode
from app.workflow.identifiers.blanking import Blanks
from app.workflow.models.registry import TrainedOn
from app.workflow.models.seen_data import SeenData
from app.workflow.review.gold_scan import rows_by_record
from cner_model.text import Fragment, Message, Progress, Record, Split
from cner_model.text.passages import confirmed_entities
from cner_model.text.records import in_reading_order
from cner_model.text.spans import canonical, covers
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations

_AIDED = (ConfirmationMode.ASSISTED.value, ConfirmationMode.BULK.value)


class LayerSentence(NamedTuple):
    """A sentence in which the layer is confirmed."""

    span: Fragment
    draw: int
    """Equal for the sentences that are held out together."""


class LayerRecord(NamedTuple):
    """The part of a record that lies in one split and is confirmed for one layer."""

    id: str
    record: Record
    """It has the whole text, but only the entities of that split, in reading order."""
    sentences: Sequence[LayerSentence]


@dataclass(frozen=True, slots=True)
class LayerData:
    """Everything that one retrain of a layer reads from the project."""

    read_at: float
    by_split: dict[Split, list[LayerRecord]]
    assisted: Counter[Split]
    """Dev and test sentences left out because they were labelled with suggestions."""
    blanks: Sequence[tuple[str, int]] = ()
    """Where identifiers were blanked in the training records."""

    @property
    def train(self) -> list[Record]:
        return [one.record for one in self.by_split["train"]]

    @property
    def seen_data(self) -> SeenData:
        train = self.by_split["train"]
        blocks = ((one.id, sentence.draw) for one in train for sentence in one.sentences)
        return SeenData.of(blocks, self.blanks)

    @property
    def trained_on(self) -> TrainedOn:
        spans = [sentence.span for one in self.by_split["train"] for sentence in one.sentences]
        entities = sum(len(confirmed_entities(record)) for record in self.train)
        return TrainedOn(len(spans), sum(end - start for start, end in spans), entities, 0.0)


def read_layer_data(project: Project, layer: Layer, progress: Progress) -> LayerData:
    """Read the sentences that are confirmed for the layer. Other text says nothing about it."""
    data = LayerData(time.time(), {split: [] for split in get_args(Split)}, Counter())
    of_layer = confirmations.c.layer == layer.name
    has_layer = exists().where(confirmations.c.record_id == records.c.id, of_layer)
    found = []
    for gold in gold_records(project, has_layer, layer=layer):
        progress(Message("Reading confirmed work"), 0, 0)
        found.append(gold)
    drawn = select(sentences.c.id, sentences.c.draw)
    ids = [gold.id for gold in found]
    draws = {row.id: row.draw for row in rows_by_record(project, drawn, sentences.c.record_id, ids)}
    # The entities may have been imported, and only this layer confirmed with suggestions.
    aided = defaultdict(list)
    held_out = [gold.id for gold in found if any(one.split != "train" for one in gold.sentences)]
    query = select(confirmations).where(of_layer, confirmations.c.how.in_(_AIDED))
    for row in rows_by_record(project, query, confirmations.c.record_id, held_out):
        aided[row.record_id].append(Fragment(row.start, row.end))
    for gold in found:
        _add_record(data, gold, draws, [*gold.assisted, *aided[gold.id]])
    train = data.by_split["train"]
    blanks = Blanks(PacedWriter(project), [one.id for one in train], progress)
    train[:] = [one._replace(record=blanks.record(one.id, one.record)) for one in train]
    return replace(data, blanks=list(blanks.places()))


def _add_record(
    data: LayerData, gold: GoldRecord, draws: dict[str, int], assisted: Sequence[Fragment]
) -> None:
    text = gold.record.text
    confirmed = canonical(text, gold.record.confirmed)
    by_split: defaultdict[Split, list[LayerSentence]] = defaultdict(list)
    for one in gold.sentences:
        if one.id not in draws or not covers(confirmed, one.span) or one.span in gold.disputed:
            continue
        if one.split != "train" and any(map(one.span.overlaps, assisted)):
            data.assisted[one.split] += 1
        else:
            by_split[one.split].append(LayerSentence(one.span, draws[one.id]))
    for split, own in by_split.items():
        # Unconfirmed sentences of the split keep their entities, which a model reads as context.
        whole = canonical(text, [one.span for one in gold.sentences if one.split == split])
        entities = confirmed_entities(replace(gold.record, confirmed=whole))
        record = replace(
            gold.record,
            entities=in_reading_order(entities),
            confirmed=canonical(text, [one.span for one in own]),
        )
        data.by_split[split].append(LayerRecord(gold.id, record, own))
