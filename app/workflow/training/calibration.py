"""Make an entity's confidence the chance that it is right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_EDGE = 1e-4
_PRIOR_STRENGTH = 2.0
"""Pulls towards no correction, so that a handful of entities cannot bend it far."""
_FLATTEST = 0.05
_ROUNDS = 300


class Outcome(NamedTuple):
    confidence: float
    right: bool


class Calibration(NamedTuple):
    """Platt's scaling of the log odds. It keeps the order of confidences."""

    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, confidence: float) -> float:
        return 0.5 + 0.5 * math.tanh((self.slope * _log_odds(confidence) + self.shift) / 2)


def fit_calibration(outcomes: Sequence[Outcome]) -> Calibration:
    if not outcomes:
        return Calibration()
    inputs = np.array([(_log_odds(outcome.confidence), 1.0) for outcome in outcomes])
    right = np.array([outcome.right for outcome in outcomes], dtype=float)
    # A bound on the curvature in place of Newton's own: slower, and it never overshoots.
    curvatures = (inputs**2).sum(axis=0) / 4 + _PRIOR_STRENGTH
    prior = np.array(Calibration())
    weights = prior.copy()
    for at in (0, 1) * _ROUNDS:
        misses = right - (0.5 + 0.5 * np.tanh(inputs @ weights / 2))
        pull = _PRIOR_STRENGTH * (prior[at] - weights[at])
        weights[at] += (inputs[:, at] @ misses + pull) / curvatures[at]
        weights[0] = max(weights[0], _FLATTEST)
    return Calibration(*weights.tolist())


def expected_calibration_error(outcomes: Sequence[Outcome], bins: int = 10) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    gaps = [0.0] * bins
    for confidence, right in outcomes:
        gaps[min(bins - 1, int(confidence * bins))] += confidence - right
    return sum(map(abs, gaps)) / max(1, len(outcomes))


def _log_odds(confidence: float) -> float:
    bounded = min(1 - _EDGE, max(_EDGE, confidence))
    return math.log(bounded / (1 - bounded))
