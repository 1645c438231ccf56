"""The feature CRF's view of a sentence: for each token, one hash per template."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cner_model.crf.decode import Tokenized
from cner_model.radicals import radical
from cner_model.taggers.terms import Terms
from cner_model.text import Language
from cner_model.text.spelling import normal_form, written_words

Hashes = NDArray[np.uint64]

OF_TOKEN = ("token", "shape", "radical", "cluster", "prefix", "suffix2", "suffix3", "suffix4")
OF_PLACE = ("bias", "section", "term", "listed", "before", "after")
_COLUMNS = OF_TOKEN + OF_PLACE

# A template joins columns, each read at an offset from the token. Models store their own list.
_COMMON = (
    "bias@0", "section@0", "token@-2", "token@-1", "token@0", "token@1", "token@2",
    "token@-1 token@0", "token@0 token@1",
    "shape@0", "shape@-1 shape@0 shape@1", "cluster@-1", "cluster@0", "cluster@1",
    "term@-1", "term@0", "term@1", "listed@0",
    "term@0 token@-1", "term@0 token@1", "term@-1 token@0", "term@1 token@0",
)  # fmt: skip
_OF_CHARACTERS = (
    "token@-2 token@-1", "token@1 token@2", "token@-1 token@0 token@1",
    "radical@-1", "radical@0", "radical@1",
)  # fmt: skip
_OF_WORDS = ("prefix@0", "suffix2@0", "suffix3@0", "suffix4@0", "suffix2@-1", "suffix2@1")
_OF_GAPS = ("before@0", "after@0")

_MARGIN = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_CLAUSE_ENDS = frozenset("，,。；;：:")


def templates_for(language: Language, has_gaps: bool) -> tuple[str, ...]:
    of_language = _OF_CHARACTERS if language == "zh" else _OF_WORDS
    return _COMMON + of_language + (_OF_GAPS if has_gaps else ())


@dataclass(frozen=True, slots=True)
class TokenFeatures:
    templates: Sequence[str]
    learnt: Terms
    """The fragments that were labelled in training."""
    listed: Terms
    """The project's dictionary."""
    clusters: Mapping[str, int]

    def of(self, sentences: Sequence[Tokenized]) -> Hashes:
        """(templates, the tokens of all the sentences)"""
        lengths = [len(sentence.tokens) for sentence in sentences]
        # Empty rows between sentences let a template read past either end.
        rows = np.arange(sum(lengths)) + _MARGIN * np.repeat(np.arange(len(lengths)) + 1, lengths)
        table = np.zeros((len(_COLUMNS), sum(lengths) + _MARGIN * (len(lengths) + 1)), np.uint64)
        table[:, rows] = self._columns(sentences)
        hashes = np.empty((len(self.templates), len(rows)), np.uint64)
        for number, template in enumerate(self.templates):
            mixed = np.full(len(rows), _code(template), np.uint64)
            for column, offset in _parts(template):
                mixed = mixed * _MIXER + table[column, rows + offset]
            hashes[number] = mixed
        return hashes

    def _columns(self, sentences: Sequence[Tokenized]) -> Hashes:
        words = [word for one in sentences for word in written_words(one.text, one.tokens)]
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        described = np.array([self._describe(word) for word in numbers], np.uint64)
        of_token = described[[numbers[word] for word in words]].T
        return np.vstack([of_token, np.hstack([self._places(one) for one in sentences])])

    def _describe(self, word: str) -> tuple[int, ...]:
        token, shape, root, *affixes = _spelling(word)
        return token, shape, root, self.clusters.get(normal_form(word), -1) + 2, *affixes

    def _places(self, sentence: Tokenized) -> Hashes:
        places = np.ones((len(OF_PLACE), len(sentence.tokens)), np.uint64)
        _, section, term, listed, before, after = places
        section[:] = _code(sentence.section)
        for found, start, end in self.listed.find(sentence.text, sentence.tokens):
            _mark(listed, self.listed.kinds[found], start, end)
        matches = self.learnt.find(sentence.text, sentence.tokens)
        if not matches:
            return places
        stops = [sentence.text[start] in _CLAUSE_ENDS for start, _ in sentence.tokens]
        for number, (found, start, end) in enumerate(matches):
            kind = self.learnt.kinds[found]
            _mark(term, kind, start, end)
            # The neighbouring terms of the clause tell a gap inside an entity from plain text.
            first = matches[number - 1][1] if number else 0
            last = matches[number + 1][2] if number + 1 < len(matches) else len(stops)
            first = next((at + 1 for at in range(start - 1, first - 1, -1) if stops[at]), first)
            last = next((at for at in range(end, last) if stops[at]), last)
            after[first:start] = before[end:last] = _code(kind)
        return places


def _mark(column: Hashes, kind: str, start: int, end: int) -> None:
    code = _code(kind) * 4
    column[start:end] = code
    column[start] += 1
    column[end - 1] += 2


@lru_cache(maxsize=50_000)
def _spelling(word: str) -> tuple[int, ...]:
    plain = normal_form(word)
    shape = "".join(kind for kind, _ in groupby(map(unicodedata.category, word)))
    parts = plain, shape, str(radical(word[0])), plain[:4], plain[-2:], plain[-3:], plain[-4:]
    return tuple(map(_code, parts))


@cache
def _parts(template: str) -> list[tuple[int, int]]:
    pairs = (part.split("@") for part in template.split())
    return [(_COLUMNS.index(column), int(offset)) for column, offset in pairs]


def _code(name: str) -> int:
    return crc32(name.encode()) + 2
