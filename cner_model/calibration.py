"""Calibrate an entity's confidence, so that it is the probability that the entity is right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_EDGE = 1e-4


class Outcome(NamedTuple):
    """A predicted entity's confidence, and whether the entity was right."""

    confidence: float
    right: bool


class Calibration(NamedTuple):
    """Platt's scaling of the log odds. It keeps the order of confidences."""

    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, confidence: float) -> float:
        return 0.5 + 0.5 * math.tanh((self.slope * log_odds(confidence) + self.shift) / 2)


def expected_calibration_error(outcomes: Sequence[Outcome], bins: int = 10) -> float:
    """Return the mean gap between confidence and accuracy, over bins of equal width."""
    gaps = [0.0] * bins
    for confidence, right in outcomes:
        gaps[min(bins - 1, int(confidence * bins))] += confidence - right
    return sum(map(abs, gaps)) / max(1, len(outcomes))


def log_odds(confidence: float) -> float:
    bounded = min(1 - _EDGE, max(_EDGE, confidence))
    return math.log(bounded / (1 - bounded))
