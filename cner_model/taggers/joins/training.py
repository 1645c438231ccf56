"""Train a joiner to tell the labelled discontiguous entities from the CRF's other candidates."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from cner_model.crf.lattice import Lattice
from cner_model.crf.tagset import TagSet
from cner_model.schemes.scheme import to_token_offsets
from cner_model.taggers.feature_crf.owlqn import Vector, minimise
from cner_model.taggers.joins.candidates import CandidateFinder
from cner_model.taggers.joins.features import describe, term_hashes, words_of
from cner_model.taggers.joins.joiner import Joiner
from cner_model.text import Entity, Mention, Message, Progress
from cner_model.text.tokens import TokenizedSentence

_FOLDS = 10
_L2 = 4.0
_ITERATIONS = 80


def propose(
    lattices: Iterable[tuple[list[int], Lattice]], tagset: TagSet, count: int, progress: Progress
) -> list[set[Mention]]:
    """Return the mentions of the candidates in each of `count` sentences, given their lattices."""
    finder, done = CandidateFinder(tagset), 0
    proposed: list[set[Mention]] = [set() for _ in range(count)]
    for indexes, lattice in lattices:
        progress(Message("Learning to join fragments"), done, count)
        for row, candidates in finder.find(lattice).items():
            proposed[indexes[row]] = {candidate.mention for candidate in candidates}
        done += len(indexes)
    return proposed


def train_joiner(
    sentences: Sequence[TokenizedSentence],
    entities: Sequence[Sequence[Entity]],
    proposed: Sequence[set[Mention]],
) -> Joiner:
    """Train on each sentence's canonical entities and `proposed` mentions.

    A fold's mentions are compared only with the terms of the other folds. Otherwise every entity
    would be a known term, and the joiner would refuse new ones.
    """
    words = list(map(words_of, sentences))
    gold = [
        {to_token_offsets(sentence.tokens, Mention(one.label, one.fragments)) for one in labelled}
        for sentence, labelled in zip(sentences, entities, strict=True)
    ]
    folds = [fold.tolist() for fold in np.array_split(np.arange(len(words)), _FOLDS)]
    terms = [
        {term for at in fold for mention in gold[at] for term in term_hashes(words[at], mention)}
        for fold in folds
    ]
    counts = Counter(chain.from_iterable(terms))
    described, targets = [], []
    for fold, own in zip(folds, terms, strict=True):
        elsewhere = {term for term, count in counts.items() if count > (term in own)}
        for at in fold:
            for mention in sorted(one for one in gold[at] | proposed[at] if len(one.fragments) > 1):
                described.append(describe(words[at], mention, elsewhere))
                targets.append(mention in gold[at])
    return Joiner(*_fit(described, np.array(targets, "f4")), np.array(sorted(counts), np.uint32))


def _fit(described: Sequence[set[int]], targets: Vector) -> tuple[NDArray[np.uint32], Vector]:
    """Fit a logistic regression, and return its features and their weights."""
    hashes = np.fromiter(chain.from_iterable(described), np.uint32)
    features, columns = np.unique(hashes, return_inverse=True)
    edges = np.cumsum([0, *map(len, described)])
    table = csr_array((np.ones(len(columns), "f4"), columns, edges), (len(targets), len(features)))

    def loss(weights: Vector) -> tuple[float, Vector]:
        scores = table @ weights
        value = (np.logaddexp(0, scores) - targets * scores).sum(dtype=float)
        gradient = table.T @ (expit(scores) - targets) + 2 * _L2 * weights
        return float(value + _L2 * (weights @ weights)), gradient

    return features, minimise(loss, len(features), 0, _ITERATIONS)
