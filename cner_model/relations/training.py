"""Train the model that predicts relations."""

import random
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from cner_model.classifier.fitting import Tick, assign_folds
from cner_model.classifier.two_stages import Rivals, fit_classifier
from cner_model.relations.candidates import Candidates, Signature, find_candidates, signatures_of
from cner_model.relations.features import describe
from cner_model.relations.layout import Layout
from cner_model.relations.model import RelationModel
from cner_model.relations.rivals import network_inputs
from cner_model.text import Entity, Fragment, Message, Progress, Record, no_progress
from cner_model.text.links import relations_of
from cner_model.text.passages import confirmed_entities
from cner_model.text.records import in_reading_order

_MOST_CANDIDATES = 300_000
"""Beyond this, records are left out at random, which bounds the time and the memory."""


class _Known(NamedTuple):
    """A record, with the entities and the relations that lie in its confirmed ranges."""

    record: Record
    entities: Sequence[Entity]
    relations: Sequence[tuple[str, Entity, Entity]]


def train_relations(records: Iterable[Record], progress: Progress = no_progress) -> RelationModel:
    """Train on records whose `confirmed` ranges are those confirmed for relations.

    A pair of entities is an example only if both lie in those ranges.
    """
    tick: Tick = partial(progress, Message("Learning relations"))
    known = [one for one in map(_known, records) if len(one.entities) > 1]
    signatures = signatures_of(
        (relation for one in known for relation in one.relations), (one.entities for one in known)
    )
    random.Random(0).shuffle(known)
    examples: list[Rivals] = []
    places, total, missed = [], 0, 0
    for done, one in enumerate(known):
        tick(done, len(known))
        entities = in_reading_order(one.record.entities)
        confirmed = set(one.entities)
        is_known = np.array([entity in confirmed for entity in entities])
        candidates = find_candidates(entities, signatures)
        candidates = candidates.where(is_known[candidates.first] & is_known[candidates.second])
        missed += len(one.relations)
        if len(candidates.first):
            examples.append(_rivals(one, entities, candidates, signatures))
            places.append(candidates.first // 4)
            missed -= int(examples[-1].right.sum())
        if (total := total + len(candidates.first)) > _MOST_CANDIDATES:
            break
    if not examples:
        return RelationModel()
    numbers = np.repeat(np.arange(len(places)), list(map(len, places)))
    folds = assign_folds(numbers, np.concatenate(places))
    return RelationModel(signatures, fit_classifier(examples, folds, missed, tick))


def _known(record: Record) -> _Known:
    entities = in_reading_order(confirmed_entities(record))
    by_id = {one.id: one for one in entities}
    relations = [
        (name, by_id[head], by_id[tail])
        for name, head, tail in dict.fromkeys(one[:3] for one in relations_of(record))
        if head in by_id and tail in by_id and head != tail
    ]
    return _Known(record, entities, relations)


def _rivals(
    known: _Known,
    entities: Sequence[Entity],
    candidates: Candidates,
    signatures: Sequence[Signature],
) -> Rivals:
    gold = {(name, head.id, tail.id) for name, head, tail in known.relations}
    rows = np.column_stack([candidates.signature, candidates.head, candidates.tail]).tolist()
    right = [
        (signatures[signature].type, entities[head].id, entities[tail].id) in gold
        for signature, head, tail in rows
    ]
    layout = Layout(known.record.text, Fragment(0, len(known.record.text)), entities)
    features, described = describe(layout, candidates)
    inputs = partial(network_inputs, layout, candidates, described, len(signatures))
    return Rivals(features, np.zeros(len(right)), np.array(right), inputs)
