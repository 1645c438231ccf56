"""The layer of relations, which lead from one entity to another and have a type."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from app.workflow.core.layers.layer import Layer, TargetKey, links_between_entities, with_links
from app.workflow.core.rows import Values
from cner_model.text import Link, Message, Record
from db.tables.labelling import relations


class RelationLayer(Layer):
    """Relations between two entities. In a `Record` they are links of the kind "relation"."""

    name = "relations"
    title = Message("Relations")
    table = relations

    def from_record(self, record: Record) -> Iterator[Values]:
        for link in links_between_entities(record, "relation"):
            if len(link.arguments) == 2 and not link.value:
                (head_role, head_id), (tail_role, tail_id) = link.arguments
                yield {
                    "id": link.id,
                    "type": link.type,
                    "head_id": head_id,
                    "head_role": head_role,
                    "tail_id": tail_id,
                    "tail_role": tail_role,
                    "note": link.text,
                }

    def to_record(self, record: Record, rows: Sequence[Values]) -> Record:
        links = (
            Link(row["id"], "relation", row["type"], self._arguments(row), text=row["note"])
            for row in rows
        )
        return with_links(record, links)

    def key(self, row: Values, text: str, target_key: TargetKey) -> Hashable:
        return row["type"], *map(target_key, self.ends(row))

    def describe(self, row: Values, text: str, words: Callable[[str], str]) -> str:
        head, tail = map(words, self.ends(row))
        return f"{head} → {tail}"

    def ends(self, row: Values) -> list[str]:
        # A file may write Arg2 before Arg1.
        return self.targets(row)[:: -1 if row["tail_role"] < row["head_role"] else 1]

    def _arguments(self, row: Values) -> tuple[tuple[str, str], ...]:
        return tuple(zip((row["head_role"], row["tail_role"]), self.targets(row), strict=True))


RELATIONS = RelationLayer()
