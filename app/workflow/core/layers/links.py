"""The layer of events, equivalences and other links, which are kept from import to export."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from app.workflow.core.layers.layer import Layer, TargetKey, with_links
from app.workflow.core.rows import Values
from cner_model.text import Link, Message, Record
from db.tables.labelling import links


class LinkLayer(Layer):
    """The links that fit no other layer. It must be the last of `LAYERS`."""

    name = "links"
    title = Message("Links")
    table = links
    is_compared = False

    def from_record(self, record: Record) -> Iterator[Values]:
        for link in record.links:
            yield {
                "id": link.id,
                "kind": link.kind,
                "type": link.type,
                "arguments": list(map(list, link.arguments)),
                "value": link.value,
                "text": link.text,
            }

    def to_record(self, record: Record, rows: Sequence[Values]) -> Record:
        found = (
            Link(row["id"], row["kind"], row["type"], arguments, row["value"], row["text"])
            for row in rows
            for arguments in [tuple(map(tuple, row["arguments"]))]
        )
        return with_links(record, found)

    def key(self, row: Values, text: str, target_key: TargetKey) -> Hashable:
        arguments = ((role, target_key(target)) for role, target in row["arguments"])
        return row["kind"], row["type"], row["value"], row["text"], *arguments

    def targets(self, row: Values) -> list[str]:
        return [target for _, target in row["arguments"]]

    def retargeted(self, row: Values, new_ids: Mapping[str, str]) -> Values:
        return row | {"arguments": [[role, new_ids.get(to, to)] for role, to in row["arguments"]]}


LINKS = LinkLayer()
