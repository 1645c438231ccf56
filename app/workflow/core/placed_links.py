"""Relations, codes and attribute values that name their entities by place rather than by id.

They can be suggested wherever entities with those fragments are shown.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from app.workflow.core.layers import CODES, RELATIONS
from app.workflow.core.link_versions import ShownLink
from app.workflow.core.rows import AnyRow, Values, pack_fragments, range_values, unpack_fragments
from cner_model.text import Fragment, Fragments, Record
from cner_model.text.links import codes_of, relations_of


@dataclass(frozen=True, slots=True)
class PlacedLink:
    """One relation, code or attribute value."""

    layer: str
    ends: tuple[Fragments, ...]
    """The fragments of its entity, or of a relation's head and tail."""
    value: str
    """A relation's type, a code, or an attribute's value."""
    name: str = ""
    """The name of the code, or of the attribute."""
    confidence: float | None = field(default=None, compare=False)
    model_id: str | None = field(default=None, compare=False)
    is_option: bool = False
    """Whether it is a code that is only offered on a key."""

    @classmethod
    def of_shown(cls, link: ShownLink) -> "PlacedLink":
        ends = tuple(unpack_fragments(end.fragments) for end in link.ends)
        if link.layer is RELATIONS:
            return cls(RELATIONS.name, ends, link.row["type"])
        return cls(CODES.name, ends, link.row["code"], link.row["name"])

    @classmethod
    def from_row(cls, row: AnyRow) -> "PlacedLink":
        ends = tuple(map(unpack_fragments, row.ends.split("\t")))
        return cls(
            row.layer, ends, row.value, row.name, row.confidence, row.model_id, row.is_option
        )

    @property
    def extent(self) -> Fragment:
        return Fragment(
            min(one[0].start for one in self.ends), max(one[-1].end for one in self.ends)
        )

    def shifted(self, by: int) -> "PlacedLink":
        return replace(self, ends=tuple(tuple(one.shifted(by) for one in end) for end in self.ends))

    def row(self, record_id: str) -> Values:
        """Return it as a row of `link_suggestions`."""
        return range_values(record_id, self.extent) | {
            "layer": self.layer,
            "ends": "\t".join(map(pack_fragments, self.ends)),
            "value": self.value,
            "name": self.name,
            "confidence": self.confidence,
            "is_option": self.is_option,
            "model_id": self.model_id,
            "import_id": None,
        }


def placed_links(record: Record) -> Iterator[PlacedLink]:
    """Yield a record's relations and codes."""
    by_id = {one.id: one for one in record.entities} if record.links else {}
    for link in record.links:
        ends = tuple(by_id[to] for _, to in link.arguments if to in by_id)
        alone = Record("", "", ends, links=(link,))
        for one in relations_of(alone):
            pair = by_id[one.head].fragments, by_id[one.tail].fragments
            yield PlacedLink(RELATIONS.name, pair, one.type, "", link.confidence)
        for [concept] in codes_of(alone).values():
            yield PlacedLink(CODES.name, (ends[0].fragments,), *concept, link.confidence)
