"""Find out which annotation layers a project uses. Enter confirms those, and no other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from app.workflow.core.layers import ATTRIBUTES, CODES, ENTITIES, RELATIONS, Layer
from cner.store.labels import load_labels, load_relation_types
from cner.store.terminologies import list_terminologies
from cner_model.text import RelationType


@dataclass(frozen=True, slots=True)
class LayerSettings:
    """What the lead has defined for the layers other than entities."""

    has_attributes: bool = False
    relation_types: tuple[RelationType, ...] = ()
    coded_labels: frozenset[str] = frozenset()
    """The ids of the labels that a terminology serves."""

    @classmethod
    def read(cls, connection: Connection) -> "LayerSettings":
        return cls(
            any(label.attributes for label in load_labels(connection)),
            tuple(load_relation_types(connection)),
            frozenset(label for one in list_terminologies(connection) for label in one.labels),
        )

    @property
    def layers(self) -> list[Layer]:
        defined = {
            ATTRIBUTES: self.has_attributes,
            RELATIONS: self.relation_types,
            CODES: self.coded_labels,
        }
        return [ENTITIES, *(layer for layer, settings in defined.items() if settings)]

    def may_join(self, head_label: str, tail_label: str) -> bool:
        return any(one.joins(head_label, tail_label) for one in self.relation_types)

    def applies(self, layer: Layer, labels: Sequence[str]) -> bool:
        """Return whether a sentence with entities of these labels can hold a relation or code."""
        if layer is RELATIONS:
            return any(self.may_join(*pair) for pair in label_pairs(labels))
        return layer is CODES and not self.coded_labels.isdisjoint(labels)


def label_pairs(labels: Sequence[str]) -> list[tuple[str, str]]:
    """Return the distinct pairs of labels that two different entities among these have."""
    counts = Counter(labels)
    return [(one, other) for one in counts for other in counts if one != other or counts[one] > 1]


def layers_in_use(connection: Connection) -> list[Layer]:
    return LayerSettings.read(connection).layers
