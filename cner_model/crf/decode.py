"""Decode a CRF's scores into entities, confidences and entropies. Imports no torch."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cner_model.crf.batching import batches_by_length
from cner_model.crf.lattice import Booleans, Floats, Integers, Lattice, Posterior, Transitions
from cner_model.crf.tagset import TagSet
from cner_model.schemes.scheme import to_character_offsets
from cner_model.tagger import Prediction
from cner_model.text import Entity, Language, Mention, Passage
from cner_model.text.passages import canonical_entities
from cner_model.text.records import in_reading_order
from cner_model.text.tokens import TokenizedSentence

TOKENS_IN_BATCH = 3000
_WHITESPACE = re.compile(r"\s")


EmissionFunction = Callable[[Sequence[TokenizedSentence]], Floats]
"""A function from non-empty sentences to their padded emission scores (steps, batch, tags)."""


def tag_passages(
    passages: Sequence[Passage],
    language: Language,
    tagset: TagSet,
    transitions: Transitions,
    emit: EmissionFunction,
) -> list[Prediction]:
    """Predict the entities of each passage with a CRF, under the scheme's constraints.

    A repeated passage is tagged once, and passages of similar length are batched together.
    """
    transitions = tagset.constrain(transitions)
    predicted = {
        (passage.text, passage.section): Prediction((), [0.0] * len(passage.text), 0.0)
        for passage in passages
    }
    sentences = [
        TokenizedSentence.from_text(text, section, language) for text, section in predicted
    ]
    sentences = [sentence for sentence in sentences if sentence.tokens]
    lengths = np.array([len(sentence.tokens) for sentence in sentences], dtype=np.intp)
    for rows in batches_by_length(lengths, TOKENS_IN_BATCH):
        batch = [sentences[row] for row in rows]
        predictions = decode(Lattice(emit(batch), lengths[rows], transitions), tagset, batch)
        for sentence, prediction in zip(batch, predictions, strict=True):
            predicted[sentence.text, sentence.section] = prediction
    return [predicted[passage.text, passage.section] for passage in passages]


def decode(
    lattice: Lattice, tagset: TagSet, sentences: Sequence[TokenizedSentence]
) -> list[Prediction]:
    """Turn the best path and the marginals of each sentence in a batch into a prediction."""
    paths = lattice.best_paths()
    posterior = lattice.posterior()
    runs = sorted(
        _entity_tags(paths, lattice.mask, tagset, sentences),
        key=lambda run: -len(run.symbols),
    )
    found: list[dict[Mention, float]] = [{} for _ in sentences]
    for run, confidence in zip(runs, _confidences(posterior, tagset, runs), strict=True):
        found[run.row][run.mention] = confidence
    marginals = posterior.marginals
    entropies = np.abs((marginals * np.log(np.maximum(marginals, 1e-300))).sum(axis=2))
    log_probabilities = np.minimum(lattice.score(paths) - posterior.log_partition, 0)
    return [
        Prediction(_entities(sentence, mentions), _by_character(sentence, entropy), log_probability)
        for sentence, mentions, entropy, log_probability in zip(
            sentences, found, entropies.T.tolist(), log_probabilities.tolist(), strict=True
        )
    ]


class _EntityTags(NamedTuple):
    """An entity on the best path, and the sequence of symbols that encodes it in one layer."""

    mention: Mention
    """The entity, with offsets in tokens."""
    row: int
    start: int
    symbols: list[int]


def _entity_tags(
    paths: Integers, mask: Booleans, tagset: TagSet, sentences: Sequence[TokenizedSentence]
) -> Iterator[_EntityTags]:
    layers = tagset.layers
    for symbol_of_tag in layers.of_tags:
        symbol_ids = (symbol_of_tag[paths] * mask).T
        for row in np.flatnonzero(symbol_ids.any(axis=1)).tolist():
            tokens = sentences[row].tokens
            symbols = symbol_ids[row, : len(tokens)].tolist()
            for mention in tagset.scheme.read([layers.symbols[one] for one in symbols]):
                first, after = mention.fragments[0].start, mention.fragments[-1].end
                closing = [layers.closing] if after < len(tokens) else []
                yield _EntityTags(mention, row, first, symbols[first:after] + closing)


def _confidences(posterior: Posterior, tagset: TagSet, runs: Sequence[_EntityTags]) -> list[float]:
    """Return the probability of each entity, given entities sorted longest first.

    An entity's layer depends on its neighbours, so its probabilities in all layers are added.
    """
    if not runs:
        return []
    steps: list[list[int]] = [[] for _ in runs[0].symbols]
    for run in runs:
        for step, symbol in zip(steps, run.symbols, strict=False):
            step.append(symbol)
    probabilities = posterior.probability(
        np.array([run.row for run in runs]),
        np.array([run.start for run in runs]),
        (tagset.layers.masks[step] for step in steps),
    )
    return list(np.minimum(probabilities.sum(axis=1), 1).tolist())


def _entities(sentence: TokenizedSentence, confidences: dict[Mention, float]) -> tuple[Entity, ...]:
    entities = [
        Entity(
            mention.label,
            to_character_offsets(sentence.tokens, mention).fragments,
            confidence=confidence,
        )
        for mention, confidence in confidences.items()
    ]
    if _WHITESPACE.search(sentence.text):
        return canonical_entities(sentence.text, entities)
    return in_reading_order(entities)


def _by_character(sentence: TokenizedSentence, by_token: list[float]) -> list[float]:
    """Give each character the value of its token, and 0 to characters outside tokens."""
    if len(sentence.tokens) == len(sentence.text):
        return by_token[: len(sentence.text)]
    values = [0.0] * len(sentence.text)
    for (start, end), value in zip(sentence.tokens, by_token, strict=False):
        values[start:end] = [value] * (end - start)
    return values
