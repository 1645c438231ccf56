"""The layer of codes, which attach an entry of a terminology such as ICD-10 to an entity."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from app.workflow.core.layers.layer import Layer, TargetKey, links_between_entities, with_links
from app.workflow.core.rows import Values
from cner_model.text import Link, Message, Record
from db.tables.labelling import codes


class CodeLayer(Layer):
    """Codes on entities. In a `Record` they are links of the kind "normalisation"."""

    name = "codes"
    title = Message("Codes")
    table = codes

    def from_record(self, record: Record) -> Iterator[Values]:
        for link in links_between_entities(record, "normalisation"):
            if [role for role, _ in link.arguments] == [""]:
                code = {"type": link.type, "code": link.value, "name": link.text}
                yield code | {"id": link.id, "entity_id": link.arguments[0][1]}

    def to_record(self, record: Record, rows: Sequence[Values]) -> Record:
        links = (
            Link(row["id"], "normalisation", row["type"], (("", entity),), row["code"], row["name"])
            for row in rows
            for entity in self.targets(row)
        )
        return with_links(record, links)

    def key(self, row: Values, text: str, target_key: TargetKey) -> Hashable:
        return self.value(row), *map(target_key, self.targets(row))

    def value(self, row: Values) -> str:
        return str(row["code"] or row["name"])

    def describe(self, row: Values, text: str, words: Callable[[str], str]) -> str:
        return f"{words(self.targets(row)[0])} = {row['code']} {row['name']}".rstrip()


CODES = CodeLayer()
