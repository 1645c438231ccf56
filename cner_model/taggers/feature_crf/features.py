"""Extract the feature CRF's features: for each token, one hash per template."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain, groupby
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cner_model.text import Language
from cner_model.text.normalisation import normalise, token_texts
from cner_model.text.radicals import radical
from cner_model.text.term_matcher import TermMatcher
from cner_model.text.tokens import TokenizedSentence

Hashes = NDArray[np.uint64]
_Match = tuple[int, int, int]
"""The hash of a term's kind, its first token and the token after its last."""

TOKEN_COLUMNS = ("token", "shape", "radical", "cluster", "prefix", "suffix2", "suffix3", "suffix4")
CONTEXT_COLUMNS = ("bias", "section", "term", "listed", "before", "after")
_COLUMNS = TOKEN_COLUMNS + CONTEXT_COLUMNS

# A template combines columns, each read at an offset from the token: `token@-1` is the previous
# token. Each model stores its templates, so the names of the columns must not change.
_COMMON_TEMPLATES = (
    "bias@0", "section@0", "token@-2", "token@-1", "token@0", "token@1", "token@2",
    "token@-1 token@0", "token@0 token@1",
    "shape@0", "shape@-1 shape@0 shape@1", "cluster@-1", "cluster@0", "cluster@1",
    "term@-1", "term@0", "term@1", "listed@0",
    "term@0 token@-1", "term@0 token@1", "term@-1 token@0", "term@1 token@0",
)  # fmt: skip
_CHARACTER_TEMPLATES = (
    "token@-2 token@-1", "token@1 token@2", "token@-1 token@0 token@1",
    "radical@-1", "radical@0", "radical@1",
)  # fmt: skip
_WORD_TEMPLATES = ("prefix@0", "suffix2@0", "suffix3@0", "suffix4@0", "suffix2@-1", "suffix2@1")
_GAP_TEMPLATES = ("before@0", "after@0")

_MARGIN = 3
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_CLAUSE_ENDS = frozenset("，,。；;：:")


def templates_for(language: Language, has_gaps: bool) -> tuple[str, ...]:
    """Return the feature templates for a language, with more if any entity is discontiguous."""
    of_language = _CHARACTER_TEMPLATES if language == "zh" else _WORD_TEMPLATES
    return _COMMON_TEMPLATES + of_language + (_GAP_TEMPLATES if has_gaps else ())


@dataclass(frozen=True, slots=True)
class TokenFeatures:
    """The templates and vocabularies with which a feature CRF describes tokens."""

    templates: Sequence[str]
    training_terms: TermMatcher
    """The entity fragments that occur in the training set."""
    dictionary_terms: TermMatcher
    """The terms of the project's dictionary."""
    clusters: Mapping[str, int]

    def extract(self, sentences: Sequence[TokenizedSentence]) -> Hashes:
        """Return the feature hashes (templates, tokens) for all the sentences' tokens in order."""
        lengths = [len(sentence.tokens) for sentence in sentences]
        # Empty rows between sentences let a template read past either end.
        rows = np.arange(sum(lengths)) + _MARGIN * np.repeat(np.arange(len(lengths)) + 1, lengths)
        table = np.zeros((len(_COLUMNS), sum(lengths) + _MARGIN * (len(lengths) + 1)), np.uint64)
        table[:, rows] = self._columns(sentences)
        hashes = np.empty((len(self.templates), len(rows)), np.uint64)
        for number, template in enumerate(self.templates):
            mixed = np.full(len(rows), _hash(template), np.uint64)
            for column, offset in _parse_template(template):
                mixed *= _HASH_MULTIPLIER
                mixed += table[column].take(rows + offset)
            hashes[number] = mixed
        return hashes

    def _columns(self, sentences: Sequence[TokenizedSentence]) -> Hashes:
        words = list(chain.from_iterable(token_texts(one.text, one.tokens) for one in sentences))
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        distinct = np.array([self._token_columns(word) for word in numbers], np.uint64)
        of_token = distinct[np.fromiter(map(numbers.__getitem__, words), np.intp, len(words))].T
        return np.vstack([of_token, self._context_columns(sentences)])

    def _token_columns(self, word: str) -> tuple[int, ...]:
        token, shape, radical_hash, *affixes = _form_hashes(word)
        return token, shape, radical_hash, self.clusters.get(normalise(word), -1) + 2, *affixes

    def _context_columns(self, sentences: Sequence[TokenizedSentence]) -> Hashes:
        """Return the `CONTEXT_COLUMNS`, whose values depend on the sentence around a token."""
        lengths = [len(one.tokens) for one in sentences]
        columns = np.ones((len(CONTEXT_COLUMNS), sum(lengths)), np.uint64)
        _, section, term, listed, before, after = columns
        section[:] = np.repeat([_hash(one.section) for one in sentences], lengths)
        reads_neighbours = any(template in self.templates for template in _GAP_TEMPLATES)
        for sentence, offset in zip(sentences, accumulate(lengths, initial=0), strict=False):
            for kind, start, end in _matches(self.dictionary_terms, sentence):
                _mark_match(listed, kind, offset + start, offset + end)
            matches = _matches(self.training_terms, sentence)
            for kind, start, end in matches:
                _mark_match(term, kind, offset + start, offset + end)
            if matches and reads_neighbours:
                _mark_neighbours(before[offset:], after[offset:], sentence, matches)
        return columns


def _matches(terms: TermMatcher, sentence: TokenizedSentence) -> list[_Match]:
    found = terms.find(sentence.text, sentence.tokens) if terms.kinds else ()
    return [(_hash(terms.kinds[term]), start, end) for term, start, end in found]


def _mark_match(column: Hashes, kind: int, start: int, end: int) -> None:
    """Write a term's kind over its tokens, with distinct values for the first and last."""
    code = kind * 4
    if end - start == 1:
        column[start] = code + 3
    else:
        column[start:end] = code
        column[start], column[end - 1] = code + 1, code + 2


def _mark_neighbours(
    before: Hashes, after: Hashes, sentence: TokenizedSentence, matches: Sequence[_Match]
) -> None:
    """Write the kinds of the clause's neighbouring terms, which help to recognise a gap."""
    stops = [sentence.text[start] in _CLAUSE_ENDS for start, _ in sentence.tokens]
    for number, (kind, start, end) in enumerate(matches):
        first = matches[number - 1][1] if number else 0
        last = matches[number + 1][2] if number + 1 < len(matches) else len(stops)
        first = next((at + 1 for at in range(start - 1, first - 1, -1) if stops[at]), first)
        last = next((at for at in range(end, last) if stops[at]), last)
        after[first:start] = before[end:last] = kind


@lru_cache(maxsize=50_000)
def _form_hashes(word: str) -> tuple[int, ...]:
    plain = normalise(word)
    shape = "".join(kind for kind, _ in groupby(map(unicodedata.category, word)))
    parts = plain, shape, str(radical(word[0])), plain[:4], plain[-2:], plain[-3:], plain[-4:]
    return tuple(map(_hash, parts))


@cache
def _parse_template(template: str) -> list[tuple[int, int]]:
    pairs = (part.split("@") for part in template.split())
    return [(_COLUMNS.index(column), int(offset)) for column, offset in pairs]


def _hash(name: str) -> int:
    return crc32(name.encode()) + 2
