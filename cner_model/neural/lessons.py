"""Labelled passages made ready for training. Imports no torch."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from cner_model.neural.reading import Tokenized
from cner_model.neural.terms import Terms
from cner_model.text import Entity, Fragment, Language, Passage
from cner_model.text.tokens import tokenize

FOLDS = 8


@dataclass(frozen=True, slots=True)
class Lesson:
    sentence: Tokenized
    entities: tuple[Entity, ...]
    repeats: int
    terms: Terms
    """Learnt from other sentences, or the network would trust the lexicon blindly."""

    @property
    def fingerprint(self) -> int:
        mentions = sorted((one.label, *map(tuple, one.fragments)) for one in self.entities)
        return zlib.crc32(ascii((self.sentence.text, mentions)).encode())


def distinct_passages(
    passages: Iterable[Passage], language: Language, most_tokens: int
) -> Counter[Passage]:
    """How often each occurs, in pieces of bounded length and with nothing that a model ignores."""
    counts: Counter[Passage] = Counter()
    for passage in passages:
        bare = tuple(Entity(entity.label, entity.fragments) for entity in passage.entities)
        pieces = _pieces(replace(passage, entities=bare), language, most_tokens)
        counts.update(piece for piece in pieces if piece.text.strip())
    return counts


def lessons_from(
    counts: Counter[Passage], language: Language, dictionary: Mapping[str, str], lexicon: bool
) -> list[Lesson]:
    passages = list(counts)
    # Neighbours come from one record and share its terms, so a fold is a run of them.
    edges = sorted({len(passages) * fold // FOLDS for fold in range(FOLDS + 1)})
    lessons = []
    for start, end in pairwise(edges):
        terms = Terms.learn(passages[:start] + passages[end:], dictionary) if lexicon else Terms({})
        for passage in passages[start:end]:
            sentence = Tokenized(passage.text, passage.section, tokenize(passage.text, language))
            lessons.append(Lesson(sentence, passage.entities, counts[passage], terms))
    return lessons


def _pieces(passage: Passage, language: Language, most_tokens: int) -> Iterator[Passage]:
    if len(passage.text) <= most_tokens:
        yield passage
        return
    cuts = _cuts(passage, tokenize(passage.text, language), most_tokens)
    for span in map(Fragment._make, pairwise([0, *cuts, len(passage.text)])):
        held = (entity for entity in passage.entities if span.contains(entity.extent))
        entities = tuple(entity.shifted(-span.start) for entity in held)
        yield Passage(span.of(passage.text), entities, passage.section)


def _cuts(passage: Passage, tokens: Sequence[Fragment], most_tokens: int) -> Iterator[int]:
    """Outside entities, where there is such a place."""
    inside = {at for entity in passage.entities for at in range(entity.start + 1, entity.end)}
    first = 0
    while len(tokens) - first > most_tokens:
        places = range(first + most_tokens, first, -1)
        first = next((at for at in places if tokens[at].start not in inside), places[0])
        yield tokens[first].start
