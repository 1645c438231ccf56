"""Describe each token of a line to the identifier model."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

import numpy as np

from cner_model.crf.weights import Hashes
from cner_model.identifiers.folding import bare
from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.lists import HAN, costs
from cner_model.identifiers.patterns.latin import word_lists
from cner_model.identifiers.scanning import lazy
from cner_model.text import Language

KINDS = list(Kind)
TAGS = 1 + 2 * len(KINDS)
"""Tag 0 is outside. Each kind then has a tag for its first token and one for the others."""

_TOKEN = lazy(rf"[{HAN}]|\d+|[A-ZÁÉÍÓÚÑ]?[a-zß-ÿ]+|[^\W\d_{HAN}a-zß-ÿ]+(?![a-zß-ÿ])|\S")
_STOP = lazy(r"(?P<line>[\r\n]|\Z)|。|\.(?<=[a-zá-ú]{5}\.)(?= [A-Z])")
_SHORTEST_SENTENCE, _LONGEST_LINE = 20, 400
_COLUMNS = ("word", "shape", "listed", "prefix", "suffix", "pattern", "gap", "heading", "opening")
# A stored model depends on these, so a change here needs a new `model.FEATURES`.
_TEMPLATES = [
    [(_COLUMNS.index(part.split("@")[0]), int(part.split("@")[1])) for part in template.split()]
    for template in (
        "word@-3", "word@-2", "word@-1", "word@0", "word@1", "word@2", "word@3",
        "word@-2 word@-1", "word@-1 word@0", "word@0 word@1", "word@1 word@2",
        "shape@0 gap@0 gap@1", "shape@-1 shape@0", "shape@0 shape@1", "shape@-2 shape@-1 shape@0",
        "shape@0 shape@1 shape@2", "word@-1 shape@0", "shape@0 word@1", "word@-2 word@-1 shape@0",
        "shape@0 word@1 word@2", "word@-2 shape@-1 word@0", "listed@0 shape@0",
        "listed@-1 listed@0", "listed@0 listed@1", "prefix@0", "suffix@0", "pattern@0",
        "pattern@-1 pattern@0 pattern@1", "pattern@0 shape@0", "pattern@0 word@0",
        "heading@0 shape@0", "opening@0 pattern@0",
    )
]  # fmt: skip
_MARGIN = 3
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Line(NamedTuple):
    """A run of tokens that is tagged as one."""

    text: str
    """The whole text, which the tokens' offsets refer to."""
    tokens: list[tuple[int, int]]
    pattern_tags: list[int]


def lines_of(text: str, by_patterns: Sequence[Identifier]) -> Iterator[Line]:
    """Yield a text's lines. A long one is cut after each sentence, and wherever it must be."""
    tokens = [token.span() for token in _TOKEN.finditer(text)]
    tags, starts = tags_of(tokens, by_patterns), [start for start, _ in tokens]
    first = 0
    for stop in _STOP.finditer(text):
        after = bisect_left(starts, stop.end())
        if stop["line"] is not None or after - first >= _SHORTEST_SENTENCE:
            for at in range(first, after, _LONGEST_LINE):
                part = slice(at, min(at + _LONGEST_LINE, after))
                yield Line(text, tokens[part], tags[part])
            first = after


def tags_of(tokens: Sequence[tuple[int, int]], identifiers: Sequence[Identifier]) -> list[int]:
    """Return the tag of each token. A token that is partly in an identifier counts as in it."""
    tags = [0] * len(tokens)
    starts, ends = [token[0] for token in tokens], [token[1] for token in tokens]
    for one in identifiers:
        first, after = bisect_right(ends, one.start), bisect_left(starts, one.end)
        if first < after:
            tag = 1 + 2 * KINDS.index(one.kind)
            tags[first:after] = [tag] + [tag + 1] * (after - first - 1)
    return tags


def extract(lines: Sequence[Line], language: Language) -> Hashes:
    """Return the feature hashes (templates, tokens) of all the lines' tokens in order."""
    rows: list[tuple[int, ...]] = []
    places: list[int] = []
    blank = [(0,) * len(_COLUMNS)] * _MARGIN
    for text, tokens, pattern_tags in lines:
        rows += blank
        places += range(len(rows), len(rows) + len(tokens))
        opening = _describe(text[slice(*tokens[0])], language)[0]
        heading, previous, last_end = 0, 0, -1
        for (start, end), tag in zip(tokens, pattern_tags, strict=True):
            word = _describe(text[start:end], language)
            rows.append((*word, tag + 1, 1 + (start == last_end), heading, opening))
            heading = previous if text[start] in ":：" else 0 if text[start] == "。" else heading
            previous, last_end = word[0], end
    table, at = np.array(rows + blank, np.uint64).T.copy(), np.array(places, np.intp)
    hashes = np.empty((len(_TEMPLATES), len(at)), np.uint64)
    for number, template in enumerate(_TEMPLATES):
        mixed = np.full(len(at), number + 1, np.uint64)
        for column, offset in template:
            mixed = mixed * _MULTIPLIER + table[column][at + offset]
        hashes[number] = mixed
    return hashes


@lru_cache(maxsize=100_000)
def _describe(token: str, language: Language) -> tuple[int, ...]:
    """Return the hashes of a token's word, shape, lists, prefix and suffix."""
    word = bare(token)
    if token.isdecimal():
        shape = f"{min(len(token), 12)} digits"
        word = word if len(word) < 3 else word[:2] + shape
    elif token.isalpha():
        cases = groupby("A" if one.isupper() else "a" if one.islower() else "字" for one in token)
        shape = "".join(case for case, _ in cases) + str(min(len(token), 3))
    else:
        shape = word
    if language == "zh":
        listed = [costs(name).get(word, 20) // 2 for name in ("zh-surnames", "zh-given")]
    else:
        listed = [word in names for names in word_lists(language)]
    parts = word, shape, str(listed), word[:4], word[-3:]
    return tuple(crc32(part.encode(errors="replace")) + 1 for part in parts)
