"""Operations on ranges of a text. Offsets count code points, and the end is exclusive."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple


class Fragment(NamedTuple):
    """A contiguous range of a text."""

    start: int
    end: int

    def overlaps(self, other: "Fragment") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Fragment") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, by: int) -> "Fragment":
        return Fragment(self.start + by, self.end + by)

    def of(self, text: str) -> str:
        """Return the part of the text that this range covers."""
        return text[self.start : self.end]


Fragments = tuple[Fragment, ...]

_START = itemgetter(0)


def merged(spans: Iterable[tuple[int, int]]) -> Fragments:
    """Sort the spans, drop the empty ones and join those that touch or overlap."""
    result: list[Fragment] = []
    for start, end in sorted(spans):
        if start >= end:
            continue
        if result and start <= result[-1].end:
            result[-1] = Fragment(result[-1].start, max(end, result[-1].end))
        else:
            result.append(Fragment(start, end))
    return tuple(result)


def trimmed(text: str, span: tuple[int, int]) -> Fragment:
    """Remove whitespace from both ends of the span. A blank span becomes empty."""
    start, end = span
    piece = text[start:end].lstrip()
    start = min(end, len(text)) - len(piece)
    return Fragment(start, start + len(piece.rstrip()))


def canonical(text: str, spans: Iterable[tuple[int, int]]) -> Fragments:
    """Return the form in which spans are compared: trimmed, and joined across whitespace."""
    # Nearly every entity is already in this form, and whole corpora pass through here.
    if isinstance(spans, (tuple, list)) and len(spans) == 1:
        start, end = only = spans[0]
        if 0 < end - start == len(text[start:end].strip()):
            return (only if type(only) is Fragment else Fragment(start, end),)
    result: list[Fragment] = []
    for fragment in merged(trimmed(text, span) for span in spans):
        if result and text[result[-1].end : fragment.start].isspace():
            result[-1] = Fragment(result[-1].start, fragment.end)
        else:
            result.append(fragment)
    return tuple(result)


def without(spans: Iterable[Fragment], hole: Fragment) -> Fragments:
    """Return the parts of the spans that lie outside `hole`."""
    return merged(
        piece
        for start, end in spans
        for piece in ((start, min(end, hole.start)), (max(start, hole.end), end))
    )


def covers(ranges: Sequence[Fragment], span: Fragment) -> bool:
    """Tell whether one of the sorted, disjoint ranges contains the whole span."""
    index = bisect_right(ranges, span.start, key=_START)
    return index > 0 and span.end <= ranges[index - 1].end


def share_a_character(first: Fragments, second: Fragments) -> bool:
    return any(one.overlaps(other) for one in first for other in second)
