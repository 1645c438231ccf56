"""Which sentences each epoch holds, so that training time is bounded. Imports no torch."""

from collections.abc import Iterator, Sequence

import numpy as np

from cner_model.crf.lattice import Booleans, Integers
from cner_model.taggers.neural.settings import NetworkSettings

_REPLAYED_TOKENS = 50_000
"""How much a retrain repeats of what it already knew, beyond as much as is new."""


def plan_epochs(
    lengths: Integers, is_new: Booleans, settings: NetworkSettings, rng: np.random.Generator
) -> list[Sequence[int]]:
    """Each epoch has every new sentence, and enough old ones that they are not forgotten."""
    new_tokens = int(lengths[is_new].sum())
    known_tokens = int(lengths[~is_new].sum())
    epochs = settings.epochs
    # A small addition settles sooner.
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
