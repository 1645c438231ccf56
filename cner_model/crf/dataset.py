"""Labelled passages made ready for training. Imports no torch."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from cner_model.crf.decode import Tokenized
from cner_model.crf.lattice import Integers
from cner_model.crf.tagset import TagSet, written
from cner_model.schemes import SCHEMES
from cner_model.tagger import TrainConfig
from cner_model.text import Entity, Fragment, Language, Passage
from cner_model.text.passages import canonical_entities
from cner_model.text.tokens import tokenize


@dataclass(frozen=True, slots=True)
class EncodedSentence:
    sentence: Tokenized
    entities: tuple[Entity, ...]
    repeats: int

    @property
    def fingerprint(self) -> int:
        mentions = sorted((one.label, *map(tuple, one.fragments)) for one in self.entities)
        return zlib.crc32(ascii((self.sentence.text, mentions)).encode())


@dataclass(frozen=True)
class Dataset:
    """The distinct sentences of a training set, and their tags."""

    language: Language
    examples: Sequence[EncodedSentence]
    tagset: TagSet

    @classmethod
    def of(cls, passages: Sequence[Passage], config: TrainConfig, most_tokens: int) -> "Dataset":
        language, scheme = config.language, SCHEMES[config.scheme]
        examples = [
            EncodedSentence(Tokenized.of(passage.text, "", language), passage.entities, repeats)
            for passage, repeats in _distinct(passages, language, most_tokens).items()
        ]
        tags = (written(scheme, example.sentence.tokens, example.entities) for example in examples)
        return cls(language, examples, TagSet.commonest(scheme, tags))

    @cached_property
    def lengths(self) -> Integers:
        return np.array([len(example.sentence.tokens) for example in self.examples])

    @cached_property
    def fingerprints(self) -> Sequence[int]:
        return [example.fingerprint for example in self.examples]


def _distinct(
    passages: Iterable[Passage], language: Language, most_tokens: int
) -> Counter[Passage]:
    """How often each occurs, in pieces of bounded length and with nothing that a model ignores."""
    counts: Counter[Passage] = Counter()
    for passage, count in Counter(passages).items():
        bare = (Entity(entity.label, entity.fragments) for entity in passage.entities)
        whole = Passage(passage.text, canonical_entities(passage.text, bare))
        for piece in _pieces(whole, language, most_tokens):
            if piece.text.strip():
                counts[piece] += count
    return counts


def _pieces(passage: Passage, language: Language, most_tokens: int) -> Iterator[Passage]:
    if len(passage.text) <= most_tokens:
        yield passage
        return
    cuts = _cuts(passage, tokenize(passage.text, language), most_tokens)
    for span in map(Fragment._make, pairwise([0, *cuts, len(passage.text)])):
        held = (entity for entity in passage.entities if span.contains(entity.extent))
        entities = tuple(entity.shifted(-span.start) for entity in held)
        yield Passage(span.of(passage.text), entities)


def _cuts(passage: Passage, tokens: Sequence[Fragment], most_tokens: int) -> Iterator[int]:
    """Outside entities, where there is such a place."""
    inside = {at for entity in passage.entities for at in range(entity.start + 1, entity.end)}
    first = 0
    while len(tokens) - first > most_tokens:
        places = range(first + most_tokens, first, -1)
        first = next((at for at in places if tokens[at].start not in inside), places[0])
        yield tokens[first].start
