"""Group sentences of similar length into batches, so that little is padded."""

from collections.abc import Iterator

import numpy as np

from cner_model.crf.lattice import Integers


def batches_by_length(lengths: Integers, max_tokens: int) -> Iterator[Integers]:
    """Yield the sentence indexes of each batch, longest sentences first.

    A batch holds at most `max_tokens` with its padding, unless one sentence alone is longer.
    """
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        size = max(1, max_tokens // lengths[order[0]])
        yield order[:size]
        order = order[size:]
