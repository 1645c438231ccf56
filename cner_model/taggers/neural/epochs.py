"""Choose the sentences of each epoch, so that training time is bounded. Imports no torch."""

from collections.abc import Iterator, Sequence

import numpy as np

from cner_model.crf.lattice import Booleans, Integers
from cner_model.taggers.neural.settings import NetworkSettings

_REPLAYED_TOKENS = 50_000
"""The old tokens that a retrain replays over all epochs, in addition to one per new token."""


def plan_epochs(
    lengths: Integers, is_new: Booleans, settings: NetworkSettings, rng: np.random.Generator
) -> list[Sequence[int]]:
    """Return the indexes of the sentences to train on in each epoch.

    Every epoch has all the new sentences, and a sample of the old so that they are not forgotten.
    """
    new_tokens = int(lengths[is_new].sum())
    known_tokens = int(lengths[~is_new].sum())
    epochs = settings.epochs
    # Training converges sooner when little is new.
    if known_tokens > 4 * new_tokens:
        epochs = max(1, epochs // 2)
    old_tokens = min(known_tokens, new_tokens + _REPLAYED_TOKENS // epochs)
    if settings.token_budget:
        epochs = min(epochs, max(2, round(settings.token_budget / (new_tokens + old_tokens))))
    new, old = np.flatnonzero(is_new).tolist(), np.flatnonzero(~is_new)
    count = round(len(old) * old_tokens / max(1, known_tokens))
    replayed = _shuffled_cycle(old, rng)
    return [new + [next(replayed) for _ in range(max(count, not new))] for _ in range(epochs)]


def _shuffled_cycle(indexes: Integers, rng: np.random.Generator) -> Iterator[int]:
    while True:
        yield from rng.permutation(indexes).tolist()
