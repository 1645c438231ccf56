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
    """None if the passage simply follows the one before it, after one separator."""
    text: str
    section: str = ""


class JoinedPassages:
    """Joins passages into one text, and converts the file's offsets into offsets of that text.

    The files do not hold what lay between passages, so each gap becomes spaces and a line break.
    """

    def __init__(self, passages: Sequence[PlacedPassage], unit: Unit) -> None:
        self._offsets: list[int] = []
        self._units = [UnitOffsets(passage.text, unit) for passage in passages]
        self._starts: list[int] = []
        parts: list[str] = []
        length = reached = 0
        for passage, units in zip(passages, self._units, strict=True):
            offset = reached + bool(parts) if passage.offset is None else passage.offset
            # A passage that overlaps the last one, or lies far beyond it, simply follows it.
            gap = offset - reached if 0 <= offset - reached <= _LONGEST_GAP else int(bool(parts))
            self._offsets.append(offset)
            self._starts.append(length + gap)
            length += gap + len(passage.text)
            limits.check_length(length)
            parts += ["\n".rjust(gap) if gap else "", passage.text]
            reached = offset + units.length
        self.text = "".join(parts)
        self.sections = _sections(passages, self._starts)

    def spans(self, given: Spans, passage: int | None = None) -> Spans:
        """Convert a file's offsets. `passage` is the passage under which the file lists them."""
        return [(self._place(start, passage), self._place(end, passage)) for start, end in given]

    def _place(self, offset: int, passage: int | None) -> int:
        if (
            passage is None
            or not 0 <= offset - self._offsets[passage] <= self._units[passage].length
        ):
            passage = bisect_right(self._offsets, offset) - 1
        if passage < 0:
            return offset
        return self._starts[passage] + self._units[passage].in_characters(
            offset - self._offsets[passage]
        )


def _sections(passages: Sequence[PlacedPassage], starts: Sequence[int]) -> tuple[Section, ...]:
    sections: list[Section] = []
    before = ""
    for (_, text, name), start in zip(passages, starts, strict=True):
        if name and text:
            first = sections.pop().start if name == before else start
            sections.append(Section(name, first, start + len(text)))
        before = name if text else before
    return tuple(sections)
