"""A compact summary of a model's uncertainty about a sentence, which strategies rank by."""

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cner_model.tagger import Prediction

_HEADER = struct.Struct("<f")
_LEVELS_IN_ONE_NAT = 128


class Uncertainty(NamedTuple):
    """How unsure a model is of one sentence, in a form small enough to store for a whole pool."""

    log_probability: float
    """The log probability of the best tag sequence."""
    quantised_entropy: bytes
    """One byte per character: the square root of its entropy, so small values stay distinct."""

    def to_bytes(self) -> bytes:
        return _HEADER.pack(self.log_probability) + self.quantised_entropy

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Uncertainty":
        (log_probability,) = _HEADER.unpack_from(packed)
        return cls(log_probability, bytes(packed[_HEADER.size :]))


def measure(text: str, prediction: Prediction) -> Uncertainty:
    """Summarise the uncertainty of a prediction for this text."""
    levels = np.sqrt(np.abs(prediction.entropy[: len(text)])) * _LEVELS_IN_ONE_NAT + 0.5
    packed = np.minimum(levels, 255).astype(np.uint8).tobytes()
    return Uncertainty(prediction.log_probability, packed)


def entropies(quantised_entropy: bytes) -> NDArray[np.float32]:
    """Convert `Uncertainty.quantised_entropy` back to entropies in nats."""
    return np.square(np.frombuffer(quantised_entropy, np.uint8) / np.float32(_LEVELS_IN_ONE_NAT))
