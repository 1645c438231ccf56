"""Record which text, labelled or not, a model or its embeddings were trained on."""

from collections.abc import Iterable
from dataclasses import dataclass
from struct import Struct

from app.workflow.core.rows import text_key

_BLOCK = Struct("<qi")


@dataclass(frozen=True, slots=True)
class SeenData:
    """The blocks of text that training has read. A block is always held out as a whole."""

    blocks: frozenset[tuple[int, int]]
    """For each block, a hash of the record's id and the `draw` of its sentences."""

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
        """Return whether all of the text is still allowed. It is False if nothing was recorded."""
        return bool(self.blocks) and self.blocks <= allowed.blocks
