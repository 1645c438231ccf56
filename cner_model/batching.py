"""Group sentences of similar length into batches, so that little is padded."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray


def batches_by_length(lengths: NDArray[np.intp], max_tokens: int) -> Iterator[NDArray[np.intp]]:
    """Yield the sentence indexes of each batch, longest sentences first.

    A batch holds at most `max_tokens` with its padding, unless one sentence alone is longer.
    """
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        size = max(1, max_tokens // lengths[order[0]])
        yield order[:size]
        order = order[size:]
