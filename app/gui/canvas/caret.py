"""Functions that move the caret by character, word and sentence."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence

from cner_model.text import Fragment

_JOINER = "\u200d"


def sentence_at(spans: Sequence[Fragment], offset: int) -> int:
    """Return the index of the sentence that contains the offset, or else of the one before it."""
    return max(0, bisect_right(spans, offset, key=lambda span: span.start) - 1)


def by_character(text: str, offset: int, step: int) -> int:
    """Move an offset by one character, keeping accents and joined emoji whole."""
    offset += step
    while 0 < offset < len(text) and _continues(text, offset):
        offset += step
    return min(max(offset, 0), len(text))


def by_word(text: str, offset: int, step: int) -> int:
    """Move an offset past the next word. In Chinese a word runs to the next punctuation mark."""
    ahead = 0 if step > 0 else -1
    for is_word in (False, True):
        while (
            0 <= offset + ahead < len(text) and _is_word_character(text[offset + ahead]) == is_word
        ):
            offset += step
    return offset


def word_at(text: str, offset: int) -> Fragment:
    """Return the word or number at an offset. In Chinese that is a single character."""
    if not _is_alphabetic_word_character(text[offset]):
        return Fragment(offset, by_character(text, offset, 1))
    start = end = offset
    while start > 0 and _is_alphabetic_word_character(text[start - 1]):
        start -= 1
    while end < len(text) and _is_alphabetic_word_character(text[end]):
        end += 1
    return Fragment(start, end)


def with_edge_moved(text: str, fragment: Fragment, step: int, *, is_end: bool) -> Fragment:
    """Move one edge of a fragment by a character, skipping whitespace, unless that empties it."""
    edge = by_character(text, fragment[is_end], step)
    while 0 < edge < len(text) and text[edge - is_end].isspace():
        edge += step
    moved = Fragment(fragment.start, edge) if is_end else Fragment(edge, fragment.end)
    return moved if moved.start < moved.end else fragment


def within_sentences(spans: Sequence[Fragment], offset: int, step: int) -> int:
    """Move an offset out of the whitespace between sentences, which is not drawn."""
    index = sentence_at(spans, offset)
    if offset > spans[index].end and step > 0 and index + 1 < len(spans):
        return spans[index + 1].start
    return min(max(offset, spans[index].start), spans[index].end)


def _continues(text: str, offset: int) -> bool:
    return _is_accent(text[offset]) or _JOINER in text[offset - 1 : offset + 1]


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _is_word_character(character: str) -> bool:
    return character.isalnum() or _is_accent(character)


def _is_alphabetic_word_character(character: str) -> bool:
    return _is_word_character(character) and unicodedata.east_asian_width(character) != "W"
