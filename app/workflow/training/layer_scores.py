"""Compare a layer's predictions with gold on held-out records, given their gold entities."""

from collections.abc import Sequence
from dataclasses import replace

from app.workflow.core.layers import Layer
from app.workflow.core.rows import index_of
from app.workflow.training.evaluation import ScoredSentence, bootstrap_units
from app.workflow.training.layer_data import LayerRecord
from cner_model.text import Record
from cner_model.text.layer_scoring import ITEMS, Item
from cner_model.text.passages import confirmed_entities


def scored_sentences(
    layer: Layer, held_out: Sequence[LayerRecord], predicted: Sequence[Record]
) -> list[ScoredSentence]:
    """Return each held-out sentence's gold and predicted annotations of the layer."""
    draws = [sentence.draw for one in held_out for sentence in one.sentences]
    units, scored = iter(bootstrap_units(draws)), []
    for one, labelled in zip(held_out, predicted, strict=True):
        sides = (_by_sentence(layer, one, record) for record in (one.record, labelled))
        scored += [ScoredSentence(next(units), *both) for both in zip(*sides, strict=True)]
    return scored


def _by_sentence(layer: Layer, held_out: LayerRecord, record: Record) -> list[list[Item]]:
    spans = [sentence.span for sentence in held_out.sentences]
    found: list[list[Item]] = [[] for _ in spans]
    judged = confirmed_entities(replace(record, confirmed=held_out.record.confirmed))
    for item in dict.fromkeys(ITEMS[layer.name](replace(record, entities=tuple(judged)))):
        found[index_of(spans, item.fragments[0].start)].append(item)
    return found
