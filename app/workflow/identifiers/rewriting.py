"""Replace ranges of a text, and follow offsets from the old text to the new one."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from cner_model.identifiers import Identifier
from cner_model.text import Fragment, Fragments
from cner_model.text.spans import merged


@dataclass(frozen=True, slots=True)
class Moves:
    """The ranges whose length a rewriting has changed, in reading order, before and after it.

    An edge inside such a range moves outwards, so that an annotation never loses a word.
    """

    old: Fragments = ()
    new: Fragments = ()

    def reversed(self) -> "Moves":
        return Moves(self.new, self.old)

    def within(self, span: Fragment) -> "Moves":
        """Return the moves inside a span, with offsets that count from its start."""
        pairs = [pair for pair in zip(self.old, self.new, strict=True) if span.contains(pair[0])]
        return Moves(
            tuple(old.shifted(-span.start) for old, _ in pairs),
            tuple(new.shifted(-self.start(span.start)) for _, new in pairs),
        )

    def start(self, offset: int) -> int:
        return self._moved(offset).start

    def end(self, offset: int) -> int:
        return self._moved(offset).end

    def span(self, start: int, end: int) -> Fragment:
        return Fragment(self.start(start), self.end(end))

    def fragments(self, spans: Fragments) -> Fragments:
        return merged(self.span(*span) for span in spans) if self.old else spans

    def _moved(self, offset: int) -> Fragment:
        """Return the first and the last offset of the new text that an old one may stand for."""
        index = bisect_right(self.old, offset - 1, key=lambda span: span.start) - 1
        if index >= 0 and offset < self.old[index].end:
            return self.new[index]
        moved = offset + (self.new[index].end - self.old[index].end if index >= 0 else 0)
        return Fragment(moved, moved)


def masked(text: str, spans: Iterable[tuple[int, int] | Identifier]) -> str:
    """Write `*` over the ranges, apart from their whitespace. The length stays the same."""
    ranges = merged(span[:2] for span in spans)
    return rewritten(text, ((span, re.sub(r"\S", "*", span.of(text))) for span in ranges))[0]


def rewritten(text: str, replacements: Iterable[tuple[Fragment, str]]) -> tuple[str, Moves]:
    """Replace ranges of the text, which must be in reading order and must not overlap."""
    pieces, old, new = [], [], []
    done = growth = 0
    for span, replacement in replacements:
        pieces += [text[done : span.start], replacement]
        done = span.end
        if len(replacement) != span.end - span.start:
            old.append(span)
            new.append(Fragment(span.start + growth, span.start + growth + len(replacement)))
            growth = new[-1].end - span.end
    return "".join([*pieces, text[done:]]), Moves(tuple(old), tuple(new))
