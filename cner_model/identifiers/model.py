"""The model that is learnt from marked identifiers, and how it is combined with the patterns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from cner_model.batching import batches_by_length
from cner_model.crf.lattice import FORBIDDEN, Lattice, Transitions
from cner_model.crf.weights import CrfWeights
from cner_model.identifiers.features import KINDS, TAGS, Line, extract, lines_of
from cner_model.identifiers.folding import bare, narrow, value_key
from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.patterns import joined
from cner_model.identifiers.patterns.zh_words import NAME_HEADINGS, ROLES
from cner_model.identifiers.scanning import lazy
from cner_model.storage import pack, unpack
from cner_model.tagger import StoredModel
from cner_model.text import Fragment, Fragments, Language
from cner_model.text.errors import DamagedModelError
from cner_model.text.spans import without

FEATURES = 1
"""The version of the features that a stored model was trained on."""
_TOKENS_IN_BATCH = 40_000
_RECALL_BIAS = 1.0
"""What is taken off the score of "outside" at each token, since a miss is the worse error."""
_SURE_KINDS = (Kind.PHONE, Kind.EMAIL)
_WORDS = lazy(r"(?s)\w(?:.*\w)?")
_INTRODUCED = lazy(rf"(?::|{ROLES}|{NAME_HEADINGS})\s?$")


class Example(NamedTuple):
    """A text to learn from."""

    text: str
    marked: Sequence[Identifier]
    dismissed: Sequence[Identifier] = ()
    checked: bool = True
    """Whether all of its identifiers are marked. If not, only lines with a decision are used."""


@dataclass(frozen=True)
class IdentifierModel:
    """A CRF that reads the patterns' findings among its features, and a memory of dismissals."""

    language: Language
    weights: CrfWeights
    tags: Sequence[int]
    """The tags that occurred in training."""
    dismissals: frozenset[int]
    """The `value_hash` or `setting_hash` of findings that people dismissed and never marked."""

    def store(self) -> StoredModel:
        description = {"language": self.language, "tags": list(self.tags), "features": FEATURES}
        dismissals = np.array(sorted(self.dismissals), np.uint64)
        return pack("identifiers", description, {**self.weights.arrays, "dismissals": dismissals})

    @classmethod
    def load(cls, stored: StoredModel) -> "IdentifierModel":
        arrays, description = unpack(stored), stored.description
        if description["features"] != FEATURES:
            raise DamagedModelError.create()
        weights = CrfWeights(arrays["features"], arrays["states"], arrays["transitions"])
        dismissals = frozenset(arrays["dismissals"].tolist())
        return cls(description["language"], weights, description["tags"], dismissals)

    def revise(
        self, texts: Sequence[str], by_patterns: Sequence[Sequence[Identifier]]
    ) -> list[list[Identifier]]:
        """Return the model's identifiers, and all that the patterns found bar the dismissed."""
        owned = [
            (number, line)
            for number, text in enumerate(texts)
            for line in lines_of(text, by_patterns[number])
        ]
        learnt: list[list[Identifier]] = [[] for _ in texts]
        for row, one in self._tag([line for _, line in owned]):
            learnt[owned[row][0]].append(one)
        return [self._combined(*each) for each in zip(texts, learnt, by_patterns, strict=True)]

    def _tag(self, lines: Sequence[Line]) -> Iterator[tuple[int, Identifier]]:
        tag = np.arange(TAGS)
        continues = (tag > 0) & (tag % 2 == 0)
        may_follow = ~continues | (tag[:, None] == tag) | (tag[:, None] == tag - 1)
        transitions = Transitions(
            np.where(continues, FORBIDDEN, 0),
            np.where(may_follow, self.weights.transitions, FORBIDDEN),
            np.zeros(TAGS),
        )
        bias = np.where(tag == 0, -_RECALL_BIAS, np.where(np.isin(tag, self.tags), 0, FORBIDDEN))
        lengths = np.array([len(line.tokens) for line in lines], np.intp)
        for rows in batches_by_length(lengths, _TOKENS_IN_BATCH):
            mask = np.arange(lengths[rows].max()) < lengths[rows, None]
            scores = np.zeros((*mask.shape, TAGS), np.float32)
            hashes = extract([lines[row] for row in rows], self.language)
            scores[mask] = self.weights.emissions(hashes) + bias
            paths = Lattice(scores.transpose(1, 0, 2), lengths[rows], transitions).best_paths()
            for row, path in zip(rows.tolist(), paths.T * mask, strict=True):
                tokens = lines[row].tokens
                for first in np.flatnonzero(path % 2).tolist():
                    last = first
                    while last + 1 < len(tokens) and path[last + 1] == path[first] + 1:
                        last += 1
                    yield (
                        row,
                        Identifier(tokens[first][0], tokens[last][1], KINDS[path[first] // 2]),
                    )

    def _combined(
        self, text: str, learnt: list[Identifier], by_patterns: Sequence[Identifier]
    ) -> list[Identifier]:
        kept = []
        for one in by_patterns:
            met = [other for other in learnt if other.start < one.end and one.start < other.end]
            if not met:
                kept += [one] * (not self._is_dismissed(text, one))
                continue
            rest = _uncovered(text, one, met)
            if len(met) == 1 and (one.kind in _SURE_KINDS or (rest and one.kind == met[0].kind)):
                kept.append(one)
            else:
                kept += rest
        return joined([*kept, *learnt])

    def _is_dismissed(self, text: str, found: Identifier) -> bool:
        if setting_hash(text, found) in self.dismissals:
            return True
        # 高峰 is mostly a peak, but after 患者 it is still a name.
        before = narrow(text[max(0, found.start - 8) : found.start])
        is_introduced = found.kind == Kind.NAME and _INTRODUCED.search(before)
        return not is_introduced and value_hash(text, found) in self.dismissals


def _uncovered(text: str, one: Identifier, others: Sequence[Identifier]) -> list[Identifier]:
    """Return the parts of an identifier that the others leave out, without edge punctuation."""
    parts: Fragments = (Fragment(one.start, one.end),)
    for other in others:
        parts = without(parts, Fragment(other.start, other.end))
    words = (_WORDS.search(text, *part) for part in parts)
    return [Identifier(*match.span(), one.kind) for match in words if match]


def value_hash(text: str, one: Identifier) -> int:
    return _hash(value_key(text[one.start : one.end]))


def setting_hash(text: str, one: Identifier) -> int:
    """Hash a value's form with what precedes it, which is the same for a series of lot numbers."""
    setting = f"{text[max(0, one.start - 3) : one.start]}\0{text[one.start : one.end]}"
    return _hash(re.sub(r"\d", "0", bare(setting)) if one.kind == Kind.NUMBER else setting)


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())
