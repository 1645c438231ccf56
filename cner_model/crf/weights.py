"""The weights of a CRF over hashed features, which need only NumPy to apply."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]


@dataclass(frozen=True)
class CrfWeights:
    """The weights of a trained feature CRF."""

    features: Hashes
    """The sorted hashes of the features that have weights."""
    states: NDArray[np.float32]
    """Each feature's weights (features + 1, tags). The last row is zeros, for unknown ones."""
    transitions: NDArray[np.float32]
    """(previous tag, tag)"""

    def emissions(self, hashes: Hashes) -> NDArray[np.float32]:
        """Sum the weights of the features (templates, tokens) into scores (tokens, tags)."""
        distinct, inverse = np.unique(hashes, return_inverse=True)
        rows = np.searchsorted(self.features, distinct)
        rows[np.append(self.features, np.uint64(0))[rows] != distinct] = len(self.features)
        scores = np.zeros((hashes.shape[1], self.states.shape[1]), np.float32)
        for of_template in rows[inverse].reshape(hashes.shape):
            scores += self.states.take(of_template, axis=0)
        return scores
