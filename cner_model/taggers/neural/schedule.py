"""Which sentences each epoch holds, so that training time is bounded. Imports no torch."""

from collections.abc import Iterator, Sequence

import numpy as np

from cner_model.crf.lattice import Flags, Integers
from cner_model.layers.settings import NetworkSettings

_REVISED_TOKENS = 50_000
"""How much a retrain repeats of what it already knew, beyond as much as is new."""


def plan_epochs(
    lengths: Integers, is_new: Flags, settings: NetworkSettings, random: np.random.Generator
) -> list[Sequence[int]]:
    """Each epoch has every new sentence, and enough old ones that they are not forgotten."""
    new_tokens = int(lengths[is_new].sum())
    known_tokens = int(lengths[~is_new].sum())
    epochs = settings.epochs
    # A small addition settles sooner.
    if known_tokens > 4 * new_tokens:
        epochs = max(1, epochs // 2)
    old_tokens = min(known_tokens, new_tokens + _REVISED_TOKENS // epochs)
    if settings.token_budget:
        epochs = min(epochs, max(2, round(settings.token_budget / (new_tokens + old_tokens))))
    new, old = np.flatnonzero(is_new).tolist(), np.flatnonzero(~is_new)
    count = round(len(old) * old_tokens / max(1, known_tokens))
    turns = _in_turn(old, random)
    return [new + [next(turns) for _ in range(max(count, not new))] for _ in range(epochs)]


def _in_turn(indexes: Integers, random: np.random.Generator) -> Iterator[int]:
    while True:
        yield from random.permutation(indexes).tolist()
