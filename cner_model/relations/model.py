"""Predict the relations between given entities."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from cner_model.classifier.model import Classifier
from cner_model.relations.candidates import Signature, find_candidates
from cner_model.relations.features import describe
from cner_model.relations.layout import CONTEXT, Layout
from cner_model.relations.rivals import network_inputs
from cner_model.storage import pack, unpack
from cner_model.tagger import StoredModel
from cner_model.text import Entity, Fragment, RelationType
from cner_model.text.links import Relation
from cner_model.text.records import in_reading_order

_PIECE = 5000
"""A long record is read this many characters at a time, which bounds the memory used."""


@dataclass(frozen=True, eq=False)
class RelationModel:
    """Scores the pairs of nearby entities for each type of relation that may join them."""

    signatures: Sequence[Signature] = ()
    classifier: Classifier | None = None

    @property
    def threshold(self) -> float:
        """The confidence from which a relation is proposed."""
        return self.classifier.threshold if self.classifier else 1.0

    def predict(
        self,
        text: str,
        entities: Sequence[Entity],
        types: Sequence[RelationType],
        within: Fragment | None = None,
        min_confidence: float | None = None,
    ) -> list[Relation]:
        """Return the relations between entities with distinct ids, each with a confidence.

        With `within`, only those with an end that starts there. Without `min_confidence`, only
        those that the model proposes.
        """
        start, end = within or (0, len(text))
        allowed = {one.id: one for one in types}
        least = self.threshold if min_confidence is None else min_confidence
        found: dict[tuple[str, str, str], Relation] = {}
        for offset in range(start, end, _PIECE):
            piece = Fragment(offset, min(end, offset + _PIECE))
            for name, head, tail, confidence in self._scored(text, entities, piece, least):
                if name in allowed and allowed[name].joins(head.label, tail.label):
                    found[name, head.id, tail.id] = Relation(name, head.id, tail.id, confidence)
        return list(found.values())

    def store(self) -> StoredModel:
        arrays = self.classifier.arrays() if self.classifier else {}
        return pack("relations", {"signatures": self.signatures}, arrays)

    @classmethod
    def load(cls, stored: StoredModel) -> "RelationModel":
        classifier = Classifier.from_arrays(unpack(stored))
        return cls([Signature(*one) for one in stored.description["signatures"]], classifier)

    def _scored(
        self, text: str, entities: Sequence[Entity], piece: Fragment, least: float
    ) -> list[tuple[str, Entity, Entity, float]]:
        # A partner lies within reach, and that partner's other partners within reach of it.
        margin = 2 * max((one.reach for one in self.signatures), default=0) + CONTEXT
        span = Fragment(max(0, piece.start - margin), min(len(text), piece.end + margin))
        near = in_reading_order(
            one
            for one in entities
            if one.fragments[0][0] < span.end and one.fragments[-1][1] > span.start
        )
        is_inside = np.array([piece.start <= one.start < piece.end for one in near], bool)
        if self.classifier is None or not is_inside.any():
            return []
        candidates = find_candidates(near, self.signatures)
        wanted = is_inside[candidates.first] | is_inside[candidates.second]
        if not wanted.any():
            return []
        ends = np.union1d(candidates.first[wanted], candidates.second[wanted])
        needed = np.isin(candidates.first, ends) | np.isin(candidates.second, ends)
        candidates, wanted = candidates.where(needed), wanted[needed]
        low = near[candidates.first.min()].start - CONTEXT
        high = max(one.end for one in near[: candidates.second.max() + 1]) + CONTEXT
        layout = Layout(text, Fragment(max(low, span.start), min(high, span.end)), near)
        features, described = describe(layout, candidates)
        inputs = partial(network_inputs, layout, candidates, described, len(self.signatures))
        confidences = self.classifier.confidences(features, 0.0, inputs)
        kept = wanted & (confidences >= least)
        chosen = candidates.where(kept)
        return [
            (self.signatures[signature].type, near[head], near[tail], float(confidence))
            for signature, head, tail, confidence in zip(
                chosen.signature, chosen.head, chosen.tail, confidences[kept], strict=True
            )
        ]
