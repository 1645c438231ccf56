"""Put a text together from passages at stated offsets, in whichever unit a tool counts them."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from app.formats.core import limits
from app.formats.core.record_builder import Spans
from app.formats.shared.offsets import Unit, UnitOffsets
from cner_model.text import Section

_LONGEST_GAP = 1000


class PlacedPassage(NamedTuple):
    """A passage or a sentence, and the offset that its file gives it."""

    offset: int | None
    """None for a piece that follows the one before it after one separator."""
    text: str
    section: str = ""


class JoinedPassages:
    """The files do not hold what lay between pieces, so it becomes spaces and a line break."""

    def __init__(self, pieces: Sequence[PlacedPassage], unit: Unit) -> None:
        self._offsets: list[int] = []
        self._units = [UnitOffsets(piece.text, unit) for piece in pieces]
        self._starts: list[int] = []
        parts: list[str] = []
        length = reached = 0
        for piece, units in zip(pieces, self._units, strict=True):
            offset = reached + bool(parts) if piece.offset is None else piece.offset
            # A piece that claims to overlap the last, or to lie far beyond it, simply follows it.
            gap = offset - reached if 0 <= offset - reached <= _LONGEST_GAP else int(bool(parts))
            self._offsets.append(offset)
            self._starts.append(length + gap)
            length += gap + len(piece.text)
            limits.check_length(length)
            parts += ["\n".rjust(gap) if gap else "", piece.text]
            reached = offset + units.length
        self.text = "".join(parts)
        self.sections = _sections(pieces, self._starts)

    def spans(self, given: Spans, piece: int | None = None) -> Spans:
        """Turn a file's offsets into offsets of `text`. `piece` is where the file lists them."""
        return [(self._place(start, piece), self._place(end, piece)) for start, end in given]

    def _place(self, offset: int, piece: int | None) -> int:
        if piece is None or not 0 <= offset - self._offsets[piece] <= self._units[piece].length:
            piece = bisect_right(self._offsets, offset) - 1
        if piece < 0:
            return offset
        return self._starts[piece] + self._units[piece].in_characters(offset - self._offsets[piece])


def _sections(pieces: Sequence[PlacedPassage], starts: Sequence[int]) -> tuple[Section, ...]:
    sections: list[Section] = []
    before = ""
    for (_, text, name), start in zip(pieces, starts, strict=True):
        if name and text:
            first = sections.pop().start if name == before else start
            sections.append(Section(name, first, start + len(text)))
        before = name if text else before
    return tuple(sections)
