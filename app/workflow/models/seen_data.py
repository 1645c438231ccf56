"""Which text a model or its embeddings have read, labelled or not."""

from collections.abc import Iterable
from dataclasses import dataclass
from struct import Struct

from app.workflow.core.rows import text_key

_BLOCK = Struct("<qi")


@dataclass(frozen=True, slots=True)
class SeenData:
    blocks: frozenset[tuple[int, int]]
    """A hash of the record's id and the sentences' draw: what is held out as one."""

    @classmethod
    def of(cls, records_and_draws: Iterable[tuple[str, int]]) -> "SeenData":
        return cls(frozenset((text_key(id_), draw) for id_, draw in set(records_and_draws)))

    @classmethod
    def from_bytes(cls, stored: bytes) -> "SeenData":
        whole = len(stored) - len(stored) % _BLOCK.size
        return cls(frozenset(_BLOCK.iter_unpack(stored[:whole])))

    def to_bytes(self) -> bytes:
        return b"".join(_BLOCK.pack(*block) for block in sorted(self.blocks))

    def is_within(self, allowed: "SeenData") -> bool:
        """False if some of the text has since been held out or removed, or nothing is known."""
        return bool(self.blocks) and self.blocks <= allowed.blocks
