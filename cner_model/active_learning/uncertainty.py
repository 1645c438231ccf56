"""Scoring: what is kept of a tagged sentence, for every strategy to rank from."""

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cner_model.tagger import Prediction

_HEADER = struct.Struct("<f")
_LEVELS_IN_ONE_NAT = 128


class Uncertainty(NamedTuple):
    log_probability: float
    """Of the best path."""
    quantised_entropy: bytes
    """A byte for each character: the root of its entropy, which keeps small doubts apart."""

    def to_bytes(self) -> bytes:
        return _HEADER.pack(self.log_probability) + self.quantised_entropy

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Uncertainty":
        (log_probability,) = _HEADER.unpack_from(packed)
        return cls(log_probability, bytes(packed[_HEADER.size :]))


def measure(text: str, prediction: Prediction) -> Uncertainty:
    levels = np.sqrt(np.abs(prediction.entropy[: len(text)])) * _LEVELS_IN_ONE_NAT + 0.5
    packed = np.minimum(levels, 255).astype(np.uint8).tobytes()
    return Uncertainty(prediction.log_probability, packed)


def entropies(quantised_entropy: bytes) -> NDArray[np.float32]:
    """In nats."""
    return np.square(np.frombuffer(quantised_entropy, np.uint8) / np.float32(_LEVELS_IN_ONE_NAT))
