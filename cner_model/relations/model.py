"""Predict the relations between given entities."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from cner_model.storage import from_json_array, json_array, pack, unpack
from cner_model.tagger import StoredModel
from cner_model.text import Entity, Fragment, RelationType
from cner_model.text.links import Relation
from cner_model.text.records import in_reading_order


def neighbours(entities: Sequence[Entity]) -> Iterator[tuple[Entity, Entity, str]]:
    for first, second in pairwise(in_reading_order(entities)):
        yield first, second, f"{first.label}>{second.label}"
        yield second, first, f"{second.label}<{first.label}"


class RelationModel:
    """Scores the pairs of nearby entities for each type of relation that may join them."""

    def __init__(self, shares: Mapping[str, Mapping[str, float]]) -> None:
        self._shares = shares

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
        return [
            Relation(kind.id, head.id, tail.id, share)
            for head, tail, key in neighbours(entities)
            if not within or any(within.start <= one.start < within.end for one in (head, tail))
            for kind in types
            if kind.joins(head.label, tail.label)
            and (share := self._shares.get(key, {}).get(kind.id, 0.0)) > (min_confidence or 0.5)
        ]

    def store(self) -> StoredModel:
        return pack("relations", {}, {"shares": json_array(self._shares)})

    @classmethod
    def load(cls, stored: StoredModel) -> "RelationModel":
        return cls(from_json_array(unpack(stored)["shares"]))
