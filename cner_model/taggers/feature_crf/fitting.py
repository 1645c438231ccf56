"""Fit the weights of a feature CRF.

The loss and the optimiser are CRFsuite's, which the tests compare with. CRFsuite itself loops over
every pair of tags at every token, and so takes minutes where there are many labels.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cner_model.crf.weights import CrfWeights
from cner_model.settings import within
from cner_model.taggers.feature_crf.features import Hashes
from cner_model.taggers.feature_crf.likelihood import Likelihood
from cner_model.taggers.feature_crf.owlqn import Vector, minimise
from cner_model.text import Message, Progress


@dataclass(frozen=True, slots=True)
class CrfSettings:
    """The settings of the `crf` model that `--set` can change."""

    l1: float = within(0.02, 0, 100)
    l2: float = within(0.1, 0, 100)
    iterations: int = within(40, 1, 10_000)
    clusters: int = within(128, 0, 2000)
    """The number of word2vec clusters. With 0, there is no pretraining."""


def fit(
    hashes: Hashes,
    paths: Sequence[Sequence[int]],
    tags: int,
    settings: CrfSettings,
    progress: Progress,
) -> CrfWeights:
    """Train on the features of all tokens (`hashes`) and each sentence's tag numbers (`paths`)."""
    progress(Message("Reading the features"), 0, 0)
    features, numbers = np.unique(hashes.T, return_inverse=True)
    likelihood = Likelihood(numbers.reshape(hashes.T.shape), paths, tags)

    def loss(weights: Vector) -> tuple[float, Vector]:
        value, gradient = likelihood.loss(weights)
        gradient += 2 * settings.l2 * weights
        return value + settings.l2 * float(np.square(weights).sum(dtype=float)), gradient

    def on_step(done: int) -> None:
        progress(Message("Training the feature CRF"), done, settings.iterations)

    weights = minimise(loss, likelihood.size, settings.l1, settings.iterations, on_step)
    of_states, transitions = likelihood.split(weights)
    kept = np.flatnonzero(of_states)
    used, rows = np.unique(likelihood.features[kept], return_inverse=True)
    states = np.zeros((len(used) + 1, tags), np.float32)
    states[rows, likelihood.tags[kept]] = of_states[kept]
    return CrfWeights(features[used], states, transitions)
