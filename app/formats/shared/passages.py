"""Put a text together from passages at stated offsets, in whichever unit a tool counts them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple

from app.formats.core import limits
from app.formats.core.record_builder import Spans
from cner_model.text import Section

Unit = Literal["characters", "utf-16", "utf-8"]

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
        self._edges = [_edges(piece.text, unit) for piece in pieces]
        self._starts: list[int] = []
        parts: list[str] = []
        length = reached = 0
        for piece, edges in zip(pieces, self._edges, strict=True):
            offset = reached + bool(parts) if piece.offset is None else piece.offset
            # A piece that claims to overlap the last, or to lie far beyond it, simply follows it.
            gap = offset - reached if 0 <= offset - reached <= _LONGEST_GAP else int(bool(parts))
            self._offsets.append(offset)
            self._starts.append(length + gap)
            length += gap + len(piece.text)
            limits.check_length(length)
            parts += ["\n".rjust(gap) if gap else "", piece.text]
            reached = offset + edges[-1]
        self.text = "".join(parts)
        self.sections = _sections(pieces, self._starts)

    def spans(self, given: Spans, piece: int | None = None) -> Spans:
        """Turn a file's offsets into offsets of `text`. `piece` is where the file lists them."""
        return [(self._place(start, piece), self._place(end, piece)) for start, end in given]

    def _place(self, offset: int, piece: int | None) -> int:
        if piece is None or not 0 <= offset - self._offsets[piece] <= self._edges[piece][-1]:
            piece = bisect_right(self._offsets, offset) - 1
        if piece < 0:
            return offset
        edges, inside = self._edges[piece], offset - self._offsets[piece]
        beyond = max(inside - edges[-1], 0)
        return self._starts[piece] + bisect_left(edges, inside - beyond) + beyond


def _edges(text: str, unit: Unit) -> Sequence[int]:
    """The offset of each character in the unit, and of the text's end."""
    if unit == "characters" or text.isascii():
        return range(len(text) + 1)
    return [0, *accumulate(_width(character, unit) for character in text)]


@cache
def _width(character: str, unit: Unit) -> int:
    if unit == "utf-16":
        return 2 if character > "\uffff" else 1
    return len(character.encode(errors="replace"))


def _sections(pieces: Sequence[PlacedPassage], starts: Sequence[int]) -> tuple[Section, ...]:
    sections: list[Section] = []
    before = ""
    for (_, text, name), start in zip(pieces, starts, strict=True):
        if name and text:
            first = sections.pop().start if name == before else start
            sections.append(Section(name, first, start + len(text)))
        before = name if text else before
    return tuple(sections)
