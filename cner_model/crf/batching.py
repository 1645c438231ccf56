"""Group sentences of similar length into batches, so that little is padded."""

from collections.abc import Iterator

import numpy as np

from cner_model.crf.lattice import Integers


def batches_by_length(lengths: Integers, max_tokens: int) -> Iterator[Integers]:
    """Indexes of sentences, longest first, so that a padded batch holds about so many tokens."""
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        size = max(1, max_tokens // lengths[order[0]])
        yield order[:size]
        order = order[size:]
