"""Score predicted attribute values, relations and codes against gold ones."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cner_model.text.links import codes_of, relations_of
from cner_model.text.records import Record
from cner_model.text.scoring import Counts
from cner_model.text.spans import Fragments


class Item(NamedTuple):
    """An attribute value, a relation or a code, in the form in which it is compared."""

    label: str
    """The row of the scores that it counts in, such as the relation's type."""
    fragments: Fragments
    """Those of its entity, or of a relation's head."""
    detail: Hashable


def _values(record: Record) -> Iterator[Item]:
    for entity in record.entities:
        for name, value in entity.attributes.items():
            yield Item(f"{name}={value}", entity.mention(record.text).fragments, entity.label)


def _relations(record: Record) -> Iterator[Item]:
    mentions = {entity.id: entity.mention(record.text) for entity in record.entities}
    for one in relations_of(record):
        head = mentions[one.head]
        yield Item(one.type, head.fragments, (head.label, mentions[one.tail]))


def _codes(record: Record) -> Iterator[Item]:
    codes = codes_of(record)
    for entity in record.entities:
        for concept in codes.get(entity.id, ()):
            fragments = entity.mention(record.text).fragments
            yield Item(concept.system, fragments, (entity.label, concept.key))


ITEMS: Mapping[str, Callable[[Record], Iterator[Item]]] = {
    "attributes": _values,
    "relations": _relations,
    "codes": _codes,
}
"""For each layer's name, the function that lists a record's annotations in it."""


@dataclass(slots=True)
class LayerScores:
    """Accumulates the counts of each layer over records, by the `label` of their items."""

    _counts: defaultdict[str, defaultdict[str, Counts]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(Counts))
    )

    def add(self, gold: Record, predicted: Record) -> None:
        """Count one text's annotations, in the layers that the gold has not left open."""
        for layer in (one for one in ITEMS if one not in gold.open_layers):
            wanted, found = (set(ITEMS[layer](record)) for record in (gold, predicted))
            for item in wanted | found:
                is_gold, is_found = int(item in wanted), int(item in found)
                self._counts[layer][item.label] += Counts(is_gold * is_found, is_gold, is_found)

    def by_layer(self) -> dict[str, dict[str, Counts]]:
        """Return the rows of those layers and attributes that the gold corpus has."""
        layers = {}
        for layer in ITEMS:
            rows = dict(sorted(self._counts[layer].items()))
            if layer == "attributes":
                names = {label.partition("=")[0] for label, one in rows.items() if one.gold}
                rows = {
                    label: one for label, one in rows.items() if label.partition("=")[0] in names
                }
            if any(one.gold for one in rows.values()):
                layers[layer] = rows
        return layers

    def as_json(self) -> dict[str, object]:
        return {
            layer: {
                **sum(rows.values(), Counts()).as_json(),
                "labels": {label: one.as_json() for label, one in rows.items()},
            }
            for layer, rows in self.by_layer().items()
        }
