"""Gather the relation types that files declare or use."""

from collections.abc import Iterable
from dataclasses import replace

from cner_model.text import Record, RelationType
from cner_model.text.links import relations_of


class RelationTypeRegistry:
    """Matches the relations in files to the project's types, and infers the types that are new."""

    def __init__(self, known: Iterable[RelationType]) -> None:
        self._types = {one.id: one for one in known}
        self._ids = {
            one.name: one.id for one in self._types.values() if one.name not in self._types
        }

    @property
    def types(self) -> list[RelationType]:
        """The project's types and the new ones. A known type may have gained labels."""
        return list(self._types.values())

    def declare(self, declared: RelationType) -> None:
        """Add a type that a configuration file defines, unless it is known."""
        if declared.id not in self._types and declared.id not in self._ids:
            is_taken = any(declared.name == other.name for other in self._types.values())
            self._types[declared.id] = replace(declared, name=declared.id) if is_taken else declared

    def noted(self, record: Record) -> Record:
        """Note the labels that a record's relations join, and return it with their types' ids."""
        if not record.links:
            return record
        links = (
            replace(one, type=self._ids[one.type])
            if one.kind == "relation" and one.type in self._ids
            else one
            for one in record.links
        )
        record = replace(record, links=tuple(links))
        labels = {entity.id: entity.label for entity in record.entities}
        for one in relations_of(record):
            head, tail, known = labels[one.head], labels[one.tail], self._types.get(one.type)
            if not (known and known.joins(head, tail)):
                used = RelationType(one.type, one.type, (head,), (tail,))
                self._types[one.type] = known.widened(used) if known else used
        return record
