"""Turn features into numbers, so that a model needs no vocabulary and holds no text."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

Hashes = NDArray[np.uint64]
"""Hashes of features. 0 stands for no feature."""
Buckets = NDArray[np.int32]
"""For each candidate, a row of indexes into the linear model's weights. 0 has no weight."""

_BITS = 21
BUCKETS = 1 << _BITS
_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@lru_cache(maxsize=100_000)
def hash_of(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass")) + 1


def hashes(texts: Iterable[str]) -> Hashes:
    return np.fromiter(map(hash_of, texts), np.uint64)


def joined(first: ArrayLike, *others: ArrayLike) -> Hashes:
    """Hash the combination of several arrays of integers, which are broadcast together."""
    result = np.asarray(first).astype(np.uint64)
    for other in others:
        result = np.multiply(result ^ (result >> _HALF), _ODD) + np.asarray(other).astype(np.uint64)
        result += np.uint64(1)
    return result


def buckets(group: str, templates: Sequence[Hashes], context: ArrayLike = 0) -> Buckets:
    """Lay out features side by side, each combined with its group, template and context.

    A template has one feature for each candidate, or a row of features whose order is ignored.
    """
    features = np.column_stack(templates)
    widths = [one.shape[1] if one.ndim == 2 else 1 for one in templates]
    numbers = np.repeat(np.arange(1, len(widths) + 1), widths)
    salts = joined(numbers, hash_of(group), 0) + joined(np.reshape(context, (-1, 1)), 1, 1) * _ODD
    mixed = (features ^ salts) * _ODD
    mixed = ((mixed ^ (mixed >> _HALF)) * _ODD) >> np.uint64(64 - _BITS)
    return np.where(features == 0, 0, mixed.astype(np.int32))
