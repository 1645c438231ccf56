"""Compare a layer's predictions with gold on held-out records, given their gold entities."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.workflow.core.layers import ATTRIBUTES, RELATIONS, Layer
from app.workflow.core.rows import index_of
from app.workflow.training.evaluation import Item, ScoredSentence, bootstrap_units
from app.workflow.training.layer_data import LayerRecord
from cner_model.text import Record
from cner_model.text.links import codes_of, relations_of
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
    for item in dict.fromkeys(_items(layer, replace(record, entities=tuple(judged)))):
        found[index_of(spans, item.fragments[0].start)].append(item)
    return found


def _items(layer: Layer, record: Record) -> Iterator[Item]:
    by_id = {entity.id: entity for entity in record.entities}
    if layer is ATTRIBUTES:
        for entity in record.entities:
            for name, value in entity.attributes.items():
                yield Item(f"{name}={value}", entity.fragments, entity.label)
    elif layer is RELATIONS:
        for one in relations_of(record):
            head, tail = by_id[one.head], by_id[one.tail]
            yield Item(one.type, head.fragments, (head.label, tail.label, tail.fragments))
    else:
        for entity_id, concepts in codes_of(record).items():
            entity = by_id[entity_id]
            for concept in concepts:
                yield Item(concept.system, entity.fragments, (entity.label, concept.key))
