"""Decode a CRF's scores into entities, confidences and entropies. Imports no torch."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cner_model.batching import batches_by_length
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


Decoder = Callable[[Lattice, TagSet, Sequence[TokenizedSentence]], list[Prediction]]


def tag_passages(
    passages: Sequence[Passage],
    language: Language,
    tagset: TagSet,
    transitions: Transitions,
    emit: EmissionFunction,
    decoder: Decoder | None = None,
) -> list[Prediction]:
    """Predict the entities of each passage with a CRF, under the scheme's constraints.

    A repeated passage is tagged once, and passages of similar length are batched together.
    """
    predicted = {
        (passage.text, passage.section): Prediction((), [0.0] * len(passage.text), 0.0)
        for passage in passages
    }
    sentences = [
        TokenizedSentence.from_text(text, section, language) for text, section in predicted
    ]
    sentences = [sentence for sentence in sentences if sentence.tokens]
    for rows, lattice in lattices(sentences, tagset, transitions, emit):
        batch = [sentences[row] for row in rows]
        predictions = (decoder or decode)(lattice, tagset, batch)
        for sentence, prediction in zip(batch, predictions, strict=True):
            predicted[sentence.text, sentence.section] = prediction
    return [predicted[passage.text, passage.section] for passage in passages]


def lattices(
    sentences: Sequence[TokenizedSentence],
    tagset: TagSet,
    transitions: Transitions,
    emit: EmissionFunction,
) -> Iterator[tuple[list[int], Lattice]]:
    """Batch non-empty sentences by length. Yield each batch's indexes and constrained lattice."""
    transitions = tagset.constrain(transitions)
    lengths = np.array([len(sentence.tokens) for sentence in sentences], dtype=np.intp)
    for rows in batches_by_length(lengths, TOKENS_IN_BATCH):
        emissions = emit([sentences[row] for row in rows])
        yield rows.tolist(), Lattice(emissions, lengths[rows], transitions)


def decode(
    lattice: Lattice,
    tagset: TagSet,
    sentences: Sequence[TokenizedSentence],
    least_confidence: float = 0,
) -> list[Prediction]:
    """Turn the best path and the marginals of each sentence in a batch into a prediction."""
    paths = lattice.best_paths()
    posterior = lattice.posterior()
    on_path = list(_entity_runs(paths, lattice.mask, tagset, sentences))
    # An entity's layer depends on its neighbours, so its probabilities in all layers are added.
    confidences = run_probabilities(posterior, tagset.layers.masks, [run for _, run in on_path])
    found: list[dict[Mention, float]] = [{} for _ in sentences]
    for (mention, run), confidence in zip(on_path, confidences, strict=True):
        if confidence >= least_confidence:
            found[run.row][mention] = confidence
    marginals = posterior.marginals
    entropies = np.abs((marginals * np.log(np.maximum(marginals, 1e-300))).sum(axis=2))
    log_probabilities = np.minimum(lattice.score(paths) - posterior.log_partition, 0)
    return [
        Prediction(
            as_entities(sentence, mentions), by_character(sentence, entropy), log_probability
        )
        for sentence, mentions, entropy, log_probability in zip(
            sentences, found, entropies.T.tolist(), log_probabilities.tolist(), strict=True
        )
    ]


class Run(NamedTuple):
    """Consecutive tokens in a row of a batch, each with the number of a mask of allowed tags."""

    row: int
    start: int
    masks: list[int]


def run_probabilities(posterior: Posterior, masks: Booleans, runs: Sequence[Run]) -> list[float]:
    """Return the probability of each run, summed over the choices in (masks, choices, tags)."""
    if not runs:
        return []
    order = sorted(range(len(runs)), key=lambda number: -len(runs[number].masks))
    steps: list[list[int]] = [[] for _ in runs[order[0]].masks]
    for number in order:
        for step, mask in zip(steps, runs[number].masks, strict=False):
            step.append(mask)
    rows, starts = np.array([runs[number][:2] for number in order]).T
    probabilities = np.empty(len(runs))
    probabilities[order] = posterior.probability(rows, starts, (masks[one] for one in steps)).sum(1)
    return list(np.minimum(probabilities, 1).tolist())


def _entity_runs(
    paths: Integers, mask: Booleans, tagset: TagSet, sentences: Sequence[TokenizedSentence]
) -> Iterator[tuple[Mention, Run]]:
    """Yield each entity on the best paths, in tokens, with the symbols of its layer."""
    layers = tagset.layers
    for symbol_of_tag in layers.of_tags:
        symbol_ids = (symbol_of_tag[paths] * mask).T
        for row in np.flatnonzero(symbol_ids.any(axis=1)).tolist():
            tokens = sentences[row].tokens
            symbols = symbol_ids[row, : len(tokens)].tolist()
            for mention in tagset.scheme.read([layers.symbols[one] for one in symbols]):
                first, after = mention.fragments[0].start, mention.fragments[-1].end
                closing = [layers.closing] if after < len(tokens) else []
                yield mention, Run(row, first, symbols[first:after] + closing)


def as_entities(
    sentence: TokenizedSentence, confidences: dict[Mention, float]
) -> tuple[Entity, ...]:
    """Convert mentions with offsets in tokens to canonical entities."""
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


def by_character(sentence: TokenizedSentence, by_token: list[float]) -> list[float]:
    """Give each character the value of its token, and 0 to characters outside tokens."""
    if len(sentence.tokens) == len(sentence.text):
        return by_token[: len(sentence.text)]
    values = [0.0] * len(sentence.text)
    for (start, end), value in zip(sentence.tokens, by_token, strict=False):
        values[start:end] = [value] * (end - start)
    return values
