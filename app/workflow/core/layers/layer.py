"""The base class of annotation layers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from sqlalchemy import Table

from app.workflow.core.rows import Values
from cner_model.text import Link, Message, Record
from db.tables.labelling import entities

TargetKey = Callable[[str], Hashable]
"""A function that returns the comparison key of the annotation with a given id."""


class Layer(ABC):
    """One kind of annotation, such as relations.

    An annotation is a row of the layer's table, which has `annotation_columns()`. It belongs to the
    sentence that it starts in. The annotations that it refers to are its targets.
    """

    name: str
    """The name stored in confirmations, decisions and conflicts. The layer's table has it too."""
    title: Message
    table: Table
    is_compared = True
    """If false, the layer is only imported and exported, and is never confirmed or disputed."""

    @abstractmethod
    def from_record(self, record: Record) -> Iterable[Values]:
        """Return the record's annotations of this layer as rows, with the record's own ids.

        A row has `id` and the layer's own columns, and `start` and `end` unless it has targets.
        """

    @abstractmethod
    def to_record(self, record: Record, rows: Sequence[Values]) -> Record:
        """Return the record with these annotations added."""

    @abstractmethod
    def key(self, row: Values, text: str, target_key: TargetKey) -> Hashable:
        """Return what two annotations must share to be the same, whoever made them."""

    def describe(self, row: Values, text: str, words: Callable[[str], str]) -> str:
        """Describe an annotation in a few words for the lead. `words` returns a target's text."""
        return text[row["start"] : row["end"]]

    def occurs_in(self, record: Record) -> bool:
        """Return whether the record has any annotation of this layer."""
        return any(True for _ in self.from_record(record))

    def annotations(self, rows: Iterable[Values]) -> list[Values]:
        """Return those rows of the table that contain an annotation of this layer."""
        return list(rows)

    @cached_property
    def entity_columns(self) -> list[str]:
        return [column.name for column in self.table.c if column.references(entities.c.id)]

    def targets(self, row: Values) -> list[str]:
        """Return the ids of the annotation's targets, deleted ones included."""
        return [row[name] or row["lost_ids"][name] for name in self.entity_columns]

    def ends(self, row: Values) -> list[str]:
        """Return the targets in the order that people read them, such as head and tail."""
        return self.targets(row)

    def value(self, row: Values) -> str:
        """Return what the annotation says about its targets, such as a relation's type."""
        return str(row.get("type", ""))

    def retargeted(self, row: Values, new_ids: Mapping[str, str]) -> Values:
        """Return the row with its targets replaced according to `new_ids`."""
        if not self.entity_columns:
            return row
        targets = (new_ids.get(target, target) for target in self.targets(row))
        return row | dict(zip(self.entity_columns, targets, strict=True)) | {"lost_ids": None}


def with_links(record: Record, links: Iterable[Link]) -> Record:
    """Add links to a record. Stored ids are in the order of the imported file."""
    return replace(record, links=tuple(sorted((*record.links, *links), key=lambda link: link.id)))


def links_between_entities(record: Record, kind: str) -> list[Link]:
    """Return the record's links of a kind that refer to its entities alone."""
    links = [link for link in record.links if link.kind == kind]
    entity_ids = {entity.id for entity in record.entities} if links else set()
    return [link for link in links if entity_ids.issuperset(to for _, to in link.arguments)]
