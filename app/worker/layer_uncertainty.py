"""Add the uncertainty of attributes, relations and codes to that of a sentence's entities."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import entr
from sqlalchemy import Connection

from app.workflow.models.layer_models import LayerModels
from cner.store.labels import load_cues, load_labels, load_relation_types
from cner.store.settings import LANGUAGE
from cner_model.active_learning.uncertainty import Uncertainty, entropies, measure
from cner_model.attributes.cues import CueReader
from cner_model.tagger import Prediction
from cner_model.text import Entity, Fragment
from cner_model.text.records import in_reading_order

_LEAST_CONFIDENCE = 0.05


class LayerUncertainty:
    """Measures how unsure the layers' models are about given entities. It is false without any."""

    def __init__(self, connection: Connection, models: LayerModels) -> None:
        language = LANGUAGE.get(connection)
        self._models = models
        self._cues = CueReader(load_cues(connection, language), load_labels(connection), language)
        self._types = load_relation_types(connection)

    def __bool__(self) -> bool:
        models = self._models
        return bool(models.attributes or models.relations or models.terminologies)

    def added_to(self, packed: bytes, text: str, entities: Sequence[Entity]) -> bytes:
        """Return a sentence's packed `Uncertainty` with that of the layers added.

        An entity's characters gain the entropy of its most doubtful annotation, so that they weigh
        as much as those of an equally doubtful entity. `packed` is empty for confirmed entities.
        """
        before = Uncertainty.from_bytes(packed) if packed else Uncertainty(0.0, b"")
        log_probability, gained = before.log_probability, np.zeros(len(text))
        numbered = [replace(one, id=str(at)) for at, one in enumerate(in_reading_order(entities))]
        for involved, confidence in self._decisions(text, numbered):
            log_probability += math.log(max(confidence, 1 - confidence))
            entropy = entr(confidence) + entr(1 - confidence)
            for start, end in (part for entity in involved for part in entity.fragments):
                gained[start:end] = np.maximum(gained[start:end], entropy)
        gained += entropies(before.quantised_entropy[: len(text)].ljust(len(text), b"\0"))
        return measure(text, Prediction((), gained.tolist(), log_probability)).to_bytes()

    def _decisions(
        self, text: str, entities: Sequence[Entity]
    ) -> Iterator[tuple[Sequence[Entity], float]]:
        """Yield the confidence of each possible annotation, with the entities that it is about."""
        models = self._models
        if models.attributes and entities:
            chosen = models.attributes.predict(text, Fragment(0, len(text)), entities, self._cues)
            for entity, choices in zip(entities, chosen, strict=True):
                yield from (
                    ([entity], one.confidence) for one in choices.values() if one.confidence
                )
        if models.relations and len(entities) > 1:
            for one in models.relations.predict(
                text, entities, self._types, None, _LEAST_CONFIDENCE
            ):
                yield [entities[int(one.head)], entities[int(one.tail)]], one.confidence or 0.0
        for entity in entities:
            ranked = models.rank_codes(entity.surface(text, ""), entity.label)
            yield from (([entity], one.confidence) for one in ranked)
