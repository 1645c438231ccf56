"""The layers of entities and of their attributes, which are both stored in the entities' rows."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from app.workflow.core.layers.layer import Layer, TargetKey
from app.workflow.core.rows import Provenance, Values, entity_content, entity_of, unpack_fragments
from cner_model.text import Entity, Mention, Message, Record
from cner_model.text.records import in_reading_order
from cner_model.text.spans import canonical
from db.tables.labelling import entities


class EntityLayer(Layer):
    """Labelled fragments of text. Two entities are the same if their label and fragments are."""

    name = "entities"
    title = Message("Entities")
    table = entities

    def from_record(self, record: Record) -> Iterable[Values]:
        return (
            entity_content(record.text, entity, Provenance.IMPORT) | {"id": entity.id}
            for entity in record.entities
        )

    def to_record(self, record: Record, rows: Sequence[Values]) -> Record:
        return replace(record, entities=in_reading_order(map(entity_of, rows)))

    def key(self, row: Values, text: str, target_key: TargetKey = str) -> Hashable:
        return Mention(row["label_id"], canonical(text, unpack_fragments(row["fragments"])))

    def combined(self, row: Values, other: Values) -> Values:
        """Make one entity of two on the same fragments. The first one's values take precedence."""
        notes = filter(None, dict.fromkeys((row["note"], other["note"])))
        values = {name: other[name] | row[name] for name in ("attributes", "attribute_sources")}
        return row | values | {"note": "\n".join(notes)}


class AttributeLayer(Layer):
    """The attribute values of entities. All the values on one entity are one annotation."""

    name = "attributes"
    title = Message("Attributes")
    table = entities

    def from_record(self, record: Record) -> Iterable[Values]:
        return ()

    def to_record(self, record: Record, rows: Sequence[Values]) -> Record:
        return record

    def key(self, row: Values, text: str, target_key: TargetKey = str) -> Hashable:
        return attributed_key(text, entity_of(row))

    def occurs_in(self, record: Record) -> bool:
        return any(entity.attributes for entity in record.entities)

    def annotations(self, rows: Iterable[Values]) -> list[Values]:
        return [row for row in rows if any(row["attributes"].values())]


def attributed_key(text: str, entity: Entity) -> Hashable:
    """Return what two entities must share to agree: the mention and values, but not the note."""
    return entity.mention(text), *sorted(entity.attributes.items())


ENTITIES, ATTRIBUTES = EntityLayer(), AttributeLayer()
