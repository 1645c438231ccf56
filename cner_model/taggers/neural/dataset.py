"""Prepare labelled passages for training a network. Imports no torch."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from cner_model.crf.lattice import Integers
from cner_model.crf.tagset import TagSet, tags_for
from cner_model.schemes import SCHEMES, SEGMENTS, Scheme
from cner_model.tagger import TrainConfig
from cner_model.taggers.neural.settings import network_settings, uses_joiner
from cner_model.text import Entity, Fragment, Language, Passage
from cner_model.text.passages import canonical_entities, has_gaps
from cner_model.text.tokens import TokenizedSentence, tokenize

_RARE_SHARE = 0.25
_MAX_COPIES = 2


@dataclass(frozen=True, slots=True)
class Example:
    """A distinct training sentence, its entities, and the number of times that it occurs."""

    sentence: TokenizedSentence
    entities: tuple[Entity, ...]
    repeats: int

    @property
    def fingerprint(self) -> int:
        """A hash of the text and entities, by which a retrain recognises what is not new."""
        mentions = sorted((one.label, *map(tuple, one.fragments)) for one in self.entities)
        return zlib.crc32(ascii((self.sentence.text, mentions)).encode())


@dataclass(frozen=True)
class Dataset:
    """The sentences of one epoch over a training set, and the tag set that they need."""

    language: Language
    examples: Sequence[Example]
    tagset: TagSet

    @classmethod
    def from_passages(
        cls, passages: Sequence[Passage], config: TrainConfig, max_tokens: int
    ) -> "Dataset":
        """Build a dataset, cutting passages of more than `max_tokens` into chunks."""
        language, scheme = config.language, _scheme(config, passages)
        examples = [
            Example(
                TokenizedSentence.from_text(passage.text, "", language), passage.entities, repeats
            )
            for passage, repeats in _count_distinct(passages, language, max_tokens).items()
        ]
        tags = (tags_for(scheme, example.sentence.tokens, example.entities) for example in examples)
        tagset = TagSet.from_sequences(scheme, tags)
        return cls(language, examples + (_extra(examples) if scheme is SEGMENTS else []), tagset)

    @cached_property
    def lengths(self) -> Integers:
        return np.array([len(example.sentence.tokens) for example in self.examples])

    @cached_property
    def fingerprints(self) -> Sequence[int]:
        return [example.fingerprint for example in self.examples]


def _scheme(config: TrainConfig, passages: Sequence[Passage]) -> Scheme:
    """Return the configured scheme, or `SEGMENTS` in place of `multi-label` for a joiner."""
    joins = uses_joiner(config, network_settings(config))
    return SEGMENTS if joins and has_gaps(passages) else SCHEMES[config.scheme]


def _extra(examples: Sequence[Example]) -> list[Example]:
    """Return copies of the examples with discontiguous entities, if those are rare."""
    gapped = [one for one in examples if any(len(entity.fragments) > 1 for entity in one.entities)]
    share = sum(len(one.sentence.tokens) for one in gapped) / sum(
        len(one.sentence.tokens) for one in examples
    )
    return gapped * min(_MAX_COPIES, int(_RARE_SHARE / share)) if gapped else []


def _count_distinct(
    passages: Iterable[Passage], language: Language, max_tokens: int
) -> Counter[Passage]:
    """Count each distinct passage, after dropping attributes and cutting long ones into chunks."""
    counts: Counter[Passage] = Counter()
    for passage, count in Counter(passages).items():
        bare = (Entity(entity.label, entity.fragments) for entity in passage.entities)
        whole = Passage(passage.text, canonical_entities(passage.text, bare))
        for chunk in _chunks(whole, language, max_tokens):
            if chunk.text.strip():
                counts[chunk] += count
    return counts


def _chunks(passage: Passage, language: Language, max_tokens: int) -> Iterator[Passage]:
    if len(passage.text) <= max_tokens:
        yield passage
        return
    cuts = _cuts(passage, tokenize(passage.text, language), max_tokens)
    for span in map(Fragment._make, pairwise([0, *cuts, len(passage.text)])):
        contained = (entity for entity in passage.entities if span.contains(entity.extent))
        entities = tuple(entity.shifted(-span.start) for entity in contained)
        yield Passage(span.of(passage.text), entities)


def _cuts(passage: Passage, tokens: Sequence[Fragment], max_tokens: int) -> Iterator[int]:
    """Yield the offsets at which to cut a long passage, outside entities where possible."""
    inside = {at for entity in passage.entities for at in range(entity.start + 1, entity.end)}
    first = 0
    while len(tokens) - first > max_tokens:
        places = range(first + max_tokens, first, -1)
        first = next((at for at in places if tokens[at].start not in inside), places[0])
        yield tokens[first].start
