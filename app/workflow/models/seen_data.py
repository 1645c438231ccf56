"""Record which text, labelled or not, a model or its embeddings were trained on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from struct import Struct

from app.workflow.core.rows import text_key

_BLOCK = Struct("<qi")


@dataclass(frozen=True, slots=True)
class SeenData:
    """The blocks of text that training has read. A block is always held out as a whole."""

    blocks: frozenset[tuple[int, int]]
    """For each block, a hash of the record's id and the `draw` of its sentences."""
    blanks: frozenset[tuple[int, int]] = frozenset()
    """The characters of identifiers that were blanked, each as such a hash and an offset."""

    @classmethod
    def of(
        cls, records_and_draws: Iterable[tuple[str, int]], blanks: Iterable[tuple[str, int]] = ()
    ) -> "SeenData":
        key = cache(text_key)
        blocks = frozenset((key(id_), draw) for id_, draw in set(records_and_draws))
        return cls(blocks, frozenset((key(id_), offset) for id_, offset in blanks))

    @classmethod
    def from_bytes(cls, stored: bytes) -> "SeenData":
        whole = len(stored) - len(stored) % _BLOCK.size
        pairs = frozenset(_BLOCK.iter_unpack(stored[:whole]))
        blocks = frozenset(pair for pair in pairs if pair[1] >= 0)
        return cls(blocks, frozenset((record, ~number) for record, number in pairs - blocks))

    def to_bytes(self) -> bytes:
        # No draw is negative, so the blanks are stored as negative numbers.
        pairs = self.blocks | {(record, ~offset) for record, offset in self.blanks}
        return b"".join(_BLOCK.pack(*pair) for pair in sorted(pairs))

    def is_within(self, allowed: "SeenData") -> bool:
        """Return whether all of the text is still allowed. It is False if nothing was recorded.

        Text is no longer allowed once it turns out to hold an identifier that was not blanked.
        """
        newly_blanked = {record for record, _ in allowed.blanks - self.blanks}
        has_identifiers = any(record in newly_blanked for record, _ in self.blocks)
        return bool(self.blocks) and self.blocks <= allowed.blocks and not has_identifiers
