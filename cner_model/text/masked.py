"""Read a stretch of text as words, with each entity replaced by its label."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cner_model.text.normalisation import normalise
from cner_model.text.records import Entity
from cner_model.text.spans import Fragment

# A number, a word of an alphabet, or any other single character, such as a Chinese one.
_WORD = re.compile(r"(\d+(?:[.,]\d+)*)|[^\W\d\u2e80-\U0010ffff]+|\S")


class MaskedText(NamedTuple):
    """Normalised words and where each starts. A labelled fragment is one word, `<label>`."""

    words: list[str]
    starts: list[int]


def words_of(text: str) -> list[str]:
    return ["0" if found[1] else normalise(found[0]) for found in _WORD.finditer(text)]


def masked(text: str, span: Fragment, entities: Sequence[Entity]) -> MaskedText:
    """Read the span. Of fragments that overlap, the first and longest stands for them all."""
    parts = sorted(
        (part.start, -part.end, entity.label) for entity in entities for part in entity.fragments
    )
    result = MaskedText([], [])
    reached = span.start
    for start, negated_end, label in (*parts, (span.end, 0, None)):
        if start >= reached:
            for found in _WORD.finditer(text, reached, min(start, span.end)):
                result.words.append("0" if found[1] else normalise(found[0]))
                result.starts.append(found.start())
            if label is not None and start < span.end:
                result.words.append(f"<{label}>")
                result.starts.append(start)
        reached = max(reached, min(-negated_end, span.end))
    return result
