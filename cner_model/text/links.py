"""Relations and codes as the `Link`s of a record."""

from collections.abc import Iterator
from typing import NamedTuple

from cner_model.text.records import Link, Record

CODE_TYPE = "Reference"
"""brat's usual type for a code."""


class Relation(NamedTuple):
    """A typed link from one entity to another, which it names by their ids."""

    type: str
    head: str
    tail: str
    confidence: float | None = None

    def as_link(self, link_id: str) -> Link:
        arguments = (("Arg1", self.head), ("Arg2", self.tail))
        return Link(link_id, "relation", self.type, arguments, confidence=self.confidence)


class Concept(NamedTuple):
    """An entry of a terminology."""

    code: str
    """The code after the name of its terminology, as in `ICD10:R51`."""
    name: str

    @property
    def system(self) -> str:
        """The name of its terminology, or an empty string if the code has none."""
        return self.code.partition(":")[0] if ":" in self.code else ""

    @property
    def bare_code(self) -> str:
        """The code as the terminology spells it, such as `R51`."""
        return self.code.split(":", 1)[-1]

    @property
    def key(self) -> str:
        """What two concepts must share to be the same. Some files give only a name."""
        return self.code or self.name

    def as_link(self, link_id: str, entity_id: str, confidence: float | None = None) -> Link:
        target = (("", entity_id),)
        return Link(link_id, "normalisation", CODE_TYPE, target, *self, confidence)


def relations_of(record: Record) -> Iterator[Relation]:
    """Yield the record's relations between two of its entities."""
    ids = {entity.id for entity in record.entities}
    for link in record.links:
        if link.kind == "relation" and len(link.arguments) == 2 and not link.value:
            # A file may write Arg2 before Arg1.
            (_, head), (_, tail) = sorted(link.arguments, key=lambda argument: argument[0])
            if head in ids and tail in ids:
                yield Relation(link.type, head, tail, link.confidence)


def codes_of(record: Record) -> dict[str, list[Concept]]:
    """Return the concepts of each coded entity, by the entity's id."""
    ids = {entity.id for entity in record.entities}
    found: dict[str, list[Concept]] = {}
    for link in record.links:
        if link.kind == "normalisation" and len(link.arguments) == 1:
            entity_id = link.arguments[0][1]
            if entity_id in ids:
                found.setdefault(entity_id, []).append(Concept(link.value, link.text))
    return found
