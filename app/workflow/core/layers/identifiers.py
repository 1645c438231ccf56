"""The layer of identifiers: the names, numbers, places and dates that point to a person."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.workflow.core.layers.layer import Layer, TargetKey
from app.workflow.core.rows import Decision, Values
from cner_model.identifiers.kinds import kind_of_label
from cner_model.text import Entity, Message, Record
from cner_model.text.spans import canonical
from db.tables.identifiers import identifier_checks, identifiers


class IdentifierLayer(Layer):
    """Identifiers. A `Record` has them as entities, and then has no clinical ones.

    The layer is not among `LAYERS`, because it has no versions to compare: whoever marks a name
    marks it for everyone. A record is checked as a whole, in `identifier_checks`.
    """

    name = "identifiers"
    title = Message("Identifiers")
    table = identifiers
    is_compared = False

    def from_record(self, record: Record) -> Iterator[Values]:
        for entity in record.entities:
            marked = {"kind": kind_of_label(entity.label).value, "verdict": Decision.ACCEPTED.value}
            for start, end in canonical(record.text, entity.fragments):
                yield {"id": entity.id, "start": start, "end": end} | marked

    def to_record(self, record: Record, rows: Sequence[Values]) -> Record:
        marked = (Entity.at(row["kind"], (row["start"], row["end"])) for row in rows)
        return replace(record, entities=tuple(marked))

    def key(self, row: Values, text: str, target_key: TargetKey = str) -> tuple[int, int]:
        return row["start"], row["end"]


IDENTIFIERS = IdentifierLayer()
IDENTIFIER_TABLES = (identifiers, identifier_checks)
"""The tables of people's work on identifiers, which is logged, imported and merged."""
