"""Scoring: the few numbers about a tagged sentence that every strategy ranks from."""

import re
import struct
from typing import NamedTuple

import numpy as np

from cner_model.tagger import Tagging

NOISE = re.compile(
    r"(?:\d+|[〇○零一二三四五六七八九十两]+(?=[年月日号时点天周]))[年月日号时点分秒天周岁]?|[\W_]+"
)
"""Numbers, dates and punctuation: always new to a model, and never worth a person's time."""

_PACKED = struct.Struct("<fffIII")


class Doubt(NamedTuple):
    log_probability: float
    """Of the best path."""
    mean_entropy: float
    """Of the marginals, in nats a character."""
    word_entropy: float
    """The sum over the characters that are not noise."""
    suggestions: int
    focus_start: int
    focus_end: int
    """The most doubtful stretch of the sentence; empty if it is all noise."""

    def to_bytes(self) -> bytes:
        return _PACKED.pack(*self)

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Doubt":
        return cls(*_PACKED.unpack(packed))


def measure(text: str, tagging: Tagging) -> Doubt:
    entropy = np.array(tagging.entropy, dtype=np.float64)
    mean = float(entropy.sum()) / max(1, len(text))
    for noise in NOISE.finditer(text):
        entropy[noise.start() : noise.end()] = 0
    return Doubt(
        tagging.log_probability,
        mean,
        float(entropy.sum()),
        len(tagging.entities),
        *_around_peak(entropy.tolist()),
    )


def _around_peak(entropy: list[float]) -> tuple[int, int]:
    peak = max(entropy, default=0)
    if peak <= 0:
        return 0, 0
    start = end = entropy.index(peak)
    while start > 0 and entropy[start - 1] > peak / 2:
        start -= 1
    while end < len(entropy) and entropy[end] > peak / 2:
        end += 1
    return start, end
