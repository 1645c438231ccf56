"""Fit the linear model and, given enough examples, the network that corrects it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cner_model.classifier.fitting import Tick, best_threshold, fit_linear
from cner_model.classifier.hashing import Buckets
from cner_model.classifier.model import HOPELESS, Classifier, Flags, Floats, Integers

FEWEST_FOR_NETWORK = 100
"""With fewer right candidates than this, the network would learn nothing that lasts."""


class Rivals(NamedTuple):
    """Candidates that the network compares with each other, such as those of one record."""

    features: Sequence[Buckets]
    prior: Floats
    right: Flags
    network_inputs: Callable[[Floats], Floats]
    """Takes the linear model's `scores` of the candidates."""


def fit_classifier(
    examples: Sequence[Rivals], folds: Integers, missed: int, tick: Tick
) -> Classifier:
    """Fit both stages. `missed` counts the right answers that are among no candidates."""
    right = np.concatenate([one.right for one in examples])
    prior = np.concatenate([one.prior for one in examples])
    groups = list(map(np.vstack, zip(*(one.features for one in examples), strict=True)))
    linear, by_group = fit_linear(groups, right, folds, prior, tick)
    scores, network = prior + by_group.sum(axis=1), None
    kept = scores > HOPELESS
    if right[kept].sum() >= FEWEST_FOR_NETWORK:
        # Imported here, because loading PyTorch takes longer than the rest of a small fit.
        from cner_model.classifier.network_fitting import fit_network

        ends = np.cumsum([len(one.right) for one in examples])[:-1]
        own = zip(examples, np.split(by_group, ends), np.split(kept, ends), strict=True)
        inputs = np.vstack([one.network_inputs(scored)[some] for one, scored, some in own])
        network, scores[kept] = fit_network(inputs, scores[kept], right[kept], folds[kept], tick)
    return Classifier(linear, network, best_threshold(scores, right, missed))
