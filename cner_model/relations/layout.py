"""Index a stretch of text, so that many pairs of its entities are described at once."""

import re
from collections.abc import Sequence

import numpy as np

from cner_model.classifier.hashing import Hashes, hashes, joined
from cner_model.classifier.model import Integers
from cner_model.text import Entity, Fragment
from cner_model.text.masked import masked, words_of

_MARKS = re.compile(
    r"([。！？!?]|\.(?!\w))|([；;])|([，,](?!\d{3}))|(、)|([：:])|([(（\[])|([)）\]])|(\n\s*\n)"
    r"|((?<=[。.])\r?\n)|(\n)"
)
COMMA, OPENING, CLOSING = 2, 5, 6
"""Columns of `Layout.marks_between`. Those before the comma end a sentence."""
INNER, OUTER = 8, 4
"""How many words are read from each entity towards the other one, and away from it."""
_FAR = 100
"""Distances to other entities are capped at this, so that features depend on nearby text alone."""
CONTEXT = _FAR + 10
"""How many characters beyond a pair its features may read."""


class Layout:
    """The words, punctuation and entities of a stretch of text, as arrays."""

    def __init__(self, text: str, span: Fragment, entities: Sequence[Entity]) -> None:
        """`entities` must be in reading order."""
        self.starts, self.ends = np.array([one.extent for one in entities], int).reshape(-1, 2).T
        self.labels = hashes(one.label for one in entities)
        own = [words_of(one.surface(text, " ")) or [""] for one in entities]
        self.terms = hashes(map(" ".join, own))
        self.openings = hashes(words[0] for words in own)
        self.endings = hashes(words[-1] for words in own)
        self.pieces = np.array([len(one.fragments) for one in entities], int)
        words, starts = masked(text, span, entities)
        self._word_starts = np.array(starts, int)
        margin = [""] * (INNER + 1)
        self.words = hashes([*margin, *words, *margin])
        self.bigrams = joined(self.words, np.roll(self.words, -1))
        edges = np.array([self.starts + 1, self.ends])
        after_start, after_end = np.searchsorted(self._word_starts, edges) + len(margin)
        self.first_word: Integers = after_start - 1
        self.next_word: Integers = after_end
        self.outline = _Outline(words, len(margin))
        found = [(one.start(), (one.lastindex or 1) - 1) for one in _MARKS.finditer(text, *span)]
        self._mark_places, kinds = np.array(found, int).reshape(-1, 2).T
        self._marks = np.cumsum(np.eye(_MARKS.groups + 1, dtype=int)[np.append(-1, kinds), :-1], 0)
        self._stops = self._mark_places[kinds < COMMA]

    def marks_between(self, first: Integers, second: Integers) -> Integers:
        """Count each kind of punctuation between pairs of entities."""
        before, after = (
            self._marks[np.searchsorted(self._mark_places, offsets)]
            for offsets in (self.ends[first], self.starts[second])
        )
        counts: Integers = np.maximum(after - before, 0)
        return counts

    def gaps(self, first: Integers, second: Integers) -> Integers:
        gaps: Integers = np.maximum(self.starts[second] - self.ends[first], 0)
        return gaps

    def sentence_opening(self, entity: Integers) -> Hashes:
        """Return the first two words of each entity's sentence, or 0 if they are far off."""
        distance = self.to_stops(entity)[0]
        first = np.searchsorted(self._word_starts, self.starts[entity] - distance, "right")
        opening: Hashes = self.bigrams[first + INNER + 1] * (distance < _FAR)
        return opening

    def to_stops(self, entity: Integers) -> list[Integers]:
        """Return how far each entity is from the start and from the end of its sentence."""
        stops = np.concatenate([[-_FAR], self._stops, [self.ends.max(initial=0) + CONTEXT]])
        after = np.searchsorted(stops, self.starts[entity])
        distances = self.starts[entity] - stops[after - 1], stops[after] - self.ends[entity]
        return [np.clip(one, 0, _FAR) for one in distances]


class _Outline:
    """The labels and punctuation of a text. A run of one label, as in a list, is given once."""

    def __init__(self, words: Sequence[str], margin: int) -> None:
        kept: list[str] = []
        lengths, last = [0] * (margin + 1), ""
        for word in words:
            if not word.isalnum() and word != last and word not in ("、", "-", "%"):
                kept.append(last := word)
            lengths.append(len(kept))
        self._lengths = np.array(lengths + [len(kept)] * margin)
        self._items = hashes([*kept, ""])

    def between(self, start: Integers, end: Integers, most: int) -> tuple[Hashes, Hashes]:
        """Return the first and the last items between two words, with 0 for none."""
        low, high = self._lengths[start, None], self._lengths[end, None]
        forward, backward = low + np.arange(most), high - 1 - np.arange(most)
        return (
            self._items.take(forward, mode="clip") * (forward < high),
            self._items.take(backward, mode="clip") * (backward >= low),
        )


class Namesakes:
    """Finds the other entities that share a key, such as a label, with one end of a pair."""

    def __init__(self, layout: Layout, keys: Hashes) -> None:
        self._layout = layout
        self._stride = len(keys) + 1
        self._groups = np.unique(keys, return_inverse=True)[1]
        self._sorted = np.sort(self._groups * self._stride + np.arange(len(keys)))

    def between(self, like: Integers, first: Integers, second: Integers) -> Integers:
        base = self._groups[like] * self._stride
        return np.searchsorted(self._sorted, base + second) - np.searchsorted(
            self._sorted, base + first, "right"
        )

    def nearest(self, like: Integers, beside: Integers, side: int) -> tuple[Integers, Integers]:
        """Return the distance to the next one before (-1) or after (1), and the stops between."""
        key = self._groups[like] * self._stride + beside
        at = np.searchsorted(self._sorted, key + (side > 0)) - (side < 0)
        group, other = np.divmod(self._sorted.take(at, mode="clip"), self._stride)
        pair = np.minimum(other, beside), np.maximum(other, beside)
        exists = (group == self._groups[like]) & ((other - beside) * side > 0)
        distance = np.where(exists, np.minimum(self._layout.gaps(*pair), _FAR), _FAR)
        stops = self._layout.marks_between(*pair)[:, :COMMA].sum(axis=1)
        return distance, np.where(distance < _FAR, np.minimum(stops, 2), 2)
