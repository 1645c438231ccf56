"""The weights of a CRF over hashed features, which need only NumPy to apply."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)
_SPARE_BITS = 2


class _FeatureRows:
    """A hash table that finds the rows of many features at once, faster than a binary search."""

    def __init__(self, features: Hashes) -> None:
        bits = len(features).bit_length() + _SPARE_BITS
        self._shift = np.uint64(64 - bits)
        buckets = self._buckets(features)
        self._rows = np.argsort(buckets)
        self._features = features[self._rows]
        self._starts = np.zeros(2**bits + 1, np.int32)
        np.cumsum(np.bincount(buckets, minlength=2**bits), out=self._starts[1:])

    def find(self, hashes: Hashes) -> NDArray[np.intp]:
        """Return the row of each hash, or the number of features for an unknown one."""
        rows = np.full(len(hashes), len(self._rows))
        buckets = self._buckets(hashes)
        at, ends = self._starts.take(buckets), self._starts[1:].take(buckets)
        sought = np.flatnonzero(at < ends)
        while len(sought):
            places = at.take(sought)
            is_found = self._features.take(places) == hashes.take(sought)
            rows[sought[is_found]] = self._rows.take(places[is_found])
            sought = sought[~is_found & (places + 1 < ends.take(sought))]
            at[sought] += 1
        return rows

    def _buckets(self, hashes: Hashes) -> NDArray[np.int64]:
        # The hashes of one template may differ only in their low bits.
        return (hashes * _MULTIPLIER >> self._shift).view(np.int64)


@dataclass(frozen=True)
class CrfWeights:
    """The weights of a trained feature CRF."""

    features: Hashes
    """The sorted hashes of the features that have weights."""
    states: NDArray[np.float32]
    """Each feature's weights (features + 1, tags). The last row is zeros, for unknown ones."""
    transitions: NDArray[np.float32]
    """(previous tag, tag)"""

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """The weights by name, as they are stored."""
        return {"features": self.features, "states": self.states, "transitions": self.transitions}

    def emissions(self, hashes: Hashes) -> NDArray[np.float32]:
        """Sum the weights of the features (templates, tokens) into scores (tokens, tags)."""
        scores = np.zeros((hashes.shape[1], self.states.shape[1]), np.float32)
        for of_template in self._rows.find(hashes.ravel()).reshape(hashes.shape):
            scores += self.states.take(of_template, axis=0)
        return scores

    @cached_property
    def _rows(self) -> _FeatureRows:
        return _FeatureRows(self.features)
